"""Times the toolkit beside its peers. Run it on an idle machine, with 3 GB free for temporary files."""

import argparse
import os
import re
import sys
import tempfile
import time
from pathlib import Path

from programs import Programs
from samples import Samples
from sections import SECTIONS, Bench, CheckFailed
from tables import heading
from timing import JobFailed, Timer

LEGEND = """\
Times are medians. Ratio is the second time over the first, so above 1 ours is faster. MB is the peak resident memory
of the job's largest process. Runs counts the processes behind each time. Outputs go to a folder that starts empty."""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    add("--only", nargs="+", choices=SECTIONS, default=SECTIONS, metavar="SECTION", help="of: %(choices)s")
    add("--rounds", type=int, default=5, metavar="N", help="the most runs of each job (default: %(default)s)")
    add(
        "--patience", type=float, default=2, metavar="S", help="seconds after which a job is not run again (default: 2)"
    )
    add("--seed", type=int, default=1, metavar="N", help="chooses the simulated images and table (default: 1)")
    add("--image", type=Path, nargs="+", default=[], metavar="FILE", help="your own: the first is the full view")
    add("--spacing", type=float, metavar="MM", help="the pixel size of your own images, in place of theirs")
    arguments = parser.parse_args()
    if arguments.rounds < 1 or arguments.seed < 0:
        parser.error("--rounds starts from 1, and --seed from 0")
    if arguments.spacing is not None and not arguments.image:
        parser.error("--spacing is for your own images: give --image")
    return arguments


def describe(samples: Samples, arguments: argparse.Namespace) -> str:
    processor = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    height, width = samples.full.shape
    full, views = ("your first image", "your images") if arguments.image else ("simulated tissue", "a phantom's views")
    return (
        f"{len(os.sched_getaffinity(0))} cores of {processor[1] if processor else os.uname().machine}, "
        f"with a load of {os.getloadavg()[0]:.1f}. Seed {arguments.seed}.\n"
        f"The full view is {full}, {width} x {height} at {samples.spacing:g} mm, and the crop is its tissue's middle "
        f"{samples.crop.shape[1]} x {samples.crop.shape[0]}.\n"
        f"A batch repeats {views}, the first of which is {samples.views[0][0].shape[1]} x {len(samples.views[0][0])}."
    )


def benchmark(arguments: argparse.Namespace, scratch: Path) -> int:
    timer = Timer(scratch, arguments.rounds, arguments.patience)
    programs = Programs(arguments.build, timer.out)
    try:
        samples = Samples(scratch, programs.microcalc, arguments.seed, arguments.image, arguments.spacing)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    print(describe(samples, arguments), LEGEND, sep="\n")
    status = 0
    for name, section in SECTIONS.items():
        if name in arguments.only:
            heading(name, section.__doc__ or "")
            try:
                section(Bench(programs, samples, timer))
            except (JobFailed, CheckFailed) as error:
                print(f"The section {name} failed: {error}", file=sys.stderr)
                status = 1
    return status


def main() -> None:
    arguments = parse_arguments()
    package = str(arguments.build.resolve() / "python")
    sys.path.insert(0, package)
    os.environ["PYTHONPATH"] = package
    start = time.perf_counter()
    with tempfile.TemporaryDirectory(prefix="microcalc-benchmark-") as scratch:
        status = benchmark(arguments, Path(scratch))
    print(f"That took {time.perf_counter() - start:.0f} s.", file=sys.stderr)
    sys.exit(status)


if __name__ == "__main__":
    main()
