"""Builds the solver's C++ core. Everything else is in pyproject.toml."""

import os
from pathlib import Path

from pybind11.setup_helpers import ParallelCompile, Pybind11Extension, has_flag
from setuptools import setup
from setuptools.command.build_ext import build_ext

CORE = Path("engine/core")
IS_WINDOWS = os.name == "nt"


class BuildCore(build_ext):
    def build_extensions(self) -> None:
        if not has_flag(self.compiler, "/std:c++17" if IS_WINDOWS else "-std=c++17"):
            raise SystemExit(
                "Ramekin's solver needs a C++17 compiler, and none was found: "
                "install g++, Xcode's command line tools or Microsoft's C++ Build Tools."
            )
        super().build_extensions()


ParallelCompile().install()
setup(
    cmdclass={"build_ext": BuildCore},
    ext_modules=[
        Pybind11Extension(
            "ramekin.engine._core",
            sorted(path.as_posix() for path in CORE.glob("*.cpp")),
            depends=sorted(path.as_posix() for path in CORE.glob("*.hpp")),
            cxx_std=17,
            extra_compile_args=["/utf-8"] if IS_WINDOWS else ["-O2"],
        )
    ],
)
