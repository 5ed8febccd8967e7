"""A finding in its breast, and among the study's other views."""

import json

import cv2
import numpy as np
import pytest
from archive import analyzed, dicom, disc, table, tissue
from conftest import microcalc

SHAPE = (1100, 1000)
NIPPLE = np.array([900, 550])


def breast(seed, centres, muscle=False, specks=0):
    """Half an ellipse on the left edge, with a nipple of 8 mm. The muscle's edge runs from (250, 25) to (0, 625)."""
    y, x = np.indices(SHAPE)
    pixels = tissue(seed, centres, SHAPE) + 250.0 * muscle * (x / 250 + (y - 25) / 600 < 1)
    for angle, reach in np.random.default_rng(seed).uniform([-1.5, 0.01], [1.5, 0.7], (specks, 2)):
        column, row = 900 * np.sqrt(reach) * np.cos(angle), 550 + 520 * np.sqrt(reach) * np.sin(angle)
        window = np.s_[int(row) - 8 : int(row) + 8, max(0, int(column) - 8) : int(column) + 8]
        pixels[window] += 260 * np.exp(-((x[window] - column) ** 2 + (y[window] - row) ** 2) / 6)
    inside = (x / 900) ** 2 + ((y - 550) / 525) ** 2 < 1
    inside |= (x < 260) & (y > 25) & (y < 550) if muscle else disc(SHAPE, *NIPPLE, 40)
    return np.where(inside, pixels, 0).astype(np.uint16)


def study(folder, *views, **header):
    for number, (side, view, pixels) in enumerate(views):
        dicom(folder / "in" / f"v{number}", pixels, ImageLaterality=side, ViewPosition=view, **header)
    return analyzed(folder, folder / "in")


@pytest.mark.parametrize("turn", [np.asarray, np.fliplr, np.transpose])
def test_the_nipple_and_the_distance_from_it(tmp_path, turn):
    centres = [(750, 550), (450, 350), (150, 700)]
    microcalc("analyze", dicom(tmp_path / "v.dcm", turn(breast(1, centres))), "-o", tmp_path / "out")
    anatomy = json.loads((tmp_path / "out" / "v" / "result.json").read_text())["anatomy"]
    row, column = np.argwhere(turn(disc(SHAPE, 940, 550, 0)))[0]
    assert anatomy["nipple"] == pytest.approx([column, row], abs=20) and not anatomy["pectoral_muscle"]
    found = table(tmp_path / "out" / "clusters.csv").sort_values("nipple_distance_mm")
    assert list(found.nipple_distance_mm) == pytest.approx(np.hypot(*(centres - NIPPLE - [40, 0]).T) / 10, abs=2)
    assert list(found.depth) == ["anterior", "middle", "posterior"]
    # Twelve specks on a spiral of radius 2.9 mm.
    assert found.size_mm.between(5, 6.5).all()


def test_the_pectoral_muscle(tmp_path):
    microcalc("analyze", dicom(tmp_path / "v.dcm", breast(1, [], muscle=True)), "-o", tmp_path / "out")
    anatomy = json.loads((tmp_path / "out" / "v" / "result.json").read_text())["anatomy"]
    assert anatomy["pectoral_muscle"]
    x, y = np.transpose(anatomy["chest_wall"])
    assert abs(x - 250 * (1 - (y - 25) / 600)).max() < 30 and np.ptp(y) > 500


def test_a_crop_has_no_place_in_a_breast(tmp_path):
    _, found = analyzed(tmp_path, dicom(tmp_path / "v.dcm", tissue()))
    assert found[["nipple_distance_mm", "depth", "skin_nearness", "diffuseness"]].isna().all(axis=None)
    assert found.size_mm.notna().all() and found.malignancy.notna().all()


def test_the_same_group_counts_for_less_in_the_skin_in_a_fold_and_among_scattered_calcium(tmp_path):
    images = {"gland": (500, 500), "skin": (605, 895), "fold": (110, 950), "diffuse": (500, 500)}
    rows = ["image,roi"]
    for name, (x, y) in images.items():
        dicom(tmp_path / f"{name}.dcm", breast(1, [(x, y)], specks=120 * (name == "diffuse")))
        rows.append(f'{name}.dcm,"circle:{x},{y},34"')
    (tmp_path / "m.csv").write_text("\n".join(rows))
    _, found = analyzed(tmp_path, tmp_path / "m.csv")
    assert (found.malignancy.drop("gland") < 0.6 * found.malignancy.gland).all()
    assert (found.form.skin, found.distribution.diffuse, found.distribution.gland) == ("skin", "diffuse", "grouped")


