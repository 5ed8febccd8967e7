"""Fits the confidence of a cluster on the CBIS-DDSM crops of even-numbered patients."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from crops import (
    CLUSTER_TYPES,
    COARSE_TYPES,
    NATIVE_MM,
    at_pixel_size,
    is_for_fitting,
    read_manifest,
    samples_table,
    write_weights,
)
from numpy.typing import NDArray
from scipy.optimize import minimize

PIXEL_SIZES_MM = (NATIVE_MM, 0.1, 0.15, 0.2)
# How much more a crop with no cluster counts than one with a cluster, since a breast has far more of such tissue.
NORMAL_WEIGHT, BENIGN_WEIGHT = 12, 6
# More specks cannot lower the confidence, and coarse or arterial calcium cannot raise it.
BOUNDS = [(None, None), *[(0, None)] * 3, (None, 0), (None, 0)]


def labelled_crops(data: Path) -> pd.DataFrame:
    masses, crops = (read_manifest(data / f"cbis-ddsm-{name}") for name in ("mass", "calc"))
    types = crops.calc_type.fillna("").str.split("-").map(set)
    clustered = types.map(CLUSTER_TYPES.issuperset) & crops.calc_distribution.isin(["CLUSTERED", "LINEAR", "SEGMENTAL"])
    everything = pd.concat(
        [
            crops[clustered].assign(cluster=True, weight=1),
            crops[types.map((COARSE_TYPES | {"VASCULAR"}).issuperset)].assign(cluster=False, weight=BENIGN_WEIGHT),
            masses.assign(cluster=False, weight=NORMAL_WEIGHT),
        ]
    )
    return everything[is_for_fitting(everything)]


def groups_of(program: Path, crops: pd.DataFrame, size_mm: float, scratch: Path) -> pd.DataFrame:
    images = at_pixel_size(crops, scratch, size_mm).image
    groups = samples_table(program, "groups", size_mm, *images).set_index(0)
    source = crops.iloc[groups.index]
    return groups.assign(
        image=images.to_numpy()[groups.index], cluster=source.cluster.values, weight=source.weight.values
    )


def fit(groups: pd.DataFrame) -> list[float]:
    """Logistic regression in which a crop's label holds for its most confident group."""
    inputs = groups.drop(columns=["image", "cluster", "weight"]).to_numpy()
    crops = groups.groupby("image")[["cluster", "weight"]].first()

    def loss(weights: NDArray[np.float64]) -> float:
        logits = pd.Series(inputs @ weights).groupby(groups.image.to_numpy()).max()
        # A few normal crops do hold a cluster, so no crop may cost without limit.
        right = 1 / (1 + np.exp(np.where(crops.cluster, -logits, logits)))
        return float(-(crops.weight * np.log(0.02 + right)).sum() + 0.5 * (weights[1:] ** 2).sum())

    return list(minimize(loss, [-6, 1, 1, 1, -1, -1], bounds=BOUNDS).x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="detector-samples")
    parser.add_argument("data", type=Path, help="the folder that holds cbis-ddsm-calc and cbis-ddsm-mass")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    crops = labelled_crops(arguments.data)
    with tempfile.TemporaryDirectory() as scratch:
        groups = pd.concat(groups_of(arguments.program, crops, size, Path(scratch)) for size in PIXEL_SIZES_MM)
    write_weights(arguments.output, fit(groups))


if __name__ == "__main__":
    main()
