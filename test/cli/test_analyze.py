"""`analyze` and `features`, on tissue with clusters in known places."""

import gzip
import json
import os
import select
import signal
import subprocess
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
from archive import CENTRE, contents, dicom, table, tissue
from conftest import PROGRAM, microcalc
from scipy.io import arff

CIRCLE = f"circle:{CENTRE[0]},{CENTRE[1]},45"


@pytest.fixture
def study(tmp_path):
    """Four views in one series, with a cluster in both of the left ones, and one view of another patient."""
    folder = tmp_path / "Secretfolder"
    for seed, (side, view) in enumerate([("L", "CC"), ("L", "MLO"), ("R", "CC"), ("R", "MLO")]):
        pixels = tissue(seed, [CENTRE] if side == "L" else [])
        dicom(folder / "a" / f"{side}{view}.dcm", pixels, ImageLaterality=side, ViewPosition=view)
    dicom(folder / "b" / "LCC.dcm", tissue(9, []), PatientID="ASECRETID", StudyInstanceUID="1.1")
    return folder


def manifest(folder, text):
    for name, seed in [("a", 1), ("b", 2)]:
        cv2.imwrite(str(folder / f"{name}.png"), tissue(seed))
    (folder / "m.csv").write_text(text)
    return folder / "m.csv"


def test_a_study_is_searched(study, tmp_path):
    out = tmp_path / "out"
    done = microcalc("analyze", study, "-o", out)
    assert "Not a medical device" in done.stderr and str(out / "LCC" / "preview.png") in done.stderr.replace("\\", "/")

    cases = table(out / "cases.csv")
    assert cases[["case", "patient", "study", "side", "view", "clusters"]].values.tolist() == [
        ["LCC", "patient-1", "study-1", "L", "CC", 1],
        ["LMLO", "patient-1", "study-1", "L", "MLO", 1],
        ["RCC", "patient-1", "study-1", "R", "CC", 0],
        ["RMLO", "patient-1", "study-1", "R", "MLO", 0],
        ["LCC-2", "patient-2", "study-2", "L", "CC", 0],
    ]
    assert list(cases.malignancy.notna()) == list(cases.clusters > 0) and cases.suspicion.between(0, 1).all()
    breasts = table(out / "breasts.csv")
    assert list(breasts.suspicion) == list(cases.groupby(["study", "side"]).suspicion.max())

    clusters, specks = table(out / "clusters.csv"), table(out / "calcifications.csv")
    assert np.allclose(clusters[["x", "y"]], CENTRE, atol=5) and list(clusters.calcifications) == [12, 12]
    result = json.loads((out / "LCC" / "result.json").read_text())
    assert result["image"]["spacing_rule"] == "Imager Pixel Spacing" and result["format_version"] == 2
    (finding,) = result["findings"]
    assert finding["malignancy"] == clusters.malignancy[0] == cases.malignancy[0]
    features = {name: value for name, value in finding["features"].items() if value is not None}
    assert features == {name: clusters[name][0] for name in features} and len(features) >= 51

    header, packed = (out / "LCC" / "calcifications.seg.nrrd").read_bytes().split(b"\n\n", 1)
    assert b"sizes: 400 360 1" in header and b"Segment0_LabelValue:=1" in header
    labels = np.frombuffer(gzip.decompress(packed), np.uint8).reshape(360, 400)
    own = specks[specks.case == "LCC"]
    assert labels[own.y.round().astype(int), own.x.round().astype(int)].all()
    assert labels.sum() * 0.01 == pytest.approx(own.area_mm2.sum())
    assert cv2.imread(str(out / "LCC" / "preview.png")) is not None

    written = contents(out)
    written["cases.csv"] = cases.drop(columns="image").to_csv().encode()
    written["clusters.csv"] = clusters.drop(columns="image").to_csv().encode()
    for text in [*written.values(), done.stderr.encode(), done.stdout.encode()]:
        assert b"SECRET" not in text.upper() and b"19510317" not in text


def test_equal_runs_give_equal_bytes_even_inside_the_input(study):
    runs = []
    for jobs in [1, 3, 11]:
        assert microcalc("analyze", study, "-o", study / "out", "--jobs", jobs, "--quiet").stderr == ""
        runs.append(contents(study / "out"))
    assert runs[0] == runs[1] == runs[2]
    microcalc("analyze", study, "-o", study.parent / "next", "--write", "tables")
    cases = table(study.parent / "next" / "cases.csv")
    assert (cases.status == "ok").sum() == 5 and cases.message[cases.status != "ok"].str.contains("earlier run").all()


