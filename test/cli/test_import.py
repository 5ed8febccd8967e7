"""import, on small downloads that are laid out as the publishers' are."""

import shutil
from pathlib import PureWindowsPath

import cv2
import numpy as np
import pandas as pd
import pydicom
import pytest
from conftest import microcalc

HEADER = (
    "patient_id,breast density,left or right breast,image view,abnormality id,abnormality type,calc type,"
    "calc distribution,assessment,pathology,subtlety,image file path,cropped image file path,ROI mask file path\n"
)


def run_import(data_set, download, folder, status=0):
    """The manifest, and what was left out as reasons by entry."""
    microcalc("import", data_set, download, "-o", folder / "manifest.csv", status=status)
    unmatched = pd.read_csv(folder / "manifest.unmatched.csv")
    reasons = dict(zip((PureWindowsPath(entry).name for entry in unmatched.entry), unmatched.reason, strict=True))
    return pd.read_csv(folder / "manifest.csv", keep_default_na=False), reasons


def write_capture(path, series, pixels):
    file = pydicom.Dataset()
    file.file_meta = pydicom.dataset.FileMetaDataset()
    file.file_meta.TransferSyntaxUID = pydicom.uid.ImplicitVRLittleEndian
    file.SOPClassUID, file.SOPInstanceUID = pydicom.uid.SecondaryCaptureImageStorage, pydicom.uid.generate_uid()
    file.Modality, file.SeriesInstanceUID, file.PhotometricInterpretation = "MG", series, "MONOCHROME2"
    file.Rows, file.Columns = pixels.shape
    file.BitsAllocated = file.BitsStored = 8 * pixels.itemsize
    file.HighBit, file.SamplesPerPixel, file.PixelRepresentation = file.BitsStored - 1, 1, 0
    file.PixelData = pixels.tobytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    file.save_as(path, enforce_file_format=True)


def test_cbis_ddsm(tmp_path):
    download = tmp_path / "download"
    tissue = np.random.default_rng(0).integers(1, 60000, (60, 40), dtype=np.uint16)
    mask = np.pad(np.full((20, 20), 255, np.uint8), ((20, 20), (10, 10)))
    crop = tissue[20:40, 10:30].copy()
    cases = {
        1: ("MALIGNANT", tissue, [mask, crop]),
        2: ("BENIGN", tissue, [crop, mask]),
        3: ("BENIGN_WITHOUT_CALLBACK", tissue, [mask[2:], crop]),
        4: ("BENIGN", None, [crop]),
        5: ("BENIGN", None, [mask]),
        6: ("BENIGN", None, []),
        7: ("BENIGN", None, [crop]),
    }
    text = HEADER
    for number, (pathology, whole, marks) in cases.items():
        if whole is not None:
            write_capture(download / f"whole {number}" / "1-1.dcm", f"1.{number}.1", whole)
        for index, pixels in enumerate(marks):
            write_capture(download / f"marks {number}" / f"1-{index + 1}.dcm", f"1.{number}.2", pixels)
        paths = (
            f'Calc-Test_P/1/1.{number}.1/0.dcm,"Calc-Test_P/2/1.{number}.2/1.dcm\n",Calc-Test_P/2/1.{number}.2/0.dcm'
        )
        text += f"P_0000{number},3,LEFT,MLO,1,calcification,AMORPHOUS,CLUSTERED,4,{pathology},3,{paths}\n"
    (download / "calc_case_description_test_set.csv").write_text(text)
    write_capture(download / "stray.dcm", "1.99", crop)
    (download / "marks 7" / "1-1.dcm").write_bytes(b"")
    (download / "metadata.csv").write_text("Series UID,File Location\n1.7.2,.\\marks 7\n")

    manifest, reasons = run_import("cbis-ddsm", download, tmp_path / "elsewhere", status=1)
    assert manifest[["image", "roi", "label", "biopsied"]].replace(
        r"\.\./download/", "", regex=True
    ).values.tolist() == [
        ["whole 1/1-1.dcm", "marks 1/1-1.dcm", "malignant", "yes"],
        ["whole 2/1-1.dcm", "marks 2/1-2.dcm", "benign", "yes"],
        ["marks 3/1-2.dcm", "whole", "benign", "no"],
        ["marks 4/1-1.dcm", "whole", "benign", "yes"],
    ]
    assert manifest.loc[0, ["patient", "lesion", "side", "split"]].tolist() == [
        "P_00001",
        "P_00001_LEFT_1",
        "L",
        "test",
    ]
    assert reasons == {
        "P_00003_LEFT_MLO_1": "in the manifest as a crop",
        "P_00005_LEFT_MLO_1": "incomplete",
        "P_00006_LEFT_MLO_1": "not downloaded",
        "P_00007_LEFT_MLO_1": "cannot be read",
        "stray.dcm": "in no calcification case",
    }
    microcalc("features", tmp_path / "elsewhere" / "manifest.csv", "-o", tmp_path / "features.csv")
    assert len(pd.read_csv(tmp_path / "features.csv")) == 4


