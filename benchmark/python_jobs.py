"""The calls that are timed in Python, ours and the peers'. Each job imports only what it needs.

Usage: python_jobs.py JOB SPACING_MM FILE...
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any


def timed(call: Callable[[], Any]) -> Any:
    """Prints the median time of a call, and returns its last result. Quick calls are repeated, as Jobs.h does."""
    times, deadline = [], time.perf_counter() + 0.15
    while True:
        start = time.perf_counter()
        result = call()
        end = time.perf_counter()
        times.append(end - start)
        if end >= deadline and (len(times) >= 5 or times[-1] > 0.3):
            print(f"seconds: {statistics.median_low(times)}")
            return result
        del result


def analyze(files: list[str]) -> None:
    import microcalc

    count = timed(lambda: sum(len(one.calcifications) for file in files for one in microcalc.analyze(file).findings))
    print(f"result: {count} calcifications")


def read(file: str) -> None:
    import pydicom

    timed(lambda: pydicom.dcmread(file).pixel_array.astype("float32"))


def numpy_stage(name: str, spacing: float, files: list[str]) -> None:
    import baseline
    import cv2

    images = [cv2.imread(file, cv2.IMREAD_ANYDEPTH) for file in files]
    first = images[0] if name == "cluster-rule" else images[0].astype("float32", copy=False)
    stages = {
        "enhance": lambda: baseline.enhanced(first),
        "background": lambda: first - baseline.background(first),
        "percentiles": lambda: baseline.candidates(first, images[1]),
        "cluster-rule": lambda: baseline.clustered(first, spacing),
        "segment-paper": lambda: baseline.segmented(first, spacing),
    }
    output = timed(stages[name])
    if output.dtype == "uint8":
        print(f"result: {cv2.countNonZero(output)} pixels")


def main() -> None:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    name, spacing, *files = sys.argv[1:]
    if name == "analyze":
        analyze(files)
    elif name == "read":
        read(files[0])
    else:
        numpy_stage(name, float(spacing), files)


if __name__ == "__main__":
    main()
