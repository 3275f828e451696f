"""The facts of files, cached by content. A function's facts stay packed until it is called."""

import functools
import marshal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ramekin import extract, rules
from ramekin.engine import cache
from ramekin.errors import InputError
from ramekin.extract import Facts, Source
from ramekin.reading.libraries import Library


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
def builtin_stubs() -> PackedFacts:
    """The facts of the stubs of all the libraries that come with Ramekin."""
    libraries = [Library(folder) for folder in sorted((rules.FOLDER / "libraries").iterdir())]
    stubs = [(path, path.relative_to(library.stub_root)) for library in libraries for path in library.stubs]
    return PackedFacts(*_cached(stamps([path for path, _ in stubs]), lambda: _merged(stubs, is_builtin=True)))


def added_stubs(library: Library) -> PackedFacts:
    return _merged([(path, path.relative_to(library.stub_root)) for path in library.stubs], is_builtin=False)


def stamps(paths: list[Path]) -> list[str]:
    """Text that changes when one of these files does."""
    return [f"{path} {(status := path.stat()).st_mtime_ns} {status.st_size}" for path in paths]


def unpack(body: bytes) -> Facts:
    facts: Facts = marshal.loads(body)
    return facts


def _merged(stubs: list[tuple[Path, Path]], is_builtin: bool) -> PackedFacts:
    """Each stub comes with its place in its folder. Ramekin's go by that, wherever they are installed."""
    merged = PackedFacts({}, {})
    for path, place in stubs:
        namespace, name = ".".join(place.parent.parts), place if is_builtin else path
        try:
            facts = file_facts(
                path.read_bytes(), Source(f"<{name.as_posix()}>", namespace, namespace, stub=True)
            )
        except extract.UnreadableSourceError as error:
            raise InputError(f"{path}:{error.line}: {error.reason}") from None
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
