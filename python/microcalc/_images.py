"""Between the kinds of image that users hold and the library's own."""

import errno
import json
import os
import sys
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._calls import InputError, Spacing, options, python_errors
from ._library import Reply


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


def _copy(image: Any) -> Reply:
    """The pixels, with whatever geometry they have."""
    spacing, origin, direction = np.ones(3), np.zeros(3), np.eye(3)
    if hasattr(image, "GetSpacing"):
        axes = len(image.GetSpacing())
        spacing[:axes], origin[:axes] = tuple(image.GetSpacing()), tuple(image.GetOrigin())
        direction[:axes, :axes] = np.reshape(np.asarray(image.GetDirection()), (axes, axes))
    else:
        spacing[:2] = getattr(image, "spacing", None) or (1, 1)
    pixels = _pixels(image)
    geometry = pixels.shape[::-1], spacing.tolist(), origin.tolist(), direction.ravel().tolist()
    copy = Reply("new_image", words=[json.dumps(geometry), getattr(image, "listed", "")])
    np.asarray(copy)[:] = pixels
    return copy


def load(image: ImageLike, settings: dict[str, str], needs_spacing: bool, binary: bool = False) -> Reply:
    if isinstance(image, str | os.PathLike):
        return Reply("read", [], [_path(image), needs_spacing, binary], settings)
    polarity = {"polarity": "bright"} if binary else {}
    return Reply("adopt", [_copy(image)], [needs_spacing, getattr(image, "note", "")], settings | polarity)


def load_mask(mask: ImageLike | None, like: Reply) -> Reply | None:
    if mask is None:
        return None
    if isinstance(mask, str | os.PathLike):
        return Reply("read_mask", [like], [_path(mask)])
    shapes = _pixels(mask).shape, np.asarray(like).shape
    if not hasattr(mask, "GetSpacing") and shapes[0] != shapes[1]:
        raise InputError(f"the mask has shape {shapes[0]} and its image {shapes[1]}. Give them the same.")
    return Reply("place_mask", [_copy(mask), like], [hasattr(mask, "GetSpacing")])


def load_candidates(candidates: ImageLike | None, like: Reply) -> Reply | None:
    if isinstance(candidates, str | os.PathLike):
        return Reply("read_candidates", [like], [_path(candidates)])
    return None if candidates is None else _copy(candidates)


def load_roi(roi: ImageLike | None, like: Reply) -> Reply | None:
    return Reply("parse_roi", [like], [roi]) if isinstance(roi, str) else load_mask(roi, like)


def _described(pixels: NDArray[Any], loaded: Reply, listed: str = "") -> Mammogram:
    facts = loaded.facts
    spacing = facts["spacing"] and tuple(facts["spacing"])
    return Mammogram(pixels, spacing, facts["side"], facts["view"], facts["note"], listed)


def like_input(pixels: NDArray[Any], image: Any, loaded: Reply, listed: str) -> Any:
    """An output as the kind of image that the input was. A path gives a Mammogram, so that stages can be chained."""
    described = _described(pixels, loaded, listed)
    if hasattr(image, "GetSpacing"):
        simple = _is_simpleitk(image)
        dimensions = len(image.GetSpacing())
        output = sys.modules["SimpleITK" if simple else "itk"].GetImageFromArray(
            pixels if dimensions == 2 else pixels[None]
        )
        output.SetSpacing([*(described.spacing or tuple(image.GetSpacing())[:2]), *tuple(image.GetSpacing())[2:]])
        output.SetOrigin(image.GetOrigin())
        output.SetDirection(image.GetDirection())
        return output
    if isinstance(image, Mammogram):
        return replace(image, pixels=pixels, spacing=described.spacing, listed=listed)
    if isinstance(image, str | os.PathLike):
        return described
    return pixels.reshape(np.shape(image))


def read(path: str | os.PathLike[str], spacing: Spacing = None, polarity: str = "auto") -> Mammogram:
    """Reads DICOM or another format as the command line does: calcium bright, and with the true spacing or None."""
    with python_errors():
        loaded = load(path, options(spacing, {"polarity": polarity}), needs_spacing=False)
    return _described(np.asarray(loaded), loaded)
