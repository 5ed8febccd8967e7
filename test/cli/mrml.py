"""Slicer's side of a module's call, by Slicer's own MRML code. It runs in the Python that has slicer-core.

mrml.py write FOLDER    saves a scene's volume, boxes and segments as Slicer passes them, from FOLDER/scene.json
mrml.py load FOLDER     loads a module's outputs, and says where Slicer then has them
"""

import json
import sys
from pathlib import Path

import numpy as np
import slicer
import vtk
from vtk.util.numpy_support import numpy_to_vtk, vtk_to_numpy

scene = slicer.vtkMRMLScene()


def matrix(rows):
    made = vtk.vtkMatrix4x4()
    made.DeepCopy(np.ravel(rows))
    return made


def fill(image, pixels):
    image.SetDimensions(pixels.shape[::-1])
    image.GetPointData().SetScalars(numpy_to_vtk(pixels.ravel(), deep=True))
    return image


def storage(kind, path):
    node = scene.AddNode(kind())
    node.SetFileName(str(path))
    node.SetUseCompression(False)
    return node


def write(folder):
    given = json.loads((folder / "scene.json").read_text())
    pixels, to_ras = np.load(folder / "pixels.npy"), matrix(given["ijk_to_ras"])
    volume = scene.AddNode(slicer.vtkMRMLScalarVolumeNode())
    volume.SetIJKToRASMatrix(to_ras)
    volume.SetAndObserveImageData(fill(vtk.vtkImageData(), pixels))
    assert storage(slicer.vtkMRMLVolumeArchetypeStorageNode, folder / "volume.nrrd").WriteData(volume)

    segmentation = scene.AddNode(slicer.vtkMRMLSegmentationNode())
    segmentation.SetReferenceImageGeometryParameterFromVolumeNode(volume)
    for left, top, width, height in given["segments"]:
        mask = np.zeros(pixels.shape, np.uint8)
        mask[0, top : top + height, left : left + width] = 1
        labels = fill(slicer.vtkOrientedImageData(), mask)
        labels.SetImageToWorldMatrix(to_ras)
        segmentation.AddSegmentFromBinaryLabelmapRepresentation(labels, f"from {left}")
    assert storage(slicer.vtkMRMLSegmentationStorageNode, folder / "segments.nrrd").WriteData(segmentation)

    box, words = scene.AddNode(slicer.vtkMRMLMarkupsROINode()), []
    box.SetAndObserveObjectToNodeMatrix(matrix(given["box_to_ras"]))
    box.SetSize(given["box_size"])
    box.WriteCLI(words, "--roi", slicer.vtkMRMLStorageNode.CoordinateSystemLPS, 1)
    return {"roi": words, "layers": segmentation.GetSegmentation().GetNumberOfLayers()}


def loaded(kind, storage_kind, path):
    node = scene.AddNode(kind())
    assert storage(storage_kind, path).ReadData(node)
    return node


def centres(image, to_ras):
    """In RAS, for each label."""
    labels = vtk_to_numpy(image.GetPointData().GetScalars()).reshape(image.GetDimensions()[::-1])
    indices = (np.argwhere(labels == label).mean(0)[::-1] for label in range(1, labels.max() + 1))
    return [to_ras.MultiplyPoint([*(index + image.GetExtent()[::2]), 1])[:3] for index in indices]


def load(folder):
    to_ras, labels = vtk.vtkMatrix4x4(), folder / "l.nrrd"
    volume = loaded(slicer.vtkMRMLLabelMapVolumeNode, slicer.vtkMRMLVolumeArchetypeStorageNode, labels)
    volume.GetIJKToRASMatrix(to_ras)
    found = {"labels": centres(volume.GetImageData(), to_ras)}

    segments = loaded(slicer.vtkMRMLSegmentationNode, slicer.vtkMRMLSegmentationStorageNode, labels).GetSegmentation()
    layer = segments.GetLayerDataObject(0)
    layer.GetImageToWorldMatrix(to_ras)
    found |= {"segments": centres(layer, to_ras), "segment_count": segments.GetNumberOfSegments()}

    points = loaded(slicer.vtkMRMLMarkupsFiducialNode, slicer.vtkMRMLMarkupsJsonStorageNode, folder / "p.mrk.json")
    found["points"] = [
        tuple(points.GetNthControlPointPositionVector(n)) for n in range(points.GetNumberOfControlPoints())
    ]

    table = loaded(slicer.vtkMRMLTableNode, slicer.vtkMRMLTableStorageNode, folder / "t.csv").GetTable()
    found["malignancy"] = vtk_to_numpy(table.GetColumnByName("malignancy")).tolist()
    found["form"] = [table.GetColumnByName("form").GetValue(row) for row in range(table.GetNumberOfRows())]
    return found


if __name__ == "__main__":
    print(json.dumps({"write": write, "load": load}[sys.argv[1]](Path(sys.argv[2]))))
