"""Runs that are killed, starved of space, changed, or split into shards end as an undisturbed one does."""

import os
import random
import re
import resource
import shutil
import signal
import subprocess
import time

import cv2
import numpy as np
import pytest
from archive import contents, dicom, small_archive, table, tables, tissue
from conftest import BUILD, PROGRAM, ROOT, TOOLS, microcalc

COUNT = 24


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return small_archive(tmp_path_factory.mktemp("resume") / "it's {an} $archive", COUNT)


@pytest.fixture(scope="module")
def undisturbed(archive):
    microcalc("analyze", archive, "-o", archive.parent / "undisturbed", "--write", "all", status=1)
    return archive.parent / "undisturbed"


def start(archive, out, *options):
    return subprocess.Popen([PROGRAM, "analyze", archive, "-o", out, "--write", "all", "--quiet", *options])


def reused(done):
    found = re.search(r"Reusing (\d+)", done.stderr)
    return int(found[1]) if found else 0


def finish(archive, out):
    return reused(microcalc("analyze", archive, "-o", out, "--write", "all", status=1))


def test_twenty_kills(archive, undisturbed, tmp_path):
    chance, out, expected = random.Random(1), tmp_path / "out", contents(undisturbed)
    finished, kills = {}, 0
    while kills < 20:
        with start(archive, out) as run:
            # After a random amount of progress, so that the moments are spread alike on any machine.
            goal = len(finished) + chance.randrange(3)
            while run.poll() is None and len(list(out.glob("*/result.json"))) < goal:
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.05))
            run.kill()
        kills += run.returncode == -signal.SIGKILL
        for folder in out.glob("[!.]*/"):
            assert contents(folder) == contents(undisturbed / folder.name)
            stamp = (folder / "result.json").stat().st_mtime_ns
            assert finished.setdefault(folder.name, stamp) == stamp
        assert all(path.read_bytes() == expected[path.name] for path in out.glob("*.csv"))
        if len(finished) == COUNT and kills < 20:
            assert finish(archive, out) == COUNT and contents(out) == expected
            shutil.rmtree(out)
            finished = {}
    assert finish(archive, out) >= len(finished)
    assert contents(out) == expected


@pytest.mark.parametrize("limit", [0, 300, 4000, 50_000])
def test_files_that_cannot_be_written_whole(archive, undisturbed, tmp_path, limit):
    def restrict():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    out = tmp_path / "out"
    done = microcalc("analyze", archive, "-o", out, "--write", "mask,tables,preview", status=1, preexec_fn=restrict)
    assert "free space" in done.stderr and not list(out.glob("[!.]*"))
    if limit == 300:
        done = microcalc("analyze", archive, "-o", out, "--write", "mask", status=1, preexec_fn=restrict)
        assert "seg.nrrd: cannot be written" in done.stderr
        finish(archive, out)
        assert contents(out) == contents(undisturbed)


def test_a_full_disk(archive, undisturbed, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    private = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*private, "mount", "-t", "tmpfs", "none", disk], capture_output=True).returncode != 0:
        pytest.skip("a small file system cannot be mounted here")
    script = (
        'mount -t tmpfs -o size=16m none "$1" && { "$2" analyze "$3" -o "$1/out" --write all; cp -a "$1/out" "$4"; }'
    )
    out = tmp_path / "out"
    done = subprocess.run([*private, "sh", "-c", script, "sh", disk, PROGRAM, archive, out], capture_output=True)
    assert b"free space" in done.stderr and not (out / "cases.csv").exists()
    assert 0 < len(list(out.glob("[!.]*/"))) == finish(archive, out) < COUNT
    assert contents(out) == contents(undisturbed)


