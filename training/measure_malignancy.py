"""Measures the embedded recipe on CBIS-DDSM's calcification crops, for the model card."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
from crops import (
    NATIVE_MM,
    Pixels,
    altered,
    at_pixel_size,
    features,
    features_of,
    is_for_fitting,
    microcalc,
    read_manifest,
    training_table,
)
from fit_words import FormModel, words_of
from sklearn.metrics import roc_auc_score

FOLDS, REPEATS = 5, 5
DISTRIBUTIONS = {"grouped": "CLUSTERED", "linear": "LINEAR", "segmental": "SEGMENTAL", "regional": "REGIONAL|DIFFUSE"}


def auc(rows: pd.DataFrame, score: str = "probability") -> str:
    """With a 95% interval from a bootstrap over patients."""
    malignant = rows.label == "malignant"
    if malignant.nunique() < 2:
        return "none"
    patient, patients = pd.factorize(rows.patient)
    draws = np.random.default_rng(1).multinomial(len(patients), np.full(len(patients), 1 / len(patients)), 500)
    usable = [draw[patient] for draw in draws if 0 < draw[patient] @ malignant < draw[patient].sum()]
    low, high = np.quantile([roc_auc_score(malignant, rows[score], sample_weight=w) for w in usable], [0.025, 0.975])
    return f"{roc_auc_score(malignant, rows[score]):.3f} ({low:.3f} to {high:.3f})"


def fifths(rows: pd.DataFrame) -> pd.DataFrame:
    group = pd.qcut(rows.probability.rank(method="first"), 5, labels=False)
    return rows.assign(malignant=rows.label == "malignant").groupby(group)[["probability", "malignant"]].mean()


def summary(rows: pd.DataFrame) -> str:
    error = (fifths(rows).probability - fifths(rows).malignant).abs().mean()
    return f"AUC {auc(rows)}, biopsied {auc(rows[rows.biopsied == 'yes'])}, calibration error {error:.3f}"


class Folds:
    """For each repeat of `evaluate`'s five folds, what is fitted without each fold's patients.

    One split's AUC is off by as much as 0.01, so the rows of all repeats are scored and then measured together.
    """

    def __init__(self, program: Path, table: pd.DataFrame, scratch: Path) -> None:
        self.program, self.scratch = program, scratch
        self.base_rate = (table.label[table.spacing_x_mm == NATIVE_MM] == "malignant").mean()
        training = scratch / "training.csv"
        table[table.spacing_x_mm == NATIVE_MM].to_csv(training, index=False)
        options = ["--folds", FOLDS, "--repeats", REPEATS, "--learner", "bayes"]
        microcalc(program, "evaluate", training, "-o", scratch / "folds", *options)
        self.fold_of = pd.read_csv(scratch / "folds" / "predictions.csv").groupby(["repeat", "patient"]).fold.first()

        for repeat, fold, held_out in self.splits(table):
            table.drop(held_out.index).to_csv(training, index=False)
            microcalc(program, "train", training, "-o", self.model(repeat, fold), "--pixel-range", "0.035,0.31")

    def model(self, repeat: int, fold: int) -> Path:
        return self.scratch / f"{repeat}-{fold}.model"

    def splits(self, table: pd.DataFrame) -> Iterator[tuple[int, int, pd.DataFrame]]:
        """A patient whom no model has seen goes to the first fold."""
        for repeat in range(1, REPEATS + 1):
            for fold, part in table.groupby(table.patient.map(self.fold_of[repeat]).fillna(1).astype(int)):
                yield repeat, fold, part

    def predict(self, table: pd.DataFrame) -> pd.DataFrame:
        parts = []
        rows, scored = self.scratch / "rows.csv", self.scratch / "scored.csv"
        for repeat, fold, part in self.splits(table):
            part.to_csv(rows, index=False)
            microcalc(self.program, "predict", rows, "--model", self.model(repeat, fold), "-o", scored)
            # A crop with no calcification has no score, and counts at the base rate.
            probability = pd.read_csv(scored).probability.fillna(self.base_rate).to_numpy()
            parts.append(part.assign(repeat=repeat, probability=probability))
        return pd.concat(parts).rename_axis("row").sort_values(["repeat", "row"]).reset_index(drop=True)

    def score(self, manifest: pd.DataFrame, *options: object) -> pd.DataFrame:
        return self.predict(features(self.program, manifest, self.scratch / "features.csv", *options))


def print_forms(folds: Folds, table: pd.DataFrame, ruled: pd.Series) -> None:
    """Fitted without each patient. A word that a rule gives stands, and a crop with no calcification is a miss."""
    ours = pd.concat(
        FormModel(table.drop(held_out.index), features_of(folds.model(1, 1))).predict(held_out)
        for repeat, _, held_out in folds.splits(table)
        if repeat == 1
    )
    native = table[table.spacing_x_mm == NATIVE_MM]
    rule = native.case.map(ruled).fillna("none")
    ours = rule.where(rule.isin(["skin", "large rod-like", "none"]), ours[native.index])
    said = words_of(native).iloc[:, :6]
    for name, rows in {"alone": ~native.calc_type.fillna("").str.contains("-"), "among others": ours.notna()}.items():
        recall = pd.Series({word: (ours[said[word] & rows] == word).mean() for word in said})
        print(f"Recall of a word that was said {name}: {recall.round(2).to_dict()}; mean {recall.mean():.1%}")
    print(f"Our words: {ours.value_counts(normalize=True).round(2).to_dict()}")


def print_words(folds: Folds, table: pd.DataFrame, data: Path) -> None:
    results = folds.scratch / "marked"
    microcalc(folds.program, "analyze", data / "cbis-ddsm-calc" / "manifest.csv", "--write", "tables", "-o", results)
    said, ours = (pd.read_csv(results / name, index_col="case") for name in ("cases.csv", "clusters.csv"))
    print_forms(folds, table, ours.form)
    truth = pd.DataFrame({word: said.calc_distribution.str.contains(text) for word, text in DISTRIBUTIONS.items()})
    truth = truth[truth.any(axis=1) & ours.distribution.isin(DISTRIBUTIONS)].astype(bool)
    agrees = np.mean([truth.at[case, ours.distribution[case]] for case in truth.index])
    print(f"Distribution ({len(truth)}): {agrees:.0%}; always the commonest word {truth.mean().max():.0%}")


def print_subgroups(native: pd.DataFrame) -> None:
    by_repeat = [roc_auc_score(rows.label == "malignant", rows.probability) for _, rows in native.groupby("repeat")]
    print(f"AUC of each repeat: {np.round(by_repeat, 3)}")
    print(f"Patients that the detector has not seen: {summary(native[~is_for_fitting(native)])}")
    print(f"Crops with no score: {(native.calcification_count == 0).sum() // REPEATS}")
    print(f"Calibration:\n{fifths(native).round(3)}")
    combined = native.assign(probability=native.groupby(["repeat", "lesion"]).probability.transform("mean"))
    print(f"Views combined: {summary(combined)}")
    print(f"BI-RADS category: AUC {auc(native, 'birads')}, biopsied {auc(native[native.biopsied == 'yes'], 'birads')}")
    for column in ("density", "calc_type"):
        for value, rows in native.groupby(column):
            if (count := len(rows) // REPEATS) >= 70:
                share, mean = (rows.label == "malignant").mean(), rows.probability.mean()
                print(f"{column} {value} ({count}): AUC {auc(rows)}, malignant {share:.2f}, mean score {mean:.2f}")


def print_stability(folds: Folds, manifest: pd.DataFrame, native: pd.DataFrame) -> None:
    for name, alter in {"grey scale": lambda pixels: pixels * 3 + 500, "mirrored": lambda p: p[:, ::-1]}.items():
        change = (folds.score(altered(manifest, folds.scratch / name, alter)).probability - native.probability).abs()
        print(f"Mean change, {name}: {change.mean():.4f}", flush=True)


def print_modes(folds: Folds, manifest: pd.DataFrame, native: pd.DataFrame, masses: pd.DataFrame) -> None:
    both = pd.concat([manifest, masses.assign(label="normal")]).drop(columns="roi")
    found = folds.score(both, "--search", "--min-confidence", 0).drop(columns="label")

    reported = found[found.confidence >= 0.5].groupby(["repeat", "image"]).probability.agg(["first", "size"])
    pairs = native.join(reported, on=["repeat", "image"], how="inner")
    for name, rows in {"one finding": pairs[pairs["size"] == 1], "several": pairs[pairs["size"] > 1]}.items():
        change = (rows["first"] - rows.probability).abs().mean()
        print(f"Mean change from a search to the whole crop marked, {name} ({len(rows) // REPEATS}): {change:.4f}")

    top = (
        found.assign(suspicion=found.confidence * found.probability)
        .groupby(["repeat", "image"])[["probability", "suspicion"]]
        .max()
    )
    cases = pd.concat(both[both.label != "benign"].assign(repeat=repeat) for repeat in range(1, REPEATS + 1))
    cases = cases.join(top, on=["repeat", "image"]).fillna({"probability": 0, "suspicion": 0})
    print(f"Malignant against mass crops: suspicion {auc(cases, 'suspicion')}, malignancy alone {auc(cases)}")


def with_clip(pixels: Pixels) -> Pixels:
    """A ribbon of 3 mm, as bright as the crop's white, 2 mm from its middle."""
    t = np.linspace(-1, 1, 50)
    points = np.c_[60 * t * t + 40, 45 * t * (t * t - 0.55)] + np.array(pixels.shape[::-1]) / 2
    return np.asarray(cv2.polylines(pixels.copy(), [points.round().astype(np.int32)], False, int(pixels.max()), 8))


