"""The installed tree, once moved, serves the examples as an outside CMake project."""

import io
import subprocess

import cv2
import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
from conftest import BUILD, ROOT, microcalc


def run(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def outside(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    prefix = (folder / "first").rename(folder / "moved prefix")
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_STANDARD=17"]  # The oldest that the headers serve.
    run("cmake", "-S", ROOT / "examples", "-B", folder, "-G", "Ninja", *options)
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


def test_stock_filters_keep_and_draw_the_confident_findings(outside):
    folder, image, _ = outside
    microcalc("analyze", image, "--min-confidence", 0, "--write", "tables", "-o", folder / "all")
    confidence = pd.read_csv(folder / "all" / "clusters.csv").set_index("cluster").confidence
    specks = pd.read_csv(folder / "all" / "calcifications.csv")
    assert confidence.min() < confidence.max()
    for least in [0, confidence.mean(), 2]:
        run(folder / "DrawConfidentFindings", image, least, folder / "drawn.png")
        coloured = np.ptp(cv2.imread(str(folder / "drawn.png")), axis=2) > 0
        kept = specks[specks.cluster.map(confidence) >= least]
        assert coloured.sum() == round(kept.area_mm2.sum() / 0.1**2)


def test_a_stock_detector_takes_the_place_of_ours(outside):
    folder = outside[0]
    specks = np.array([(150 + 14 * (k % 4), 130 + 14 * (k // 4)) for k in range(12)])
    y, x = np.indices((300, 340))
    pixels = np.random.default_rng(0).normal(2000, 12, x.shape)
    # Ours would find all twelve. The threshold leaves the brighter eight.
    for k, (cx, cy) in enumerate(specks):
        pixels += (900 if k < 8 else 200) * np.exp(-((x - cx) ** 2 + (y - cy) ** 2) / 6)
    sitk.WriteImage(spaced(pixels), str(folder / "specks.nrrd"))
    found = pd.read_csv(io.StringIO(run(folder / "TopHatDetector", folder / "specks.nrrd", 500)))
    assert list(found.calcification_count) == [8] and 0 < found.malignancy[0] < 1
    assert found[["x", "y"]].to_numpy()[0] == pytest.approx(specks[:8].mean(axis=0), abs=0.5)


def spaced(pixels):
    image = sitk.GetImageFromArray(pixels.astype(np.float32))
    image.SetSpacing([0.1, 0.1])
    return image
