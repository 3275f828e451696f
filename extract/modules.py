"""One file to its facts."""

import ast
import contextlib
import gc
import sys
from collections.abc import Iterator

from ramekin.extract.deferral import defer_imports
from ramekin.extract.definitions import Translator
from ramekin.extract.desugar import desugar
from ramekin.extract.facts import ModuleFacts, Placed, Row, Source, UnreadableSourceError
from ramekin.extract.flow import Numbers
from ramekin.extract.names import Unit
from ramekin.extract.nodes import FUNCTIONS, bound_names, walk_scope
from ramekin.extract.notebooks import cell_name, code_cells, parse_cell
from ramekin.extract.parsing import parse
from ramekin.extract.scopes import find_scopes

# The translation recurses a few frames for each level of an expression.
RECURSION_LIMIT = 20_000


def extract(content: bytes | ast.Module, source: Source) -> ModuleFacts:
    """The facts of a file. Bytes are decoded as Python would: by byte-order mark or coding comment."""
    with _room_to_work():
        try:
            if isinstance(content, bytes) and source.file.endswith(".ipynb"):
                return _notebook(content, source)
            tree = content if isinstance(content, ast.Module) else parse(content)
            return _translate(tree, source, {source.file: tree})
        except SyntaxError as error:
            raise UnreadableSourceError(error.lineno or 1, error.msg) from None
        except (RecursionError, MemoryError):
            raise UnreadableSourceError(1, "an expression is nested too deeply") from None
        except ValueError as error:
            raise UnreadableSourceError(1, str(error)) from None


def extract_data(value: object, source: Source) -> ModuleFacts:
    """The facts of a function, `source.code`, that returns `value`: what a JSON or YAML file holds."""
    with _room_to_work():
        places: list[Row] = []
        tree = ast.Module([ast.fix_missing_locations(ast.Return(_display(value, places)))], [])
        unit = Unit(source, find_scopes(tree), Numbers(source.first_number))
        translator = Translator(unit, unit.scopes[tree], source.code, unit.result.outline)
        translator.describe(source.code, "function", 1, "<data>", "<data>")
        translator.block(tree.body)
        facts = unit.result.outline
        integers = {row[0] for row in facts.get("int_literal", ())}
        lines = {site: int(line) for site, _, line, *_ in facts["instruction"] if site in integers}
        facts["setting_place"] = [(site, *places[line - 2]) for site, line in lines.items() if line > 1]
        return unit.result


def extract_executed(text: str, source: Source, module: str) -> ModuleFacts:
    """The facts of a function, `source.code`, that does what `exec(text)` does in `module`."""
    with _room_to_work():
        desugar(tree := parse(text))
        unit = Unit(source, find_scopes(tree, is_open=True), Numbers(source.first_number))
        unit.scopes[tree].code = module
        translator = Translator(unit, unit.scopes[tree], source.code, unit.result.outline)
        translator.describe(source.code, "function", 1, "<module>", "<module>")
        translator.block(tree.body)
        if translator.alive:
            translator.finish(translator.constant(None))
        return _with_definitions(unit)


def _display(value: object, places: list[Row]) -> ast.expr:
    """An integer whose place is known gets a line of its own, which counts `places` from 2."""
    if isinstance(value, dict):
        return ast.Dict(
            [_display(key, []) for key in map(_unplaced, value)],
            [_display(item, places) for item in value.values()],
        )
    if isinstance(value, (list, tuple)):
        return (ast.List if isinstance(value, list) else ast.Tuple)(
            [_display(item, places) for item in value], ast.Load()
        )
    node = ast.Constant(_unplaced(value))
    if isinstance(value, Placed) and value.place[0]:
        places.append(value.place)
        node.lineno = node.end_lineno = len(places) + 1
    return node


def _unplaced(value: object) -> int | float | str | None:
    if isinstance(value, Placed):
        return int(value)
    return value if value is None or isinstance(value, (int, float)) else str(value)


def _notebook(content: bytes, source: Source) -> ModuleFacts:
    cells: dict[str, ast.Module] = {}
    unreadable: list[Row] = []
    for number, text in code_cells(content).items():
        name = cell_name(source.file, number)
        try:
            cells[name] = parse_cell(text)
        except SyntaxError as error:
            unreadable.append((name, error.lineno or 1, error.msg))
    facts = _translate(ast.Module([], []), source, cells)
    facts.outline["unreadable"] = unreadable
    return facts


def _translate(tree: ast.Module, source: Source, parts: dict[str, ast.Module]) -> ModuleFacts:
    """`parts` make up the module `tree`: a notebook's cells, or else just the file."""
    deferred = [row for part in parts.values() for row in defer_imports(part, source)]
    for part in parts.values():
        desugar(part)
    tree.body = [statement for part in parts.values() for statement in part.body]
    unit = Unit(source, find_scopes(tree), Numbers(source.first_number))
    unit.scopes[tree].code = source.code
    unit.result.outline["deferred_import"] = deferred
    unit.scopes[tree].bound.update(str(name) for _, name, _, _ in deferred)
    if source.stub:
        _stub(unit, tree)
    else:
        _module(unit, tree, parts)
    return _with_definitions(unit)


def _with_definitions(unit: Unit) -> ModuleFacts:
    while unit.pending:
        node, facts, file = unit.pending.pop()
        translator = Translator(unit, unit.scopes[node], unit.scopes[node].code, facts)
        translator.file = file
        if isinstance(node, ast.ClassDef):
            translator.class_body(node)
        elif isinstance(node, FUNCTIONS):
            translator.function_body(node)
    return unit.result


def _module(unit: Unit, tree: ast.Module, parts: dict[str, ast.Module]) -> None:
    source = unit.source
    translator = Translator(unit, unit.scopes[tree], source.code, unit.result.outline)
    translator.describe(source.code, "module", 1, "<module>", source.name)
    translator.emit("opens_scope")
    translator.emit("registers_module", source.name)
    for file, part in parts.items():
        if file != source.file:
            translator.file, translator.code = file, f"{source.name}:{file}"
            translator.describe(translator.code, "module", 1, "<module>", source.name)
        translator.block(part.body)
    if translator.alive:
        # A module may have put something else in its place.
        translator.finish(translator.emit("imports", source.name))


def _stub(unit: Unit, tree: ast.Module) -> None:
    """Each definition of a stub is a body of its own, which runs only if something names it."""
    definitions: dict[str, ast.stmt] = {}
    for statement in tree.body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            prefix = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
            for alias in statement.names:
                name = bound_names(alias)[0]
                unit.stub_imports[name] = prefix + alias.name if prefix or alias.asname else name
            continue
        names = [name for node in walk_scope([statement]) for name in bound_names(node) if "." not in name]
        if not names and not isinstance(statement, ast.Expr):
            raise UnreadableSourceError(statement.lineno, "a statement of a stub must define a name")
        definitions |= dict.fromkeys(names, statement)
    unit.stub_codes = {name: f"{unit.source.code}:{name}" for name in definitions}
    for name, statement in definitions.items():
        code = unit.stub_codes[name]
        unit.result.outline.setdefault("stub_definition", []).append((unit.source.dotted, name, code))
        translator = Translator(unit, unit.scopes[tree], code, unit.result.bodies.setdefault(code, {}))
        translator.describe(code, "stub", statement.lineno, name, name)
        translator.block([statement])
        translator.finish(translator.names[name])


@contextlib.contextmanager
def _room_to_work() -> Iterator[None]:
    """Allows deep recursion, and spares the collector from going over a growing tree again and again."""
    limit, was_collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, RECURSION_LIMIT))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if was_collecting:
            gc.enable()
