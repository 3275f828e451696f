import ramekin
from ramekin.reading.catalogues import SMALLEST_CATALOGUE

REGISTRY = """
MODELS = {}

def enrol(function):
    MODELS[function.__name__] = function
    return function
"""
MEMBER = """
from .registry import enrol

SIZES = {{"small{n}": {n}, "large{n}.tuned": 100 + {n}}}

@enrol
def small{n}():
    return SIZES["small{n}"] * len(SIZES)

@enrol
def large{n}():
    return 100 + {n}
"""


def analyze(folder, modules, main, argv=()):
    package = folder / "zoo"
    package.mkdir()
    (package / "registry.py").write_text(REGISTRY)
    (package / "__init__.py").write_text("".join(f"from .net{n} import *\n" for n in range(modules)))
    for n in range(modules):
        (package / f"net{n}.py").write_text(MEMBER.format(n=n))
    (folder / "main.py").write_text(f"import sys, zoo\nfrom zoo.registry import MODELS\n{main}\n")
    result = ramekin.analyze(folder, entries=["main.py"], argv=argv)
    values = result["points_to"].query("file == 'main.py'")
    return dict(zip(values.iloc[:, -2], values.iloc[:, -1], strict=True)), set(result["gap"]["cause"])


def test_a_catalogue_runs_only_what_is_named(tmp_path):
    main = "count, size, direct = len(MODELS), MODELS['small3'](), zoo.large5()"
    values, causes = analyze(tmp_path, SMALLEST_CATALOGUE, main)
    assert (values["count"], values["size"], values["direct"]) == ("1", "3", "105")
    assert causes == {"budget"}


def test_the_command_line_names_a_model(tmp_path):
    values, _ = analyze(tmp_path, SMALLEST_CATALOGUE, "size = MODELS[sys.argv[1]]()", ["large7"])
    assert values["size"] == "107"


def test_a_small_package_runs_whole(tmp_path):
    values, causes = analyze(tmp_path, 3, "count, size = len(MODELS), MODELS['small2']()")
    assert (values["count"], values["size"]) == ("6", "4")
    assert causes == set()
