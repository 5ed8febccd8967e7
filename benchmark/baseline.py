"""The paper's segmentation as one would write it in NumPy, OpenCV and PyWavelets: the time to beat, and a check.

Usage: baseline.py IMAGE MASK SPACING_MM
"""

import sys
import time
from typing import Any

import cv2
import numpy as np
import pywt
from numpy.typing import NDArray

Array = NDArray[Any]
TILE = 30


def enhanced(image: Array, weight: float = 0.1) -> Array:
    bands = pywt.wavedec2(image, "bior4.4", "reflect", level=3)
    for level in bands[1:]:
        for band in level:
            band *= 1 + weight
    height, width = image.shape
    return np.ascontiguousarray(pywt.waverec2(bands, "bior4.4", "reflect")[:height, :width])


def interpolation(pixels: int) -> Array:
    """The matrix that takes the means of tiles to pixels along one axis, by Catmull-Rom: Keys' cubic with a = -1/2."""
    tile, t = np.divmod((np.arange(pixels) + 0.5) / TILE - 0.5, 1)
    spline = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
    weights = np.vander(t, 4, increasing=True) @ spline
    matrix = np.zeros((pixels, (pixels + TILE - 1) // TILE), np.float32)
    for node in range(4):
        matrix[np.arange(pixels), np.clip(tile.astype(int) + node - 1, 0, matrix.shape[1] - 1)] += weights[:, node]
    return matrix


def background(image: Array) -> Array:
    def averaging(pixels: int) -> Array:
        member = np.arange(pixels) // TILE == np.arange((pixels + TILE - 1) // TILE)[:, None]
        return np.asarray(member / member.sum(axis=1, keepdims=True), np.float32)

    height, width = image.shape
    means = averaging(height) @ image @ averaging(width).T
    return np.asarray(interpolation(height) @ means @ interpolation(width).T)


def top_twentieth(values: Array) -> float:
    if values.size == 0:
        return float("inf")
    rank = int(0.95 * values.size)
    return float(np.partition(values, rank, axis=None)[rank])


def with_objects(mask: Array, least_pixels: int) -> Array:
    _, labels, statistics, _ = cv2.connectedComponentsWithStats(mask)
    large = statistics[:, cv2.CC_STAT_AREA] >= least_pixels
    return np.asarray(large.view(np.uint8).take(labels) & mask)


def candidates(sharp: Array, difference: Array) -> Array:
    level = top_twentieth(difference[difference > 0])
    # The erosion also removes the single pixels.
    a = cv2.erode((difference >= level).view(np.uint8), None)
    if cv2.countNonZero(a) < a.size / 10:
        a |= difference > level / 2
    contrast = sharp - cv2.blur(sharp, (9, 9), borderType=cv2.BORDER_REPLICATE)
    return np.asarray(a & (contrast >= top_twentieth(contrast)))


def clustered(mask: Array, spacing_mm: float) -> Array:
    objects = cv2.erode(with_objects(mask, 3), np.ones((2, 2), np.uint8), anchor=(0, 0))
    _, labels, _, centres = cv2.connectedComponentsWithStats(objects)
    column, row = (centres[1:] // round(10 / spacing_mm)).astype(int).T
    block = row * mask.shape[1] + column
    shade = np.append(0, 255 * (np.bincount(block)[block] >= 3)).astype(np.uint8)
    return np.asarray(shade.take(labels))


def segmented(image: Array, spacing_mm: float) -> Array:
    sharp = enhanced(image.astype(np.float32, copy=False))
    return clustered(candidates(sharp, sharp - background(sharp)), spacing_mm)


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    image = cv2.imread(sys.argv[1], cv2.IMREAD_ANYDEPTH)
    start = time.perf_counter()
    mask = segmented(image, float(sys.argv[3]))
    print(f"seconds: {time.perf_counter() - start}")
    cv2.imwrite(sys.argv[2], mask, [cv2.IMWRITE_TIFF_COMPRESSION, 1])


if __name__ == "__main__":
    main()
