"""What a report shows, gathered from all the parts of an analysis."""

from typing import NamedTuple

from ramekin.analysis import Analysis
from ramekin.checks.findings import Finding, builtin_findings, distinct, unsilenced, users_findings
from ramekin.checks.places import Atlas, Sources
from ramekin.parts import MergedAnalysis, Request, Tables, public_tables
from ramekin.progress import Progress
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
    trees = [tree for _, part in parts for tree in part.models]
    result = MergedAnalysis(request, [(piece, part.tables) for piece, part in parts])
    sources = Sources(result.root)
    every = [*distinct([part.findings for _, part in parts]), *users_findings(result, sources)]
    return Contents(
        result,
        unsilenced(sorted(every), result.config, sources),
        # Scripts often build the same model, and only the numbers of its weights differ.
        trees if len(parts) == 1 else list({_outline(tree): tree for tree in trees}.values()),
    )


def _digest(result: Analysis) -> _Digest:
    found = builtin_findings(Atlas(result.solver, result.root))
    return _Digest(public_tables(result), found, models(result.solver))


def _outline(layer: Layer) -> object:
    own = (layer.cls, layer.name, *layer.inputs, *layer.outputs, layer.parameters)
    return (*own, *map(_outline, layer.children))
