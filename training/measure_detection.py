"""Measures the search: on mini-MIAS, on CBIS-DDSM patients that the detector was not fitted on, and on phantoms."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from crops import microcalc, read_manifest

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


def top_confidences(program: Path, manifest: pd.DataFrame, listing: Path) -> pd.Series:
    manifest.to_csv(listing, index=False)
    results = search(program, listing)
    top = pd.read_csv(results / "clusters.csv").groupby("case").confidence.max()
    return pd.Series(pd.read_csv(results / "cases.csv").case.map(top).fillna(0).to_numpy(), manifest.index)


def print_crops(program: Path, data: Path, scratch: Path) -> None:
    masses = read_manifest(data / "cbis-ddsm-mass")
    masses = masses[masses.patient.str[-1].astype(int) % 2 == 1]
    tops = top_confidences(program, masses, scratch / "masses.csv")
    cut = np.quantile(tops, 0.95)
    crops = read_manifest(data / "cbis-ddsm-calc")
    confidence = top_confidences(program, crops, scratch / "crops.csv")
    print(f"CBIS-DDSM: {(tops > cut).mean():.1%} of {len(masses)} mass crops have a confidence over {cut:.2f}")
    clustered = crops.calc_distribution == "CLUSTERED"
    for name, chosen in {
        "clustered": clustered,
        "clustered, malignant": clustered & (crops.label == "malignant"),
        "linear or segmental, malignant": crops.calc_distribution.isin(["LINEAR", "SEGMENTAL"])
        & (crops.label == "malignant"),
        "vascular": crops.calc_type == "VASCULAR",
        "coarse or lucent": crops.calc_type.isin(["COARSE", "LUCENT_CENTER", "EGGSHELL"]),
    }.items():
        marked, usual = ((confidence[chosen] > level).mean() for level in (cut, DEFAULT_CONFIDENCE))
        print(f"  {name} ({chosen.sum()}): {marked:.1%} marked; by default {usual:.1%}", flush=True)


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
