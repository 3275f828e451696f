"""One file to its facts."""

import ast
import contextlib
import sys
import warnings
from collections.abc import Iterator

from ramekin.extract.definitions import Translator
from ramekin.extract.desugar import desugar
from ramekin.extract.facts import ModuleFacts, Source, UnreadableSourceError
from ramekin.extract.flow import Numbers
from ramekin.extract.names import Unit
from ramekin.extract.scopes import FUNCTIONS, bound_names, find_scopes, walk_scope

# The translation recurses a few frames for each level of an expression.
RECURSION_LIMIT = 20_000


def extract(content: bytes | ast.Module, source: Source) -> ModuleFacts:
    """The facts of a file. Bytes are decoded as Python would: by byte-order mark or coding comment."""
    with _deep_recursion():
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = content if isinstance(content, ast.Module) else ast.parse(content)
            return _translate(tree, source)
        except SyntaxError as error:
            raise UnreadableSourceError(error.lineno or 1, error.msg) from None
        except (RecursionError, MemoryError):
            raise UnreadableSourceError(1, "an expression is nested too deeply") from None
        except ValueError as error:
            raise UnreadableSourceError(1, str(error)) from None


def extract_data(value: object, source: Source) -> ModuleFacts:
    """The facts of a function, `source.code`, that returns `value`: what a JSON or YAML file holds."""
    with _deep_recursion():
        tree = ast.Module([ast.fix_missing_locations(ast.Return(_display(value)))], [])
        unit = Unit(source, find_scopes(tree), Numbers(source.first_number))
        translator = Translator(unit, unit.scopes[tree], source.code, unit.result.outline)
        translator.describe(source.code, "function", 1, "<data>", "<data>")
        translator.block(tree.body)
        return unit.result


def _display(value: object) -> ast.expr:
    if isinstance(value, dict):
        return ast.Dict([_display(key) for key in value], [_display(item) for item in value.values()])
    if isinstance(value, list):
        return ast.List([_display(item) for item in value], ast.Load())
    return ast.Constant(value if value is None or isinstance(value, (int, float)) else str(value))


def _translate(tree: ast.Module, source: Source) -> ModuleFacts:
    desugar(tree)
    unit = Unit(source, find_scopes(tree), Numbers(source.first_number))
    unit.scopes[tree].code = source.code
    (_stub if source.stub else _module)(unit, tree)
    while unit.pending:
        node, facts = unit.pending.pop()
        translator = Translator(unit, unit.scopes[node], unit.scopes[node].code, facts)
        if isinstance(node, ast.ClassDef):
            translator.class_body(node)
        elif isinstance(node, FUNCTIONS):
            translator.function_body(node)
    return unit.result


def _module(unit: Unit, tree: ast.Module) -> None:
    source = unit.source
    translator = Translator(unit, unit.scopes[tree], source.code, unit.result.outline)
    translator.describe(source.code, "module", 1, "<module>", source.name)
    translator.emit("opens_scope")
    translator.emit("registers_module", source.name)
    translator.block(tree.body)
    if translator.alive:
        # A module may have put something else in its place.
        translator.finish(translator.emit("imports", source.name))
    unit.result.is_script = _is_script(tree)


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


def _is_script(tree: ast.Module) -> bool:
    """Whether the file has a main guard, or calls something at module level."""
    for node in walk_scope(statement for statement in tree.body if not hasattr(statement, "decorator_list")):
        match node:
            case ast.Call() | ast.Compare(ast.Name("__name__")):
                return True
    return False


@contextlib.contextmanager
def _deep_recursion() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, RECURSION_LIMIT))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
