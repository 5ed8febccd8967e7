"""Measures the pairing of CC and MLO views on simulated studies that nothing was fitted on."""

import argparse
import tempfile
from pathlib import Path

from studies import analyze_studies

FIRST_SEED, STUDIES = 5000, 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="microcalc")
    arguments = parser.parse_args()
    studies = [
        ["--seed", FIRST_SEED + number, "--spacing", 0.1, "--clusters", 2 + number % 4, "--distractors"]
        for number in range(STUDIES)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        found = analyze_studies(arguments.program, Path(scratch), studies)
    partners = found.assign(other_views=found.case, other_clusters=found.cluster.astype(str), partner=found.lesion)
    keys = ["study", "other_views", "other_clusters"]
    cc = found.query("view == 'CC'").merge(partners[[*keys, "partner"]], on=keys, how="left")
    right = cc[cc.lesion.notna() & (cc.partner == cc.lesion)].drop_duplicates("lesion")
    print(f"Lesions: {sum(2 + number % 4 for number in range(STUDIES))}; paired correctly: {len(right)}")
    print(f"Pairs made: {cc.other_views.notna().sum()}")
    placed = right[right.quadrant != "central"]
    print(f"Quadrants named: {len(placed)}; correct: {(placed.quadrant == placed.true_quadrant).sum()}")


if __name__ == "__main__":
    main()
