"""Measures how time per case and peak memory grow from 1,000 to 10,000 small cases. See scripts/test-growth."""

import subprocess
import sys
import tempfile
from pathlib import Path

from archive import dicom, tissue
from conftest import PROGRAM


def fill(folder, count):
    """Studies of four views with UIDs of the usual length. One breast in two has a cluster."""
    uids = {"StudyInstanceUID": "1.2." + "7" * 44 + ".88888888", "SOPInstanceUID": "1.3." + "7" * 44 + ".88888888"}
    for number, (side, view) in enumerate([("L", "CC"), ("L", "MLO"), ("R", "CC"), ("R", "MLO")]):
        pixels = tissue(number, [(48, 48)] if side == "L" else [], (96, 96))
        header = {"ImageLaterality": side, "ViewPosition": view, "PatientID": "88888888"}
        content = dicom(folder / "model", pixels, **header, **uids).read_bytes()
        for study in range(count // 4):
            (folder / str(study)).mkdir(exist_ok=True)
            (folder / str(study) / f"{side}{view}.dcm").write_bytes(content.replace(b"88888888", b"1%07d" % study))
    (folder / "model").unlink()


def measure(count, options):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder / "in", count)
        command = [PROGRAM, "analyze", folder / "in", "-o", folder / "out", "--quiet", *options]
        subprocess.run(["time", "-o", folder / "time", "-f", "%e %U %S %M", *command], check=True)
        assert (folder / "out" / "cases.csv").read_text().count(",ok,") == count
        wall, user, system, kilobytes = map(float, (folder / "time").read_text().split())
    figures = [1000 * wall / count, 1000 * (user + system) / count, kilobytes / 1024]
    print("{:6} cases: {:.1f} ms a case, {:.1f} ms of processor time, {:.1f} MiB at the peak".format(count, *figures))
    return figures


if __name__ == "__main__":
    growth = [
        large / small - 1 for small, large in zip(*(measure(n, sys.argv[1:]) for n in [1000, 10_000]), strict=True)
    ]
    print("Growth: {:+.0%} in time, {:+.0%} in processor time, {:+.0%} in memory".format(*growth))
    sys.exit(max(growth[1:]) >= 0.2)
