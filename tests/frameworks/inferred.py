"""Runs a batch of cases through the analysis, as one program with a case on each line."""

import json
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from real import split_case

import ramekin

PROBE = Path(__file__).with_name("probe.dl")


@dataclass
class Inferred:
    parts: dict[str, set[tuple[str, str, str]]] = field(default_factory=lambda: defaultdict(set))
    errors: list[str] = field(default_factory=list)
    classes: set[tuple[str, str, str]] = field(default_factory=set)
    gaps: list[tuple[str, str]] = field(default_factory=list)


def write_files(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)


def analyse(source, libraries=(), files=None):
    with tempfile.TemporaryDirectory() as folder:
        write_files(folder, files or {})
        listed = json.dumps([str(path.absolute()) for path in libraries])
        Path(folder, "pyproject.toml").write_text(f"[tool.ramekin]\nlibraries = {listed}\n")
        Path(folder, "cases.py").write_text(source)
        return ramekin.analyze(folder, entries=["cases.py"], rules=[str(PROBE)])


def infer_cases(setup, sources, libraries=(), files=None):
    """What is inferred for each case, the operations that were called, and the invariants that broke."""
    lines = [*setup.splitlines(), "import probe", "def run_cases():"]
    first_line = len(lines) + 1
    for number, source in enumerate(sources):
        statements, expression = split_case(source)
        lines.append("    " + "; ".join([*statements, f"probe.record({number}, {expression})"]))
    result = analyse("\n".join([*lines, "run_cases()", ""]), libraries, files)

    cases = [Inferred() for _ in sources]
    by_line = dict(enumerate(cases, first_line))
    problems = {f"{api}: {problem}" for api, problem in result.rows("probe_broken")}
    for number, path, *part in result.rows("probe_part"):
        cases[number].parts[path].add(tuple(part))
    for _, line, severity, _, message in result.rows("finding"):
        if severity == "error" and line in by_line:
            by_line[line].errors.append(message)
        elif severity == "error":
            problems.add(f"an error in the setup, `{lines[line - 1].strip()}`: {message}")
    for line, package, code, kind in result.rows("probe_raises"):
        if line in by_line:
            by_line[line].classes.add((package, code, kind.rpartition(".")[2]))
    for gap in result["gap"].itertuples():
        if gap.line in by_line:
            by_line[gap.line].gaps.append((gap.cause, gap.detail))
    return cases, {api for (api,) in result.rows("probe_called")}, problems
