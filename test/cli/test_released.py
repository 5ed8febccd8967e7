"""What version 0.1 wrote still opens, and means the same. Its files are never made again."""

import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from archive import contents, dicom, table, tissue
from conftest import microcalc

RELEASED = Path(__file__).parent / "fixtures" / "version-0.1"


def write_images(folder):
    """The images that truth.csv lists."""
    for number in range(12):
        centres = [(100, 100), (160, 120), (130, 170)][: number % 3 + number // 9]
        tags = {"SOPInstanceUID": f"2.25.{number}", "ImageLaterality": "LR"[number % 2]}
        dicom(folder / f"v{number}.dcm", tissue(number, centres, (260, 260)), **tags)


@pytest.fixture
def copy(tmp_path, monkeypatch):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_its_model_predicts_the_same(copy):
    microcalc("predict", "features.csv", "--model", "site.model", "-o", "now.csv")
    then, now = table("predicted.csv"), table("now.csv")
    some = then.calcification_count > 0
    assert 0 < some.sum() < len(some) and now.probability[~some].isna().all()
    assert list(now.probability[some]) == pytest.approx(list(then.probability[some]), rel=1e-6)


@pytest.mark.parametrize("run", ["searched", "marked"])
def test_its_results_score_the_same(copy, run):
    microcalc("score", run, "--truth", "truth.csv", "--tiles", 0, "-o", "scores")
    then, now = (json.loads(Path(path).read_text()) for path in (f"{run}-summary.json", "scores/summary.json"))
    figures = then.keys() - {"caveats", "tool_version"}
    assert {"froc", "dice"} & figures and {name: now[name] for name in figures} == {
        name: then[name] for name in figures
    }


def test_a_rerun_in_its_folder_keeps_the_names_and_the_tables(copy):
    write_images(copy)
    before = contents(copy / "searched")
    microcalc("analyze", "truth.csv", "--search", "--write", "tables", "-o", "searched")
    assert list(table("searched/cases.csv").case) == list(table("searched/cases.kept-1.csv").case)
    assert (copy / "searched" / "clusters.kept-1.csv").read_bytes() == before["clusters.csv"]


def test_its_model_of_the_benign_class_gives_no_malignancy(copy):
    write_images(copy)
    assert "cancer" in microcalc("analyze", "v1.dcm", "--model", "benign.model", "-o", "out", status=1).stderr
    microcalc("predict", "features.csv", "--model", "benign.model", "-o", "now.csv")


def test_its_model_is_refused_for_images_with_the_step_to_upgrade(copy):
    write_images(copy)
    refusal = microcalc("analyze", "v1.dcm", "--model", "site.model", "-o", "out", status=1).stderr
    assert "revision=2" in refusal and "microcalc train" in refusal


def test_features_change_only_with_their_revision(copy):
    """If this fails, the detector or a feature has changed: raise FeatureRevision, and add a table of that revision."""
    write_images(copy)
    microcalc("features", "truth.csv", "-o", "now.csv")
    now = table("now.csv")
    revision = re.search(r"revision=(\d+)", now.measurement[0])[1]
    then = table(RELEASED.parent / f"features-revision-{revision}.csv")
    names = re.findall(r"^\| `(\w+)`", microcalc("--list-features").stdout, re.MULTILINE)
    pd.testing.assert_frame_equal(now[names], then[names], rtol=1e-5)
