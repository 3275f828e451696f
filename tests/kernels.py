"""A real Jupyter kernel with Ramekin's extension."""

import contextlib
import os
from typing import NamedTuple

from jupyter_client import KernelManager


class Outcome(NamedTuple):
    report: str
    """What came on standard error."""
    raised: bool


@contextlib.contextmanager
def kernel(folder, *first_cells):
    """Gives a function that runs a cell. `first_cells` run before the extension is loaded."""
    # Sockets in the folder need no free port.
    manager = KernelManager(
        transport="ipc", ip=str(folder / "k"), connection_file=str(folder / "kernel.json")
    )
    manager.start_kernel(cwd=folder, env={**os.environ, "IPYTHONDIR": str(folder)})
    client = manager.client()
    client.start_channels()

    def run(cell):
        messages = []
        reply = client.execute_interactive(cell, output_hook=messages.append, timeout=120)
        texts = [one["content"]["text"] for one in messages if one["content"].get("name") == "stderr"]
        return Outcome("".join(texts), reply["content"]["status"] != "ok")

    try:
        client.wait_for_ready(timeout=120)
        for cell in (*first_cells, "%load_ext ramekin"):
            assert not run(cell).raised, cell
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
