"""Runs pairs of programs that differ by one fault, for real and through Ramekin.

A `##` section of a library's checks/pairs.txt is a program, after the file's opening lines. `<<a||b>>` is `a`
in the faulty version and `b` in the mended one. The faulty one must get one error, on a line of its real
traceback, or if it runs, a warning. The mended one must run, and get no finding. A title that ends in
`(missed)` is a known miss.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHE = HERE.parent.parent / "build" / "frameworks" / "pairs.json"
CHOICE = re.compile(r"<<(.*?)\|\|(.*?)>>")


def read_pairs(pattern):
    for path in sorted(HERE.parents[1].glob("rules/libraries/*/checks/pairs.txt")):
        opening, *sections = re.split(r"^## ", path.read_text(), flags=re.MULTILINE)
        for section in sections:
            title, _, body = section.partition("\n")
            if re.search(pattern, name := f"{path.parents[1].name}: {title}"):
                yield name, CHOICE.sub(r"\1", opening + body), CHOICE.sub(r"\2", opening + body)


def run_really(source):
    """The exception, if any, and the lines of the program in its traceback."""
    try:
        exec(compile(source, "main.py", "exec"), {"__name__": "__main__"})
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        return f"{type(error).__name__}: {error}"[:300], [f.lineno for f in frames if f.filename == "main.py"]
    return None, []


def real_outcomes(sources, python):
    known = json.loads(CACHE.read_text()) if CACHE.exists() else {}
    if missing := [source for source in sources if source not in known]:
        with tempfile.TemporaryDirectory() as folder:
            exchange = Path(folder, "exchange.json")
            exchange.write_text(json.dumps(missing))
            command = [python.absolute(), "-P", __file__, "--serve", exchange]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            if done.returncode:
                raise SystemExit(done.stderr[-2000:])
            known.update(zip(missing, json.loads(exchange.read_text()), strict=True))
        CACHE.parent.mkdir(parents=True, exist_ok=True)
        CACHE.write_text(json.dumps(known))
    return known


def findings(source):
    import ramekin

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(source)
        return [row[1:] for row in ramekin.analyze(folder, ["main.py"]).rows("finding")]


def complaint(faulty, mended, real):
    (raised, lines), (broken, _) = real[faulty], real[mended]
    if broken:
        return f"the mended program raises {broken}"
    if false := findings(mended):
        return f"false finding {false}"
    found = findings(faulty)
    if not raised:
        return None if {row[1] for row in found} == {"warning"} else f"it runs, but got {found}"
    errors = [row for row in found if row[1] == "error"]
    if not any(row[0] in lines for row in errors):
        return f"missed {raised} at {lines}; got {found}"
    return f"one fault got several errors: {errors}" if len(errors) > 1 else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, default=Path(sys.executable), help="one with the frameworks")
    parser.add_argument("-k", dest="match", default="", help="only the pairs whose name matches")
    parser.add_argument("--serve", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        options.serve.write_text(json.dumps([run_really(s) for s in json.loads(options.serve.read_text())]))
        return 0
    pairs = list(read_pairs(options.match))
    real = real_outcomes([source for _, *sources in pairs for source in sources], options.python)
    found = failed = 0
    for name, faulty, mended in pairs:
        problem = complaint(faulty, mended, real)
        found += not problem
        if name.endswith("(missed)"):
            problem = None if problem and problem.startswith("missed") else problem or "it is found now"
        if problem:
            failed += 1
            print(f"{name}: {problem}", flush=True)
    print(f"pairs: {found} of {len(pairs)} faults found; {failed} unexpected outcomes")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
