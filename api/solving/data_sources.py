"""Serves `primitive.read`: each file that the rules ask for becomes a function that returns what it holds."""

import hashlib
import importlib.util
import json
from collections.abc import Callable
from typing import NamedTuple

from ramekin.extract import Facts, Source, extract_data
from ramekin.reading import fact_cache
from ramekin.reading.data import checkpoints, headers, hydra, pretrained, settings, tables
from ramekin.reading.data.files import DamagedFileError, Files, NotReadError

LITERAL = "literal "
# A format is one of these names or of `settings.PARSERS`, and then perhaps the reader's options as JSON.
READERS: dict[str, Callable[..., object]] = {
    "alternatives": settings.alternatives,
    "arrays": headers.arrays,
    "checkpoint": checkpoints.loaded,
    "checkpoint-ends": checkpoints.ends,
    "csv": tables.csv_table,
    "folders": headers.folder_count,
    "hydra": hydra.composed,
    "image": headers.image,
    "matches": settings.matching,
    "package": settings.package_entries,
    "parquet": tables.parquet_table,
    "pretrained": pretrained.config,
    "tensors": checkpoints.listed,
    "text-array": tables.text_array,
}


def surroundings() -> tuple[object, ...]:
    """What decides the answers besides the files that they look at."""
    has_parquet = importlib.util.find_spec("pyarrow") is not None
    return pretrained.hub_cache(), fact_cache.stamps([pretrained.WELL_KNOWN]), has_parquet


class Answer(NamedTuple):
    code: str
    problem: str = ""


class DataSources:
    def __init__(self, add: Callable[[Facts], None]) -> None:
        self._add = add
        self._loaded: set[str] = set()
        self.text_files: dict[str, str] = {}
        """The file that each text was read from."""

    def answer(self, files: Files, name: str, form: str) -> Answer:
        """In a literal format, `name` is itself the text to be parsed."""
        try:
            value = self._value(files, name, form)
        except NotReadError as reason:
            return Answer("", str(reason))
        except DamagedFileError as error:
            self._add({"unreadable": [(error.file, 1, str(error))]})
            return Answer("", "is damaged")
        except (ValueError, TypeError, LookupError, RecursionError, OSError) as error:
            return Answer("", f"cannot be read: {' '.join(str(error).split())[:200]}")
        digest = hashlib.sha256(ascii((name, form, value)).encode()).hexdigest()[:16]
        source = Source(f"<{digest}>", "", "<data>", stub=True)
        if source.code not in self._loaded:
            self._add(extract_data(value, source).outline)
            self._loaded.add(source.code)
        return Answer(source.code)

    def _value(self, files: Files, name: str, form: str) -> object:
        if form.startswith(LITERAL):
            return settings.PARSERS[form.removeprefix(LITERAL)](name.encode(errors="replace"), "")
        if form not in settings.PARSERS:
            reader, _, options = form.partition(" ")
            return READERS[reader](files, name, **json.loads(options or "{}", strict=False))
        value = settings.parsed(files, path := files.find(name), form)
        if isinstance(value, str):
            self.text_files[value] = files.project.relative(path)
        return value
