"""Many projects or packs into Parquet files: `OUT/RELATION/KEY.parquet`, which pandas reads as one table."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import ramekin
from ramekin.engine import DatalogError
from ramekin.engine.encoding import encoding_of
from ramekin.engine.saving import saving
from ramekin.errors import InputError, require
from ramekin.npu import discovery
from ramekin.npu.header import valid_text
from ramekin.results.result import Result
from ramekin.solving.workers import Progress, in_processes

DONE = "_done"
FORMAT_VERSION = 1


class Outcome(NamedTuple):
    """Workers return the files' bytes, so a cluster needs the projects but no shared folder for results."""

    project: str
    files: dict[str, bytes]
    error: str = ""


class Job(NamedTuple):
    project: str
    path: Path
    rules: tuple[Path, ...]


def read_list(file: Path) -> dict[str, Path]:
    """One path a line, relative to the list. Blank lines and `#` comments are skipped."""
    content = file.read_bytes()
    try:
        text = content.decode(encoding_of(content))
    except UnicodeError as error:
        raise InputError(f"{file}: the list is not UTF-8 text ({error})") from None
    lines = (line.strip() for line in text.splitlines())
    names = (line for line in lines if line and not line.startswith("#"))
    return {name: (file.parent / _as_a_shell_reads(name)).absolute() for name in names}


def _as_a_shell_reads(name: str) -> str:
    """Windows puts a copied path in double quotes."""
    return os.path.expanduser(name[1:-1] if name[0] == name[-1] == '"' else name)  # noqa: PTH111


def run_batch(
    jobs: Sequence[Job], out: Path, workers: int, scheduler: str | None, progress: Progress
) -> tuple[int, list[Outcome]]:
    """Returns how many projects an earlier run had finished, and those that failed in this one."""
    require("pyarrow", "batch")
    (out / DONE).mkdir(parents=True, exist_ok=True)
    pending = [job for job in jobs if not _marker(out, job.project).is_file()]
    failed = []
    outcomes = _on_cluster(pending, scheduler) if scheduler else _on_processes(pending, workers)
    for done, outcome in enumerate(outcomes):
        if outcome.error:
            failed.append(outcome)
        else:
            _store(out, outcome)
        progress(done, len(pending), outcome.project)
    return len(jobs) - len(pending), sorted(failed)


def work(job: Job) -> Outcome:
    try:
        reader = ramekin.read_pack if _is_pack(job.path) else ramekin.analyze
        result = reader(job.path, rules=job.rules)
        return Outcome(job.project, {name: _parquet(result, name, job.project) for name in result})
    except (InputError, DatalogError, OSError, MemoryError) as error:
        return Outcome(job.project, {}, str(error) or type(error).__name__)
    except Exception as error:  # One project's fault must not end the batch.
        return Outcome(job.project, {}, repr(error))


def _is_pack(path: Path) -> bool:
    if not path.is_dir():
        return path.name.lower().endswith((*discovery.PACK_SUFFIXES, *discovery.OTHER_SUFFIXES))
    files = discovery.model_files(path)
    if files and not files[0].name.lower().endswith(discovery.PACK_SUFFIXES):
        # Projects keep checkpoints and arrays beside their code.
        return not any(chain(path.rglob("*.py"), path.rglob("*.ipynb")))
    return bool(files)


def _parquet(result: Result, name: str, project: str) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    # The types are stated, so that an empty table has the same schema as a full one.
    types = {"number": pa.int64(), "unsigned": pa.uint64(), "float": pa.float64()}
    rows, columns = result.rows(name), {}
    for index, (column, kind) in enumerate(zip(result.columns(name), result.kinds(name), strict=True)):
        cells = [row[index] if kind in types else valid_text(str(row[index])) for row in rows]
        columns[column] = pa.array(cells, types.get(kind, pa.string()))
    sink = pa.BufferOutputStream()
    pq.write_table(
        pa.table({"project": pa.array([valid_text(project)] * len(rows), pa.string()), **columns}), sink
    )
    return bytes(sink.getvalue())


def _key(project: str) -> str:
    return hashlib.sha256(valid_text(project).encode()).hexdigest()[:24]


def _marker(out: Path, project: str) -> Path:
    return out / DONE / f"{_key(project)}.json"


def _store(out: Path, outcome: Outcome) -> None:
    """The marker comes last, so a project that was cut short is done again."""
    record = json.dumps({"version": FORMAT_VERSION, "project": outcome.project}).encode()
    tables = {out / name / f"{_key(outcome.project)}.parquet": table for name, table in outcome.files.items()}
    for path, content in {**tables, _marker(out, outcome.project): record}.items():
        with saving(path) as file:
            file.write(content)


def _on_processes(jobs: Sequence[Job], workers: int) -> Iterator[Outcome]:
    answers = in_processes(work, jobs, workers, lambda job: Outcome(job.project, {}, "the process died"))
    return (outcome for _, outcome in answers)


def _on_cluster(jobs: Sequence[Job], scheduler: str) -> Iterator[Outcome]:
    distributed = require("distributed", "dask")
    with distributed.Client(scheduler) as client:
        futures = {client.submit(work, job, pure=False): job for job in jobs}
        for future in distributed.as_completed(futures):
            job = futures.pop(future)
            try:
                yield future.result()
            except Exception as error:  # The scheduler has already tried it on other workers.
                yield Outcome(job.project, {}, repr(error))
