"""The Slicer modules, between Slicer's own writers and readers."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from archive import CENTRE, tissue
from conftest import SLICER_PYTHON
from scipy.spatial.transform import Rotation
from test_slicer import OTHER, Analyzed


def placed(axes, origin):
    return np.block([[axes, np.reshape(origin, (3, 1))], [0, 0, 0, 1]])


TURNED = Rotation.from_euler("xyz", [-15, 40, 110], degrees=True).as_matrix()
IJK_TO_RAS = placed(TURNED * [0.1, 0.1, 2], [30, -8, 12.5])


def in_ras(x, y):
    return (IJK_TO_RAS @ [x, y, 0, 1])[:3]


def slicer(action, folder):
    script = Path(__file__).with_name("mrml.py")
    done = subprocess.run([SLICER_PYTHON, "-B", script, action, folder], capture_output=True, text=True)
    assert done.returncode == 0 and "ERR" not in done.stderr, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """Two clusters in an oblique slice. A box lies around one, and two segments that overlap cover the other."""
    folder = tmp_path_factory.mktemp("scene")
    np.save(folder / "pixels.npy", tissue(1, [CENTRE, OTHER])[None])
    given = {"ijk_to_ras": IJK_TO_RAS.tolist(), "segments": [[170, 110, 45, 80], [205, 110, 45, 80]]}
    given |= {"box_to_ras": placed(TURNED, in_ras(OTHER[0] - 0.5, OTHER[1] - 0.5)).tolist(), "box_size": [12, 8, 2]}
    (folder / "scene.json").write_text(json.dumps(given))
    return folder / "volume.nrrd", slicer("write", folder)


def test_slicer_loads_the_outputs_where_the_clusters_are(scene):
    result = Analyzed(scene[0])
    loaded = slicer("load", scene[0].parent)
    planted = [in_ras(*min([CENTRE, OTHER], key=lambda centre: abs(centre[0] - x))) for x in result.table.x]
    assert loaded["segment_count"] == 2 and not np.allclose(*planted)
    for kind in ("labels", "segments", "points"):
        assert np.allclose(loaded[kind], planted, atol=0.6), kind
    assert (loaded["malignancy"], loaded["form"]) == (list(result.table.malignancy), list(result.table.form))


def test_slicers_turned_box_marks_the_pixels_in_it(scene, tmp_path):
    volume, written = scene
    flag, numbers = written["roi"]
    assert flag == "--roi"
    box = f"box:{OTHER[0] - 60},{OTHER[1] - 40},120,80"
    Analyzed(volume, roi=numbers).assert_equals_command_line(tmp_path, volume, "--roi", box)


def test_slicers_layered_segments_mark_their_union(scene, tmp_path):
    volume, written = scene
    assert written["layers"] == 2
    result = Analyzed(volume, segment=volume.with_name("segments.nrrd"))
    result.assert_equals_command_line(tmp_path, volume, "--roi", "box:170,110,80,80")
