"""Seeded programs that mix Python's control flow, containers, aliasing and classes over NumPy arrays.

Every variable keeps one type, so that most programs run to their end. `outside` is a library without a model.
"""

import random

PRELUDE = """\
import contextlib, copy, functools, itertools, random
import numpy as np
import outside

class Box:
    def __init__(self, size, data):
        self.size, self.data = size, data
    def grow(self, more):
        self.size = (self.size + more) % 6 + 1
        return self
    @property
    def block(self):
        return np.zeros((self.size, 2))

class Wide(Box):
    def grow(self, more):
        self.data = np.ones((more, 3))
        return super().grow(1)

class Foreign(outside.Base):
    size, data, block = 2, np.zeros(2), np.zeros(3)
    def grow(self, more):
        self.configure(size=more)
        return self

class Resized:
    def __init__(self, box, size, swallows):
        self.box, self.size, self.swallows = box, size, swallows
    def __enter__(self):
        self.before, self.box.size = self.box.size, self.size
    def __exit__(self, kind, value, traceback):
        self.box.size = self.before
        return self.swallows and kind is not GeneratorExit

@contextlib.contextmanager
def replaced(table, size):
    before, table["u"] = table["u"], size
    try:
        yield size
    finally:
        table["u"] = before
"""
START = """\
n0, n1, n2 = 2, 3, 4
a0, a1, a2 = np.zeros((2, 3)), np.ones(4), np.zeros((2, 3))
l0, l1 = [np.zeros(1), np.zeros((3, 2))], [np.ones(5)]
d0, d1 = {"u": 2, "v": 5}, {"u": 1, "v": 3}
o0, o1 = Box(2, np.zeros(6)), Wide(5, np.zeros((1, 4)))"""
SHARED = "n0, n1, a0, a1, l0, d0, o0"
# What the oracle replaces with an operation that fits only the shape that a run shows there.
PROBE = "probe"

