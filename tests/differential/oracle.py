"""Runs a generated program for real, and holds the analysis to what the runs showed."""

import ast
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
from differential import outside
from differential.programs import PROBE

import ramekin

RUNS = 8
MOST_OBSERVATIONS = 20_000


class Verdict(NamedTuple):
    source: str
    slots: int
    exact: int
    faults: list[str]
    has_halted: bool


class RunawayError(BaseException):
    """The program is too long for a test, and none of its handlers may hide that."""


class Observing(ast.NodeTransformer):
    """Reports what each assignment and `for` binds to plain names."""

    def reports(self, node, target):
        names = [
            part.id
            for part in ast.walk(target)
            if isinstance(getattr(part, "ctx", None), ast.Store) and isinstance(part, ast.Name)
        ]
        return [ast.parse(f"observe({node.lineno}, {name!r}, {name})").body[0] for name in names]

    def visit_Assign(self, node):
        return [node, *self.reports(node, node.targets[0])]

    def visit_For(self, node):
        self.generic_visit(node)
        node.body[:0] = self.reports(node, node.target)
        return node


def observed(source):
    """The dtypes and shapes by line and name over a few runs, or None if one of them fails."""
    code = compile(ast.fix_missing_locations(Observing().visit(ast.parse(source))), "main.py", "exec")
    seen, count = defaultdict(set), 0

    def observe(line, name, value):
        nonlocal count
        if (count := count + 1) > MOST_OBSERVATIONS:
            raise RunawayError
        if isinstance(value, np.ndarray):
            seen[line, name].add((value.dtype.name, value.shape))

    for seed in range(RUNS):
        random.seed(seed)
        outside.waiting.clear()
        try:
            with mock.patch.dict(sys.modules, outside=outside):
                exec(code, {"__name__": "__main__", "observe": observe, PROBE: lambda value: value})
        except (Exception, RunawayError):
            return None
    return seen


def with_probes(source, seen):
    """Each probe becomes an operation that fails for other shapes than the one that reached it."""
    lines = source.splitlines()
    for index, line in enumerate(lines):
        shapes = {shape for _, shape in seen.get((index + 1, "used"), ())}
        fitting = f"np.stack([seen, np.zeros({min(shapes)})])[0]" if len(shapes) == 1 else "seen"
        lines[index] = line.replace(f"{PROBE}(seen)", fitting)
    return "\n".join(lines) + "\n"


def covers(member, dtype, shape):
    own, _, text = member.partition(" ")
    if member == "?" or (own in ("?", dtype) and text == "..."):
        return True
    axes = [axis.strip() for axis in text.strip("()").split(",") if axis]
    if own not in ("?", dtype) or not text.startswith("(") or len(axes) != len(shape):
        return False
    return all(axis in ("None", "?", str(size)) for axis, size in zip(axes, shape, strict=True))


def judge(source):
    """None for a program that does not run to its end."""
    first = observed(source)
    seen = first and observed(source := with_probes(source, first))
    if not seen:
        return None
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(source)
        result = ramekin.analyze(folder, entries=["main.py"])
    members = defaultdict(set)
    for _, _, line, name, value in result.rows("points_to"):
        members[line, name].add(value)
    # An analysis that has halted says so, and has nothing to say of the lines that it did not reach.
    has_halted = any("the analysis stops here" in detail for *_, detail in result.rows("gap"))
    faults = [
        f"line {line}: {name} was {dtype} {shape}, which is none of {sorted(members[line, name])}"
        for (line, name), values in sorted(seen.items())
        if members[line, name] or not has_halted
        for dtype, shape in sorted(values)
        if not any(covers(member, dtype, shape) for member in members[line, name])
    ]
    faults += [
        f"line {line}: false error: {text}"
        for _, line, kind, _, text in result.rows("finding")
        if kind == "error"
    ]
    exact = sum(
        members[slot] == {f"{dtype} {shape}" for dtype, shape in values} for slot, values in seen.items()
    )
    return Verdict(source, len(seen), exact, faults, has_halted)
