"""The main job."""

import os
from pathlib import Path

from ._calls import Setting, Spacing, options, python_errors
from ._images import ImageLike, load, load_candidates, load_mask, load_roi
from ._library import Reply
from ._result import Result, Table


def analyze(
    image: ImageLike,
    spacing: Spacing = None,
    roi: ImageLike | None = None,
    *,
    mask: ImageLike | None = None,
    candidates: ImageLike | None = None,
    **settings: Setting,
) -> Result:
    """Finds the clusters in an image, describes them and scores them.

    spacing: millimetres a pixel, as one number or (x, y), in place of the image's own. An array needs it.
    roi: marks one finding, as "whole", "box:X,Y,W,H", "circle:X,Y,R" or a mask. With none, the breast is searched.
    mask: calcifications that were segmented elsewhere, with a finding for each label.
    candidates: another detector's mask or probability image, or a stage's output, to group and score.
    settings: model, min_confidence, polarity, jobs, and those of `segment`.

    Raises FileNotFoundError, InputError for input that cannot be used, and ValueError for a wrong setting.
    """
    texts = options(spacing, settings)
    name = Path(image).stem.encode(errors="replace").decode() if isinstance(image, str | os.PathLike) else "image"
    with python_errors():
        loaded = load(image, texts, needs_spacing=True)
        given = load_roi(roi, loaded), load_mask(mask, loaded), load_candidates(candidates, loaded)
        return Result(Reply("analyze", [loaded, *given], [name], texts))


def features(
    image: ImageLike,
    spacing: Spacing = None,
    roi: ImageLike | None = None,
    *,
    mask: ImageLike | None = None,
    candidates: ImageLike | None = None,
    paper_only: bool = False,
    **settings: Setting,
) -> Table:
    """A column for each feature, or for the paper's 51, with a row for each finding of `analyze`."""
    clusters = analyze(image, spacing, roi, mask=mask, candidates=candidates, **settings).clusters
    return {name: clusters[name] for name in Reply("feature_names", words=[bool(paper_only)]).facts}
