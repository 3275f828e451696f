"""Shapes on hover and as inlay hints, and findings as diagnostics, over the Language Server Protocol."""

import asyncio
import multiprocessing
import os
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ramekin import __version__
from ramekin.editor.snapshot import Snapshot, send_snapshot
from ramekin.results.findings import Finding
from ramekin.results.places import Note, Place
from ramekin.results.slots import Slot

# Typing goes on faster than this, so most keystrokes start no process at all.
PAUSE_SECONDS = 0.08
MEMBERS_IN_HINT = 2
SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__("ramekin", __version__)
        self.analyses: dict[str, asyncio.Task[Snapshot | None]] = {}
        self.processes: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
        if os.name != "nt":
            multiprocessing.set_forkserver_preload(["ramekin.editor.snapshot"])

    def restart(self, uri: str) -> None:
        self.forget(uri)
        if uri.startswith("file:"):
            self.analyses[uri] = asyncio.ensure_future(self._analyse(uri))

    def forget(self, uri: str) -> None:
        if stale := self.analyses.pop(uri, None):
            stale.cancel()

    async def latest(self, uri: str) -> Snapshot | None:
        """The analysis of the text as it is now; one that goes stale meanwhile is not waited for."""
        while task := self.analyses.get(uri):
            await asyncio.wait([task])
            if self.analyses.get(uri) is task:
                return None if task.cancelled() else task.result()
        return None

    async def _analyse(self, uri: str) -> Snapshot | None:
        await asyncio.sleep(PAUSE_SECONDS)
        path, documents = _path(uri), self.workspace.text_documents.values()
        buffers = {
            _path(own.uri): own.source.encode(errors="replace")
            for own in documents
            if own.uri in self.analyses
        }
        root = self._root(path)
        ours, theirs = self.processes.Pipe(duplex=False)
        process = self.processes.Process(
            target=send_snapshot, args=(theirs, root, path, buffers), daemon=True
        )
        process.start()
        theirs.close()
        try:
            snapshot: Snapshot = await asyncio.to_thread(ours.recv)
        except EOFError:
            snapshot = Snapshot([], [], {}, "", f"the analysis of {path.name} ended abruptly")
        finally:
            process.kill()
        if snapshot.error:
            self.window_show_message(
                lsp.ShowMessageParams(lsp.MessageType.Error, f"Ramekin: {snapshot.error}")
            )
        diagnostics = [self._diagnostic(finding, snapshot, root) for finding in snapshot.findings]
        version = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, version))
        return snapshot

    def _root(self, path: Path) -> Path:
        uris = [*self.workspace.folders, *filter(None, [self.workspace.root_uri])]
        folders = [folder for folder in map(_path, uris) if path.is_relative_to(folder)]
        return max(folders, key=lambda folder: len(folder.parts), default=path.parent)

    def _diagnostic(self, finding: Finding, snapshot: Snapshot, root: Path) -> lsp.Diagnostic:
        notes, place = list(finding.related), finding.place
        if place.file != snapshot.file:
            # The fault is in another file, so it is shown at the call that leads there.
            notes.insert(0, Note(place, "it fails here"))
            place = next(call.place for call in finding.calls if call.place.file == snapshot.file)
        related = [
            lsp.DiagnosticRelatedInformation(
                lsp.Location(
                    Path(os.path.normpath(root / note.place.file)).as_uri(), self._range(note.place, snapshot)
                ),
                note.message,
            )
            for note in notes
        ]
        severity = SEVERITIES.get(finding.severity, lsp.DiagnosticSeverity.Information)
        return lsp.Diagnostic(
            self._range(place, snapshot),
            finding.message,
            severity,
            finding.code,
            source="ramekin",
            related_information=related,
        )

    def _range(self, place: Place, snapshot: Snapshot) -> lsp.Range:
        lines = snapshot.lines[place.file]
        return lsp.Range(
            *(self.position(lines, place.line, column - 1) for column in (place.column, place.end_column))
        )

    def position(self, lines: list[str], line: int, column: int) -> lsp.Position:
        """Clients count columns in units of their own choosing."""
        text = lines[line - 1] if 0 < line <= len(lines) else ""
        return lsp.Position(max(line - 1, 0), self.workspace.position_codec.client_num_units(text[:column]))

    def span(self, slot: Slot, snapshot: Snapshot) -> lsp.Range:
        return self._range(slot.place, snapshot)


server = Server()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.restart(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    server.restart(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def saved(params: lsp.DidSaveTextDocumentParams) -> None:
    """The other open files may depend on this one."""
    others = [uri for uri in server.analyses if uri != params.text_document.uri]
    for uri in others:
        server.restart(uri)
    workspace = server.client_capabilities.workspace
    if others and workspace and workspace.inlay_hint and workspace.inlay_hint.refresh_support:
        server.workspace_inlay_hint_refresh(None)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)
    server.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(params.text_document.uri, []))


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    snapshot = await server.latest(params.text_document.uri)
    for slot in snapshot.slots if snapshot else ():
        if snapshot and (span := server.span(slot, snapshot)).start <= params.position <= span.end:
            text = "\n".join(f"{slot.name}: {member}" for member in slot.members)
            return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text), span)
    stated = (
        [text for line, text in snapshot.contracts if line == params.position.line + 1] if snapshot else []
    )
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, "\n".join(stated))) if stated else None


@server.feature(lsp.TEXT_DOCUMENT_INLAY_HINT)
async def inlay_hints(params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    snapshot = await server.latest(params.text_document.uri)
    if not snapshot:
        return []
    return [
        lsp.InlayHint(server.span(slot, snapshot).end, _label(slot), lsp.InlayHintKind.Type)
        for slot in snapshot.slots
        if slot.is_binding and params.range.start.line <= slot.place.line - 1 <= params.range.end.line
    ]


def _label(slot: Slot) -> str:
    shown = [*slot.members[:MEMBERS_IN_HINT], *["…"][: len(slot.members) > MEMBERS_IN_HINT]]
    return f": {' | '.join(shown)}"


def _path(uri: str) -> Path:
    return Path(to_fs_path(uri) or uri)
