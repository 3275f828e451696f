"""Writes the table in docs/reference/relations.md, and build/reference.md, from the rules' doc comments."""

import re
from pathlib import Path

from ramekin import rules
from ramekin.engine import reference
from ramekin.solving import program

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/reference/relations.md"


def page():
    relations = program.load_rules().relations
    table = reference.table(relations[name]._replace(directives={}) for name in program.PUBLIC)
    return re.sub(
        r"(?<=<!-- table -->\n).*(?=<!-- end -->)", lambda _: table, PAGE.read_text("utf-8"), flags=re.DOTALL
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
    (ROOT / "build").mkdir(exist_ok=True)
    whole = reference.reference(program.load_rules().relations.values(), rules.FOLDER)
    (ROOT / "build" / "reference.md").write_text(whole, "utf-8")
