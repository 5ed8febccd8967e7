"""The viewer, driven with real key and mouse events under Xvfb."""

import os
import re
import signal
import subprocess
import time

import numpy as np
import pytest
from archive import CENTRE, dicom, table, tissue
from conftest import PROGRAM, microcalc
from PIL import ImageGrab
from scipy import ndimage

MIDDLE = (500, 450)


@pytest.fixture
def image(tmp_path):
    return dicom(tmp_path / "a view.dcm", tissue(1, [CENTRE, (90, 270)]))


@pytest.fixture
def display():
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1000x900x24"], stdout=subprocess.PIPE)
    yield ":" + server.stdout.readline().decode().strip()
    server.terminate()
    server.wait()


class Viewer:
    def __init__(self, display, *arguments):
        self.display, self.env = display, os.environ | {"DISPLAY": display}
        self.process = subprocess.Popen([PROGRAM, "view", *arguments], env=self.env, stdout=subprocess.PIPE, text=True)

    def caption(self):
        """Printed once the picture is drawn."""
        return "".join(iter(lambda: self.process.stdout.readline().lstrip("\n"), ""))

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def key(self, name):
        self.do("key", name)
        return self.caption()

    def drag(self, button, start, end):
        self.do("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def picture(self, unlike=None):
        """Without the captions. Given an earlier one, waits for a change."""
        while True:
            now = np.asarray(ImageGrab.grab(xdisplay=self.display), int)[190:850]
            if unlike is None or not np.array_equal(now, unlike):
                return now
            time.sleep(0.05)


@pytest.fixture
def viewer(display, image):
    signal.alarm(120)  # Ends the tests, should an event be ignored.
    started = Viewer(display, image)
    yield started
    signal.alarm(0)
    started.process.kill()
    started.process.wait()


def test_it_opens_with_no_warning(capfd, request):
    # Started here, since capfd loses a process that was started during setup.
    caption = request.getfixturevalue("viewer").caption()
    assert "2 findings" in caption and "vtk" not in capfd.readouterr().err


def marks(picture):
    return picture[..., 0] - picture[..., 2] > 100


def test_keys_step_through_findings_and_stages(viewer):
    assert re.search("2 findings.*Not a medical device", viewer.caption(), re.DOTALL)
    viewer.do("mousemove", *MIDDLE)
    whole = viewer.picture()
    boxes = ndimage.label(ndimage.binary_fill_holes(ndimage.binary_dilation(marks(whole), iterations=3)))[0]
    largest = 1 + np.bincount(boxes.ravel())[1:].argsort()[-2:]
    left, right = sorted(ndimage.center_of_mass(boxes > 0, boxes, largest), key=lambda centre: centre[1])
    assert left[0] > right[0] and right[1] - left[1] == pytest.approx(left[0] - right[0], abs=15), "as planted"
    viewer.key("o")
    assert not marks(viewer.picture(whole)).any()
    viewer.key("o")

    assert re.search("Finding 1 of 2: 12 calcifications.*likely.*benign", viewer.key("n"), re.DOTALL)
    assert "Finding 2 of 2" in viewer.key("n") and "Finding 1 of 2" in viewer.key("p")
    for title, outlined in [("Enhanced", False), ("Background", False), ("Candidates", True), ("cluster rule", True)]:
        assert title in viewer.key("Right")
        assert marks(viewer.picture())[180:340, 420:580].any() == outlined
    viewer.do("key", "q")
    assert viewer.process.wait() == 0


def test_the_mouse_windows_pans_zooms_and_marks(viewer, image, tmp_path):
    viewer.caption()
    viewer.do("mousemove", *MIDDLE)
    first = viewer.picture()
    viewer.drag(1, MIDDLE, (520, 600))
    assert np.array_equal(marks(viewer.picture(first)), marks(first))
    viewer.key("r")
    viewer.drag(2, MIDDLE, (540, 450))
    shift = np.argwhere(marks(viewer.picture(first))).mean(0) - np.argwhere(marks(first)).mean(0)
    assert np.allclose(shift, [0, 40], atol=3)
    viewer.key("r")
    viewer.do("click", 4)
    assert np.ptp(np.nonzero(marks(viewer.picture(first)))[1]) > 1.1 * np.ptp(np.nonzero(marks(first))[1])

    viewer.key("n")
    viewer.drag(3, (320, 270), (680, 630))
    roi, malignancy = re.search(r"ROI (\S+): 12 calcifications.* malignancy ([\d.]+)", viewer.caption()).groups()
    microcalc("analyze", image, "--roi", roi, "-o", tmp_path / "out", "--write", "tables")
    assert float(malignancy) == pytest.approx(table(tmp_path / "out" / "clusters.csv").malignancy[0], abs=0.0051)
    assert "2 findings" in viewer.key("c")


def test_with_no_display_it_points_to_the_previews(image):
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    assert re.search("no display.*previews", microcalc("view", image, status=1, env=env).stderr)


def test_other_commands_load_neither_vtk_nor_opengl(image, tmp_path):
    command = [PROGRAM, "analyze", image, "--write", "all", "-o", tmp_path / "out"]
    env = os.environ | {"LD_DEBUG": "files"}
    loaded = subprocess.run(command, env=env, capture_output=True, text=True, check=True).stderr
    assert "libmicrocalc" in loaded and not any(name in loaded for name in ("libvtk", "OpenGL", "libGL"))


def test_a_malformed_roi_is_a_wrong_call(image):
    assert "box:X,Y,W,H" in microcalc("view", image, "--roi", "box:1,2", status=2).stderr