def print_clips(program: Path, manifest: pd.DataFrame, scratch: Path) -> None:
    malignant = manifest[manifest.label == "malignant"].drop(columns="roi")
    means = []
    for name, crops in {"plain": malignant, "clipped": altered(malignant, scratch / "clips", with_clip)}.items():
        crops.to_csv(scratch / f"{name}.csv", index=False)
        microcalc(program, "analyze", scratch / f"{name}.csv", "--write", "tables", "-o", scratch / name)
        means.append(pd.read_csv(scratch / name / "cases.csv").suspicion.mean())
    print(f"Mean suspicion of malignant crops: {means[0]:.3f}, and {means[1]:.3f} with a clip")


def print_suspicion(program: Path, data: Path, scratch: Path) -> None:
    """On whole images, which the embedded model has not seen."""
    manifest, results = scratch / "mias.csv", scratch / "mias"
    microcalc(program, "import", "mias", data.resolve() / "mini-mias", "-o", manifest)
    microcalc(program, "analyze", manifest, "--search", "--min-confidence", 0, "--write", "tables", "-o", results)
    cases = pd.read_csv(results / "cases.csv").query("status == 'ok' and label != 'benign'").fillna({"malignancy": 0})
    reported = pd.read_csv(results / "clusters.csv").query("confidence >= 0.5").groupby("case").malignancy.max()
    cases = cases.assign(reported_malignancy=cases.case.map(reported).fillna(0))
    for score in ("suspicion", "malignancy", "reported_malignancy"):
        print(f"mini-MIAS, malignant against normal, by {score}: {auc(cases, score)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="microcalc")
    parser.add_argument("data", type=Path, help="the folder that holds cbis-ddsm-calc, cbis-ddsm-mass and mini-mias")
    arguments = parser.parse_args()
    manifest = read_manifest(arguments.data / "cbis-ddsm-calc")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        table = training_table(arguments.program, manifest, scratch / "table.csv")
        folds = Folds(arguments.program, table, scratch)
        native = folds.predict(table[table.spacing_x_mm == NATIVE_MM])
        print(f"{NATIVE_MM} mm: {summary(native)}", flush=True)
        print_words(folds, table, arguments.data)
        for size in (0.07, 0.1, 0.15, 0.2, 0.3):
            print(f"{size} mm: {summary(folds.score(at_pixel_size(manifest, scratch / 'whole', size)))}", flush=True)
        print_subgroups(native)
        print_stability(folds, manifest, native)
        print_modes(folds, manifest, native, read_manifest(arguments.data / "cbis-ddsm-mass"))
        print_clips(arguments.program, manifest, scratch)
        print_suspicion(arguments.program, arguments.data, scratch)


if __name__ == "__main__":
    main()
