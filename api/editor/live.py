"""Writes a kernel's live objects as a program that makes their like. What it cannot vouch for is unknown."""

import argparse
import ast
import dataclasses
import inspect
import linecache
import re
import sys
import types
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ramekin.editor import live_torch
from ramekin.extract.notebooks import parse_cell
from ramekin.extract.parsing import first_line
from ramekin.reading import stated

UNKNOWN = "get_ipython()"
MOST_ITEMS = 64
MOST_OBJECTS = 2_000
DEEPEST = 40
LONGEST_TEXT = 1_000
# Subclasses of these may have rules of their own.
TENSORS = {
    "numpy.ndarray": "np",
    "torch.Tensor": "torch",
    "jaxlib._jax.ArrayImpl": "jax",
    "jaxlib.xla_extension.ArrayImpl": "jax",
    "tensorflow.python.framework.ops.EagerTensor": "tf",
}
BRACKETS: dict[type, str] = {list: "[{}]", tuple: "({})"}
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def mentioned_names(tree: ast.AST) -> list[str]:
    return sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)})


class Replica:
    def __init__(self, variables: Mapping[str, object], root: Path) -> None:
        """Classes from files under `root` are the user's own, as are those of cells."""
        self._variables, self._root = variables, root
        self._pages: list[tuple[str, list[str]]] = []
        self._wanted: list[str] = []
        self._made: dict[int, tuple[str, object]] = {}
        self._names: set[str] = set()
        self._depth = 0

    def pages(self, names: Iterable[str]) -> list[tuple[str, str]]:
        """The text of each cell of the program, after the name of the live cell that it is from, if any."""
        self._wanted = list(names)
        for line in _settings():
            self.write(line)
        # Bound last, so that no default of a definition takes a value that came after it.
        values = {
            name: self.expression(self._variables[name], name)
            for name in self._wanted  # it grows with each definition
            if name in self._variables
        }
        for name, value in values.items():
            self.write(f"{name} = {value}")
        return [(origin, "\n".join(lines)) for origin, lines in self._pages]

    def write(self, line: str) -> None:
        if not self._pages or self._pages[-1][0]:
            self._pages.append(("", []))
        self._pages[-1][1].append(line)

    def expression(self, value: object, label: str) -> str:
        """A literal, or a variable that is named after `label`."""
        if _is_literal(value):
            return repr(value)
        if id(value) in self._made:
            return self._made[id(value)][0]
        if len(self._made) >= MOST_OBJECTS or self._depth >= DEEPEST:
            return UNKNOWN
        name = "_" + re.sub(r"\W", "_", label.lstrip("_"), flags=re.ASCII)
        while name in self._names or name in self._variables:
            name += "_"
        self._names.add(name)
        # Within itself it is unknown. Holding it keeps its id from being used again.
        self._made[id(value)] = UNKNOWN, value
        self._depth += 1
        if self._make(name, value):
            self._made[id(value)] = name, value
        self._depth -= 1
        return self._made[id(value)][0]

    def _make(self, name: str, value: Any) -> bool:
        kind = type(value)
        if kind is types.ModuleType and _is_dotted(value.__name__):
            self.write(f"import {value.__name__} as {name}")
        elif library := TENSORS.get(f"{kind.__module__}.{kind.__name__}"):
            self.write(f"{name} = {UNKNOWN}{_hint(library, value)}")
        elif kind in BRACKETS and len(value) <= MOST_ITEMS:
            items = "".join(f"{self.expression(item, f'{name}_{i}')}, " for i, item in enumerate(value))
            self.write(f"{name} = {BRACKETS[kind].format(items)}")
        elif kind is dict and len(value) <= MOST_ITEMS and all(map(_is_literal, value)):
            self.write(f"{name} = {{{self._entries(name, value)}}}")
        elif issubclass(kind, type) or kind in (types.FunctionType, types.BuiltinFunctionType):
            return self._define(name, value) or self._import(name, value)
        elif kind.__module__.partition(".")[0] == "torch":
            return live_torch.make(self, name, value)
        else:
            return self._instance(name, value)
        return True

    def _entries(self, name: str, mapping: Mapping[Any, object]) -> str:
        return ", ".join(
            f"{key!r}: {self.expression(item, f'{name}_{key}')}" for key, item in mapping.items()
        )

    def _import(self, name: str, value: Any) -> bool:
        """By the shortest path that leads to it, which is the public one."""
        parts, own = (value.__module__ or "").split("."), value.__name__
        for module in (".".join(parts[:length]) for length in range(1, len(parts) + 1)):
            found = getattr(sys.modules.get(module), "__dict__", {}).get(own)
            if found is value and module != "__main__" and _is_dotted(f"{module}.{own}"):
                self.write(f"from {module} import {own} as {name}")
                return True
        return False

    def _define(self, name: str, value: Any) -> bool:
        """From the cell that defined it, with the lines that it has there."""
        if not (found := _definition(value)):
            return False
        origin, lines, node = found
        mentioned = [word for word in mentioned_names(node) if word in self._variables]
        self._wanted += [word for word in mentioned if word not in self._wanted]
        # Its bases and decorators, and the modules that they come from, are needed before it.
        is_code = (types.ModuleType, type, types.FunctionType)
        early = [word for word in mentioned if issubclass(type(self._variables[word]), is_code)]
        values = {word: self.expression(self._variables[word], word) for word in early}
        for word in mentioned:
            self.write(f"{word} = {values.get(word, UNKNOWN)}")
        first = first_line(node)
        self._pages.append((origin, [""] * (first - 1) + lines[first - 1 : node.end_lineno]))
        self.write(f"{name} = {node.name}")
        return True

    def _instance(self, name: str, value: Any) -> bool:
        """Its attributes are set as they are now; no constructor is followed."""
        kind = type(value)
        is_record = dataclasses.is_dataclass(kind) and kind.__module__ == "__main__" and not _definition(kind)
        if kind in (argparse.Namespace, types.SimpleNamespace) or (is_record and kind.__bases__ == (object,)):
            fields = self._entries(name, getattr(value, "__dict__", {}))
            self.write(f"import types; {name} = types.SimpleNamespace(**{{{fields}}})")
            return True
        own = [base for base in kind.__mro__ if self._is_own(base)]
        inherited = {f"{base.__module__}.{base.__name__}" for base in kind.__mro__ if base not in own}
        if not own or inherited - live_torch.PLAIN_BASES or any("__slots__" in vars(base) for base in own):
            return False
        if (made_by := self.expression(kind, kind.__name__)) == UNKNOWN or live_torch.has_hooks(value):
            return False
        self.write(f"{name} = object.__new__({made_by})")
        self._made[id(value)] = name, value
        attributes = vars(value)
        if live_torch.is_module(value):
            attributes = live_torch.begin_module(self, name, value)
        for key, item in attributes.items():
            self.write(f"object.__setattr__({name}, {key!r}, {self.expression(item, f'{name}_{key}')})")
        return True

    def _is_own(self, kind: type) -> bool:
        file = Path(getattr(sys.modules.get(kind.__module__), "__file__", None) or "")
        return kind.__module__ == "__main__" or (
            file.is_relative_to(self._root) and "site-packages" not in file.parts
        )


