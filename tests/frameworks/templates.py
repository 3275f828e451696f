"""Case files: templates from which seeded calls are drawn. See docs/contributing/frameworks.md."""

import random
import re
from dataclasses import dataclass, field
from pathlib import Path

LIBRARIES = Path(__file__).resolve().parents[2] / "rules" / "libraries"
CHOICE = re.compile(r"\{([^{}]*)\}")
STARRED = re.compile(r"\{\*(?!\*)")
TENSOR = re.compile(r"\$(\w*)\[([^\[\]]*)\]")
# Stand-ins for the braces of dict and set displays while the choices around them are made.
OPEN, CLOSE = "\x01", "\x02"
BLURS = ("varying", "uncomputed", "rank", "dtype", "everything")


@dataclass(frozen=True)
class Case:
    place: str
    source: str
    may_be_unknown: bool
    may_miss_error: bool
    blurred: str
    """The source with something about one of its tensors hidden from the analysis."""


@dataclass
class Suite:
    """One case file, after the `common.txt` of its folder."""

    name: str
    base: str
    """The library in whose process it runs."""
    setup: list[str] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=dict)
    covers: set[str] = field(default_factory=set)
    macros: dict[str, str] = field(default_factory=dict)
    tensor: str = ""
    draws: int = 4
    batch: int = 150
    cases: list[Case] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    """The text of each file in `checks/files`, which the cases find in their working folder."""


class Draw:
    """One filling of a template, in which each size and numbered macro keeps its value."""

    def __init__(self, suite, rng):
        self.suite, self.rng = suite, rng
        # Sizes differ from each other, so that a model cannot pass by taking the wrong one.
        self.unused = rng.sample(range(2, 8), 6)
        self.fixed = {}

    def size(self, letter):
        if letter not in self.fixed:
            self.fixed[letter] = str(self.unused.pop() if self.unused else self.rng.randint(2, 7))
        return self.fixed[letter]

    def choose(self, match):
        text = match[1]
        if re.fullmatch("[a-z]", text):
            return self.size(text)
        if bounds := re.fullmatch(r"(-?\d+)\.\.(-?\d+)", text):
            return str(self.rng.randint(int(bounds[1]), int(bounds[2])))
        name, _, number = text.partition("#")
        if name in self.suite.macros:
            if not number or text not in self.fixed:
                self.fixed[text] = self.rng.choice(self.resolve(self.suite.macros[name]).split("|"))
            return self.fixed[text]
        if "|" in text:
            return self.rng.choice(text.split("|"))
        return OPEN + text + CLOSE

    def resolve(self, text):
        while CHOICE.search(text):
            text = CHOICE.sub(self.choose, text)
        return text

    def tensor(self, match):
        axes = re.sub(r"\b[a-z]\b", lambda letter: self.size(letter[0]), match[2])
        shape = tuple(eval(axis) for axis in axes.split(",") if axis.strip())
        return self.suite.tensor.replace("SHAPE", str(shape)).replace("DTYPE", match[1] or "float32")

    def fill(self, template):
        """The source of a call, and its blurred form."""
        text = self.resolve(template).replace(OPEN, "{").replace(CLOSE, "}")
        source = TENSOR.sub(self.tensor, text)
        rng = random.Random(source)
        if matches := list(TENSOR.finditer(text)):
            match = rng.choice(matches)
            hidden = f'probe.blur({match[0]}, "{rng.choice(BLURS)}", {rng.randrange(12)})'
            text = text[: match.start()] + hidden + text[match.end() :]
        return source, TENSOR.sub(self.tensor, text)


def read_suite(path: Path, seed: int = 0, scale: int = 1) -> Suite:
    suite = Suite(f"{path.parents[1].name}/{path.stem}", path.parents[1].name)

    def read(file):
        lines = file.read_text().splitlines() if file.exists() else []
        for number, line in enumerate(lines, 1):
            place = f"{file.parents[1].name}/{file.name}:{number}"
            if line.startswith("%after "):
                suite.base, covered = line.split()[1], set(suite.covers)
                read(LIBRARIES / suite.base / "checks" / "common.txt")
                suite.covers = covered
            elif line.startswith("%"):
                apply_directive(suite, line, place)
            elif line.strip() and not line.startswith("#"):
                suite.cases += draw_cases(suite, line, place, seed, scale)

    folder = path.with_name("files")
    suite.files = {
        file.relative_to(folder).as_posix(): file.read_text() for file in sorted(folder.rglob("*.*"))
    }
    read(path.with_name("common.txt"))
    read(path)
    return suite


def apply_directive(suite, line, place):
    word, _, rest = line.partition(" ")
    name, _, value = (part.strip() for part in rest.partition("="))
    match word:
        case "%setup":
            suite.setup.append(rest)
        case "%tensor":
            suite.tensor = rest
        case "%let":
            suite.macros[name] = value
        case "%env":
            suite.environment[name] = value
        case "%covers":
            suite.covers |= set(rest.split())
        case "%batch":
            suite.batch = int(rest)
        case "%draws":
            suite.draws = int(rest)
        case _:
            raise ValueError(f"{place}: unknown directive {word}")


def alternatives_from(template, start):
    """The alternatives of the choice whose text begins at start, and where that choice ends."""
    alternatives, depth = [""], 0
    for place, character in enumerate(template[start:], start):
        depth += {"{": 1, "}": -1}.get(character, 0)
        if depth < 0:
            return alternatives, place + 1
        if character == "|" and depth == 0:
            alternatives.append("")
        else:
            alternatives[-1] += character
    raise ValueError(f"a brace is not closed in {template}")


def every_alternative(suite, template):
    """One template for each alternative of every starred choice."""
    match = STARRED.search(template)
    if not match:
        return [template]
    alternatives, end = alternatives_from(template, match.end())
    if len(alternatives) == 1 and alternatives[0] in suite.macros:
        alternatives, _ = alternatives_from(suite.macros[alternatives[0]] + "}", 0)
    choice = template[match.start() : end]
    return [t for text in alternatives for t in every_alternative(suite, template.replace(choice, text))]


def draw_cases(suite, line, place, seed, scale):
    marks, template = re.fullmatch(r"(?:([?~]+) )?(.*)", line).groups("")
    rng = random.Random(f"{seed}:{template}")
    templates = every_alternative(suite, template) * suite.draws * scale
    sources = dict(Draw(suite, rng).fill(template) for template in templates)
    return [Case(place, source, "?" in marks, "~" in marks, blurred) for source, blurred in sources.items()]
