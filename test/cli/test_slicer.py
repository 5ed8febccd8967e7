"""The Slicer modules, called as Slicer does: every default of the XML, then the chosen flags, then positionals."""

import json
import os
import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from archive import CENTRE, FOR_PROCESSING, IDENTITY, breast, dicom, read_volume, table, tissue, write_nrrd
from conftest import BUILD, ROOT, microcalc
from scipy.spatial.transform import Rotation

MODULES = BUILD / "lib" / "microcalc" / "slicer"
STAGES = ["Enhance", "SubtractBackground", "Candidates", "FilterClusters", "Segment"]
TURNED = Rotation.from_euler("xyz", [20, -35, 50], degrees=True).as_matrix().T
OBLIQUE, ORIGIN = TURNED * [[0.1], [0.1], [2]], np.array([-12.5, 40, 7])
OTHER = (90, 270)


def parameters(module):
    root = ElementTree.parse(MODULES / f"Microcalc{module}.xml").getroot()
    return [one for group in root.iter("parameters") for one in group if one.find("name") is not None]


def call(module, *positionals, status=0, env=None, **chosen):
    flags = {
        one.findtext("longflag"): one.findtext("default") for one in parameters(module) if one.findtext("longflag")
    }
    assert set(chosen) <= {*flags, "returnparameterfile"}
    words = [word for flag, value in (flags | chosen).items() if value for word in (f"--{flag}", str(value))]
    done = subprocess.run(
        [MODULES / f"Microcalc{module}", *words, *positionals], capture_output=True, text=True, env=env
    )
    assert done.returncode == status and bool(done.stderr) == (status != 0), done.stderr
    return done


class Analyzed:
    def __init__(self, volume, **chosen):
        files = {"output_labels": "l.nrrd", "output_table": "t.csv", "output_points": "p.mrk.json"}
        files = {flag: volume.with_name(name) for flag, name in (files | {"returnparameterfile": "r.params"}).items()}
        self.stdout = call("Analyze", volume, **files, **chosen).stdout
        self.labels, self.axes, self.origin = read_volume(files["output_labels"])
        self.table = table(files["output_table"])
        (self.markup,) = json.loads(files["output_points"].read_text())["markups"]
        self.points = np.array([point["position"] for point in self.markup["controlPoints"]])
        self.returned = dict(line.split(" = ") for line in files["returnparameterfile"].read_text().splitlines())

    def assert_equals_command_line(self, folder, *arguments):
        microcalc("analyze", *arguments, "-o", folder / "out", "--write", "tables")
        expected = table(folder / "out" / "clusters.csv").drop(columns=["case", "other_views", *IDENTITY])
        assert len(expected) > 0
        pd.testing.assert_frame_equal(self.table[expected.columns], expected, check_exact=True)


@pytest.fixture
def oblique(tmp_path):
    return write_nrrd(tmp_path / "v.nrrd", tissue(1, [CENTRE, OTHER])[None], OBLIQUE, ORIGIN)


@pytest.mark.parametrize("module", ["Analyze", *STAGES])
def test_the_xml_keeps_slicers_rules(module):
    done = subprocess.run([MODULES / f"Microcalc{module}", "--xml"], capture_output=True, text=True, check=True)
    assert done.stdout == (MODULES / f"Microcalc{module}.xml").read_text() and not done.stderr
    assert "Not a medical device" in ElementTree.fromstring(done.stdout).findtext("description")
    known = {"name", "longflag", "label", "description", "channel", "index", "default", "element", "constraints"}
    for one in parameters(module):
        assert {child.tag for child in one} <= known and re.fullmatch(r"\w+", one.findtext("name"))
        assert one.tag != "string-enumeration" or one.findtext("default") in [it.text for it in one.iter("element")]
    indices = [one.findtext("index") for one in parameters(module) if one.findtext("index")]
    assert indices == (["0"] if module == "Analyze" else ["0", "1"])


