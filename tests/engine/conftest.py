import itertools
from collections.abc import Callable
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def private_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("RAMEKIN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def load(tmp_path: Path) -> Callable:
    """Loads a program from its text, which is saved as rules1.dl, rules2.dl and so on."""
    # Imported late: typeguard cannot instrument what a conftest has already imported.
    from ramekin.engine import Program, load_program

    serials = itertools.count(1)

    def load_text(text: str) -> Program:
        path = tmp_path / f"rules{next(serials)}.dl"
        path.write_text(text, encoding="utf-8")
        return load_program([path])

    return load_text