def test_mias(tmp_path):
    (tmp_path / "Info.txt").write_text(
        "REFNUM BG CLASS SEVERITY X Y RADIUS\r\nmdb001 G CALC B 100 23 9\r\nmdb001 G CALC M 5 1023 7 \r\n"
        "mdb002 D NORM \r\nmdb003 F CALC M *NOTE 3*\r\nmdb004 F CIRC B 1 2 3\r\nmdb005 D NORM\r\nmdb006 ?\r\n"
        "mdb007 D NORM\r\nmdb212 G CALC B 687 882 3\r\n"
    )
    for name in ["mdb001.pgm", "mdb002.png", "mdb003.pgm", "mdb004.pgm", "mdb212.pgm", "mdb400.png"]:
        cv2.imwrite(str(tmp_path / name), np.zeros((1024, 1024), np.uint8))
    cv2.imwrite(str(tmp_path / "mdb007.png"), np.zeros((224, 224), np.uint8))
    manifest, reasons = run_import("mias", tmp_path, tmp_path)
    assert manifest[["image", "roi", "label", "patient"]].values.tolist() == [
        ["mdb001.pgm", "circle:100,1000,9", "benign", "mias-1"],
        ["mdb001.pgm", "circle:5,0,7", "malignant", "mias-1"],
        ["mdb002.png", "", "normal", "mias-1"],
        ["mdb003.pgm", "", "malignant", "mias-2"],
        ["mdb212.pgm", "", "benign", "mias-106"],
    ]
    assert set(manifest.spacing) == {0.2}
    assert reasons == {
        "mdb003": "in the manifest with no ROI",
        "mdb212": "in the manifest with no ROI",
        "mdb004": "not a calcification",
        "mdb005": "not downloaded",
        "mdb006 ?": "not understood",
        "mdb007.png": "unknown pixel size",
        "mdb400.png": "not in Info.txt",
    }


@pytest.mark.parametrize(("data_set", "wanted"), [("mias", "Info.txt"), ("cbis-ddsm", "calc_case_description")])
def test_a_missing_list_is_named(data_set, wanted, tmp_path):
    assert wanted in microcalc("import", data_set, tmp_path, "-o", tmp_path / "manifest.csv", status=1).stderr


def test_real_cbis_ddsm_with_and_without_its_metadata(data, tmp_path):
    download = shutil.copytree(data / "cbis-ddsm-download", tmp_path / "download")
    manifest, reasons = run_import("cbis-ddsm", download, tmp_path)
    assert manifest[["lesion", "view", "label"]].values.tolist() == [
        ["P_00005_RIGHT_1", view, "malignant"] for view in ("CC", "MLO")
    ]
    assert list(reasons.values()).count("not downloaded") == 1546 - 2
    (download / "metadata.csv").unlink()
    assert run_import("cbis-ddsm", download, tmp_path)[0].equals(manifest)


def test_real_mias_circles_lie_on_the_breast(data, tmp_path):
    manifest, _ = run_import("mias", data / "mini-mias", tmp_path)
    circles = manifest[manifest.roi != ""]
    assert (len(circles), sum(manifest.label == "normal")) == (25, 78)
    for row in circles.itertuples():
        x, y, _ = map(int, row.roi.removeprefix("circle:").split(","))
        assert cv2.imread(str(tmp_path / row.image), cv2.IMREAD_GRAYSCALE)[y, x] > 100


@pytest.mark.parametrize("spacing", ["0.002", "0.5", "0.05,0.1"])
def test_a_spacing_that_the_manifest_could_not_hold_is_a_wrong_call(spacing, tmp_path):
    done = microcalc("import", "mias", tmp_path, "-o", tmp_path / "manifest.csv", "--spacing", spacing, status=2)
    assert "--spacing" in done.stderr