SIZES = [
    *["{k}", "{n}", "({n} + {k}) % 6 + 1", "{n} * {n} % 5 + 1", "max({n}, {k})", "{o}.size", "{d}[{key}]"]
    * 2,
    *[
        "len({l}) % 5 + 1",
        "{a}.shape[0] % 4 + 1",
        "{a}.ndim",
        "({n} if {test} else {k})",
        "{d}.get('w', {k})",
    ],
    *["len({d})", "sum({d}.values()) % 4 + 1", "outside.secret({k})"],
]
ARRAYS = [
    *["{a}", "np.zeros(({size}, {size}))", "np.ones({size})", "{l}[0]", "{l}[-1]", "{o}.data", "{o}.block"]
    * 2,
    *["{a}.T", "{a}.ravel()", "{a} * 2", "{a}.astype('float32')", "np.zeros(({size}, 2), 'int64')"],
    *["np.concatenate([{a}.ravel(), np.zeros({k})])", "({a} if {test} else {a})", "{l}[{size} % len({l})]"],
    *["np.stack([np.zeros(2) for _ in {l}])", "np.array([{n}, {k}])", "np.zeros(len({l}))"],
]
TESTS = [
    *["{n} > {k}", "{n} % 2 == 0", "{n} == {k}", "random.random() < 0.5", "len({l}) > 2", "{a}.ndim == 1"],
    *["'w' in {d}", "{o} is {o}", "isinstance({o}, Wide)", "outside.secret({k}) > 2", "not {test}"],
    "({test} and {test})",
]
SIMPLE = [
    *["{n} = {size}", "{a} = {array}", "{a} = {array}", "{o}.size = {size}", "{o}.data = {array}"] * 2,
    *[
        "{d}[{key}] = {size}",
        "{l}.append({array})",
        "{l}[0] = {array}",
        "{o}.grow({size})",
        "{a}, {a} = {a}, {array}",
    ],
    *[
        "{l} = {l}",
        "{l} = {l}[-2:] + [{array}]",
        "{l} = [x.T for x in {l}]",
        "{l}.reverse()",
        "{l}.insert(0, {array})",
    ],
    *[
        "if len({l}) > 1: {l}.pop()",
        "del {l}[1:]",
        "{l} = list({l})",
        "{d} = {d}",
        "{d} = dict({d}, v={size})",
    ],
    *[
        "{d}.setdefault('w', {size})",
        "{d}.pop('w', None)",
        "{d}.update(u={size})",
        "{o} = {o}",
        "{o} = copy.copy({o})",
    ],
    *["{o} = Box({size}, {array})", "{o} = Wide({o}.size % 5 + 1, {o}.data)", "setattr({o}, 'size', {size})"],
    *["{a}.shape = (-1,)", "{o}.data.shape = (-1,)", "{l}[0].shape = (-1,)"],
]
UNSEEN = [
    *["outside.extend({l})", "outside.rewrite({d})", "outside.resize({o})", "outside.resize_all([{o}])"],
    *[
        "{o} = Foreign(size={k})",
        "outside.call(lambda: {l}.append(np.zeros(7)))",
        "outside.call({o}.grow, 2)",
    ],
    *["setattr({o}, outside.secret('size'), {k})", "{d}[outside.secret('u')] = {k}"],
    "outside.later(lambda: {d}.update(v=6))",
    "outside.flush()",
]
LOOPS = [
    *["for i in range({k}):", "for i in range({many}):", "for i in range({size}):", "for {a} in {l}[:3]:"],
    *["for {n} in ({k}, {k}, {k}):", "for i, {a} in enumerate({l}[:3]):", "for {n} in list({d}.values()):"],
]
GENERATOR_LOOPS = [
    *[
        "for {a} in {generator}:",
        "for i, {a} in enumerate({generator}):",
        "for i, {a} in zip(range({k}), {generator}):",
    ],
    *["for {a} in list({generator})[:3]:", "for {a} in itertools.islice({generator}, {k}):"],
]
MANAGERS = [
    *[
        "with Resized({o}, {size}, False):",
        "with Resized({o}, {size}, True):",
        "with replaced({d}, {size}) as {n}:",
    ],
    "with contextlib.suppress(KeyError):",
]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.functions, self.generators = [], []
        self.is_generator, self.is_function, self.may_raise = False, False, False
        self.has_unseen = self.random.random() < 0.35
        self.depth = 0

    def __getitem__(self, hole):
        choice = self.random.choice
        if hole in ("size", "array", "test"):
            return self.expression({"size": SIZES, "array": ARRAYS, "test": TESTS}[hole])
        if hole in ("function", "generator"):
            return f"{choice(self.functions if hole == 'function' else self.generators)}({self['size']})"
        if hole in "naldo":
            return hole + choice("012" if hole in "na" else "01")
        return choice({"k": "12345", "many": ["9", "70", "300"], "key": ["'u'", "'v'"]}[hole])

    def expression(self, templates):
        self.depth += 1
        text = self.fill(templates[:2] if self.depth > 2 else templates)
        self.depth -= 1
        return text

    def fill(self, templates):
        allowed = [text for text in templates if self.has_unseen or "outside" not in text]
        return self.random.choice(allowed).format_map(self)

    def block(self, length, nesting, in_loop=False):
        return [line for _ in range(length) for line in self.statement(nesting, in_loop)]

    def body(self, head, nesting, in_loop):
        return [head, *indented(self.block(self.random.randint(1, 3), nesting - 1, in_loop))]

    def statement(self, nesting, in_loop):
        kinds = ["simple"] * 8 + ["probe"] * 3 + ["unseen"] * 2 * self.has_unseen
        kinds += ["if", "if", "for", "for", "while", "try", "with"] * (nesting > 0)
        kinds += ["leave"] * in_loop + ["raise"] * 2 * self.may_raise + ["yield"] * 4 * self.is_generator
        kinds += ["return"] * self.is_function + ["call"] * 2 * bool(self.functions)
        kinds += ["drive", "step"] * bool(self.generators and nesting)
        return getattr(self, f"_{self.random.choice(kinds)}")(nesting, in_loop)

    def _simple(self, *_):
        return [self.fill(SIMPLE)]

    def _unseen(self, *_):
        return [self.fill(UNSEEN)]

    def _probe(self, *_):
        return [f"seen = {self['array']}", f"used = {PROBE}(seen)"]

    def _call(self, *_):
        return [self.fill(["{a} = {function}", "{l}.append({function})"])]

    def _yield(self, *_):
        return [self.fill(["yield {array}"] * 4 + ["yield from {generator}"] * bool(self.generators))]

    def _return(self, *_):
        return [self.fill(["if {test}: return {array}"])]

    def _raise(self, *_):
        return [self.fill(["if {test}: raise KeyError", "if {test}: raise ValueError", "{n} = {d}['w']"])]

    def _leave(self, *_):
        return [self.fill(["if {test}: break", "if {test}: continue"])]

    def _if(self, nesting, in_loop):
        lines = self.body(self.fill(["if {test}:"]), nesting, in_loop)
        return lines + (self.body("else:", nesting, in_loop) if self.random.random() < 0.5 else [])

    def _for(self, nesting, in_loop):
        head = self.fill(LOOPS)
        lines = self.body(head, nesting, True)
        if " i " in head and self.random.random() < 0.5:
            lines += indented(self.body(self.fill(["if i == {k}:", "if i > {k}:", "if i == 0:"]), 1, True))
        return lines + (self.body("else:", nesting, in_loop) if self.random.random() < 0.15 else [])

    def _while(self, nesting, _):
        count = f"count{nesting}"
        head, *body = self.body(f"while {count} < {self.fill(['{k}', '{many}', '{n}'])}:", nesting, True)
        return [f"{count} = 0", head, f"    {count} += 1", *body]

    def _drive(self, nesting, _):
        return self.body(self.fill(GENERATOR_LOOPS), nesting, True)

    def _step(self, nesting, in_loop):
        source, take = f"source{nesting}", f"{self['a']} = next(source{nesting}, {self['a']})"
        between = self.block(1, nesting - 1, in_loop)
        last = self.random.choice(
            [[take], [self.fill(LOOPS[:2]), f"    {take}"], [f"for a2 in {source}: pass"]]
        )
        return [f"{source} = {self['generator']}", take, *between, *last, f"{source}.close()"]

    def _guarded(self, head, nesting, in_loop):
        outer, self.may_raise = self.may_raise, True
        lines = self.body(head, nesting, in_loop)
        self.may_raise = outer
        return lines

    def _try(self, nesting, in_loop):
        lines = self._guarded("try:", nesting, in_loop)
        if not self.may_raise or self.random.random() < 0.6:
            classes = "KeyError" if self.may_raise else "(KeyError, ValueError)"
            lines += self.body(f"except {classes}:", nesting, in_loop)
            if self.random.random() < 0.7:
                return lines
        # Python refuses a `yield` while it closes a generator.
        outer, self.is_generator = self.is_generator, False
        lines += self.body("finally:", 1, False)
        self.is_generator = outer
        return lines

    def _with(self, nesting, in_loop):
        head = self.fill(MANAGERS)
        return (self._guarded if "True" in head else self.body)(head, nesting, in_loop)

    def definition(self, name, sharing):
        self.is_function, self.is_generator = True, self.random.random() < 0.5
        own = ["a2, l1, d1, o1 = a1, l0, dict(d0), o0"]
        end = self.fill(["yield {array}" if self.is_generator else "return {array}"])
        body = [f"{sharing} {SHARED}", *own, *self.block(self.random.randint(1, 3), 2), end]
        (self.generators if self.is_generator else self.functions).append(name)
        self.is_function = self.is_generator = False
        return [f"def {name}(n2):", *indented(body)]

    def program(self):
        is_nested = self.random.random() < 0.5
        lines = START.splitlines()
        for number in range(self.random.randint(0, 3)):
            lines += self.definition(f"f{number}", "nonlocal" if is_nested else "global")
        lines += self.block(self.random.randint(3, 7), 2)
        ends = ["a0", "a1", "a2", "l0[-1]", "l1[0]", "o0.block", "o1.data", "np.zeros((n0, n1, n2))"]
        for end in [*ends, "np.zeros((d0['u'], d1['v'], len(l0)))"]:
            lines += [f"seen = {end}", f"used = {PROBE}(seen)"]
        return PRELUDE + "\n".join(["def main():", *indented(lines), "main()"] if is_nested else lines) + "\n"


def indented(lines):
    return [f"    {line}" for line in lines]


def program(seed):
    return Writer(seed).program()
