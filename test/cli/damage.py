"""Valid files in every encoding, and damaged copies of them."""

import gzip
import random
import subprocess

import cv2
import numpy as np
import pydicom
from archive import FOR_PROCESSING, dicom
from pydicom import uid

CONVERTERS = {
    "implicit": "dcmconv +ti",
    "big-endian": "dcmconv +tb",
    "deflate": "dcmconv +td",
    "no-preamble": "dcmconv -F +ti",
    "rle": "dcmcrle",
    "jpeg-lossless": "dcmcjpeg +e1",
    "jpeg-12-bit": "dcmcjpeg +ee +q 98",
    "jpeg-ls": "dcmcjpls",
    "jpeg-2000": "gdcmconv --j2k",
}


def dicom_encodings(folder, pixels):
    inverted = {"PhotometricInterpretation": "MONOCHROME1"}
    for name, command in CONVERTERS.items():
        source = dicom(folder / f"{name}.source", pixels)
        subprocess.run([*command.split(), source, folder / name], check=True, capture_output=True)
        source.unlink()
    dicom(folder / "plain.dcm", pixels)
    dicom(folder / "monochrome1.dcm", 4095 - pixels, **inverted)
    dicom(folder / "inverse.dcm", 4095 - pixels, PresentationLUTShape="INVERSE", **inverted)
    dicom(folder / "signed.dcm", (2047 - pixels.astype(int)).astype(np.int16), **inverted)
    dicom(folder / "windowed.dcm", pixels, WindowCenter=2000, WindowWidth=300, VOILUTFunction="SIGMOID")
    dicom(folder / "magnified.dcm", pixels, ImagerPixelSpacing=[0.2, 0.2], EstimatedRadiographicMagnificationFactor=2)
    capture = {"SOPClassUID": uid.SecondaryCaptureImageStorage, "Modality": "OT", "ImagerPixelSpacing": None}
    dicom(folder / "capture.dcm", pixels, PixelSpacing=[0.1, 0.1], **capture)
    raw = {"SOPClassUID": FOR_PROCESSING, "PixelIntensityRelationship": "LIN", "PixelIntensityRelationshipSign": 1}
    dicom(folder / "raw.dcm", (4000 * np.exp(0.5 - pixels / 2000)).round().astype(np.uint16), **raw, **inverted)

    wide = dicom(folder / "wide.source", 4095 - pixels, BitsStored=16, HighBit=15)
    subprocess.run(["gdcmconv", "--j2k", wide, folder / "wide-jpeg-2000"], check=True)
    wide.unlink()
    file = pydicom.dcmread(folder / "wide-jpeg-2000")
    file.update({"BitsStored": 12, "HighBit": 11} | inverted)
    file.save_as(folder / "wide-jpeg-2000")


def other_encodings(folder, pixels):
    narrow = np.clip((pixels - 1700.0) / 3, 0, 255).astype(np.uint8)
    for name in ["wide.png", "wide.tif", "wide.pgm"]:
        cv2.imwrite(str(folder / name), pixels)
    for name in ["narrow.png", "narrow.jpg", "narrow.bmp"]:
        cv2.imwrite(str(folder / name), narrow, [cv2.IMWRITE_JPEG_QUALITY, 98])
    cv2.imwrite(str(folder / "rgb.png"), np.dstack([narrow] * 3))
    (height, width), body = pixels.shape, pixels.tobytes()
    nrrd = f"NRRD0004\ntype: ushort\ndimension: 2\nsizes: {width} {height}\nspacings: 0.1 0.1\nendian: little\n"
    (folder / "flat.nrrd").write_bytes(f"{nrrd}encoding: raw\n\n".encode() + body)
    slicer = f"NRRD0004\ntype: ushort\ndimension: 3\nspace: left-posterior-superior\nsizes: {width} {height} 1\n"
    slicer += "space directions: (0.1,0,0) (0,0.1,0) (0,0,1)\nkinds: domain domain domain\nendian: little\n"
    slicer += "encoding: gzip\nspace origin: (1,2,3)\n\n"
    (folder / "slice.nrrd").write_bytes(slicer.encode() + gzip.compress(body, mtime=0))
    meta = f"NDims = 2\nDimSize = {width} {height}\nElementSpacing = 0.1 0.1\nElementType = MET_USHORT\n"
    (folder / "meta.mha").write_bytes(f"{meta}ElementDataFile = LOCAL\n".encode() + body)
    nifti = np.zeros(352, np.uint8)
    nifti[:4].view("<i4")[:] = 348
    nifti[40:56].view("<i2")[:] = [2, width, height, 1, 1, 1, 1, 1]
    nifti[70:74].view("<i2")[:] = [512, 16]
    nifti[76:112].view("<f4")[:] = [1, 0.1, 0.1, 1, 1, 1, 1, 1, 352]
    nifti[123], nifti[344:347] = 2, list(b"n+1")
    (folder / "nifti.nii").write_bytes(nifti.tobytes() + body)


def encodings(folder, pixels):
    """Writes the pixels, 0.1 mm wide, in each way. Pictures need --spacing."""
    dicom_encodings(folder, pixels)
    other_encodings(folder, pixels)
    return sorted(folder.iterdir())


def damaged_copies(sources, folder, count, seed):
    """Cuts, overwrites or removes bytes, most often in the header."""
    chance = random.Random(seed)
    folder.mkdir()
    for number in range(count):
        source = sources[number % len(sources)]
        # Another patient each, or most would be skipped as duplicates.
        content = bytearray(source.read_bytes().replace(b"SECRETID77", b"SECRET%04d" % (number % 10_000)))
        reach = min(len(content), chance.choice([200, 1000, len(content)]))
        kind, at = chance.randrange(4), chance.randrange(reach)
        if kind == 0:
            del content[at:]
        elif kind == 1:
            del content[at : at + chance.randint(1, 16)]
        elif kind == 2:
            content[at : at + 4] = chance.choice([b"\xff\xff\xff\xff", b"\0\0\0\0", b"\xff\xff\xff\x7f", b"9999"])
        else:
            for _ in range(chance.randint(1, 8)):
                content[chance.randrange(reach)] = chance.randrange(256)
        (folder / f"{number:05}-{source.name}").write_bytes(content)
    return folder
