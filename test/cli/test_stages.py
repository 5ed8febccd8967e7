"""The five stage commands, against NumPy, PyWavelets and each other."""

import importlib.util

import cv2
import numpy as np
import pandas as pd
import pytest
import pywt
import SimpleITK as sitk
from conftest import ROOT, microcalc

specification = importlib.util.spec_from_file_location("baseline", ROOT / "benchmark" / "baseline.py")
baseline = importlib.util.module_from_spec(specification)
specification.loader.exec_module(baseline)

SPACING = ("--spacing", 0.05)


def read(path):
    return cv2.imread(str(path), cv2.IMREAD_UNCHANGED)


def dice(a, b):
    if not a.any() and not b.any():
        return 1
    return 2 * ((a > 0) & (b > 0)).sum() / ((a > 0).sum() + (b > 0).sum())


@pytest.fixture
def crop(tmp_path):
    random = np.random.default_rng(4)
    specks = np.zeros((431, 517))
    specks[tuple(random.integers(150, 280, (2, 14)))] = 9000
    texture = cv2.GaussianBlur(random.normal(0, 3000, specks.shape), (0, 0), 12)
    grain = cv2.GaussianBlur(random.normal(0, 50, specks.shape), (0, 0), 0.7)
    cv2.imwrite(
        str(tmp_path / "crop.png"), (2000 + texture + grain + cv2.GaussianBlur(specks, (0, 0), 2.5)).astype("u2")
    )
    return tmp_path / "crop.png"


def test_enhancement_is_that_of_pywavelets(crop, tmp_path):
    weights = ("--horizontal-weight", 0.6, "--vertical-weight", 0.3, "--weight", 0.1)
    printed = microcalc("enhance", crop, tmp_path / "sharp.tif", *weights).stdout
    image = read(crop).astype(float)
    low, *levels = pywt.wavedec2(image, "bior4.4", "reflect", 3)
    boosted = [(1.6 * horizontal, 1.3 * vertical, 1.1 * diagonal) for horizontal, vertical, diagonal in levels]
    expected = pywt.waverec2([low, *boosted], "bior4.4", "reflect")[:431, :517]
    # PyWavelets mirrors its coarser levels a few samples further out.
    np.testing.assert_allclose(read(tmp_path / "sharp.tif")[40:-40, 40:-40], expected[40:-40, 40:-40], atol=0.01)

    def fish(bands):
        energies = [[np.log10(1 + np.mean((band * 255 / np.ptp(image)) ** 2)) for band in level] for level in bands]
        return np.array([1, 2, 4]) @ np.array(energies) @ [0.1, 0.1, 0.8]

    assert [float(line.split()[-1]) for line in printed.splitlines()] == pytest.approx(
        [fish(levels), fish(boosted)], rel=0.01
    )


def test_background_is_that_of_numpy(crop, tmp_path):
    microcalc("subtract-background", crop, tmp_path / "difference.tif")
    image = read(crop).astype(np.float32)
    np.testing.assert_allclose(read(tmp_path / "difference.tif"), image - baseline.background(image), atol=0.01)


def test_the_papers_method_is_that_of_numpy(crop, tmp_path):
    microcalc("segment", crop, tmp_path / "mask.png", "--method", "paper", *SPACING)
    assert dice(read(tmp_path / "mask.png"), baseline.segmented(read(crop), 0.05)) > 0.995


def test_the_papers_method_is_that_of_numpy_on_real_crops(data, tmp_path):
    for name in pd.read_csv(data / "cbis-ddsm-calc" / "manifest.csv").image[::80]:
        path = data / "cbis-ddsm-calc" / name
        microcalc("segment", path, tmp_path / "mask.png", "--method", "paper", *SPACING)
        assert dice(read(tmp_path / "mask.png"), baseline.segmented(read(path), 0.05)) > 0.95, name


@pytest.mark.parametrize("roi", [(), ("--roi", "circle:230,210,120")])
@pytest.mark.parametrize("method", ["adaptive", "paper"])
def test_the_stages_in_a_chain_equal_segment(crop, tmp_path, method, roi):
    microcalc("enhance", crop, tmp_path / "1.nrrd", *SPACING)
    microcalc("candidates", tmp_path / "1.nrrd", tmp_path / "2.nrrd", "--method", method, *roi)
    microcalc("filter-clusters", tmp_path / "2.nrrd", tmp_path / "3.png", *roi)
    microcalc("segment", crop, tmp_path / "all.png", "--method", method, *SPACING, *roi)
    assert read(tmp_path / "all.png").any()
    np.testing.assert_array_equal(read(tmp_path / "3.png"), read(tmp_path / "all.png"))


@pytest.mark.parametrize("command", ["enhance", "subtract-background", "candidates", "filter-clusters", "segment"])
def test_previews_are_drawn_and_inputs_kept(crop, tmp_path, command):
    before = crop.read_bytes()
    microcalc(command, crop, tmp_path / "out.nrrd", *SPACING, "--preview", tmp_path / "preview.png")
    assert read(tmp_path / "preview.png").std() > 10
    assert "overwrite" in microcalc(command, crop, tmp_path / "out.nrrd", *SPACING, "--preview", crop, status=2).stderr
    microcalc(command, crop, crop, *SPACING, status=2)
    assert crop.read_bytes() == before


def test_refusals_name_the_cure(crop, tmp_path):
    assert ".nrrd" in microcalc("subtract-background", crop, tmp_path / "clipped.png", status=2).stderr
    assert "--spacing" in microcalc("segment", crop, tmp_path / "mask.png", status=1).stderr
    assert "adaptive|paper" in microcalc("segment", crop, tmp_path / "mask.png", "--method", "best", status=2).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["crop.png"]


def test_a_preview_fills_its_height_with_the_roi_and_4_mm_around_it(tmp_path):
    square = np.zeros((2000, 2000), np.uint8)
    square[1000:1060, 1000:1060] = 255
    cv2.imwrite(str(tmp_path / "in.png"), square)
    options = ("--roi", "box:980,980,100,100", "--preview", tmp_path / "preview.png")
    microcalc("filter-clusters", tmp_path / "in.png", tmp_path / "out.png", *SPACING, *options)
    bright = read(tmp_path / "preview.png")[100:800, :860, 0] > 128
    assert bright.sum(axis=0).max() == pytest.approx(860 * 60 / (100 + 2 * 4 / 0.05), abs=2)


def test_air_is_enhanced_as_any_other_pixels_are(tmp_path):
    """Air of 0 is skipped, and air of 1 is not. The transform is linear, so the two differ by 1."""
    pixels = np.zeros((90, 701), np.float32)
    pixels[20:70, 283:402] = np.random.default_rng(1).uniform(100, 200, (50, 119))
    enhanced = []
    for air in (0, 1):
        sitk.WriteImage(sitk.GetImageFromArray(pixels + air), tmp_path / f"in{air}.nrrd")
        microcalc("enhance", tmp_path / f"in{air}.nrrd", tmp_path / f"{air}.nrrd")
        enhanced.append(sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / f"{air}.nrrd")) - air)
    assert np.abs(enhanced[0] - enhanced[1]).max() < 1e-3
