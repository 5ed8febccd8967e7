"""Measures the search on INbreast's digital views, on which nothing is fitted."""

import argparse
import json
import tempfile
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
from crops import microcalc
from sklearn.metrics import roc_auc_score

CORNERS = ["x_min", "y_min", "x_max", "y_max"]
DEFAULT_CONFIDENCE = COUNTED_PROBABILITY = 0.5


def search(program: Path, manifest: Path, results: Path) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The cases, clusters and inventory, each with the manifest's name for its image."""
    microcalc(program, "analyze", manifest, "--min-confidence", 0.02, "--write", "tables,inventory,json", "-o", results)
    cases, clusters, inventory = (
        pd.read_csv(results / f"{name}.csv", dtype={"birads": str}) for name in ("cases", "clusters", "inventory")
    )
    return cases, clusters, inventory.assign(image=inventory.case.map(cases.set_index("case").image))


def match(boxes: pd.DataFrame, inventory: pd.DataFrame) -> pd.DataFrame:
    """For each box, the highest probability of an object that finds it, and of one that outlines it whole.

    An object finds a box if its own box touches it, and has under ten times its area plus 900 pixels. It outlines it
    whole if the boxes' intersection is half of their union.
    """
    rows = []
    for box in boxes.itertuples():
        objects = inventory[inventory.image == box.image]
        ours, theirs = objects[CORNERS].to_numpy() + [0, 0, 1, 1], np.array([getattr(box, name) for name in CORNERS])
        sides = np.minimum(ours[:, 2:], theirs[2:]) - np.maximum(ours[:, :2], theirs[:2])
        area, own = (ours[:, 2:] - ours[:, :2]).prod(axis=1), (theirs[2:] - theirs[:2]).prod()
        shared = sides.clip(0).prod(axis=1)
        found = (sides >= 0).all(axis=1) & (area < 10 * own + 900)
        whole = shared >= (area + own - shared) / 2
        rows.append([objects.probability.to_numpy()[chosen].max(initial=0) for chosen in (found, whole)])
    return boxes.assign(found=[row[0] for row in rows], whole=[row[1] for row in rows])


def print_calcifications(folder: Path, cases: pd.DataFrame, inventory: pd.DataFrame) -> pd.DataFrame:
    boxes = match(pd.read_csv(folder / "calcifications.csv"), inventory)
    pixels = np.maximum(boxes.x_max - boxes.x_min, boxes.y_max - boxes.y_min)
    large = boxes[pixels * boxes.image.map(cases.set_index("image").spacing_x_mm) > 1]
    normal = cases.image[cases.birads == "1"]
    false = np.sort(inventory.probability[inventory.image.isin(normal)])[::-1]
    cuts = [false[min(len(false) - 1, rate * len(normal))] for rate in (1, 2, 5, 20)]
    for cut in sorted([*cuts, COUNTED_PROBABILITY]):
        print(
            f"Probability over {cut:.3f}: {(false > cut).sum() / len(normal):.1f} objects per normal view;",
            f"{(boxes.found > cut).mean():.1%} of {len(boxes)} found",
            f"({(boxes.found > cut).groupby(boxes.image).mean().mean():.1%} as a mean over views);",
            f"{(large.whole > cut).mean():.1%} of {len(large)} over 1 mm outlined whole",
        )
    return boxes


def print_findings(cases: pd.DataFrame, clusters: pd.DataFrame) -> None:
    reported = clusters[clusters.confidence >= DEFAULT_CONFIDENCE]
    counts = cases.image.map(reported.image.value_counts()).fillna(0)
    for name, chosen in {
        "with a noted cluster": cases.has_cluster == "yes",
        "BI-RADS 1": cases.birads == "1",
        "BI-RADS 2": cases.birads == "2",
    }.items():
        print(
            f"Views {name}: {(counts[chosen] > 0).sum()} of {chosen.sum()} marked, {counts[chosen].mean():.2f}",
            f"findings each; {(cases.arterial_length_mm[chosen] > 0).sum()} with an artery",
        )


