"""The messages of the Language Server Protocol that Ramekin answers."""

from lsprotocol import types as lsp

from ramekin.editor.session import Session
from ramekin.editor.view import hover_of

ACTIONS = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix, lsp.CodeActionKind.RefactorRewrite])
# A layer that is made in a loop has a cost for each time.
COSTS_IN_HOVER = 4

server = Session()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.watch(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    server.restart(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
def saved(params: lsp.DidSaveTextDocumentParams) -> None:
    server.restart_others(params.text_document.uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.forget(params.text_document.uri)
    server.publish(params.text_document.uri, [])


@server.feature(lsp.NOTEBOOK_DOCUMENT_DID_OPEN)
def notebook_opened(params: lsp.DidOpenNotebookDocumentParams) -> None:
    server.watch(params.notebook_document.uri)


@server.feature(lsp.NOTEBOOK_DOCUMENT_DID_CHANGE)
def notebook_changed(params: lsp.DidChangeNotebookDocumentParams) -> None:
    cells = params.change.cells
    if cells and (cells.structure or cells.text_content):
        server.restart(params.notebook_document.uri)
        for cell in (cells.structure and cells.structure.did_close) or ():
            server.publish(cell.uri, [])
        # The editor asks again only for the cell that was edited.
        server.refresh_hints()


@server.feature(lsp.NOTEBOOK_DOCUMENT_DID_CLOSE)
def notebook_closed(params: lsp.DidCloseNotebookDocumentParams) -> None:
    server.forget(params.notebook_document.uri)
    for cell in params.cell_text_documents:
        server.publish(cell.uri, [])


@server.feature(lsp.TEXT_DOCUMENT_INLAY_HINT)
async def inlay_hints(params: lsp.InlayHintParams) -> list[lsp.InlayHint]:
    view = await server.view(params.text_document.uri)
    return list(view.hints(params.range)) if view else []


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
async def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    view = await server.view(params.text_document.uri)
    if not view:
        return None
    if shapes := view.hover(params.position):
        return shapes
    line = view.analysed_line(params.position)
    costs = (await server.prices(params.text_document.uri)).get(line, [])
    more = len(costs) - COSTS_IN_HOVER
    return hover_of([*costs[:COSTS_IN_HOVER], *[f"and {more} more"] * (more > 0)])


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, ACTIONS)
async def actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    view = await server.view(params.text_document.uri)
    return list(view.actions(params.range)) if view else []
