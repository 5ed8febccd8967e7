"""Runs jobs in turns, each in a process of its own, and measures their time and memory."""

import re
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

Command = tuple[object, ...]


class JobFailed(Exception):
    pass


@dataclass(frozen=True)
class Job:
    """Commands that run one after another. One may print the time of a call inside it, and a line about its result."""

    commands: tuple[Command, ...]
    clock: str = r"^seconds: (\S+)"


def job(*words: object) -> Job:
    return Job((words,))


@dataclass(frozen=True)
class Figure:
    seconds: float
    megabytes: float
    runs: int
    result: str


@dataclass(frozen=True)
class Run:
    process_seconds: float
    call_seconds: float | None
    megabytes: float
    result: str


def output_of(*words: object) -> str:
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True)
    # Weka reports a failure and still ends with status 0.
    if done.returncode != 0 or "Exception" in done.stderr:
        raise JobFailed(f"{' '.join(map(str, words))}\n{done.stderr}")
    return done.stdout


class Timer:
    """Remembers its runs, so that a job which several sections show is not run again for each."""

    def __init__(self, scratch: Path, rounds: int, patience: float) -> None:
        self.out = scratch / "out"
        """Where jobs write. It is emptied before each, so that nothing is reused."""
        self.patience = patience
        self._rounds = rounds
        self._memory = scratch / "memory"
        self._runs: dict[Job, list[Run]] = {}

    def take_turns(self, *jobs: Job, patience: float | None = None) -> None:
        """Runs each job for the set number of rounds, or until it has used so many seconds."""
        for turn in range(self._rounds):
            for one in jobs:
                runs = self._runs.setdefault(one, [])
                used = sum(run.process_seconds for run in runs)
                if not runs or (len(runs) <= turn and used < (patience or self.patience)):
                    runs.append(self._run(one))

    def warm_up(self, one: Job) -> None:
        """Runs a job, and does not count that run."""
        self._run(one)

    def process(self, one: Job) -> Figure:
        """The median time from start to exit."""
        return self._figure(one, [run.process_seconds for run in self._runs[one]])

    def call(self, one: Job) -> Figure:
        """The median of the times that the job printed."""
        return self._figure(one, [run.call_seconds for run in self._runs[one] if run.call_seconds is not None])

    def _figure(self, one: Job, seconds: list[float]) -> Figure:
        runs = self._runs[one]
        return Figure(statistics.median(seconds), max(run.megabytes for run in runs), len(runs), runs[0].result)

    def _run(self, one: Job) -> Run:
        shutil.rmtree(self.out, ignore_errors=True)
        self.out.mkdir()
        seconds, kibibytes, printed = 0.0, 0, ""
        for command in one.commands:
            start = time.perf_counter()
            # A child of this process would count our memory as its own, and a child of `time` does not.
            printed = output_of("/usr/bin/time", "-f", "%M", "-o", self._memory, *command)
            seconds += time.perf_counter() - start
            kibibytes = max(kibibytes, int(self._memory.read_text()))
        call = re.search(one.clock, printed, re.MULTILINE)
        result = re.search(r"^result: (.*)", printed, re.MULTILINE)
        return Run(seconds, float(call[1]) if call else None, kibibytes * 1024 / 1e6, result[1] if result else "")
