"""CBIS-DDSM's calcification crops as other detectors would have recorded them, and their table of features."""

import subprocess
from collections.abc import Callable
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


def microcalc(program: Path, *arguments: object) -> None:
    subprocess.run([program, *map(str, arguments), "--quiet"], check=True, stdout=subprocess.DEVNULL)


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
    return features(program, pd.concat(copies), table)
