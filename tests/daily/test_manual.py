"""What the README and the docs say to type works, and what they show is what comes out."""

import inspect
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
import reference
from rule_cases import cases_in

import ramekin
from ramekin import cli
from ramekin.cli import main
from ramekin.reading import config
from ramekin.solving import program

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# Of the pages with one name, the first counts.
TEXT = {page.name: page.read_text("utf-8") for page in reversed(PAGES)}


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands():
    lines = (line for text in TEXT.values() for block in blocks(text, "sh") for line in block.splitlines())
    return sorted({line for line in lines if line.startswith("ramekin ")})


def sessions():
    """Each command on the example, with the output that its page shows. Those on packs are in tests/npu."""
    shown = (block.split("\n", 1) for text in TEXT.values() for block in blocks(text, "console"))
    return {command.removeprefix("$ "): output for command, output in shown if " pack " not in command}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "widths.dl").write_text(*blocks(TEXT["guide.md"], "prolog widths.dl"))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", commands())
def test_commands_run(checkout, capsys, command):
    assert main(shlex.split(command, comments=True)[1:]) == 0
    shown = capsys.readouterr().out
    assert shown
    assert "gap" not in shown


@pytest.mark.parametrize("command", sessions())
def test_commands_print_what_is_shown(checkout, capsys, command):
    main(shlex.split(command)[1:])
    parts = re.split(r"(?m)^ *\.\.\.\n", sessions()[command])
    printed = capsys.readouterr().out
    assert re.fullmatch(".*".join(map(re.escape, parts)), printed, re.DOTALL), printed


def test_the_command_line_reaches_the_example(checkout, capsys):
    (command,) = (command for command in commands() if " -- " in command)
    main(shlex.split(command)[1:])
    assert "int32 (25, 16)\n" in capsys.readouterr().out


def leaf_parsers(parser):
    below = [action.choices for action in parser._actions if isinstance(action.choices, dict)]
    children = [child for choices in below for child in choices.values() if hasattr(child, "prog")]
    return [leaf for child in children for leaf in leaf_parsers(child)] or [parser]


def test_the_interface_lists_every_flag():
    page = TEXT["interface.md"]
    (common,) = re.findall(r"The flags of an analysis are (.*)", page)
    parsers = leaf_parsers(cli._parser(""))
    assert len(parsers) == page.count("\n| `ramekin ")
    for parser in parsers:
        (row,) = re.findall(rf"^\| `{parser.prog}\b.*", page, re.MULTILINE)
        listed = set(re.findall(r"`(--?\w[\w-]*)`", row.replace("those of an analysis", common)))
        flags = {action.option_strings[0] for action in parser._actions if action.option_strings}
        assert listed == flags - {"-h"}, parser.prog


@pytest.mark.parametrize("name", ramekin.__all__)
def test_the_interface_lists_every_name_and_argument(name):
    public, spelled = getattr(ramekin, name), ""
    if inspect.isfunction(public):
        parameters = inspect.signature(public).parameters.values()
        spelled = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert f"`{name}{spelled}`" in TEXT["interface.md"]


def test_the_query_in_the_guide(checkout, capsys):
    exec(*blocks(TEXT["guide.md"], "python"), {})
    assert [capsys.readouterr().out] == blocks(TEXT["guide.md"], "text")


def test_the_python_example_runs(checkout, capsys):
    exec(blocks(TEXT["usage.md"], "python")[-1], {})
    assert "(1000, 64)" in capsys.readouterr().out


def test_the_settings_example_has_every_setting(project):
    (example,) = blocks(TEXT["usage.md"], "toml")
    assert tomllib.loads(example)["tool"]["ramekin"].keys() == config.SETTINGS.keys()
    assert config.load_config(project({"pyproject.toml": example})).keras == 3


@pytest.mark.parametrize(
    "case", [case for case in cases_in(ROOT / "docs/reference/rules.md") if case.files], ids=lambda c: c.name
)
def test_the_guide_to_rules(case, tmp_path):
    result = case.analyze(tmp_path)
    assert case.found(result) == case.expected()
    if "wide.dl" in case.files:
        assert result.rows("wide_input") == [("scale", "x")]
    if "questions.dl" in case.files:
        for name in ("unaligned", "largest", "widened"):
            (row,) = result.rows(name)
            assert f"| `{name}` | {', '.join(f'`{cell}`' for cell in row)} |" in TEXT["rules.md"]


def test_the_contract_in_its_guide(project, capsys):
    (source,), (shown,) = (
        blocks(TEXT["contracts.md"], "python model.py"),
        blocks(TEXT["contracts.md"], "text"),
    )
    main(["analyze", str(project({"model.py": source}))])
    assert shown in capsys.readouterr().out


def test_the_reference_is_current_and_every_relation_has_a_doc_comment():
    assert reference.page() == TEXT["relations.md"], "run `make reference`"
    assert [name for name, relation in program.load_rules().relations.items() if not relation.doc] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}
