"""A disk cache of bytes by name. Missing, damaged or unwritable entries only cost time."""

import contextlib
import functools
import hashlib
import os
import re
import sys
import zlib
from pathlib import Path

from ramekin.engine.saving import saving

# Facts take five times the room of their source, and a package such as transformers has 50 MB of that.
KEPT_BYTES = 1 << 30
TIDYING_BYTES = KEPT_BYTES // 16
ENTRY = re.compile(r"[0-9a-f]{32}")


def folder() -> Path:
    if chosen := os.environ.get("RAMEKIN_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "ramekin")  # noqa: PTH111


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()


def key(*parts: str) -> str:
    """Names an entry by what it was made from, which includes the engine's own code."""
    return digest("\0".join((_engine_version(), *parts)).encode("utf-8", "surrogatepass"))


@functools.cache
def _engine_version() -> str:
    modules = sorted(Path(__file__).parent.rglob("*.py"))
    return sys.byteorder + digest(b"".join(module.read_bytes() for module in modules))


def load(name: str) -> bytes | None:
    path = folder() / "plans" / name
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    data = stored[4:]
    return data if stored[:4] == _checksum(name, data) else None


def store(name: str, data: bytes) -> None:
    write(folder() / "plans" / name, _checksum(name, data) + data)
    # Names are uniform hashes, so this tidies up about once for every TIDYING_BYTES that are stored.
    if int(name, 16) % TIDYING_BYTES < len(data):
        drop_unused(folder() / "plans")


def write(target: Path, data: bytes) -> None:
    """Replaces `target` atomically, or leaves it as it is."""
    with contextlib.suppress(OSError), saving(target) as file:
        file.write(data)


def drop_unused(entries: Path) -> None:
    """Keeps KEPT_BYTES of the entries in a folder: those that were last written or loaded."""
    with contextlib.suppress(OSError):
        found = [(path.stat(), path) for path in entries.iterdir() if ENTRY.match(path.name)]
        kept = 0
        for status, path in sorted(found, key=lambda entry: -entry[0].st_mtime):
            kept += status.st_size
            if kept > KEPT_BYTES:
                path.unlink(missing_ok=True)


def _checksum(name: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(name.encode())).to_bytes(4)
