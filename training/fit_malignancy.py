"""Fits the embedded malignancy model, the words for form and the weights of other views."""

import argparse
import tempfile
from pathlib import Path

from crops import NATIVE_MM, features_of, microcalc, read_manifest, training_table, write_weights
from fit_context import add_offset, fit_likeness, fit_weights, simulate
from fit_words import FormModel

PIXEL_RANGE_MM = "0.035,0.21"
CREDIT = "CBIS-DDSM (CC BY 3.0): Lee, Gimenez, Hoogi, Miyake, Gorovoy and Rubin, Sci. Data 4:170177, 2017."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="microcalc")
    parser.add_argument("data", type=Path, help="the folder that holds cbis-ddsm-calc")
    parser.add_argument("models", type=Path, help="the folder to write in")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        path, model = Path(scratch) / "cbis-ddsm-calc.csv", arguments.models / "malignancy.model"
        table = training_table(arguments.program, read_manifest(arguments.data / "cbis-ddsm-calc"), path)
        found = simulate(arguments.program, Path(scratch))
        options = ["--pixel-range", PIXEL_RANGE_MM, "--note", CREDIT]
        microcalc(arguments.program, "train", path, "-o", model, *options)
        FormModel(table, features_of(model)).write(arguments.models / "words.inc")
        weights = fit_weights(found)
        add_offset(model, found, weights)
        likeness = fit_likeness(table[table.spacing_x_mm == NATIVE_MM])
        write_weights(arguments.models / "views.inc", [*likeness, weights.symmetry])


if __name__ == "__main__":
    main()
