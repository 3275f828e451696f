"""Compiles a program once into a cached Python module over Soufflé's C++ interface."""

import functools
import importlib.util
import os
import shlex
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType

from ramekin.engine import cache
from ramekin.engine.cores import core_count
from ramekin.engine.errors import DatalogError
from ramekin.engine.souffle import units
from ramekin.engine.souffle.bridge import Tables
from ramekin.engine.souffle.tool import Souffle, call, run_souffle
from ramekin.engine.souffle.translation import Translation

BINDING = Path(__file__).with_name("binding.cpp")
MODULE = "souffle_program"
FLAGS = ["-std=c++17", "-w", "-fPIC", "-fvisibility=hidden", "-fwrapv", "-DNDEBUG"]
DEFINES = ["-DRAM_DOMAIN_SIZE=64", "-D__EMBEDDED_SOUFFLE__", f"-DMODULE_NAME={MODULE}"]
HOT, COLD = "-O1", "-O0"
WORTH_PRECOMPILING = 4  # units
# A compiler may take up to two gigabytes.
MOST_JOBS = 8


def run_compiled(souffle: Souffle, translation: Translation, facts: Tables, outputs: list[str]) -> Tables:
    # Every exported relation adds to the time to compile, but no program is compiled more than twice.
    exported = translation.ends if set(outputs).issubset(translation.ends) else translation.stored
    module = compiled_module(souffle, translation, tuple(exported))
    tables: Tables = module.run(facts, list(translation.bridge.tables("out", outputs)))
    return tables


@functools.lru_cache(maxsize=4)
def compiled_module(souffle: Souffle, translation: Translation, exported: tuple[str, ...]) -> ModuleType:
    text = translation.text(list(exported))
    compiler = Compiler(souffle)
    own = (path.read_text("utf-8") for path in (BINDING, Path(units.__file__)))
    name = f"souffle_{compiler.digest(text, *own, *translation.options)}"
    target = cache.folder() / "modules" / f"{name}{sysconfig.get_config_var('EXT_SUFFIX')}"
    if _read_intact(target):
        return _load(name, target)
    with tempfile.TemporaryDirectory(prefix="ramekin-") as temporary:
        folder = Path(temporary)
        run_souffle(souffle, text, folder, *translation.options, "--generate-many=program")
        binding = units.Unit(BINDING.read_text("latin-1"), is_hot=True)
        built = compiler.build([binding, *units.Sources(folder / "program").units()], folder)
        _store(target, built.read_bytes())
        return _load(name, built)


class Compiler:
    """Builds a module from units, in parallel. Object files are cached by content."""

    def __init__(self, souffle: Souffle) -> None:
        self._souffle = souffle
        self._command = shlex.split(os.environ.get("CXX") or "c++")

    def digest(self, *texts: str) -> str:
        recipe = [
            *texts,
            self._souffle.version,
            str(self._souffle.command),
            *self._command,
            *FLAGS,
            sys.version,
        ]
        return cache.digest("\0".join(recipe).encode("utf-8", "surrogatepass"))

    def build(self, parts: list[units.Unit], folder: Path) -> Path:
        try:
            import pybind11
        except ImportError:
            raise DatalogError("the souffle-compiled engine needs pybind11: pip install pybind11") from None
        includes = [
            self._souffle.command.parent.parent / "include",
            pybind11.get_include(),
            sysconfig.get_path("include"),
        ]
        options = [*FLAGS, *DEFINES, *(f"-I{path}" for path in includes)]
        prelude: list[str] = []
        if sum(unit.is_hot and not self._stored(unit).exists() for unit in parts) >= WORTH_PRECOMPILING:
            (folder / "prelude.hpp").write_text(units.PRELUDE)
            call(
                [*self._command, *options, HOT, "-x", "c++-header", "prelude.hpp", "-o", "prelude.hpp.gch"],
                folder,
            )
            prelude = ["-include", "prelude.hpp"]

        def compiled(unit: units.Unit) -> str:
            return self._object(unit, [*options, *([HOT, *prelude] if unit.is_hot else [COLD])], folder)

        pool = ThreadPoolExecutor(min(core_count(), MOST_JOBS))
        try:
            longest_first = sorted(parts, key=lambda unit: -len(unit.text))
            objects = list(pool.map(compiled, longest_first))
        finally:
            pool.shutdown(cancel_futures=True)
        # Every build writes its objects again, so the oldest are the longest unused.
        cache.drop_unused(cache.folder() / "objects")
        linking = ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
        call([*self._command, "-shared", *linking, *objects, "-o", "module.so"], folder)
        return folder / "module.so"

    def _stored(self, unit: units.Unit) -> Path:
        return cache.folder() / "objects" / f"{self.digest(unit.text, HOT if unit.is_hot else COLD)}.o"

    def _object(self, unit: units.Unit, options: list[str], folder: Path) -> str:
        stored = self._stored(unit)
        target = folder / stored.name
        if code := _read_intact(stored):
            target.write_bytes(code)
        else:
            target.with_suffix(".cpp").write_bytes(unit.text.encode("latin-1"))
            call([*self._command, *options, "-c", target.with_suffix(".cpp").name, "-o", target.name], folder)
        _store(stored, target.read_bytes())
        return target.name


def _store(target: Path, code: bytes) -> None:
    cache.write(target, code)
    cache.write(target.with_suffix(".digest"), cache.digest(code).encode())


def _read_intact(path: Path) -> bytes | None:
    try:
        code = path.read_bytes()
        return code if path.with_suffix(".digest").read_bytes() == cache.digest(code).encode() else None
    except OSError:
        return None


def _load(name: str, path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"{name}.{MODULE}", path)
    if spec is None or spec.loader is None:
        raise DatalogError(f"cannot load the compiled program {path}")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
