"""The page itself. It has no scripts and loads nothing, and all that comes from the project is escaped."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ramekin.presenting.costs import as_lines
from ramekin.results.contents import Contents
from ramekin.results.contracts import contracts
from ramekin.results.findings import Finding
from ramekin.results.mentions import Mention
from ramekin.results.models import Layer
from ramekin.results.places import Place, Sources
from ramekin.results.relations import fully_known
from ramekin.wording import plural

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
OPEN_LEVELS = 2
SHOWN_MEMBERS = 3


def page(contents: Contents) -> str:
    return "\n".join(_Page(contents).parts())


def is_page(start: bytes) -> bool:
    return start.startswith(b"<!doctype html>") and " · Ramekin</title>".encode() in start


class _Page:
    def __init__(self, contents: Contents) -> None:
        result, self.findings, self.models, mentions, self.costs = contents
        self.result = result
        self.sources = Sources(result.solved.project.root)
        self.mentions: dict[str, list[Mention]] = defaultdict(list)
        for mention in mentions:
            self.mentions[mention.place.file].append(mention)
        self.gaps: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for file, line, cause, detail in result.solver.rows("gap", sort=True):
            self.gaps[file].append((line, f"{cause}: {detail}"))
        noted = (file for finding in self.findings for file in finding.files)
        with_tensors = set(self.mentions)
        files = sorted({*with_tensors, *self.gaps, *noted}, key=lambda file: (file not in with_tensors, file))
        self.files = {file: number for number, file in enumerate(files)}

    def parts(self) -> Iterator[str]:
        title = escape(self.sources.root.name)
        style = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
        yield '<!doctype html><html lang="en"><meta charset="utf-8">'
        yield f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
        yield f"<title>{title} · Ramekin</title><style>{style}</style><h1>{title}</h1>"
        yield from self._coverage()
        yield from self._findings()
        yield from self._contracts()
        if self.models:
            yield '<h2>Models</h2><div class="models"><div class="layer head"><span>Layer</span>'
            yield "<span>Takes</span><span>Gives</span><span>Parameters</span></div>"
            for tree in self.models:
                yield from _layer(tree, 0)
            yield "</div>"
        yield from self._costs()
        for file in self.files:
            yield from self._source(file)

    def _link(self, place: Place) -> str:
        return f'<a href="#f{self.files[place.file]}-{place.line}">{escape(place.file)}:{place.line}</a>'

    def _coverage(self) -> Iterator[str]:
        known = fully_known(self.result)
        yield f'<p class="lead">{sum(known.values())} of {len(known)} tensors are fully known.</p>'
        by_file: dict[object, list[bool]] = defaultdict(list)
        for (_, file, *_), is_known in known.items():
            by_file[file].append(is_known)
        yield '<table class="files"><tr><th>File<th>Tensors fully known<th><th>Gaps<th>Findings'
        for file, number in self.files.items():
            good, total = sum(by_file[file]), len(by_file[file])
            found = sum(finding.place.file == file for finding in self.findings)
            yield f'<tr><td><a href="#f{number}">{escape(file)}</a><td>{good} of {total}'
            yield f'<td><meter value="{good}" max="{max(total, 1)}"></meter>'
            yield f"<td>{len(self.gaps[file])}<td>{found}"
        yield "</table>"

    def _contracts(self) -> Iterator[str]:
        stated = contracts(self.result.solver.rows)
        if stated:
            yield "<h2>Contracts</h2>"
        for file, own in itertools.groupby(stated, lambda contract: contract.file):
            text = "\n".join(map(str, own))
            yield f"<details open><summary>{escape(file)}</summary><pre>{escape(text)}</pre></details>"

    def _costs(self) -> Iterator[str]:
        if self.costs:
            yield "<h2>Costs</h2>"
        for cost in self.costs:
            title, _, *lines = as_lines(cost, OPEN_LEVELS + 1, None, None)
            text = "\n".join(lines)
            yield f"<details open><summary>{escape(title)}</summary><pre>{escape(text)}</pre></details>"

    def _findings(self) -> Iterator[str]:
        if self.findings:
            yield f"<h2>{plural(len(self.findings), 'finding')}</h2>"
        for finding in self.findings:
            yield f'<div class="finding {_severity(finding)}">{self._link(finding.place)}'
            yield f"{_headline(finding)}<ul>"
            yield from (f"<li>{self._link(note.place)} {escape(note.message)}" for note in finding.related)
            yield "</ul></div>"

    def _source(self, file: str) -> Iterator[str]:
        lines = self.sources.lines(file)
        beside: dict[int, list[str]] = defaultdict(list)
        for mention in self.mentions[file]:
            if mention.is_binding:
                beside[mention.place.line].append(
                    f"<div><b>{escape(mention.name)}</b> {_members(mention.members)}</div>"
                )
        for line, text in self.gaps[file]:
            beside[line].append(f'<div class="gap">{escape(text)}</div>')
        marks = {}
        for finding in (finding for finding in self.findings if finding.place.file == file):
            beside[finding.place.line].append(f'<div class="{_severity(finding)}">{_headline(finding)}</div>')
            marks[finding.place.line] = _severity(finding)
        number = self.files[file]
        yield f'<h2 id="f{number}">{escape(file)}</h2><table class="source">'
        # The lexer would take a lone carriage return for the end of a line.
        text = "\n".join(lines).replace("\r", " ").rstrip("\n")
        coloured = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).split("\n")[:-1]
        for line, code in enumerate(coloured, 1):
            yield (
                f'<tr id="f{number}-{line}" class="{marks.get(line, "")}"><th>{line}'
                f"<td><code>{code}</code><td>{''.join(beside[line])}"
            )
        yield "</table>"


def _layer(layer: Layer, level: int) -> Iterator[str]:
    size = "?" if layer.parameters is None else f"{layer.parameters:,}"
    row = (
        f'<span style="padding-left: {level * 1.2:.1f}em"><i></i>'
        f"{escape(layer.name)} <b>{escape(layer.cls)}</b></span>"
        f"<span>{_members(layer.inputs)}</span><span>{_members(layer.outputs)}</span><span>{size}</span>"
    )
    if not layer.children:
        yield f'<div class="layer">{row}</div>'
        return
    yield f'<details{" open" * (level < OPEN_LEVELS)}><summary class="layer">{row}</summary>'
    for child in layer.children:
        yield from _layer(child, level + 1)
    yield "</details>"


def _members(members: Sequence[str]) -> str:
    shown = [f'<span class="member">{escape(member)}</span>' for member in members[:SHOWN_MEMBERS]]
    if rest := members[SHOWN_MEMBERS:]:
        shown.append(f'<span class="member" title="{escape(" | ".join(rest))}">and {len(rest)} more</span>')
    return " ".join(shown)


def _severity(finding: Finding) -> str:
    """A user's rule can put any text in this column."""
    return "error" if finding.severity == "error" else "warning"


def _headline(finding: Finding) -> str:
    return f"<b>{escape(finding.severity)}[{escape(finding.code)}]</b> {escape(finding.message)}"
