"""What a node of a syntax tree binds, names and runs."""

import ast
from collections.abc import Iterable, Iterator

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)


def walk_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes that run in one body, in source order. Annotations do not run."""
    stack = list(nodes)[::-1]
    while stack:
        node = stack.pop()
        yield node
        if not isinstance(node, (ast.Name, ast.Constant)):
            stack.extend(_children(node)[::-1])


def bound_names(node: ast.AST) -> list[str]:
    """The names that this node itself binds or deletes."""
    if isinstance(node, ast.Name):
        return [] if isinstance(node.ctx, ast.Load) else [node.id]
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.ExceptHandler)):
        return [node.name] if node.name else []
    if isinstance(node, ast.alias) and node.name != "*":
        return [node.asname or node.name.partition(".")[0]]
    return []


def parameters(arguments: ast.arguments) -> list[tuple[ast.arg, str]]:
    """Each parameter with its kind, in order."""
    return [
        *((arg, "positional") for arg in arguments.posonlyargs),
        *((arg, "either") for arg in arguments.args),
        *([(arguments.vararg, "surplus")] if arguments.vararg else []),
        *((arg, "keyword") for arg in arguments.kwonlyargs),
        *([(arguments.kwarg, "options")] if arguments.kwarg else []),
    ]


def last_name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def _children(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, FUNCTIONS):
        defaults = [*node.args.defaults, *filter(None, node.args.kw_defaults)]
        return [*getattr(node, "decorator_list", []), *defaults]
    if isinstance(node, ast.ClassDef):
        return [*node.decorator_list, *node.bases, *node.keywords]
    if isinstance(node, ast.AnnAssign):
        return [node.target, node.value] if node.value else []
    return list(ast.iter_child_nodes(node))
