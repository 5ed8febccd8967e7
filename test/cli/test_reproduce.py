"""reproduce, on simulated crops whose malignant clusters are plainly the larger."""

import json
import os
import re
import shutil

import cv2
import numpy as np
import pandas as pd
import pytest
from conftest import microcalc

QUICK = ["--repeats", 2]


def write_crop(path, radius, size, seed):
    random = np.random.default_rng(seed)
    specks = np.zeros((size, size), np.float32)
    for angle in np.linspace(0, 2 * np.pi, 9)[:-1]:
        specks[size // 2 + int(0.8 * radius * np.sin(angle)), size // 2 + int(0.8 * radius * np.cos(angle))] = 1
    specks = cv2.GaussianBlur(specks, (0, 0), size / 100)
    cv2.imwrite(str(path), (2000 + 900 * specks / specks.max() + random.normal(0, 20, specks.shape)).astype(np.uint16))


def write_data_set(folder, spacing):
    """Twelve patients, of whom the odd ones have a cancer, and four rows that the paper would not take."""
    folder.mkdir()
    size = round(10 / spacing)
    rows = []
    for number in range(12):
        radius = round(((3.5 if number % 2 else 1.5) + number / 30) / spacing)
        write_crop(folder / f"{number}.png", radius, size, number)
        label = "malignant" if number % 2 else "benign"
        rows.append([f"{number}.png", f"circle:{size // 2},{size // 2},{radius}", label, f"p{number}", "MLO", "yes"])
    rows += [
        ["0.png", "box:5,5,30,30", "benign", "p0", "MLO", "yes"],
        ["1.png", "whole", "malignant", "<b>", "CC", "yes"],
        ["2.png", "whole", "benign", "p20", "MLO", "no"],
        ["3.png", "", "normal", "p21", "MLO", "yes"],
    ]
    columns = ["image", "roi", "label", "patient", "view", "biopsied"]
    pd.DataFrame(rows, columns=columns).assign(spacing=spacing).to_csv(folder / "manifest.csv", index=False)
    return folder / "manifest.csv"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    manifests = [write_data_set(folder / "fine", 0.05), write_data_set(folder / "<coarse>", 0.2)]
    microcalc("reproduce", *manifests, "--cohort", "paper", *QUICK, "-o", folder / "out")
    return folder


def sheet(study, name):
    table = pd.read_csv(study / "out" / f"{name}.csv", dtype={"features": str})
    return table.set_index([column for column in table if not column.startswith(("ours_", "paper_"))]).sort_index()


def test_the_page_has_every_table_and_figure(study):
    page = (study / "out" / "report.html").read_text()
    assert re.findall(r"<h2>Table (\d+)", page) == list("1234567")
    assert sorted(map(int, re.findall(r"<h2>Figure (\d+)", page))) == list(range(3, 12))
    assert all((study / "out" / link).stat().st_size for link in re.findall(r'(?:src|href)="([^"]+)"', page))
    assert "<coarse>" not in page


def test_published_values_stand_beside_ours(study):
    row = sheet(study, "table-5").loc["2", "ten folds", "accuracy (%)"]
    assert row[["paper_omi_db", "paper_ddsm", "paper_mias"]].tolist() == [
        "95.75 ± 0.57",
        "94.91 ± 0.72",
        "100.00 ± 0.00",
    ]
    assert row["ours_fine"] > 90
    for name in ("table-3", "table-4", "table-5", "table-6", "table-7"):
        assert sheet(study, name).drop(index="selected in each fold", errors="ignore").paper_omi_db.notna().all()


def test_the_papers_cohort_is_one_biopsied_mlo_lesion_a_patient(study):
    cases = pd.read_csv(study / "out" / "cases.csv").query("data_set == 'fine'")
    assert cases.status.tolist() == ["ok"] * 12 + ["skipped"] * 4
    for message, word in zip(cases.message[12:], ["first lesion", "MLO", "biopsied", "labelled"], strict=True):
        assert word in message


def test_its_figures_are_those_of_features_and_evaluate(study, tmp_path):
    manifest = study / "fine" / "marked.csv"
    pd.read_csv(study / "fine" / "manifest.csv")[:12].to_csv(manifest, index=False)
    for name, options in {"": [], ".unenhanced": ["--weight", 0], ".100-pixel-blocks": ["--block-pixels", 100]}.items():
        microcalc("features", manifest, "--method", "paper", *options, "-o", tmp_path / "f.csv")
        ours = pd.read_csv(study / "out" / f"features-fine{name}.csv").iloc[:, 3:]
        pd.testing.assert_frame_equal(ours, pd.read_csv(tmp_path / "f.csv")[ours.columns], check_dtype=False)
    options = ["--learner", "vote", "--features", "texture", "--select", *QUICK]
    microcalc("evaluate", study / "out/features-fine.csv", *options, "-o", tmp_path)
    expected = json.loads((tmp_path / "summary.json").read_text())["auc"]
    assert sheet(study, "table-3").loc["yes", "texture", "AUC"]["ours_fine"] == expected


def test_selection_by_group_is_that_of_each_group(study):
    table = study / "out/features-fine.csv"
    groups = [microcalc("select", table, "--features", group).stdout for group in ("size", "shape", "texture")]
    assert groups[0] and microcalc("select", table, "--by-group").stdout == "".join(groups)


def test_coarse_images_are_resampled_and_keep_their_millimetres(study):
    fine, coarse = (pd.read_csv(study / "out" / f"features-{name}.csv") for name in ("fine", "coarse-"))
    assert (coarse.hull_area_mm2 / fine.hull_area_mm2).median() == pytest.approx(1, abs=0.15)
    assert (coarse.area_sum_mm2 / 0.05**2).round(6).mod(16).any()  # Not whole pixels of 0.2 mm.
    # An octagon at 0.8 of the radius covers 0.58 of the circle, and the specks' own width adds a little.
    assert 0.7 < sheet(study, "figure-9").loc["adaptive", "inside"]["ours_fine"] < 0.9


def test_it_resumes_and_notices_what_has_changed(study, tmp_path):
    manifest = shutil.copytree(study / "fine", tmp_path / "fine") / "manifest.csv"
    call = ["reproduce", manifest, "--patients", 8, "--repeats", 1, "-o", tmp_path / "out"]
    microcalc(*call)
    page = (tmp_path / "out/report.html").read_bytes()
    entries = sorted((tmp_path / "out/.microcalc-cache").glob("[0-9a-f]*"))
    for entry in entries:
        os.utime(entry, (0, 0))
    entries[0].unlink()
    entries[1].write_bytes(entries[1].read_bytes()[:-1])
    microcalc(*call, "--jobs", 1)
    assert [entry.stat().st_mtime > 0 for entry in entries] == [True] * 2 + [False] * (len(entries) - 2)
    assert (tmp_path / "out/report.html").read_bytes() == page

    image = pd.read_csv(tmp_path / "out/cases.csv").query("status == 'ok'").image.iloc[-1]
    (manifest.parent / image).write_bytes((manifest.parent / image).read_bytes()[:500])
    assert image in microcalc(*call, status=1).stderr
    assert "failed" in pd.read_csv(tmp_path / "out/cases.csv").status.values


def test_too_little_to_study_is_said_at_once(study, tmp_path):
    manifest = study / "fine" / "few.csv"
    pd.read_csv(study / "fine" / "manifest.csv")[:3].to_csv(manifest, index=False)
    assert "two patients in each class" in microcalc("reproduce", manifest, "-o", tmp_path, status=1).stderr
    assert "no case called" in microcalc("reproduce", manifest, "--case", "x", "-o", tmp_path, status=2).stderr
