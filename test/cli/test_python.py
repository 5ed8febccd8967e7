"""The Python package, against the command line."""

import pickle
import subprocess
import sys
import threading

import itk
import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk
from archive import CENTRE, IDENTITY, breast, dicom, disc, read_volume, table, tissue, write_nrrd
from conftest import BUILD, SLICER_PYTHON
from conftest import microcalc as command

sys.path.insert(0, str(BUILD / "python"))
import microcalc  # noqa: E402

PIXELS = tissue(1, [CENTRE, (90, 270)])
BOX = "box:170,110,80,80"


@pytest.fixture
def file(tmp_path):
    return dicom(tmp_path / "image.dcm", 4095 - PIXELS, PhotometricInterpretation="MONOCHROME1")


def assert_same_tables(result, file, *options):
    out = file.parent / "out"
    command("analyze", file, "-o", out, *options)
    for name in ("clusters", "calcifications"):
        expected = table(out / f"{name}.csv")
        assert len(expected) > 0
        ours = pd.DataFrame(getattr(result, name))
        assert list(ours.columns) == list(expected.columns)
        measured = expected.columns.difference(IDENTITY)
        pd.testing.assert_frame_equal(ours[measured], expected[measured], check_exact=True)
    assert result.suspicion == table(out / "cases.csv").suspicion[0]


@pytest.mark.parametrize(
    "convert", [np.asarray, np.asfortranarray, lambda a: a.astype(">f8"), lambda a: a.repeat(2, 1)[None, :, ::2]]
)
def test_arrays_of_any_layout_give_the_command_lines_tables(file, convert):
    assert_same_tables(microcalc.analyze(convert(PIXELS), 0.1), file)


def test_paths_regions_and_settings(file):
    assert_same_tables(microcalc.analyze(file, min_confidence=0, jobs=1), file, "--min-confidence", 0)
    assert_same_tables(microcalc.analyze(microcalc.read(file), roi=BOX), file, "--roi", BOX)
    inside = np.zeros(PIXELS.shape, bool)
    inside[110:190, 170:250] = True
    assert_same_tables(microcalc.analyze(str(file), roi=inside), file, "--roi", BOX)
    assert_same_tables(microcalc.analyze(file, (0.09, 0.1)), file, "--spacing", "0.09,0.1", "--override-spacing")
    unscored = microcalc.analyze(file, roi=BOX, method="paper")
    assert unscored.malignancy is None and "Not scored" in unscored.message


def test_a_result_has_labels_and_a_picture_and_can_be_pickled(file, tmp_path):
    result = pickle.loads(pickle.dumps(microcalc.analyze(file)))
    for finding in result.findings:
        area = sum(one.area_mm2 for one in finding.calcifications)
        assert (result.labels() == finding.cluster).sum() * 0.01 == pytest.approx(area)
        assert (
            finding.form
            and finding.reasons
            and all(one.value == finding.features[one.feature] for one in finding.reasons)
        )
    assert result._repr_png_().startswith(b"\x89PNG") and "Not a medical device" in repr(result)
    assert pd.DataFrame(microcalc.analyze(tissue(0, []), 0.1).clusters).shape == (0, len(result.clusters))


def test_stages_chain_to_the_command_lines_segment(tmp_path):
    volume = write_nrrd(tmp_path / "v.nrrd", PIXELS[None], np.diag([0.1, 0.1, 1]))
    command("segment", volume, tmp_path / "s.nrrd")
    command("subtract-background", volume, tmp_path / "d.nrrd", "--tile", 20)
    expected = read_volume(tmp_path / "s.nrrd")[0][0]
    chained = microcalc.filter_clusters(microcalc.candidates(microcalc.enhance(volume)))
    assert expected.any() and np.array_equal(chained, expected)
    assert np.array_equal(microcalc.segment(PIXELS, 0.1), expected)
    assert np.array_equal(microcalc.subtract_background(PIXELS, tile=20), read_volume(tmp_path / "d.nrrd")[0][0])


def test_features_of_a_users_mask():
    mask = np.zeros(PIXELS.shape, np.uint8)
    for left in (20, 40, 60, 80, 100, 120, 140):
        mask[left : left + 3, 50:54] = 255
    values = pd.DataFrame(microcalc.features(PIXELS, 0.1, mask=mask, paper_only=True))
    assert values.shape == (1, 51) and np.isclose(values, 7).any() and np.isclose(values, 0.12).any()


def test_simpleitk_images_keep_their_geometry(file):
    image = sitk.GetImageFromArray(PIXELS)
    with pytest.raises(microcalc.InputError, match="spacing"):
        microcalc.analyze(image)
    image.SetSpacing([0.1, 0.1])
    image.SetOrigin([3, 4])
    image.SetDirection([0, 1, -1, 0])
    assert_same_tables(microcalc.analyze(image), file)
    mask = microcalc.segment(image)
    assert (mask.GetOrigin(), mask.GetDirection(), mask.GetSpacing()) == ((3, 4), (0, 1, -1, 0), (0.1, 0.1))
    assert np.array_equal(sitk.GetArrayFromImage(mask), microcalc.segment(PIXELS, 0.1))


