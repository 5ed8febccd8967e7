"""The images and tables that are timed. Each file is made when it is first asked for."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import pydicom
from baseline import Array
from timing import output_of

WIDTH, HEIGHT, SPACING_MM = 3328, 4096, 0.07
CROP, CLUSTERS, CLUSTER_SIZE = 512, 5, 15
ROWS, FEATURES = 280, 51


def tissue(seed: int, shape: tuple[int, int], clusters: int) -> Array:
    """Tissue from edge to edge, with a power spectrum of slope -3 and quantum noise. One cluster is in the middle."""
    random = np.random.default_rng(seed)
    frequency = np.hypot(np.fft.fftfreq(shape[0], 1)[:, None], np.fft.rfftfreq(shape[1], 1))
    texture = np.fft.irfft2(np.fft.rfft2(random.standard_normal(shape)) / (frequency + 0.003) ** 1.5, shape)
    greys = random.normal(2000 + 150 * texture / texture.std(), 20)
    size = np.array(shape)
    specks = np.zeros(shape, np.float32)
    for centre in [size / 2, *random.uniform(0.05 * size, 0.95 * size, (clusters - 1, 2))]:
        specks[tuple(random.normal(centre, 35, (CLUSTER_SIZE, 2)).astype(int).clip(0, size - 1).T)] = 8000
    return np.asarray((greys + cv2.GaussianBlur(specks, (0, 0), 1.8)).clip(0, 4095), np.uint16)


def write_tiff(path: Path, pixels: Array) -> None:
    cv2.imwrite(str(path), pixels, [cv2.IMWRITE_TIFF_COMPRESSION, 1])


def write_nrrd(path: Path, pixels: Array, spacing: float) -> None:
    """A volume of one slice, uncompressed, as Slicer passes it to a module."""
    height, width = pixels.shape
    header = (
        f"NRRD0004\ntype: unsigned short\ndimension: 3\nspace: left-posterior-superior\nsizes: {width} {height} 1\n"
        f"space directions: ({spacing},0,0) (0,{spacing},0) (0,0,1)\nendian: little\nencoding: raw\n\n"
    )
    path.write_bytes(header.encode() + pixels.astype("<u2").tobytes())


def write_arff(path: Path, seed: int, rows: int) -> None:
    """Features that are correlated and skewed, as measured ones are, of two classes that overlap."""
    random = np.random.default_rng(seed)
    loadings = random.normal(size=(8, FEATURES))
    malignant = np.arange(rows) % 2
    causes = random.normal(0.5 * malignant[:, None], 1, (rows, len(loadings)))
    values = np.exp((causes @ loadings + random.normal(0, 1.5, (rows, FEATURES))) / 6)
    lines = ["@relation simulated", *(f"@attribute f{number} numeric" for number in range(FEATURES))]
    lines += ["@attribute label {benign,malignant}", "@data"]
    for row, label in zip(values, malignant, strict=True):
        lines.append(",".join([*(f"{value:.6g}" for value in row), "malignant" if label else "benign"]))
    path.write_text("\n".join(lines) + "\n")


def read_own(path: Path, spacing: float | None) -> tuple[Array, float]:
    """A user's image as 16 bits with calcium bright, so that every peer is given the same pixels."""
    import microcalc

    image = microcalc.read(path, spacing)
    if image.spacing is None:
        raise ValueError(f"{path} states no pixel size. Give --spacing.")
    pixels = image.pixels
    if pixels.min() < 0 or pixels.max() > 65535 or (pixels != pixels.round()).any():
        pixels = cv2.normalize(pixels, None, 0, 4095, cv2.NORM_MINMAX)
    return pixels.round().astype(np.uint16), image.spacing[0]


