"""Between the kinds of image that users hold and the library's own."""

import errno
import os
import sys
from dataclasses import dataclass, field, replace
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
    note: str = ""
    listed: str = field(default="", repr=False)
    """With a stage's binary output, the detector's probabilities, for `analyze`."""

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


def _copy(image: Any) -> _core.Image:
    """The pixels, with whatever geometry they have."""
    spacing, origin, direction = np.ones(3), np.zeros(3), np.eye(3)
    if hasattr(image, "GetSpacing"):
        axes = len(image.GetSpacing())
        spacing[:axes], origin[:axes] = tuple(image.GetSpacing()), tuple(image.GetOrigin())
        direction[:axes, :axes] = np.reshape(np.array(image.GetDirection()), (axes, axes))
    else:
        spacing[:2] = getattr(image, "spacing", None) or (1, 1)
    pixels = _pixels(image)
    copy = _core.Image(pixels.shape[1], pixels.shape[0], list(spacing), list(origin), direction.ravel().tolist())
    np.asarray(copy)[:] = pixels
    if listed := getattr(image, "listed", ""):
        copy.set_listed(listed)
    return copy


def load(image: ImageLike, settings: dict[str, str], needs_spacing: bool, binary: bool = False) -> _core.Image:
    if isinstance(image, str | os.PathLike):
        return _core.read(_path(image), settings, needs_spacing, binary)
    loaded = _core.adopt(_copy(image), settings | ({"polarity": "bright"} if binary else {}), needs_spacing)
    loaded.note = loaded.note or getattr(image, "note", "")
    return loaded


def load_mask(mask: ImageLike | None, like: _core.Image) -> _core.Region | None:
    if mask is None:
        return None
    if isinstance(mask, str | os.PathLike):
        return _core.read_mask(_path(mask), like)
    shapes = _pixels(mask).shape, np.asarray(like).shape
    if not hasattr(mask, "GetSpacing") and shapes[0] != shapes[1]:
        raise InputError(f"the mask has shape {shapes[0]} and its image {shapes[1]}. Give them the same.")
    return _core.place_mask(_copy(mask), hasattr(mask, "GetSpacing"), like)


def load_candidates(candidates: ImageLike | None, like: _core.Image) -> _core.Image | None:
    if isinstance(candidates, str | os.PathLike):
        return _core.read_candidates(_path(candidates), like)
    return None if candidates is None else _copy(candidates)


def load_roi(roi: ImageLike | None, like: _core.Image) -> _core.Region | None:
    return _core.Region(like, os.fsencode(roi)) if isinstance(roi, str) else load_mask(roi, like)


def like_input(pixels: NDArray[Any], image: Any, loaded: _core.Image, listed: str) -> Any:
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
        return replace(image, pixels=pixels, spacing=loaded.spacing, listed=listed)
    if isinstance(image, str | os.PathLike):
        return Mammogram(pixels, loaded.spacing, loaded.side, loaded.view, loaded.note, listed)
    return pixels.reshape(np.shape(image))


def read(path: str | os.PathLike[str], spacing: Spacing = None, polarity: str = "auto") -> Mammogram:
    """Reads DICOM or another format as the command line does: calcium bright, and with the true spacing or None."""
    with python_errors():
        loaded = load(path, options(spacing, {"polarity": polarity}), needs_spacing=False)
    return Mammogram(np.asarray(loaded), loaded.spacing, loaded.side, loaded.view, loaded.note)
