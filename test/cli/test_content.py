"""What is breast in an image, and what is not: frames, text, air of either polarity, and pictures of other things."""

import base64
import json

import cv2
import numpy as np
import pytest
from archive import analyzed, breast, dicom, disc, item, table, tissue
from conftest import microcalc
from scipy import ndimage

CLUSTER = (200, 330)
PLAIN = breast(1, [CLUSTER])
WHITE = 4095


def png(folder, name, pixels):
    cv2.imwrite(str(folder / f"{name}.png"), np.clip(pixels, 0, 65535).astype(np.uint16))
    return folder / f"{name}.png"


def search(folder, pixels, *options):
    cases, clusters = analyzed(folder, png(folder, "a", pixels), "--spacing", 0.1, *options)
    return cases.iloc[0], clusters


def finds(clusters, *places):
    return len(clusters) == len(places) and all(np.hypot(clusters.x - x, clusters.y - y).min() < 8 for x, y in places)


def written(pixels, at, words="DOE Jane 1950-03-01", grey=WHITE, scale=0.7, smooth=False):
    ink = np.zeros(pixels.shape, np.uint8)
    cv2.putText(ink, words, at, cv2.FONT_HERSHEY_SIMPLEX, scale, 255, 2, cv2.LINE_AA if smooth else cv2.LINE_8)
    return pixels + (grey - pixels.astype(float)) * ink / 255


def pictures(folder, pixels):
    """The whole view as the preview and the report draw it, with no mark on it."""
    out = folder / f"out{len(list(folder.iterdir()))}"
    microcalc("analyze", png(folder, "a", pixels), "--spacing", 0.1, "--min-confidence", 1, "-o", out)
    part = json.loads((out / "a" / "report.js").read_text().split(" = ", 1)[1].rstrip(";\n"))
    overview = np.frombuffer(base64.b64decode(part["picture"].split(",")[1]), np.uint8)
    return cv2.imread(str(out / "a" / "preview.png"), 0)[40:900].astype(int), cv2.imdecode(overview, 0).astype(int)


def assert_text_is_hidden(folder, make):
    """Pictures that do not change with the name do not show it."""
    for first, second in zip(
        *(pictures(folder, make(name)) for name in ("DOE 1950 BORN", "DRB 5019 OEON")), strict=True
    ):
        assert first.shape == second.shape and (first > 60).mean() > 0.1
        assert (abs(first - second) > 60).mean() < 2e-4


@pytest.mark.parametrize("width, grey", [(1, WHITE), (7, WHITE), (40, WHITE), (5, 3000)])
def test_a_border_changes_no_result(tmp_path, width, grey):
    named = written(PLAIN, (500, 60))
    case, clusters = search(tmp_path, np.pad(named, width, constant_values=grey))
    _, expected = search(tmp_path, named)
    assert finds(expected, CLUSTER) and list(clusters.malignancy) == list(expected.malignancy)
    assert list(clusters.x_min) == list(expected.x_min + width) and case.width_px == PLAIN.shape[1] + 2 * width


def test_a_border_uncovers_no_name(tmp_path):
    assert_text_is_hidden(tmp_path, lambda name: np.pad(written(PLAIN, (500, 60), name), 1, constant_values=WHITE))


def test_a_small_breast_is_blanked_around_too(tmp_path):
    small = breast(2, [], (170, 190))
    assert_text_is_hidden(tmp_path, lambda name: written(small, (300, 100), name, scale=1.2))


@pytest.mark.parametrize("grey, smooth", [(WHITE, False), (WHITE, True), (0, False)])
@pytest.mark.parametrize("upright", [False, True])
def test_text_over_the_breast_is_blanked_and_no_finding(tmp_path, grey, smooth, upright):
    def make(name):
        if upright:
            return np.rot90(written(np.rot90(PLAIN), (400, 650), name, grey, smooth=smooth), -1)
        return written(PLAIN, (60, 520), name, grey, smooth=smooth)

    case, clusters = search(tmp_path, make("DOE Jane 1950"))
    assert finds(clusters, CLUSTER) and "under burnt-in text" in case.message
    assert_text_is_hidden(tmp_path, make)


