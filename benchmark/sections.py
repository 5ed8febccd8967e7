"""What is compared with what. Each section is a function, and its docstring is printed as its method."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
from programs import WEKA_LEARNERS, Programs
from samples import CLUSTERS, FEATURES, ROWS, SPACING_MM, Samples
from tables import row
from timing import Figure, Job, JobFailed, Timer, job, output_of

BATCH = 100
TABLES = ("--write", "tables")
OUTPUTS = [
    "inventory",
    "json",
    "preview",
    "mask",
    "report",
    "review",
    "probability",
    "breast",
    "crops",
    "sr",
    "seg",
    "capture",
]

ENCODERS = {
    "Uncompressed": "dcmconv +te",
    "Big-endian": "dcmconv +tb",
    "Deflate": "dcmconv +td",
    "RLE": "dcmcrle",
    "JPEG lossless": "dcmcjpeg +e1",
    "JPEG, 12 bits": "dcmcjpeg +ee +q 98",
    "JPEG-LS": "dcmcjpls",
    "JPEG 2000": "gdcmconv --j2k",
}
ARCHIVE_ENCODINGS, ARCHIVE_VIEWS = ("Uncompressed", "JPEG lossless", "JPEG-LS", "JPEG 2000"), 8


class CheckFailed(Exception):
    pass


@dataclass(frozen=True)
class Bench:
    programs: Programs
    samples: Samples
    timer: Timer

    def compare(self, figure: Callable[[Job], Figure], work: str, ours: Job, peers: dict[str, Job]) -> None:
        self.timer.take_turns(ours, *peers.values())
        for name, peer in peers.items():
            row(work, figure(ours), name, figure(peer))
        if not peers:
            row(work, figure(ours), "(no peer does this)")

    def batch(self) -> list[Path]:
        return self.samples.batch("batch", self.samples.views, BATCH)


def start_up(bench: Bench) -> None:
    """Whole processes that load their libraries and end."""
    programs, process = bench.programs, bench.timer.process
    weka = {"Weka": programs.weka("core.Version")}
    bench.compare(process, "microcalc --version", job(programs.microcalc, "--version"), weka)
    bench.compare(process, "A C++ program with Analysis", programs.cpp("nothing"), {"ITK": programs.itk("nothing")})
    numpy = {"NumPy, OpenCV, pywt": job(sys.executable, "-c", "import cv2, numpy, pywt")}
    bench.compare(process, "import microcalc", job(sys.executable, "-B", "-c", "import microcalc"), numpy)
    bench.compare(process, "MicrocalcAnalyze --xml", job(programs.slicer_module, "--xml"), {})


def limit(bench: Bench) -> None:
    """One plain pass over the full view as floats: memcpy on all cores. A filter also has to get memory for its output,
    which the second row counts."""
    for work, name in {"A copy, to memory in use": "copy", "A copy, to new memory": "copy-to-new"}.items():
        copy = bench.programs.cpp(name, bench.samples.spacing, bench.samples.tiff())
        bench.timer.take_turns(copy)
        row(work, bench.timer.call(copy))


def filters(bench: Bench) -> None:
    """One call on the full view, already in memory; MB includes reading it and any earlier stage. Stock ITK has no
    wavelet transform, and neither it nor OpenCV has the adaptive method's stages. ITK's background is a B-spline where
    the paper's is bicubic. The counts of marked pixels show that the jobs are the same."""
    programs, samples = bench.programs, bench.samples
    image = samples.tiff()
    enhanced = samples.stage("enhance", image)
    difference = samples.stage("subtract-background", enhanced)
    candidates = samples.stage("candidates", enhanced, "--method", "paper")
    numpy: dict[str, Callable[..., Job]] = {"NumPy, OpenCV": programs.python}
    both = {"Stock ITK": programs.itk, **numpy}
    stages: list[tuple[str, str, list[Path], dict[str, Callable[..., Job]]]] = [
        ("DWTEnhancement", "enhance", [image], numpy),
        ("BicubicBackgroundSubtraction", "background", [enhanced], both),
        ("PercentileCandidate, given the difference", "percentiles", [enhanced, difference], both),
        ("ClusterBlock", "cluster-rule", [candidates], both),
        ("MicrocalcificationSegmentation, paper", "segment-paper", [image], numpy),
        ("BreastMask", "breast", [image], {}),
        ("AdaptiveCandidate", "adaptive", [enhanced], {}),
        ("MicrocalcificationSegmentation, adaptive", "segment", [image], {}),
        ("ClusterLabelMap", "group", [image], {}),
    ]
    for work, name, files, peers in stages:
        words = name, samples.spacing, *files
        theirs = {peer: program(*words) for peer, program in peers.items()}
        bench.compare(bench.timer.call, work, programs.cpp(*words), theirs)


