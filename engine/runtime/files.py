"""Carries out `.input`, `.output` and `.printsize` with Soufflé's options and file formats."""

import sys
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from ramekin.engine import _core
from ramekin.engine.encoding import encoding_of
from ramekin.engine.errors import DatalogError, one_line
from ramekin.engine.plan import Relation
from ramekin.engine.runtime.solver import Solver
from ramekin.engine.saving import refuse_other_kind, saving

GZIP_MAGIC = b"\x1f\x8b"
SOURCE_SUFFIXES = (".dl", ".py", ".ipynb", ".toml")


def read_inputs(solver: Solver, folder: Path, skipped: Collection[str] = ()) -> None:
    for relation in solver.program.relations.values():
        for options in () if relation.name in skipped else relation.directives.get("input", ()):
            _read_input(solver, relation, options, folder)


def _read_input(solver: Solver, relation: Relation, options: Mapping[str, str], folder: Path) -> None:
    if _channel(relation, options, "stdin") == "stdin":
        source, data = "<stdin>", sys.stdin.buffer.read()
    else:
        path = folder / options.get("filename", f"{relation.name}.facts")
        source, data = str(path), _read(path, relation)
    delimiter, is_quoted, has_header = _format(relation, options)
    table, columns = solver.input_table(relation.name), _columns(relation, options)
    try:
        solver.core.read_text(table, _plain_text(data, source), delimiter, is_quoted, has_header, columns)
    except _core.BadRow as error:
        line, problem = error.args
        if line == 1 and any(f'"{column}"' in problem for column in relation.columns):
            problem += "; to skip a header, write .input with (headers=true)"
        raise DatalogError(one_line(f"{source}:{line}: bad row for {relation.name}: {problem}")) from None


def write_outputs(solver: Solver, folder: Path | None) -> None:
    """With no folder, every output goes to standard output."""
    for relation in solver.program.relations.values():
        for options in relation.directives.get("output", ()):
            _write_output(solver, relation, options, folder)
        if "printsize" in relation.directives:
            sys.stdout.buffer.write(f"{relation.name}\t{solver.size(relation.name)}\n".encode())


def _write_output(
    solver: Solver, relation: Relation, options: Mapping[str, str], folder: Path | None
) -> None:
    delimiter, is_quoted, has_header = _format(relation, options)
    header = delimiter.join(relation.columns).encode() + b"\n"

    def write_to(write: Callable[[bytes], object]) -> None:
        write(header * has_header)
        solver.write_text(relation.name, write, delimiter, is_quoted)

    if _channel(relation, options, "stdout") == "stdout" or folder is None:
        write, bar = sys.stdout.buffer.write, b"=" * 15 + b"\n"
        write(f"{'-' * 15}\n{relation.name}\n".encode() + header * (has_header or folder is None) + bar)
        solver.write_text(relation.name, write, delimiter, is_quoted)
        write(bar)
    elif "compress" in options and options["compress"] != "false":
        import gzip

        path = folder / options.get("filename", f"{relation.name}.csv.gz")
        refuse_other_kind(path, "a compressed table", lambda start: start.startswith(GZIP_MAGIC))
        with saving(path) as file, gzip.GzipFile(path.name, "wb", fileobj=file) as compressed:
            write_to(compressed.write)
    else:
        path = folder / options.get("filename", f"{relation.name}.csv")

        def is_table(start: bytes) -> bool:
            """Soufflé's files have no mark, so this can only tell what is plainly something else."""
            is_split = len(relation.columns) < 2 or delimiter.encode() in start
            return is_split and path.suffix not in SOURCE_SUFFIXES

        refuse_other_kind(path, f"a table like {relation.name}", is_table)
        with saving(path) as file:
            write_to(file.write)


def _refuse(relation: Relation, problem: str) -> DatalogError:
    return DatalogError(one_line(f"{relation.file}:{relation.line}: relation {relation.name}: {problem}"))


def _channel(relation: Relation, options: Mapping[str, str], stream: str) -> str:
    channel = options.get("IO", "file")
    if channel not in ("file", stream):
        raise _refuse(relation, f"IO={channel} is not supported; use IO=file or IO={stream}")
    if "\0" in options.get("filename", ""):
        raise _refuse(relation, "a file name cannot hold a NUL character")
    return channel


def _format(relation: Relation, options: Mapping[str, str]) -> tuple[str, bool, bool]:
    is_quoted = options.get("rfc4180") == "true"
    delimiter = options.get("delimiter", "," if is_quoted else "\t")
    if not delimiter or (is_quoted and '"' in delimiter):
        raise _refuse(relation, f"{delimiter!r} cannot be a delimiter")
    return delimiter, is_quoted, options.get("headers") == "true"


def _columns(relation: Relation, options: Mapping[str, str]) -> list[int]:
    if not options.get("columns"):
        return list(range(len(relation.columns)))
    fields = options["columns"].split(":")
    if len(fields) < len(relation.columns) or not all(f.isdecimal() and len(f) < 7 for f in fields):
        raise _refuse(
            relation,
            f'columns= needs a field number for each of {len(relation.columns)} columns, as in "0:2"',
        )
    return [int(field) for field in fields[: len(relation.columns)]]


def _read(path: Path, relation: Relation) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise DatalogError(
            one_line(f"{path}: cannot read the facts of {relation.name}: {error.strerror}")
        ) from None


def _plain_text(data: bytes, source: str) -> bytes:
    if data.startswith(GZIP_MAGIC):
        import gzip
        import zlib

        try:
            data = gzip.decompress(data)
        except (OSError, EOFError, zlib.error) as error:
            raise DatalogError(f"{source}: the compressed file is damaged: {error}") from None
    if encoding_of(data) == "utf-16":
        data = data.decode("utf-16", "replace").encode()
    # Where no line ends in a line feed, carriage returns end them.
    return data if b"\n" in data else data.replace(b"\r", b"\n")