def test_a_row_of_calcifications_is_no_text(tmp_path):
    row = sum(ndimage.gaussian_filter(1500.0 * disc(PLAIN.shape, 100 + 16 * n, 500, 4), 1) for n in range(8))
    case, clusters = search(tmp_path, breast(1, []) + row)
    assert case.message == "" and finds(clusters, (156, 500))


def page(ground, ink):
    pixels = np.full((900, 700), float(ground))
    for line in range(12):
        pixels = written(pixels, (40, 60 + 40 * line), "Name: Jane Doe, born 1950", ink, smooth=True)
    return pixels


def test_what_is_no_mammogram_is_skipped_with_no_picture(tmp_path):
    scanned = {
        "SOPClassUID": "1.2.840.10008.5.1.4.1.1.7",
        "Modality": "OT",
        "ConversionType": "SD",
        "ViewPosition": None,
    }
    dicom(tmp_path / "in" / "form.dcm", page(WHITE, 0).astype(np.uint16), BurnedInAnnotation="YES", **scanned)
    dicom(tmp_path / "in" / "view.dcm", PLAIN)
    paper = page(3800, 300) + np.random.default_rng(0).normal(0, 40, (900, 700))
    others = {"light": page(255, 0), "dark": page(0, 255), "paper": paper, "blank": 0 * PLAIN}
    for name, pixels in (others | {"mask": 255 * disc(PLAIN.shape, 200, 300, 60)}).items():
        png(tmp_path / "in", name, pixels)
    microcalc("analyze", tmp_path / "in", "--spacing", 0.1, "-o", tmp_path / "out")
    cases = table(tmp_path / "out" / "cases.csv").set_index("case")
    assert list(cases.query("status != 'skipped' or image_kind != 'other'").index) == ["view"]
    assert [path.name for path in (tmp_path / "out").glob("[!.]*/")] == ["view"]


def test_a_download_of_cbis_ddsm_points_to_import(tmp_path):
    for name, pixels in [("_1", 255 * disc(PLAIN.shape, *CLUSTER, 50).astype(np.uint8)), ("", PLAIN)]:
        tags = {"PatientID": f"Calc-Test_P_00001_LEFT_CC{name}", "ImagerPixelSpacing": None}
        dicom(tmp_path / "in" / f"view{name}.dcm", pixels, **tags)
    done = microcalc("analyze", tmp_path / "in", "-o", tmp_path / "out", "--quiet", status=1)
    cases = table(tmp_path / "out" / "cases.csv")
    assert "microcalc import cbis-ddsm" in done.stderr and list(cases.status) == ["failed", "skipped"]
    assert set(cases.patient) == {"patient-1"}


def test_bright_air_overrules_the_header(tmp_path):
    lut = item(ModalityLUTType="US")
    lut.add_new("LUTDescriptor", "US", [4096, 0, 16])
    lut.add_new("LUTData", "OW", np.arange(4095, -1, -1, dtype="<u2").tobytes())
    dicom(tmp_path / "in" / "plain.dcm", PLAIN)
    dicom(tmp_path / "in" / "lut.dcm", WHITE - PLAIN, ModalityLUTSequence=[lut])
    dicom(tmp_path / "in" / "shape.dcm", PLAIN, PresentationLUTShape="INVERSE")
    png(tmp_path / "in", "export", WHITE - PLAIN)
    png(tmp_path / "in", "framed", np.pad(WHITE - PLAIN, 10))
    png(tmp_path / "in", "raw", 16000 * np.exp(PLAIN / -700))
    cases, clusters = analyzed(tmp_path, tmp_path / "in", "--spacing", 0.1)
    assert list(cases.clusters) == [1] * 6
    assert list(cases.index[~cases.message.str.contains("inverted")]) == ["plain"]
    assert list(clusters.malignancy) == pytest.approx([clusters.malignancy["plain"]] * 6, abs=0.02)


