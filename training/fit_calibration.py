"""Fits the probability of a calcification on simulated scenes, weighted to be as empty as a breast is."""

import argparse
from pathlib import Path

import numpy as np
from crops import is_for_fitting, read_manifest, samples_table, write_weights
from sklearn.linear_model import LogisticRegression

SCENES = 5000
# Of a scene with no deposit, with up to three, and with more.
SCENE_WEIGHTS = [1, 0.6, 0.3]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="detector-samples")
    parser.add_argument("data", type=Path, help="the folder that holds cbis-ddsm-mass")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    masses = read_manifest(arguments.data / "cbis-ddsm-mass")
    objects = samples_table(arguments.program, "objects", SCENES, *masses.image[is_for_fitting(masses)]).to_numpy()
    weights = np.take(SCENE_WEIGHTS, np.searchsorted([0, 3], objects[:, 0]))
    model = LogisticRegression(C=100, fit_intercept=False, max_iter=1000).fit(objects[:, 2:], objects[:, 1], weights)
    write_weights(arguments.output, model.coef_[0])


if __name__ == "__main__":
    main()
