"""The files and notebooks that the editor has open, as an analysis reads them."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument, Workspace

from ramekin.extract.notebooks import cell_name, notebook_of, parse_cell
from ramekin.extract.parsing import parse
from ramekin.reading.paths import relative


class Document:
    """A file, or a notebook with all its cells."""

    def __init__(self, workspace: Workspace, uri: str) -> None:
        self._workspace, self.uri = workspace, uri
        self._notebook = workspace.get_notebook_document(notebook_uri=uri)
        uris = [*workspace.folders, *filter(None, [workspace.root_uri])]
        folders = [Path(path) for path in map(to_fs_path, uris) if path]
        if saved := to_fs_path(uri):
            self.path = Path(saved)
        else:
            name = PurePosixPath(unquote(uri).partition(":")[2]).stem + (
                ".ipynb" if self._notebook else ".py"
            )
            self.path = (folders or [Path.cwd()])[0] / name
        around = [folder for folder in folders if self.path.is_relative_to(folder)]
        self.root = max(around, key=lambda folder: len(folder.parts), default=self.path.parent)
        self.analysed: dict[str, str] = {}
        """The text of each page in the last analysis that ended."""

    def pages(self, root: Path) -> dict[str, TextDocument]:
        """The text documents that it consists of, by their names in an analysis of `root`."""
        file = relative(self.path, root)
        if not self._notebook:
            return {file: self._workspace.get_text_document(self.uri)}
        return {cell_name(file, number): page for number, page in enumerate(self._cells(), 1) if page}

    def texts(self) -> dict[str, str]:
        """By URI. A page that is half typed counts as it was when it was last analysed."""
        return {page.uri: self._text(page) for page in self.pages(self.root).values()}

    def content(self, texts: dict[str, str]) -> bytes:
        """What the file would hold with these texts."""
        if self._notebook:
            return notebook_of([texts[page.uri] if page else None for page in self._cells()])
        (text,) = texts.values()
        return text.encode(errors="replace")

    def _text(self, page: TextDocument) -> str:
        before = self.analysed.get(page.uri, page.source)
        parser = parse_cell if self._notebook else parse
        return page.source if page.source == before or _parses(parser, page.source) else before

    def _cells(self) -> list[TextDocument | None]:
        """None for those that are not Python."""
        cells = self._notebook.cells if self._notebook else []
        pages = [(cell.kind, self._workspace.get_text_document(cell.document)) for cell in cells]
        return [
            page if kind == lsp.NotebookCellKind.Code and page.language_id == "python" else None
            for kind, page in pages
        ]


def _parses(parser: Callable[[str], object], text: str) -> bool:
    try:
        parser(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
