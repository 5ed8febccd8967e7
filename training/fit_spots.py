"""Fits the network that tells calcifications from other peaks, and writes it as a table of constants.

The tissue comes from CBIS-DDSM patients with even numbers, which leaves the others for measuring.
"""

import argparse
import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
from network import Network

HIDDEN_UNITS = [128, 32]


def tissue_crops(data: Path) -> list[Path]:
    """Crops of benign masses, from patients with no calcification case."""
    folder = data / "cbis-ddsm-mass"
    with (folder / "manifest.csv").open(newline="") as manifest:
        rows = list(csv.DictReader(manifest))
    return [folder / row["image"] for row in rows if int(row["patient"].removeprefix("P_")) % 2 == 0]


def as_table(network: Network) -> str:
    lines = ["// Written by training/fit_spots.py."]
    for weights, biases in zip(network.weights, network.biases, strict=True):
        lines += ["".join(f"{value:.4f}F," for value in row) for row in (*weights, biases)]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sampler", type=Path, help="the spot-samples program")
    parser.add_argument("data", type=Path, help="the folder that holds cbis-ddsm-mass")
    parser.add_argument("output", type=Path)
    parser.add_argument("--scenes", type=int, default=50000)
    parser.add_argument("--epochs", type=int, default=16)
    arguments = parser.parse_args()

    command = [arguments.sampler, str(arguments.scenes), *tissue_crops(arguments.data)]
    floats = np.frombuffer(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout, np.float32)
    inputs = int(floats[0])
    samples = floats[1:].reshape(-1, inputs + 2)
    network = Network([inputs, *HIDDEN_UNITS, 2], seed=1)
    for epoch, loss in enumerate(network.fit(samples, arguments.epochs), 1):
        print(f"{len(samples)} peaks, epoch {epoch}: loss {loss:.4f}", file=sys.stderr)
    arguments.output.write_text(as_table(network))


if __name__ == "__main__":
    main()
