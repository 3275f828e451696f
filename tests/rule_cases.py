"""Reads the rule tests in tests/cases. docs/contributing/README.md describes the format."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import ramekin

FOLDER = Path(__file__).parent / "cases"
BLOCK = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
EXPECTATION = re.compile(r"  # (?!ramekin:)(\w+: .*)$")
PRIVATE_NAME = re.compile(r"\b(?:_[A-Za-z]\w*|__make__|primitive\.\w+)")
ALWAYS_CHECKED = ("gap", "error", "warning")


@dataclass
class Case:
    name: str
    files: dict[str, str]

    def analyze(self, folder, **options):
        for name, text in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        rules = [folder / name for name in self.files if name.endswith(".dl")]
        entries = ["main.py"] if "main.py" in self.files else None
        if "call" in self.files:
            options["call"] = self.files["call"].strip()
        return ramekin.analyze(folder, entries, self.files.get("argv", "").split(), rules, **options)

    def expected(self):
        members = {}
        for file, text in self.files.items():
            for line, code in enumerate(text.splitlines(), 1):
                if comment := EXPECTATION.search(code):
                    for part in comment[1].split("; "):
                        name, _, values = part.partition(": ")
                        members[file, line, name] = set(values.split(" | ")) - {"nothing"}
        return members

    def found(self, result):
        """The members of each slot that has an expectation, and every gap and finding."""
        members = defaultdict(set)
        for file, _, line, name, value in result.rows("points_to"):
            members[file, line, name].add(value)
        lines = {(file, path): line for _, _, file, line, path, _ in result.solver.rows("definition")}
        for file, function, dtype, shape in result.rows("tensor_return"):
            members[file, lines[file, function], "return"].add(f"{dtype} {shape}")
        for file, function, variant, condition, *_ in result.rows("requirement"):
            members[file, lines[file, function], "requires"].add(
                condition + f" with {variant}" * bool(variant)
            )
        for file, line, _, name, dtype, shape, *_ in result.rows("weight"):
            members[file, line, "weights"].add(f"{name} {dtype} {shape}")
        for _, callee, file, line in result.rows("call_edge"):
            members[file, line, "calls"].add(callee)
        for file, line, severity, code, _ in result.rows("finding"):
            members[file, line, severity].add(code)
        for file, line, cause, _ in result.rows("gap"):
            members[file, line, "gap"].add(cause)
        slots = {*self.expected(), *(slot for slot in members if slot[2] in ALWAYS_CHECKED)}
        return {slot: members[slot] for slot in slots}


def cases_in(path):
    for section in re.split(r"^## ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        files = {name or "main.py": text for _, name, text in BLOCK.findall(section)}
        title = re.sub(r"\W+", "-", section.partition("\n")[0].lower()).strip("-")
        yield Case(f"{path.parent.name}/{path.stem}/{title}", files)


def all_cases():
    return [case for path in sorted(FOLDER.rglob("*.md")) for case in cases_in(path)]


def broken_invariants(result):
    solver = result.solver
    names = (name for name in solver.program.outputs if name.startswith("broken_"))
    return {name: solver.rows(name)[:3] for name in names if solver.size(name)}


def private_names(case, result):
    """The private names in the public relations that the case's own files do not have."""
    texts = [cell for name in result for row in result.rows(name) for cell in row if isinstance(cell, str)]
    source = "".join(case.files.values())
    return {name for text in texts for name in PRIVATE_NAME.findall(text) if name not in source}
