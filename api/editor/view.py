"""A snapshot in the protocol's terms, laid over the text as it is now."""

import difflib
import functools
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec, TextDocument

from ramekin.editor import edits
from ramekin.editor.snapshot import Line, Snapshot
from ramekin.extract.notebooks import parse_cell
from ramekin.results.findings import Finding
from ramekin.results.mentions import Mention
from ramekin.results.places import Note, Place, split_cell

MEMBERS_IN_HINT = 2
SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


class View:
    """Shows the page `name`, which is a file or a cell. `pages` are all that are open, by their names."""

    def __init__(
        self,
        snapshot: Snapshot,
        root: Path,
        pages: Mapping[str, TextDocument],
        name: str,
        codec: PositionCodec,
    ) -> None:
        self._snapshot, self._root, self._pages, self._name, self._codec = snapshot, root, pages, name, codec
        self._lines = functools.cache(self._present_lines)
        self._moves = functools.cache(self._moved_lines)

    def hints(self, within: lsp.Range) -> Iterator[lsp.InlayHint]:
        for mention, span in self._mentions():
            if mention.is_binding and within.start.line <= span.end.line <= within.end.line:
                shown = [*mention.members[:MEMBERS_IN_HINT], *["…"][: len(mention.members) > MEMBERS_IN_HINT]]
                yield lsp.InlayHint(span.end, f": {' | '.join(shown)}", lsp.InlayHintKind.Type)

    def hover(self, position: lsp.Position) -> lsp.Hover | None:
        for mention, span in self._mentions():
            if span.start <= position <= span.end:
                return hover_of([f"{mention.name}: {member}" for member in mention.members], span)
        return hover_of(self._snapshot.contracts.get(self.analysed_line(position), []))

    def analysed_line(self, position: lsp.Position) -> Line:
        """Line 0 if it was not there."""
        moves = self._moves(self._name).items()
        return self._name, next((old + 1 for old, new in moves if new == position.line), 0)

    def diagnostics(self) -> Iterator[tuple[Finding, lsp.Diagnostic]]:
        for finding in self._snapshot.findings:
            # A fault in another file is shown at the call that leads there.
            place = next(own for own in finding.stack if split_cell(own.file)[0] == self._snapshot.file)
            notes = list(finding.related)
            if place != finding.place:
                notes.insert(0, Note(finding.place, "it fails here"))
            if place.file == self._name and (span := self._range(place)):
                related = [
                    lsp.DiagnosticRelatedInformation(
                        lsp.Location(self._uri(note.place.file), at), note.message
                    )
                    for note in notes
                    if (at := self._range(note.place))
                ]
                severity = SEVERITIES.get(finding.severity, lsp.DiagnosticSeverity.Information)
                yield (
                    finding,
                    lsp.Diagnostic(
                        span,
                        finding.full_message,
                        severity,
                        finding.code,
                        source="ramekin",
                        related_information=related,
                    ),
                )

    def actions(self, within: lsp.Range) -> Iterator[lsp.CodeAction]:
        for finding, diagnostic in self.diagnostics():
            file, line = finding.place.file, finding.place.line
            if within.start.line <= diagnostic.range.start.line <= within.end.line and self._is_current(file):
                edit = self._edit(file, edits.ignoring(self._lines(file), line, finding.code))
                yield lsp.CodeAction(
                    f"Ignore this `{finding.code}` finding",
                    lsp.CodeActionKind.QuickFix,
                    [diagnostic],
                    edit=edit,
                )
        types = self._snapshot.annotations.get((self._name, within.start.line + 1))
        if types and self._is_current(self._name):
            lines = self._lines(self._name)
            if changes := edits.annotating(lines, parse_cell("\n".join(lines)), within.start.line + 1, types):
                edit = self._edit(self._name, changes)
                yield lsp.CodeAction(
                    "Annotate with dtypes and shapes", lsp.CodeActionKind.RefactorRewrite, edit=edit
                )

    def _mentions(self) -> Iterator[tuple[Mention, lsp.Range]]:
        own = (mention for mention in self._snapshot.mentions if mention.place.file == self._name)
        return ((mention, span) for mention in own if (span := self._range(mention.place)))

    def _is_current(self, file: str) -> bool:
        return self._lines(file) == self._snapshot.lines[file] != []

    def _present_lines(self, file: str) -> list[str]:
        if file in self._pages:
            return re.split(r"\r\n?|\n", self._pages[file].source)
        return self._snapshot.lines[file]

    def _moved_lines(self, file: str) -> dict[int, int]:
        """Where each analysed line now stands, counting from 0. Some may have been edited since."""
        then, now = self._snapshot.lines.get(file, []), self._lines(file)
        if then == now:
            return {line: line for line in range(len(now))}
        blocks = difflib.SequenceMatcher(None, then, now).get_opcodes()
        return {
            old: new for _, a, b, c, d in blocks for old, new in zip(range(a, b), range(c, d), strict=False)
        }

    def _range(self, place: Place) -> lsp.Range | None:
        """None if its line has changed before its end."""
        old, end = max(place.line - 1, 0), place.end_column - 1
        new = self._moves(place.file).get(old)
        if new is None or self._lines(place.file)[new][:end] != self._snapshot.lines[place.file][old][:end]:
            return None
        return lsp.Range(*(self._position(place.file, new + 1, column) for column in (place.column - 1, end)))

    def _position(self, file: str, line: int, column: int) -> lsp.Position:
        """Clients count columns in units of their own choosing."""
        return lsp.Position(line - 1, self._codec.client_num_units(self._lines(file)[line - 1][:column]))

    def _uri(self, file: str) -> str:
        if file in self._pages:
            return self._pages[file].uri
        return Path(os.path.normpath(self._root / split_cell(file)[0])).as_uri()

    def _edit(self, file: str, changes: list[edits.Edit]) -> lsp.WorkspaceEdit:
        spans = (
            lsp.Range(self._position(file, *one.start), self._position(file, *one.end)) for one in changes
        )
        texts = [lsp.TextEdit(span, one.text) for span, one in zip(spans, changes, strict=True)]
        return lsp.WorkspaceEdit({self._uri(file): texts})


def hover_of(texts: list[str], span: lsp.Range | None = None) -> lsp.Hover | None:
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, "\n".join(texts)), span) if texts else None
