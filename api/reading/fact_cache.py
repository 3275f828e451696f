"""The facts of files, cached by content. A function's facts stay packed until it is called."""

import functools
import marshal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ramekin import extract, rules
from ramekin.engine import cache
from ramekin.extract import Facts, Source

STUBS = rules.FOLDER / "stubs"


class PackedFacts(NamedTuple):
    outline: Facts
    bodies: dict[str, bytes]


def file_facts(content: bytes, source: Source) -> PackedFacts:
    """Raises UnreadableSourceError for a file that is not Python."""
    key = [repr(source), cache.digest(content)]
    return PackedFacts(*_cached(key, lambda: pack(extract.extract(content, source))))


def script_signs(content: bytes) -> tuple[bool, bool]:
    signs: tuple[bool, bool] = _cached(
        ["signs", cache.digest(content)], lambda: extract.script_signs(content)
    )
    return signs


@functools.cache
def stub_facts() -> PackedFacts:
    """The facts of all library stubs together."""
    paths = sorted(STUBS.rglob("*.pyi"))
    return PackedFacts(*_cached(stamps(paths), lambda: _merge_stubs(paths)))


def stamps(paths: list[Path]) -> list[str]:
    """Text that changes when one of Ramekin's own files does."""
    return [f"{path} {(status := path.stat()).st_mtime_ns} {status.st_size}" for path in paths]


def unpack(body: bytes) -> Facts:
    facts: Facts = marshal.loads(body)
    return facts


def _merge_stubs(paths: list[Path]) -> PackedFacts:
    merged = PackedFacts({}, {})
    for path in paths:
        place = path.relative_to(STUBS)
        namespace = ".".join(place.parent.parts)
        try:
            facts = file_facts(
                path.read_bytes(), Source(f"<{place.as_posix()}>", namespace, namespace, stub=True)
            )
        except extract.UnreadableSourceError as error:
            raise SyntaxError(f"{path}:{error.line}: {error.reason}") from None
        merged.bodies.update(facts.bodies)
        for relation, rows in facts.outline.items():
            merged.outline.setdefault(relation, []).extend(rows)
    return merged


def pack(facts: extract.ModuleFacts) -> PackedFacts:
    return PackedFacts(facts.outline, {code: marshal.dumps(body) for code, body in facts.bodies.items()})


def _cached(parts: list[str], make: Callable[[], tuple[Any, ...]]) -> Any:
    name = cache.key("facts", extractor_version(), *parts)
    if stored := cache.load(name):
        return marshal.loads(stored)
    made = tuple(make())
    cache.store(name, marshal.dumps(made))
    return made


@functools.cache
def extractor_version() -> str:
    modules = sorted(Path(extract.__file__).parent.glob("*.py"))
    return sys.version + cache.digest(b"".join(module.read_bytes() for module in modules))
