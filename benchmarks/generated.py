"""Generated programs against their real runs: every observed shape must be covered, and no error be reported.

python benchmarks/generated.py [--first SEED] [--programs N] [--keep FOLDER]
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from differential import oracle, programs


def verdict_of(seed: int) -> oracle.Verdict | None:
    return oracle.judge(programs.program(seed))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--programs", type=int, default=500, help="how many seeds to try")
    parser.add_argument("--keep", type=Path, help="write each program with a fault into this folder")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.programs)
    ran = slots = exact = faulty = halted = 0
    with ProcessPoolExecutor() as pool:
        for seed, verdict in zip(seeds, pool.map(verdict_of, seeds), strict=True):
            if verdict is None:
                continue
            ran, slots, exact = ran + 1, slots + verdict.slots, exact + verdict.exact
            halted += verdict.has_halted
            if verdict.faults:
                faulty += 1
                print(f"seed {seed}: {verdict.faults[0]}"[:200], flush=True)
                if options.keep:
                    options.keep.mkdir(parents=True, exist_ok=True)
                    (options.keep / f"seed{seed}.py").write_text(verdict.source)
    print(f"{ran:,} of {len(seeds):,} programs ran to their end, and {faulty} of those have a fault.")
    print(f"{exact / max(slots, 1):.1%} of {slots:,} slots are exact, and {halted} analyses halted.")
    return int(faulty > 0 or not ran)


if __name__ == "__main__":
    sys.exit(main())
