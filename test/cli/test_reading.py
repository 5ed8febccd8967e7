"""Each kind of file gives the pixels and the spacing that were put into it."""

import re
import subprocess

import cv2
import numpy as np
import pydicom
import pytest
from archive import FOR_PROCESSING, code, dicom, item, table, tissue
from conftest import microcalc
from PIL import Image
from pydicom import uid
from pydicom.sr.codedict import codes

PIXELS = tissue(shape=(121, 135), centres=[(60, 60)])
PIXELS[0, :2] = 0, 4095
BYTES = (PIXELS // 16).astype(np.uint8)


def read(path, *options):
    """The pixels and spacing as the program sees them: enhancement by 0 changes nothing."""
    copy = path.parent / "seen.mha"
    microcalc("enhance", path, copy, "--weight", 0, *options)
    header, body = copy.read_bytes().split(b"ElementDataFile = LOCAL\n", 1)
    assert b"SECRET" not in header.upper()
    fields = dict(re.findall(r"(\w+) = (.*)", header.decode()))
    width, height = map(int, fields["DimSize"].split())
    return np.frombuffer(body, "<f4").reshape(height, width), tuple(map(float, fields["ElementSpacing"].split()))


def convert(command, source):
    target = source.with_name("converted")
    subprocess.run([*command.split(), source, target], check=True, capture_output=True)
    return target


def survey(folder, *options, status=0):
    out = folder / "out"
    microcalc("analyze", folder, "-o", out, "--write", "tables", "--roi", "box:0,0,8,8", *options, status=status)
    return table(out / "cases.csv").set_index("case")


LOSSLESS = ["dcmconv +ti", "dcmconv +tb", "dcmconv +td", "dcmconv -F +ti", "dcmconv -F +te", "dcmcrle"]
LOSSLESS += ["dcmcjpeg +e1", "dcmcjpeg +el +fs 2", "dcmcjpls", "gdcmconv --j2k", "gdcmconv --jpeg"]


@pytest.mark.parametrize("command", LOSSLESS)
@pytest.mark.parametrize("pixels", [PIXELS, BYTES], ids=["12-bit", "8-bit"])
def test_lossless_encodings(tmp_path, command, pixels):
    seen, spacing = read(convert(command, dicom(tmp_path / "a.dcm", pixels)))
    assert np.array_equal(seen, pixels) and spacing == (0.1, 0.1)


def test_twelve_bit_lossy_jpeg(tmp_path):
    lossy = convert("dcmcjpeg +ee +q 98", dicom(tmp_path / "a.dcm", PIXELS))
    assert np.abs(read(lossy)[0] - PIXELS).mean() < 4


@pytest.mark.parametrize("shape", [None, "INVERSE"])
def test_monochrome1_is_inverted_once(tmp_path, shape):
    path = dicom(tmp_path / "a", 4095 - PIXELS, PhotometricInterpretation="MONOCHROME1", PresentationLUTShape=shape)
    assert np.array_equal(read(path)[0], PIXELS)


def test_monochrome1_of_12_bits_in_a_16_bit_jpeg_2000_stream(tmp_path):
    file = pydicom.dcmread(convert("gdcmconv --j2k", dicom(tmp_path / "a", 4095 - PIXELS, BitsStored=16, HighBit=15)))
    file.update({"BitsStored": 12, "HighBit": 11, "PhotometricInterpretation": "MONOCHROME1"})
    file.save_as(tmp_path / "b")
    assert np.array_equal(read(tmp_path / "b")[0], PIXELS)


def test_signed_monochrome1_with_padding(tmp_path):
    stored = (2047 - PIXELS.astype(int)).astype(np.int16)
    stored[0, :2] = -2048
    path = dicom(tmp_path / "a", stored, PhotometricInterpretation="MONOCHROME1", PixelPaddingValue=-2048)
    expected = PIXELS - 2048.0
    expected[0, :2] = expected.flat[2:].min()
    assert np.array_equal(read(path)[0], expected)


def test_unused_bits_rescaling_and_windows(tmp_path):
    assert np.array_equal(read(dicom(tmp_path / "a", PIXELS | 0x9000))[0], PIXELS)
    assert np.array_equal(read(dicom(tmp_path / "b", PIXELS << 4, HighBit=15))[0], PIXELS)
    assert np.array_equal(read(dicom(tmp_path / "c", PIXELS, RescaleSlope=2, RescaleIntercept=5))[0], 2 * PIXELS + 5)
    windowed = dicom(tmp_path / "d", PIXELS, WindowCenter=2000, WindowWidth=10, VOILUTFunction="SIGMOID")
    assert np.array_equal(read(windowed)[0], PIXELS)


def test_a_bright_padding_range_becomes_black(tmp_path):
    stored = PIXELS.copy()
    stored[:, :10] = np.arange(4086, 4096)
    seen, _ = read(dicom(tmp_path / "a", stored, PixelPaddingValue=4095, PixelPaddingRangeLimit=4086))
    assert not seen[:, :10].any() and np.array_equal(seen[:, 10:], PIXELS[:, 10:])


@pytest.mark.parametrize("photometric", ["MONOCHROME1", "MONOCHROME2"])
def test_raw_counts_become_attenuation(tmp_path, photometric):
    counts = (16000 * np.exp(-(PIXELS / 2000))).round().astype(np.uint16)
    path = dicom(
        tmp_path / "a",
        counts,
        SOPClassUID=FOR_PROCESSING,
        PresentationIntentType="FOR PROCESSING",
        PixelIntensityRelationship="LIN",
        PixelIntensityRelationshipSign=1,
        PhotometricInterpretation=photometric,
        BitsStored=14,
        HighBit=13,
    )
    assert np.corrcoef(read(path)[0].flat, -np.log(counts.astype(float)).ravel())[0, 1] > 0.999999


def test_spacing_rules(tmp_path):
    distances = {"DistanceSourceToDetector": 650, "DistanceSourceToPatient": 520}
    factor = {"EstimatedRadiographicMagnificationFactor": 2}
    rules = {
        "differs": ({"PixelSpacing": [0.09, 0.09], **factor}, 0.09, 0.09),
        "typed": ({"PixelSpacing": [0.1, 0.1], "PixelSpacingCalibrationType": "FIDUCIAL", **factor}, 0.1, 0.1),
        "factor": ({"PixelSpacing": [0.1, 0.1], **factor, **distances}, 0.05, 0.05),
        "distances": (distances, 0.08, 0.08),
        "vertical-first": ({"ImagerPixelSpacing": [0.1, 0.07]}, 0.07, 0.1),
        "placeholder": ({"PixelSpacing": [1, 1]}, 0.1, 0.1),
        "pixel": ({"ImagerPixelSpacing": None, "PixelSpacing": [0.06, 0.06], **factor}, 0.06, 0.06),
        "scanned": ({"ImagerPixelSpacing": None, "NominalScannedPixelSpacing": [0.05, 0.05]}, 0.05, 0.05),
        "unstated": ({"ImagerPixelSpacing": None}, 0.2, 0.15),
    }
    for name, (changes, *_) in rules.items():
        dicom(tmp_path / name, PIXELS, **changes)
    cases = survey(tmp_path, "--spacing", "0.2,0.15")
    for name, (_, x, y) in rules.items():
        assert (cases.spacing_x_mm[name], cases.spacing_y_mm[name]) == pytest.approx((x, y)), name
    assert cases.view["factor"] == "CC magnification"
    assert set(survey(tmp_path, "--spacing", 0.2, "--override-spacing").spacing_x_mm) == {0.2}
    cases = survey(tmp_path, status=1)
    assert list(cases.index[cases.status == "failed"]) == ["unstated"] and "--spacing" in cases.message["unstated"]


def test_views_are_named_by_the_standards_codes(tmp_path):
    views, modifiers = codes.cid4014, codes.cid4015
    expected = {
        "MLO spot": (views.MedioLateralObliqueProjection, [modifiers.SpotCompression]),
        "CC implant-displaced": (views.CranioCaudal, [modifiers.ImplantDisplaced]),
        "LM magnification": (views.LateroMedial, [modifiers.Magnification]),
        "XCCL": (views.CranioCaudalExaggeratedLaterally, []),
    }
    for number, (view, extras) in enumerate(expected.values()):
        sequence = [code(view, ViewModifierCodeSequence=[code(extra) for extra in extras])]
        dicom(tmp_path / f"v{number}", PIXELS, ViewPosition=None, ViewCodeSequence=sequence)
    assert list(survey(tmp_path).view) == list(expected)


def test_every_file_of_an_archive_is_accounted_for(tmp_path):
    no_view = {"ViewPosition": None}
    skipped = {
        "multi-frame": {"NumberOfFrames": 2},
        "tomosynthesis": {"SOPClassUID": "1.2.840.10008.5.1.4.1.1.13.1.3"},
        "specimen": {"ViewCodeSequence": [code(codes.cid4014.TissueSpecimenFromBreast)]},
        "CT": {"Modality": "CT", "SOPClassUID": uid.CTImageStorage},
        "radiograph": {"Modality": "DX", "BodyPartExamined": "CHEST", "ViewPosition": "PA"},
        "SR": {"Modality": "SR", "SOPClassUID": "1.2.840.10008.5.1.4.1.1.88.50", "PixelData": None},
        "DICOMDIR": {"SOPClassUID": "1.2.840.10008.1.3.10", "PixelData": None},
        "raw": {"SOPClassUID": FOR_PROCESSING, "SOPInstanceUID": "1.9.1"},
        "duplicate": {"SOPInstanceUID": "1.9.2"},
    }
    for name, changes in skipped.items():
        dicom(tmp_path / name, PIXELS, **changes)
    source = [item(ReferencedSOPInstanceUID="1.9.1")]
    whole = dicom(tmp_path / "a-processed", PIXELS, SOPInstanceUID="1.9.2", SourceImageSequence=source).read_bytes()
    dicom(tmp_path / "a-film", PIXELS, Modality="OT", SOPClassUID=uid.SecondaryCaptureImageStorage, **no_view)
    dicom(tmp_path / "a-bare", PIXELS, uid.ImplicitVRLittleEndian, bare=True)
    dicom(tmp_path / "a-same-uid", PIXELS, SOPInstanceUID="1.9.2", ImageLaterality="R")
    (tmp_path / ".DS_Store").write_bytes(b"\0\0\0\1Bud1")
    (tmp_path / "notes.txt").write_text("Exported on Monday")
    cases = survey(tmp_path)
    assert list(cases.index[cases.status == "ok"]) == ["a-bare", "a-film", "a-processed", "a-same-uid"]
    assert (cases.status == "skipped").sum() == len(skipped) + 2
    for name in skipped:
        assert name in cases.message[name]

    (tmp_path / "cut-header").write_bytes(whole[:400])
    (tmp_path / "cut-pixels").write_bytes(whole[:-1000])
    dicom(tmp_path / "cut-rows", PIXELS, Rows=200)
    cases = survey(tmp_path, status=1)
    failed = cases[cases.status == "failed"]
    assert list(failed.index) == ["cut-header", "cut-pixels", "cut-rows"] and (cases.status == "ok").sum() == 4
    assert failed.message.str.contains("truncated").all()


@pytest.mark.parametrize("command", ["dcmcrle", "dcmcjpeg +e1", "dcmcjpls", "gdcmconv --j2k"])
def test_a_short_stream_in_a_whole_file_fails(tmp_path, command):
    file = pydicom.dcmread(convert(command, dicom(tmp_path / "a", PIXELS)))
    (stream,) = pydicom.encaps.generate_frames(file.PixelData, number_of_frames=1)
    file.PixelData = pydicom.encaps.encapsulate([stream[: len(stream) * 3 // 4]])
    file.save_as(tmp_path / "b")
    assert "truncated" in microcalc("enhance", tmp_path / "b", tmp_path / "c.mha", status=1).stderr


def test_a_huge_image_is_refused_from_its_header(tmp_path):
    path = dicom(tmp_path / "a", PIXELS, Rows=60000, Columns=60000)
    assert "limit" in microcalc("enhance", path, tmp_path / "b.mha", status=1).stderr


@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.pgm", "a.bmp"])
@pytest.mark.parametrize("channels", [1, 3, 4])
@pytest.mark.parametrize("pixels", [PIXELS, BYTES], ids=["16-bit", "8-bit"])
def test_picture_formats(tmp_path, name, channels, pixels):
    if name == "a.pgm":
        channels = 1
    if name == "a.bmp":
        pixels, channels = BYTES, min(channels, 3)
    layers = [pixels, pixels, pixels, np.full_like(pixels, np.iinfo(pixels.dtype).max)][:channels]
    assert cv2.imwrite(str(tmp_path / name), np.dstack(layers))
    seen, spacing = read(tmp_path / name, "--spacing", 0.07)
    assert np.array_equal(seen, pixels) and spacing == pytest.approx((0.07, 0.07))


def test_jpeg_whole_and_cut(tmp_path):
    path = tmp_path / "a.jpg"
    cv2.imwrite(str(path), BYTES)
    assert np.array_equal(read(path, "--spacing", 0.1)[0], cv2.imread(str(path), cv2.IMREAD_GRAYSCALE))
    path.write_bytes(path.read_bytes()[:-200])
    assert "truncated" in microcalc("enhance", path, tmp_path / "b.mha", status=1).stderr


def test_a_bmp_that_claims_more_rows_than_it_has(tmp_path):
    content = bytearray(cv2.imencode(".bmp", BYTES)[1])
    content[23] += 1
    (tmp_path / "a.bmp").write_bytes(content)
    assert "truncated" in microcalc("enhance", tmp_path / "a.bmp", tmp_path / "b.mha", status=1).stderr


def test_a_nrrd_header_that_runs_into_its_pixels(tmp_path):
    header = b"NRRD0004\ntype: uchar\ndimension: 2\nsizes: 50 50\nspacings: 0.1 0.1\nencoding: raw\n"
    (tmp_path / "a.nrrd").write_bytes(header + b"x" * 2500)
    assert "damaged" in microcalc("enhance", tmp_path / "a.nrrd", tmp_path / "b.mha", status=1).stderr
    (tmp_path / "a.nrrd").write_bytes(header + b"note:=" + b"y" * 2500 + b"\n\n" + b"x" * 2500)
    assert (read(tmp_path / "a.nrrd")[0] == ord("x")).all()


def test_tiff_with_white_at_zero(tmp_path):
    Image.fromarray(BYTES).save(tmp_path / "a.tif", tiffinfo={262: 0})
    assert np.array_equal(read(tmp_path / "a.tif", "--spacing", 0.1)[0], np.array(Image.open(tmp_path / "a.tif")))


def test_dots_per_inch_are_no_spacing_and_photographs_no_mammograms(tmp_path):
    for extension in ["png", "tif", "jpg"]:
        Image.fromarray(BYTES).save(tmp_path / f"{extension}.{extension}", dpi=(300, 300))
    Image.new("RGB", (20, 20), "orange").save(tmp_path / "photo.png")
    cases = survey(tmp_path, status=1)
    assert cases.message.drop("photo").str.contains("--spacing").all()
    cases = survey(tmp_path, "--spacing", 0.1)
    assert list(cases.index[cases.status == "skipped"]) == ["photo"]


def test_real_files_agree_with_gdcm(data, tmp_path):
    for name in ["ge-senographe-jpeg-lossless.dcm", "MG1_J2KI"]:
        link = tmp_path / name
        link.symlink_to(data / "mammograms" / name)
        reference = pydicom.dcmread(convert("gdcmconv --raw", link))
        tissue_pixels = reference.pixel_array > reference.get("PixelPaddingRangeLimit", -1)
        assert np.array_equal(read(link, "--spacing", 0.05)[0], reference.pixel_array * tissue_pixels)
