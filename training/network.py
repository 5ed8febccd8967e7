"""The detector's network. src/segmentation/Network.cxx computes the same, from the weights that `export` writes.

A first stage looks at all of the image, out to about 7 mm. A second labels the pixels of the blocks that it passes.
"""

from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

BLOCK = 16
KINDS = 4


class Layer(nn.Module):  # type: ignore[misc]
    """A convolution, plus whatever else is given, normalized and rectified."""

    def __init__(self, inputs: int, outputs: int, side: int, stride: int = 1, padding: int = 0) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(inputs, outputs, side, stride, padding, bias=False)
        self.normalization = nn.BatchNorm2d(outputs, momentum=0.03)

    def forward(self, inputs: Tensor, added: Tensor | None = None) -> Tensor:
        sums = self.normalization(self.convolution(inputs))
        return functional.relu(sums if added is None else sums + added.to(sums.dtype), inplace=True)

    def folded(self) -> tuple[Tensor, Tensor]:
        norm = self.normalization
        assert norm.running_var is not None and norm.running_mean is not None
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        return self.convolution.weight * gain[:, None, None, None], norm.bias - gain * norm.running_mean


def doubled(cells: Tensor) -> Tensor:
    return functional.interpolate(cells, scale_factor=2)


def windows(cells: Tensor, chosen: Tensor, step: int, margin: int) -> Tensor:
    """The chosen blocks (rows of image, y and x) of `step` cells, each with a margin."""
    padded = functional.pad(cells.permute(0, 2, 3, 1), (0, 0, *[margin] * 4))
    count, height, width, channels = padded.shape
    offsets = torch.arange(step + 2 * margin)
    image, y, x = chosen.T[..., None, None]
    index = (image * height + y * step + offsets[:, None]) * width + x * step + offsets
    return padded.reshape(-1, channels).index_select(0, index.flatten()).view(*index.shape, -1).permute(0, 3, 1, 2)


class Network(nn.Module):  # type: ignore[misc]
    """The number in a layer's name is the side of its cells, in pixels of 0.1 mm."""

    def __init__(self) -> None:
        super().__init__()
        self.pixel_size = nn.Parameter(torch.zeros(2, 32, 1, 1))
        self.stem4 = Layer(2, 32, 8, 4, 2)
        self.mix4 = Layer(32, 32, 3, 1, 1)
        self.down8 = Layer(32, 48, 4, 2, 1)
        self.down16 = Layer(48, 64, 4, 2, 1)
        self.mix16 = Layer(64, 64, 3, 1, 1)
        self.wide16 = Layer(64, 48, 3, 1, 1)
        self.up8 = Layer(48, 48, 3, 1, 1)
        self.narrow8 = Layer(48, 32, 1)
        self.up4 = Layer(32, 32, 1)
        self.gate4 = nn.Conv2d(32, 1, 1)
        self.stem2 = Layer(2, 32, 6, 2)
        self.mix2 = Layer(32, 32, 3)
        self.last2 = Layer(32, 32, 3)
        self.labels2 = nn.Conv2d(32, 4 + KINDS, 1)
        assert self.gate4.bias is not None and self.labels2.bias is not None
        nn.init.constant_(self.gate4.bias, -3)
        nn.init.constant_(self.labels2.bias, -3)

    def context(self, images: Tensor, pixel_size: Tensor) -> tuple[Tensor, Tensor]:
        """In cells of 4 pixels: what the second stage is told, and the logit that a cell holds calcium."""
        fine = self.mix4(self.stem4(images, self.pixel_size[0] * pixel_size[:, None, None, None]))
        middle = self.down8(fine)
        wide = self.wide16(self.mix16(self.down16(middle)))
        context = self.up4(fine, doubled(self.narrow8(self.up8(middle, doubled(wide)))))
        return context, self.gate4(context)[:, 0].float()

    def label(self, images: Tensor, pixel_size: Tensor, context: Tensor, chosen: Tensor) -> tuple[Tensor, Tensor]:
        """For each chosen block, the logits of calcium in its pixels, and of each kind in its cells of 2 pixels."""
        size = self.pixel_size[1] * pixel_size[chosen[:, 0], None, None, None]
        told = doubled(windows(context, chosen, BLOCK // 4, 1))
        cells = self.stem2(windows(images, chosen, BLOCK, 6), size)
        labels = self.labels2(self.last2(self.mix2(cells, told[..., 1:-1, 1:-1]))).float()
        return functional.pixel_shuffle(labels[:, :4], 2)[:, 0], labels[:, 4:]

    def numbers(self) -> Iterator[Tensor]:
        """The weights of the pixel size, and then each layer's: a row for each input, and a row of biases."""
        yield self.pixel_size
        for layer in self.children():
            weights, biases = layer.folded() if isinstance(layer, Layer) else tuple(layer.parameters())
            rows = torch.cat([weights.permute(2, 3, 1, 0).flatten(0, 2), biases[None]])
            yield functional.pad(rows, (0, -len(biases) % 16))

    def export(self, path: Path) -> None:
        """In 4096ths."""
        write_constants(path, torch.cat([part.detach().flatten() for part in self.numbers()]) * 4096)


def write_constants(path: Path, values: Tensor) -> None:
    """As whole numbers for a C++ array."""
    lines = (",".join(map(str, row.tolist())) + "," for row in values.round().long().split(32))
    path.write_text("// Written by scripts/fit-models.\n" + "\n".join(lines) + "\n")
