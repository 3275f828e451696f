"""Where an analysis begins."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ramekin.engine import Row
from ramekin.errors import InputError
from ramekin.reading.paths import PathName
from ramekin.reading.project import Project


@dataclass(frozen=True)
class Starts:
    scripts: Sequence[Path] = ()
    argv: Sequence[str] = ()
    call: tuple[Path, str] | None = None
    covered: Sequence[Path] = ()
    """Files whose definitions are analysed even if nothing reaches them."""
    used: frozenset[Row] = frozenset()
    """The functions that other analyses have reached, by file, line and name."""
    is_part: bool = False
    is_priced: bool = False

    @property
    def files(self) -> Sequence[Path]:
        return [self.call[0]] if self.call else self.scripts or self.covered


def choose_starts(
    project: Project, entries: Sequence[PathName], argv: Sequence[str], call: str | None
) -> Starts:
    scripts = [project.entry(entry) for entry in entries]
    if call is not None:
        modules = scripts or [*filter(None, [project.only_file])]
        if len(modules) != 1:
            raise InputError(
                "--call needs one file whose names it can use: give it as PATH, or as the only entry"
            )
        return Starts(argv=argv, call=(modules[0], call))
    if project.only_file and not scripts:
        return Starts([project.only_file], argv, covered=[project.only_file])
    configured = [
        project.entry(entry) for entry in project.config.entries if entry.is_relative_to(project.root)
    ]
    if scripts or configured:
        return Starts(scripts or configured, argv)
    files = list(project.files())
    if not files:
        raise InputError(f"{project.root}: no Python files here")
    return Starts([path for path in files if project.is_script(path)], argv, covered=files)
