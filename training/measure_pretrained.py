"""Measures what pretrained image networks add to the malignancy model, frozen and fine-tuned, under the same folds."""

import argparse
import copy
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import pandas as pd
import timm
import torch
from crops import NATIVE_MM, Pixels, microcalc, read_manifest, training_table
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics import roc_auc_score
from transformers import AutoModel

SIDE, FOLDS, EPOCHS, BATCH = 224, 5, 3, 32
# Fixed beforehand, so that no test fold chooses it.
NETWORK_SHARE = 0.3


def patch(image: str, x: float, y: float, size_mm: float) -> Pixels:
    """Local contrast around a finding. A small crop is mirrored outwards."""
    scale = NATIVE_MM / size_mm
    pixels = cv2.imread(image, cv2.IMREAD_GRAYSCALE).astype(np.float32)
    pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    shift = np.array([[1, 0, round(SIDE / 2 - x * scale)], [0, 1, round(SIDE / 2 - y * scale)]], np.float32)
    pixels = cv2.warpAffine(pixels, shift, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
    contrast = pixels - cv2.blur(cv2.blur(pixels, (round(5 / size_mm),) * 2), (round(5 / size_mm),) * 2)
    return np.asarray(3 * np.tanh(contrast / (8 * np.median(np.abs(contrast)) + 1e-3)))


def networks() -> dict[str, tuple[torch.nn.Module, torch.nn.Module, Callable[[torch.Tensor], torch.Tensor]]]:
    """Each as its first layers, the last stage that fine-tuning changes, and the pooling after that."""
    resnet = list(timm.create_model("resnet18.a1_in1k", pretrained=True).eval().children())
    dino = AutoModel.from_pretrained("facebook/dinov2-small").eval()
    blocks = list(dino.encoder.layer)
    return {
        "ResNet-18": (torch.nn.Sequential(*resnet[:7]), resnet[7], lambda x: x.mean((2, 3))),
        "DINOv2-small": (
            torch.nn.Sequential(dino.embeddings, *blocks[:-1]),
            torch.nn.Sequential(blocks[-1], dino.layernorm),
            lambda x: x.mean(1),
        ),
    }


def run(network: Callable[[torch.Tensor], torch.Tensor], inputs: torch.Tensor) -> torch.Tensor:
    with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
        return torch.cat([network(batch).float() for batch in inputs.split(BATCH)])


def held_out_scores(
    inputs: torch.Tensor, last: torch.nn.Module, pool: Callable[[torch.Tensor], torch.Tensor], rows: pd.DataFrame
) -> dict[str, Pixels]:
    signs = np.where(rows.label == "malignant", 1.0, -1.0)
    pooled = run(lambda batch: pool(last(batch)), inputs).numpy()
    scores = {"frozen": np.zeros(len(rows)), "fine-tuned": np.zeros(len(rows))}
    for fold in rows.fold.unique():
        test = (rows.fold == fold).to_numpy()
        mean, deviation = pooled[~test].mean(axis=0), pooled[~test].std(axis=0) + 1e-3
        ridge = KernelRidge(alpha=1.5, kernel="rbf", gamma=0.6 / pooled.shape[1])
        ridge.fit((pooled[~test] - mean) / deviation, signs[~test])
        scores["frozen"][test] = ridge.predict((pooled[test] - mean) / deviation)

        stage, head = copy.deepcopy(last), torch.nn.Linear(pooled.shape[1], 1)

        def predict(batch: torch.Tensor, stage: torch.nn.Module = stage, head: torch.nn.Module = head) -> torch.Tensor:
            return head(torch.nn.functional.layer_norm(pool(stage(batch)), pooled.shape[1:])).flatten().float()

        optimizer = torch.optim.AdamW([{"params": stage.parameters(), "lr": 2e-4}, {"params": head.parameters()}])
        batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(int((~test).sum())).split(BATCH)]
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, len(batches))
        training, targets = torch.tensor(np.flatnonzero(~test)), torch.tensor(signs > 0).float()
        for batch in batches:
            with torch.autocast("cpu", torch.bfloat16):
                logits = predict(inputs[training[batch]])
            optimizer.zero_grad()
            torch.nn.functional.binary_cross_entropy_with_logits(logits, targets[training[batch]]).backward()
            optimizer.step()
            schedule.step()
        scores["fine-tuned"][test] = run(predict, inputs[torch.tensor(test)]).numpy()
    return scores


def describe(rows: pd.DataFrame, score: Pixels) -> str:
    malignant, biopsied = rows.label == "malignant", (rows.biopsied == "yes").to_numpy()
    return f"{roc_auc_score(malignant, score):.3f} and {roc_auc_score(malignant[biopsied], score[biopsied]):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="microcalc")
    parser.add_argument("data", type=Path, help="the folder that holds cbis-ddsm-calc")
    arguments = parser.parse_args()
    torch.manual_seed(1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        table = training_table(arguments.program, read_manifest(arguments.data / "cbis-ddsm-calc"), path)
        rows = table[(table.spacing_x_mm == NATIVE_MM) & (table.calcification_count > 0)].reset_index(drop=True)
        rows.to_csv(path, index=False)
        microcalc(arguments.program, "evaluate", path, "--folds", FOLDS, "--repeats", 1, "-o", Path(folder) / "folds")
        predictions = pd.read_csv(Path(folder) / "folds" / "predictions.csv")
    rows = rows[["image", "x", "y", "label", "biopsied"]].assign(fold=predictions.fold)
    ours = np.log(predictions.probability / (1 - predictions.probability)).to_numpy()
    print(f"The model, on the {len(rows)} crops that it scores: {describe(rows, ours)}", flush=True)
    for size in (NATIVE_MM, 0.1):
        patches = torch.tensor(np.stack([patch(row.image, row.x, row.y, size) for row in rows.itertuples()]))
        for name, (first, last, pool) in networks().items():
            inputs = run(first, patches[:, None].expand(-1, 3, -1, -1))
            for kind, score in held_out_scores(inputs, last, pool, rows).items():
                both = (1 - NETWORK_SHARE) * ours / ours.std() + NETWORK_SHARE * score / score.std()
                print(f"{name}, {size} mm, {kind}: {describe(rows, score)}; added {describe(rows, both)}", flush=True)


if __name__ == "__main__":
    main()
