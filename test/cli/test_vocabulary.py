"""Tables as people write them give the results of the clean table, or a message that names the cause."""

import json
import os
import zipfile

import cv2
import numpy as np
import pandas as pd
import pytest
from archive import analyzed, dicom, table, tissue
from conftest import ROOT, microcalc
from test_score import INSIDE, results, score

CLEAN = "image,spacing,patient,side,view,label\na.png,0.1,17,L,CC,benign\nb.png,0.1,17,L,MLO,malignant\n"


@pytest.fixture
def folder(tmp_path):
    for name in "ab":
        cv2.imwrite(str(tmp_path / f"{name}.png"), tissue())
    return tmp_path


def run(folder, text, name="m.csv", encoding="utf-8", status=0):
    (folder / name).write_bytes(text.encode(encoding))
    return microcalc("analyze", folder / name, "-o", folder / "out", "--write", "tables", status=status)


@pytest.mark.parametrize(
    "text, name, encoding",
    [
        (CLEAN.replace("image,spacing,patient,side,view,label", header), "m.csv", "utf-8")
        for header in [
            "filename,pixel_spacing,MRN,Laterality,View Position,pathology",
            "Path,Pixel Size (mm),Patient ID,breast,Projection,Diagnosis",
        ]
    ]
    + [
        (CLEAN.replace("benign", benign).replace("malignant", malignant), "m.csv", "utf-8")
        for benign, malignant in [("B", "M"), ("0", "1"), ("0.0", "1.0"), ("BENIGN_WITHOUT_CALLBACK", "MALIGNANT")]
    ]
    + [
        (CLEAN.replace("17,L,CC", "17.0,Lt,cc").replace("L,MLO", ",L-MLO"), "m.csv", "utf-8"),
        ("File:,export.csv\nDate:,2024-01-31\n\n" + CLEAN, "m.csv", "utf-8"),
        (CLEAN.replace(",", "\t"), "m.txt", "utf-8"),
        (CLEAN.replace(",", "\t").replace("\n", "\r\n"), "m.txt", "utf-16"),
        ("\ufeff" + CLEAN, "m.csv", "utf-16-be"),
    ],
)
def test_a_manifest_in_other_words(folder, text, name, encoding):
    run(folder, text, name, encoding)
    cases = table(folder / "out" / "cases.csv")[["patient", "side", "view", "label", "spacing_x_mm"]]
    assert cases.values.tolist() == [["17", "L", "CC", "benign", 0.1], ["17", "L", "MLO", "malignant", 0.1]]
    assert list(table(folder / "out" / "breasts.csv").label) == ["malignant"]


def test_what_cannot_be_read_is_named(folder):
    assert "line 2: is not UTF-8" in run(folder, CLEAN.replace("17", "Zoë"), encoding="cp1252", status=1).stderr
    assert "'path' and 'filename'" in run(folder, "path,filename\nscans,a.png\n", status=1).stderr
    with zipfile.ZipFile(folder / "m.xlsx", "w") as book:
        book.writestr("xl/workbook.xml", "")
    assert "is a workbook" in microcalc("analyze", folder / "m.xlsx", "-o", folder / "out", status=1).stderr


@pytest.mark.parametrize(
    "old, new, words",
    [
        ("malignant", "DCIS", "line 3: the label 'dcis'"),
        ("L,CC", "X,CC", "line 2: the side 'X'"),
        ("17", "1.2E+11", "rounded"),
    ],
)
def test_a_cell_that_is_not_understood_is_named(folder, old, new, words):
    assert words in run(folder, CLEAN.replace(old, new)).stderr
    assert new != "DCIS" or list(table(folder / "out" / "breasts.csv").label) == ["dcis"]


def test_one_is_not_malignant_among_other_numbers(folder):
    assert "the label '1'" in run(folder, CLEAN.replace("benign", "1").replace("malignant", "5")).stderr


def test_every_documented_spelling_is_understood(folder):
    page = (ROOT / "docs" / "tables.md").read_text().split("## Spellings")[1].split("\n## ")[0]
    rows = {
        cells[1].strip(" `"): cells[2].replace("`", "").split(",")
        for cells in (line.split("|") for line in page.splitlines())
        if len(cells) == 4
    }
    for spelling in rows["patient"]:
        run(folder, CLEAN.replace("patient", spelling))
        assert set(table(folder / "out" / "cases.csv").patient) == {"17"}, spelling


@pytest.mark.parametrize("rows", ["a.png,p,L\nb.png,p,R", "a.png,p,L\nb.png,q,L"])
def test_one_lesion_name_in_two_breasts_is_two_lesions(folder, rows):
    (folder / "m.csv").write_text("image,MRN,side,lesion\n" + rows.replace("\n", ",1\n") + ",1\n")
    _, clusters = analyzed(folder, folder / "m.csv", "--spacing", 0.1, "--roi", "whole")
    assert len(clusters) == 2 and clusters.other_views.isna().all()


