"""CBIS-DDSM's calcification crops as other detectors would have recorded them, and their table of features."""

import io
import json
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pandas as pd
from numpy.typing import NDArray

Pixels = NDArray[Any]
NATIVE_MM = 0.05
# Coarser copies teach the model what holds in larger pixels. More of them would blunt it in small ones.
COPY_EVERY = {NATIVE_MM: 1, 0.1: 12, 0.15: 3}
# A crop shows too little of its breast for these.
BREAST_FEATURES = ["skin_nearness", "periphery", "diffuseness", "duct_alignment"]
# The data set's words for what makes a cluster of microcalcifications, and for what is too large to.
CLUSTER_TYPES = {"PLEOMORPHIC", "AMORPHOUS", "PUNCTATE", "FINE_LINEAR_BRANCHING"}
COARSE_TYPES = {"COARSE", "LUCENT_CENTER", "LUCENT_CENTERED", "EGGSHELL", "DYSTROPHIC"}


def is_for_fitting(manifest: pd.DataFrame) -> pd.Series:
    """The detector is fitted on the even-numbered patients, and measured on the others."""
    return manifest.patient.str[-1].astype(int) % 2 == 0


def microcalc(program: Path, *arguments: object) -> None:
    subprocess.run([program, *map(str, arguments), "--quiet"], check=True, stdout=subprocess.DEVNULL)


def samples_table(program: Path, *arguments: object) -> pd.DataFrame:
    """What detector-samples prints."""
    done = subprocess.run([program, *map(str, arguments)], stdout=subprocess.PIPE, check=True)
    return pd.read_csv(io.BytesIO(done.stdout), header=None)


def write_weights(path: Path, weights: Iterable[float]) -> None:
    path.write_text("// Written by scripts/fit-models.\n" + ", ".join(f"{weight:.3f}" for weight in weights) + "\n")


def read_manifest(folder: Path) -> pd.DataFrame:
    """With paths that hold from anywhere."""
    manifest = pd.read_csv(folder / "manifest.csv", dtype=str)
    return manifest.assign(image=[str(folder.resolve() / image) for image in manifest.image])


def altered(manifest: pd.DataFrame, folder: Path, alter: Callable[[Pixels], Pixels]) -> pd.DataFrame:
    """Writes each image again in 16 bits, after a change to it."""
    folder.mkdir(parents=True)
    paths = [str(folder / Path(image).with_suffix(".pgm").name) for image in manifest.image]
    for image, path in zip(manifest.image, paths, strict=True):
        cv2.imwrite(path, alter(cv2.imread(image, cv2.IMREAD_GRAYSCALE).astype(np.uint16) * 64))
    return manifest.assign(image=paths)


def at_pixel_size(manifest: pd.DataFrame, folder: Path, size_mm: float) -> pd.DataFrame:
    if size_mm == NATIVE_MM:
        return manifest
    scale = NATIVE_MM / size_mm

    def shrink(pixels: Pixels) -> Pixels:
        return np.asarray(cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))

    return altered(manifest, folder / f"{size_mm}", shrink).assign(spacing=size_mm)


def features(program: Path, manifest: pd.DataFrame, table: Path, *options: object) -> pd.DataFrame:
    listing = table.with_suffix(".manifest.csv")
    manifest.to_csv(listing, index=False)
    microcalc(program, "features", listing, "--set", "full", "-o", table, *options)
    return pd.read_csv(table)


def training_table(program: Path, manifest: pd.DataFrame, table: Path) -> pd.DataFrame:
    copies = [at_pixel_size(manifest[::every], table.parent, size) for size, every in COPY_EVERY.items()]
    rows = features(program, pd.concat(copies), table).drop(columns=BREAST_FEATURES)
    rows.to_csv(table, index=False)
    return rows


def features_of(model: Path) -> list[str]:
    return list(json.loads(model.read_bytes().split(b"\n", 2)[1])["features"])
