"""The time from an edit to new inlay hints, through a real client, beside importing pandas.

python benchmarks/editor.py FOLDER FILE
"""

import argparse
import asyncio
import statistics
import subprocess
import sys
import time
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient
from scorers.product import without_drivers

EDITS = 7


async def edit_times(root: Path, file: Path) -> tuple[list[float], int]:
    client = LanguageClient("benchmark", "1")
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda _: None)
    await client.start_io(sys.executable, "-m", "ramekin", "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities(), root_uri=root.as_uri()))
    client.initialized(lsp.InitializedParams())
    uri, text = file.as_uri(), file.read_text("utf-8")
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "python", 0, text)))
    whole = lsp.InlayHintParams(
        lsp.TextDocumentIdentifier(uri), lsp.Range(lsp.Position(0, 0), lsp.Position(10**6, 0))
    )
    hints = await client.text_document_inlay_hint_async(whole)
    times = []
    for version in range(1, EDITS + 1):
        # The text is new each time, so no cache has its facts.
        change = lsp.TextDocumentContentChangeWholeDocument(f"{text}\nedited = {time.time_ns()}\n")
        began = time.monotonic()
        document = lsp.VersionedTextDocumentIdentifier(version, uri)
        client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
        hints = await client.text_document_inlay_hint_async(whole)
        times.append(time.monotonic() - began)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return times, len(hints or ())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("file")
    options = parser.parse_args()
    root = options.folder.resolve()
    if not (root / options.file).is_file():
        print(f"editor: skipped, since {root / options.file} is missing")
        return
    with without_drivers(root) as copy:
        times, hints = asyncio.run(edit_times(copy, copy / options.file))
    began = time.monotonic()
    subprocess.run([sys.executable, "-c", "import pandas"], check=True)
    median, peer = statistics.median(times), time.monotonic() - began
    print(
        f"{hints} hints {median:.2f} s after an edit (median of {EDITS}); `import pandas` takes {peer:.2f} s"
    )


if __name__ == "__main__":
    main()
