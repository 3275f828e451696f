"""Findings and notes for a terminal, with excerpts of the source."""

import itertools
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ramekin.presenting.remedies import remedy
from ramekin.results.coverage import Coverage
from ramekin.results.findings import Finding
from ramekin.results.places import Note, Place, Sources
from ramekin.wording import plural, printable

SHOWN_CALLS = 8
SHOWN_CAUSES = 3
SHOWN_FILES = 5
WIDEST_EXCERPT = 160
MARGIN = 5


def finding_lines(finding: Finding, sources: Sources) -> Iterator[str]:
    yield f"{finding.severity}[{finding.code}]: {finding.message}"
    yield from excerpts([Note(finding.place, finding.remark)], sources, "^")
    yield from excerpts(finding.causes, sources, "-")
    calls = [call for call, _ in itertools.groupby(finding.calls)]
    for call in calls[:SHOWN_CALLS]:
        yield f"{'':{MARGIN}} = {call.message} at {sources.shown(call.place.file)}:{call.place.line}"
    if len(calls) > SHOWN_CALLS:
        yield f"{'':{MARGIN}} = and {plural(len(calls) - SHOWN_CALLS, 'more call')}"


def excerpts(notes: Sequence[Note], sources: Sources, marker: str) -> Iterator[str]:
    """Notes that follow each other on one line share its excerpt."""
    for (file, line), group in itertools.groupby(notes, lambda note: (note.place.file, note.place.line)):
        together = list(group)
        arrow = "-->" if marker == "^" else ":::"
        yield f"{arrow:>{MARGIN + 2}} {sources.shown(file)}:{line}:{together[0].place.column}"
        source = sources.line(file, line).rstrip()
        start = _window(source, together[0].place)
        shown = source[start : start + WIDEST_EXCERPT]
        if shown:
            yield f"{line:>{MARGIN}} | {_visible(shown)}{'...' * (len(source) > start + WIDEST_EXCERPT)}"
        for note in together:
            first, last = max(note.place.column - 1 - start, 0), max(note.place.end_column - 1 - start, 0)
            underline = " " * _width(shown[:first]) + marker * _width(shown[first:last])
            yield f"{'':{MARGIN}} | {underline} {note.message}".rstrip()


def verdict_lines(
    found: Sequence[Finding], hidden: int, seen: Coverage, min_checked: float, sources: Sources
) -> Iterator[str]:
    """Never an all-clear: what was found, how much was looked at, and how to have more of it checked."""
    errors = sum(finding.severity == "error" for finding in found)
    total = seen.checked + seen.unchecked
    aside = f" ({hidden} more ignored or in the baseline)" if hidden else ""
    if found or seen.checked:
        yield f"Found {plural(errors, 'error')} and {plural(len(found) - errors, 'warning')}{aside}."
    if not total:
        yield "No tensor operation was reached, so nothing was checked."
    else:
        # Rounding down keeps 100% for all of them.
        checked = f"Checked {seen.checked:,} of {plural(total, 'tensor operation')} ({int(seen.share)}%)"
        yield f"{checked}; the others were not, for these causes:" if seen.unchecked else f"{checked}."
    for cause in seen.causes[:SHOWN_CAUSES]:
        yield f"{cause.operations:>{MARGIN}}  {cause.cause}: {cause.detail} ({_spot(cause.place, sources)})"
    if rest := sum(cause.operations for cause in seen.causes[SHOWN_CAUSES:]):
        yield f"{rest:>{MARGIN}}  other causes"
    if seen.unreached_functions:
        yield f"Not reached, and so not checked: {plural(seen.unreached_functions, 'function')}."
    unread: dict[str, list[str]] = defaultdict(list)
    for file, line, reason in seen.unreadable:
        unread[reason].append(f"{sources.shown(file)}:{line}")
    for reason, places in unread.items():
        yield f"Not read: {_first_few(places)}: {reason}"
    if seen.cut_short:
        yield f"Cut short at a limit: {_first_few([sources.shown(file) for file in seen.cut_short])}."
    if seen.share < min_checked:
        yield f"Failed: at least {min_checked:g}% must be checked."
    if advice := _advice(seen, sources):
        yield f"To check more, {advice}."


def _first_few(names: Sequence[str]) -> str:
    return ", ".join(names[:SHOWN_FILES]) + f" and {len(names) - SHOWN_FILES:,} more" * (
        len(names) > SHOWN_FILES
    )


def _advice(seen: Coverage, sources: Sources) -> str:
    if seen.causes:
        return f"start at {_spot(seen.causes[0].place, sources)}: {remedy(seen.causes[0].cause)}"
    if seen.unreadable:
        return "mend what was not read"
    return "" if seen.checked else "name a script with --entry, or give inputs with --call"


def _spot(place: Place, sources: Sources) -> str:
    return f"{sources.shown(place.file)}:{place.line}"


def _window(source: str, place: Place) -> int:
    """Where the excerpt of a line starts: after its indentation, and in a long one, near the place."""
    indentation = len(source) - len(source.lstrip())
    return indentation if place.column - indentation < WIDEST_EXCERPT - 20 else place.column - 40


def _visible(text: str) -> str:
    return printable(text.replace("\t", " "))


def _width(text: str) -> int:
    letters = (letter for letter in _visible(text) if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