class Samples:
    def __init__(self, folder: Path, program: Path, seed: int, own: Sequence[Path], spacing: float | None) -> None:
        self._folder, self._program, self._seed = folder, program, seed
        self._own = [read_own(path, spacing) for path in own]
        self.spacing = self._own[0][1] if own else SPACING_MM

    def _file(self, name: str, write: Callable[[Path], object]) -> Path:
        path = self._folder / name
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            write(path)
        return path

    @cached_property
    def full(self) -> Array:
        return self._own[0][0] if self._own else self._simulated

    @cached_property
    def _simulated(self) -> Array:
        return tissue(self._seed, (HEIGHT, WIDTH), CLUSTERS)

    @cached_property
    def crop(self) -> Array:
        # The middle of a real view may be air.
        tissue = np.nonzero(self.full >= np.mean(self.full))
        top, left = (max(0, int(places.mean()) - CROP // 2) for places in tissue)
        return self.full[top : top + CROP, left : left + CROP]

    @cached_property
    def _phantom(self) -> list[Path]:
        output_of(self._program, "phantom", "-o", self._folder / "phantom", "--seed", self._seed)
        return sorted((self._folder / "phantom").glob("*.dcm"))

    @cached_property
    def views(self) -> list[tuple[Array, float]]:
        """What a batch is made of, each with its spacing: the user's images, or else a phantom's four."""
        files = () if self._own else map(pydicom.dcmread, self._phantom)
        return self._own or [(file.pixel_array, float(file.ImagerPixelSpacing[0])) for file in files]

    def _write_dicom(self, path: Path, pixels: Array, spacing: float) -> None:
        """With new identifiers, since a batch skips a second copy of an image."""
        file = pydicom.dcmread(self._phantom[0], stop_before_pixels=True)
        file.SOPInstanceUID = file.file_meta.MediaStorageSOPInstanceUID = pydicom.uid.generate_uid(None)
        file.StudyInstanceUID = pydicom.uid.generate_uid(None)
        file.Rows, file.Columns = pixels.shape
        file.BitsStored = max(12, int(pixels.max()).bit_length())
        file.HighBit = file.BitsStored - 1
        file.ImagerPixelSpacing = [f"{spacing:.6g}"] * 2
        file.add_new("PixelData", "OW", pixels.astype("<u2").tobytes())
        file.save_as(path)

    def tiff(self) -> Path:
        return self._file("full.tif", lambda path: write_tiff(path, self.full))

    def dicom(self, name: str, pixels: Array) -> Path:
        return self._file(f"{name}.dcm", lambda path: self._write_dicom(path, pixels, self.spacing))

    def nrrd(self, name: str, pixels: Array, spacing: float | None = None) -> Path:
        return self._file(f"{name}.nrrd", lambda path: write_nrrd(path, pixels, spacing or self.spacing))

    def encoded(self, converter: str) -> Path:
        """The full view as DICOM, through a command that takes an input and an output."""
        plain = self.dicom("full", self.full)
        name = "".join(filter(str.isalnum, converter))
        return self._file(f"{name}.dcm", lambda path: output_of(*converter.split(), plain, path))

    def stage(self, command: str, source: Path, *options: str) -> Path:
        """The output of one of our stages, as the input of the next for us and the peers alike."""
        words = ["--spacing", self.spacing, *options]
        return self._file(f"{command}.tif", lambda path: output_of(self._program, command, source, path, *words))

    def batch(self, name: str, views: list[tuple[Array, float]], count: int) -> list[Path]:
        """DICOM files in a folder of their own, which repeat the views in turn."""
        paths = [self._folder / name / f"{number:04}.dcm" for number in range(count)]
        if not paths[0].parent.exists():
            paths[0].parent.mkdir()
            for number, path in enumerate(paths):
                self._write_dicom(path, *views[number % len(views)])
        return paths

    def archive(self, converters: Sequence[str], count: int) -> list[Path]:
        """Folders side by side, each with so many of the views in one encoding."""
        folders = [self._folder / "archive" / str(number) for number in range(len(converters))]
        for folder, converter in zip(folders, converters, strict=True):
            if not folder.exists():
                folder.mkdir(parents=True)
                for number in range(count):
                    self._write_dicom(self._folder / "plain.dcm", *self.views[number % len(self.views)])
                    output_of(*converter.split(), self._folder / "plain.dcm", folder / f"{number}.dcm")
        return folders

    def table(self, rows: int = ROWS) -> Path:
        return self._file(f"table-{rows}.arff", lambda path: write_arff(path, self._seed, rows))

    def enlarged(self, times: int) -> Path:
        """The simulated view, mirrored outwards to so many times its pixels."""
        more = [(0, round(side * math.sqrt(times)) - side) for side in (HEIGHT, WIDTH)]
        return self._file(f"area-{times}.tif", lambda path: write_tiff(path, np.pad(self._simulated, more, "reflect")))

    def with_clusters(self, count: int) -> Path:
        shape = HEIGHT, WIDTH
        return self._file(f"clusters-{count}.tif", lambda path: write_tiff(path, tissue(self._seed, shape, count)))

    def outlines(self, count: int) -> Path:
        """A mask for the simulated view, with one finding of so many calcifications, at one density for any count."""
        side = math.isqrt(4 * count) + 1
        cells = np.zeros(side * side, np.uint8)
        cells[np.random.default_rng(self._seed).choice(len(cells), count, replace=False)] = 255
        finding = np.kron(cells.reshape(side, side), np.pad(np.ones((5, 5), np.uint8), 5))
        mask = np.zeros((HEIGHT, WIDTH), np.uint8)
        mask[500 : 500 + len(finding), 500 : 500 + len(finding)] = finding
        return self._file(f"outlines-{count}.tif", lambda path: write_tiff(path, mask))
