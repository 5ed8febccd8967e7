"""Fits the embedded malignancy model on CBIS-DDSM's calcification crops."""

import argparse
import tempfile
from pathlib import Path

from crops import microcalc, read_manifest, training_table

PIXEL_RANGE_MM = "0.035,0.21"
CREDIT = "CBIS-DDSM (CC BY 3.0): Lee, Gimenez, Hoogi, Miyake, Gorovoy and Rubin, Sci. Data 4:170177, 2017."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="microcalc")
    parser.add_argument("data", type=Path, help="the folder that holds cbis-ddsm-calc")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch) / "cbis-ddsm-calc.csv"
        training_table(arguments.program, read_manifest(arguments.data / "cbis-ddsm-calc"), table)
        options = ["--pixel-range", PIXEL_RANGE_MM, "--note", CREDIT]
        microcalc(arguments.program, "train", table, "-o", arguments.output, *options)


if __name__ == "__main__":
    main()
