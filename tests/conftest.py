import json
import subprocess
import sys

import pytest

COMPILE = """
import json, sys
from ramekin.engine.planner import compiler
from ramekin.engine import plan
sys.stdout.buffer.write(compiler.compile_plan(plan.Sources(*json.loads(sys.argv[1]))).to_bytes())
"""


@pytest.fixture(scope="session", autouse=True)
def stubs_are_read_without_typeguard():
    """This fills the cache. The tests' own programs still pass through the checked extractor."""
    script = "from ramekin.reading import fact_cache; fact_cache.builtin_stubs()"
    subprocess.run([sys.executable, "-P", "-c", script], check=True)


@pytest.fixture(scope="session", autouse=True)
def analysis_rules_compile_without_typeguard():
    """Under typeguard they take ten times as long, in every test that adds a rule file.

    All other programs, the pack rules among them, still pass through the checked compiler.
    """
    # Imported late: typeguard cannot instrument what a conftest has already imported.
    from ramekin.engine import plan
    from ramekin.engine.planner import compiler
    from ramekin.solving import program

    checked = compiler.compile_plan

    def compile_plan(sources):
        if sources.paths[:1] == (str(program.RULES),):
            command = [sys.executable, "-P", "-c", COMPILE, json.dumps(sources)]
            done = subprocess.run(command, capture_output=True, check=False)
            if done.returncode == 0:
                return plan.Plan.from_bytes(done.stdout)
        # A faulty program is compiled again here, to raise its error.
        return checked(sources)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiler, "compile_plan", compile_plan)
        yield


@pytest.fixture
def project(tmp_path):
    """Writes files, given as {name: text or bytes}, and returns their folder."""

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write
