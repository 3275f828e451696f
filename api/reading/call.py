"""The little programs that start an analysis where no script does."""

import ast
from collections.abc import Callable

from ramekin.errors import InputError
from ramekin.extract.parsing import parse
from ramekin.reading import stated


def call_module(text: str, module: str, state: Callable[[stated.Stated], int]) -> ast.Module:
    """`text`, run among all the names of `module`. `state` gives a number for each tensor that it states."""

    class Tensors(ast.NodeTransformer):
        def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
            if not stated.is_tensor(node):
                return self.generic_visit(node)
            number = ast.Constant(state(stated.tensor(node)))
            return ast.copy_location(ast.Call(ast.Name("builtins._stated", ast.Load()), [number], []), node)

    try:
        body = Tensors().visit(parse(text.strip())).body
    except SyntaxError as error:
        raise InputError(f"--call: {error.msg} at column {error.offset or 1}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"--call: {error}") from None
    if body and isinstance(body[-1], ast.Expr):
        body[-1] = ast.copy_location(ast.Assign([ast.Name("result", ast.Store())], body[-1].value), body[-1])
    prologue = [
        ast.Import([ast.alias(module, "_module")]),
        ast.ImportFrom(module, [ast.alias("*")], 0),
        *ast.parse("globals().update(vars(_module))").body,
    ]
    return ast.fix_missing_locations(ast.Module([*prologue, *body], []))


def importing_module(names: list[str]) -> ast.Module:
    imports: list[ast.stmt] = [ast.Import([ast.alias(name, "_")]) for name in names]
    return ast.fix_missing_locations(ast.Module(imports, []))
