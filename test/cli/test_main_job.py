"""From a DICOM study to scored clusters, and the guides that lead there."""

import json
import re
import subprocess

import cv2
import numpy as np
import pandas as pd
import pydicom
import pytest
from conftest import PROGRAM, ROOT, microcalc


def circles(truth):
    return truth.roi.str.removeprefix("circle:").str.split(",", expand=True).astype(float).to_numpy()


@pytest.fixture(scope="module")
def studies(tmp_path_factory):
    """A manifest of six phantoms, with distractors."""
    folder = tmp_path_factory.mktemp("studies")
    truths = []
    for seed in range(21, 27):
        microcalc("phantom", "-o", folder / str(seed), "--seed", seed, "--spacing", 0.1, "--distractors")
        truth = pd.read_csv(folder / str(seed) / "truth.csv")
        truths.append(truth.assign(image=f"{seed}/" + truth.image))
    pd.concat(truths).to_csv(folder / "truth.csv", index=False)
    return folder


def test_the_default_phantom_gives_its_clusters_and_no_others(tmp_path):
    microcalc("phantom", "-o", tmp_path / "study")
    microcalc("analyze", tmp_path / "study", "-o", tmp_path / "results")
    truth = pd.read_csv(tmp_path / "study" / "truth.csv").dropna(subset=["roi"])
    found = pd.read_csv(tmp_path / "results" / "clusters.csv")
    assert len(found) == len(truth) == 4
    scores = {"benign": [], "malignant": []}
    for image, label, (x, y, radius) in zip(truth.image, truth.label, circles(truth), strict=True):
        near = found[(found.case + ".dcm" == image) & (np.hypot(found.x - x, found.y - y) < radius)]
        scores[label].append(near.malignancy.item())
    assert min(scores["malignant"]) > max(scores["benign"])
    assert found.reasons.str.count(r"benign .*? malignant").eq(6).all()
    effects = found.reasons.str.extractall(r"(?:^|\| )\w+ ([+-][\d.]+)")[0].astype(float).groupby(level=0).sum()
    assert list(effects) == pytest.approx(list(found.malignancy), abs=0.004)
    assert found.other_views.notna().all()


def test_a_seed_gives_the_same_files_and_replaces_only_a_phantom(tmp_path):
    for folder, jobs in (("a", 1), ("b", 2), ("b", 2)):
        microcalc("phantom", "-o", tmp_path / folder, "--spacing", 0.2, "--jobs", jobs)
    assert all(path.read_bytes() == (tmp_path / "b" / path.name).read_bytes() for path in (tmp_path / "a").iterdir())
    view = pydicom.dcmread(tmp_path / "a" / "LMLO.dcm")
    assert (view.ImageLaterality, view.ViewPosition, view.ImagerPixelSpacing) == ("L", "MLO", [0.2, 0.2])
    view.PatientID = "12345"
    view.save_as(tmp_path / "a" / "LMLO.dcm")
    assert "LMLO.dcm" in microcalc("phantom", "-o", tmp_path / "a", status=1).stderr


def test_distractors_make_few_findings(studies, tmp_path):
    microcalc("analyze", studies / "truth.csv", "--search", "--write", "tables", "-o", tmp_path / "results")
    microcalc("score", tmp_path / "results", "--truth", studies / "truth.csv", "-o", tmp_path / "scores")
    reported = pd.read_csv(tmp_path / "scores" / "froc.csv").max()
    assert reported.sensitivity >= 0.95
    assert reported.false_per_image <= 0.25


