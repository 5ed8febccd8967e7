"""Has CMake build the Python package's compiled part. pyproject.toml holds the rest."""

import os
import re
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = str(ROOT / "build-wheel")
        options = ["-DCMAKE_BUILD_TYPE=Release", "-DMICROCALC_BUILD_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
        self.spawn(["cmake", "-S", str(ROOT), "-B", folder, "-G", "Ninja", *options])
        self.spawn(["cmake", "--build", folder, "--target", "_core", "--parallel", str(len(os.sched_getaffinity(0)))])
        prefix = os.path.abspath(self.build_lib)
        self.spawn(["cmake", "--install", folder, "--component", "wheel", "--strip", "--prefix", prefix])


setup(
    version=re.findall(r"project\(\w+ VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("microcalc._core", [])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build-wheel/setuptools"}},
)
