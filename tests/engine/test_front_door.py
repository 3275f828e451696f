"""`ramekin.solve`, its result, and `ramekin datalog`."""

import csv
import gzip
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import ramekin
from ramekin.cli import main

PATHS = """\
/** A link | with a <weight>. */
.decl edge(from: symbol, to: symbol, weight: number)
.input edge
/** There is a <way>. */
.decl path(from: symbol, to: symbol)
.decl heavy(from: symbol, weight: number, share: float)
.output path, heavy
path(a, b) :- edge(a, b, _).
path(a, c) :- path(a, b), edge(b, c, _).
heavy(a, w, to_float(w) / 100) :- edge(a, _, w), w > 99.
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("paths.dl").write_text(PATHS)
    Path("edge.facts").write_text("b\tc\t2\na\tb\t1\n")


def test_solve_takes_and_gives_dataframes():
    edges = pd.DataFrame({"weight": [2, 1], "to": ["c", "b"], "from": ["b", "a"], "note": ["", ""]})
    result = ramekin.solve("paths.dl", {"edge": edges})
    assert list(result) == ["path", "heavy"]
    assert result["path"].to_dict("list") == {"from": ["a", "a", "b"], "to": ["b", "c", "c"]}
    assert result["heavy"].empty
    assert list(result["heavy"].dtypes[1:]) == ["int64", "float64"]
    assert result["heavy"].dtypes["from"] == result["path"].dtypes["from"]
    assert result.why("path", result["path"].iloc[1]).rule.line == 9
    assert result == ramekin.solve(["paths.dl"], fact_dir=".")
    assert "There is a &lt;way&gt;." in result._repr_html_()
    with pytest.raises(KeyError, match="did you mean path"):
        result["paht"]


def test_solve_refuses_ambiguous_columns_and_missing_values():
    with pytest.raises(ramekin.DatalogError, match="has the columns"):
        ramekin.solve("paths.dl", {"edge": pd.DataFrame({"to": ["a"], "from": ["b"], "w": [1]})})
    with pytest.raises(ramekin.DatalogError, match="row 2 of edge"):
        ramekin.solve("paths.dl", {"edge": pd.DataFrame([("a", "b", 1), ("a", None, 1)])})


def test_written_files_keep_text_as_text():
    ramekin.solve("paths.dl", {"edge": [('007\t"x"\n', "b", 150)]}).write("out/deep")
    with Path("out/deep/heavy.tsv").open(newline="") as file:
        assert file.readline() == "from\tweight\tshare\n"
        assert list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONNUMERIC)) == [
            ['007\t"x"\n', 150, 1.5]
        ]


def test_a_warm_run_imports_no_heavy_library():
    script = "import ramekin, sys; ramekin.solve('paths.dl').rows('path'); print(*sys.modules)"
    cold, warm = (
        subprocess.check_output([sys.executable, "-c", script], text=True).split() for _ in range(2)
    )
    assert {"pandas", "pyparsing", "pcpp"} & set(cold) == {"pyparsing"}
    assert not {"pandas", "pyparsing", "pcpp"} & set(warm)


def test_the_command_reads_writes_explains_and_profiles(capsys):
    assert main(["datalog", "paths.dl", "-D", "out", "--explain", 'path("a", "c")', "--profile"]) == 0
    assert Path("out/path.csv").read_text() == "a\tb\na\tc\nb\tc\n"
    shown = capsys.readouterr()
    assert shown.out.splitlines() == [
        'path("a", "c")  [paths.dl:9]',
        '  path("a", "b")  [paths.dl:8]',
        '    edge("a", "b", 1)  [input]',
        '  edge("b", "c", 2)  [input]',
    ]
    assert "paths.dl:9 path" in shown.err


def test_the_reference_comes_from_doc_comments(capsys):
    assert main(["datalog", "paths.dl", "--reference"]) == 0
    row = r"| `edge` (input) | from: symbol, to: symbol, weight: number | A link \| with a <weight>. |"
    assert row in capsys.readouterr().out


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbfa\tb\t1\r\n\r\n",
        b"a\tb\t1\r",
        "a\tb\t1\r\n".encode("utf-16"),
        gzip.compress(b"a\tb\t0x1", mtime=0),
    ],
    ids=["bom-crlf", "cr", "utf-16", "gzip"],
)
def test_fact_files_may_be_saved_in_many_ways(data):
    Path("edge.facts").write_bytes(data)
    assert ramekin.solve("paths.dl", fact_dir=".").solver.rows("edge") == [("a", "b", 1)]


def test_directive_options(capsys):
    Path("options.dl").write_text(
        ".type V = Text {s: symbol} | Nothing {} .type L = [v: V, rest: L] .decl r(l: L, n: number)\n"
        '.input r(filename="in.csv", rfc4180=true, headers=true, columns="2:0")\n'
        '.output r(filename="out.txt", delimiter=";", headers=true) .output r(IO=stdout) .printsize r'
    )
    Path("in.csv").write_text('n,skipped,l\n4,"x\ny","[$Text(""a, b""), [$Nothing, nil]]"\n')
    assert main(["datalog", "options.dl"]) == 0
    assert Path("out.txt").read_text() == "l;n\n[$Text(a, b), [$Nothing, nil]];4\n"
    assert capsys.readouterr().out.endswith("[$Text(a, b), [$Nothing, nil]]\t4\n===============\nr\t1\n")


@pytest.mark.parametrize(
    ("facts", "arguments", "message"),
    [
        ("a\tb\t1\na\tb\tten\n", [], 'edge.facts:2: bad row for edge: field 3: "ten" is not a 64-bit number'),
        ("a,b,1\n", [], "edge.facts:1: bad row for edge: expected 3 fields"),
        ("", ["-F", "absent"], "cannot read the facts of edge"),
        ("", ["--explain", "path(a, b)"], "a symbol is written in double quotes"),
        ("a\tb\t1\nb\tc\t1\n", ["--row-budget", "2"], "budget of 2 rows"),
    ],
)
def test_unusable_input_exits_with_status_2(capsys, facts, arguments, message):
    Path("edge.facts").write_text(facts)
    assert main(["datalog", "paths.dl", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
