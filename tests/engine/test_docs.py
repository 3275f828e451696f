"""The examples in docs/reference/datalog.md run, and print what the page shows."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/reference/datalog.md").read_text("utf-8")


def blocks(language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("paths.dl").write_text(blocks("prolog")[0])
    for example in blocks("python"):
        exec(example, {})
    assert capsys.readouterr().out == blocks("text")[0]
