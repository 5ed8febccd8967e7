import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MICROCALC_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "bin" / "microcalc"
TOOLS = Path(sys.executable).parent
# Python 3.11, with slicer-core and NumPy 1.
SLICER_PYTHON = ROOT / "build" / "slicer-core" / "bin" / "python"


def microcalc(*arguments, status=0, **options):
    """Runs the program, and checks its exit status."""
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == status, done.stderr
    return done


@pytest.fixture(scope="session")
def data():
    """The folder of real mammograms. Tests that take it are skipped without one."""
    if not os.environ.get("MICROCALC_DATA"):
        pytest.skip("MICROCALC_DATA is not set")
    return Path(os.environ["MICROCALC_DATA"]).resolve()
