"""Keywords to the command line's options, and its errors back."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np

from . import _library

Spacing: TypeAlias = float | Sequence[float] | None
Setting: TypeAlias = str | float | os.PathLike[str] | None


class InputError(ValueError):
    """An image, a region or a model that cannot be used. The message says why, and how to fix it."""


class NotAMammogram(InputError):
    """A valid file of another kind, such as a CT slice or a tomosynthesis."""


def options(spacing: Spacing, settings: dict[str, Setting]) -> dict[str, str]:
    texts = {name.replace("_", "-"): str(value) for name, value in settings.items() if value is not None}
    if spacing is not None:
        texts["spacing"] = " ".join(map(str, np.ravel(spacing)))
    return texts


def _with_keywords(error: Exception) -> str:
    text = re.sub(r"(?<!\S)--spacing (?=\d)", "spacing=", str(error))
    return re.sub(r"(?<!\S)--([a-z][a-z-]*)", lambda option: f"`{option[1].replace('-', '_')}`", text)


@contextmanager
def python_errors() -> Iterator[None]:
    try:
        yield
    except _library.NotAMammogram as error:
        raise NotAMammogram(str(error)) from None
    except _library.Error as error:
        raise InputError(_with_keywords(error)) from None
    except _library.UsageError as error:
        raise ValueError(_with_keywords(error)) from None
