"""Finds microcalcification clusters in mammograms, and tells benign from malignant.

For research only. Not a medical device.

An image is a path, a NumPy array of rows and columns with calcium bright, a SimpleITK or ITK image, or a `Mammogram`.
Positions are pixels: x is the column and y the row. Settings are the command line's options, with underscores.
"""

from . import _library
from ._analysis import analyze, features
from ._calls import InputError, NotAMammogram
from ._images import Mammogram, read
from ._result import Calcification, Finding, Reason, Result
from ._stages import candidates, enhance, filter_clusters, probability, segment, subtract_background

__version__: str = _library.version
RESEARCH_NOTICE: str = _library.notice

__all__ = [
    "RESEARCH_NOTICE",
    "Calcification",
    "Finding",
    "InputError",
    "Mammogram",
    "NotAMammogram",
    "Reason",
    "Result",
    "analyze",
    "candidates",
    "enhance",
    "features",
    "filter_clusters",
    "probability",
    "read",
    "segment",
    "subtract_background",
]
