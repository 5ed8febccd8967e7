"""CAD SR and Segmentation, as outside validators and pydicom read them."""

import gzip
import re
import shutil
import subprocess

import highdicom
import numpy as np
import pydicom
import pytest
import SimpleITK as sitk
from archive import CENTRE, code, dicom, table, tissue
from conftest import ROOT, TOOLS, microcalc
from PIL import Image
from pydicom.sr.codedict import codes

PEOPLE = {
    "two": ("ISO_IR 100", "Müller^Zoë"),
    "clear": ("ISO_IR 192", "Wang^XiaoDong=王^小東"),
    "marked": (["", "ISO 2022 IR 87"], "Yamada^Tarou=山田^太郎"),
}
STUDY = {"StudyDate": "20240229", "StudyTime": "101500", "StudyID": "7", "PatientOrientation": ["A", "R"]}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dicom")
    # An odd size, so that frames do not start on a byte.
    for name, centres in [("two", [(80, 80), (320, 280)]), ("clear", []), ("marked", [CENTRE])]:
        person = dict(zip(["SpecificCharacterSet", "PatientName"], PEOPLE[name], strict=True))
        dicom(folder / name, tissue(1, centres, (361, 403)), ImagerPixelSpacing=[0.1, 0.09], **person, **STUDY)
    Image.fromarray(tissue()).save(folder / "picture.png")
    (folder / "m.csv").write_text('image,roi\ntwo\nclear\nmarked,"box:0,0,50,50"\npicture.png\n')
    done = microcalc("analyze", folder / "m.csv", "-o", folder / "out", "--write", "all", "--spacing", 0.1)
    assert "No DICOM output for 1 case" in done.stderr and not list((folder / "out" / "picture").glob("*.dcm"))
    return folder


def said(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True)
    return done.stdout.decode(errors="replace").splitlines()


def items(node, code):
    """The content items with a concept name, at any depth."""
    for child in node.get("ContentSequence", []):
        if "ConceptNameCodeSequence" in child and child.ConceptNameCodeSequence[0].CodeValue == code:
            yield child
        yield from items(child, code)


@pytest.mark.parametrize("case", PEOPLE)
@pytest.mark.parametrize(
    "name, kind", [("cad-sr.dcm", "MammographyCADSR"), ("seg.dcm", "Segmentation"), ("capture.dcm", "SCImage")]
)
def test_objects_are_valid_and_filed_with_their_source(run, case, name, kind):
    lines = said("dciodvfy", run / "out" / case / name)
    assert kind in lines and not [line for line in lines if "Error" in line]
    made, source = pydicom.dcmread(run / "out" / case / name), pydicom.dcmread(run / case)
    assert made.PatientName == PEOPLE[case][1]
    for keyword in ["StudyInstanceUID", "PatientID", "PatientBirthDate", "AccessionNumber", "StudyDate"]:
        assert made[keyword] == source[keyword]
    assert {element.value for element in made.iterall() if element.keyword == "ReferencedSOPInstanceUID"} == {
        source.SOPInstanceUID
    }
    assert made.SeriesInstanceUID != source.SeriesInstanceUID and "FrameOfReferenceUID" not in made
    assert made.file_meta.MediaStorageSOPInstanceUID == made.SOPInstanceUID


def test_every_object_has_its_own_uid_and_series(run):
    objects = [pydicom.dcmread(path) for path in run.glob("out/*/*.dcm")]
    assert len({one.SOPInstanceUID for one in objects}) == len({one.SeriesInstanceUID for one in objects}) == 10


def assert_follows_its_template(path):
    assert not [line for line in said("dsrdump", path) if line.startswith(("E:", "F:"))]
    limits = [f"-Djdk.xml.xpath{name}Limit=0" for name in ["ExprOp", "ExprGrp", "TotalOp"]]
    java = ["java", "-Xss16m", "-XX:TieredStopAtLevel=1", *limits, "-cp", "/usr/share/java/pixelmed.jar"]
    lines = said(*java, "com.pixelmed.validate.DicomSRValidator", path)
    assert "Root Template Validation Complete" in lines and any("TID_4000" in line for line in lines)
    # PixelMed's own template has two spaces in this name.
    assert not [
        line for line in lines if line.startswith(("Error", "Warning")) and not line.endswith('("Failed  Detections")')
    ]


