"""Another tool's detections, subgroups and comparisons, and the files that other tools take."""

import json
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
from archive import breast, contents, dicom, table, tissue
from conftest import BUILD, microcalc
from sklearn.metrics import roc_auc_score


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Twelve images: normal, benign and malignant by turns. A lesion is 3 mm, and half the others have a cluster."""
    folder = tmp_path_factory.mktemp("site")
    rows = []
    for number in range(12):
        label = ["normal", "benign", "malignant"][number % 3]
        dicom(folder / f"v{number}.dcm", tissue(number, [(100, 100)] * (number % 6 != 0), (220, 220)))
        rows.append(
            [f"v{number}.dcm", "circle:100,100,30" * (label != "normal"), label, f"p{number}", "AB"[number // 6]]
        )
    pd.DataFrame(rows, columns=["image", "roi", "label", "patient", "site"]).to_csv(folder / "truth.csv", index=False)
    microcalc(
        "analyze", folder / "truth.csv", "--search", "--min-confidence", 0, "--write", "tables", "-o", folder / "out"
    )
    return folder


def scored(site, out, *arguments):
    microcalc("score", *arguments, "--truth", site / "truth.csv", "-o", out)
    return json.loads((out / "summary.json").read_text())


def points(path, rows):
    pd.DataFrame(rows, columns=["image", "score", "x", "y"]).to_csv(path, index=False)
    return path


def test_our_findings_as_boxes_get_the_figures_that_they_get_directly(site, tmp_path):
    found = table(site / "out" / "clusters.csv").rename(columns={"confidence": "score"})
    found[["image", "score", "x_min", "y_min", "x_max", "y_max"]].to_csv(tmp_path / "d.csv", index=False)
    given = scored(site, tmp_path / "given", "--detections", tmp_path / "d.csv")
    assert given["froc"] == scored(site, tmp_path / "direct", site / "out", "--rule", "centre")["froc"]
    assert (
        given["froc"]["lesions_found"] == 8
        and contents(tmp_path / "given").keys() == contents(tmp_path / "direct").keys()
    )
    assert (tmp_path / "given" / "froc.csv").read_text() == (tmp_path / "direct" / "froc.csv").read_text()
    for plot in ("froc", "roc"):
        texts = [text.text for text in ElementTree.parse(tmp_path / "given" / f"{plot}.svg").findall(".//{*}text")]
        assert "Sensitivity" in texts


def test_a_point_finds_a_lesion_within_one_millimetre_whatever_the_scale_of_scores(site, tmp_path):
    rows = [["v1.dcm", -2, 139, 100], ["v2.dcm", 7, 142, 100], ["v0.dcm", -5, 50, 50], ["other.dcm", 1, 9, 9]]
    summary = scored(site, tmp_path / "s", "--detections", points(tmp_path / "d.csv", rows), "--min-confidence=-9")
    assert [summary["froc"][name] for name in ("lesions_found", "images", "false_per_image")] == [1, 4, 0.25]
    assert summary["cases_without_truth"] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("image,score\nv1.dcm,1\n", "x_min"),
        ("image,x,y\nv1.dcm,5,5\n", "score"),
        ("image,score,x,y\nv1.dcm,1,,5\n", "line 2"),
        ("image,score,x,y\nv1.dcm,1,0.4,0.5\n", "pixels"),
        ("image,score,x,y\nw.dcm,1,40,50\n", "w.dcm"),
    ],
)
def test_bad_detections_are_refused_with_the_cause(site, tmp_path, text, cause):
    (tmp_path / "d.csv").write_text(text)
    options = "--truth", site / "truth.csv", "-o", tmp_path / "s"
    refusal = microcalc("score", "--detections", tmp_path / "d.csv", *options, status=1).stderr
    assert "d.csv" in refusal and cause in refusal


def test_subgroups_and_a_paired_comparison(site, tmp_path):
    truth = table(site / "truth.csv")
    malignant = truth.label == "malignant"
    first, second = np.random.default_rng(3).uniform(size=(2, 12)) + [0.4 * malignant, 0 * malignant]
    files = [
        points(tmp_path / f"{name}.csv", zip(truth.image, scores, [x] * 12, [100] * 12, strict=True))
        for name, scores, x in [("near", first, 100), ("far", second, 180)]
    ]
    summary = scored(site, tmp_path / "s", "--detections", files[0], "--by", "Site", "--against", files[1])
    for name in "AB":
        own = truth.site == name
        group = summary["subgroups"][name]
        assert group["auc_by_breast"]["value"] == pytest.approx(roc_auc_score(malignant[own], first[own]))
        assert group["sensitivity"]["value"] == (first[own & (truth.label != "normal")] >= 0.5).mean()
    compared = pd.read_csv(tmp_path / "s" / "comparison.csv", index_col="measure")
    difference = roc_auc_score(malignant, first) - roc_auc_score(malignant, second)
    assert compared.difference.auc_by_breast == pytest.approx(difference)
    assert list(compared.loc["sensitivity_within_1", ["value", "against", "low", "high"]]) == [1, 0, 1, 1]

    same = scored(site, tmp_path / "same", site / "out", "--against", site / "out")["comparison"]
    assert {bound for one in same.values() for bound in one["difference"].values()} == {0}
    assert (
        "absent"
        in microcalc(
            "score", site / "out", "--truth", site / "truth.csv", "--by", "absent", "-o", tmp_path / "n", status=1
        ).stderr
    )


def test_a_labelled_table_of_clusters_recalibrates_confidence(site, tmp_path):
    found = pd.concat([table(site / "out" / "clusters.csv").query("confidence > 0.5")] * 2)
    found.assign(label=["rejected"] * 12 + ["confirmed"] * 8).to_csv(tmp_path / "labelled.csv", index=False)
    assert "Malignancy is unchanged" in microcalc("recalibrate", tmp_path / "labelled.csv", "-o", tmp_path / "m").stderr
    options = "--search", "--min-confidence", 0.2, "--write", "tables", "--model", tmp_path / "m"
    microcalc("analyze", site / "truth.csv", *options, "-o", tmp_path / "out")
    after = table(tmp_path / "out" / "clusters.csv")
    assert after.confidence.mean() == pytest.approx(0.4, abs=0.01) and list(after.malignancy) == list(
        found.malignancy[:10]
    )


def test_crops_are_the_images_own_pixels_in_their_place(tmp_path):
    pixels = breast(1, [(150, 300), (250, 500)])
    image = dicom(tmp_path / "v.dcm", pixels)
    for _ in range(2):
        microcalc("analyze", image, "--write", "tables,crops", "-o", tmp_path / "out")
    crops = tmp_path / "out" / "v" / "crops"
    for finding in table(tmp_path / "out" / "clusters.csv").itertuples():
        crop, mask = (sitk.ReadImage(crops / f"{finding.cluster}{end}.nrrd") for end in ("", "-mask"))
        (x, y), (width, height) = np.round(np.divide(crop.GetOrigin(), 0.1)).astype(int), crop.GetSize()
        assert (sitk.GetArrayFromImage(crop) == pixels[y : y + height, x : x + width]).all()
        rows, columns = sitk.GetArrayFromImage(mask).nonzero()
        assert (columns.min() + x, rows.max() + y) == (finding.x_min, finding.y_max)

    sys.path.insert(0, str(BUILD / "python"))
    pytest.importorskip("microcalc").analyze(image).save_crops(tmp_path / "python")
    assert contents(tmp_path / "python") == contents(crops)

    (crops / "mine.txt").write_text("kept")
    dicom(image, breast(1, [(150, 300)]))
    microcalc("analyze", image, "--write", "tables,crops", "-o", tmp_path / "out")
    assert set(contents(crops)) == {"1.nrrd", "1-mask.nrrd", "mine.txt"}
