"""Fits the detector's network on simulated scenes, and on what CBIS-DDSM says of its even-numbered patients' crops."""

import argparse
import functools
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pandas as pd
import torch
from crops import CLUSTER_TYPES, COARSE_TYPES, NATIVE_MM, is_for_fitting, read_manifest
from network import BLOCK, Layer, Network, write_constants
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

SIDE = 192
PLANES = {"contrast": "i2", "curvature": "i2", "object": "u1", "cover": "u1", "kind": "u1", "weight": "u1"}
SAMPLE = np.dtype(
    [("pixel_size", "f4"), ("exact", "f4"), *((name, kind, (SIDE, SIDE)) for name, kind in PLANES.items())]
)
SIMULATED_BATCH, HARD_BATCH, REAL_BATCH, REAL_COPIES = 16, 3, 4, 8
SPECK, ROD, COARSE, VASCULAR = range(4)
# Until the network knows calcium, a crop's label cannot tell it where to look.
REAL_FROM = 0.2
OBJECT_WEIGHT, REAL_WEIGHT = 5, 15
LEARNING_RATE, WEIGHT_DECAY = 7e-3, 0.03


def samples(program: Path, what: str, count: int, crops: pd.DataFrame, scratch: Path) -> NDArray[Any]:
    with (scratch / what).open("wb") as file:
        subprocess.run([program, what, str(count), *crops.image], stdout=file, check=True)
    return np.memmap(scratch / what, SAMPLE, "r")


def weak_labels(crops: pd.DataFrame) -> Tensor:
    """For each crop: the kinds that it may hold, and how many calcifications its middle surely holds (-1: none)."""
    types = crops.calc_type.fillna("").str.split("-").map(set)
    small = [max(cv2.imread(image, cv2.IMREAD_GRAYSCALE).shape) * NATIVE_MM < 32 for image in crops.image]
    rows = []
    for words, is_small, is_mass in zip(types, small, crops.label.isna(), strict=True):
        if is_mass:
            rows.append([1, 1, 1, 1, -1])
        elif words == {"VASCULAR"}:
            rows.append([0, 0, 0, 1, 5 if is_small else 2])
        elif words <= CLUSTER_TYPES:
            rows.append([1, 1, 0, 0, 4 * is_small])
        elif words <= COARSE_TYPES:
            rows.append([0, 0, 1, 0, 1 * is_small])
        else:
            rows.append([1, 1, 1, int(bool(words & {"VASCULAR", ""})), 0])
    return torch.tensor(rows)


def batch_of(records: NDArray[Any], step: int) -> dict[str, Tensor]:
    """Turned and mirrored, and with the noise misjudged as it may be in a whole breast."""
    batch = {name: torch.from_numpy(records[name].astype("f4")) for name in SAMPLE.names or ()}
    for name in PLANES:
        turned = batch[name].rot90(step % 4, (1, 2))
        batch[name] = turned.flip(2) if step % 8 > 3 else turned
    gain = torch.empty(len(records), 1, 1).uniform_(-0.25, 0.15).exp() / 2048
    batch["images"] = (torch.stack([batch["contrast"], batch["curvature"]], 3) * gain[..., None]).permute(0, 3, 1, 2)
    return batch


def pooled(planes: Tensor, side: int) -> Tensor:
    return planes.unflatten(1, (-1, side)).amax(2).unflatten(2, (-1, side)).amax(3)


def blocks_of(planes: Tensor, chosen: Tensor) -> Tensor:
    side = planes.shape[1] * BLOCK // SIDE
    return planes.unflatten(2, (-1, side)).unflatten(1, (-1, side))[chosen[:, 0], chosen[:, 1], :, chosen[:, 2]]


def peaks_of(logits: Tensor) -> Tensor:
    return logits >= spread(logits.detach())


def spread(planes: Tensor) -> Tensor:
    """The maximum within two pixels."""
    padded = functional.pad(planes, (2, 2, 2, 2), value=-99)
    rows = functools.reduce(torch.maximum, padded.unfold(1, 5, 1).unbind(3))
    return functools.reduce(torch.maximum, rows.unfold(2, 5, 1).unbind(3))


def best_blocks(scores: Tensor, count: int) -> Tensor:
    return torch.stack(torch.unravel_index(scores.flatten().topk(count).indices, scores.shape), 1)