def test_the_guide_for_a_sites_own_cases(studies, tmp_path):
    truth = pd.read_csv(studies / "truth.csv").dropna(subset=["roi"])
    truth.assign(image=[studies / image for image in truth.image]).to_csv(tmp_path / "lesions.csv", index=False)
    (tmp_path / "new-cases").symlink_to(studies / "21")
    guide = (ROOT / "docs" / "model-card.md").read_text().split("## Your own site")[1]
    commands = "\n".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL))
    subprocess.run(["bash", "-ec", commands], cwd=tmp_path, env={"PATH": f"{PROGRAM.parent}:/usr/bin"}, check=True)

    for model in ("recalibrated", "refitted"):
        assert pd.read_csv(tmp_path / model / "clusters.csv").malignancy.between(0, 1).all()
    microcalc("predict", tmp_path / "features.csv", "-o", tmp_path / "before.csv")
    microcalc(
        "predict", tmp_path / "features.csv", "--model", tmp_path / "recalibrated.model", "-o", tmp_path / "after.csv"
    )
    before, after = (pd.read_csv(tmp_path / name).probability for name in ("before.csv", "after.csv"))
    assert before.rank().equals(after.rank())
    # A logistic fit with a free intercept gives the table's own share on average.
    assert after.mean() == pytest.approx(0.5, abs=0.01)


def test_the_docs_define_every_feature():
    assert (ROOT / "docs" / "features.md").read_text().endswith(microcalc("--list-features").stdout)


def test_every_command_has_an_example():
    commands = re.findall(r"^  ([a-z-]+)  ", microcalc("--help").stdout, re.MULTILINE)
    assert {"analyze", "segment", "phantom"} <= set(commands)
    for command in commands:
        assert f"microcalc {command} " in microcalc(command, "--help").stdout.split("Example:")[1]
        assert f"`{command}" in (ROOT / "docs" / "commands.md").read_text()


def test_twelve_specks_in_a_real_view_are_one_cluster(data, tmp_path):
    subprocess.run(["dcmdjpeg", data / "mammograms" / "ge-senographe-jpeg-lossless.dcm", tmp_path / "view"], check=True)
    view = pydicom.dcmread(tmp_path / "view")
    turns = np.arange(12)
    x, y = np.round([[1700], [1500]] + 9 * np.sqrt(turns + 0.5) * [np.cos(2.4 * turns), np.sin(2.4 * turns)]).astype(
        int
    )
    specks = np.zeros(view.pixel_array.shape)
    specks[y, x] = 3500
    view.PixelData = (view.pixel_array + cv2.GaussianBlur(specks, (0, 0), 1.4)).astype("<u2").tobytes()
    view.save_as(tmp_path / "view")

    microcalc("analyze", tmp_path / "view", "-o", tmp_path / "results")
    found = pd.read_csv(tmp_path / "results" / "clusters.csv")
    near = found[np.hypot(found.x - 1700, found.y - 1500) < 100]
    assert list(near.cluster) == [1]
    assert near.calcifications.item() == pytest.approx(12, abs=1)


def test_the_embedded_recipe_on_unseen_patients(data, tmp_path):
    microcalc("features", data / "cbis-ddsm-calc" / "manifest.csv", "-o", tmp_path / "features.csv")
    microcalc("evaluate", tmp_path / "features.csv", "--learner", "default", "--folds", 5, "-o", tmp_path / "folds")
    summary = json.loads((tmp_path / "folds" / "summary.json").read_text())
    assert summary["auc"] >= 0.81
    assert summary["calibration_error"] < 0.05

    model = json.loads((ROOT / "models" / "malignancy.model").read_bytes().split(b"\n")[1])
    microcalc("predict", tmp_path / "features.csv", "-o", tmp_path / "fitted.csv")
    assert model["training"]["patients"] == 602
    assert pd.read_csv(tmp_path / "fitted.csv").probability.mean() == pytest.approx(544 / 1546, abs=0.03)


def test_the_search_on_film_that_it_was_not_fitted_on(data, tmp_path):
    microcalc("import", "mias", data / "mini-mias", "-o", tmp_path / "mias.csv")
    microcalc(
        "analyze", tmp_path / "mias.csv", "--search", "--min-confidence", 0, "--write", "tables", "-o", tmp_path / "r"
    )
    microcalc("score", tmp_path / "r", "--truth", tmp_path / "mias.csv", "-o", tmp_path / "scores")
    curve = pd.read_csv(tmp_path / "scores" / "froc.csv")
    assert curve.lesions_found[curve.false_per_image <= 0.5].max() >= 20
