"""Makes the files that users bring, with libraries that the program does not use to read them."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from conftest import microcalc
from pydicom import Dataset, FileDataset, uid
from pydicom.dataset import FileMetaDataset
from scipy import ndimage

FOR_PRESENTATION = "1.2.840.10008.5.1.4.1.1.1.2"
FOR_PROCESSING = "1.2.840.10008.5.1.4.1.1.1.2.1"
CENTRE = (210, 150)


def tissue(seed=0, centres=(CENTRE,), shape=(360, 400)):
    """Twelve-bit tissue from edge to edge, with twelve plain specks within 30 pixels of each centre."""
    random = np.random.default_rng(seed)
    image = 2000 + 1500 * ndimage.gaussian_filter(random.normal(size=shape), 20) + random.normal(0, 12, shape)
    y, x = np.indices(shape)
    for cx, cy in centres:
        for k in range(12):
            radius, angle = 8.5 * np.sqrt(k + 0.5), 2.4 * k
            image += 260 * np.exp(
                -((x - cx - radius * np.cos(angle)) ** 2 + (y - cy - radius * np.sin(angle)) ** 2) / 6
            )
    return image.round().astype(np.uint16)


def breast(seed=0, centres=(CENTRE,), radii=(480, 380), shape=(800, 760)):
    """Half an ellipse of tissue on the left, in black air. It thins towards the skin, and has strands."""
    y, x = np.indices(shape)
    depth = 1 - np.hypot(x / radii[0], (y - shape[0] / 2) / radii[1])
    strands = 500 * ndimage.gaussian_filter(np.random.default_rng(seed + 99).normal(size=shape), 6)
    thick = (tissue(seed, centres, shape) + strands) * (0.6 + 0.4 * np.sqrt(np.clip(5 * depth, 0, 1)))
    return np.where(depth > 0, thick, 0).round().astype(np.uint16)


def disc(shape, x, y, radius):
    rows, columns = np.indices(shape)
    return np.hypot(columns - x, rows - y) <= radius


def analyzed(folder, *arguments, status=0):
    """The cases and the clusters of a run into a new folder, each by the name of its case."""
    out = Path(tempfile.mkdtemp(dir=folder))
    microcalc("analyze", *arguments, "-o", out, "--write", "tables", status=status)
    return table(out / "cases.csv").set_index("case"), table(out / "clusters.csv").set_index("case")


def item(**elements):
    made = Dataset()
    made.update(elements)
    return made


def code(concept, **elements):
    return item(CodeValue=concept.value, CodingSchemeDesignator=concept.scheme_designator, **elements)


def dicom(path, pixels, syntax=uid.ExplicitVRLittleEndian, bare=False, **changes):
    """Writes a digital mammogram. A change of None removes an element, and a bare file has no preamble."""
    elements = {
        "SOPClassUID": FOR_PRESENTATION,
        "SOPInstanceUID": uid.generate_uid(entropy_srcs=[str(path)]),
        "StudyInstanceUID": "1.2.3.4",
        "SeriesInstanceUID": "1.2.3.4.5",
        "Modality": "MG",
        "PatientName": "Secretname^Test",
        "PatientID": "SECRETID77",
        "PatientBirthDate": "19510317",
        "AccessionNumber": "SECRETACC9",
        "ImageLaterality": "L",
        "ViewPosition": "CC",
        "ImagerPixelSpacing": [0.1, 0.1],
        "Rows": pixels.shape[-2],
        "Columns": pixels.shape[-1],
        "SamplesPerPixel": 1,
        "PhotometricInterpretation": "MONOCHROME2",
        "BitsAllocated": 8 * pixels.itemsize,
        "BitsStored": min(12, 8 * pixels.itemsize),
        "HighBit": min(12, 8 * pixels.itemsize) - 1,
        "PixelRepresentation": int(pixels.dtype.kind == "i"),
        "PixelData": (pixels if syntax.is_little_endian else pixels.byteswap()).tobytes(),
    } | changes
    meta = FileMetaDataset()
    if not bare:
        meta.TransferSyntaxUID = syntax
    data = item(**{key: value for key, value in elements.items() if value is not None})
    file = FileDataset(path, data, file_meta=meta, preamble=None)
    path.parent.mkdir(parents=True, exist_ok=True)
    file.save_as(
        path, enforce_file_format=not bare, little_endian=syntax.is_little_endian, implicit_vr=syntax.is_implicit_VR
    )
    return path


def table(path):
    """Empty cells of the text columns stay empty text."""
    text = ["case", "image", "status", "message", "patient", "study", "side", "view", "label", "lesion"]
    rows = pd.read_csv(path, dtype=dict.fromkeys(text, str), keep_default_na=False, na_values=[""])
    return rows.fillna(dict.fromkeys(text, ""))


# The columns of clusters.csv that say whose image it is, which an array or a volume does not.
IDENTITY = ["image", "patient", "study", "side", "view"]


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write_nrrd(path, pixels, axes, origin=(0, 0, 0)):
    """A volume as Slicer saves it. Each row of `axes` is the step, in LPS, from one voxel to the next."""
    vectors = ["(" + ",".join(map(str, map(float, vector))) + ")" for vector in [*axes, origin]]
    header = (
        f"NRRD0004\ntype: {'float' if pixels.dtype == np.float32 else pixels.dtype.name}\ndimension: 3\n"
        f"space: left-posterior-superior\nsizes: {' '.join(map(str, pixels.shape[::-1]))}\n"
        f"space directions: {' '.join(vectors[:3])}\nkinds: domain domain domain\nendian: little\nencoding: raw\n"
        f"space origin: {vectors[3]}\n\n"
    )
    path.write_bytes(header.encode() + pixels.tobytes())
    return path


def read_volume(path):
    """The pixels, axes and origin of an uncompressed NRRD."""
    header, body = path.read_bytes().split(b"\n\n", 1)
    fields = dict(line.split(": ", 1) for line in header.decode().splitlines() if ": " in line)
    assert fields["space"] == "left-posterior-superior"
    kind = {"float": np.float32, "unsigned short": np.uint16, "unsigned char": np.uint8}[fields["type"]]
    vectors = f"{fields['space directions']} {fields['space origin']}".split()
    *axes, origin = ([float(number) for number in vector.strip("()").split(",")] for vector in vectors)
    shape = [int(size) for size in fields["sizes"].split()][::-1]
    return np.frombuffer(body, kind).reshape(shape), np.array(axes), np.array(origin)


def tables(folder):
    return {name: (folder / f"{name}.csv").read_bytes() for name in ["cases", "breasts", "clusters", "calcifications"]}


def small_archive(folder, count):
    """Studies of four small views, two of them with a cluster, and one file that cannot be read."""
    for number in range(count):
        side, view = "LR"[number // 2 % 2], ["CC", "MLO"][number % 2]
        pixels = tissue(number, [(64, 64)] if side == "L" else [], (128, 128))
        names = {"PatientID": f"SECRET{number // 4}", "StudyInstanceUID": f"1.2.{number // 4}"}
        dicom(
            folder / f"s{number // 4}" / f"{side}{view}.dcm", pixels, ImageLaterality=side, ViewPosition=view, **names
        )
    (folder / "cut.dcm").write_bytes((folder / "s0" / "LCC.dcm").read_bytes()[:2000])
    return folder
