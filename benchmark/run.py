"""Times whole processes of microcalc beside the NumPy baseline, in turns, on one uncompressed image."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

WIDTH, HEIGHT, SPACING_MM = 3328, 4096, 0.07


def write_tissue(path: Path) -> None:
    """Tissue from edge to edge, with a power spectrum of slope -3, quantum noise and five clusters."""
    random = np.random.default_rng(1)
    frequency = np.hypot(np.fft.fftfreq(HEIGHT, 1)[:, None], np.fft.rfftfreq(WIDTH, 1))
    spectrum = np.fft.rfft2(random.standard_normal((HEIGHT, WIDTH))) / (frequency + 0.003) ** 1.5
    texture = np.fft.irfft2(spectrum, (HEIGHT, WIDTH))
    specks = np.zeros((HEIGHT, WIDTH))
    for centre in random.uniform(400, 2900, (5, 2)):
        specks[tuple(random.normal(centre, 35, (15, 2)).astype(int).T)] = 4000
    greys = 2000 + 150 * texture / texture.std() + cv2.GaussianBlur(specks, (0, 0), 1.8)
    pixels = random.normal(greys, 20).astype(np.uint16)
    cv2.imwrite(str(path), pixels, [cv2.IMWRITE_TIFF_COMPRESSION, 1])


def measure(command: list[object], scratch: Path) -> tuple[float, float, str]:
    """Seconds, the peak megabytes of its largest process, and what it printed."""
    words = ["/usr/bin/time", "-f", "%M", "-o", scratch / "memory", *command]
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in words], check=True, stdout=subprocess.PIPE, text=True)
    return time.perf_counter() - start, int((scratch / "memory").read_text()) / 1000, done.stdout


def benchmark(program: Path, image: Path, spacing: float, rounds: int, scratch: Path) -> None:
    given: list[object] = ["--spacing", spacing, "--quiet"]
    baseline = Path(__file__).with_name("baseline.py")
    seconds: dict[str, list[float]] = {}
    megabytes: dict[str, float] = {}
    for turn in range(rounds):
        # Fresh outputs, so that nothing is reused.
        out = scratch / str(turn)
        out.mkdir()
        jobs: dict[str, list[object]] = {
            "baseline": [sys.executable, baseline, image, out / "theirs.tif", spacing],
            "segment --method paper": [program, "segment", image, out / "ours.tif", "--method", "paper", *given],
            "segment": [program, "segment", image, out / "adaptive.tif", *given],
            "analyze --write tables": [program, "analyze", image, "-o", out / "tables", "--write", "tables", *given],
            "analyze": [program, "analyze", image, "-o", out / "all", *given],
        }
        for name, command in jobs.items():
            elapsed, megabytes[name], printed = measure(command, scratch)
            seconds.setdefault(name, []).append(elapsed)
            if name == "baseline":
                seconds.setdefault("baseline, segmentation alone", []).append(float(printed.split()[1]))

    medians = {name: statistics.median(times) for name, times in seconds.items()}
    print(f"{'Median of ' + str(rounds):30} {'ms':>6} {'MB':>6} {'x baseline':>11} {'x its segmentation':>19}")
    for name, median in medians.items():
        whole, alone = medians["baseline"] / median, medians["baseline, segmentation alone"] / median
        memory = f"{megabytes[name]:.0f}" if name in megabytes else ""
        print(f"{name:30} {1000 * median:6.0f} {memory:>6} {whole:11.1f} {alone:19.1f}")
    ours, theirs = (cv2.imread(str(scratch / "0" / name), 0) > 0 for name in ("ours.tif", "theirs.tif"))
    print(f"Dice between the two masks: {2 * (ours & theirs).sum() / (ours.sum() + theirs.sum()):.4f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--image", type=Path, help=f"a TIFF, PGM or PNG (default: simulated, {WIDTH} x {HEIGHT})")
    parser.add_argument("--spacing", type=float, default=SPACING_MM)
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        image = arguments.image or Path(folder) / "tissue.tif"
        if not arguments.image:
            write_tissue(image)
        benchmark(arguments.program, image, arguments.spacing, arguments.rounds, Path(folder))


if __name__ == "__main__":
    main()
