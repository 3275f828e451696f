"""A trail knows relations by name, and would only go astray if one were renamed."""

from ramekin.results import trails
from ramekin.solving.program import load_rules


def test_the_relations_that_trails_name_exist():
    relations = load_rules().relations
    named = {*trails.BEFORE_ASKING, *trails.PREFERRED, *trails.TOWARDS_AXIS}
    named |= {"argument", "asks_model", "calls", "final_axis", "frozen_item", "shape_axis"}
    assert named - relations.keys() == set()
    assert [
        start for start in trails.QUESTIONS if not any(name.startswith(start) for name in relations)
    ] == []