def simulated_loss(batch: dict[str, Tensor], chosen: Tensor, outputs: tuple[Tensor, ...], trusted: bool) -> Tensor:
    gate, logits, kinds = outputs
    holds = pooled(batch["cover"], 4) > 127
    counts = torch.where(holds, 2.0, (pooled(-batch["weight"], 4) < 0) * (pooled(batch["kind"], 4) == 0) * 1.0)
    loss = functional.binary_cross_entropy_with_logits(gate, holds.float(), counts, reduction="sum") * 2

    cover, kind, weight = (blocks_of(batch[name], chosen) for name in ("cover", "kind", "weight"))
    empty = kind == 0
    if trusted:
        # What is plainly calcium in real tissue probably is.
        sure = spread(logits.detach() * empty) > 2
        weight = weight * ~(sure & empty & (batch["exact"][chosen[:, 0], None, None] == 0))
    loss += functional.binary_cross_entropy_with_logits(logits, cover / 255, weight / 32, reduction="sum")
    # Each object counts once more, whatever its size: a false one by its peak, and a true one by its highest pixel.
    errors = functional.softplus(logits[peaks_of(logits) & empty & (weight > 0)]).sum()
    objects = blocks_of(batch["object"], chosen).long()
    numbers = (objects + 256 * chosen[:, :1, None])[objects > 0]
    highest = torch.full((256 * len(gate),), 30.0).scatter_reduce(
        0, numbers, logits[objects > 0], "amax", include_self=False
    )
    loss += OBJECT_WEIGHT * (errors + functional.softplus(-highest).sum())
    share = functional.avg_pool2d(cover * weight / (255 * 32), 2)
    errors = functional.cross_entropy(kinds, (pooled(kind, 2).long() - 1).clamp(min=0), reduction="none")
    return loss + (errors * share).sum()


def real_loss(labels: Tensor, outputs: tuple[Tensor, ...]) -> Tensor:
    """Multiple-instance learning: a crop's label is taken to hold for its highest peaks."""
    gate, logits, kinds = outputs
    loss = torch.zeros(())
    peaks = logits.masked_fill(~peaks_of(logits), -30).reshape(len(labels), -1).topk(6).values
    gates = pooled(gate, 2).flatten(1).topk(6).values
    for count, *highest in zip(labels[:, -1].tolist(), peaks, gates, strict=True):
        for values in highest:
            # One calcification does not spoil a normal crop, and one that cannot be seen is not insisted on.
            loss += (
                functional.softplus(values[1:]).sum() / 2
                if count < 0
                else -(0.05 + values[:count].sigmoid()).log().sum()
            )
    found = functional.avg_pool2d(logits.detach().sigmoid(), 2).unflatten(0, (len(labels), -1))
    found = found * (found > 0.15)
    allowed = (kinds.softmax(1).unflatten(0, (len(labels), -1)) * labels[:, None, :-1, None, None]).sum(2)
    return loss - 10 * (((0.03 + allowed).log() * found).sum((1, 2, 3)) / (found.sum((1, 2, 3)) + 10)).sum()


