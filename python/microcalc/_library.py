"""Calls into the toolkit's library, whose side is Core.cxx. Other threads run during a call."""

import ctypes
import json
import os
import sys
import weakref
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any


class Error(Exception):
    pass


class NotAMammogram(Error):
    pass


class UsageError(Exception):
    pass


class _Reply(ctypes.Structure):
    _fields_ = (("error", ctypes.c_char_p), ("text", ctypes.c_void_p), ("size", ctypes.c_size_t))


_ERRORS = {error.__name__: error for error in (Error, NotAMammogram, UsageError, MemoryError, RuntimeError)}
_SUFFIX = "dylib" if sys.platform == "darwin" else "so"
_native = ctypes.CDLL(str((Path(__file__).parent / "native" / "lib" / f"libmicrocalc-programs.{_SUFFIX}").resolve()))
_native.microcalc_call.restype = ctypes.POINTER(_Reply)
_native.microcalc_free.restype = None


def _words(words: Sequence[object]) -> ctypes.Array[ctypes.c_char_p]:
    encoded = [os.fsencode(word if isinstance(word, bytes) else str(word)) for word in words]
    if any(b"\0" in word for word in encoded):
        raise ValueError("embedded null byte")
    return (ctypes.c_char_p * (len(words) + 1))(*encoded)


class Reply:
    """What a function returned. It may hold an object, such as an image, which later calls can take."""

    def __init__(
        self,
        function: str,
        objects: Sequence["Reply | None"] = (),
        words: Sequence[object] = (),
        settings: dict[str, str] | None = None,
    ) -> None:
        nothing = ctypes.POINTER(_Reply)()
        held = (ctypes.POINTER(_Reply) * len(objects))(*(given._reply if given else nothing for given in objects))
        pairs = [word for pair in (settings or {}).items() for word in pair]
        self._reply: Any = _native.microcalc_call(function.encode(), held, _words(words), _words(pairs))
        # Not at exit, when arrays may still show its pixels.
        weakref.finalize(self, _native.microcalc_free, self._reply).atexit = False
        if error := self._reply.contents.error:
            raise _ERRORS[error.decode()](self.content.decode(errors="replace"))

    @property
    def content(self) -> bytes:
        return ctypes.string_at(self._reply.contents.text, self._reply.contents.size)

    @cached_property
    def facts(self) -> Any:
        return json.loads(self.content)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        """An image's pixels, with no copy."""
        array = self.facts["array"]
        layout = {"shape": tuple(array["shape"]), "strides": tuple(array["strides"]), "typestr": array["typestr"]}
        return {"version": 3, "data": (array["address"], False), **layout}


version, notice = Reply("start").facts
