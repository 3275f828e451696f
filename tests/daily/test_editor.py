import asyncio
import sys
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from pygls.workspace import TextDocument, Workspace

from ramekin.editor.documents import Document

MODEL = "import numpy as np\n\ndef layer(x):\n    𝑦 = z = x @ np.ones((3, {}))\n    return z\n"  # noqa: RUF001
SCRIPT = "import numpy as np\nfrom model import layer\n\nout = layer(np.ones((2, {})))\n"
WHOLE = lsp.Range(lsp.Position(0, 0), lsp.Position(99, 0))


class Editor:
    def __init__(self, root):
        self.root, self.version, self.published = root, 0, []
        self.client = LanguageClient("test", "1")
        self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.append(params)
        )
        self.refreshed = asyncio.Event()
        self.client.feature(lsp.WORKSPACE_INLAY_HINT_REFRESH)(lambda _: self.refreshed.set())

    async def __aenter__(self):
        await self.client.start_io(sys.executable, "-m", "ramekin", "lsp")
        hints = lsp.InlayHintWorkspaceClientCapabilities(refresh_support=True)
        notebooks = lsp.NotebookDocumentClientCapabilities(lsp.NotebookDocumentSyncClientCapabilities())
        capabilities = lsp.ClientCapabilities(
            workspace=lsp.WorkspaceClientCapabilities(inlay_hint=hints), notebook_document=notebooks
        )
        await self.client.initialize_async(lsp.InitializeParams(capabilities, root_uri=self.root.as_uri()))
        self.client.initialized(lsp.InitializedParams())
        return self

    async def __aexit__(self, *_):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    def document(self, name):
        return lsp.TextDocumentIdentifier(name if ":" in name else (self.root / name).as_uri())

    def open(self, name):
        item = lsp.TextDocumentItem(
            self.document(name).uri, "python", 0, (self.root / name).read_text("utf-8")
        )
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def type(self, name, text):
        self.version += 1
        document = lsp.VersionedTextDocumentIdentifier(self.version, self.document(name).uri)
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))

    async def hints(self, name):
        hints = await self.client.text_document_inlay_hint_async(
            lsp.InlayHintParams(self.document(name), WHOLE)
        )
        return {(hint.position.line, hint.position.character): hint.label for hint in hints}

    async def hover(self, name, line, character):
        params = lsp.HoverParams(self.document(name), lsp.Position(line, character))
        answer = await self.client.text_document_hover_async(params)
        return answer and answer.contents.value

    async def actions(self, name, line):
        at = lsp.Range(lsp.Position(line, 0), lsp.Position(line, 0))
        params = lsp.CodeActionParams(self.document(name), at, lsp.CodeActionContext([]))
        return await self.client.text_document_code_action_async(params)

    def findings(self, name):
        latest = next(params for params in reversed(self.published) if params.uri == self.document(name).uri)
        return latest.diagnostics


def applied(action, text):
    document = TextDocument("file:///any.py", text)
    (edits,) = action.edit.changes.values()
    for edit in reversed(edits):
        document.apply_change(lsp.TextDocumentContentChangePartial(edit.range, edit.new_text))
    return document.source


def run(steps):
    asyncio.run(asyncio.wait_for(steps, 120))


async def session(root):
    async with Editor(root) as editor:
        editor.open("model.py")
        hints = await editor.hints("model.py")
        # The letter before z takes two UTF-16 units.
        assert (hints[2, 11], hints[3, 10]) == (": float64 (2, 3)", ": float64 (2, 4)")
        assert await editor.hover("model.py", 3, 13) == "x: float64 (2, 3)"
        assert await editor.hover("model.py", 0, 1) is None

        editor.published.clear()
        for width in (5, 6, 7):
            editor.type("model.py", MODEL.format(width))
        assert (await editor.hints("model.py"))[3, 10] == ": float64 (2, 7)"
        assert [params.version for params in editor.published] == [3]

        editor.open("run.py")
        editor.type("run.py", SCRIPT.format(9))
        await editor.hints("run.py")
        (diagnostic,) = editor.published[-1].diagnostics
        assert (diagnostic.code, diagnostic.range.start.line) == ("contraction", 3)
        assert "(3, 7)" in diagnostic.message
        places = {
            (note.location.uri, note.location.range.start.line) for note in diagnostic.related_information
        }
        assert places >= {((root / "model.py").as_uri(), 3), ((root / "run.py").as_uri(), 3)}

        editor.client.text_document_did_save(lsp.DidSaveTextDocumentParams(editor.document("run.py")))
        await editor.refreshed.wait()
        assert (await editor.hints("model.py"))[2, 11] == ": float64 (2, 9)"


