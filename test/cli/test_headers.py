"""DICOM files whose headers are odd, wrong or shared, and the kinds of image that are no ordinary view."""

import io
import subprocess

import cv2
import numpy as np
import pydicom
import pytest
from archive import analyzed, breast, code, dicom, item, table, tissue
from conftest import microcalc
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate
from pydicom.sr.codedict import codes

PIXELS = tissue()


def changed(path, **elements):
    file = pydicom.dcmread(path)
    file.update(elements)
    file.save_as(path)
    return path


def encoded(path, pixels, *command, **elements):
    subprocess.run([*command, dicom(path, pixels, **elements), path], check=True)
    return path


def wrapped(path, stream, syntax, **elements):
    file = pydicom.dcmread(dicom(path, PIXELS, **elements))
    # This pydicom does not know the later syntaxes, so one of the same length stands in until the file is written.
    known = uid.JPEG2000Lossless if len(syntax) == len(uid.JPEG2000Lossless) else uid.MPEG4HP41
    file.file_meta.TransferSyntaxUID = known
    file.add_new("PixelData", "OB", encapsulate([stream]))
    file["PixelData"].is_undefined_length = True
    file.save_as(path)
    path.write_bytes(path.read_bytes().replace(known.encode(), syntax.encode()))
    return path


def jpeg2000(pixels):
    Image.fromarray(pixels).save(stream := io.BytesIO(), "JPEG2000", no_jp2=True)
    return stream.getvalue()


def assert_read_as(tmp_path, path, twin):
    cases, clusters = analyzed(tmp_path, path, twin)
    assert list(cases.status) == ["ok", "ok"] and list(cases.clusters) == [1, 1]
    assert clusters.malignancy.iloc[0] == pytest.approx(clusters.malignancy.iloc[1], abs=1e-3)


@pytest.fixture
def twin(tmp_path):
    return dicom(tmp_path / "twin.dcm", PIXELS)


def test_a_stream_keeps_its_values_above_bits_stored(tmp_path, twin):
    pixels = PIXELS + 2048 - 2000  # Around a multiple of 1,024, where masking would wrap them.
    assert_read_as(
        tmp_path, wrapped(tmp_path / "a", jpeg2000(pixels), uid.JPEG2000Lossless, BitsStored=10, HighBit=9), twin
    )
    assert_read_as(tmp_path, changed(encoded(tmp_path / "b", pixels, "dcmcjpeg"), BitsStored=10, HighBit=9), twin)
    overlaid = PIXELS | (np.random.default_rng(0).integers(0, 2, PIXELS.shape, np.uint16) << 14)
    assert_read_as(tmp_path, dicom(tmp_path / "c", overlaid), twin)


