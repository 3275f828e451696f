"""What a report shows, gathered from all the parts of an analysis."""

from typing import NamedTuple

from ramekin.analysis import Analysis
from ramekin.checks.findings import Finding, distinct, findings
from ramekin.parts import MergedAnalysis, Part, Progress, Request, Tables, public_tables
from ramekin.report.models import Layer, models


class Contents(NamedTuple):
    result: Analysis
    findings: list[Finding]
    models: list[Layer]


class _Digest(NamedTuple):
    tables: Tables
    findings: list[Finding]
    models: list[Layer]


def contents(request: Request, jobs: int, progress: Progress) -> Contents:
    parts = request.parts(_digest, jobs, progress)
    trees = [tree for part in parts for tree in part.digest.models]
    return Contents(
        MergedAnalysis(request, [Part(part.starts, part.digest.tables, part.used) for part in parts]),
        distinct([part.digest.findings for part in parts]),
        # Scripts often build the same model, and only the numbers of its weights differ.
        trees if len(parts) == 1 else list({_outline(tree): tree for tree in trees}.values()),
    )


def _digest(result: Analysis) -> _Digest:
    return _Digest(public_tables(result), findings(result), models(result.solver))


def _outline(layer: Layer) -> object:
    own = (layer.cls, layer.name, *layer.inputs, *layer.outputs, layer.parameters)
    return (*own, *map(_outline, layer.children))
