"""Simulated four-view studies, analyzed, with the ground truth of each finding."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from crops import microcalc


def analyze_study(program: Path, folder: Path, options: Sequence[object]) -> pd.DataFrame:
    """A row for each candidate that another view could confirm. Those in no lesion have no `lesion` or `label`."""
    microcalc(program, "phantom", "-o", folder, "--jobs", 1, *options)
    images = sorted(folder.glob("*.dcm"))
    microcalc(
        program, "analyze", *images, "--min-confidence", 0.2, "--write", "tables", "--jobs", 1, "-o", folder / "out"
    )
    for image in images:
        image.unlink()
    found = pd.read_csv(folder / "out" / "clusters.csv", dtype={"other_clusters": str})
    found["symmetry"] = pd.read_csv(folder / "out" / "breasts.csv").symmetry[0]
    lesions = pd.read_csv(folder / "truth.csv").dropna(subset="roi")
    names = {"lesion": "lesion", "label": "label", "quadrant": "true_quadrant"}
    found = found.assign(**dict.fromkeys(names.values()), study=folder.name)
    for lesion in lesions.itertuples():
        x, y, radius = map(float, lesion.roi.removeprefix("circle:").split(","))
        inside = (found.case == Path(lesion.image).stem) & (np.hypot(found.x - x, found.y - y) <= radius)
        found.loc[inside, list(names.values())] = [getattr(lesion, name) for name in names]
    return found


def analyze_studies(program: Path, scratch: Path, studies: Sequence[Sequence[object]]) -> pd.DataFrame:
    """Each study is given by its options for `phantom`."""
    with ThreadPoolExecutor(2) as pool:
        folders = [scratch / str(number) for number in range(len(studies))]
        parts = pool.map(partial(analyze_study, program), folders, studies)
        return pd.concat([part for part in parts if len(part)], ignore_index=True)