def test_each_number_has_a_range_that_the_module_accepts(tmp_path):
    volume = write_nrrd(tmp_path / "v.nrrd", tissue()[None], np.diag([0.1, 0.1, 1]))
    numbers = [one for one in parameters("Analyze") if one.tag in ("integer", "double") and one.findtext("longflag")]
    assert {"Block (mm)", "Block (pixels)", "Tile (pixels)", "Min confidence"} < {n.findtext("label") for n in numbers}
    for one in numbers:
        least, most, step = (one.findtext(f"constraints/{end}") for end in ("minimum", "maximum", "step"))
        assert float(least) <= float(one.findtext("default")) <= float(most) and float(step) > 0
        for value in (least, most):
            call("Analyze", volume, **{one.findtext("longflag"): value})


def test_the_extension_keeps_the_indexs_rules():
    """Those of the Extensions Index's check_description_files.py that need no network."""
    entry = json.loads((ROOT / "apps" / "slicer" / "Microcalcification.json").read_text())
    project = (ROOT / "CMakeLists.txt").read_text()
    assert re.search(r"project\s*\(\s*([^\s)]+)", project, re.IGNORECASE)[1] == "Microcalcification"
    assert entry["$schema"] and re.fullmatch(r"https://.*/[^/]*slicer[^/]*", entry["scm_url"], re.IGNORECASE)
    home = entry["scm_url"].removesuffix(".git")
    for name in ("ICONURL", "SCREENSHOTURLS"):
        (address,) = re.findall(rf'set\(EXTENSION_{name} "(http[^"]+)"\)', project)
        (picture,) = re.findall(r"(?:apps|docs)/.*", address.removeprefix(home))
        assert (ROOT / picture).read_bytes().startswith(b"\x89PNG")


def test_outputs_land_on_an_oblique_slice(oblique, tmp_path):
    result = Analyzed(oblique)
    result.assert_equals_command_line(tmp_path, oblique)
    assert np.allclose(result.axes, OBLIQUE) and np.allclose(result.origin, ORIGIN)
    assert result.markup["coordinateSystem"] == "LPS"
    for row, point in zip(result.table.itertuples(), result.points, strict=True):
        planted = min([CENTRE, OTHER], key=lambda centre: abs(centre[0] - row.x))
        assert np.linalg.norm(point - (ORIGIN + [*planted, 0] @ OBLIQUE)) < 0.5
        assert np.allclose(point, ORIGIN + [row.x, row.y, 0] @ OBLIQUE)
        assert np.allclose(np.argwhere(result.labels[0] == row.label_value).mean(0)[::-1], planted, atol=6)
    assert result.returned["cluster_count"] == "2"
    assert float(result.returned["malignancy"]) == result.table.malignancy.max()
    progress = [float(share) for share in re.findall("<filter-progress>(.*)</filter-progress>", result.stdout)]
    assert progress == sorted(progress) and progress[0] == 0 and progress[-1] == 1


def test_a_lost_spacing_is_refused_and_its_override_keeps_the_geometry(tmp_path):
    volume = write_nrrd(tmp_path / "v.nrrd", tissue()[None], TURNED, ORIGIN)
    assert "--spacing" in call("Analyze", volume, status=1).stderr
    result = Analyzed(volume, spacing=0.1)
    result.assert_equals_command_line(tmp_path, volume, "--spacing", 0.1)
    assert np.allclose(result.axes, TURNED) and np.allclose(result.points, ORIGIN + [*CENTRE, 0] @ TURNED, atol=5)


def test_no_finding_still_writes_every_output(tmp_path):
    result = Analyzed(write_nrrd(tmp_path / "v.nrrd", tissue(0, [])[None], OBLIQUE))
    assert not result.labels.any() and result.table.empty and len(result.points) == 0
    assert (result.returned["cluster_count"], result.returned["malignancy"]) == ("0", "")