def test_shards_side_by_side_even_when_they_overlap(archive, undisturbed, tmp_path):
    out = tmp_path / "out"
    runs = [start(archive, out, "--jobs", "1", "--shard", shard) for shard in ["1/3", "2/3", "3/3", "2/3", "1/2"]]
    assert [run.wait() for run in runs] == [1, 0, 0, 0, 1] and not list(out.glob("*.csv"))
    assert finish(archive, out) == COUNT and contents(out) == contents(undisturbed)


def test_shards_divide_the_work_evenly(archive, tmp_path):
    parts = []
    for number in [1, 2, 3]:
        out = tmp_path / str(number)
        microcalc("analyze", archive, "-o", out, "--write", "json", "--shard", f"{number}/3", status=int(number == 1))
        parts.append({path.parent.name for path in out.glob("*/result.json")})
    assert [len(part) for part in parts] == [COUNT // 3] * 3 and len(set.union(*parts)) == COUNT


def test_damaged_results_are_made_again(archive, undisturbed, tmp_path):
    out = shutil.copytree(undisturbed, tmp_path / "out")
    (out / "LCC" / "preview.png").unlink()
    (out / "LCC" / "notes.txt").write_text("mine")
    os.truncate(out / "LMLO" / "result.json", 100)
    os.truncate(out / ".microcalc-cases" / "RCC", 0)
    shutil.rmtree(out / "RMLO")
    assert finish(archive, out) == COUNT - 4
    assert contents(out) == contents(undisturbed) | {"LCC/notes.txt": b"mine"}
    assert reused(microcalc("analyze", archive, "-o", out, "--write", "tables", status=1)) == COUNT
    assert (out / "LCC" / "seg.dcm").exists()


def test_whatever_a_result_depends_on_is_watched(tmp_path):
    image, out = dicom(tmp_path / "a.dcm", tissue()), tmp_path / "out"
    cv2.imwrite(str(tmp_path / "roi.png"), np.ones((360, 400), np.uint8))
    (tmp_path / "b.raw").write_bytes(tissue().tobytes())
    (tmp_path / "b.mhd").write_text(
        "NDims = 2\nDimSize = 400 360\nElementSpacing = 0.1 0.1\nElementType = MET_USHORT\nElementDataFile = b.raw\n"
    )
    listing = tmp_path / "m.csv"
    listing.write_text("image,roi,spacing\na.dcm\nb.mhd\na.dcm,roi.png\n")

    def run(*options, **how):
        return reused(microcalc("analyze", listing, "-o", out, "--write", "tables", *options, **how))

    assert [run(), run("--jobs", 1, "--time-limit", 500)] == [0, 3]
    before = image.stat()
    dicom(image, tissue(centres=[]))
    os.utime(image, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert image.stat().st_size == before.st_size and run() == 1 and table(out / "cases.csv").clusters[0] == 0
    (tmp_path / "b.raw").write_bytes(tissue(1).tobytes())
    assert run() == 2
    cv2.imwrite(str(tmp_path / "roi.png"), np.eye(360, 400, dtype=np.uint8))
    assert run() == 2
    listing.write_text("image,roi,spacing,label\na.dcm,,0.09\nb.mhd,,,benign\na.dcm,roi.png\n")
    assert run() == 2 and table(out / "cases.csv").label[1] == "benign"
    for options in [["--min-confidence", 0.4], ["--weight", 0.2], ["--spacing", 0.08, "--override-spacing"]]:
        assert [run(*options), run()] == [0, 0]

    # Another build of the library that holds the detector.
    library = next((BUILD / "lib").glob("libMicrocalcification.so.*.*.*"))
    build = (BUILD / "src" / "BuildId.inc").read_bytes().strip(b'"\n')
    (tmp_path / library.stem).write_bytes(library.read_bytes().replace(build, build[::-1]))
    assert run(env=os.environ | {"LD_PRELOAD": str(tmp_path / library.stem)}) == 0


def test_the_build_id_follows_each_source_and_model(tmp_path):
    ids = set()
    for name in ["include/a.h", "src/deep/b.cxx", "apps/c.cxx", "models/d.model"] * 2:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(str(len(ids)))
        script = ROOT / "cmake" / "BuildId.cmake"
        subprocess.run(["cmake", f"-DROOT={tmp_path}", f"-DOUTPUT={tmp_path}/id", "-P", script], check=True)
        ids.add((tmp_path / "id").read_text())
    assert len(ids) == 8


def test_a_model_is_known_by_its_content(tmp_path):
    dicom(tmp_path / "a.dcm", tissue())
    rows = "".join(f'a.dcm,"box:{20 * n},100,90,90",{["benign", "malignant"][n % 2]}\n' for n in range(10))
    (tmp_path / "m.csv").write_text("image,roi,label\n" + rows)
    microcalc("features", "m.csv", "-o", "f.csv", cwd=tmp_path)
    counts = []
    for learner in ["bayes", "bayes", "knn"]:
        microcalc("train", "f.csv", "--learner", learner, "-o", "model", cwd=tmp_path)
        counts.append(reused(microcalc("analyze", "a.dcm", "--model", "model", "-o", "out", cwd=tmp_path)))
    assert counts == [0, 1, 0]


def test_a_users_file_in_the_way_fails_one_case(tmp_path):
    images, out = [dicom(tmp_path / f"{name}.dcm", tissue()) for name in "abcd"], tmp_path / "out"
    (out / "a").mkdir(parents=True)
    (out / "a" / "result.json").write_text("mine")
    (out / "b").write_text("mine")
    (tmp_path / "elsewhere").mkdir()
    (out / "c").symlink_to(tmp_path / "elsewhere")
    microcalc("analyze", *images, "-o", out, status=1)
    assert list(table(out / "cases.csv").status) == ["failed", "failed", "failed", "ok"]
    assert (out / "a" / "result.json").read_text() == (out / "b").read_text() == "mine"
    assert not contents(tmp_path / "elsewhere")

    (tmp_path / "m.csv").write_text("image,mask\nd.dcm,out/d/calcifications.seg.nrrd\n")
    assert "own input" in microcalc("analyze", tmp_path / "m.csv", "-o", out, status=1).stderr


def test_snakemake_takes_a_path_that_looks_like_a_number_to_a_cluster(tmp_path):
    small_archive(tmp_path / "2024_01", 4)
    config = ["input=2024_01", "output=007", "shards=1", "retries=0", f"microcalc={PROGRAM}", "options=--write tables"]
    cluster = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", "bash", "--jobs", "1", "--cores", "2"]
    command = [
        TOOLS / "snakemake",
        "-s",
        ROOT / "workflow" / "Snakefile",
        *cluster,
        "--seconds-between-status-checks",
        "1",
    ]
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = subprocess.run([*command, "--config", *config], cwd=tmp_path, capture_output=True, env=environment)
    assert done.returncode == 0, done.stderr.decode()
    assert len(table(tmp_path / "007" / "cases.csv")) == 5


def test_snakemake_retries_and_gives_the_tables_of_one_run(archive, undisturbed, tmp_path):
    flaky = tmp_path / "flaky program"
    flaky.write_text(f'#!/bin/sh\ncase "$*" in *2/2) mkdir crashed && kill -9 $$;; esac\nexec "{PROGRAM}" "$@"\n')
    flaky.chmod(0o755)
    config = [f"input={archive}", "output=my results", "shards=2", "jobs=1", "retries=1", f"microcalc={flaky}"]
    command = [TOOLS / "snakemake", "-s", ROOT / "workflow" / "Snakefile", "--cores", "2", "--config", *config]
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = subprocess.run([*command, "options=--write tables"], cwd=tmp_path, capture_output=True, env=environment)
    assert done.returncode == 0 and f"Reusing {COUNT} ".encode() in done.stderr, done.stderr.decode()
    assert (tmp_path / "crashed").exists() and tables(tmp_path / "my results") == tables(undisturbed)