def reading(bench: Bench) -> None:
    """One call that takes the full view from a cached DICOM file to floats. Ours also settles spacing and polarity."""
    programs = bench.programs
    for kind, encoder in ENCODERS.items():
        words = "read", bench.samples.spacing, bench.samples.encoded(encoder)
        ours = programs.cpp(*words)
        bench.timer.take_turns(ours)
        for name, peer in {"Stock ITK (GDCM)": programs.itk(*words), "pydicom": programs.python(*words)}.items():
            try:
                bench.compare(bench.timer.call, kind, ours, {name: peer})
            except JobFailed as error:
                row(kind, bench.timer.call(ours), name, note=f"failed: {str(error).strip().splitlines()[-1][:80]}")


def archive(bench: Bench) -> None:
    """Whole processes on eight views in each of four encodings. We analyze them and write the tables. The peers only
    read them, in two processes; pydicom decodes with pylibjpeg and pyjpegls. Give real views with --image."""
    folders = bench.samples.archive([ENCODERS[kind] for kind in ARCHIVE_ENCODINGS], ARCHIVE_VIEWS)
    for kind, folder in zip(ARCHIVE_ENCODINGS, folders, strict=True):
        peers = {name: bench.programs.read_archive(name, folder) for name in ("SimpleITK", "dicomsdl", "pydicom")}
        bench.compare(bench.timer.process, kind, bench.programs.analyze(folder, *TABLES), peers)


def features(bench: Bench) -> None:
    """One call of ClusterFeatureCalculator on the findings of the full view; MB includes finding them. ITK's label
    statistics give only a few of these features, so they are no peer."""
    for work, name in {"The paper's 51": "features-paper", "All": "features"}.items():
        bench.compare(bench.timer.call, work, bench.programs.cpp(name, bench.samples.spacing, bench.samples.tiff()), {})


def learners(bench: Bench) -> None:
    """Fits to a simulated table. "Process" is a whole process: Weka's counts the JVM's start, and a pass over the
    training rows, without which it reports no time. "Fit" is the fit alone, by each program's own clock: Weka's counts
    hundredths of a second, in a JVM that has not warmed up. Weka 3.6 fits on one core, and our ensembles on all."""
    programs, table = bench.programs, bench.samples.table()
    for name in programs.listed("learners"):
        weka = {"Weka": programs.weka_train(name, table)} if name in WEKA_LEARNERS else {}
        bench.compare(bench.timer.process, f"{name}, process", programs.train(name, table), weka)
        bench.compare(bench.timer.call, f"{name}, fit", programs.cpp("fit", name, table), weka)


def evaluation(bench: Bench) -> None:
    """Whole processes on the same table, counting the JVM's start. Our evaluation also resamples 2,000 times for its
    intervals, and draws two plots."""
    programs, table, process = bench.programs, bench.samples.table(), bench.timer.process
    weka = programs.weka("attributeSelection.CfsSubsetEval", "-s", "weka.attributeSelection.BestFirst", "-i", table)
    bench.compare(process, "select", programs.command("select", table), {"Weka": weka})
    for name in ("bayes", "svm-rbf", "forest", "default"):
        ours = programs.command("evaluate", table, "--learner", name, "-o", programs.out / "results")
        peers = {"Weka": programs.weka_learner(name, table, "-v", "-x", 10)} if name in WEKA_LEARNERS else {}
        bench.compare(process, f"evaluate, 10 folds, {name}", ours, peers)


