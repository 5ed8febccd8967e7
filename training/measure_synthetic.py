"""Measures the search on INbreast's views after giving them the look of synthetic 2D views. None is a real one."""

import argparse
import tempfile
from pathlib import Path

import cv2
import numpy as np
from crops import Pixels, altered, read_manifest
from measure_inbreast import print_findings, print_ranking, search


def synthetic_look(pixels: Pixels) -> Pixels:
    """Blur from the tube's travel, grain that is coarser than a detector's, sharpening, and boosted specks."""
    image = pixels.astype(np.float32)
    breast = image > 0
    noise = 1.5 * np.median(np.abs(image - cv2.GaussianBlur(image, (0, 0), 1))[breast])
    grain = cv2.GaussianBlur(np.random.default_rng(1).standard_normal(image.shape, np.float32), (0, 0), 0.8)
    image = cv2.GaussianBlur(image, (0, 0), 0.5, sigmaY=0.9) + 0.7 * noise * grain / grain.std()
    detail = image - cv2.GaussianBlur(image, (0, 0), 2.5)
    image += 0.7 * detail + 0.7 * np.maximum(0, detail - 3 * noise) * cv2.erode(
        breast.astype(np.uint8), np.ones((15, 15))
    )
    return np.asarray((image * breast).clip(0, 65535).astype(np.uint16))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="microcalc")
    parser.add_argument("data", type=Path, help="the folder that holds inbreast")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        altered(read_manifest(arguments.data / "inbreast"), scratch / "views", synthetic_look).to_csv(scratch / "m.csv")
        cases, clusters, _ = search(arguments.program, scratch / "m.csv", scratch / "results")
        print_findings(cases, clusters)
        print_ranking(cases, clusters)


if __name__ == "__main__":
    main()
