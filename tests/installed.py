"""Builds the source distribution, and from it a wheel for each Python, and uses them outside the checkout."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from first_use import FAULTY, run

ROOT = Path(__file__).parents[1]


def use_wheel(python, sdist, scratch):
    """Since the wheel is built from the source distribution, one installation shows that both are whole."""
    run(python, "-m", "venv", scratch, cwd=sdist.parent)
    python = scratch / "bin" / "python"
    run(python, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", sdist, cwd=scratch)
    (wheel,) = scratch.glob("*.whl")
    run(python, "-m", "pip", "install", "--no-compile", f"{wheel}[lsp]", cwd=scratch)
    print(run(python, ROOT / "tests" / "first_use.py", cwd=scratch), end="", flush=True)
    return wheel


def lack_compiler(sdist):
    absent = {**os.environ, "CC": "absent-compiler", "CXX": "absent-compiler"}
    building = ("-m", "pip", "wheel", "--no-deps", "--no-cache-dir", "--no-build-isolation", sdist)
    assert "needs a C++17 compiler" in run(sys.executable, *building, cwd=sdist.parent, status=1, env=absent)


def use_runners(wheel, project):
    """The hook is that of the last commit."""
    tools = wheel.parent / "bin"
    run(tools / "python", "-m", "pip", "install", "uv", "pipx", "pre-commit", cwd=tools)
    project.mkdir()
    (project / "faulty.py").write_text(FAULTY)
    commit = run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    hooks = f"repos: [{{repo: '{ROOT.as_uri()}', rev: '{commit}', hooks: [{{id: ramekin}}]}}]"
    (project / ".pre-commit-config.yaml").write_text(hooks)
    run("git", "init", cwd=project)
    run("git", "add", ".", cwd=project)
    homes = {name: str(tools / name) for name in ("UV_CACHE_DIR", "PIPX_HOME", "PRE_COMMIT_HOME")}
    for name, *words in [
        ("uvx", "--python", tools / "python", "--from", wheel, "ramekin", "check", "."),
        ("pipx", "run", "--spec", wheel, "ramekin", "check", "."),
        ("pre-commit", "run", "--all-files"),
    ]:
        assert "error[contraction]" in run(
            tools / name, *words, cwd=project, status=1, env=os.environ | homes
        )
        print(f"{name} runs it.", flush=True)


def main(scratch):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", default=[sys.executable])
    parser.add_argument("--runners", action="store_true", help="also try uvx, pipx and pre-commit")
    options = parser.parse_args()
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", "--outdir", scratch, ROOT, cwd=scratch)
    (sdist,) = scratch.glob("*.tar.gz")
    lack_compiler(sdist)
    wheels = [use_wheel(python, sdist, scratch / f"env{n}") for n, python in enumerate(options.pythons)]
    if options.runners:
        use_runners(wheels[0], scratch / "project")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
