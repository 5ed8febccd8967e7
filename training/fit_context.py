"""Fits what the breast and the study's other views add to a score, on simulated studies and CBIS-DDSM's pairs."""

import json
import zlib
from pathlib import Path

import numpy as np
import pandas as pd
from crops import BREAST_FEATURES
from sklearn.linear_model import LogisticRegression
from studies import analyze_studies

LIKENESS_FEATURES = ["calcification_count", "hull_diameter_mm", "area_mean_mm2", "salience_mean"]
FIRST_SEED, STUDIES = 100_000, 120
# The simulation is simpler than real breasts, so its weights are shrunk towards 0.
INVERSE_PENALTY = 0.3


def simulate(program: Path, scratch: Path) -> pd.DataFrame:
    random = np.random.default_rng(1)
    studies = [
        ["--seed", FIRST_SEED + number, "--spacing", 0.12, "--clusters", random.integers(1, 4)]
        + [flag for flag in ("--diffuse", "--skin", "--distractors") if random.random() < 0.4]
        for number in range(STUDIES)
    ]
    return analyze_studies(program, scratch, studies).dropna(subset=[*BREAST_FEATURES, "symmetry"])


def fit_weights(found: pd.DataFrame) -> pd.Series:
    """The number of calcifications is held equal, since the model for crops has weighed it already."""
    inputs = found[[*BREAST_FEATURES, "symmetry"]].assign(number=np.log(found.calcification_count))
    fit = LogisticRegression(C=INVERSE_PENALTY).fit(inputs, found.label == "malignant", sample_weight=found.confidence)
    return pd.Series(fit.coef_[0], inputs.columns)


def fit_likeness(table: pd.DataFrame) -> list[float]:
    """The log likelihood ratio that a CC and an MLO crop show one lesion, against two patients' lesions."""
    clusters = table[table.calcification_count >= 3].drop_duplicates(["lesion", "view"])
    logs = np.log(clusters.set_index(["view", "lesion"])[LIKENESS_FEATURES].clip(lower=1e-3)).dropna()
    cc, mlo = logs.loc["CC"].align(logs.loc["MLO"], join="inner")
    gaps = [np.abs(cc.to_numpy() - np.roll(mlo.to_numpy(), 20 * shift, axis=0)) for shift in range(10)]
    same = np.arange(len(gaps) * len(cc)) < len(cc)
    fit = LogisticRegression(class_weight="balanced").fit(np.concatenate(gaps), same)
    return [*fit.intercept_, *fit.coef_[0]]


def add_offset(model: Path, found: pd.DataFrame, weights: pd.Series) -> None:
    """Wraps a model file's learner in an offset, which is 0 for the mean simulated lesion. See docs/learning.md."""
    _, header, arrays = model.read_bytes().split(b"\n", 2)
    description = json.loads(header)
    description["features"] += BREAST_FEATURES
    classes = {"negative": found[found.label != "malignant"], "positive": found[found.label == "malignant"]}
    for name in BREAST_FEATURES:
        description["ranges"].append(
            {key: list(rows[name].quantile([0.25, 0.5, 0.75]).round(3)) for key, rows in classes.items()}
        )
    added = np.round([weights[BREAST_FEATURES], found[found.label.notna()][BREAST_FEATURES].mean()], 3)
    shapes = [{"type": "f64", "count": len(row)} for row in added]
    description["fit"] = {"predictor": "offset", "arrays": shapes, "parts": [description["fit"]]}
    body = json.dumps(description, separators=(",", ":")).encode() + b"\n" + added.astype("<f8").tobytes() + arrays
    model.write_bytes(f"microcalc-model 1 {zlib.crc32(body):08x}\n".encode() + body)
    print(f"Weights and centres of {BREAST_FEATURES}:\n{added}")
