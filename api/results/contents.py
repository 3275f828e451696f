"""What a report shows, gathered from all the parts of an analysis."""

from typing import NamedTuple

from ramekin.engine import Row
from ramekin.results.costs import Cost, costs
from ramekin.results.findings import Finding, builtin_findings, gathered, unsilenced
from ramekin.results.mentions import MENTIONS, Mention, mentions
from ramekin.results.models import Layer, models
from ramekin.results.places import Atlas, Sources
from ramekin.results.relations import Analysis, MergedAnalysis, Tables, public_tables
from ramekin.solving.parts import Request
from ramekin.solving.run import Solved
from ramekin.solving.workers import Progress


class Contents(NamedTuple):
    result: Analysis
    findings: list[Finding]
    models: list[Layer]
    mentions: list[Mention]
    costs: list[Cost]


class _Digest(NamedTuple):
    tables: Tables
    findings: list[Finding]
    models: list[Layer]
    mentions: list[Row]


def contents(request: Request, jobs: int, progress: Progress) -> Contents:
    parts = request.parts(_digest, jobs, progress)
    trees = [tree for _, part in parts for tree in part.models]
    result = MergedAnalysis(request, [(piece, part.tables) for piece, part in parts])
    sources = Sources(request.project.root)
    every = gathered([part.findings for _, part in parts], result.solved, sources)
    return Contents(
        result,
        unsilenced(every, request.project.config, sources),
        # Scripts often build the same model, and only the numbers of its weights differ.
        trees if len(parts) == 1 else list({_outline(tree): tree for tree in trees}.values()),
        mentions((row for _, part in parts for row in part.mentions), sources),
        costs(request, jobs, progress) if trees else [],
    )


def _digest(solved: Solved) -> _Digest:
    return _Digest(
        public_tables(solved), builtin_findings(Atlas(solved)), models(solved.solver), solved.rows(MENTIONS)
    )


def _outline(layer: Layer) -> object:
    own = (layer.cls, layer.name, *layer.inputs, *layer.outputs, layer.parameters)
    return (*own, *map(_outline, layer.children))
