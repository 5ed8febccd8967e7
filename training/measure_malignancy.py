"""Measures the embedded recipe on CBIS-DDSM's calcification crops, for the model card."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from crops import NATIVE_MM, altered, at_pixel_size, features, microcalc, read_manifest, training_table
from sklearn.metrics import roc_auc_score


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
    """Five models, and for each patient the one that did not see them."""

    def __init__(self, program: Path, table: pd.DataFrame, scratch: Path) -> None:
        self.program, self.scratch = program, scratch
        patients = np.random.default_rng(1).permutation(sorted(set(table.patient)))
        self.fold_of = {patient: number % 5 for number, patient in enumerate(patients)}
        for fold in range(5):
            table[table.patient.map(self.fold_of) != fold].to_csv(scratch / "training.csv", index=False)
            microcalc(program, "train", scratch / "training.csv", "-o", scratch / f"{fold}.model")

    def predict(self, table: pd.DataFrame) -> pd.DataFrame:
        parts = []
        rows, scored = self.scratch / "rows.csv", self.scratch / "scored.csv"
        for fold, part in table.groupby([self.fold_of.get(patient, int(patient[2:]) % 5) for patient in table.patient]):
            part.to_csv(rows, index=False)
            microcalc(self.program, "predict", rows, "--model", self.scratch / f"{fold}.model", "-o", scored)
            parts.append(part.assign(probability=pd.read_csv(scored).probability.to_numpy()))
        return pd.concat(parts).sort_index()

    def score(self, manifest: pd.DataFrame, *options: object) -> pd.DataFrame:
        return self.predict(features(self.program, manifest, self.scratch / "features.csv", *options))


def print_subgroups(native: pd.DataFrame) -> None:
    print(f"Calibration:\n{fifths(native).round(3)}")
    combined = native.assign(probability=native.groupby("lesion").probability.transform("mean"))
    print(f"Views combined: {summary(combined)}")
    print(f"BI-RADS category: AUC {auc(native, 'birads')}, biopsied {auc(native[native.biopsied == 'yes'], 'birads')}")
    for column in ("density", "calc_type"):
        for value, rows in native.groupby(column):
            if len(rows) >= 70:
                share, mean = (rows.label == "malignant").mean(), rows.probability.mean()
                print(f"{column} {value} ({len(rows)}): AUC {auc(rows)}, malignant {share:.2f}, mean score {mean:.2f}")


def print_stability(folds: Folds, manifest: pd.DataFrame, native: pd.DataFrame) -> None:
    for name, alter in {"grey scale": lambda pixels: pixels * 3 + 500, "mirrored": lambda p: p[:, ::-1]}.items():
        change = (folds.score(altered(manifest, folds.scratch / name, alter)).probability - native.probability).abs()
        print(f"Mean change, {name}: {change.mean():.4f}", flush=True)


def print_modes(folds: Folds, manifest: pd.DataFrame, native: pd.DataFrame, masses: pd.DataFrame) -> None:
    both = pd.concat([manifest, masses.assign(label="normal")]).drop(columns="roi")
    found = folds.score(both, "--search", "--min-confidence", 0).drop(columns="label")

    reported = found[found.confidence >= 0.5].groupby("image").probability.agg(["first", "size"])
    pairs = native.join(reported, on="image", how="inner")
    for name, rows in {"one finding": pairs[pairs["size"] == 1], "several": pairs[pairs["size"] > 1]}.items():
        change = (rows["first"] - rows.probability).abs().mean()
        print(f"Mean change from a search to the whole crop marked, {name} ({len(rows)}): {change:.4f}")

    top = (
        found.assign(suspicion=found.confidence * found.probability)
        .groupby("image")[["probability", "suspicion"]]
        .max()
    )
    cases = both[both.label != "benign"].join(top, on="image").fillna({"probability": 0, "suspicion": 0})
    print(f"Malignant against mass crops: suspicion {auc(cases, 'suspicion')}, malignancy alone {auc(cases)}")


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
        scored = folds.predict(table)
        for size, rows in scored.groupby("spacing_x_mm"):
            print(f"{size} mm: {summary(rows)}", flush=True)
        for size in (0.07, 0.2, 0.3):
            print(
                f"{size} mm, not fitted on: {summary(folds.score(at_pixel_size(manifest, scratch, size)))}", flush=True
            )
        native = scored[scored.spacing_x_mm == NATIVE_MM]
        print_subgroups(native)
        print_stability(folds, manifest, native)
        print_modes(folds, manifest, native, read_manifest(arguments.data / "cbis-ddsm-mass"))
        print_suspicion(arguments.program, arguments.data, scratch)


if __name__ == "__main__":
    main()
