"""The changes to a text that the editor offers: ignoring a finding, and annotating a function."""

import ast
import re
import tokenize
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ramekin.extract.parsing import first_line, tokens
from ramekin.reading.comments import statements
from ramekin.results.silencing import IGNORE

Definition = ast.FunctionDef | ast.AsyncFunctionDef
ARRAY_IMPORTS = {"np": "numpy as np", "tf": "tensorflow as tf"}
PLAIN_TENSOR = re.compile(r"(?:Optional\[)?(?:\w+\.)?(?:Tensor|ndarray|Array)(?:\]| \| None)?")


class Edit(NamedTuple):
    """Lines count from 1, and characters from 0."""

    start: tuple[int, int]
    end: tuple[int, int]
    text: str


def ignoring(lines: list[str], line: int, code: str) -> list[Edit]:
    """The comment goes at the statement's end, since an earlier line may end within a string."""
    last, comments = next(((span[-1], own) for span, own in statements(lines) if line in span), (line, {}))
    text = lines[last - 1]
    found = IGNORE.search(text, len(text) - len(comments.get(last, "")))
    if found and found[1]:
        return [Edit((last, found.end(1)), (last, found.end(1)), f", {code}")]
    return [Edit((last, len(text.rstrip())), (last, len(text)), f"  # ramekin: ignore[{code}]")]


def annotating(lines: list[str], tree: ast.Module, line: int, types: Mapping[str, str]) -> list[Edit]:
    """For the function at `line`. `types` are by parameter, or `return`. jaxtyping's annotations stay."""
    function = next((n for n in ast.walk(tree) if isinstance(n, Definition) and n.lineno == line), None)
    edits = list(_annotations(lines, function, types)) if function else []
    missing = "".join(_missing_imports(tree, line, " ".join(edit.text for edit in edits)))
    if missing:
        start = _import_line(tree, line), 0
        edits.insert(0, Edit(start, start, missing))
    return edits


def _annotations(lines: list[str], function: Definition, types: Mapping[str, str]) -> Iterator[Edit]:
    def span(node: ast.expr | ast.arg) -> tuple[tuple[int, int], tuple[int, int]]:
        ends = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
        start, end = ((line, len(lines[line - 1].encode()[:offset].decode())) for line, offset in ends)
        return start, end

    arguments = function.args
    for parameter in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs):
        if parameter.arg not in types:
            continue
        if not parameter.annotation:
            line, column = span(parameter)[1]
            sign = re.match(r"(?:\s*(=)\s*)?", lines[line - 1][column:])
            assert sign
            yield Edit(
                (line, column),
                (line, column + sign.end()),
                f": {types[parameter.arg]}" + " = " * bool(sign[1]),
            )
        elif _is_plain(parameter.annotation):
            yield Edit(*span(parameter.annotation), types[parameter.arg])
    if "return" in types and not function.returns:
        end = _after_parameters(lines, function)
        yield Edit(end, end, f" -> {types['return']}")
    elif "return" in types and function.returns and _is_plain(function.returns):
        yield Edit(*span(function.returns), types["return"])


def _is_plain(annotation: ast.expr) -> bool:
    """Whether it says no more than that there is a tensor, so that nothing is lost with it."""
    return bool(PLAIN_TENSOR.fullmatch(ast.unparse(annotation)))


def _after_parameters(lines: list[str], function: Definition) -> tuple[int, int]:
    depth = 0
    for token in tokens(lines[function.lineno - 1 :]):
        if token.type == tokenize.OP:
            depth += (token.string in "([{") - (token.string in ")]}")
            if token.string == ")" and not depth:
                break
    return function.lineno - 1 + token.end[0], token.end[1]


def _missing_imports(tree: ast.Module, line: int, written: str) -> Iterator[str]:
    present = {
        ast.unparse(alias) if isinstance(node, ast.Import) else f"{node.module}:{ast.unparse(alias)}"
        for node in _imports(tree, line)
        for alias in node.names
    }
    used = re.findall(r"(\w+)\[(\w+)\.", written)
    for name in sorted({ARRAY_IMPORTS.get(package, package) for _, package in used} - present):
        yield f"import {name}\n"
    if kinds := sorted({kind for kind, _ in used if f"jaxtyping:{kind}" not in present}):
        yield f"from jaxtyping import {', '.join(kinds)}\n"


def _imports(tree: ast.Module, line: int) -> list[ast.Import | ast.ImportFrom]:
    return [n for n in tree.body if isinstance(n, (ast.Import, ast.ImportFrom)) and n.lineno < line]


def _import_line(tree: ast.Module, line: int) -> int:
    """After the last import above `line`, or else before the statement that it is in."""
    if imports := _imports(tree, line):
        return (imports[-1].end_lineno or 0) + 1
    return first_line([node for node in tree.body if node.lineno <= line][-1])
