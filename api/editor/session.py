"""Which analyses run for the open documents. An edit kills the one that it makes stale."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from ramekin import __version__
from ramekin.editor.documents import Document
from ramekin.editor.snapshot import Line, Snapshot, Subject, prices, send, snapshot
from ramekin.editor.view import View
from ramekin.errors import InputError

T = TypeVar("T")
# Typing goes on faster than this, so most keystrokes start no process at all.
PAUSE_SECONDS = 0.08
NOTEBOOKS = lsp.NotebookDocumentSyncOptions([lsp.NotebookDocumentFilterWithNotebook("jupyter-notebook")])


@dataclass
class Watched:
    document: Document
    analysis: asyncio.Task[None] | None = None
    subject: Subject | None = None
    """What `snapshot` is of."""
    snapshot: Snapshot | None = None
    pricing: asyncio.Task[dict[Line, list[str]] | None] | None = None

    def stop(self) -> None:
        for task in filter(None, [self.analysis, self.pricing]):
            task.cancel()
        self.pricing = None


class Session(LanguageServer):
    def __init__(self) -> None:
        super().__init__("ramekin", __version__, notebook_document_sync=NOTEBOOKS)
        self._watched: dict[str, Watched] = {}
        self._processes: Any = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
        if os.name != "nt":
            multiprocessing.set_forkserver_preload(["ramekin.editor.snapshot"])

    def watch(self, uri: str) -> None:
        """Other schemes hold such things as a file's earlier versions."""
        if uri.startswith(("file:", "untitled:")):
            self._watched[uri] = Watched(Document(self.workspace, uri))
            self.restart(uri)

    def restart(self, uri: str) -> None:
        if watched := self._watched.get(uri):
            watched.stop()
            watched.analysis = asyncio.ensure_future(self._analyse(watched))

    def restart_others(self, uri: str) -> None:
        """They may depend on what was saved."""
        others = [other for other in self._watched if other != uri]
        for other in others:
            self._watched[other].subject = None
            self.restart(other)
        if others:
            self.refresh_hints()

    def refresh_hints(self) -> None:
        workspace = self.client_capabilities.workspace
        if workspace and workspace.inlay_hint and workspace.inlay_hint.refresh_support:
            self.workspace_inlay_hint_refresh(None)

    def forget(self, uri: str) -> None:
        if watched := self._watched.pop(uri, None):
            watched.stop()

    def publish(self, uri: str, diagnostics: list[lsp.Diagnostic], version: int | None = None) -> None:
        self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, version))

    async def view(self, uri: str) -> View | None:
        """Of the file or cell as it is now. An analysis that goes stale meanwhile is not waited for."""
        while (watched := self._owner(uri)) and watched.analysis and not watched.analysis.done():
            await asyncio.wait([watched.analysis])
        return self._views(watched).get(uri) if watched else None

    async def prices(self, uri: str) -> dict[Line, list[str]]:
        """They take an analysis of their own, so they are worked out when they are first wanted."""
        watched = self._owner(uri)
        if not (watched and watched.subject):
            return {}
        pricing = watched.pricing = watched.pricing or asyncio.ensure_future(
            self._apart(prices, watched.subject)
        )
        await asyncio.wait([pricing])
        return {} if pricing.cancelled() else pricing.result() or {}

    def _owner(self, uri: str) -> Watched | None:
        notebook = self.workspace.get_notebook_document(cell_uri=uri)
        return self._watched.get(notebook.uri if notebook else uri)

    def _views(self, watched: Watched) -> dict[str, View]:
        """By URI."""
        if not watched.snapshot:
            return {}
        root, codec = watched.document.root, self.workspace.position_codec
        pages = {
            name: page for one in self._watched.values() for name, page in one.document.pages(root).items()
        }
        own = watched.document.pages(root).items()
        return {page.uri: View(watched.snapshot, root, pages, name, codec) for name, page in own}

    async def _analyse(self, watched: Watched) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        document = watched.document
        texts = {one.document: one.document.texts() for one in self._watched.values()}
        subject = Subject(document.root, document.path, {one.path: one.content(texts[one]) for one in texts})
        if subject != watched.subject:
            watched.snapshot = await self._apart(snapshot, subject)
            watched.subject, document.analysed = watched.snapshot and subject, texts[document]
        views = self._views(watched)
        for page in document.pages(document.root).values():
            found = views[page.uri].diagnostics() if views else ()
            self.publish(page.uri, [diagnostic for _, diagnostic in found], page.version)

    async def _apart(self, work: Callable[[Subject], T], subject: Subject) -> T | None:
        """None if it fails, which the user is told."""
        ours, theirs = self._processes.Pipe(duplex=False)
        process = self._processes.Process(target=send, args=(theirs, work, subject), daemon=True)
        process.start()
        theirs.close()
        try:
            answer: T | InputError = await asyncio.to_thread(ours.recv)
        except EOFError:
            answer = InputError(f"the analysis of {subject.path.name} ended abruptly")
        finally:
            process.kill()
        if isinstance(answer, InputError):
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, f"Ramekin: {answer}"))
            return None
        return answer
