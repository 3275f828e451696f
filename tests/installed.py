"""Builds the source distribution and a wheel, and runs Ramekin from outside the checkout."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run(*command, cwd):
    done = subprocess.run(
        [str(part) for part in command], cwd=cwd, capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout


def main(scratch):
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", scratch, ROOT, cwd=scratch)
    (sdist,) = scratch.glob("*.tar.gz")
    # The wheel is built from the source distribution, so one installation shows that both are whole.
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", sdist, cwd=scratch)
    run(sys.executable, "-m", "venv", scratch / "env", cwd=scratch)
    python = scratch / "env" / "bin" / "python"
    run(python, "-m", "pip", "install", "--no-compile", *scratch.glob("*.whl"), cwd=scratch)

    project = shutil.copytree(ROOT / "examples" / "transformer", scratch / "project")
    for name in ("engine", "rules", "extract", "npu", "api"):
        (project / f"{name}.py").write_text("raise SystemExit('a module of the user was imported')\n")
    assert "float32 (n, 16, 1000), n = 32 | 4" in run(python, "-m", "ramekin", "analyze", ".", cwd=project)
    run(python.with_name("ramekin"), "report", ".", "--out", "report.html", cwd=project)
    assert (
        run(
            python, "-c", "import ramekin; print(len(ramekin.analyze('train.py')['weight']) > 0)", cwd=project
        )
        == "True\n"
    )
    print("The source distribution and the wheel work outside the checkout.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