def test_an_roi_and_a_segment_are_placed_by_position(oblique, tmp_path):
    # A segmentation is cropped to its segment, and this one is coarser than the image too.
    corner = ORIGIN + [OTHER[0] - 39.5, OTHER[1] - 39.5, 0] @ OBLIQUE
    segment = write_nrrd(tmp_path / "s.nrrd", np.ones((1, 40, 40), np.uint8), OBLIQUE * [[2], [2], [1]], corner)
    box = f"box:{OTHER[0] - 40},{OTHER[1] - 40},80,80"
    Analyzed(oblique, segment=segment).assert_equals_command_line(tmp_path, oblique, "--roi", box)
    region = ",".join(map(str, [*(ORIGIN + [*OTHER, 0] @ OBLIQUE), 4, 4, 4]))
    Analyzed(oblique, roi=region).assert_equals_command_line(tmp_path, oblique, "--roi", box)
    assert "holds no pixel" in call("Analyze", oblique, roi="500,500,500,1,1,1", status=1).stderr


def test_a_stack_of_raw_views_takes_each_from_its_source(tmp_path):
    views = [("R", "CC", []), ("L", "CC", [CENTRE]), ("R", "MLO", []), ("L", "MLO", [OTHER])]
    raw = np.stack([8000 * np.exp(tissue(seed, view[2]) / -2000) for seed, view in enumerate(views)]).astype(np.uint16)
    tags = {"SOPClassUID": FOR_PROCESSING, "PresentationIntentType": "FOR PROCESSING"}
    tags |= {"PixelIntensityRelationship": "LIN", "PixelIntensityRelationshipSign": 1}
    files = [
        dicom(tmp_path / "study" / f"{side}{view}.dcm", pixels, ImageLaterality=side, ViewPosition=view, **tags)
        for pixels, (side, view, _) in zip(raw, views, strict=True)
    ]
    volume = write_nrrd(tmp_path / "v.nrrd", raw, np.eye(3))
    result = Analyzed(volume, source_dicom=files[2])
    result.assert_equals_command_line(tmp_path, *files)
    assert list(result.table.case) == ["slice-1-LCC", "slice-3-LMLO"] and list(result.labels.max((1, 2))) == [
        0,
        1,
        0,
        2,
    ]
    assert np.allclose(result.points, [[*CENTRE, 1], [*OTHER, 3]], atol=5)

    files[0].unlink()
    assert "its own file" in call("Analyze", volume, source_dicom=files[2], status=1).stderr
    stranger = dicom(tmp_path / "other.dcm", tissue(9))
    assert "is not the picture" in call("Analyze", volume, source_dicom=stranger, status=1).stderr


def test_the_stages_chain_to_the_command_lines_segment(tmp_path):
    volume = write_nrrd(tmp_path / "0.nrrd", np.stack([tissue(0, []), tissue(1)]), TURNED, ORIGIN)
    for step, module in enumerate(["Enhance", "Candidates", "FilterClusters"]):
        call(module, tmp_path / f"{step}.nrrd", tmp_path / f"{step + 1}.nrrd", spacing=0.1)
    call("Segment", volume, tmp_path / "whole.nrrd", spacing=0.1)
    single = write_nrrd(tmp_path / "one.nrrd", tissue(1)[None], OBLIQUE)
    microcalc("segment", single, tmp_path / "expected.nrrd")
    expected = read_volume(tmp_path / "expected.nrrd")[0][0]
    for name in ("3.nrrd", "whole.nrrd"):
        pixels, axes, origin = read_volume(tmp_path / name)
        assert expected.any() and np.array_equal(pixels[1], expected)
        assert np.allclose(axes, TURNED) and np.allclose(origin, ORIGIN)
    call("SubtractBackground", single, tmp_path / "ours.nrrd", tile=20)
    microcalc("subtract-background", single, tmp_path / "expected.nrrd", "--tile", 20)
    assert np.array_equal(read_volume(tmp_path / "ours.nrrd")[0], read_volume(tmp_path / "expected.nrrd")[0])


