"""Builds the solver's C++ core. Everything else is in pyproject.toml."""

import os
from pathlib import Path

from pybind11.setup_helpers import ParallelCompile, Pybind11Extension
from setuptools import setup

CORE = Path("engine/core")

ParallelCompile().install()
setup(
    ext_modules=[
        Pybind11Extension(
            "ramekin.engine._core",
            sorted(path.as_posix() for path in CORE.glob("*.cpp")),
            depends=sorted(path.as_posix() for path in CORE.glob("*.hpp")),
            cxx_std=17,
            extra_compile_args=[] if os.name == "nt" else ["-O2"],
        )
    ]
)
