"""`score`, on results that are written by hand so that the right figures are known."""

import json

import cv2
import numpy as np
import pandas as pd
import pytest
from archive import table, tissue
from conftest import microcalc
from sklearn.metrics import roc_auc_score


def results(folder, images, mode="search"):
    """Writes the tables for {path: [(confidence, malignancy, [(x, y), ...]), ...]}, at 0.1 mm. None is a failure."""
    cases, clusters, specks = [], [], []
    for number, (image, findings) in enumerate(images.items()):
        case = f"c{number}"
        suspicion = max((confidence * malignancy for confidence, malignancy, _ in findings or []), default=0)
        cases.append([case, image, "failed" if findings is None else "ok", mode, 1000, 1000, 0.1, 0.1, suspicion])
        for cluster, (confidence, malignancy, points) in enumerate(findings or [], 1):
            box = [*np.min(points, 0), *np.max(points, 0)]
            clusters.append([case, cluster, *np.mean(points, 0), *box, confidence, malignancy])
            specks += [[case, cluster, x, y, 0.1] for x, y in points]
    folder.mkdir()
    for name, rows, columns in [
        ("cases", cases, "case image status analysis_mode width_px height_px spacing_x_mm spacing_y_mm suspicion"),
        ("clusters", clusters, "case cluster x y x_min y_min x_max y_max confidence malignancy"),
        ("calcifications", specks, "case cluster x y area_mm2"),
    ]:
        pd.DataFrame(rows, columns=columns.split()).to_csv(folder / f"{name}.csv", index=False)
    return folder


def score(run, truth, *options, status=0):
    path, out = run.parent / "truth.csv", run.parent / "scores"
    path.write_text(truth)
    done = microcalc("score", run, "--truth", path, "-o", out, *options, status=status)
    return json.loads((out / "summary.json").read_text()) if status == 0 else done.stderr


INSIDE = [(500, 500), (510, 500), (500, 510)]
FAR = [(100, 100), (110, 100), (100, 110)]
LESION = '"circle:500,500,50"'


def test_froc_follows_the_matching_rule(tmp_path):
    # The lesion is 10.1 mm across, so it reaches to x = 560 and allows a diagonal of 50.3 mm.
    abnormal = {
        "twice.png": [(0.95, 0.9, FAR), (0.9, 0.9, INSIDE), (0.3, 0.1, INSIDE)],
        "margin.png": [(0.6, 0.2, [(559, 500), (500, 559), (600, 600)])],
        "one-inside.png": [(0.9, 0.5, [(500, 500), (562, 500), (600, 600)])],
        "long.png": [(0.4, 0.5, [*INSIDE, (995, 500)])],
        "sprawling.png": [(0.9, 0.5, [*INSIDE, (5, 500)])],
        "failed.png": None,
    }
    normal = {"n1.png": [(0.7, 0.5, FAR), (0.4, 0.5, INSIDE)], "n2.png": [], "n3.png": [], "n4.png": []}
    run = results(tmp_path / "run", abnormal | normal | {"diffuse.png": [(0.9, 0.9, FAR)], "stray.png": []})
    cv2.imwrite(str(tmp_path / "long.png"), tissue(shape=(1000, 1000), centres=[(500, 500)]))
    truth = "image,roi,label\n" + "".join(f"{name},{LESION},malignant\n" for name in abnormal)
    truth += "".join(f"{name},,normal\n" for name in normal) + f"diffuse.png,,benign\nabsent.png,{LESION},benign\n"
    summary = score(run, truth)

    curve = table(tmp_path / "scores" / "froc.csv")
    assert curve[["confidence", "lesions_found", "false_per_image"]].values.tolist() == [
        [0.9, 1, 0],
        [0.7, 1, 0.25],
        [0.6, 2, 0.25],
        [0.4, 3, 0.5],
    ]
    found = {point["false_per_image"]: point["sensitivity"]["value"] for point in summary["froc"]["points"]}
    assert (found[0.2], found[0.5], summary["froc"]["lesions"]) == (1 / 6, 3 / 6, 6)
    assert (summary["images_without_result"], summary["cases_without_truth"]) == (["absent.png"], 1)
    assert list(table(tmp_path / "scores" / "marks.csv").query("kind == 'missed'").case) == ["c2", "c4", "c5"]
    for picture in ["froc.png", "contact-sheet.png"]:
        assert cv2.imread(str(tmp_path / "scores" / picture)).std() > 10


