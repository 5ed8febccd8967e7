"""CAD SR and Segmentation, as outside validators and pydicom read them."""

import gzip
import subprocess

import numpy as np
import pydicom
import pytest
from archive import CENTRE, dicom, table, tissue
from conftest import microcalc
from PIL import Image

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
@pytest.mark.parametrize("name, kind", [("cad-sr.dcm", "MammographyCADSR"), ("seg.dcm", "Segmentation")])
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


def test_every_object_has_its_own_uid(run):
    assert len({pydicom.dcmread(path).SOPInstanceUID for path in run.glob("out/*/*.dcm")}) == 6


@pytest.mark.parametrize("case", ["two", "clear"])
def test_the_report_follows_its_template(run, case):
    path = run / "out" / case / "cad-sr.dcm"
    assert not [line for line in said("dsrdump", path) if line.startswith(("E:", "F:"))]
    limits = [f"-Djdk.xml.xpath{name}Limit=0" for name in ["ExprOp", "ExprGrp", "TotalOp"]]
    java = ["java", "-Xss16m", "-XX:TieredStopAtLevel=1", *limits, "-cp", "/usr/share/java/pixelmed.jar"]
    lines = said(*java, "com.pixelmed.validate.DicomSRValidator", path)
    assert "Root Template Validation Complete" in lines and any("TID_4000" in line for line in lines)
    assert not [line for line in lines if line.startswith(("Error", "Warning"))]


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
