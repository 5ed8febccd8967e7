"""Measures the search: on mini-MIAS, on CBIS-DDSM patients that the detector was not fitted on, and on phantoms."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from crops import is_for_fitting, microcalc, read_manifest

DEFAULT_CONFIDENCE = 0.5
PHANTOM_SIZES_MM = (0.05, 0.07, 0.1)


def search(program: Path, manifest: Path) -> Path:
    results = manifest.with_suffix("")
    microcalc(program, "analyze", manifest, "--search", "--min-confidence", 0, "--write", "tables", "-o", results)
    return results


def print_froc(program: Path, name: str, truth: Path, rates: list[float]) -> None:
    scores = truth.with_suffix(".scores")
    microcalc(program, "score", search(program, truth), "--truth", truth, "-o", scores)
    curve = pd.read_csv(scores / "froc.csv")
    within = [f"{curve.sensitivity[curve.false_per_image <= rate].max():.0%} at {rate}" for rate in rates]
    usual = curve[curve.confidence >= DEFAULT_CONFIDENCE].max()
    print(f"{name}: {', '.join(within)}; by default {usual.sensitivity:.0%} at {usual.false_per_image:.2f}", flush=True)


def searched(program: Path, manifest: pd.DataFrame, listing: Path) -> pd.DataFrame:
    """The crops of the patients that the detector was not fitted on, with the top confidence and arterial length."""
    manifest = manifest[~is_for_fitting(manifest)]
    manifest.to_csv(listing, index=False)
    results = search(program, listing)
    cases = pd.read_csv(results / "cases.csv")
    top = cases.case.map(pd.read_csv(results / "clusters.csv").groupby("case").confidence.max()).fillna(0)
    return manifest.assign(confidence=top.to_numpy(), artery=(cases.arterial_length_mm > 0).to_numpy())


def print_crops(program: Path, data: Path, scratch: Path) -> None:
    masses = searched(program, read_manifest(data / "cbis-ddsm-mass"), scratch / "masses.csv")
    crops = searched(program, read_manifest(data / "cbis-ddsm-calc"), scratch / "crops.csv")
    cut = np.quantile(masses.confidence, 0.95)
    print(f"CBIS-DDSM, marked from a confidence of {cut:.3f}:")
    clustered, malignant = crops.calc_distribution == "CLUSTERED", crops.label == "malignant"
    for name, rows in {
        "masses": masses,
        "clustered": crops[clustered],
        "clustered, malignant": crops[clustered & malignant],
        "linear or segmental, malignant": crops[crops.calc_distribution.isin(["LINEAR", "SEGMENTAL"]) & malignant],
        "vascular": crops[crops.calc_type == "VASCULAR"],
        "coarse or lucent": crops[crops.calc_type.isin(["COARSE", "LUCENT_CENTER", "EGGSHELL"])],
        "all but vascular": crops[~crops.calc_type.fillna("").str.contains("VASCULAR")],
    }.items():
        marked, usual = ((rows.confidence > level).mean() for level in (cut, DEFAULT_CONFIDENCE))
        print(f"  {name} ({len(rows)}): {marked:.1%} marked; by default {usual:.1%}; artery {rows.artery.mean():.1%}")


def print_phantoms(program: Path, scratch: Path, seeds: range) -> None:
    everything = []
    levels: dict[str, list[str]] = {"plain": [], "snr-10": ["--snr", "10"], "snr-7": ["--snr", "7"]}
    for name, options in levels.items():
        truths = []
        for seed in seeds:
            folder = scratch / f"{name}-{seed}"
            size = PHANTOM_SIZES_MM[seed % len(PHANTOM_SIZES_MM)]
            microcalc(program, "phantom", "-o", folder, "--seed", seed, "--spacing", size, "--distractors", *options)
            truth = pd.read_csv(folder / "truth.csv")
            truths.append(truth.assign(image=[folder / image for image in truth.image]))
        pd.concat(truths).to_csv(scratch / f"{name}.csv", index=False)
        print_froc(program, f"Phantoms, {name}", scratch / f"{name}.csv", [0.1, 0.5])
        everything += truths
        seeds = range(seeds.stop, seeds.stop + len(seeds))
    pd.concat(everything).to_csv(scratch / "phantoms.csv", index=False)
    print_froc(program, "Phantoms, all", scratch / "phantoms.csv", [0.1, 0.5])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="microcalc")
    parser.add_argument("data", type=Path, help="the folder that holds mini-mias, cbis-ddsm-calc and cbis-ddsm-mass")
    parser.add_argument("--first-seed", type=int, default=2000)
    parser.add_argument("--studies", type=int, default=12, help="phantoms at each level of visibility")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        microcalc(
            arguments.program, "import", "mias", arguments.data.resolve() / "mini-mias", "-o", scratch / "mias.csv"
        )
        print_froc(arguments.program, "mini-MIAS", scratch / "mias.csv", [0.1, 0.2, 0.5, 1])
        print_crops(arguments.program, arguments.data, scratch)
        print_phantoms(
            arguments.program, scratch, range(arguments.first_seed, arguments.first_seed + arguments.studies)
        )


if __name__ == "__main__":
    main()
