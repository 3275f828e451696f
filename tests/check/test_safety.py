"""No false all-clear, and no lost file."""

import json
import os
import subprocess
import sys

import pytest

import ramekin
from ramekin.engine.saving import saving

HALF_KNOWN = "import numpy as np\nimport outside\n\nnp.ones(2) + outside.load()\n"
PARSER = """\
import argparse
import numpy as np

parser = argparse.ArgumentParser()
parser.add_argument("--width", type=int, default=2)
parser.add_argument("--mode", choices=["a", "b"])
x = np.ones(parser.parse_args().width)
"""


@pytest.mark.parametrize(("least", "status"), [("50", 0), ("51%", 1)])
def test_too_little_checked_fails(write, command, least, status):
    write({"main.py": HALF_KNOWN})
    ran = command("check", ".", "--min-checked", least)
    assert ran.status == status
    assert "Checked 1 of 2 tensor operations (50%)" in ran.out


def test_the_setting_for_it_yields_to_the_flag(write, command):
    write({"main.py": HALF_KNOWN, "pyproject.toml": "[tool.ramekin]\nmin-checked = 90\n"})
    assert command("check", ".").status == 1
    assert command("check", ".", "--min-checked", "0").status == 0


def test_the_summary_names_skipped_files_and_what_would_help(write, command):
    write({"main.py": HALF_KNOWN, "old.py": "print 'old'\n"})
    out = command("check", ".").out
    assert "old.py:1" in out
    assert out.splitlines()[-1].startswith("To check more, ")


def test_a_folder_of_which_nothing_can_be_read_is_status_2(write, command):
    write({"one.py": "def f(:\n", "two.py": "print 'old'\n"})
    assert command("check", ".").status == 2


@pytest.mark.parametrize("words", ["--widht 3", "--width wide", "--mode c", "--width"])
def test_an_option_that_the_program_refuses_is_named(write, command, words):
    write({"main.py": PARSER})
    ran = command("check", "main.py", "--", *words.split())
    assert (ran.status, ran.out) == (2, "")
    assert words.split()[0] in ran.err


def test_an_option_may_be_shortened_as_argparse_allows(write, command):
    write({"main.py": PARSER})
    assert "(5,)" in command("analyze", "main.py", "--", "--wid=5").out


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("report . --out main.py", "main.py"),
        ("check . --write-baseline pyproject.toml", "pyproject.toml"),
        ("check . --write-baseline data.json", "data.json"),
        ("analyze . --out .", "weight.tsv"),
        ("datalog copy.dl", "main.py"),
    ],
)
def test_a_file_of_another_kind_is_never_replaced(write, command, words, name):
    files = {
        "main.py": HALF_KNOWN,
        "pyproject.toml": "[project]\nname = 'mine'\n",
        "data.json": '{"version": 1, "rows": []}',
        "weight.tsv": "person\tkilograms\nfirst\t70\n",
        "copy.dl": '.decl a(x: number)\n.output a(filename="main.py")\na(1).\n',
    }
    root = write(files)
    ran = command(*words.split())
    assert ran.status == 2
    assert name in ran.err
    assert {path.name: path.read_text() for path in root.iterdir()} == files


@pytest.mark.parametrize(
    "words", ["report . --out page.html", "check . --write-baseline old.json", "analyze . --out tables"]
)
def test_a_command_replaces_its_own_files(write, command, words):
    write({"main.py": HALF_KNOWN})
    assert [command(*words.split()).status for _ in range(2)] == [0, 0]


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    def interrupted():
        with saving(path) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    (path := tmp_path / "page.html").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert [(found.name, found.read_text()) for found in tmp_path.iterdir()] == [("page.html", "old")]


@pytest.mark.parametrize("faults", [1, 40], ids=["within a buffer", "longer"])
def test_errors_fail_the_check_even_if_nothing_reads_them(project, faults):
    root = project({"main.py": "import numpy as np\n" + "np.ones(2) @ np.ones(3)\n" * faults})
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "ramekin", "check", root]
    with os.fdopen(writing, "wb") as closed:
        done = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr) == (1, b"")


def test_the_language_server_ends_quietly():
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}, "processId": None, "rootUri": None}},
        {"id": 2, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    done = subprocess.run(
        [sys.executable, "-m", "ramekin", "lsp"], input=sent, capture_output=True, timeout=120, check=False
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_refused_option_is_an_input_error_in_python(project):
    with pytest.raises(ramekin.InputError, match="--widht"):
        ramekin.analyze(project({"main.py": PARSER}), argv=["--widht", "3"])
