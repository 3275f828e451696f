"""The rules keep to rules/layers.toml."""

import functools
import tomllib
from pathlib import Path

from ramekin import rules
from ramekin.solving.program import load_rules

LAYERS = tomllib.loads((rules.FOLDER / "layers.toml").read_text("utf-8"))


def unit(file):
    """The layer of a file, and within `libraries`, its library."""
    first, *rest = Path(file).relative_to(rules.FOLDER).parts
    return first.removesuffix(".dl"), rest[0] if first == "libraries" else ""


def atoms(node):
    yield from [node.text] * (node.kind == "atom")
    for child in node.children:
        yield from atoms(child)


@functools.cache
def crossings():
    """Each use of a relation outside its unit: who, whose, and the name, with `+` if rows are added."""
    from ramekin.engine.planner.compiler import read

    schema, clauses, _ = read(load_rules().sources)
    homes = {name: unit(relation.statement.passage.file) for name, relation in schema.relations.items()}
    uses = set()
    for clause in clauses:
        user = unit(clause.passage.file)
        uses.add((user, f"+{clause.head.text}"))
        uses.update((user, name) for literal in clause.body for name in atoms(literal))
    return {(user[0], home[0], name) for user, name in uses if (home := homes[name.lstrip("+")]) != user}


def exports(layer):
    return {name for group in LAYERS[layer].get("exports", {}).values() for name in group.split()}


def test_a_layer_uses_only_those_before_it():
    order = list(LAYERS)
    assert len(crossings()) > 100
    assert {use for use in crossings() if order.index(use[1]) > order.index(use[0])} == set()


def test_a_layer_uses_only_what_others_export():
    def is_allowed(home, name):
        if LAYERS[home].get("all"):
            return not name.startswith("+") or LAYERS[home]["all"] == "+"
        return not exports(home).isdisjoint({name, f"+{name}"})

    assert sorted(use for use in crossings() if not is_allowed(*use[1:])) == []


def test_every_export_is_used():
    used = {(home, name) for _, home, name in crossings()}
    assert [(layer, name) for layer in LAYERS for name in exports(layer) if (layer, name) not in used] == []


def test_each_library_is_one_folder_of_the_same_form():
    folder = rules.FOLDER / "libraries"
    listed = (folder / "libraries.dl").read_text("utf-8")
    for library in filter(Path.is_dir, folder.iterdir()):
        assert {path.name for path in library.iterdir() if path.suffix != ".dl"} <= {"stubs", "checks"}
        assert (f'"{library.name}/rows.dl"' in listed) == any(library.glob("*.dl"))


def test_no_library_of_ours_has_a_fault(tmp_path):
    import ramekin

    (tmp_path / "main.py").touch()
    assert ramekin.analyze(tmp_path).solved.rows("library_fault") == []
