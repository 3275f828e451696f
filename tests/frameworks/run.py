"""Checks the library models against the real frameworks. docs/contributing/frameworks.md says how."""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from inferred import analyse, infer_cases, write_files
from templates import LIBRARIES, read_suite
from verdicts import judge

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CHECKS = "checks/*.txt"
REAL = HERE / "real.py"
CACHE = ROOT / "build" / "frameworks"
LIST_VERSIONS = (
    "import importlib.metadata as m; print(sorted((d.name, d.version) for d in m.distributions()))"
)


def select_suites(options):
    suites = []
    for path in sorted(
        path for folder in options.library or LIBRARIES.iterdir() for path in folder.glob(CHECKS)
    ):
        names = {path.parents[1].name, f"{path.parents[1].name}/{path.stem}"}
        if path.stem not in ("common", "pairs") and (not options.suites or names & set(options.suites)):
            suite = read_suite(path, options.seed, options.scale)
            suite.cases = [case for case in suite.cases if re.search(options.match, case.source)]
            suites.append(suite)
    return suites


def cache_file(suite, versions):
    """Real outcomes depend only on the setup, the installed packages and how values are described."""
    key = json.dumps([suite.setup, suite.files, suite.environment, versions, REAL.read_text()])
    return CACHE / f"{suite.name.replace('/', '-')}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.json"


def run_really(python, environment, group):
    with tempfile.TemporaryDirectory() as folder:
        request, outcomes = Path(folder, "request.json"), Path(folder, "outcomes.json")
        request.write_text(json.dumps([("\n".join(suite.setup), sources) for suite, sources in group]))
        for suite, _ in group:
            write_files(folder, suite.files)
        variables = {**os.environ, "OMP_NUM_THREADS": "1", **dict(environment)}
        command = [python, "-P", REAL, request, outcomes]
        done = subprocess.run(command, env=variables, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{done.stderr[-2000:]}\nthe real run ended with status {done.returncode}")
        return json.loads(outcomes.read_text())


def real_outcomes(suites, options):
    """For each suite's name, the outcome of each source. Suites with one base share a process."""
    python = options.python.absolute()
    versions = subprocess.check_output([python, "-P", "-c", LIST_VERSIONS], text=True)
    files = {suite.name: cache_file(suite, versions) for suite in suites}
    known = {name: json.loads(file.read_text()) if file.exists() else {} for name, file in files.items()}
    groups = defaultdict(list)
    for suite in suites:
        if missing := [case.source for case in suite.cases if case.source not in known[suite.name]]:
            groups[suite.base, tuple(suite.environment.items())].append((suite, missing))
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(options.jobs) as pool:
        runs = [pool.submit(run_really, python, key[1], group) for key, group in groups.items()]
        for group, run in zip(groups.values(), runs, strict=True):
            for (suite, missing), outcomes in zip(group, run.result(), strict=True):
                known[suite.name].update(zip(missing, outcomes, strict=True))
                files[suite.name].write_text(json.dumps(known[suite.name]))
    return known


def check_suites(suites, real, options):
    """Prints what is amiss, and returns the number of problems and the operations that were called."""
    batches = [
        (s, s.cases[start : start + (options.batch or s.batch)])
        for s in suites
        for start in range(0, len(s.cases), options.batch or s.batch)
    ]
    called, problems, tally, shown = set(), set(), defaultdict(Counter), Counter()
    with ProcessPoolExecutor(options.jobs) as pool:
        runs = [
            pool.submit(
                infer_cases,
                "\n".join(s.setup),
                [c.blurred if options.blur else c.source for c in cases],
                options.library,
                s.files,
            )
            for s, cases in batches
        ]
        for (suite, cases), run in zip(batches, runs, strict=True):
            results, apis, broken = run.result()
            called |= apis
            problems |= broken
            for case, inferred in zip(cases, results, strict=True):
                outcome = real[suite.name][case.source]
                problem = judge(case, outcome, inferred, options.blur)
                tally[suite.name].update(cases=1, raised="raised" in outcome, failed=problem is not None)
                if problem and shown[case.place] < options.show:
                    shown[case.place] += 1
                    print(
                        f"{case.place}: {case.blurred if options.blur else case.source}\n    {problem}",
                        flush=True,
                    )
    for suite in suites:
        # A template whose draws all raise checks no result, and is more likely mistyped than meant.
        tolerant = {case.place for case in suite.cases if case.may_miss_error}
        working = {case.place for case in suite.cases if "raised" not in real[suite.name][case.source]}
        problems |= {f"{place}: every draw raises" for place in tolerant - working}
    for problem in sorted(problems):
        print(problem)
    for name, counts in tally.items():
        print(f"{name}: {counts['cases']} calls, {counts['raised']:d} raise, {counts['failed']:d} disagree")
    return len(problems) + sum(counts["failed"] for counts in tally.values()), called


def unchecked_operations(suites, called, options):
    """Only whole libraries can be judged, so a selection of files or calls finds none."""
    if options.match or options.blur or any("/" in name for name in options.suites):
        return []
    result = analyse("", options.library)
    roots = {root for suite in suites for root in suite.covers}
    if not options.suites and not options.library:
        roots |= {root for (root,) in result.rows("probe_root")}
    operations = {api for (api,) in result.rows("probe_operation") if api.split(".")[0] in roots}
    return sorted(operations - called)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", help="libraries or their files, as numpy or numpy/linalg")
    parser.add_argument("--library", type=Path, action="append", default=[], help="check this folder instead")
    parser.add_argument(
        "-k", "--match", default="", help="only calls in which this regular expression occurs"
    )
    parser.add_argument(
        "--python", type=Path, default=ROOT / ".venv-frameworks/bin/python", help="with the frameworks"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scale", type=int, default=1, help="draw this many times as many calls")
    parser.add_argument("--show", type=int, default=1, help="failures to print for each template")
    parser.add_argument("--batch", type=int, help="calls to analyse as one program")
    parser.add_argument("--blur", action="store_true", help="hide something about one tensor of each call")
    parser.add_argument("--jobs", type=int, default=min(4, os.cpu_count() or 1))
    options = parser.parse_args()
    suites = select_suites(options)
    if not any(suite.cases for suite in suites):
        parser.error("no case is selected")
    # The first analysis plans the rules, and the workers then find the plan in the cache.
    analyse("")
    failures, called = check_suites(suites, real_outcomes(suites, options), options)
    if unchecked := unchecked_operations(suites, called, options):
        print(f"{len(unchecked)} operations have no check: {' '.join(unchecked)}")
    print(f"{sum(len(suite.cases) for suite in suites)} calls, {failures + len(unchecked)} problems")
    return 1 if failures or unchecked else 0


if __name__ == "__main__":
    sys.exit(main())