@pytest.mark.parametrize("encoder", ["dcmcjpeg", "dcmcjpls"])
def test_eight_bits_in_a_cell_of_sixteen(tmp_path, encoder):
    pixels = ((PIXELS - 1850) // 2).astype(np.uint8)
    assert_read_as(
        tmp_path, changed(encoded(tmp_path / "a", pixels, encoder), BitsAllocated=16), dicom(tmp_path / "b", pixels)
    )


def test_high_throughput_jpeg_2000_is_read_and_an_unknown_syntax_named(tmp_path, twin):
    (tmp_path / "a.pgm").write_bytes(b"P5\n400 360\n4095\n" + PIXELS.astype(">u2").tobytes())
    subprocess.run(["ojph_compress", "-i", "a.pgm", "-o", "a.j2c", "-reversible", "true"], cwd=tmp_path, check=True)
    stream = (tmp_path / "a.j2c").read_bytes()
    assert_read_as(tmp_path, wrapped(tmp_path / "ht", stream, "1.2.840.10008.1.2.4.201"), twin)
    cases, _ = analyzed(tmp_path, wrapped(tmp_path / "xl", stream, "1.2.840.10008.1.2.4.110"), status=1)
    assert "JPEG XL (1.2.840.10008.1.2.4.110)" in cases.message["xl"]


@pytest.mark.parametrize("tail", [bytes(6), bytes(100), b"\xff\x0f" * 496])
def test_stray_bytes_after_whole_pixels(tmp_path, twin, tail):
    path = dicom(tmp_path / "a.dcm", PIXELS)
    path.write_bytes(path.read_bytes() + tail)
    assert_read_as(tmp_path, path, twin)


def test_a_missing_delimiter_is_no_loss_and_a_missing_row_is(tmp_path, twin):
    path = encoded(tmp_path / "a.dcm", PIXELS, "dcmcjpeg")
    path.write_bytes(path.read_bytes()[:-8])
    assert_read_as(tmp_path, path, twin)
    path.write_bytes(path.read_bytes()[:-400])
    assert "truncated" in analyzed(tmp_path, path, status=1)[0].message["a"]


def test_a_magnification_factor_with_a_comma_or_nonsense(tmp_path):
    for name, text in [("comma", b"1,8 "), ("words", b"high")]:
        path = dicom(
            tmp_path / "in" / name,
            PIXELS,
            ImagerPixelSpacing=[0.18, 0.18],
            EstimatedRadiographicMagnificationFactor="1.8",
        )
        path.write_bytes(path.read_bytes().replace(b"DS\x04\x001.8 ", b"DS\x04\x00" + text))
    cases, _ = analyzed(tmp_path, tmp_path / "in", status=1)
    assert cases.spacing_x_mm["comma"] == pytest.approx(0.1) and "magnification factor" in cases.message["words"]


def test_lossy_images_say_so(tmp_path, twin):
    cv2.imwrite(str(tmp_path / "a.jpg"), breast() // 16)
    files = [
        tmp_path / "a.jpg",
        encoded(tmp_path / "b", PIXELS, "dcmcjpeg", "+ee"),
        encoded(tmp_path / "c", PIXELS, "dcmcjpeg"),
    ]
    cases, _ = analyzed(tmp_path, *files, twin, "--spacing", 0.2)
    assert list(cases.message.str.contains("lossy")) == [True, True, False, False]


def test_one_uid_on_two_images_drops_neither(tmp_path):
    for name, pixels in [("1", tissue(centres=[])), ("2", PIXELS), ("3", PIXELS)]:
        dicom(tmp_path / "in" / f"s{name}", pixels, SOPInstanceUID="2.25.1", SeriesInstanceUID=f"2.25.{name}")
    encoded(tmp_path / "in" / "s4", PIXELS, "dcmcjpeg", SOPInstanceUID="2.25.1")
    cases, _ = analyzed(tmp_path, tmp_path / "in")
    assert list(cases.status) == ["ok", "ok", "skipped", "skipped"] and list(cases.clusters[:2]) == [0, 1]
    assert cases.message[2:].str.contains("same image as case s2").all()


KINDS = [
    ("tomosynthesis", {"ImageType": ["DERIVED", "PRIMARY", "TOMO", "LEFT"]}),
    ("tomosynthesis", {"VolumetricProperties": "VOLUME"}),
    ("tomosynthesis", {"SeriesDescription": "L CC Tomosynthesis Reconstruction"}),
    ("tomosynthesis", {"SOPClassUID": uid.CTImageStorage, "Modality": "CT"}),
    ("synthetic", {"SeriesDescription": "L CC S-View"}),
    ("synthetic", {"ImageType": ["DERIVED", "PRIMARY", "TOMOSYNTHESIS", "GENERATED_2D"]}),
    ("quality-control", {"QualityControlImage": "YES"}),
    ("contrast", {"ImageType": ["DERIVED", "PRIMARY", "POST_CONTRAST", "SUBTRACTION"]}),
    ("contrast", {"ImageType": ["ORIGINAL", "PRIMARY", "POST_CONTRAST", "", "HIGH_ENERGY"]}),
    ("specimen", {"ViewPosition": "SPECIMEN"}),
    ("2d", {"ImageType": ["ORIGINAL", "PRIMARY", "POST_CONTRAST", "", "LOW_ENERGY"]}),
    ("2d", {"SeriesDescription": "L CC Tomo Combo"}),
    ("biopsy", {"ImageType": ["ORIGINAL", "PRIMARY", "STEREO_MINUS"]}),
    ("biopsy", {"ImageType": ["ORIGINAL", "PRIMARY", "POSTFIRE_PLUS"]}),
]


def test_kinds_are_named_and_only_views_analyzed(tmp_path):
    files = [dicom(tmp_path / f"k{number}", PIXELS, **tags) for number, (_, tags) in enumerate(KINDS)]
    cases, _ = analyzed(tmp_path, *files)
    assert list(cases.image_kind) == [kind for kind, _ in KINDS]
    assert (cases.status == "ok").equals(cases.image_kind.isin(["2d", "synthetic", "biopsy"]))
    assert set(cases.patient) == {"patient-1"} and set(cases.side) == {"L"}


def test_a_synthetic_view_counts_for_its_breast_only_where_there_is_no_conventional_one(tmp_path):
    synthetic = {"ImageType": ["DERIVED", "PRIMARY", "TOMOSYNTHESIS", "GENERATED_2D"]}
    # As a tomosynthesis of one frame, with its details in functional groups.
    groups = item(
        PixelMeasuresSequence=[item(PixelSpacing=[0.1, 0.1])], FrameAnatomySequence=[item(FrameLaterality="R")]
    )
    enhanced = {"SOPClassUID": uid.BreastTomosynthesisImageStorage, "SharedFunctionalGroupsSequence": [groups]}
    dicom(tmp_path / "in" / "plain", tissue(1, []))
    dicom(tmp_path / "in" / "twin", PIXELS, **synthetic)
    dicom(tmp_path / "in" / "sole", PIXELS, **synthetic, **enhanced, ImageLaterality=None, ImagerPixelSpacing=None)
    dicom(tmp_path / "in" / "slabs", PIXELS, **synthetic, NumberOfFrames=2)
    microcalc("analyze", tmp_path / "in", "--write", "tables", "-o", tmp_path / "out")
    cases, breasts = table(tmp_path / "out" / "cases.csv").set_index("case"), table(tmp_path / "out" / "breasts.csv")
    assert cases.image_kind.to_dict() == {
        "plain": "2d",
        "slabs": "tomosynthesis",
        "sole": "synthetic",
        "twin": "synthetic",
    }
    assert list(cases.clusters[["sole", "twin"]]) == [1, 1] and "synthetic" in cases.message.sole
    assert list(breasts.side + breasts.cases) == ["Lplain twin", "Rsole"] and cases.counts_for_breast.twin == "no"
    assert list(breasts.suspicion) == [cases.suspicion.plain, cases.suspicion.sole]


def test_no_modified_view_is_a_second_cc(tmp_path):
    others = [{"PartialView": "YES"}, {"ImageType": ["ORIGINAL", "PRIMARY", "STEREO_SCOUT"]}]
    for modifier in codes.cid4015.concepts.values():
        others.append({"ViewCodeSequence": [code(codes.SCT.CranioCaudal, ViewModifierCodeSequence=[code(modifier)])]})
    files = [dicom(tmp_path / f"m{number}", PIXELS, **tags) for number, tags in enumerate(others)]
    cases, clusters = analyzed(
        tmp_path, dicom(tmp_path / "cc", PIXELS), dicom(tmp_path / "mlo", PIXELS, ViewPosition="MLO"), *files
    )
    assert cases.view.nunique() == len(others) + 2 == 18 and clusters.other_views["cc"] == "mlo"


@pytest.mark.parametrize(
    "first, second",
    [
        ({"IssuerOfPatientID": "north"}, {"IssuerOfPatientID": "south"}),
        ({"PatientBirthDate": "19500101"}, {"PatientBirthDate": "19600101"}),
        ({"PatientID": "ANONYMOUS"}, {"PatientID": "ANONYMOUS"}),
    ],
)
def test_two_women_with_one_id_stay_apart(tmp_path, first, second):
    for number, tags in enumerate([first, second]):
        dicom(tmp_path / "in" / f"w{number}", PIXELS, StudyInstanceUID=f"2.25.{number}", StudyDate="20230425", **tags)
    (tmp_path / "o.csv").write_text(
        f"patient_id,side,label,date\n{first.get('PatientID', 'SECRETID77')},L,malignant,2023-04-25\n"
    )
    microcalc("analyze", tmp_path / "in", "--outcomes", tmp_path / "o.csv", "-o", tmp_path / "out", "--write", "tables")
    breasts = table(tmp_path / "out" / "breasts.csv")
    assert list(breasts.patient) == ["patient-1", "patient-2"] and list(breasts.label) == ["", ""]
    assert "ambiguous" in table(tmp_path / "out" / "unmatched.csv").reason[0]


def test_an_issuer_on_some_images_splits_no_patient(tmp_path):
    files = [dicom(tmp_path / "a", PIXELS, IssuerOfPatientID="north"), dicom(tmp_path / "b", PIXELS)]
    assert set(analyzed(tmp_path, *files)[0].patient) == {"patient-1"}


@pytest.mark.parametrize("lost", [5000, 288_010])
def test_a_breast_with_a_failed_view_is_flagged(tmp_path, lost):
    dicom(tmp_path / "in" / "cc", PIXELS)
    cut = dicom(tmp_path / "in" / "mlo", PIXELS, ViewPosition="MLO", ViewCodeSequence=[item(CodeValue="x")])
    cut.write_bytes(cut.read_bytes()[:-lost])
    microcalc("analyze", tmp_path / "in", "-o", tmp_path / "out", status=1)
    failed = table(tmp_path / "out" / "cases.csv").iloc[1]
    assert list(failed[["status", "patient", "study", "side", "view"]]) == [
        "failed",
        "patient-1",
        "study-1",
        "L",
        "MLO",
    ]
    assert table(tmp_path / "out" / "breasts.csv")[["cases", "failed_cases"]].values.tolist() == [["cc mlo", 1]]
