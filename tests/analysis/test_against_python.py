"""Expressions whose value the rules must get exactly as Python does."""

import ramekin

PRELUDE = """
import collections, copy, functools, itertools, math, operator, os.path, re, string
from pathlib import PurePosixPath
"""
EXPRESSIONS = r"""
"a,b,,c".split(",")[2]
len(" a  b ".split(" "))
"a b c".rsplit(" ", 1)[0]
"aXbXc".replace("X", "", 1)
"aaa".replace("aa", "b")
"aaa".count("aa")
"abc".rpartition("x")[2]
"abcabc".find("c", 3)
"abcabc".find("c", -2)
"abc".find("")
"abc"[5:]
"abcdef"[-2:1:-1]
"abc".endswith("abcd")
"abc".startswith(())
"".isdigit()
"-5".zfill(4)
"ab".removesuffix("")
"hello".title()
"ab" * -1
len("x\r\ny".splitlines())
len("añb"[1:])
"%s-%s" % (1, None)
"{1}{0}".format("a", True)
f"{-3:03d}"
str(2 ** 10)
int("-12")
int(" 7 ")
int(True)
int("1_000")
int(float("2.5e1"))
round(2.5)
round(-1.5)
abs(-3)
divmod(-7, 2)[0]
(5).bit_length()
max([], default=4)
min("b", "a")
max((1, 2), (1, 3))[1]
sum([[1], [2]], [])[1]
sorted(["b", "a", "C"])[0]
sorted([(2, "a"), (1, "b")])[0][1]
sorted([(1, "b"), (2, "c"), (1, "a")])[0][1]
(256).bit_length()
sorted({"x": 2, "y": 1}.items(), key=lambda pair: pair[1])[0][0]
list(reversed(range(4)))[0]
range(10)[2:8:2][1]
len(range(10, 0, -3))
5 in range(0, 10, 2)
len({1, 2, 2} - {1})
len(dict(zip("ab", (1, 2))))
dict.fromkeys("ab", 3)["b"]
{**{"a": 1}, "a": 2}["a"]
list({"a": 1, "b": 2}.values())[-1]
[1, 2, 3][::-1].index(1)
slice(1, None).indices(5)[1]
math.ceil(-2.5)
math.floor(7)
math.isqrt(99)
math.comb(5, 2)
int(math.log2(1000))
int(math.log(2 ** 20, 2))
int(math.log(243) / math.log(3))
int(math.log(1000, 10))
math.ceil(math.log(125, 5))
int(math.log10(100000))
int(math.exp(2))
math.ceil(math.sqrt(50))
int(math.pow(2, 5))
functools.reduce(operator.add, "abc")
list(itertools.zip_longest([1], [2, 3]))[1][0]
len(list(itertools.permutations(range(3))))
list(itertools.chain.from_iterable([[1], [2, 3]]))[2]
len([key for key, _ in itertools.groupby("aabca")])
collections.Counter("abca")["a"]
collections.deque([1, 2, 3], 2)[0]
collections.ChainMap({"a": 1}, {"a": 2})["a"]
copy.deepcopy({"a": [1, [2]]})["a"][1][0]
os.path.join("a", "/b", "c")
os.path.dirname("/a")
os.path.splitext(".profile")[1]
PurePosixPath("a/b.tar.gz").stem
str(PurePosixPath("a/b").parent.parent)
str(PurePosixPath("a") / "b")
re.sub(r"\s+", "_", "a  b")
re.split(",", "a,b,c", maxsplit=1)[1]
re.match(r"[a-z]+$", "abc1")
re.search(r"\d+", "ab123c").end()
re.match(r"(\d+)x(\d+)", "12x34").group(2)
re.match(r"([a-z]+)_(\d)", "layer_3").groups()[0]
len(string.printable)
""".strip().splitlines()


def described(value):
    return f"'{value}'" if isinstance(value, str) else str(value)


def test_expressions_have_the_values_that_python_gives(tmp_path):
    source = PRELUDE + "".join(f"value{index} = {text}\n" for index, text in enumerate(EXPRESSIONS))
    (tmp_path / "main.py").write_text(source, encoding="utf-8")
    real = {}
    exec(source, real)
    found = {text: set() for text in EXPRESSIONS}
    for *_, name, value in ramekin.analyze(tmp_path, entries=["main.py"]).rows("points_to"):
        if name.startswith("value") and name[5:].isdigit():
            found[EXPRESSIONS[int(name[5:])]].add(value)
    expected = {text: {described(real[f"value{index}"])} for index, text in enumerate(EXPRESSIONS)}
    wrong = {text: values for text, values in found.items() if values != expected[text]}
    assert not wrong, str(wrong)
