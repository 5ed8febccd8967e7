"""Masks as other programs save them, placed and read as their authors meant."""

import numpy as np
import pydicom
import pytest
import SimpleITK as sitk
from archive import analyzed, dicom, disc, table, tissue
from conftest import microcalc
from PIL import Image
from scipy import ndimage

FIRST, SECOND = (90, 270), (300, 80)
PIXELS = tissue(1, [FIRST, SECOND])
AROUND = disc(PIXELS.shape, *FIRST, 45).astype(np.uint8)


def volume(pixels, spacing=0.1):
    image = sitk.GetImageFromArray(pixels[None])
    image.SetSpacing([spacing, spacing, 1])
    return image


def marked(folder, mask, column="roi", image=None, status=0):
    image = image or dicom(folder / "view.dcm", PIXELS)
    (folder / "m.csv").write_text(f"image,{column}\n{image},{mask}\n")
    return analyzed(folder, folder / "m.csv", "--spacing", 0.1, status=status)


def saved(folder, name, image):
    if isinstance(image, sitk.Image):
        sitk.WriteImage(image, str(folder / name))
    else:
        Image.fromarray(image).save(folder / name)
    return folder / name


def assert_marks_the_first(clusters):
    assert list(clusters.calcifications) == [12] and np.hypot(*(clusters[["x", "y"]].to_numpy()[0] - FIRST)) < 3


# Slicing and permuting keep each voxel's place in space.
STORED = {
    "bottom-up.nii.gz": volume(AROUND)[:, ::-1, :],
    "mirrored.nrrd": volume(AROUND)[::-1, :, :],
    "transposed.mha": sitk.PermuteAxes(volume(AROUND), [1, 0, 2]),
    "cropped.seg.nrrd": volume(AROUND)[40:140, 220:320, :],
    "cropped-and-flipped.nrrd": volume(AROUND)[40:140, 320:220:-1, :],
    "coarse.nrrd": volume(AROUND)[::2, ::2, :],
    "no-spacing-and-flipped.nrrd": volume(AROUND, 1)[:, ::-1, :],
}


@pytest.mark.parametrize("name", STORED)
@pytest.mark.parametrize("image", ["view.dcm", "view.nrrd"])
def test_a_mask_is_placed_by_its_geometry(tmp_path, name, image):
    image = saved(tmp_path, image, volume(PIXELS)) if image == "view.nrrd" else None
    assert_marks_the_first(marked(tmp_path, saved(tmp_path, name, STORED[name]), image=image)[1])


def test_an_array_saved_with_no_geometry_is_laid_pixel_for_pixel(tmp_path):
    image, ras = volume(PIXELS), volume(AROUND, 1)
    image.SetOrigin([50, -20, 7])
    ras.SetDirection([-1, 0, 0, 0, -1, 0, 0, 0, 1])
    for name, mask in [("plain.nrrd", volume(AROUND)), ("ras.nii", ras)]:
        assert_marks_the_first(marked(tmp_path, saved(tmp_path, name, mask), image=saved(tmp_path, "v.nrrd", image))[1])


def test_a_mask_drawn_on_a_png_in_slicer(tmp_path):
    mask = saved(tmp_path, "m.seg.nrrd", volume(AROUND, 1)[40:140, 220:320, :])
    assert_marks_the_first(marked(tmp_path, mask, image=saved(tmp_path, "v.png", PIXELS))[1])


def test_a_mask_that_cannot_be_placed_is_refused(tmp_path):
    far = volume(AROUND)[40:140, 220:320, :]
    far.SetOrigin([500, 500, 0])
    for name, mask, words in [
        ("far.nrrd", far, "lies outside"),
        ("cut.nrrd", volume(AROUND[220:320, 40:140]), "100 x 100"),
    ]:
        assert words in marked(tmp_path, saved(tmp_path, name, mask), status=1)[0].message.item()


ODD = {
    "contour.png": 255 * (AROUND - disc(PIXELS.shape, *FIRST, 43)).astype(np.uint8),
    "white.png": np.dstack([np.full_like(AROUND, 255)] * 3 + [255 * AROUND]),
    "black.png": np.dstack([0 * AROUND] * 3 + [255 * AROUND]),
    "red.png": np.dstack([255 * AROUND, 0 * AROUND, 0 * AROUND, np.full_like(AROUND, 255)]),
    "probability.tif": (0.01 + 0.9 * AROUND).astype(np.float32),
    "soft.png": (3 + ndimage.gaussian_filter(250.0 * AROUND, 2)).astype(np.uint8),
}


@pytest.mark.parametrize("name", ODD)
def test_a_region_is_what_its_author_drew(tmp_path, name):
    cases, clusters = marked(tmp_path, saved(tmp_path, name, ODD[name]))
    assert_marks_the_first(clusters)
    assert ("cut at" in cases.message.item()) == (name in ("probability.tif", "soft.png"))


