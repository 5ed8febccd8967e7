"""No run replaces what someone has changed, or what it did not write."""

import shutil
import subprocess
import zipfile

import cv2
import pytest
from archive import contents, dicom, table, tissue
from conftest import PROGRAM, microcalc


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("options", [[], ["--min-confidence", 0.3]])
def test_edits_are_kept_under_another_name(tmp_path, options):
    out = tmp_path / "out"
    microcalc("analyze", dicom(tmp_path / "a.dcm", tissue()), "-o", out)
    for round in (1, 2):
        edits = {
            "a/calcifications.seg.nrrd": b"corrected %d" % round,
            "clusters.csv": (out / "clusters.csv").read_bytes().splitlines(True)[0],
        }
        for name, edit in edits.items():
            (out / name).write_bytes(edit)
        said = microcalc("analyze", "a.dcm", "-o", out, "--quiet", *options).stderr
        for name, edit in edits.items():
            kept = out / name.replace(".", f".kept-{round}.", 1)
            assert kept.read_bytes() == edit != (out / name).read_bytes() and kept.name in said
    assert len(list(out.rglob("*.kept-*"))) == 4


def test_a_case_that_fails_in_a_rerun_keeps_its_results(tmp_path):
    cv2.imwrite("a.png", tissue())
    microcalc("analyze", "a.png", "--spacing", 0.1, "-o", "out")
    before = contents(tmp_path / "out")
    microcalc("analyze", "a.png", "-o", "out", status=1)
    assert {name: data for name, data in before.items() if name[:2] == "a/"}.items() <= contents(
        tmp_path / "out"
    ).items()
    assert "Reusing 1" in microcalc("analyze", "a.png", "--spacing", 0.1, "-o", "out").stderr
    assert contents(tmp_path / "out") == before


def test_another_archive_with_the_same_file_names(tmp_path):
    out = tmp_path / "out"
    microcalc("analyze", dicom(tmp_path / "first" / "a.dcm", tissue(1)), "-o", out)
    first, cases = contents(out / "a"), (out / "cases.csv").read_bytes()
    microcalc("analyze", dicom(tmp_path / "second" / "a.dcm", tissue(2)), "-o", out)
    assert contents(out / "a") == first and (out / "cases.kept-1.csv").read_bytes() == cases
    assert list(table(out / "cases.csv").case) == ["a-2"]

    # As when a second disc is mounted where the first was.
    microcalc("analyze", dicom(tmp_path / "first" / "a.dcm", tissue(3), SOPInstanceUID="2.25.3"), "-o", out)
    assert contents(out / "a") == first and list(table(out / "cases.csv").case) == ["a-3"]
    shutil.move(tmp_path / "second", tmp_path / "moved")
    microcalc("analyze", "first", "moved", "-o", out)
    assert list(table(out / "cases.csv").case) == ["a-3", "a-2"]


COMMANDS = {
    "features.csv": "features m.csv -o {}",
    "predicted.csv": "predict features.csv -o {}",
    "site.model": "train features.csv --learner bayes -o {}",
    "mask.png": "segment a.dcm {}",
    "mask.pgm": "segment a.dcm {}",
    "grey.tif": "enhance a.dcm {}",
    "grey.nrrd": "enhance a.dcm {}",
    "grey.nii.gz": "enhance a.dcm {}",
    "grey.mhd": "enhance a.dcm {}",
    "preview.png": "enhance a.dcm grey.nrrd --preview {}",
}


def test_an_output_replaces_only_a_file_of_its_kind(tmp_path):
    dicom(tmp_path / "a.dcm", tissue())
    (tmp_path / "m.csv").write_text("image,roi,label\na.dcm,whole,benign\na.dcm,whole,malignant\n")
    cv2.imwrite("mammogram.png", tissue())
    for name, command in COMMANDS.items():
        for _ in range(2):
            microcalc(*command.format(name).split())
        for content in [b"image,label\nb.png,benign\n", (tmp_path / "mammogram.png").read_bytes()]:
            (other := tmp_path / f"users-{name}").write_bytes(content)
            assert "is not replaced" in microcalc(*command.format(other.name).split(), status=2).stderr
            assert other.read_bytes() == content


@pytest.mark.parametrize("extension", ["png", "pgm", "tif", "nii.gz"])
def test_candidates_keep_their_method_in_every_format(tmp_path, extension):
    microcalc("enhance", dicom(tmp_path / "a.dcm", tissue()), "enhanced.nrrd")
    microcalc("candidates", "enhanced.nrrd", f"candidates.{extension}")
    microcalc("filter-clusters", f"candidates.{extension}", "chained.png", "--spacing", 0.1)
    microcalc("segment", "a.dcm", "whole.png")
    assert cv2.imread("whole.png").any() and (cv2.imread("chained.png") == cv2.imread("whole.png")).all()


def test_processes_with_one_id_write_side_by_side(tmp_path):
    alone = ["unshare", "--map-root-user", "--pid", "--fork"]
    if subprocess.run([*alone, "true"], capture_output=True).returncode != 0:
        pytest.skip("a process cannot have a namespace of its own here")
    dicom(tmp_path / "a.dcm", tissue(shape=(1500, 1500)))
    runs = [subprocess.Popen([*alone, PROGRAM, "enhance", "a.dcm", f"out/{number}.nrrd"]) for number in range(8)]
    assert [run.wait() for run in runs] == [0] * 8
    assert len(contents(tmp_path / "out")) == 8 and len(set(contents(tmp_path / "out").values())) == 1


def test_a_run_that_analyzes_nothing_fails_but_a_shard_does_not(tmp_path):
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile("in/study.zip", "w") as packed:
        packed.write(dicom(tmp_path / "a.dcm", tissue()))
    said = microcalc("analyze", "in", "-o", "out", "--quiet", status=1).stderr
    assert "nothing could be analyzed" in said and "Unpack" in said
    assert "report.html" not in microcalc("analyze", "in", "-o", "out", status=1).stderr
    microcalc("analyze", "in", "-o", "out", "--shard", "1/2")
