"""Only reads a folder of DICOM files, in two processes: python read_archive.py READER FOLDER."""

import multiprocessing
import sys
from collections.abc import Callable
from pathlib import Path


def reader_named(name: str) -> Callable[[str], object]:
    """Each is imported alone, so that none pays for another's start."""
    if name == "SimpleITK":
        import SimpleITK

        return lambda path: SimpleITK.ReadImage(path)
    if name == "dicomsdl":
        import dicomsdl

        return lambda path: dicomsdl.open(path).pixelData(storedvalue=True)
    import pydicom

    return lambda path: pydicom.dcmread(path).pixel_array


READ = reader_named(sys.argv[1])


def read(path: Path) -> None:
    READ(str(path))


if __name__ == "__main__":
    with multiprocessing.get_context("fork").Pool(2) as pool:
        pool.map(read, sorted(Path(sys.argv[2]).rglob("*.dcm")), chunksize=1)
