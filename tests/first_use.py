"""Uses the Ramekin that this Python has installed, in a folder of its own. It runs on any system."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples" / "transformer"
FAULTY = "import numpy as np\nnp.ones((2, 3)) @ np.ones((2, 3))\n"


def run(*command, cwd, status=0, env=None):
    words = list(map(str, command))
    done = subprocess.run(words, cwd=cwd, env=env, input="", capture_output=True, text=True, check=False)
    if done.returncode != status:
        sys.exit(
            f"{' '.join(words)} ended with {done.returncode}:\n{done.stdout[-3000:]}{done.stderr[-3000:]}"
        )
    return done.stdout + done.stderr


def main(scratch):
    project, command = shutil.copytree(EXAMPLE, scratch / "project"), [sys.executable, "-m", "ramekin"]
    for name in ("engine", "rules", "extract", "npu", "api"):
        (project / f"{name}.py").write_text("raise SystemExit('a module of the user was imported')\n")
    assert "float32 (n, 16, 1000), n = 32 | 4" in run(*command, "analyze", ".", cwd=project)
    run(
        shutil.which("ramekin", path=Path(sys.executable).parent),
        "report",
        ".",
        "--out",
        "a.html",
        cwd=project,
    )
    query = "import ramekin; print(len(ramekin.analyze('train.py')['weight']) > 0)"
    assert run(sys.executable, "-c", query, cwd=project) == "True\n"
    (project / "faulty.py").write_text(FAULTY)
    assert "error[contraction]" in run(*command, "check", ".", "--jobs", "2", cwd=project, status=1)
    run(*command, "lsp", cwd=project)
    print(f"Ramekin works as installed in Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
