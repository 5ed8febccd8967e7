"""Stages and other detectors enter the main job through --candidates."""

import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
from conftest import microcalc

SPECKS = np.array([(150 + 14 * (k % 4), 130 + 14 * (k // 4)) for k in range(12)])


def save(path, pixels):
    image = sitk.GetImageFromArray(pixels)
    image.SetSpacing([0.1, 0.1])
    sitk.WriteImage(image, str(path))


def findings(folder, *options):
    microcalc("analyze", "view.nrrd", "--min-confidence", 0, "-o", "out", *options, cwd=folder)
    return pd.read_csv(folder / "out" / "clusters.csv")


@pytest.fixture
def folder(tmp_path):
    y, x = np.indices((300, 340))
    pixels = np.random.default_rng(0).normal(2000, 12, x.shape)
    pixels += sum((40 + 15 * k) * np.exp(-((x - cx) ** 2 + (y - cy) ** 2) / 6) for k, (cx, cy) in enumerate(SPECKS))
    save(tmp_path / "view.nrrd", pixels.astype(np.float32))
    return tmp_path


def test_the_stages_chain_to_the_findings_and_scores_of_analyze(folder):
    microcalc("enhance", "view.nrrd", "enhanced.nrrd", cwd=folder)
    microcalc("candidates", "enhanced.nrrd", "candidates.nrrd", cwd=folder)
    microcalc("filter-clusters", "candidates.nrrd", "clusters.nrrd", cwd=folder)
    microcalc("segment", "view.nrrd", "segmented.nrrd", cwd=folder)
    expected = findings(folder)
    assert expected.calcification_count[0] >= 8
    for stage in ["clusters.nrrd", "segmented.nrrd"]:
        pd.testing.assert_frame_equal(findings(folder, "--candidates", stage), expected)


def test_another_detectors_probabilities_are_grouped_and_scored(folder):
    confidences = []
    for level in [0.55, 1]:
        probabilities = np.full((300, 340), 0.2, np.float32)
        for x, y in SPECKS[-4:]:
            probabilities[y - 1 : y + 2, x - 1 : x + 2] = level
        save(folder / "theirs.nrrd", probabilities)
        (row,) = findings(folder, "--candidates", "theirs.nrrd").itertuples()
        assert (row.calcification_count, row.outlines) == (4, "user") and 0 < row.malignancy < 1
        assert [row.x, row.y] == pytest.approx(SPECKS[-4:].mean(axis=0))
        confidences.append(row.confidence)
    assert confidences[0] < confidences[1]

    save(folder / "mask.nrrd", np.uint8(255) * (probabilities == 1))
    (folder / "cases.csv").write_text("image,candidates\nview.nrrd,mask.nrrd\n")
    microcalc("analyze", "cases.csv", "-o", "listed", cwd=folder)
    assert list(pd.read_csv(folder / "listed" / "clusters.csv").confidence) == [confidences[1]]


def test_candidates_of_another_size_fail_by_name(folder):
    save(folder / "small.nrrd", np.eye(20, dtype=np.uint8))
    done = microcalc("analyze", "view.nrrd", "--candidates", "small.nrrd", "-o", "out", cwd=folder, status=1)
    assert "small.nrrd" in done.stderr
