import ast

import pytest

from ramekin.editor.edits import annotating, ignoring
from ramekin.results.silencing import ignored_codes

FLOATS = 'Float32[np.ndarray, "n"]'


def edited(text, edits):
    lines = text.split("\n")
    for (line, start), (last, end), new in reversed(edits):
        lines[line - 1 : last] = [lines[line - 1][:start] + new + lines[last - 1][end:]]
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a @ b ", "a @ b  # ramekin: ignore[axis]"),
        ("a @ b  # ramekin: ignore[rank]", "a @ b  # ramekin: ignore[rank, axis]"),
        ("# ramekin: int8[2]", "# ramekin: int8[2]  # ramekin: ignore[axis]"),
        ("a @ b  # noqa", "a @ b  # noqa  # ramekin: ignore[axis]"),
        ('f(a @ b, """\n""")', 'f(a @ b, """\n""")  # ramekin: ignore[axis]'),
        ("a @ \\\n  b", "a @ \\\n  b  # ramekin: ignore[axis]"),
        ("f('# ramekin: ignore[rank]')", "f('# ramekin: ignore[rank]')  # ramekin: ignore[axis]"),
    ],
)
def test_ignoring(before, after):
    assert edited(before, ignoring(before.split("\n"), 1, "axis")) == after
    assert "axis" in ignored_codes(after.split("\n"))[1]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("def f(é, x=(1)): pass", f"def f(é, x: {FLOATS} = (1)) -> {FLOATS}: pass"),
        ("def f(\n  x,\n  y=')',\n): pass", f"def f(\n  x: {FLOATS},\n  y=')',\n) -> {FLOATS}: pass"),
        ("def f(x: np.ndarray) -> Scores: pass", f"def f(x: {FLOATS}) -> Scores: pass"),
    ],
)
def test_annotating(before, after):
    opening = '"""Doc."""\nimport numpy as np\n'
    text = opening + before
    edits = annotating(text.split("\n"), ast.parse(text), 3, {"x": FLOATS, "return": FLOATS})
    assert edited(text, edits) == f"{opening}from jaxtyping import Float32\n{after}"


def test_imports_go_above_a_decorator():
    text = "@cache\ndef f(x): pass"
    assert edited(text, annotating(text.split("\n"), ast.parse(text), 2, {"x": FLOATS})) == (
        f"import numpy as np\nfrom jaxtyping import Float32\n@cache\ndef f(x: {FLOATS}): pass"
    )