def test_intervals_are_over_patients(tmp_path):
    def width(folder, views):
        names = [(f"{patient}-{view}.png", patient) for patient in range(100) for view in range(views)]
        images = {name: [(0.9, 0.5, INSIDE)] * (patient % 2) for name, patient in names}
        truth = "image,roi,patient\n" + "".join(f"{name},{LESION},{patient}\n" for name, patient in names)
        interval = score(results(folder, images), truth, "--tiles", 0)["froc"]["points"][0]["sensitivity"]
        return interval["high"] - interval["low"]

    binomial = 2 * 1.96 * np.sqrt(0.25 / 100)
    assert width(tmp_path / "one", 1) == pytest.approx(binomial, abs=0.025)
    assert width(tmp_path / "four", 4) == pytest.approx(binomial, abs=0.025)


def test_roc_agrees_with_scikit_learn_and_marked_results_get_no_froc(tmp_path):
    random = np.random.default_rng(0)
    truth = pd.DataFrame([(f"p{n // 4}/{n % 4}.png", n // 4, "LR"[n // 2 % 2]) for n in range(80)])
    truth.columns = ["image", "patient", "side"]
    truth["roi"], truth["label"] = "whole", random.choice(["benign", "malignant"], 80, p=[0.7, 0.3])
    positive = truth.label == "malignant"
    scores = (0.2 * positive + 0.8 * random.random(80)).round(1)
    images = {f"/elsewhere/{name}": [(1, value, INSIDE)] for name, value in zip(truth.image, scores, strict=True)}
    summary = score(results(tmp_path / "run", images, "marked"), truth.to_csv(index=False))
    assert summary["roc_by_finding"]["auc"]["value"] == pytest.approx(roc_auc_score(positive, scores))
    breast = [truth.patient, truth.side]
    expected = roc_auc_score(positive.groupby(breast).max(), scores.groupby(breast).max())
    assert summary["roc_by_breast"]["auc"]["value"] == pytest.approx(expected)
    assert "froc" not in summary and "dice" not in summary and "--search" in " ".join(summary["caveats"])


def test_dice_of_an_analysis(tmp_path):
    specks, outline = np.zeros((2, 360, 400), np.uint8)
    specks[[100, 100, 119, 119, 100, 119], [100, 119, 100, 119, 179, 179]] = 1
    outline[100:140, 100:140] = outline[139, 100:180] = 1
    for name, pixels in [("a", tissue()), ("specks", specks), ("outline", outline)]:
        cv2.imwrite(str(tmp_path / f"{name}.png"), pixels)
    truth = 'image,mask,roi\na.png,specks.png,outline.png\na.png,specks.png,"box:90,90,40,40"\na.png,,whole\n'
    (tmp_path / "truth.csv").write_text(truth)
    microcalc("analyze", tmp_path / "truth.csv", "--spacing", 0.1, "-o", tmp_path / "run")
    summary = score(tmp_path / "run", truth)
    assert "1 patient" in " ".join(summary["caveats"])
    dice = table(tmp_path / "scores" / "dice.csv")
    assert list(dice.dice_inside) == pytest.approx([2 * 400 / (400 + 1640), 2 * 400 / (400 + 1600)])
    assert list(dice.dice_patch) == pytest.approx([2 * 800 / (1600 + 1640), 2 * 400 / (400 + 1600)])


@pytest.mark.parametrize(
    "truth, words",
    [
        ("image,label\nother.png,normal\n", "belong together"),
        ("image,label\na.png,suspect\n", "line 2: the label 'suspect'"),
        ('image,roi\na.png,"box:2000,0,5,5"\n', "line 2: the ROI"),
        ("image,label\nx/a.png,normal\ny/a.png,normal\n", "both fit"),
        ("image,label\na.png,benign\n", "nothing to score"),
    ],
)
def test_a_truth_that_does_not_fit_is_refused(tmp_path, truth, words):
    assert words in score(results(tmp_path / "run", {"a.png": []}), truth, status=1)
    assert not (tmp_path / "scores").exists()


def test_normal_images_alone_give_a_false_rate_and_no_sensitivity(tmp_path):
    run = results(tmp_path / "run", {"a.png": [(0.9, 0.5, FAR), (0.7, 0.5, INSIDE), (0.1, 0.5, FAR)], "b.png": []})
    froc = score(run, "image,label\na.png,normal\nb.png,normal\n")["froc"]
    assert (froc["lesions"], froc["images"], froc["false_per_image"], froc["sensitivity"]) == (0, 2, 1, None)