def test_a_crop_follows_its_header_unless_told_otherwise(tmp_path):
    dark = WHITE - tissue()
    assert search(tmp_path, dark)[0].message == ""
    _, expected = search(tmp_path, tissue())
    _, told = search(tmp_path, dark, "--polarity", "dark")
    assert list(told.malignancy) == pytest.approx(list(expected.malignancy), abs=1e-3)
    wrong = dicom(tmp_path / "b.dcm", tissue(), PhotometricInterpretation="MONOCHROME1")
    assert list(analyzed(tmp_path, wrong, "--polarity", "bright")[1].malignancy) == list(expected.malignancy)
    assert search(tmp_path, WHITE - PLAIN, "--polarity", "bright")[0].message.find("inverted") < 0


def test_a_white_implant_is_no_air_and_is_reported(tmp_path):
    for density in (1500, WHITE):
        pixels = np.minimum(breast(1, [(370, 400)]) + density * disc(PLAIN.shape, 0, 400, 280), WHITE)
        case, clusters = search(tmp_path, pixels)
        area = float(case.message.split(" cm2 was taken for an implant")[0])
        assert finds(clusters, (370, 400)) and area == pytest.approx(np.pi * 2.95**2 / 2, rel=0.1)


def test_a_dense_mass_is_searched(tmp_path):
    mass = ndimage.gaussian_filter(1500.0 * disc((1200, 900), 330, 600, 210), 2)
    case, clusters = search(tmp_path, breast(3, [(330, 600)], (750, 580), (1200, 900)) + mass)
    assert finds(clusters, (330, 600)) and case.message == ""


def test_the_dark_part_of_a_spot_view_is_searched(tmp_path):
    whole = breast(3, [(150, 600)], (750, 580), (1200, 900)).astype(float)
    paddle = ndimage.gaussian_filter(1.0 * disc(whole.shape, 100, 600, 330), 4)
    assert finds(search(tmp_path, whole + 14000 * (1 - paddle) * (whole > 0))[1], (150, 600))


def test_the_smaller_of_two_breasts_is_searched(tmp_path):
    both = np.hstack([breast(1, []), breast(2, [(100, 400)], (260, 220))[:, ::-1]])
    assert finds(search(tmp_path, both)[1], (2 * 760 - 101, 400))


@pytest.mark.parametrize("width", [2, 8, 20, 60])
@pytest.mark.parametrize("form", ["ragged", "slanted"])
def test_a_white_margin_at_the_chest_wall_is_no_cluster(tmp_path, width, form):
    y, x = np.indices(PLAIN.shape)
    ragged = ndimage.gaussian_filter(np.random.default_rng(0).normal(0, 6, (len(y), 1)), 2)
    edge = width + ragged if form == "ragged" else width * (1.5 - y / len(y))
    assert finds(search(tmp_path, np.where(x < edge, WHITE, PLAIN))[1], CLUSTER)


def test_real_views_are_inverted_only_when_they_should_be(data, tmp_path):
    files = [*sorted(data.glob("mini-mias/**/mdb2[0-8]*.png")), *sorted(data.glob("inbreast/reduced/*.png"))[::12]]
    (tmp_path / "in").mkdir()
    for file in files:
        cv2.imwrite(str(tmp_path / "in" / file.name), 255 - cv2.imread(str(file), 0))
    straight, _ = analyzed(tmp_path, *files, "--spacing", 0.15)
    inverted, _ = analyzed(tmp_path, tmp_path / "in", "--spacing", 0.15)
    assert not straight.message.str.contains("inverted|text").any()
    assert inverted.message.str.contains("inverted").mean() > 0.97
