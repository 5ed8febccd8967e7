"""What `analyze` returns."""

import json
import math
import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _library

Table: TypeAlias = dict[str, list[Any]]


@dataclass(frozen=True)
class Calcification:
    x: float
    y: float
    area_mm2: float
    length_mm: float
    probability: float
    kind: str
    runs: list[list[int]] = field(repr=False)
    """Its pixels: the row, the first column, and the column after the last."""


@dataclass(frozen=True)
class Reason:
    """A group of features that moved the score by `effect`, and its most telling one with each class's quartiles."""

    feature: str
    value: float | None
    effect: float
    benign: list[float]
    malignant: list[float]
    group: str


@dataclass(frozen=True)
class Finding:
    """A cluster, or whatever lies in a marked region. The fields are those of result.json."""

    cluster: int
    x: float
    y: float
    x_min: int
    y_min: int
    x_max: int
    y_max: int
    confidence: float
    malignancy: float | None
    form: str
    distribution: str
    size_mm: float | None
    nipple_distance_mm: float | None
    depth: str | None
    baseline: float | None = field(repr=False)
    """With the effects of the reasons, it adds up to the malignancy."""
    reasons: list[Reason] = field(repr=False)
    features: dict[str, float] = field(repr=False)
    calcifications: list[Calcification] = field(repr=False)


def _finding(record: dict[str, Any]) -> Finding:
    record["features"] = {name: math.nan if value is None else value for name, value in record["features"].items()}
    record["calcifications"] = [Calcification(**one) for one in record["calcifications"]]
    record["reasons"] = [Reason(**one) for one in record["reasons"]]
    return Finding(**{item.name: record[item.name] for item in fields(Finding)})


def _column(name: str, cells: list[str]) -> list[Any]:
    """With the types that pandas gives the command line's CSV files."""
    for kind in (int, float) if name != "case" else ():
        try:
            return [kind(cell or "nan") for cell in cells]
        except ValueError:
            continue
    return cells


def _table(rows: list[list[str]]) -> Table:
    return {name: _column(name, cells) for name, *cells in zip(*rows, strict=True)}


class Result:
    """The findings of one image, the most confident first. A notebook shows its picture."""

    def __init__(self, outcome: _library.Reply) -> None:
        facts = json.loads(outcome.content)
        record = json.loads(facts["json"])
        self._outcome: _library.Reply | None = outcome
        self._png = b""
        self._breast = np.array(facts["breast"])
        self._shape = record["image"]["height_px"], record["image"]["width_px"]
        self.spacing: tuple[float, float] = record["image"]["spacing_x_mm"], record["image"]["spacing_y_mm"]
        self.findings: list[Finding] = [_finding(finding) for finding in record["findings"]]
        self.candidates: list[Finding] = [_finding(candidate) for candidate in record["candidates"]]
        """Clusters under the least confidence that may be behind the suspicion."""
        self.anatomy: dict[str, Any] | None = record["anatomy"]
        """The nipple, chest wall and skin line of result.json, if the outline of the breast shows."""
        self.suspicion: float | None = record["suspicion"]
        self.message: str = record["message"]
        """Why scores are missing, and anything else that a reader should know."""
        self.clusters: Table = _table(facts["clusters"])
        """The columns of clusters.csv, for pandas.DataFrame."""
        self.calcifications: Table = _table(facts["calcifications"])
        """The columns of calcifications.csv."""
        self.inventory: Table = _table(facts["inventory"])
        """The columns of inventory.csv: every calcification, in a finding or not."""
        self.burden: dict[str, float] | None = record["burden"]
        """The totals of cases.csv, such as calcification_count and arterial_length_mm."""

    @property
    def malignancy(self) -> float | None:
        """The highest of the findings."""
        return max((one.malignancy for one in self.findings if one.malignancy is not None), default=None)

    def labels(self) -> NDArray[np.uint16]:
        """Each finding's number on its calcifications, and 0 elsewhere."""
        labels = np.zeros(self._shape, np.uint16)
        for finding in self.findings:
            for row, begin, end in (run for one in finding.calcifications for run in one.runs):
                labels[row, begin:end] = finding.cluster
        return labels

    def breast(self) -> NDArray[np.bool_]:
        """The tissue that is searched."""
        mask = np.zeros(self._shape, bool)
        for row, begin, end in self._breast:
            mask[row, begin:end] = True
        return mask

    def save_crops(self, folder: str | os.PathLike[str]) -> None:
        """Writes the command line's crops/ into a folder that is new or empty."""
        if self._outcome is None:
            raise ValueError("a result that has been pickled holds no image. Save its crops first.")
        if Path(folder).exists() and any(Path(folder).iterdir()):
            raise FileExistsError(f"{folder} is not empty. Choose another folder.")
        _library.Reply("save_crops", [self._outcome], [os.fspath(folder)])

    def save_preview(self, path: str | os.PathLike[str]) -> None:
        """Writes the command line's preview.png."""
        Path(path).write_bytes(self._repr_png_())

    def _repr_png_(self) -> bytes:
        if self._outcome is not None and not self._png:
            self._png = _library.Reply("draw", [self._outcome]).content
        return self._png

    def __getstate__(self) -> dict[str, Any]:
        """A result goes from one process to another with its picture in place of the image."""
        self._repr_png_()
        return self.__dict__ | {"_outcome": None}

    def __repr__(self) -> str:
        lines = [
            f"Findings: {len(self.findings)}, suspicion: {self.suspicion}",
            *map(repr, self.findings),
            self.message,
        ]
        return "\n".join([*filter(None, lines), _library.notice])