def outputs(bench: Bench) -> None:
    """Whole processes of analyze on the full view as DICOM, each against one that writes only the tables."""
    image, timer = bench.samples.dicom("full", bench.samples.full), bench.timer
    kinds = [f"tables,{kind}" for kind in OUTPUTS] + ["all"]
    jobs = {kind: bench.programs.analyze(image, "--write", kind) for kind in kinds}
    plain = bench.programs.analyze(image, *TABLES)
    timer.take_turns(plain, *jobs.values())
    for kind, one in jobs.items():
        ours, tables = timer.process(one), timer.process(plain)
        row(f"--write {kind}", ours, "--write tables", tables, f"{1000 * (ours.seconds - tables.seconds):+.0f} ms")


def overhead(work: str, ours: Figure, against: str, theirs: Figure) -> None:
    row(work, ours, against, theirs, f"{ours.seconds / theirs.seconds - 1:+.0%}")


def interfaces(bench: Bench) -> None:
    """Reading and searching through each interface. C++ and Python loop over a batch in one process, the Slicer module
    starts once for each view, and the command line runs views side by side. The module's time leaves out what Slicer
    itself takes to write and load the files. Python's call and the module should add under 10% to a full view."""
    programs, samples, timer = bench.programs, bench.samples, bench.timer
    views = [samples.nrrd(f"view-{number}", *view) for number, view in enumerate(samples.views)]
    sizes = {"Crop": ("crop", samples.crop), "Full view": ("full", samples.full)}
    inputs = {size: ([samples.dicom(*one)], [samples.nrrd(*one)]) for size, one in sizes.items()}
    inputs[f"{BATCH} views"] = bench.batch(), [views[number % len(views)] for number in range(BATCH)]
    for size, (files, volumes) in inputs.items():
        cpp, python = (program("analyze", samples.spacing, *files) for program in (programs.cpp, programs.python))
        command = programs.analyze(files[0] if len(files) == 1 else files[0].parent, *TABLES)
        slicer = programs.slicer(*volumes)
        # The module reads NRRD and writes labels, so its match has to as well.
        same_work = programs.analyze(volumes[0], "--write", "tables,mask") if len(volumes) == 1 else command
        timer.take_turns(cpp, python, command, slicer, same_work)
        row(f"{size}: C++, the calls", timer.call(cpp))
        overhead(f"{size}: Python, the calls", timer.call(python), "C++", timer.call(cpp))
        overhead(f"{size}: command line, process", timer.process(command), "C++, the calls", timer.call(cpp))
        overhead(f"{size}: Slicer module, process", timer.process(slicer), "Command line", timer.process(same_work))


def growth(bench: Bench) -> None:
    """A job against one with ten times as much, on simulated input. The ratio is the growth in time. The first three
    are calls in C++, and the others whole processes."""
    programs, samples, timer = bench.programs, bench.samples, bench.timer
    crops = [(samples.crop, samples.spacing)]
    image = samples.enlarged(1)

    def grow(work: str, figure: Callable[[Job], Figure], make: Callable[[int], Job], amount: int) -> None:
        jobs = make(amount), make(10 * amount)
        # A virtual machine may have to fetch so much memory from its host, which can take longer than the job.
        timer.warm_up(jobs[1])
        timer.take_turns(*jobs)
        small, large = map(figure, jobs)
        results = f"; {small.result} / {large.result}" if small.result else ""
        row(work, small, "Ten times as many", large, f"memory x {large.megabytes / small.megabytes:.1f}{results}")

    def search(path: Path) -> Job:
        return programs.cpp("analyze", SPACING_MM, path)

    def marked(count: int) -> Job:
        return programs.cpp("marked", SPACING_MM, image, samples.outlines(count))

    def cases(count: int) -> Job:
        return programs.analyze(samples.batch(f"crops-{count}", crops, count)[0].parent, *TABLES)

    grow("Pixels of a full view", timer.call, lambda times: search(samples.enlarged(times)), 1)
    grow(f"{CLUSTERS} clusters in a view", timer.call, lambda n: search(samples.with_clusters(n)), CLUSTERS)
    grow("100 calcifications in one finding", timer.call, marked, 100)
    grow("100 cases, each a crop", timer.process, cases, 100)
    grow(f"{ROWS} rows, train", timer.process, lambda rows: programs.train("default", samples.table(rows)), ROWS)