@pytest.mark.parametrize("case", ["two", "clear"])
def test_the_report_follows_its_template(run, case):
    assert_follows_its_template(run / "out" / case / "cad-sr.dcm")


def test_a_study_has_one_report_that_describes_its_images_and_admits_a_failure(tmp_path):
    spot = code(codes.SCT.CranioCaudal, ViewModifierCodeSequence=[code(codes.cid4015.SpotCompression)])
    details = STUDY | {"ContentDate": "20240301", "ContentTime": "101601", "ImagerPixelSpacing": [0.1, 0.09]}
    dicom(tmp_path / "in" / "a", tissue(1, []), ViewCodeSequence=[spot], **details)
    marked = dicom(tmp_path / "in" / "b", tissue(), ImageLaterality="R", **details)
    cut = dicom(tmp_path / "in" / "c", tissue(2), **details)
    cut.write_bytes(cut.read_bytes()[:-5000])
    dicom(tmp_path / "in" / "d", tissue(), StudyInstanceUID="1.2.99")
    microcalc("analyze", tmp_path / "in", "--write", "sr", "-o", tmp_path / "out", status=1)
    path, _ = sorted((tmp_path / "out" / "studies.sr").iterdir())
    assert_follows_its_template(path)
    assert not [line for line in said("dciodvfy", path) if "Error" in line]

    report = pydicom.dcmread(path)
    library = next(items(report, "111028")).ContentSequence
    first = library[0]
    assert len(library) == 3 and next(items(first, "111032")).ConceptCodeSequence[0].CodeValue == "399055006"
    assert [next(items(first, name)).TextValue for name in ("111044", "111043")] == ["A", "R"]
    assert [next(items(first, name)).Date for name in ("111060", "111018")] == ["20240229", "20240301"]
    assert [next(items(first, name)).Time for name in ("111061", "111019")] == ["101500", "101601"]
    assert [next(items(first, name)).MeasuredValueSequence[0].NumericValue for name in ("111026", "111066")] == [
        90,
        100,
    ]
    assert next(items(report, "111017")).ConceptCodeSequence[0].CodeValue == "111244"
    place = next(items(report, "111010")).ContentSequence[0].ReferencedContentItemIdentifier[-1]
    assert (
        library[place - 1].ReferencedSOPSequence[0].ReferencedSOPInstanceUID == pydicom.dcmread(marked).SOPInstanceUID
    )


def test_uids_follow_the_results_and_not_the_folder(run, tmp_path):
    def made(name, *options):
        microcalc(
            "analyze",
            shutil.copy(run / "two", tmp_path / name),
            "--write",
            "sr,seg,capture",
            *options,
            "-o",
            tmp_path / f"{name}-out",
        )
        return [pydicom.dcmread(path) for path in sorted((tmp_path / f"{name}-out" / name).iterdir())]

    model = shutil.copy(ROOT / "models" / "malignancy.model", tmp_path / "site.model")
    for usual, copy, other in zip(made("a"), made("b"), made("c", "--model", model), strict=True):
        assert usual == copy and usual.SeriesInstanceUID != other.SeriesInstanceUID
        assert "embedded" in usual.SeriesDescription and re.search(r"site [0-9a-f]{8}$", other.SeriesDescription)


def test_an_invalid_uid_gives_a_message_in_place_of_an_unreadable_report(tmp_path):
    with pytest.warns(UserWarning):
        image = dicom(tmp_path / "v", tissue(), SOPInstanceUID="d8125545210c08e1b1793a5af6458ee2")
    done = microcalc("analyze", image, "--write", "sr,seg", "--quiet", "-o", tmp_path / "out")
    assert "invalid UID" in done.stderr and [path.name for path in (tmp_path / "out").rglob("*.dcm")] == ["seg.dcm"]


def test_the_capture_shows_the_findings(run):
    capture = pydicom.dcmread(run / "out" / "two" / "capture.dcm").pixel_array
    preview = np.asarray(Image.open(run / "out" / "two" / "preview.png"))
    assert np.array_equal(capture[40:], preview[40:]) and (capture == (255, 200, 40)).all(2).sum() > 500


def labels_by_highdicom(segmentation, source):
    uid = pydicom.dcmread(source).SOPInstanceUID
    return highdicom.seg.segread(segmentation).get_pixels_by_source_instance([uid], combine_segments=True)