def _is_literal(value: object) -> bool:
    if type(value) is tuple:
        return len(value) <= MOST_ITEMS and all(type(item) is int and _is_literal(item) for item in value)
    if type(value) in (int, float):
        return bool(abs(value) < stated.LARGEST_SIZE)  # type: ignore[arg-type]
    return value is None or type(value) is bool or (type(value) is str and len(value) <= LONGEST_TEXT)


def _is_dotted(name: str) -> bool:
    return all(part.isidentifier() for part in name.split("."))


def _hint(library: str, tensor: Any) -> str:
    dtype = getattr(tensor.dtype, "name", str(tensor.dtype).removeprefix("torch."))
    if dtype not in stated.DTYPES or (library == "torch" and not live_torch.is_dense(tensor)):
        return ""
    return f"  # ramekin: {library}.{dtype}[{', '.join(map(str, tensor.shape)) or '()'}]"


def _settings() -> Iterator[str]:
    """What earlier cells may have set that changes dtypes."""
    if (torch := sys.modules.get("torch")) and torch.get_default_dtype() != torch.float32:
        yield f"import torch; torch.set_default_dtype({torch.get_default_dtype()})"
    if (jax := sys.modules.get("jax")) and jax.config.jax_enable_x64:
        yield "import jax; jax.config.update('jax_enable_x64', True)"


def _definition(value: Any) -> tuple[str, list[str], Definition] | None:
    """IPython keeps the text of each cell under the file name that its functions have."""
    members = vars(value).values() if isinstance(value, type) else [value]
    functions = [inspect.unwrap(member) for member in members if type(member) is types.FunctionType]
    written = [
        one
        for one in functions
        if one.__module__ == "__main__" and linecache.getlines(one.__code__.co_filename)
    ]
    if value.__module__ != "__main__" or not written:
        return None
    origin = written[0].__code__.co_filename
    lines = "".join(linecache.getlines(origin)).split("\n")
    try:
        body = parse_cell("\n".join(lines)).body
    except SyntaxError:
        return None
    for node in body:
        if isinstance(node, Definition) and node.name == value.__qualname__:
            span = range(first_line(node), (node.end_lineno or 0) + 1)
            # A method that was put in later is not in that text.
            if all(
                one.__code__.co_filename == origin and one.__code__.co_firstlineno in span for one in written
            ):
                return origin, lines, node
    return None