def test_a_rerun_keeps_earlier_results_and_what_is_not_ours(study, tmp_path):
    out = tmp_path / "out"
    microcalc("analyze", study / "a", "-o", out)
    (out / "RCC" / "notes.txt").write_text("mine")
    before = contents(out)
    microcalc("analyze", tmp_path / "mistyped", "-o", out, status=1)
    assert contents(out) == before

    (study / "a" / "RMLO.dcm").unlink()
    os.truncate(study / "a" / "RCC.dcm", 5000)
    os.truncate(study / "a" / "LMLO.dcm", 5000)
    done = microcalc("analyze", study / "a", "-o", out, "--write", "json", status=1)
    assert {path.name for path in out.glob("[!.]*")} == {"LCC", "LMLO", "RCC", "RMLO"}
    assert "3 other cases" in done.stderr
    assert contents(out / "RCC") == {name[4:]: data for name, data in before.items() if name.startswith("RCC/")}

    (out / "cases.csv").write_text("mine")
    before = contents(out)
    assert "cases.csv" in microcalc("analyze", study / "a", "-o", out, status=1).stderr
    assert contents(out) == before


def test_marked_rows_each_get_one_finding(tmp_path):
    outline = np.zeros((360, 400), np.uint16)
    outline[100:200, 160:260] = 65280
    cv2.imwrite(str(tmp_path / "outline.png"), outline)
    cv2.imwrite(str(tmp_path / "small.png"), outline[:200])
    cv2.imwrite(str(tmp_path / "blank.png"), 0 * outline)
    path = manifest(
        tmp_path,
        "image,roi,spacing,patient,lesion,label,status,note\n"
        f'a.png,"{CIRCLE}",0.1,p,1,Benign,seen,=1+1\n'
        "b.png,outline.png,0.1,p,1,benign,,\n"
        'b.png,"box:160,100,100,100",0.1,q,1,malignant,,\n'
        'a.png,"box:0,0,60,60",0.1,q,,,,\n'
        'a.png,"box:0,0,60",0.1\n'
        'a.png,"circle:900,0,5",0.1\n'
        "a.png,small.png,0.1\n"
        "a.png,blank.png,0.1\n"
        "a.png,whole,100\n"
        "gone.png,whole,0.1\n",
    )
    done = microcalc("analyze", path, "-o", tmp_path / "out", "--write", "tables", status=1)
    cases, clusters = table(tmp_path / "out" / "cases.csv"), table(tmp_path / "out" / "clusters.csv")
    assert list(cases.status) == ["ok"] * 4 + ["failed"] * 6 and "m.csv, line 6" in done.stderr
    causes = ["malformed", "400 x 360", "400 x 200", "empty", "spacing", "No such file"]
    assert all(cause in message for cause, message in zip(causes, cases.message[4:], strict=True))
    assert (cases.manifest_status[0], cases.note[0], cases.label[0]) == ("seen", "'=1+1", "benign")

    assert list(clusters.calcifications) == [12, 12, 12, 0]
    score = clusters.malignancy
    assert list(score.notna()) == [True, True, True, False] and score[1] == score[2]
    assert list(clusters.lesion_malignancy) == pytest.approx(
        [score[:2].mean(), score[:2].mean(), score[2], np.nan], nan_ok=True
    )


def test_search_takes_each_image_once_and_labels_on_request(tmp_path):
    path = manifest(tmp_path, "image,roi,label,lesion\na.png,whole,benign,1\na.png,nonsense,malignant,2\n")
    common = [path, "--search", "--spacing", 0.1]
    microcalc("analyze", *common, "-o", tmp_path / "out", "--write", "tables")
    assert list(table(tmp_path / "out" / "cases.csv").status) == ["ok", "skipped"]
    cv2.imwrite(str(tmp_path / "a.png"), tissue(1, [(80, 80), (320, 280)]))
    microcalc("features", *common, "-o", tmp_path / "f.csv")
    assert table(tmp_path / "f.csv")[["label", "lesion"]].values.tolist() == [["", ""], ["", ""]]
    microcalc("features", *common, "-o", tmp_path / "f.csv", "--label-from", "top")
    found = table(tmp_path / "f.csv")
    assert list(found.label) == ["malignant", ""] and found.confidence[0] >= found.confidence[1]