@pytest.mark.parametrize(
    ("image", "keywords", "error", "words"),
    [
        (PIXELS, {}, microcalc.InputError, "spacing=0.07"),
        (PIXELS, {"spacing": 70}, ValueError, "millimetres"),
        (PIXELS * np.nan, {"spacing": 0.1}, microcalc.InputError, "NaN"),
        (np.dstack([PIXELS] * 3), {"spacing": 0.1}, microcalc.InputError, "one grey view"),
        (PIXELS, {"spacing": 0.1, "roi": PIXELS[:9]}, microcalc.InputError, r"\(9, 400\)"),
        (PIXELS, {"spacing": 0.1, "roi": "box:900,9,9,9"}, microcalc.InputError, "no pixel"),
        (PIXELS, {"spacing": 0.1, "method": "best"}, ValueError, "adaptive"),
        (PIXELS, {"spacing": 0.1, "min_confidense": 0}, ValueError, "min_confidense"),
        ("absent.dcm", {}, FileNotFoundError, "absent.dcm"),
        (None, {}, TypeError, "a path"),
    ],
)
def test_errors_give_the_cure(image, keywords, error, words):
    with pytest.raises(error, match=words):
        microcalc.analyze(image, **keywords)


@pytest.mark.parametrize("pixels", [PIXELS, PIXELS[None]], ids=["2D", "3D"])
def test_itk_images_keep_their_geometry(pixels):
    image = itk.image_from_array(pixels)
    axes = image.GetImageDimension()
    image.SetSpacing([0.1, 0.1, 2][:axes])
    image.SetOrigin([3, 4, 5][:axes])
    image.SetDirection(itk.matrix_from_array(np.array([[0.0, 1, 0], [-1, 0, 0], [0, 0, 1]])[:axes, :axes].copy()))
    mask = microcalc.segment(image)
    assert type(mask) is itk.Image[itk.UC, axes] and dict(mask).keys() == dict(image).keys()
    assert all(np.array_equal(mask[key], image[key]) for key in ("origin", "spacing", "direction"))
    assert np.array_equal(itk.array_from_image(mask).squeeze(), microcalc.segment(pixels, 0.1).squeeze())
    assert sum(microcalc.analyze(image, mask=mask).clusters["calcifications"]) == 24
    assert microcalc.analyze(image).suspicion == microcalc.analyze(PIXELS, 0.1).suspicion


def test_the_oldest_python_and_numpy_give_the_same(tmp_path):
    np.save(tmp_path / "pixels.npy", PIXELS)
    script = (
        "import numpy as np, microcalc as m; print(np.__version__[0], m.analyze(np.load('pixels.npy'), 0.1).suspicion)"
    )
    call = [SLICER_PYTHON, "-B", "-c", script]
    done = subprocess.run(call, cwd=tmp_path, env={"PYTHONPATH": str(BUILD / "python")}, capture_output=True, text=True)
    assert done.stdout.split() == ["1", str(microcalc.analyze(PIXELS, 0.1).suspicion)], done.stderr


def test_the_gil_is_released():
    """With forced switching off, the main thread runs during the call only if the library lets go of the GIL."""
    loaded = microcalc._images.load(np.tile(PIXELS, (3, 3)), {"spacing": "0.1"}, needs_spacing=True)
    done = []
    worker = threading.Thread(
        target=lambda: done.append(microcalc._library.Reply("analyze", [loaded, None, None, None], [""]))
    )
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        ran_meanwhile = not done
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile and done


def test_an_array_with_bright_air_is_inverted_and_a_blank_one_refused():
    pixels = breast(1, [(200, 330)])
    result = microcalc.analyze(4095 - pixels, 0.1)
    assert "inverted" in result.message and result.malignancy == microcalc.analyze(pixels, 0.1).malignancy
    assert len(microcalc.analyze(4095 - PIXELS, 0.1, polarity="dark").findings) == 2
    with pytest.raises(microcalc.NotAMammogram, match="blank"):
        microcalc.analyze(0 * PIXELS, 0.1)


def test_masks_in_memory_follow_the_rules_for_files(file):
    around = disc(PIXELS.shape, 90, 270, 45)
    image = sitk.GetImageFromArray(around.astype(np.uint8))
    image.SetSpacing([0.1, 0.1])
    for roi in [image[:, ::-1], image[40:140, 220:320], 0.01 + 0.9 * around, around & ~disc(PIXELS.shape, 90, 270, 43)]:
        (finding,) = microcalc.analyze(file, roi=roi).findings
        assert len(finding.calcifications) == 12 and np.hypot(finding.x - 90, finding.y - 270) < 3
    searched = microcalc.analyze(file)
    assert microcalc.analyze(file, mask=searched.labels()).clusters["malignancy"] == searched.clusters["malignancy"]
