"""Every calcification, the totals and the probability image."""

import json
import sys

import cv2
import numpy as np
import pandas as pd
import pytest
from conftest import BUILD, microcalc

# isort: split
import SimpleITK as sitk

CLUSTER = [(100 + 16 * (k % 3), 90 + 16 * (k // 3)) for k in range(9)]
LONE = [(320, 60), (60, 330)]
ARTERY_MM = 26


def view(specks, artery):
    """At 0.1 mm. The artery's wall is calcified in patches, along row 250."""
    y, x = np.indices((400, 400))
    pixels = np.random.default_rng(3).normal(2000, 10, x.shape)
    for cx, cy in specks:
        pixels += 130 * np.exp(-((x - cx) ** 2 + (y - cy) ** 2) / 3.5)
    across = y - 250 - 10 * np.sin(x / 60)
    outer, inner = (np.sqrt(np.maximum(0, radius**2 - across**2)) for radius in (8, 6.7))
    patches = np.sin(0.5 * x + 0.3 * y) * np.sin(0.23 * x - 0.4 * y) > -0.3
    wall = cv2.GaussianBlur((outer - inner) * patches * (abs(x - 250) < 5 * ARTERY_MM), (0, 0), 0.6)
    return (pixels + 35 * wall * artery).astype(np.uint16)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inventory")
    cv2.imwrite(str(folder / "cc.png"), view(CLUSTER + LONE, True))
    cv2.imwrite(str(folder / "mlo.png"), view(LONE, False))
    (folder / "m.csv").write_text("image,spacing,patient,side,view\ncc.png,0.1,a,L,CC\nmlo.png,0.1,a,L,MLO\n")
    microcalc("analyze", folder / "m.csv", "--write", "all", "-o", folder / "out")
    return folder / "out"


def test_the_inventory_lists_what_is_in_no_finding(results):
    inventory = pd.read_csv(results / "inventory.csv").query("case == 'cc'")
    assert inventory.probability.between(0.05, 1).all()
    for x, y in CLUSTER + LONE:
        one = inventory.query("x_min <= @x <= x_max and y_min <= @y <= y_max").squeeze()
        assert one.kind == "speck" and one.probability > 0.5 and 0.2 < one.length_mm < 0.6
        assert np.isnan(one.cluster) if (x, y) in LONE else one.cluster == 1
    listed = inventory.dropna(subset="cluster").astype({"cluster": int})
    pd.testing.assert_frame_equal(listed, pd.read_csv(results / "calcifications.csv"), check_dtype=False)


def test_an_artery_is_measured_and_drawn_and_is_no_finding(results):
    case = pd.read_csv(results / "cases.csv").iloc[0]
    assert case.clusters == 1 and case.arterial_length_mm == pytest.approx(ARTERY_MM, rel=0.12)
    plaques = pd.read_csv(results / "inventory.csv").query("kind == 'vascular'")
    assert plaques.cluster.isna().all() and (abs(plaques.y - 250) < 20).all()
    assert case.arterial_area_mm2 == pytest.approx(plaques.query("probability >= 0.5").area_mm2.sum())
    blue = [(cv2.imread(str(results / name / "preview.png")) == (255, 170, 70)).all(2).any() for name in ("cc", "mlo")]
    assert blue == [True, False]


def test_a_breast_has_the_greatest_totals_of_its_views(results):
    cases, breast = pd.read_csv(results / "cases.csv"), pd.read_csv(results / "breasts.csv").squeeze()
    assert list(cases.calcification_count) == [len(CLUSTER + LONE), len(LONE)]
    assert list(cases.breast_area_mm2) == pytest.approx([1600, 1600])
    # Half of the height of exp(-r^2 / 3.5) is at r^2 = 3.5 ln 2.
    assert cases.calcified_area_mm2[0] == pytest.approx(11 * np.pi * 3.5 * np.log(2) / 100, rel=0.25)
    totals = json.loads((results / "cc" / "result.json").read_text())["burden"]
    assert len(totals) == 5 and {name: breast[name] for name in totals} == pytest.approx(totals)


def test_a_marked_artery_is_vascular_and_scores_low(results, tmp_path):
    image = results.parent / "cc.png"
    microcalc("analyze", image, "--spacing", 0.1, "--roi", "box:130,230,240,40", "--write", "tables", "-o", tmp_path)
    finding = pd.read_csv(tmp_path / "clusters.csv").squeeze()
    assert finding.form == "vascular" and finding.artery_share == 1 and finding.malignancy < 0.2


def test_the_probability_image_is_the_same_from_every_interface(results, tmp_path):
    written, breast = (sitk.ReadImage(results / "cc" / f"{name}.nrrd") for name in ("probability", "breast"))
    assert written.GetSpacing() == breast.GetSpacing() and sitk.GetArrayFromImage(breast).all()
    probability = sitk.GetArrayFromImage(written).squeeze()
    assert all(probability[y, x] > 0.9 for x, y in CLUSTER + LONE)
    assert probability.max() <= 1 and probability[:220, 180:280].max() < 0.5

    microcalc("enhance", results.parent / "cc.png", tmp_path / "e.nrrd", "--spacing", 0.1)
    microcalc("probability", tmp_path / "e.nrrd", tmp_path / "p.nrrd")
    assert (sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / "p.nrrd")).squeeze() == probability).all()

    sys.path.insert(0, str(BUILD / "python"))
    import microcalc as library

    pixels = view(CLUSTER + LONE, True)
    assert (library.probability(library.enhance(pixels, 0.1), 0.1) == probability).all()
    result = library.analyze(pixels, spacing=0.1)
    assert result.burden["calcification_count"] == 11 and "vascular" in result.inventory["kind"]


def test_the_stages_chain_to_the_same_inventory(results, tmp_path):
    image = results.parent / "cc.png"
    microcalc("segment", image, tmp_path / "s.nrrd", "--spacing", 0.1)
    microcalc(
        "analyze", image, "--spacing", 0.1, "--candidates", tmp_path / "s.nrrd", "--write", "inventory", "-o", tmp_path
    )
    expected = pd.read_csv(results / "inventory.csv").query("case == 'cc'")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "inventory.csv"), expected)