def loss_of(network: Network, batch: dict[str, Tensor], labels: Tensor) -> Tensor:
    """The batch has simulated scenes, and then a real crop for each row of labels."""
    count = SIMULATED_BATCH
    # Half precision pays only where the processor has it.
    with torch.autocast("cpu", enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16"))):
        context, gate = network.context(batch["images"], batch["pixel_size"])
        # The second stage learns from the blocks with calcium, and from those that fool the first.
        scores = pooled(gate.detach(), 4)
        holds = pooled(batch["cover"][:count], BLOCK) > 127
        first = best_blocks(torch.rand(holds.shape) * 3 + 20 * holds + scores[:count] * ~holds, 7 * count)
        scores[tuple(first.T)] = -99
        parts = [first, best_blocks(scores[:count] - 99 * holds + torch.rand(holds.shape), 5 * count)]
        parts += [best_blocks(scores[i, None], 10) + torch.tensor([i, 0, 0]) for i in range(count, len(scores))]
        chosen = torch.cat(parts)
        logits, kinds = network.label(batch["images"], batch["pixel_size"], context, chosen)
    split = 12 * count
    simulated = {name: values[:count] for name, values in batch.items()}
    loss = simulated_loss(simulated, chosen[:split], (gate[:count], logits[:split], kinds[:split]), len(labels) > 0)
    return (
        loss + REAL_WEIGHT * real_loss(labels, (gate[count:], logits[split:], kinds[split:])) if len(labels) else loss
    ) / count


def as_matrix(kernel: Tensor) -> Tensor:
    """A view, since Muon takes only matrices."""
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def fit(network: Network, scenes: list[NDArray[Any]], real: NDArray[Any], labels: Tensor, steps: int) -> None:
    """One cycle of the learning rate. Only the first, which has one set of scenes, starts from nothing."""
    random = np.random.default_rng(len(scenes) - 1)
    is_first = len(scenes) == 1
    network.train()
    kernels = [layer.convolution.weight for layer in network.children() if isinstance(layer, Layer)]
    others = [one for one in network.parameters() if all(one is not kernel for kernel in kernels)]
    matrices = [as_matrix(kernel.detach()) for kernel in kernels]
    optimizers = [
        torch.optim.Muon(matrices, weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True),
    ]
    # The rare kinds of crop are drawn more often, and normal ones as often as clusters.
    groups = np.unique(labels[:, :-1].numpy(), axis=0, return_inverse=True)[1].ravel()
    chances = np.tile(np.bincount(groups)[groups] ** -0.5, REAL_COPIES)
    mean = 0.0
    for step in range(steps):
        done = step / steps
        knows_calcium = done > REAL_FROM or not is_first
        rows = random.choice(len(real), REAL_BATCH * knows_calcium, p=chances / chances.sum())
        counts = [SIMULATED_BATCH] if is_first else [SIMULATED_BATCH - HARD_BATCH, HARD_BATCH]
        drawn = [one[random.integers(len(one), size=count)] for one, count in zip(scenes, counts, strict=True)]
        loss = loss_of(network, batch_of(np.concatenate([*drawn, real[rows]]), step), labels[rows % len(labels)])
        network.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 100)
        for kernel, matrix in zip(kernels, matrices, strict=True):
            assert kernel.grad is not None
            matrix.grad = as_matrix(kernel.grad)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = LEARNING_RATE / len(scenes) * min((step + 1) / 60, 1, (1 - done) / 0.7)
            optimizer.step()
        mean += (loss.item() - mean) / min(step + 1, 300)
        if step % 500 == 499:
            print(f"Step {step + 1} of {steps}: loss {mean:.1f}", flush=True)
    network.eval()


def write_reference(network: Network, simulated: NDArray[Any], path: Path) -> None:
    """For the test of the C++ code: a crowded part of a scene, and what PyTorch makes of it."""
    height, width = 45, 60
    scenes = simulated[:500]
    scene = scenes[np.argmax([len(np.unique(objects[:height, :width])) for objects in scenes["object"]])]
    planes = torch.from_numpy(np.stack([scene[name][:height, :width] for name in ("contrast", "curvature")]))
    images = functional.pad(planes[None] / 2048, (0, -width % BLOCK, 0, -height % BLOCK))
    size = torch.tensor([0.5])
    chosen = torch.cartesian_prod(
        *(torch.arange(count) for count in (1, *(side // BLOCK for side in images.shape[2:])))
    )
    with torch.no_grad():
        logits, kinds = network.label(images, size, network.context(images, size)[0], chosen)
    outputs = torch.cat([logits.flatten(1), kinds.permute(0, 2, 3, 1).flatten(1)], 1)
    write_constants(path, torch.cat([planes.flatten(), outputs.flatten() * 2048]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="detector-samples")
    parser.add_argument("data", type=Path, help="the folder that holds cbis-ddsm-calc and cbis-ddsm-mass")
    parser.add_argument("output", type=Path, help="the weights")
    parser.add_argument("reference", type=Path, help="an input and its output, for the tests")
    parser.add_argument("--scenes", type=int, default=24000)
    parser.add_argument("--steps", type=int, default=24000)
    arguments = parser.parse_args()
    masses, calcified = (read_manifest(arguments.data / f"cbis-ddsm-{name}") for name in ("mass", "calc"))
    masses = masses[is_for_fitting(masses)]
    crops = pd.concat([masses, calcified[is_for_fitting(calcified)]])
    with tempfile.TemporaryDirectory() as folder:
        simulated = samples(arguments.program, "simulated", arguments.scenes, masses, Path(folder))
        real = samples(arguments.program, "real", REAL_COPIES * len(crops), crops, Path(folder))
        hard = samples(arguments.program, "hard", arguments.scenes // 5, masses, Path(folder))
        torch.manual_seed(0)
        network = Network()
        network.to(memory_format=torch.channels_last)
        labels = weak_labels(crops)
        fit(network, [simulated], real, labels, arguments.steps)
        fit(network, [simulated, hard], real, labels, arguments.steps // 3)
        network.export(arguments.output)
        write_reference(network, simulated, arguments.reference)


if __name__ == "__main__":
    main()