def labels_in(folder):
    return sitk.ReadImage(folder / "calcifications.seg.nrrd")


def test_highdicom_lays_the_segmentation_on_its_source(run):
    theirs = labels_by_highdicom(run / "out" / "two" / "seg.dcm", run / "two")
    assert np.array_equal(theirs, sitk.GetArrayFromImage(labels_in(run / "out" / "two")))


def test_dcmqi_places_the_segmentation_of_a_source_that_has_a_place(tmp_path):
    place = {"FrameOfReferenceUID": "1.2.8", "ImagePositionPatient": [10, -20, 30]}
    image = dicom(tmp_path / "v", tissue(), **place, ImageOrientationPatient=[0, -1, 0, 0.6, 0, -0.8], **STUDY)
    microcalc("analyze", image, "--write", "seg,mask", "-o", tmp_path / "out")
    made = tmp_path / "out" / "v" / "seg.dcm"
    assert not [line for line in said("dciodvfy", made) if "Error" in line]
    said(TOOLS / "segimage2itkimage", "--inputDICOM", made, "--outputDirectory", tmp_path)
    theirs, ours, source = sitk.ReadImage(tmp_path / "1.nrrd"), labels_in(made.parent), sitk.ReadImage(image)
    assert np.array_equal(sitk.GetArrayFromImage(theirs), sitk.GetArrayFromImage(ours))
    for index in [(0, 0, 0), (399, 359, 0)]:
        assert theirs.TransformIndexToPhysicalPoint(index) == pytest.approx(
            source.TransformIndexToPhysicalPoint(index), abs=1e-3
        )
    assert np.array_equal(labels_by_highdicom(made, image), sitk.GetArrayFromImage(ours))


def test_the_report_holds_the_tables_findings(run):
    clusters = table(run / "out" / "clusters.csv").query("case == 'two'")
    report = pydicom.dcmread(run / "out" / "two" / "cad-sr.dcm")
    impressions = list(items(report, "111034"))
    assert len(impressions) == len(clusters) == 2
    for impression, row in zip(impressions, clusters.itertuples(), strict=True):
        numbers = [next(items(impression, code)) for code in ["111012", "111047", "111038"]]
        assert [float(number.MeasuredValueSequence[0].NumericValue) for number in numbers] == pytest.approx(
            [100 * row.confidence, 100 * row.malignancy, row.calcifications]
        )
        centres = [centre.GraphicData for centre in items(impression, "111010")]
        assert centres[0] == pytest.approx([row.x + 0.5, row.y + 0.5]) and len(centres) == 1 + row.calcifications
        outline = np.reshape(next(items(impression, "111041")).GraphicData, (-1, 2))
        assert [*outline.min(0), *outline.max(0)] == [row.x_min, row.y_min, row.x_max + 1, row.y_max + 1]
    for case, summary in [("two", "111242"), ("clear", "111241"), ("marked", "111241")]:
        (found,) = items(pydicom.dcmread(run / "out" / case / "cad-sr.dcm"), "111017")
        assert found.ConceptCodeSequence[0].CodeValue == summary


def test_the_segmentation_holds_the_masks_pixels(run):
    packed = (run / "out" / "two" / "calcifications.seg.nrrd").read_bytes().split(b"\n\n", 1)[1]
    labels = np.frombuffer(gzip.decompress(packed), np.uint8).reshape(361, 403)
    made = pydicom.dcmread(run / "out" / "two" / "seg.dcm")
    assert labels.max() == 2 and np.array_equal(made.pixel_array, [labels == 1, labels == 2])
    assert made.SharedFunctionalGroupsSequence[0].PixelMeasuresSequence[0].PixelSpacing == [0.1, 0.09]
    assert not pydicom.dcmread(run / "out" / "clear" / "seg.dcm").pixel_array.any()


def test_objects_from_a_real_mammogram(data, tmp_path):
    source = data / "mammograms" / "ge-senographe-jpeg-lossless.dcm"
    microcalc("analyze", source, "-o", tmp_path, "--write", "sr,seg", "--min-confidence", 0)
    inherited = set(said("sh", "-c", 'dciodvfy "$0" || true', source))
    for name in ["cad-sr.dcm", "seg.dcm"]:
        lines = said("sh", "-c", 'dciodvfy "$0" || true', tmp_path / source.stem / name)
        assert lines and not [line for line in lines if "Error" in line and line not in inherited]
