"""The installed tree, once moved, serves the examples as an outside CMake project."""

import io
import subprocess

import pandas as pd
import pytest
from conftest import BUILD, ROOT


def run(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    prefix = (folder / "first").rename(folder / "moved prefix")
    run("cmake", "-S", ROOT / "examples", "-B", folder, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)
    run(prefix / "bin" / "microcalc", "phantom", "-o", folder, "--spacing", 0.1)
    image = folder / pd.read_csv(folder / "truth.csv").query("label == 'malignant'").image.iloc[0]
    run(prefix / "bin" / "microcalc", "analyze", image, "-o", folder / "results")
    return folder, image, pd.read_csv(folder / "results" / "clusters.csv")


def test_the_module_needs_only_itk(outside):
    program = outside[0] / "SegmentSpecks"
    found = pd.read_csv(io.StringIO(run(program))).to_numpy() / 0.07
    for speck in [(100, 100), (130, 110), (150, 140), (110, 150), (125, 130)]:
        assert abs(found - speck).max(axis=1).min() < 0.5
    # Near the specks the count is exact. Elsewhere the segmentation keeps any spot with a probability of 0.15, so it
    # has about 0.2 false positives per cm2 of a normal breast. On these 3.2 cm2, a Poisson count with that mean is at
    # most 2 with a probability of 0.97. Only grouping, which this example leaves out, removes them.
    among = (abs(found - 125) < 60).all(axis=1)
    assert among.sum() == 5
    assert (~among).sum() <= 2
    libraries = run("ldd", program).lower()
    assert "moved prefix" in libraries
    assert not any(name in libraries for name in ("libvtk", "boost", "libdcm", "analysis"))


@pytest.mark.parametrize("example", ["ChainFilters", "AnalyzeImage"])
def test_examples_give_the_findings_of_analyze(outside, example):
    folder, image, expected = outside
    found = pd.read_csv(io.StringIO(run(folder / example, image)))
    assert len(found) == 2
    pd.testing.assert_frame_equal(found, expected[found.columns], check_dtype=False, rtol=1e-5, atol=1e-9)
