"""The stages of segmentation. Each returns the kind of image that it was given, and a Mammogram for a path."""

from typing import Any

import numpy as np

from ._calls import Setting, Spacing, options, python_errors
from ._images import ImageLike, like_input, load, load_roi
from ._library import Reply


def _run(name: str, image: ImageLike, spacing: Spacing, roi: ImageLike | None, settings: dict[str, Setting]) -> Any:
    texts = options(spacing, settings)
    with python_errors():
        needs_spacing, binary_input = Reply("describe_stage", [], [name], texts).facts
        loaded = load(image, texts, needs_spacing, binary_input)
        output = Reply("run_stage", [loaded, load_roi(roi, loaded)], [name], texts)
    return like_input(np.asarray(output), image, loaded, output.facts.get("listed", ""))


def enhance(image: ImageLike, spacing: Spacing = None, **settings: Setting) -> Any:
    """Wavelet enhancement, as floats. Settings: weight, levels."""
    return _run("enhance", image, spacing, None, settings)


def subtract_background(
    image: ImageLike, spacing: Spacing = None, roi: ImageLike | None = None, **settings: Setting
) -> Any:
    """The enhanced image less a bicubic surface through the means of its tiles. Setting: tile."""
    return _run("subtract-background", image, spacing, roi, settings)


def probability(image: ImageLike, spacing: Spacing = None, roi: ImageLike | None = None, **settings: Setting) -> Any:
    """The probability that each pixel of an enhanced image is calcium."""
    return _run("probability", image, spacing, roi, settings)


def candidates(image: ImageLike, spacing: Spacing = None, roi: ImageLike | None = None, **settings: Setting) -> Any:
    """255 on the possible calcifications of an enhanced image. Settings: method, tile."""
    return _run("candidates", image, spacing, roi, settings)


def filter_clusters(
    image: ImageLike, spacing: Spacing = None, roi: ImageLike | None = None, **settings: Setting
) -> Any:
    """Keeps clustered candidates. Settings: method (theirs), rule, block_mm, block_pixels, min_objects."""
    return _run("filter-clusters", image, spacing, roi, settings)


def segment(image: ImageLike, spacing: Spacing = None, roi: ImageLike | None = None, **settings: Setting) -> Any:
    """enhance, candidates and filter_clusters in turn, with the settings of all three."""
    return _run("segment", image, spacing, roi, settings)
