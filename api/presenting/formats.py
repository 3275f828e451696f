"""The outcome of `ramekin check` as text, JSON, SARIF or GitHub's workflow commands."""

import json
import os
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from urllib.parse import quote

from ramekin import __version__
from ramekin.presenting import text
from ramekin.results.codes import CODES
from ramekin.results.coverage import Coverage
from ramekin.results.findings import Finding
from ramekin.results.places import Note, Place, Sources, split_cell
from ramekin.wording import printable, printable_lines

JSON_VERSION = 1
SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


@dataclass(frozen=True)
class Outcome:
    findings: list[Finding]
    hidden: int
    """How many more were ignored or are in the baseline."""
    coverage: Coverage
    min_checked: float
    sources: Sources

    def verdict(self) -> Iterator[str]:
        return text.verdict_lines(self.findings, self.hidden, self.coverage, self.min_checked, self.sources)


def as_text(outcome: Outcome) -> str:
    blocks = [
        *(text.finding_lines(finding, outcome.sources) for finding in outcome.findings),
        outcome.verdict(),
    ]
    return "\n\n".join(map(printable_lines, blocks))


def as_json(outcome: Outcome) -> str:
    def note(note: Note) -> dict[str, object]:
        return {**asdict(note.place), "message": note.message}

    findings = [
        {
            **asdict(finding.place),
            "severity": finding.severity,
            "code": finding.code,
            "message": finding.message,
            "function": finding.function,
            "remark": finding.remark,
            "causes": list(map(note, finding.causes)),
            "calls": list(map(note, finding.calls)),
        }
        for finding in outcome.findings
    ]
    content = {"findings": findings, "hidden": outcome.hidden, "coverage": _coverage(outcome.coverage)}
    return json.dumps({"version": JSON_VERSION, **content}, indent=2)


def _coverage(seen: Coverage) -> dict[str, object]:
    return {
        "checked": seen.checked,
        "unchecked": seen.unchecked,
        "causes": [
            {
                "file": c.place.file,
                "line": c.place.line,
                "cause": c.cause,
                "detail": c.detail,
                "operations": c.operations,
            }
            for c in seen.causes
        ],
        "unreached_functions": seen.unreached_functions,
        "cut_short": list(seen.cut_short),
        "unreadable": [
            {"file": file, "line": line, "reason": reason} for file, line, reason in seen.unreadable
        ],
    }


def as_sarif(outcome: Outcome) -> str:
    codes = sorted({finding.code for finding in outcome.findings})
    rules = [{"id": code, "shortDescription": _sarif_text(CODES.get(code, code))} for code in codes]
    notices = [{"level": "note", "message": _sarif_text("\n".join(outcome.verdict()))}]
    run = {
        "tool": {"driver": {"name": "Ramekin", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notices}],
        "results": [_sarif_result(finding, codes, outcome.sources) for finding in outcome.findings],
        "properties": {"coverage": _coverage(outcome.coverage)},
    }
    return json.dumps({"$schema": SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _sarif_result(finding: Finding, codes: list[str], sources: Sources) -> dict[str, object]:
    def location(place: Place) -> dict[str, object]:
        shown, cell = split_cell(sources.shown(place.file))
        uri = (sources.root / shown).as_uri() if os.path.isabs(shown) else quote(os.fsencode(shown))  # noqa: PTH117
        region = {"startLine": max(place.line, 1), "startColumn": place.column, "endColumn": place.end_column}
        if cell is not None:
            # A cell's lines are not those of its file.
            inside = {"name": f"cell {cell}, line {place.line}"}
            start = {"artifactLocation": {"uri": uri}, "region": {"startLine": 1}}
            return {"physicalLocation": start, "logicalLocations": [inside]}
        return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}

    def noted(note: Note) -> dict[str, object]:
        return {**location(note.place), "message": _sarif_text(note.message)}

    frames = [{"location": location(finding.place)}, *({"location": noted(call)} for call in finding.calls)]
    return {
        "ruleId": finding.code,
        "ruleIndex": codes.index(finding.code),
        "level": finding.severity if finding.severity in ("error", "warning") else "note",
        "message": _sarif_text(finding.full_message),
        "locations": [location(finding.place)],
        "relatedLocations": [{"id": number, **noted(note)} for number, note in enumerate(finding.causes)],
        "stacks": [{"frames": frames}],
    }


def _sarif_text(message: str) -> dict[str, str]:
    """Braces would be placeholders, and `[text](target)` a link."""
    return {"text": message.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def as_github(outcome: Outcome) -> str:
    commands = [_annotation(finding, outcome.sources) for finding in outcome.findings]
    verdict = _escaped(printable_lines(outcome.verdict()))
    return "\n".join([*commands, f"::notice title=Ramekin::{verdict}"])


def _annotation(finding: Finding, sources: Sources) -> str:
    place = finding.place
    file, cell = split_cell(sources.shown(place.file))
    title = f"Ramekin {finding.code}"
    properties = {
        "file": file,
        "line": place.line,
        "col": place.column,
        "endColumn": place.end_column,
        "title": title,
    }
    if cell is not None:
        properties = {"file": file, "title": f"{title} in cell {cell}, line {place.line}"}
    listed = ",".join(
        f"{name}={_escaped(printable(str(value))).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
    )
    notes = [
        f"{sources.shown(note.place.file)}:{note.place.line}: {note.message}" for note in finding.related
    ]
    level = finding.severity if finding.severity in ("error", "warning") else "notice"
    message = printable_lines([finding.full_message, *notes])
    return f"::{level} {listed}::{_escaped(message)}"


def _escaped(message: str) -> str:
    return message.replace("%", "%25").replace("\n", "%0A")


FORMATS: dict[str, Callable[[Outcome], str]] = {
    "text": as_text,
    "json": as_json,
    "sarif": as_sarif,
    "github": as_github,
}
