"""The includes of the source, against the order of folders in docs/development.md."""

import re
from pathlib import Path

from conftest import ROOT

LAYERS = re.findall(r"^\| `src/(\w+)`", (ROOT / "docs" / "development.md").read_text(), re.MULTILINE)


def includes(layer: str) -> list[tuple[Path, str]]:
    files = [*(ROOT / "src" / layer).glob("*.h"), *(ROOT / "src" / layer).glob("*.cxx")]
    return [(file, name) for file in files for name in re.findall(r'#include "(.+\.h)"', file.read_text())]


def layers_of(header: Path) -> list[str]:
    """A public header belongs to the folder that has its source file."""
    if header.parts[0] == "microcalc":
        return [source.parent.name for source in ROOT.glob(f"src/*/{header.stem}.cxx")]
    return list(header.parent.parts)


def test_every_folder_is_described() -> None:
    assert sorted(LAYERS) == sorted(folder.name for folder in (ROOT / "src").iterdir() if folder.is_dir())


def test_a_folder_includes_only_those_before_it() -> None:
    for place, layer in enumerate(LAYERS):
        for file, name in includes(layer):
            assert set(layers_of(Path(name))) <= set(LAYERS[: place + 1]), f"{file} includes {name}"


def test_kernels_and_learning_include_no_itk_class() -> None:
    for file, name in includes("kernels") + includes("learning"):
        assert not re.match(r"itk[A-Z]|microcalc/(detail/ItkBridge|detail/LabelMaps|Mammogram)", name), (
            f"{file} includes {name}"
        )
