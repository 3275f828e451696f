import asyncio
import sys

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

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
        capabilities = lsp.ClientCapabilities(workspace=lsp.WorkspaceClientCapabilities(inlay_hint=hints))
        await self.client.initialize_async(lsp.InitializeParams(capabilities, root_uri=self.root.as_uri()))
        self.client.initialized(lsp.InitializedParams())
        return self

    async def __aexit__(self, *_):
        await self.client.shutdown_async(None)
        self.client.exit(None)
        await self.client.stop()

    def document(self, name):
        return lsp.TextDocumentIdentifier((self.root / name).as_uri())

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

        editor.type("run.py", "def broken(")
        assert await editor.hints("run.py") == {}
        assert not editor.published[-1].diagnostics


def test_an_editing_session(project):
    root = project({"model.py": MODEL.format(4), "run.py": SCRIPT.format(3)})
    asyncio.run(asyncio.wait_for(session(root), 120))
