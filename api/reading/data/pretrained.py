"""A Hugging Face checkpoint's config: from the project, from this machine's downloads, or from a table."""

import functools
import json
import os
import re
from pathlib import Path

from ramekin.reading.data.files import Files, NotReadError
from ramekin.reading.data.settings import parsed

REPOSITORY = re.compile(r"[\w.-]+(/[\w.-]+)?")
WELL_KNOWN = Path(__file__).with_name("checkpoints.json")
LONGEST_LIST = 16
FORMER_OWNERLESS = ("FacebookAI", "distilbert", "google-bert", "google-t5", "openai-community")


def config(files: Files, name: str, file: str = "config.json", revision: str = "main") -> dict[str, object]:
    try:
        path = files.find(name if name.endswith(".json") else f"{name}/{file}")
    except NotReadError:
        if not (downloaded := _downloaded(files, name, file, revision)):
            return _well_known(name if (file, revision) == ("config.json", "main") else "")
        path = downloaded
    settings = parsed(files, path, "json")
    if not isinstance(settings, dict):
        raise ValueError("it holds no settings")
    return _trimmed(settings)


def _downloaded(files: Files, name: str, file: str, revision: str) -> Path | None:
    disk = files.project.disk
    folder = hub_cache() / f"models--{name.replace('/', '--')}"
    if REPOSITORY.fullmatch(name) and re.fullmatch(r"\w[\w.-]*", revision) and ".." not in file:
        if disk.is_file(reference := folder / "refs" / revision):
            revision = files.content(reference).decode().strip()
        if revision.isalnum() and disk.is_file(path := folder / "snapshots" / revision / file):
            return path
    return None


def _well_known(name: str) -> dict[str, object]:
    """The oldest also go by their names without an owner. benchmarks/checkpoints.py checks the table."""
    table = _table()
    for full in (name, *(f"{owner}/{name}" for owner in FORMER_OWNERLESS)):
        if full in table:
            return table[full]
    raise NotReadError("is absent")


@functools.cache
def _table() -> dict[str, dict[str, object]]:
    return dict(json.loads(WELL_KNOWN.read_bytes()))


def hub_cache() -> Path:
    """Where huggingface_hub keeps models."""
    caches = os.environ.get("XDG_CACHE_HOME", "~/.cache")
    home = os.environ.get("HF_HOME", f"{caches}/huggingface")
    return Path(os.environ.get("HF_HUB_CACHE", f"{home}/hub")).expanduser()


def _trimmed(settings: dict[str, object]) -> dict[str, object]:
    """Without long tables, such as the names of a thousand labels, which are only counted."""
    kept = {
        key: _trimmed(value) if isinstance(value, dict) else value
        for key, value in settings.items()
        if key not in ("id2label", "label2id") and not (isinstance(value, list) and len(value) > LONGEST_LIST)
    }
    labels = settings.get("id2label")
    return kept | {"num_labels": len(labels)} if isinstance(labels, dict) else kept
