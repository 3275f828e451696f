"""Python's imports follow the plan in docs/contributing/architecture.md: one way, and with no cycle."""

import ast
import graphlib
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = {"api": "", "engine": "engine", "extract": "extract", "npu": "npu"}
# Each may import only those before it.
ORDER = (
    *("rules", "extract"),
    *("engine._core", "engine.errors", "engine.encoding", "engine.cores", "engine.saving", "engine.cache"),
    *("engine.plan", "engine.reference", "engine.runtime", "engine.front", "engine.planner"),
    *("engine.souffle", "engine.program", "engine"),
    *("npu", "errors", "wording", "reading", "solving", "results", "presenting"),
    *("analysis", "datalog", "packs", "batch", "editor", "commands", "cli", "__main__"),
)


def modules():
    found = {"rules": ROOT / "rules/__init__.py", "engine._core": ROOT / "engine/_core.pyi"}
    for folder, package in FOLDERS.items():
        for path in (ROOT / folder).rglob("*.py"):
            parts = (package, *path.relative_to(ROOT / folder).with_suffix("").parts)
            found[".".join(part for part in parts if part not in ("", "__init__"))] = path
    del found[""]  # the front door imports its names only when they are used
    return found


def imports():
    """For each module, those that it imports, also within a function or for types alone."""
    known, graph = modules(), {}
    for name, path in known.items():
        nodes = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ImportFrom))
        dotted = [f"{node.module}.{alias.name}" for node in nodes for alias in node.names]
        ours = [full.removeprefix("ramekin.") for full in dotted if full.startswith("ramekin.")]
        graph[name] = {full if full in known else full.rpartition(".")[0] for full in ours} - {""}
    return graph


def rank(module):
    return ORDER.index(max((part for part in ORDER if f"{module}.".startswith(f"{part}.")), key=len))


def test_imports_go_one_way():
    graph = imports()
    assert "solving.parts" in graph["analysis"]
    assert [(name, other) for name, used in graph.items() for other in used if rank(other) > rank(name)] == []


def test_there_is_no_cycle():
    graph = imports()
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(graph)


def test_few_files_stand_directly_in_api():
    assert len(list((ROOT / "api").glob("*.py"))) <= 10
