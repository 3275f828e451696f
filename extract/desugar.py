"""Rewrites that leave the later passes less syntax to know.

A name with a dot cannot come from source: `.name` is a temporary, `x.3` a comprehension's own `x`,
and `builtins.f` the built-in whatever the module has bound.
"""

import ast
import copy
from collections.abc import Sequence

from ramekin.extract.nodes import bound_names, parameters, walk_scope

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
BUILTIN = "builtins."


def desugar(tree: ast.Module) -> None:
    # Inner nodes come first, so that an inner comprehension's names are already its own.
    for number, node in enumerate(reversed(list(ast.walk(tree)))):
        if isinstance(node, COMPREHENSIONS):
            _rename_targets(node, number)
        if not isinstance(node, (ast.stmt, ast.Module, ast.ExceptHandler, ast.match_case)):
            continue
        _drop_documentation(node)
        for field in ("body", "orelse", "finalbody"):
            block = getattr(node, field, None)
            if isinstance(block, list) and any(isinstance(statement, ast.Match) for statement in block):
                setattr(node, field, [new for old in block for new in _without_match(old)])
        if isinstance(node, ast.With) and any(_expects_exception(item.context_expr) for item in node.items):
            handler = ast.ExceptHandler(None, None, [ast.Pass()])
            node.body = [
                ast.fix_missing_locations(ast.copy_location(ast.Try(node.body, [handler], [], []), node))
            ]


def _expects_exception(manager: ast.expr) -> bool:
    """Whether it is a test library's way to say that a block raises. Its class may have no model."""
    match manager:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name == "raises" or name.startswith(("assertRaises", "assert_raises"))
    return False


def _drop_documentation(node: ast.AST) -> None:
    """Writing a docstring can take more work than the model that it describes."""
    match node:
        case ast.FunctionDef(args=ast.arguments(args=[first, *_])) if _only_documents(node, first.arg):
            result = ast.copy_location(ast.Return(ast.Name(first.arg, ast.Load())), node.body[-1])
            node.body = [ast.fix_missing_locations(result)]
        case ast.Assign([ast.Attribute(_, "__doc__")]):
            node.value = ast.copy_location(ast.Constant(None), node)


def _only_documents(function: ast.FunctionDef, name: str) -> bool:
    """Whether it sets the docstring of its parameter `name`, returns that, and shows no other effect."""
    if not isinstance(function.body[-1], ast.Return):
        return False
    nodes = list(walk_scope(function.body))
    own = {bound for node in nodes for bound in bound_names(node)}
    documents = False
    for node in nodes:
        match node:
            case ast.Attribute(ast.Name(holder), "__doc__", ast.Store()) if holder == name:
                documents = True
            case ast.Return(ast.Name(result)) if result == name:
                pass
            case ast.Subscript(ast.Name(holder), _, ast.Store()) if holder in own:
                pass
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                return False
            case ast.Return() | ast.Yield() | ast.YieldFrom() | ast.Global() | ast.Nonlocal():
                return False
            case ast.Expr(ast.Call(_, arguments, keywords)):
                given = [*arguments, *(keyword.value for keyword in keywords)]
                if any(isinstance(part, ast.Name) and part.id == name for part in given):
                    return False
    return documents and name not in own


def _rename_targets(node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp, number: int) -> None:
    names = {
        name.id
        for generator in node.generators
        for name in ast.walk(generator.target)
        if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)
    }
    stack: list[tuple[ast.AST, set[str]]] = [(node, names)]
    while stack:
        part, visible = stack.pop()
        if isinstance(part, ast.Name) and part.id in visible:
            part.id = f"{part.id}.{number}"
        elif isinstance(part, ast.Lambda):
            stack.append((part.args, visible))
            stack.append((part.body, visible - {arg.arg for arg, _ in parameters(part.args)}))
        else:
            outside = node.generators[0].iter
            stack.extend((child, visible) for child in ast.iter_child_nodes(part) if child is not outside)


def _without_match(statement: ast.stmt) -> list[ast.stmt]:
    if not isinstance(statement, ast.Match):
        return [statement]
    name = f".subject{statement.lineno}"
    chain: list[ast.stmt] = []
    for case in reversed(statement.cases):
        tests = _tests(case.pattern, ast.Name(name, ast.Load())) + ([case.guard] if case.guard else [])
        chain = [ast.copy_location(ast.If(_all(tests), case.body, chain), case.pattern)]
    store = ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], statement.subject), statement)
    return [ast.fix_missing_locations(node) for node in (store, *chain)]


def _tests(pattern: ast.pattern, subject: ast.expr) -> list[ast.expr]:
    """Conditions that all hold when `subject` matches; they bind the captures on the way."""
    subject = copy.deepcopy(subject)
    match pattern:
        case ast.MatchValue(value):
            return [ast.Compare(subject, [ast.Eq()], [value])]
        case ast.MatchSingleton(singleton):
            return [ast.Compare(subject, [ast.Is()], [ast.Constant(singleton)])]
        case ast.MatchOr(options):
            return [ast.BoolOp(ast.Or(), [_all(_tests(option, subject)) for option in options])]
        case ast.MatchAs(inner, name):
            return (_tests(inner, subject) if inner else []) + _capture(name, subject)
        case ast.MatchSequence(parts):
            return _sequence_tests(parts, subject)
        case ast.MatchMapping(keys, parts, rest):
            tests = [_builtin("isinstance", subject, ast.Name(f"{BUILTIN}dict", ast.Load()))]
            for key, part in zip(keys, parts, strict=True):
                tests += [ast.Compare(key, [ast.In()], [subject]), *_tests(part, _item(subject, key))]
            return tests + _capture(rest, _builtin("_other_entries", subject, *keys))
        case ast.MatchClass(cls, parts, names, named_parts):
            tests = [_builtin("isinstance", subject, cls)]
            for index, part in enumerate(parts):
                tests += _tests(part, _builtin("_matched_part", subject, cls, ast.Constant(index)))
            for attribute, part in zip(names, named_parts, strict=True):
                tests += _tests(part, ast.Attribute(subject, attribute, ast.Load()))
            return tests
    raise AssertionError(pattern)


def _sequence_tests(parts: Sequence[ast.pattern], subject: ast.expr) -> list[ast.expr]:
    starred = any(isinstance(part, ast.MatchStar) for part in parts)
    length = ast.Constant(len(parts) - starred)
    tests = [_builtin("_matches_length", subject, length, ast.Constant(starred))]
    offset = 0
    for index, part in enumerate(parts):
        if isinstance(part, ast.MatchStar):
            offset = len(parts)
            span = ast.Slice(ast.Constant(index), ast.Constant(index + 1 - offset or None))
            tests += _capture(part.name, _builtin("list", _item(subject, span)))
        else:
            tests += _tests(part, _item(subject, ast.Constant(index - offset)))
    return tests


def _capture(name: str | None, value: ast.expr) -> list[ast.expr]:
    # A tuple of one item is true whatever the item is.
    return [ast.Tuple([ast.NamedExpr(ast.Name(name, ast.Store()), value)], ast.Load())] if name else []


def _all(tests: list[ast.expr]) -> ast.expr:
    return ast.BoolOp(ast.And(), tests) if tests else ast.Constant(True)


def _item(subject: ast.expr, index: ast.expr) -> ast.expr:
    return ast.Subscript(subject, index, ast.Load())


def _builtin(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(BUILTIN + name, ast.Load()), list(arguments), [])