def test_slicers_library_path_does_not_displace_ours(oblique, tmp_path):
    """Libraries of the very names that we load, which end the process if any is used."""
    listing = subprocess.run(["ldd", MODULES / "MicrocalcAnalyze"], capture_output=True, text=True, check=True).stdout
    names = re.findall(r"^\s*(lib(?:itk|dcm|ofstd|tiff)\S*) =>", listing, re.IGNORECASE | re.MULTILINE)
    assert any("ITKCommon" in name for name in names)
    for name in names:
        (tmp_path / name).write_text("not a library" * 20)
    env = os.environ | {"LD_LIBRARY_PATH": str(tmp_path)}
    assert Analyzed(oblique, env=env).returned["cluster_count"] == "2"


def test_a_box_marks_only_the_nearest_view_of_a_stack(tmp_path):
    volume = write_nrrd(tmp_path / "v.nrrd", np.stack([tissue(seed) for seed in range(4)]), np.diag([0.1, 0.1, 1]))
    assert list(Analyzed(volume, roi="21,15,2.2,4,4,4").table.slice) == [2]


def test_a_turned_box(tmp_path):
    volume = write_nrrd(
        tmp_path / "v.nrrd", tissue(1, [(100, 80), (250, 230), (100, 230)])[None], np.diag([0.1, 0.1, 1])
    )
    axes = Rotation.from_euler("z", 45, degrees=True).as_matrix()
    (row,) = Analyzed(volume, roi=",".join(map(str, [17.5, 15.5, 0, 15, 4, 4, *axes.flat]))).table.itertuples()
    assert row.calcifications == 24 and np.hypot(row.x - 175, row.y - 155) < 3


def test_overlapping_segments_are_united(tmp_path):
    volume = write_nrrd(tmp_path / "v.nrrd", tissue()[None], np.diag([0.1, 0.1, 1]))
    layers = np.zeros((1, 360, 400, 2), np.uint8)
    layers[0, 100:200, 160:215, 0] = layers[0, 100:200, 205:260, 1] = 1
    header = (
        "NRRD0004\ntype: uchar\ndimension: 4\nspace: left-posterior-superior\nsizes: 2 400 360 1\n"
        "space directions: none (0.1,0,0) (0,0.1,0) (0,0,1)\nkinds: list domain domain domain\nencoding: raw\n"
        "space origin: (0,0,0)\n\n"
    )
    (tmp_path / "s.seg.nrrd").write_bytes(header.encode() + layers.tobytes())
    assert list(Analyzed(volume, segment=tmp_path / "s.seg.nrrd").table.calcifications) == [12]


@pytest.mark.parametrize("count", [6, 30])
def test_a_true_volume_is_refused(tmp_path, count):
    slices = tissue() + np.random.default_rng(0).integers(0, 20, (count, 360, 400), np.uint16)
    volume = write_nrrd(tmp_path / "v.nrrd", slices, np.diag([0.1, 0.1, 1]))
    assert "tomosynthesis" in call("Analyze", volume, status=1).stderr
    views = write_nrrd(tmp_path / "v.nrrd", np.stack([tissue(seed, []) for seed in range(6)]), np.diag([0.1, 0.1, 1]))
    call("Analyze", views)


def test_the_table_has_a_schema_with_the_types_that_pandas_finds(oblique, tmp_path):
    result = Analyzed(oblique)
    types = pd.read_csv(tmp_path / "t.schema.csv", index_col="columnName").type
    assert list(types.index) == list(result.table.columns)
    for name, column in result.table.dropna(axis=1).items():
        assert types[name] in {"O": ["string"], "f": ["double"], "i": ["int", "double"]}[column.dtype.kind]


def test_a_raw_view_with_no_source_is_inverted(tmp_path):
    raw = (16000 * np.exp(breast(1, [(200, 330)]) / -700)).astype(np.uint16)
    result = Analyzed(write_nrrd(tmp_path / "v.nrrd", raw[None], np.diag([0.1, 0.1, 1])))
    assert result.returned["cluster_count"] == "1" and "inverted" in result.returned["message"]