@pytest.mark.parametrize(
    "date", ["04-Mar-2023", "4 March 2023", "Mar 4, 2023", "2023-Mar-04", "4.3.23", "20230304.0", "44989", "3/4/23"]
)
def test_an_outcomes_sheet_in_other_words(tmp_path, date):
    for number, day in enumerate(["20230304", "20230403", "20230425"]):
        dicom(
            tmp_path / "in" / f"v{number}", tissue(), PatientID="0017", StudyDate=day, StudyInstanceUID=f"2.25.{number}"
        )
    (tmp_path / "o.csv").write_text(f'MRN,Laterality,Pathology,Exam Date\n17.0,Lt,M,"{date}"\n17,left,B,4/25/23\n')
    microcalc("analyze", tmp_path / "in", "--outcomes", tmp_path / "o.csv", "-o", tmp_path / "out", "--write", "tables")
    assert list(table(tmp_path / "out" / "breasts.csv").label) == ["malignant", "", "benign"]


@pytest.mark.parametrize(
    "header, lesion, none",
    [
        ("roi,pathology", '"circle:500,500,50"', ""),
        ("x,y,radius,label", "500,500,50", ",,"),
        ("xmin,ymin,xmax,ymax,class", "450,450,550,550", "0,0,0,0"),
    ],
)
def test_a_truth_in_other_words(tmp_path, header, lesion, none):
    run = results(tmp_path / "run", dict.fromkeys(["a.png", "n.png", "u.png", "v.png"], [(0.9, 0.5, INSIDE)]))
    rows = f"a.png,{lesion},MALIGNANT\nn.png,{none},Normal\nu.png,{none},?\nv.png,{none},\n"
    summary = score(run, f"filename,{header}\n{rows}", "--tiles", 0)
    assert [summary["froc"][name] for name in ("lesions", "lesions_found", "images")] == [1, 1, 1]
    assert summary["images_without_truth"] == ["u.png", "v.png"]


def test_a_table_with_no_truth_is_refused_with_its_columns(tmp_path):
    said = score(results(tmp_path / "run", {"a.png": []}), "image,befund\na.png,maligne\n", status=1)
    assert "holds no truth (it has image, befund)" in said


def test_images_that_share_file_names_are_each_looked_up_once(tmp_path):
    """At 20,000 rows a comparison of every pair would take the better part of an hour, and so fail the suite."""
    names = [f"p{number // 4}/{number % 4}.png" for number in range(20_000)]
    run = results(tmp_path / "run", {f"/moved/{name}": [] for name in names})
    (tmp_path / "t.csv").write_text("image,label\n" + "".join(f"{name},normal\n" for name in names))
    microcalc("score", run, "--truth", tmp_path / "t.csv", "-o", tmp_path / "scores", timeout=600)
    assert json.loads((tmp_path / "scores" / "summary.json").read_text())["froc"]["images"] == len(names)


@pytest.mark.parametrize("column", ["patient_id", "PatientID", "Subject ID", "mrn"])
def test_an_id_under_another_name_is_the_patient_and_no_feature(tmp_path, column):
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(60, 2)).repeat(2, axis=0), columns=["a", "b"])
    rows = noise.assign(**{column: np.arange(120) // 2}, id=range(120), label=np.repeat(["benign", "malignant"], 60))
    rows.to_csv(tmp_path / "t.csv")
    microcalc("evaluate", tmp_path / "t.csv", "--learner", "knn", "-o", tmp_path / "out")
    summary = json.loads((tmp_path / "out" / "summary.json").read_text())
    assert (summary["features"], summary["patients"]) == (["a", "b"], 60)


def test_nominal_attributes_are_named_as_left_out(tmp_path):
    rows = "".join(f"{'123'[n % 3]},{n},{'ab'[n % 2]}\n" for n in range(60))
    (tmp_path / "t.arff").write_text(
        "@relation r\n@attribute grade {1,2,3}\n@attribute size numeric\n@attribute class {a,b}\n@data\n" + rows
    )
    assert (
        "grade (nominal)"
        in microcalc("train", tmp_path / "t.arff", "--learner", "tree", "-o", tmp_path / "m", "-q").stderr
    )


def test_continuation_lines_of_the_original_mias_list(tmp_path):
    cv2.imwrite(str(tmp_path / "mdb223ls.pgm"), np.zeros((4320, 1600), np.uint8))
    lines = [
        "mdb223ls D CALC B 100 200 30",
        "mdb223ls CALC B 110 210 31",
        "   CALC M 120 220 32",
        "  D CALC B 130 230 33",
    ]
    (tmp_path / "Info.txt").write_text(os.linesep.join(["CALC means calcification", *lines]))
    microcalc("import", "mias", tmp_path, "-o", tmp_path / "m.csv")
    rows = table(tmp_path / "m.csv")
    assert list(rows.roi) == [f"circle:{100 + 10 * n},{4319 - 200 - 10 * n},{30 + n}" for n in range(4)]
    assert list(rows.label) == ["benign", "benign", "malignant", "benign"] and set(rows.tissue) == {"D"}


@pytest.mark.parametrize("word", ["rejected", "Reject", " REJECTED "])
def test_a_rejected_row_is_normal_however_it_is_spelt(tmp_path, word):
    dicom(tmp_path / "view.dcm", tissue())
    (tmp_path / "decisions.csv").write_text(f"image,roi,label,decision\nview.dcm,whole,malignant,{word}\n")
    microcalc("analyze", tmp_path / "decisions.csv", "-o", tmp_path / "out", "--write", "tables")
    assert list(table(tmp_path / "out" / "cases.csv").label) == ["normal"]