def test_several_findings_are_paired_by_distance_and_get_their_quadrant(tmp_path):
    # Above the nipple line is outwards in CC. In MLO, it is (outwards + upwards) / root 2.
    cc, mlo = [(700, 400), (250, 750)], [(690, 300), (260, 800), (480, 550)]
    cases, found = study(tmp_path, ("L", "CC", breast(1, cc)), ("L", "MLO", breast(2, mlo)))
    first, second = (found.loc[name].sort_values("x", ascending=False) for name in ("v0", "v1"))
    assert list(first.other_clusters) == list(second.cluster.iloc[[0, 2]]) and list(first.other_views) == ["v1", "v1"]
    assert list(second.quadrant.fillna("")) == ["upper outer", "", "lower inner"]
    means = (first.malignancy.to_numpy() + second.malignancy.iloc[[0, 2]].to_numpy()) / 2
    assert list(first.lesion_malignancy) == pytest.approx(means)
    assert second.lesion_malignancy.iloc[1] == second.malignancy.iloc[1]


def test_a_header_that_turns_the_views_over_turns_the_quadrant_back(tmp_path):
    for number, (view, centre, down) in enumerate([("CC", (700, 400), "L"), ("MLO", (690, 300), "HL")]):
        pixels = breast(number, [centre])[::-1]
        dicom(tmp_path / "in" / view, pixels, ViewPosition=view, PatientOrientation=["A", down])
    assert list(analyzed(tmp_path, tmp_path / "in")[1].quadrant) == ["upper outer"] * 2


@pytest.mark.parametrize(("side", "centre"), [("L", (150, 550)), ("R", (700, 500))])
def test_findings_at_other_depths_or_in_the_other_breast_are_not_paired(tmp_path, side, centre):
    _, found = study(tmp_path, ("L", "CC", breast(1, [(700, 550)])), (side, "MLO", breast(2, [centre])))
    assert len(found) == 2 and found.other_views.isna().all() and found.quadrant.isna().all()


def test_other_views_change_suspicion_and_never_malignancy(tmp_path):
    view = ("L", "CC", breast(1, [(600, 500)], specks=30))
    others = {
        "alone": [],
        "unseen": [("L", "MLO", breast(2, []))],
        "clean": [("R", "CC", breast(3, []))],
        "alike": [("R", "CC", breast(3, [(300, 600)], specks=30))],
    }
    cases = {name: study(tmp_path / name, view, *more)[0].loc["v0"] for name, more in others.items()}
    assert len({case.malignancy for case in cases.values()}) == 1
    assert cases["alike"].suspicion < cases["unseen"].suspicion < cases["alone"].suspicion == cases["clean"].suspicion


def test_the_candidate_behind_a_suspicion_can_be_looked_at(tmp_path):
    image = dicom(tmp_path / "v.dcm", breast(1, [(600, 500)]))
    for cut in (0, 1):
        microcalc("analyze", image, "--min-confidence", cut, "-o", tmp_path / str(cut))
    every, none = (table(tmp_path / str(cut) / "cases.csv").squeeze() for cut in (0, 1))
    assert none.clusters == 0 and (none.suspicion, none.suspicion_roi) == (every.suspicion, every.suspicion_roi)
    (candidate,) = json.loads((tmp_path / "1" / "v" / "result.json").read_text())["candidates"]
    assert candidate["confidence"] * candidate["malignancy"] == none.suspicion
    assert analyzed(tmp_path, image, "--roi", none.suspicion_roi)[0].malignancy.v == every.malignancy
    widths = [cv2.imread(str(tmp_path / cut / "v" / "preview.png")).shape[1] for cut in "01"]
    assert widths[0] == widths[1], "it has a close-up"


def test_a_phantoms_clusters_are_paired(tmp_path):
    microcalc("phantom", "-o", tmp_path / "study", "--seed", 77, "--clusters", 4, "--spacing", 0.1)
    _, found = analyzed(tmp_path, tmp_path / "study" / "truth.csv", "--search")
    truth = table(tmp_path / "study" / "truth.csv").query("label != 'normal'")
    lesions = {}
    for row in truth.itertuples():
        x, y, radius = map(float, row.roi.removeprefix("circle:").split(","))
        own = found.loc[row.image.removesuffix(".dcm")]
        lesions.setdefault(row.lesion, []).append(own[np.hypot(own.x - x, own.y - y) < radius].squeeze())
    assert len(lesions) == 4
    assert all((cc.other_clusters, mlo.other_clusters) == (mlo.cluster, cc.cluster) for cc, mlo in lesions.values())
