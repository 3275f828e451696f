"""A disk cache for parses and plans. Missing, damaged or unwritable entries only cost time."""

import contextlib
import functools
import hashlib
import os
import sys
import zlib
from pathlib import Path

from ramekin.engine.saving import saving

KEPT_BYTES = 256 << 20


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
    try:
        stored = (folder() / "plans" / name).read_bytes()
    except OSError:
        return None
    return stored[4:] if stored[:4] == _checksum(name, stored[4:]) else None


def store(name: str, data: bytes) -> None:
    write(folder() / "plans" / name, _checksum(name, data) + data)
    # Names are uniform hashes, so this tidies up on one store in 256.
    if name.startswith("00"):
        with contextlib.suppress(OSError):
            _drop_oldest(folder() / "plans")


def write(target: Path, data: bytes) -> None:
    """Replaces `target` atomically, or leaves it as it is."""
    with contextlib.suppress(OSError), saving(target) as file:
        file.write(data)


def _checksum(name: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(name.encode())).to_bytes(4)


def _drop_oldest(plans: Path) -> None:
    kept = 0
    entries = [(path.stat(), path) for path in plans.glob("[0-9a-f]" * 32 + "*")]
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        kept += status.st_size
        if kept > KEPT_BYTES:
            path.unlink()
