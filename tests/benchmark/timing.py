"""Runs commands, and measures their wall time, CPU time and peak memory."""
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path


class Failure(Exception):
    """A command did not do the work that it is timed for."""


@dataclass(frozen=True)
class Usage:
    wall: float
    cpu: float


Job = Callable[[], Usage]


def run(command: Sequence[str | Path], statuses: Sequence[int] = (0,)) -> str:
    """All that the command prints."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          errors="replace")
    if done.returncode not in statuses:
        raise Failure(f"{command[0]} ended with status {done.returncode}:\n{done.stdout[-2000:]}")
    return done.stdout


def clocks() -> Usage:
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return Usage(time.perf_counter(), sum(part.ru_utime + part.ru_stime for part in used))


def timed(work: Callable[[], object]) -> Usage:
    start = clocks()
    work()
    end = clocks()
    return Usage(end.wall - start.wall, end.cpu - start.cpu)


def best_of(rounds: int, jobs: Sequence[Job]) -> list[Usage]:
    """The least that each job took. They take turns, so that all meet the same load."""
    samples = [[job() for job in jobs] for _ in range(rounds)]
    return [Usage(min(usage.wall for usage in usages), min(usage.cpu for usage in usages))
            for usages in zip(*samples)]


def peak_megabytes(command: Sequence[str | Path], statuses: Sequence[int]) -> float:
    """Of the command's largest process. Python's own children would start at Python's size."""
    with tempfile.NamedTemporaryFile("r") as figures:
        run(["time", "--quiet", "--format=%M", f"--output={figures.name}", *command], statuses)
        return int(figures.read()) * 1024 / 1e6