def test_an_editing_session(project):
    root = project({"model.py": MODEL.format(4), "run.py": SCRIPT.format(3)})
    run(session(root))


def test_a_file_outside_the_root_has_the_name_that_an_analysis_gives_it(tmp_path):
    document = Document(Workspace((tmp_path / "app").as_uri()), (tmp_path / "lib/model.py").as_uri())
    assert list(document.pages(tmp_path / "app")) == ["../lib/model.py"]


# The test of the extension for VS Code edits it too.
NET = Path(__file__).with_name("edited_program.txt").read_text("utf-8")


def test_hints_outlast_a_half_typed_line_and_actions_mend_the_text(project):
    async def steps():
        async with Editor(project({"net.py": NET})) as editor:
            editor.open("net.py")
            hints = await editor.hints("net.py")
            assert "wide in Net(float32 (2, 4)): 50 parameters, 160 FLOPs" in await editor.hover(
                "net.py", 5, 15
            )

            editor.type("net.py", NET.replace("y = Net", "w = torch.cat([\ny = Net"))
            assert await editor.hints("net.py") == {
                (line + (line >= 10), column): label for (line, column), label in hints.items()
            }
            assert [finding.range.start.line for finding in editor.findings("net.py")] == [12]
            assert not await editor.actions("net.py", 12)

            editor.type("net.py", NET)
            (annotate,), (ignore,) = await editor.actions("net.py", 7), await editor.actions("net.py", 11)
            annotated = applied(annotate, NET)
            assert annotated.startswith("import torch\nfrom jaxtyping import Float32\n")
            assert 'x: Float32[torch.Tensor, "... 4"]) -> Float32[torch.Tensor, "... 10"]:' in annotated
            editor.type("net.py", applied(ignore, NET))
            await editor.hints("net.py")
            assert not editor.findings("net.py")

    run(steps())


def test_a_notebook_that_was_never_saved(tmp_path):
    notebook, cells = (
        "untitled:Untitled-1.ipynb",
        [f"vscode-notebook-cell:Untitled-1.ipynb#c{n}" for n in range(3)],
    )
    texts = ["!pip list\nimport numpy as np\nx = np.ones((2, 3))", "Some *prose*", "y = x.T @ x\nx @ x"]
    kinds = [lsp.NotebookCellKind.Code, lsp.NotebookCellKind.Markup, lsp.NotebookCellKind.Code]

    def change(editor, **parts):
        event = lsp.NotebookDocumentChangeEvent(cells=lsp.NotebookDocumentCellChanges(**parts))
        document = lsp.VersionedNotebookDocumentIdentifier(1, notebook)
        editor.client.notebook_document_did_change(lsp.DidChangeNotebookDocumentParams(document, event))

    def typed(text):
        edit = lsp.TextDocumentContentChangeWholeDocument(text)
        return [
            lsp.NotebookDocumentCellContentChanges(lsp.VersionedTextDocumentIdentifier(1, cells[0]), [edit])
        ]

    async def steps():
        async with Editor(tmp_path) as editor:
            listed = list(map(lsp.NotebookCell, kinds, cells))
            items = [
                lsp.TextDocumentItem(uri, "python", 0, text) for uri, text in zip(cells, texts, strict=True)
            ]
            editor.client.notebook_document_did_open(
                lsp.DidOpenNotebookDocumentParams(
                    lsp.NotebookDocument(notebook, "jupyter-notebook", 0, listed), items
                )
            )
            assert await editor.hints(cells[2]) == {(0, 1): ": float64 (3, 3)"}
            (finding,) = editor.findings(cells[2])
            assert {note.location.uri for note in finding.related_information} == {cells[0]}

            change(editor, text_content=typed(texts[0] + " + np.ones("))
            assert await editor.hints(cells[2]) == {(0, 1): ": float64 (3, 3)"}

            change(editor, text_content=typed(texts[0].replace("3", "2")))
            change(
                editor, structure=lsp.NotebookDocumentCellChangeStructure(lsp.NotebookCellArrayChange(1, 1))
            )
            assert await editor.hints(cells[2]) == {(0, 1): ": float64 (2, 2)"}
            assert not editor.findings(cells[2])

    run(steps())
