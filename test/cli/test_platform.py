"""What each operating system does in its own way: names of files, worker processes and resuming.

scripts/check-packages runs this on each package too, with MICROCALC_REFERENCE set to a build on the system's libraries.
"""

import os
import subprocess
import time
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import pytest
from archive import dicom, small_archive, table, tables, tissue, write_nrrd
from conftest import PROGRAM, microcalc
from pydicom import uid

FOLDER = "Données de Müller 乳房"


def processes():
    """The ids of the programs that `start` began, and of their workers."""
    found = []
    for path in Path("/proc").glob("[0-9]*"):
        try:
            if f"MICROCALC_TEST={os.getpid()}\0".encode() in (path / "environ").read_bytes():
                found += [int(path.name)] if b"microcalc" in (path / "comm").read_bytes() else []
        except OSError:
            continue
    return sorted(found)


def start(*arguments):
    env = os.environ | {"MICROCALC_TEST": str(os.getpid())}
    return subprocess.Popen([PROGRAM, *map(str, arguments)], env=env, stderr=subprocess.PIPE, text=True)


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_accents_and_spaces_in_every_path(tmp_path):
    folder, pixels = tmp_path / FOLDER, tissue()
    dicom(folder / "été 1.dcm", pixels, SpecificCharacterSet="ISO_IR 100", PatientID="Ørsted")
    dicom(folder / "été 2.dcm", pixels, uid.DeflatedExplicitVRLittleEndian)
    write_nrrd(folder / "été 3.nrrd", pixels[None], np.diag([0.1, 0.1, 1]))
    for name in ("été 4.png", "été 5.tif", "été 6.pgm"):
        cv2.imwrite(str(folder / name), pixels)
    cv2.imwrite(str(folder / "été 7.jpg"), (pixels - 1800).clip(0, 765) // 3, [cv2.IMWRITE_JPEG_QUALITY, 100])
    names = sorted(path.name for path in folder.iterdir())
    (folder / "liste à jour.csv").write_text("image,spacing\n" + "".join(f"{name},0.1\n" for name in names))

    out, key = folder / "résultats finaux", folder / "clé.csv"
    microcalc("analyze", folder / "liste à jour.csv", "-o", out, "--write", "all", "--key", key, "--jobs", 2)
    cases = table(out / "cases.csv")
    assert list(cases.image) == names and set(cases.status) == {"ok"} and table(key).patient_id[0] == "Ørsted"
    assert list(table(out / "clusters.csv").calcifications) == [12] * 7 and cases.suspicion[:6].nunique() == 1
    assert "Reusing 7" in microcalc("analyze", folder / "liste à jour.csv", "-o", out, "--write", "all").stderr
    microcalc("segment", folder / names[0], folder / "masque é.nrrd")
    microcalc("features", folder / names[0], "-o", folder / "mesures é.csv")
    assert list(table(folder / "mesures é.csv").calcification_count) == [12]


def test_a_killed_run_leaves_no_worker_and_goes_on(tmp_path):
    archive = small_archive(tmp_path / FOLDER, 24)
    microcalc("analyze", archive, "-o", tmp_path / "whole", "--jobs", 1, status=1)
    run = start("analyze", archive, "-o", tmp_path / "out", "--jobs", 3)
    wait_for(lambda: len(list((tmp_path / "out").glob("[!.]*/result.json"))) >= 2)
    assert len(processes()) == 4
    run.kill()
    wait_for(lambda: not processes())
    run.communicate()
    assert not (tmp_path / "out" / "cases.csv").exists()
    assert "Reusing" in microcalc("analyze", archive, "-o", tmp_path / "out", "--jobs", 3, status=1).stderr
    assert tables(tmp_path / "out") == tables(tmp_path / "whole")


def test_a_second_run_in_a_folder_is_refused(tmp_path):
    image, out = dicom(tmp_path / "view.dcm", tissue()), tmp_path / "out"
    (tmp_path / "long.csv").write_text("image,roi\n" + "view.dcm,whole\n" * 5000)
    with start("analyze", tmp_path / "long.csv", "-o", out, "--jobs", 1) as run:
        try:
            wait_for((out / ".microcalc-analyze").exists)
            assert "another run" in microcalc("analyze", image, "-o", out, status=1).stderr
        finally:
            run.kill()
    wait_for(lambda: not processes())


def test_a_changed_image_is_analyzed_again(tmp_path):
    image = dicom(tmp_path / "view.dcm", tissue())
    microcalc("analyze", image, "-o", tmp_path / "out")
    dicom(image, tissue(0, []))
    assert "Reusing" not in microcalc("analyze", image, "-o", tmp_path / "out").stderr
    assert table(tmp_path / "out" / "clusters.csv").empty


def test_a_worker_that_overruns_is_stopped(tmp_path):
    image = dicom(tmp_path / "large.dcm", np.tile(tissue(), (10, 10)))
    done = microcalc("analyze", image, "-o", tmp_path / "out", "--time-limit", 0.01, "--jobs", 1, status=1)
    assert "--time-limit" in done.stderr


def test_a_package_gives_the_findings_of_a_build_from_source(tmp_path):
    if "MICROCALC_REFERENCE" not in os.environ:
        pytest.skip("MICROCALC_REFERENCE is not set")
    reference = [os.environ["MICROCALC_REFERENCE"]]
    subprocess.run([*reference, "phantom", "-o", tmp_path / "study"], check=True)
    inputs = sorted((tmp_path / "study").glob("*.dcm"))
    if "MICROCALC_DATA" in os.environ:
        data = Path(os.environ["MICROCALC_DATA"])
        inputs += [data / "mammograms", *sorted((data / "cbis-ddsm-calc").rglob("*.jpg"))[:10]]
    options = ["analyze", *inputs, "--spacing", "0.05", "--min-confidence", "0", "--write", "tables,inventory", "-o"]
    subprocess.run([*reference, *options, tmp_path / "theirs"], check=True)
    microcalc(*options, tmp_path / "ours")
    for name in ("cases", "clusters", "calcifications", "inventory"):
        ours, theirs = (table(tmp_path / run / f"{name}.csv") for run in ("ours", "theirs"))
        assert len(theirs) > 0
        # Another system's functions may differ in the last bit, which can break a tie where the model ranks a feature.
        scores = theirs.columns.intersection(["malignancy", "lesion_malignancy", "suspicion"])
        rest = theirs.columns.difference(["image", *scores])
        pd.testing.assert_frame_equal(ours[rest], theirs[rest], rtol=1e-6, atol=1e-9)
        assert np.allclose(ours[scores], theirs[scores], rtol=0, atol=0.001, equal_nan=True)