def targets(bench: Bench) -> None:
    """One call of Analyze on the full view with each Highway target that this processor runs. The hash covers every
    candidate cluster's pixels, and each bit of its features and scores."""
    programs, samples, timer = bench.programs, bench.samples, bench.timer
    jobs = {name: programs.cpp("target", samples.spacing, samples.tiff(), name) for name in programs.listed("targets")}
    timer.take_turns(*jobs.values())
    for name, one in jobs.items():
        row(name, timer.call(one))
    if len({timer.call(one).result for one in jobs.values()}) > 1:
        raise CheckFailed("The targets give different findings.")
    print("All give the same findings.")


def goals(bench: Bench) -> None:
    """Our whole processes, which get five times the patience. The ratios that are required and hoped for were set for
    two cores and real views, given with --image. Weka's time counts the JVM's start."""
    programs, samples, timer = bench.programs, bench.samples, bench.timer
    image, spacing, table, batch = samples.tiff(), samples.spacing, samples.table(), bench.batch()[0].parent

    def segmentations(folder: Path) -> tuple[Job, Job]:
        ours = programs.command("segment", image, folder / "ours.tif", "--method", "paper", "--spacing", spacing)
        return ours, programs.baseline(image, folder / "theirs.tif", spacing)

    segment, baseline = segmentations(programs.out)
    tables, everything = (programs.analyze(image, "--spacing", spacing, *more) for more in (TABLES, ()))
    stack, weka = programs.train("stack", table), programs.weka_train("stack", table)
    together, alone = programs.analyze(batch), programs.analyze(batch, "--jobs", 1)
    mixed = samples.archive([ENCODERS[kind] for kind in ARCHIVE_ENCODINGS], ARCHIVE_VIEWS)[0].parent
    analyzed, read = programs.analyze(mixed, *TABLES), programs.read_archive("SimpleITK", mixed)
    few, many = (
        programs.command("evaluate", samples.table(rows), "-o", programs.out / "results") for rows in (2000, 20_000)
    )
    for jobs in [
        (analyzed, read),
        (segment, baseline, tables, everything),
        (stack, weka),
        (together, alone),
        (few, many),
    ]:
        timer.take_turns(*jobs, patience=5 * timer.patience)

    for one in segmentations(image.parent):
        output_of(*one.commands[0])
    a, b = (cv2.imread(str(image.with_name(name)), 0) > 0 for name in ("ours.tif", "theirs.tif"))
    dice = f"; the masks' Dice is {2 * (a & b).sum() / max(1, a.sum() + b.sum()):.4f}"

    for work, ours, against, theirs, required, goal in [
        ("An archive in four encodings, tables only", analyzed, "SimpleITK, reading", timer.process(read), 1, 2),
        ("The paper's segmentation", segment, "The NumPy baseline", timer.process(baseline), 15, 30),
        ("Search, features and scores, tables only", tables, "Its segmentation alone", timer.call(baseline), 4, 8),
        ("The same with all default outputs", everything, "Its segmentation alone", timer.call(baseline), 2, 4),
        (f"Fitting the nine-learner stack, {ROWS} x {FEATURES}", stack, "Weka", timer.process(weka), 100, 200),
        ("evaluate on 20,000 rows", many, "2,000 rows", timer.process(few), 1 / 20, 1 / 10),
        (f"A batch of {BATCH} views, default outputs", together, "--jobs 1", timer.process(alone), 1.8, 1.95),
    ]:
        ratio = theirs.seconds / timer.process(ours).seconds
        verdict = "goal met" if ratio >= goal else "required met" if ratio >= required else "MISSED"
        note = f"required {required}, goal {goal}: {verdict}{dice if ours == segment else ''}"
        row(work, timer.process(ours), against, theirs, note)


SECTIONS = {
    section.__name__.replace("_", "-"): section
    for section in (
        start_up,
        limit,
        filters,
        reading,
        archive,
        features,
        learners,
        evaluation,
        outputs,
        interfaces,
        growth,
        targets,
        goals,
    )
}
