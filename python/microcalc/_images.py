"""Between the kinds of image that users hold and the library's own."""

import errno
import os
import sys
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._calls import InputError, Spacing, options, python_errors


@dataclass(frozen=True, eq=False)
class Mammogram:
    """Pixels with calcium bright, and their size in millimetres (x, y) if it is known. NumPy takes it as an array."""

    pixels: NDArray[Any]
    spacing: tuple[float, float] | None = None
    side: str = ""
    view: str = ""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.pixels, dtype) if copy else np.asarray(self.pixels, dtype)


class ItkImage(Protocol):
    """An image of SimpleITK or ITK."""

    def GetSpacing(self) -> Any: ...
    def GetOrigin(self) -> Any: ...
    def GetDirection(self) -> Any: ...


ImageLike: TypeAlias = str | os.PathLike[str] | NDArray[Any] | Mammogram | ItkImage


def _is_simpleitk(image: object) -> bool:
    return "SimpleITK" in sys.modules and isinstance(image, sys.modules["SimpleITK"].Image)


def _path(path: str | os.PathLike[str]) -> bytes:
    if not os.path.exists(path):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    return os.fsencode(path)


def _pixels(image: Any) -> NDArray[Any]:
    if hasattr(image, "GetSpacing"):
        if image.GetNumberOfComponentsPerPixel() != 1:
            raise InputError("the image has several values a pixel. Give one channel of it.")
        toolkit = sys.modules["SimpleITK" if _is_simpleitk(image) else "itk"]
        image = toolkit.GetArrayViewFromImage(image)
    pixels = np.asarray(image)
    if pixels.dtype.kind not in "biuf":
        raise TypeError(f"expected a path, an array of numbers, or a SimpleITK or ITK image, not {pixels.dtype} values")
    if pixels.ndim == 3 and len(pixels) == 1:
        pixels = pixels[0]
    if pixels.ndim != 2 or pixels.size == 0:
        raise InputError(f"the image has shape {pixels.shape}. Give one grey view, as (rows, columns).")
    return pixels


def load(image: ImageLike, settings: dict[str, str], needs_spacing: bool, binary: bool = False) -> _core.Image:
    if isinstance(image, str | os.PathLike):
        return _core.read(_path(image), settings, needs_spacing, binary)
    pixels = _pixels(image)
    x, y, *_ = image.GetSpacing() if hasattr(image, "GetSpacing") else getattr(image, "spacing", None) or (1, 1)
    loaded = _core.Image(pixels.shape[1], pixels.shape[0], (x, y))
    np.asarray(loaded)[:] = pixels
    return _core.adopt(loaded, settings, needs_spacing)


def load_mask(mask: ImageLike | None, like: _core.Image) -> _core.Region | None:
    if mask is None:
        return None
    if isinstance(mask, str | os.PathLike):
        return _core.read_mask(_path(mask), like)
    pixels, region = _pixels(mask), _core.Region(like)
    inside = np.asarray(region)
    if pixels.shape != inside.shape:
        raise InputError(f"the mask has shape {pixels.shape} and its image {inside.shape}. Give them the same.")
    inside[:] = pixels != 0
    return region


def load_roi(roi: ImageLike | None, like: _core.Image) -> _core.Region | None:
    return _core.Region(like, os.fsencode(roi)) if isinstance(roi, str) else load_mask(roi, like)


def like_input(pixels: NDArray[Any], image: Any, loaded: _core.Image) -> Any:
    """An output as the kind of image that the input was. A path gives a Mammogram, so that stages can be chained."""
    if hasattr(image, "GetSpacing"):
        simple = _is_simpleitk(image)
        dimensions = len(image.GetSpacing())
        output = sys.modules["SimpleITK" if simple else "itk"].GetImageFromArray(
            pixels if dimensions == 2 else pixels[None]
        )
        output.SetSpacing([*(loaded.spacing or tuple(image.GetSpacing())[:2]), *tuple(image.GetSpacing())[2:]])
        output.SetOrigin(image.GetOrigin())
        output.SetDirection(image.GetDirection())
        return output
    if isinstance(image, Mammogram):
        return replace(image, pixels=pixels, spacing=loaded.spacing)
    if isinstance(image, str | os.PathLike):
        return Mammogram(pixels, loaded.spacing, loaded.side, loaded.view)
    return pixels.reshape(np.shape(image))


def read(path: str | os.PathLike[str], spacing: Spacing = None) -> Mammogram:
    """Reads DICOM or another format as the command line does: calcium bright, and with the true spacing or None."""
    with python_errors():
        loaded = load(path, options(spacing, {}), needs_spacing=False)
    return Mammogram(np.asarray(loaded), loaded.spacing, loaded.side, loaded.view)
