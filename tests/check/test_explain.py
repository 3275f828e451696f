import pytest

LOST = """\
import numpy as np
import outside

raw = outside.load()
x = np.tanh(raw)
y = x.sum(axis=0)
print(y)
if False:
    z = y
"""


def test_a_shape_is_told_in_lines_of_source(write, command, network):
    write(network)
    ran = command("explain", ".", "main.py:11:h")
    assert ran.status == 0
    assert ran.out.startswith("""\
`h` at main.py:11 is float64 (8, 16)
How it got there:
    main.py:14  float64 (8, 4, 4)  np.ones((8, 4, 4))
    main.py:14  float64 (8, 16)    np.ones((8, 4, 4)).reshape(8, -1)
Where each part comes from:
""")
    assert "    5 | hidden = 16\n      |          -- the 16 on axis 1 of (8, 16) comes from here\n" in ran.out


def test_each_member_of_a_parameter_is_explained(write, command):
    write({"main.py": "import numpy as np\ndef f(x):\n    return x.T\nf(np.ones((2, 3)))\nf(np.ones(4))\n"})
    titles = [line for line in command("explain", ".", "main.py:2").out.splitlines() if line.startswith("`")]
    assert titles == ["`x` at main.py:2 may be float64 (2, 3)", "`x` at main.py:2 may be float64 (4,)"]
    assert "may be float64 (3, 2)" in command("explain", ".", "main.py:3:return").out


@pytest.mark.parametrize("target", ["main.py:4", "main.py:6:y", "main.py:7:y"])
def test_a_lost_shape_leads_to_its_gap_and_a_remedy(write, command, target):
    write({"main.py": LOST})
    out = command("explain", ".", target).out
    assert "    4 | raw = outside.load()\n      |       ^^^^^^^^^^^^^^ unmodelled: outside.load\n" in out
    assert "# ramekin: float32[None, 3]" in out


def test_the_suggested_hint_closes_the_gap(write, command):
    write({"main.py": LOST.replace("load()", "load()  # ramekin: float32[None, 3]")})
    out = command("explain", ".", "main.py:6").out
    assert out.startswith("`y` at main.py:6 is float32 (3,)\n")
    assert "To close the gap" not in out


def test_a_line_that_is_not_reached_says_so(write, command):
    write({"main.py": LOST})
    assert command("explain", ".", "main.py:9").out.startswith("main.py:9 has no code that is reached.")


@pytest.mark.parametrize("target", ["main.py", "main.py:0", "other.py:1", "main.py:99", "main.py:5:nope"])
def test_a_bad_target_is_refused(write, command, target):
    write({"main.py": LOST})
    ran = command("explain", ".", target)
    assert (ran.status, ran.out) == (2, "")
    assert ran.err.startswith("ramekin: ")
