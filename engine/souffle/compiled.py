"""Compiles a program once into a cached Python module over Soufflé's C++ interface."""

import functools
import importlib.util
import os
import shlex
import sys
import sysconfig
import tempfile
from pathlib import Path
from types import ModuleType

from ramekin.engine import cache
from ramekin.engine.errors import DatalogError
from ramekin.engine.souffle.bridge import Tables
from ramekin.engine.souffle.tool import Souffle, call, run_souffle
from ramekin.engine.souffle.translation import Translation

BINDING = Path(__file__).with_name("binding.cpp")
FLAGS = ["-std=c++17", "-O1", "-w", "-shared", "-fPIC", "-fvisibility=hidden", "-fwrapv"]
DEFINES = ["-DRAM_DOMAIN_SIZE=64", "-D__EMBEDDED_SOUFFLE__"]


def run_compiled(souffle: Souffle, translation: Translation, facts: Tables, outputs: list[str]) -> Tables:
    # Every exported relation adds to the time to compile, but no program is compiled more than twice.
    exported = translation.ends if set(outputs).issubset(translation.ends) else translation.stored
    module = _module(souffle, translation, tuple(exported))
    tables: Tables = module.run(facts, list(translation.bridge.tables("out", outputs)))
    return tables


@functools.lru_cache(maxsize=4)
def _module(souffle: Souffle, translation: Translation, exported: tuple[str, ...]) -> ModuleType:
    text = translation.text(list(exported))
    compiler = shlex.split(os.environ.get("CXX") or "c++")
    recipe = "\0".join([text, BINDING.read_text("utf-8"), souffle.version, *compiler, *FLAGS])
    name = f"souffle_{cache.digest(recipe.encode())}"
    target = cache.folder() / "modules" / f"{name}{sysconfig.get_config_var('EXT_SUFFIX')}"
    if _is_intact(target):
        return _load(name, target)
    with tempfile.TemporaryDirectory(prefix="ramekin-") as folder:
        built = _build(souffle, compiler, text, name, Path(folder))
        cache.write(target, built.read_bytes())
        cache.write(target.with_suffix(".digest"), cache.digest(built.read_bytes()).encode())
        return _load(name, built)


def _is_intact(module: Path) -> bool:
    try:
        return module.with_suffix(".digest").read_bytes() == cache.digest(module.read_bytes()).encode()
    except OSError:
        return False


def _build(souffle: Souffle, compiler: list[str], text: str, name: str, folder: Path) -> Path:
    try:
        import pybind11
    except ImportError:
        raise DatalogError("the souffle-compiled engine needs pybind11: pip install pybind11") from None
    run_souffle(souffle, text, folder, "-g", "program.cpp")
    # Soufflé puts a whole stratum in one function, with a lambda for each rule. Inlining thousands of them
    # into it is more than a compiler can bear.
    source = folder / "program.cpp"
    source.write_bytes(source.read_bytes().replace(b"\n[&](){\n", b"\n[&]() __attribute__((noinline)) {\n"))
    includes = [
        folder,
        souffle.command.parent.parent / "include",
        pybind11.get_include(),
        sysconfig.get_path("include"),
    ]
    linking = ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
    options = [*FLAGS, *DEFINES, f"-DMODULE_NAME={name}", *(f"-I{path}" for path in includes), *linking]
    call([*compiler, *options, BINDING, "-o", "module.so"], folder)
    return folder / "module.so"


def _load(name: str, path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise DatalogError(f"cannot load the compiled program {path}")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
