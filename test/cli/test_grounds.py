"""A score is given only where it has grounds, and is always that of cancer."""

import json

import numpy as np
import pydicom
import pytest
from archive import analyzed, breast, dicom, table, tissue
from conftest import microcalc
from sklearn.metrics import roc_auc_score
from test_dicom_output import items


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with 24 crops and their features. The malignant ones have three times the calcifications."""
    folder = tmp_path_factory.mktemp("site")
    rows = ["image,roi,label"]
    for number in range(24):
        centres = [(100, 100), (160, 120), (130, 170)][: 1 + 2 * (number % 2)]
        dicom(folder / f"c{number}.dcm", tissue(number, centres, (260, 260)), PatientID=f"SECRET{number}")
        rows.append(f"c{number}.dcm,whole,{['benign', 'malignant'][number % 2]}")
    (folder / "m.csv").write_text("\n".join(rows))
    microcalc("features", folder / "m.csv", "-o", folder / "f.csv")
    return folder


def relabelled(site, tmp_path, benign, malignant, name="t.csv"):
    rows = table(site / "f.csv")[["calcification_count", "measurement", "label"]]
    rows = rows.replace({"benign": benign, "malignant": malignant})
    if name.endswith(".arff"):
        header = "@relation r\n@attribute calcification_count numeric\n@attribute measurement string\n"
        header += f"@attribute class {{{malignant},{benign}}}\n@data\n"
        (tmp_path / name).write_text(header + rows.to_csv(index=False, header=False, quoting=2))
    else:
        rows.to_csv(tmp_path / name, index=False)
    return tmp_path / name


@pytest.mark.parametrize(
    "benign, malignant, name, options",
    [
        ("benign", "malignant", "t.csv", ["--positive", "benign"]),
        ("normal", "cancer", "t.arff", []),
        ("B", "M", "t.arff", []),
        (0, 1, "t.arff", []),
    ],
)
def test_malignancy_is_the_probability_of_cancer(site, tmp_path, benign, malignant, name, options):
    microcalc(
        "train",
        relabelled(site, tmp_path, benign, malignant, name),
        "--learner",
        "logistic",
        "-o",
        tmp_path / "model",
        *options,
    )
    _, clusters = analyzed(tmp_path, site / "c0.dcm", site / "c1.dcm", "--roi", "whole", "--model", tmp_path / "model")
    assert clusters.malignancy["c0"] < 0.5 < clusters.malignancy["c1"] and "number +" in clusters.reasons["c1"]


def test_a_model_of_unknown_classes_predicts_and_does_not_analyze(site, tmp_path):
    rows = relabelled(site, tmp_path, "left", "right")
    microcalc("train", rows, "--positive", "left", "--learner", "bayes", "-o", tmp_path / "model")
    microcalc("predict", rows, "--model", tmp_path / "model", "-o", tmp_path / "p.csv")
    done = microcalc("analyze", site / "c0.dcm", "--model", tmp_path / "model", "-o", tmp_path / "out", status=1)
    assert "not known to be that of cancer" in done.stderr


def test_an_empty_region_has_no_score_and_ranks_lowest(tmp_path):
    dicom(tmp_path / "a.dcm", breast(1, [(200, 330)]))
    rows = [("circle:200,330,50", "malignant"), ("circle:700,50,30", "benign"), ("circle:200,550,15", "malignant")]
    (tmp_path / "m.csv").write_text("image,roi,label\n" + "".join(f'a.dcm,"{roi}",{label}\n' for roi, label in rows))
    microcalc("analyze", tmp_path / "m.csv", "-o", tmp_path / "out")
    cases = table(tmp_path / "out" / "cases.csv")
    assert list(cases.malignancy.notna()) == list(cases.suspicion.notna()) == [True, False, False]
    microcalc("score", tmp_path / "out", "--truth", tmp_path / "m.csv", "-o", tmp_path / "scores")
    summary = json.loads((tmp_path / "scores" / "summary.json").read_text())
    assert (summary["roc_by_finding"]["count"], summary["regions_without_calcification"]) == (3, 2)
    assert summary["roc_by_finding"]["auc"]["value"] == roc_auc_score([1, 0, 1], [1, 0, 0])

    microcalc("features", tmp_path / "m.csv", "-o", tmp_path / "f.csv")
    rows = table(tmp_path / "f.csv")
    rows.loc[3, "case"] = "nothing"
    rows.to_csv(tmp_path / "f.csv", index=False)
    microcalc("predict", tmp_path / "f.csv", "-o", tmp_path / "p.csv")
    assert list(table(tmp_path / "p.csv").probability.notna()) == [True, False, False, False]


def test_the_report_of_a_region_says_what_was_examined(tmp_path):
    image = dicom(tmp_path / "a.dcm", tissue())
    microcalc("analyze", image, "--roi", "box:10,20,30,40", "--write", "sr", "-o", tmp_path / "out")
    (region,) = items(pydicom.dcmread(tmp_path / "out" / "a" / "cad-sr.dcm"), "111030")
    assert list(region.GraphicData) == [10, 20, 40, 20, 40, 60, 10, 60, 10, 20]


def test_recalibration_needs_enough_rows_with_the_right_labels(site, tmp_path):
    rows = table(site / "f.csv")
    microcalc("recalibrate", site / "f.csv", "-o", tmp_path / "good")
    for changed, words in [(rows[:2], "at least 10"), (rows.assign(label=rows.label.values[::-1]), "reversed")]:
        changed.to_csv(tmp_path / "t.csv", index=False)
        assert words in microcalc("recalibrate", tmp_path / "t.csv", "-o", tmp_path / "bad", status=1).stderr
    assert not (tmp_path / "bad").exists()


def test_only_the_users_ids_are_compared_between_tables(site, tmp_path):
    command = [
        "evaluate",
        tmp_path / "t.csv",
        "--test",
        tmp_path / "t.csv",
        "--learner",
        "bayes",
        "-o",
        tmp_path / "out",
    ]
    rows = table(site / "f.csv")
    for numbered in [rows, rows.drop(columns="patient_source")]:
        numbered.to_csv(tmp_path / "t.csv", index=False)
        assert "cannot be checked" in microcalc(*command, "--quiet").stderr
    rows.assign(patient_source="manifest").to_csv(tmp_path / "t.csv", index=False)
    assert "'patient-1' is in" in microcalc(*command, status=1).stderr
    assert np.all(rows.patient_source == "header")
