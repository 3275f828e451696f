"""Text for people: counts, and names that come from users' code and packs."""

from collections.abc import Iterable, Iterator, Sequence

from ramekin.engine.errors import one_line


def printable(text: str) -> str:
    """Spells out control characters, so that a user's text cannot steer the terminal."""
    return text if text.isprintable() else one_line(text)


def printable_lines(lines: Iterable[str]) -> str:
    return "\n".join(map(printable, lines))


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def in_bytes(total: float) -> str:
    for unit in ("bytes", "KiB", "MiB", "GiB"):
        if total < 1024:
            return f"{total:.0f} {unit}" if unit == "bytes" else f"{total:.1f} {unit}"
        total /= 1024
    return f"{total:,.1f} TiB"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    cells = [list(header)]
    cells += [["-" if cell in (None, "") else printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
