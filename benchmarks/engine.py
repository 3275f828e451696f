"""CPU time and peak memory of the native engine beside Soufflé, each as a whole process with warm caches.

python benchmarks/engine.py [wide] [deep] [--compiled] [--runs N]
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from usage import Usage, measure

from ramekin.engine import Program, load_program
from ramekin.engine.souffle.translation import translate

Facts = dict[str, list[tuple[object, ...]]]

POINTS_TO = """
.decl alloc(var: symbol, object: symbol)
.decl assign(to: symbol, from: symbol)
.decl load(to: symbol, base: symbol, field: symbol)
.decl store(base: symbol, field: symbol, from: symbol)
.decl call(site: symbol, callee: symbol, result: symbol)
.decl argument(site: symbol, position: number, var: symbol)
.decl parameter(function: symbol, position: number, var: symbol)
.decl returns(function: symbol, var: symbol)
.input alloc, assign, load, store, call, argument, parameter, returns

.decl points_to(var: symbol, object: symbol)
.decl holds(object: symbol, field: symbol, content: symbol)
.decl calls(site: symbol, function: symbol)
.decl flows(to: symbol, from: symbol)
.printsize points_to, holds, calls

points_to(v, o) :- alloc(v, o).
points_to(to, o) :- flows(to, from), points_to(from, o).
points_to(to, o) :- load(to, base, f), points_to(base, b), holds(b, f, o).
holds(b, f, o) :- store(base, f, from), points_to(base, b), points_to(from, o).
calls(site, function) :- call(site, callee, _), points_to(callee, function), returns(function, _).
flows(to, from) :- assign(to, from).
flows(to, from) :- calls(site, function), argument(site, i, from), parameter(function, i, to).
flows(to, from) :- calls(site, function), call(site, _, to), returns(function, from).
"""


def wide(fact_count: int = 700_000) -> tuple[str, Facts]:
    """Field-sensitive points-to with an on-the-fly call graph, over random packages of 10 functions."""
    chance = random.Random(0)
    facts: Facts = defaultdict(list)
    function = 0
    while sum(map(len, facts.values())) < fact_count:
        function += 1
        known = [f"f{function}.p{position}" for position in range(2)]
        facts["parameter"] += [(f"f{function}", position, var) for position, var in enumerate(known)]
        for line in range(20):
            var, roll, field = f"f{function}.v{line}", chance.random(), f"field{chance.randrange(30)}"
            if roll < 0.22:
                facts["alloc"].append((var, f"{var}.object"))
            elif roll < 0.5:
                facts["assign"] += [(var, source) for source in chance.sample(known, chance.randint(1, 2))]
            elif roll < 0.72:
                facts["load"].append((var, chance.choice(known), field))
            elif roll < 0.88:
                facts["store"].append((chance.choice(known), field, chance.choice(known)))
                continue
            else:
                facts["alloc"].append((f"{var}.callee", f"f{function // 10 * 10 + chance.randrange(10)}"))
                facts["call"].append((f"{var}.site", f"{var}.callee", var))
                facts["argument"] += [
                    (f"{var}.site", position, chance.choice(known)) for position in range(2)
                ]
            known.append(var)
        facts["returns"].append((f"f{function}", known[-1]))
    return POINTS_TO, facts


def deep(rule_count: int = 1000, steps: int = 20_000) -> tuple[str, Facts]:
    """A value passes down a chain of operations. Each has its own rule, and each iteration adds one row."""
    chance = random.Random(0)
    lines = [
        ".type Value = Tensor {rows: number, columns: number} | Unknown {}",
        ".decl step(operand: number, operation: symbol, result: number) .input step",
        ".decl value(var: number, value: Value) .printsize value",
        "value(0, $Tensor(1, 1)).",
    ]
    lines += (
        f'value(to, $Tensor(c, (r + {k}) % 512)) :- value(from, $Tensor(r, c)), step(from, "op{k}", to).'
        for k in range(rule_count)
    )
    return "\n".join(lines), {"step": [(i, f"op{chance.randrange(rule_count)}", i + 1) for i in range(steps)]}


def report(workload: str, usages: dict[str, Usage]) -> None:
    native = usages["native"]
    for engine, usage in usages.items():
        if sorted(usage.output.splitlines()) != sorted(native.output.splitlines()):
            sys.exit(f"{engine} disagrees with the native engine on {workload}")
        ratio = native.cpu / usage.cpu
        print(
            f"| {workload} | {engine} | {usage.cpu:.2f} | {usage.megabytes:.0f} | {ratio:.3f} |",
            flush=True,
        )


def prepare(workload: str, folder: Path) -> None:
    """Writes the facts, the rules, and the rules again with the `.plan` lines of our Soufflé engines."""
    text, facts = WORKLOADS[workload]()
    (folder / "rules.dl").write_text(text)
    for name, rows in facts.items():
        (folder / f"{name}.facts").write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    program = load_program([folder / "rules.dl"])
    (folder / "planned.dl").write_text(with_directives(translate(program).rules, program))


def with_directives(rules: str, program: Program) -> str:
    relations = program.relations.values()
    return "\n".join([rules, *(f".{word} {each.name}" for each in relations for word in each.directives)])


def compare(workload: str, folder: Path, runs: int, is_compiled: bool) -> None:
    # In another process, because a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, __file__, workload, "--prepare", folder], check=True)
    native = [sys.executable, "-m", "ramekin", "datalog", str(folder / "rules.dl")]
    usages = {"native": measure(native, runs, folder)}
    if shutil.which("souffle"):
        souffle = ["souffle", "--no-preprocessor", "--no-warn", "planned.dl"]
        usages["Soufflé interpreter"] = measure(souffle, runs, folder)
        if is_compiled:
            subprocess.run([*souffle, "-o", "compiled"], cwd=folder, check=True)
            usages["Soufflé compiled"] = measure([str(folder / "compiled")], runs, folder)
    report(f"{workload}, {sum(map(int, usages['native'].output.split()[1::2])):,} rows", usages)


WORKLOADS = {"wide": wide, "deep": deep}
HEADER = "| Workload | Engine | CPU s | Peak MB | Native / this |\n|---|---|---|---|---|"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", default=list(WORKLOADS), help=" or ".join(WORKLOADS))
    parser.add_argument(
        "--compiled", action="store_true", help="also compile with Soufflé, which takes minutes"
    )
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--prepare", type=Path, metavar="FOLDER", help="only write one workload's files")
    options = parser.parse_args()
    if unknown := set(options.workloads) - WORKLOADS.keys():
        parser.error(f"there is no workload {min(unknown)}")
    if options.prepare:
        return prepare(options.workloads[0], options.prepare)
    print(HEADER, flush=True)
    for workload in options.workloads:
        with tempfile.TemporaryDirectory() as folder:
            compare(workload, Path(folder), options.runs, options.compiled)
    if not shutil.which("souffle"):
        print("souffle is not on PATH, so only the native engine ran", file=sys.stderr)


if __name__ == "__main__":
    main()