def test_a_grey_image_is_no_mask(tmp_path):
    assert "not a mask" in marked(tmp_path, saved(tmp_path, "m.png", PIXELS - 1000), status=1)[0].message.item()


def test_a_ring_of_calcium_is_not_filled(tmp_path):
    ring = disc(PIXELS.shape, *FIRST, 10) & ~disc(PIXELS.shape, *FIRST, 8)
    _, clusters = marked(tmp_path, saved(tmp_path, "m.png", ring.astype(np.uint8)), "mask")
    assert clusters.area_mean_mm2.item() == pytest.approx(ring.sum() * 0.01)


def test_each_label_of_a_mask_is_a_finding_and_an_roi_is_one(tmp_path):
    microcalc("analyze", dicom(tmp_path / "view.dcm", PIXELS), "-o", tmp_path / "out")
    found, segments = table(tmp_path / "out" / "clusters.csv"), tmp_path / "out" / "view" / "calcifications.seg.nrrd"
    labels = sitk.GetArrayFromImage(sitk.ReadImage(str(segments)))[0]
    layers = sitk.Compose(*(volume((labels == label).astype(np.uint8)) for label in (1, 2)))
    for mask in [segments, saved(tmp_path, "labels.png", labels), saved(tmp_path, "layers.seg.nrrd", layers)]:
        _, clusters = marked(tmp_path, mask, "mask")
        assert len(found) == 2 and list(clusters.malignancy) == list(found.malignancy)
        assert len(marked(tmp_path, mask)[1]) == 1


@pytest.mark.parametrize(
    "place", [{}, {"ImagePositionPatient": [5, 6, 7], "ImageOrientationPatient": [0, 1, 0, 1, 0, 0]}]
)
def test_segments_lie_on_a_magnified_view_as_itk_reads_it(tmp_path, place):
    image = dicom(
        tmp_path / "view.dcm",
        PIXELS,
        ImagerPixelSpacing=[0.18, 0.17],
        EstimatedRadiographicMagnificationFactor=1.8,
        **place,
    )
    microcalc("analyze", image, "-o", tmp_path / "out")
    shown, segments = (
        sitk.ReadImage(str(path)) for path in (image, tmp_path / "out" / "view" / "calcifications.seg.nrrd")
    )
    for corner in [(0, 0, 0), (399, 359, 0)]:
        assert segments.TransformIndexToPhysicalPoint(corner) == pytest.approx(
            shown.TransformIndexToPhysicalPoint(corner)
        )
    drawn = sitk.GetImageFromArray(AROUND[None])
    drawn.CopyInformation(shown)
    assert_marks_the_first(marked(tmp_path, saved(tmp_path, "m.seg.nrrd", drawn[40:140, 220:320, :]), image=image)[1])


def test_score_places_a_truth_mask_as_analyze_does(tmp_path):
    microcalc("analyze", dicom(tmp_path / "view.dcm", PIXELS), "-o", tmp_path / "out")
    (tmp_path / "t.csv").write_text(
        f"image,roi\nview.dcm,{saved(tmp_path, 'm.seg.nrrd', STORED['cropped.seg.nrrd'])}\n"
    )
    microcalc("score", tmp_path / "out", "--truth", tmp_path / "t.csv", "-o", tmp_path / "scores")
    assert sorted(table(tmp_path / "scores" / "marks.csv").kind) == ["false", "found"]


def test_a_users_outlines_are_recorded_as_such(tmp_path):
    specks = saved(tmp_path, "m.png", ((PIXELS > 2150) & (AROUND > 0)).astype(np.uint8))
    (tmp_path / "m.csv").write_text(
        f"image,mask\n{dicom(tmp_path / 'own.dcm', PIXELS)},{specks}\n{dicom(tmp_path / 'ours.dcm', PIXELS)},\n"
    )
    microcalc("analyze", tmp_path / "m.csv", "-o", tmp_path / "out", "--write", "all")
    cases = table(tmp_path / "out" / "cases.csv")
    assert list(cases.outlines) == ["user", "adaptive"] and cases.malignancy.notna().all()
    assert list(cases.message.str.contains("outlines are the user's")) == [True, False]
    made = [pydicom.dcmread(tmp_path / "out" / name / "seg.dcm").SegmentSequence[0] for name in cases.case]
    assert [segment.SegmentAlgorithmType for segment in made] == ["MANUAL", "AUTOMATIC"]

    microcalc("features", tmp_path / "m.csv", "-o", tmp_path / "f.csv")
    assert list(table(tmp_path / "f.csv").outlines) == ["user", "adaptive", "adaptive"]
    assert "outlines are the user's" in microcalc("predict", tmp_path / "f.csv", "-o", tmp_path / "p.csv").stderr