def test_features_equal_those_of_analyze_and_take_a_users_mask(tmp_path):
    own = np.zeros((360, 400), np.uint8)
    own[10:13, 10:13] = own[30:33, 40:44] = 1
    cv2.imwrite(str(tmp_path / "own.png"), own)
    path = manifest(tmp_path, "image,roi,mask,label,site\na.png,whole,,benign,x\nb.png,,own.png,malignant,y\n")
    microcalc("analyze", path, "--spacing", 0.1, "-o", tmp_path / "out", "--write", "tables")
    specks = table(tmp_path / "out" / "calcifications.csv").query("case == 'b'")
    assert np.allclose(specks[["x", "y", "area_mm2"]], [[11, 11, 0.09], [41.5, 31, 0.12]])

    clusters = table(tmp_path / "out" / "clusters.csv")
    names = list(clusters.columns[clusters.columns.get_loc("reasons") + 1 :])
    microcalc("features", path, "--spacing", 0.1, "-o", tmp_path / "f.csv")
    features = table(tmp_path / "f.csv")
    assert features[names].equals(clusters[names]) and list(features.site) == ["x", "y"]
    assert "malignancy" not in features and features.measurement.str.contains("adaptive").all()
    microcalc("features", path, "--spacing", 0.1, "-o", tmp_path / "f.arff", "--set", "paper")
    rows, declared = arff.loadarff(tmp_path / "f.arff")
    assert [name for name in declared.names() if name in names] == names[:51]
    assert list(rows["label"]) == [b"benign", b"malignant"]

    before = path.read_bytes()
    microcalc("features", path, "--spacing", 0.1, "-o", path, status=2)
    assert path.read_bytes() == before


def test_a_model_brings_its_settings_and_its_revision(tmp_path):
    rows = "".join(
        f'{"ab"[n % 2]}.png,"box:{20 * n},100,90,90",0.1,{["benign", "malignant"][n % 2]}\n' for n in range(12)
    )
    path = manifest(tmp_path, "image,roi,spacing,label\n" + rows)
    features, model, out = tmp_path / "f.csv", tmp_path / "model", tmp_path / "out"
    microcalc("features", path, "--method", "paper", "--tile", 20, "-o", features)
    microcalc("train", features, "--learner", "bayes", "-o", model)
    microcalc("predict", features, "--model", model, "-o", tmp_path / "p.csv")
    microcalc("analyze", path, "--model", model, "-o", out, "--write", "tables")
    clusters = table(out / "clusters.csv")
    assert clusters.malignancy.notna().equals(clusters.calcifications > 0) and clusters.malignancy.notna().sum() > 3
    assert list(clusters.malignancy) == pytest.approx(list(table(tmp_path / "p.csv").probability), nan_ok=True)

    old = table(features)
    old["measurement"] = old.measurement.str.replace(r"(revision\W+)\d+", r"\g<1>0", regex=True)
    old.to_csv(features, index=False)
    microcalc("train", features, "--learner", "bayes", "-o", model)
    assert "revision" in microcalc("analyze", path, "--model", model, "-o", tmp_path / "none", status=1).stderr
    assert not (tmp_path / "none").exists()


@pytest.mark.parametrize(
    "options, words",
    [
        (["--method", "paper"], "percentiles"),
        (["--roi", "box:1,2"], "box:X,Y,W,H"),
        (["--roi", "whole", "--search"], "only one"),
        (["--write", "tables,pdf"], "'pdf'"),
        (["--shard", "0/2"], "from 1"),
        (["--shard", "3/2"], "from 1"),
        (["--spacing", "70"], "millimetres"),
        (["--override-spacing"], "--spacing"),
        (["--min-confidence", "2"], "0 to 1"),
    ],
)
def test_wrong_calls_write_nothing(tmp_path, options, words):
    image = dicom(tmp_path / "a.dcm", tissue())
    assert words in microcalc("analyze", image, "-o", tmp_path / "out", *options, status=2).stderr
    assert not (tmp_path / "out").exists()


@pytest.fixture
def stalling(tmp_path):
    """An image whose pixels are a pipe that no one writes to."""
    os.mkfifo(tmp_path / "pipe")
    header = "NRRD0004\ntype: uchar\ndimension: 2\nsizes: 9 9\nspacings: 0.1 0.1\nencoding: raw\ndata file: pipe\n"
    (tmp_path / "stall.nhdr").write_text(header)
    return tmp_path / "stall.nhdr"


def test_a_stalled_case_fails_alone(stalling, tmp_path):
    image = dicom(tmp_path / "a.dcm", tissue())
    microcalc("analyze", stalling, image, "-o", tmp_path / "out", "--time-limit", 2, "--write", "tables", status=1)
    assert list(table(tmp_path / "out" / "cases.csv").status) == ["failed", "ok"]


def test_a_run_holds_its_folder_and_its_workers_die_with_it(stalling, tmp_path):
    out = tmp_path / "out"
    with subprocess.Popen([PROGRAM, "analyze", stalling, "-o", out], stdout=subprocess.PIPE) as run:
        try:
            children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
            while not ((out / ".microcalc-analyze").exists() and children.read_text()):
                assert run.poll() is None
                time.sleep(0.02)
            image = dicom(tmp_path / "a.dcm", tissue())
            for options in [[], ["--shard", "1/2"]]:
                assert "another run" in microcalc("analyze", image, "-o", out, *options, status=1).stderr
        finally:
            run.send_signal(signal.SIGKILL)
        # The pipe ends only when every process that has it is gone.
        assert select.select([run.stdout], [], [], 60)[0] and run.stdout.read() == b""
    microcalc("analyze", image, "-o", out)