def print_ranking(cases: pd.DataFrame, clusters: pd.DataFrame) -> None:
    """Views of BI-RADS 4 and up with calcifications and no mass, against those of BI-RADS 1 and 2."""
    alone = (clusters.confidence * clusters.malignancy).groupby(clusters.case).max()
    cases = cases.assign(alone=cases.case.map(alone).fillna(0))
    suspicious = (cases.birads >= "4") & (cases.has_calcifications == "yes") & (cases.has_mass == "no")
    benign = cases.birads.isin(["1", "2"])
    for score in ("suspicion", "alone"):
        above = cases[score][benign] > np.sort(cases[score][suspicious])[1]
        print(
            f"{score}: AUC {roc_auc_score(suspicious[suspicious | benign], cases[score][suspicious | benign]):.3f};",
            f"{above.sum()} of {benign.sum()} benign views above the second lowest of {suspicious.sum()}",
        )


def print_views(cases: pd.DataFrame, clusters: pd.DataFrame, results: Path) -> None:
    anatomies = [json.loads((results / case / "result.json").read_text())["anatomy"] for case in cases.case]
    found = pd.DataFrame({"outline": bool(one), "muscle": bool(one and one["pectoral_muscle"])} for one in anatomies)
    print(found.assign(views=1).groupby(cases["view"]).sum())
    reported = clusters[clusters.confidence >= DEFAULT_CONFIDENCE]
    breasts = reported.groupby(["study", "side"]).agg({"view": "nunique", "other_views": "count"}).query("view == 2")
    print(f"Breasts with findings in both views: {len(breasts)}; with a pair: {(breasts.other_views > 0).sum()}")
    print(reported.form.value_counts().to_dict(), reported.distribution.value_counts().to_dict())


def print_copies(folder: Path, reduced: pd.DataFrame, full: pd.DataFrame, cases: pd.DataFrame) -> None:
    """A finding is in the other copy if a box there overlaps its own, as shares of the image's size."""

    def placed(clusters: pd.DataFrame) -> pd.DataFrame:
        sizes = {image: cv2.imread(str(folder / image)).shape[1::-1] * 2 for image in clusters.image.unique()}
        shares = clusters[CORNERS].to_numpy() / np.array([sizes[image] for image in clusters.image])
        return clusters.assign(name=[Path(image).stem for image in clusters.image], box=list(shares))

    both = [Path(image).stem in {Path(other).stem for other in cases.image} for image in reduced.image]
    copies = {"reduced": placed(reduced[both]), "70 um": placed(full)}
    for (name, own), other in zip(copies.items(), reversed(copies.values()), strict=True):
        there = [
            max(
                (
                    twin.confidence
                    for twin in other[other.name == one.name].itertuples()
                    if (np.minimum(one.box[2:], twin.box[2:]) >= np.maximum(one.box[:2], twin.box[:2])).all()
                ),
                default=0,
            )
            for one in own[own.confidence >= DEFAULT_CONFIDENCE].itertuples()
        ]
        lower = sorted(round(confidence, 2) for confidence in there if confidence < DEFAULT_CONFIDENCE)
        print(f"Findings in the {name} copies: {len(there)}; confidences of those not reported in the other: {lower}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="microcalc")
    parser.add_argument("data", type=Path, help="the folder that holds inbreast")
    arguments = parser.parse_args()
    folder = arguments.data / "inbreast"
    with tempfile.TemporaryDirectory() as scratch:
        cases, clusters, inventory = search(arguments.program, folder / "manifest.csv", Path(scratch) / "reduced")
        print_calcifications(folder, cases, inventory)
        print_findings(cases, clusters)
        print_ranking(cases, clusters)
        print_views(cases, clusters, Path(scratch) / "reduced")
        full_cases, full, _ = search(arguments.program, folder / "manifest-70um.csv", Path(scratch) / "full")
        print_copies(folder, clusters, full, full_cases)


if __name__ == "__main__":
    main()
