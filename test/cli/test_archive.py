"""Whole archives: every encoding in one run, damaged files, and what pictures may show."""

import shutil

import cv2
import numpy as np
import pytest
from archive import CENTRE, dicom, item, table, tissue
from conftest import microcalc
from damage import damaged_copies, encodings
from pydicom import FileMetaDataset, uid
from pydicom.pixels import apply_voi_lut


def test_one_cluster_is_found_in_every_encoding_among_other_files(tmp_path):
    folder = tmp_path / "in"
    sound = [path.name for path in encodings(folder, tissue())]
    shutil.copy(folder / "plain.dcm", folder / "twice.dcm")
    dicom(folder / "ct.dcm", tissue(), Modality="CT", SOPClassUID=uid.CTImageStorage)
    dicom(folder / "frames.dcm", np.stack([tissue()] * 2), NumberOfFrames=2)
    (folder / "notes.txt").write_text("Exported on Monday")
    (folder / "cut.dcm").write_bytes((folder / "rle").read_bytes()[:-3000])
    dicom(folder / "huge.dcm", tissue(), Rows=60000, Columns=60000)
    microcalc("analyze", folder, "-o", tmp_path / "out", "--spacing", 0.1, "--write", "tables", status=1)

    cases, clusters = table(tmp_path / "out" / "cases.csv"), table(tmp_path / "out" / "clusters.csv")
    names = {status: sorted(path.split("/")[-1] for path in rows.image) for status, rows in cases.groupby("status")}
    skipped = ["ct.dcm", "frames.dcm", "notes.txt", "twice.dcm"]
    assert names == {"ok": sound, "skipped": skipped, "failed": ["cut.dcm", "huge.dcm"]}
    read = cases[cases.status == "ok"]
    assert list(clusters.case) == list(read.case) and np.allclose(read[["spacing_x_mm", "spacing_y_mm"]], 0.1)
    assert np.allclose(clusters[["x", "y"]], CENTRE, atol=5)
    assert set(read.case[read.spacing_rule.str.contains("--spacing")].str[:3]) == {"wid", "nar", "rgb"}


def test_a_thousand_damaged_files(tmp_path):
    sources = encodings(tmp_path / "sound", tissue(centres=[(40, 40)], shape=(80, 80)))
    folder = damaged_copies(sources, tmp_path / "damaged", 1000, seed=1)
    shutil.copy(tmp_path / "sound" / "wide.png", folder / "last.png")
    options = ["--spacing", 0.1, "--write", "tables", "--time-limit", 120]
    done = microcalc("analyze", folder, "-o", tmp_path / "out", *options, status=1, errors="replace")
    cases = table(tmp_path / "out" / "cases.csv")
    assert list(cases.image) == sorted(map(str, folder.iterdir())) and "SECRET" not in done.stderr.upper()
    assert list(cases.image[cases.message.str.contains("crashed|killed|stopped after|out of memory")]) == []
    assert (cases.message[cases.status != "ok"] != "").all() and (cases.status == "failed").sum() > 200

    microcalc("analyze", folder / "last.png", "-o", tmp_path / "alone", *options)
    among = table(tmp_path / "out" / "clusters.csv").query("case == 'last'")
    assert among.malignancy.tolist() == table(tmp_path / "alone" / "clusters.csv").malignancy.tolist() != []


def labelled_film(label):
    """A breast on the left edge, and beside it a bright label or none."""
    y, x = np.indices((600, 600))
    pixels = np.where(x**2 + (y - 300) ** 2 < 280**2, tissue(0, [(120, 300)], (600, 600)), 0).astype(np.uint16)
    ink = cv2.putText(np.zeros(pixels.shape, np.uint8), label, (400, 120), cv2.FONT_HERSHEY_SIMPLEX, 1, 255, 3)
    return np.where(ink > 127, np.uint16(4000), pixels)


def test_pictures_do_not_depend_on_what_is_burnt_in(tmp_path):
    pictures = []
    for name in ["SMITH", "JONES"]:
        folder = tmp_path / name
        dicom(folder / "a.dcm", labelled_film(name))
        (folder / "truth.csv").write_text('image,roi,label\na.dcm,"box:200,40,380,200",benign\n')
        microcalc("analyze", folder / "truth.csv", "--search", "-o", folder / "out")
        microcalc("analyze", folder / "truth.csv", "-o", folder / "marked")
        microcalc("score", folder / "out", "--truth", folder / "truth.csv", "-o", folder / "scores")
        files = ["out/a/preview.png", "marked/a/preview.png", "scores/contact-sheet.png"]
        pictures.append([cv2.imread(str(folder / file)) for file in files])
    for first, second in zip(*pictures, strict=True):
        assert first.std() > 10 and np.array_equal(first, second)


CURVE = item(LUTData=(65535 * np.linspace(0, 1, 1000) ** 2).astype("<u2").tobytes())
CURVE.add_new("LUTDescriptor", "US", [1000, 1200, 16])
CURVE["LUTData"].VR = "OW"


@pytest.mark.parametrize("photometric", ["MONOCHROME2", "MONOCHROME1"])
@pytest.mark.parametrize(
    "header",
    [
        {"WindowCenter": [1900, 100], "WindowWidth": [800, 50]},
        {"WindowCenter": 2300, "WindowWidth": 900, "VOILUTFunction": "SIGMOID"},
        {"VOILUTSequence": [CURVE], "WindowCenter": 100, "WindowWidth": 50},
    ],
)
def test_previews_follow_the_headers_window(tmp_path, header, photometric):
    stored = np.random.default_rng(0).integers(1998, 2003, (200, 200), np.uint16)
    stored[0, 0] = 2000
    path = dicom(tmp_path / "a.dcm", stored, PhotometricInterpretation=photometric, **header)
    microcalc("analyze", path, "-o", tmp_path, "--write", "preview")
    grey = {"PhotometricInterpretation": photometric, "BitsStored": 12, "PixelRepresentation": 0}
    source = item(**header, **grey)
    source.file_meta = FileMetaDataset(item(TransferSyntaxUID=uid.ExplicitVRLittleEndian))
    expected = apply_voi_lut(stored, source)[0, 0] / (65535 if "VOILUTSequence" in header else 4095)
    shown = cv2.imread(str(tmp_path / "a" / "preview.png"))[450, 430, 0] / 255
    assert shown == pytest.approx(1 - expected if photometric == "MONOCHROME1" else expected, abs=0.005)
