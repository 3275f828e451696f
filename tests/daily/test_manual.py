"""What the README and the docs say to type works, and what they show is what comes out."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
import reference
from rule_cases import cases_in

from ramekin import analysis, config
from ramekin.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = {page.name: page.read_text("utf-8") for page in PAGES}


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands():
    lines = (line for text in TEXT.values() for block in blocks(text, "sh") for line in block.splitlines())
    return sorted({line for line in lines if line.startswith("ramekin ") and "examples/" in line})


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", commands())
def test_commands_run(checkout, capsys, command):
    assert main(shlex.split(command, comments=True)[1:]) == 0
    shown = capsys.readouterr().out
    assert shown
    assert "gap" not in shown


def test_the_readme_shows_real_output(checkout, capsys):
    signatures, error = blocks(TEXT["README.md"], "text")
    main(["analyze", "examples/transformer"])
    assert signatures in capsys.readouterr().out
    model = Path("examples/transformer/model.py")
    model.write_text(model.read_text().replace("Dense(config.width)", "Dense(2 * config.width)"))
    assert main(["check", "examples/transformer"]) == 1
    shown = capsys.readouterr().out.splitlines()
    assert [line for line in error.splitlines() if line not in shown] == []


def test_the_python_example_runs(checkout, capsys):
    exec(blocks(TEXT["usage.md"], "python")[-1], {})
    assert "(1000, 64)" in capsys.readouterr().out


def test_the_settings_example_has_every_setting(project):
    (example,) = blocks(TEXT["usage.md"], "toml")
    assert tomllib.loads(example)["tool"]["ramekin"].keys() == config.SETTINGS.keys()
    assert config.load_config(project({"pyproject.toml": example})).keras == 3


@pytest.mark.parametrize(
    "case", [case for case in cases_in(ROOT / "docs" / "rules.md") if case.files], ids=lambda c: c.name
)
def test_the_guide_to_rules(case, tmp_path):
    result = case.analyze(tmp_path)
    assert case.found(result) == case.expected()
    if "wide.dl" in case.files:
        assert result.rows("wide_input") == [("scale", "x")]


def test_the_reference_is_current_and_every_relation_has_a_doc_comment():
    assert reference.page() == TEXT["relations.md"], "run `make reference`"
    assert [name for name, relation in analysis.load_rules().relations.items() if not relation.doc] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", TEXT[page.name]):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}
