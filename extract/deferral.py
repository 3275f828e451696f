"""Parts of a module that are left until something asks for them, or left out."""

import ast
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import TypeGuard

from ramekin.extract.desugar import BUILTIN
from ramekin.extract.facts import Row, Source
from ramekin.extract.nodes import bound_names, last_name, walk_scope
from ramekin.extract.parsing import parse


def defer_imports(tree: ast.Module, source: Source) -> list[Row]:
    """Rows of `deferred_import`. What they replace is taken out of `tree`."""
    deferred = _declared_imports(tree) + _omit(tree, source.omitted, source.registrar)
    own: list[Row] = []
    if source.is_lazy:
        uses = Counter(name for node in walk_scope(tree.body) for name in bound_names(node))
        deferred += _take_own_imports(tree.body, {name for name, count in uses.items() if count == 1})
        own = [(source.code, name, "", f"<{name}>") for name in _wrap_definitions(tree, uses)]
    return own + [
        (source.code, alias.asname or alias.name, source.absolute(node.module, node.level), alias.name)
        for node in deferred
        for alias in node.names
    ]


def is_lazy_package(content: bytes) -> bool:
    """Whether an `__init__.py` lists its names for type checkers, and else puts a loader in its place."""
    if b"TYPE_CHECKING" not in content:
        return False
    try:
        return any(_is_for_checkers(node) and _is_replaced(node) for node in parse(content).body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False


def _is_for_checkers(node: ast.stmt) -> TypeGuard[ast.If]:
    return isinstance(node, ast.If) and "TYPE_CHECKING" in map(last_name, _options(node.test))


def _is_replaced(node: ast.If) -> bool:
    return any(map(_replaces_module, node.orelse))


def _declared_imports(tree: ast.Module) -> list[ast.ImportFrom]:
    """What a lazy module tells type checkers that it holds. Its loader need not be followed then."""
    has_hook = any(isinstance(node, ast.FunctionDef) and node.name == "__getattr__" for node in tree.body)
    declared: list[ast.ImportFrom] = []
    for node in tree.body:
        if _is_for_checkers(node):
            is_replaced = _is_replaced(node)
            if is_replaced or has_hook:
                declared += _imports_in(node.body)
            if is_replaced:
                node.body, node.orelse = [ast.copy_location(ast.Pass(), node)], []
    return declared


def _take_own_imports(block: list[ast.stmt], bound_once: set[str]) -> list[ast.ImportFrom]:
    """Take the relative imports out of a block. A lazy package cannot rely on their order anyway."""
    taken = []
    for index, node in enumerate(block):
        if isinstance(node, ast.If) and last_name(node.test) != "TYPE_CHECKING":
            taken += _take_own_imports(node.body, bound_once) + _take_own_imports(node.orelse, bound_once)
        elif isinstance(node, ast.ImportFrom) and node.level:
            names = {alias.asname or alias.name for alias in node.names}
            if names <= bound_once and node.module not in names:
                taken.append(node)
                block[index] = ast.copy_location(ast.Pass(), node)
    return taken


def _wrap_definitions(tree: ast.Module, bindings: Counter[str]) -> list[str]:
    """Put each class and computed table into a function `<name>`, to be called when it is first used."""
    groups: dict[str, list[ast.stmt]] = defaultdict(list)
    for node in tree.body:
        match node:
            case ast.ClassDef(name) if not any(map(_files_it_somewhere, node.decorator_list)):
                groups[name].append(node)
            case ast.Assign([ast.Name(name)], ast.Call() as call) if name in groups or _is_bulky(
                call, groups
            ):
                groups[name].append(node)
    names = [name for name, group in groups.items() if len(group) == bindings[name]]
    moved = {node for name in names for node in groups[name]}
    wrappers = ast.parse("__deferred__ = True\n" + "def wrapper(): ...\n" * len(names)).body
    for name, wrapper in zip(names, wrappers[1:], strict=True):
        assert isinstance(wrapper, ast.FunctionDef)
        wrapper.name, wrapper.body = f"<{name}>", [ast.Global([name]), *groups[name]]
        # Bodies are named by their place, which must not be that of the class inside.
        wrapper.lineno, wrapper.col_offset = groups[name][0].lineno, -1
        ast.copy_location(wrapper.body[0], groups[name][0])
    tree.body = wrappers + [node for node in tree.body if node not in moved]
    return names


def _is_bulky(call: ast.Call, deferred: Collection[str]) -> bool:
    """Whether it is given a table, or would make a definition run that could wait."""
    return any(
        isinstance(part, (ast.List, ast.Dict)) or (isinstance(part, ast.Name) and part.id in deferred)
        for part in ast.walk(call)
    )


def _files_it_somewhere(decorator: ast.expr) -> bool:
    """Whether it is given a key, or is a method of some table."""
    return isinstance(decorator, ast.Call) and (
        bool(decorator.args) or isinstance(decorator.func, ast.Attribute)
    )


def _options(test: ast.expr) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or) else [test]


def _replaces_module(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Subscript(ast.Attribute(_, "modules"), ast.Name("__name__"))]):
            return True
    return False


def _imports_in(block: list[ast.stmt]) -> Iterator[ast.ImportFrom]:
    """The imports of a block, without the stand-ins that its `except` clauses import."""
    for node in block:
        if isinstance(node, ast.ImportFrom):
            yield node
        elif isinstance(node, (ast.If, ast.Try)):
            yield from _imports_in(node.body + node.orelse)


def _omit(tree: ast.Module, names: Collection[str], registrar: str) -> list[ast.ImportFrom]:
    """Leave out the wildcard imports, registrations and table rows of these names; returns the imports."""
    if not names:
        return []
    imports = [node for node in tree.body if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"]
    imports = [node for node in imports if node.level == 1 and node.module in names]
    tree.body = [node for node in tree.body if node not in imports]
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in names:
            node.decorator_list = [part for part in node.decorator_list if ast.unparse(part) != registrar]
        elif isinstance(node, (ast.Assign, ast.Expr)):
            for table in (part for part in ast.walk(node) if isinstance(part, ast.Dict)):
                rows = [
                    row for row in zip(table.keys, table.values, strict=True) if not _is_about(row, names)
                ]
                table.keys, table.values = [key for key, _ in rows], [value for _, value in rows]
    note = ast.Call(ast.Name(f"{BUILTIN}_omitted", ast.Load()), [ast.Constant(len(names))], [])
    tree.body.insert(0, ast.fix_missing_locations(ast.Expr(note)))
    return imports


def _is_about(row: tuple[ast.expr | None, ast.expr], names: Collection[str]) -> bool:
    words = (part.value for part in row if isinstance(part, ast.Constant) and isinstance(part.value, str))
    return any(word.partition(".")[0] in names for word in words)
