"""Puts the toolkit's programs in the Python package. pyproject.toml holds the rest."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent


def build_toolkit() -> Path:
    """On the system's libraries if it has them all, and otherwise by the superbuild."""
    folder = ROOT / "build-wheel" / "system"
    configure = ["cmake", "-S", str(ROOT), "-G", "Ninja", "-DCMAKE_INSTALL_LIBDIR=lib", "-B"]
    if subprocess.run([*configure, str(folder)]).returncode != 0:
        print("The system lacks a library, so all of them are built from source. This takes up to an hour.")
        folder = folder.with_name("superbuild")
        subprocess.run(
            [*configure, str(folder), "-DMICROCALC_SUPERBUILD=ON", "-DMICROCALC_BUILD_VIEWER=OFF"], check=True
        )
    subprocess.run(["cmake", "--build", str(folder)], check=True)
    return folder


class BuildWithToolkit(build_py):  # type: ignore[misc]
    def run(self) -> None:
        super().run()
        folder = os.environ.get("MICROCALC_BUILD") or build_toolkit()
        native = Path(self.build_lib).resolve() / "microcalc" / "native"
        shutil.rmtree(native, ignore_errors=True)
        subprocess.run(
            ["cmake", "--install", folder, "--component", "programs", "--strip", "--prefix", native], check=True
        )


class WheelForAnyPython(bdist_wheel):  # type: ignore[misc]
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


class PlatformDistribution(Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


setup(
    version=re.findall(r"project\(\w+ VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    distclass=PlatformDistribution,
    scripts=["python/bin/microcalc"],
    cmdclass={"build_py": BuildWithToolkit, "bdist_wheel": WheelForAnyPython},
    options={"build": {"build_base": "build-wheel/setuptools"}},
)
