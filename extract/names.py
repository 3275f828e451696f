"""Reading and writing names: locals, shared variables, built-ins and the names of stubs."""

import ast
import builtins
import math
from dataclasses import dataclass, field

from ramekin.extract.desugar import BUILTIN
from ramekin.extract.facts import Facts, ModuleFacts, Source
from ramekin.extract.flow import UNBOUND, Flow, Numbers
from ramekin.extract.scopes import Scope

LONGEST_TEXT = 100_000
LARGEST_INT = 1 << 62


@dataclass
class Unit:
    """What the bodies of one file have in common."""

    source: Source
    scopes: dict[ast.AST, Scope]
    numbers: Numbers
    result: ModuleFacts = field(default_factory=ModuleFacts)
    pending: list[tuple[ast.AST, Facts, str]] = field(default_factory=list)
    """Definitions whose bodies are still to be translated, where their facts go, and their file or cell."""
    stub_codes: dict[str, str] = field(default_factory=dict)
    stub_imports: dict[str, str] = field(default_factory=dict)


class Names(Flow):
    def __init__(self, unit: Unit, scope: Scope, code: str, facts: Facts) -> None:
        super().__init__(code, unit.numbers, facts)
        self.unit = unit
        self.scope = scope
        self.file = unit.source.file
        self.in_comprehension = False

    def constant(self, value: object) -> int:
        if value is None or value is ... or isinstance(value, bool):
            return self.emit("other_literal", repr(value))
        if isinstance(value, int) and abs(value) < LARGEST_INT:
            return self.emit("int_literal", value)
        if isinstance(value, float) and math.isfinite(value):
            return self.emit("float_literal", value)
        if isinstance(value, str) and len(value) <= LONGEST_TEXT:
            if not value.isascii():
                self.fact("wide_text", value, len(value))
            return self.emit("text_literal", value)
        return self.emit("other_literal", "text" if isinstance(value, str) else type(value).__name__)

    def mention(self, variable: int, node: ast.expr | ast.stmt | ast.arg, name: str, role: str) -> int:
        """Note that the source has `name` at the start of `node`, so that its value can be shown there."""
        written = name.partition(".")[0]
        if written and not self.unit.source.stub and not name.startswith(BUILTIN):
            start = node.col_offset
            self.fact(
                "mention",
                variable,
                self.code,
                node.lineno,
                start,
                start + len(written.encode()),
                written,
                role,
            )
        return variable

    def builtin(self, name: str) -> int:
        return self.emit("loads_library", "builtins", name)

    def load(self, name: str) -> int:
        if name.startswith(BUILTIN):
            return self.builtin(name.removeprefix(BUILTIN))
        if name.startswith("."):
            return self.names[name]
        scope, owner = self.scope, self.scope.owner(name)
        if owner is scope and (variable := self.local(name)) is not None:
            if variable in self.maybe_unbound:
                return self.emit("checks_bound", name.partition(".")[0], self.use(variable))
            return variable
        if scope.kind == "class" and owner is scope:
            owner = scope.outer_owner(name)
        if name == "__class__" and (cls := scope.enclosing_class):
            return self.emit("loads_owner", cls.code)
        return self._load_global(owner, name) if owner.kind == "module" else self._load_shared(owner, name)

    def local(self, name: str) -> int | None:
        """The SSA variable that a read of this scope's own `name` can use, if there is one."""
        scope, variable = self.scope, self.names.get(name, UNBOUND)
        if name in scope.volatile or scope.owner(name) is not scope:
            return None
        if scope.kind == "function":
            return variable
        if scope.kind == "class" and "." not in name and self.in_comprehension:
            # Past its first iterable, a comprehension sees a class's names no more than a method does.
            return None
        if scope.kind == "module" and "." not in name and variable in self.maybe_unbound:
            return None
        return None if variable == UNBOUND else variable

    def store(self, name: str, variable: int) -> None:
        owner = self.scope if name.startswith(".") else self.scope.owner(name)
        if owner is self.scope and not (owner.is_open and "." not in name):
            self.assign(name, variable)
        is_global = owner.kind == "module" and "." not in name and not self.unit.source.stub
        if is_global or (name in owner.shared and not (owner.kind == "module" and self.unit.source.stub)):
            self.emit("stores_variable", owner.code, name, self.use(variable))

    def _load_shared(self, owner: Scope, name: str) -> int:
        return self.emit("loads_variable", owner.code, name)

    def _load_global(self, module: Scope, name: str) -> int:
        source = self.unit.source
        if name in self.unit.stub_codes:
            return self.emit("loads_stub", self.unit.stub_codes[name])
        if name in self.unit.stub_imports:
            package, *parts = self.unit.stub_imports[name].split(".")
            variable = self.emit("loads_library", "", package)
            for part in parts:
                variable = self.emit("loads_attribute", variable, part)
            return variable
        if name not in module.bound and name not in module.volatile:
            implicit = {"__name__": source.name, "__file__": source.location, "__package__": source.package}
            if name in implicit or name in ("__doc__", "__spec__"):
                return self.constant(implicit.get(name))
            if not module.has_wildcard:
                if source.stub or name.startswith("__") or hasattr(builtins, name):
                    return self.builtin(name)
                missing = self.constant(name)
                return self.operands(self.emit("direct_call", self.builtin("_undefined")), [missing])
        return self._load_shared(module, name)
