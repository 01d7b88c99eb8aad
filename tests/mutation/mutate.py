#!/usr/bin/env python3
"""Removes each barrier of correct kernels in turn, and holds cllint's races against Oclgrind's."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from launch import simulation_of

HERE = Path(__file__).resolve().parent
RULES = frozenset((HERE / "rules.txt").read_text().split())
BARRIER = re.compile(r"\bbarrier\([^()]*\)")
REQUIRED_PERCENT = 90
TIMEOUT_SECONDS = 120


class ToolFailure(Exception):
    """A tool gave no verdict, which must not pass for a clean one."""


@dataclass
class Verdict:
    oclgrind_says: str
    cllint_rules: set[str]

    @property
    def has_race(self) -> bool:
        return "data race" in self.oclgrind_says


@dataclass
class Tally:
    faulty_originals: list[str] = field(default_factory=list)
    found: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)
    unconfirmed: list[str] = field(default_factory=list)
    harmless: list[str] = field(default_factory=list)


def run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True,
                          timeout=TIMEOUT_SECONDS)


def ask_oclgrind(path: Path) -> str:
    path.with_suffix(".sim").write_text(simulation_of(path))
    # Without optimisation, the accesses that race are those of the source.
    result = run(["oclgrind-kernel", "--data-races", "--build-options", "-cl-opt-disable",
                  f"{path.stem}.sim"], path.parent)
    if result.returncode != 0:
        raise ToolFailure(f"Oclgrind failed on {path.name}:\n{result.stderr}")
    return result.stderr.strip()


def ask_cllint(cllint: Path, path: Path) -> set[str]:
    result = run([str(cllint), "--format", "json", path.name], path.parent)
    if result.returncode not in (0, 1):
        raise ToolFailure(f"cllint failed on {path.name}:\n{result.stderr}")
    report = json.loads(result.stdout)
    if [kernel["analyzed"] for kernel in report["files"][0]["kernels"]] != [True]:
        raise ToolFailure(f"cllint did not analyse the kernel of {path.name}")
    return {finding["rule"] for finding in report["findings"]} & RULES


def examine(cllint: Path, name: str, source: str) -> Verdict:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(source)
        return Verdict(ask_oclgrind(path), ask_cllint(cllint, path))


def mutants_of(source: str) -> Iterator[tuple[int, str]]:
    """Yields the line of each barrier, and the source without it."""
    for barrier in BARRIER.finditer(source):
        before, after = source[:barrier.start()], source[barrier.end():]
        yield before.count("\n") + 1, before + after


def add_kernel(tally: Tally, cllint: Path, path: Path) -> None:
    source = path.read_text()
    original = examine(cllint, path.name, source)
    faults = sorted(original.cllint_rules) + original.oclgrind_says.splitlines()[:1]
    if faults:
        tally.faulty_originals.append(f"{path.name}: {', '.join(faults)}")
    for line, mutant in mutants_of(source):
        verdict = examine(cllint, path.name, mutant)
        if "data-race" in verdict.cllint_rules:
            outcomes = tally.found if verdict.has_race else tally.unconfirmed
        else:
            outcomes = tally.missed if verdict.has_race else tally.harmless
        outcomes.append(f"{path.name}:{line}")


def conclude(tally: Tally, kernel_count: int) -> bool:
    """Prints the figures, and says whether they pass."""
    for label, places in (("faulty original", tally.faulty_originals), ("missed", tally.missed),
                          ("only cllint sees a race", tally.unconfirmed)):
        for place in places:
            print(f"{label}: {place}")
    racy = len(tally.found) + len(tally.missed)
    percent = 100 * len(tally.found) / racy if racy else 0
    print(f"{kernel_count} originals, {len(tally.faulty_originals)} with a finding")
    print(f"{racy + len(tally.unconfirmed) + len(tally.harmless)} mutants, "
          f"{racy} with a race in Oclgrind")
    print(f"cllint reports {len(tally.found)} of those: {percent:.1f}% "
          f"({REQUIRED_PERCENT}% required)")
    return percent >= REQUIRED_PERCENT and not tally.faulty_originals


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cllint", type=Path, default=HERE.parents[1] / "build" / "cllint")
    parser.add_argument("kernels", nargs="*", type=Path, help="by default, all of kernels/")
    options = parser.parse_args()
    kernels = options.kernels or sorted(HERE.glob("kernels/*.cl"))
    tally = Tally()
    try:
        for path in kernels:
            add_kernel(tally, options.cllint.resolve(), path)
    except (ToolFailure, OSError, ValueError, subprocess.TimeoutExpired) as error:
        print(f"mutate: {path.name}: {error}", file=sys.stderr)
        return 2
    return 0 if conclude(tally, len(kernels)) else 1


if __name__ == "__main__":
    sys.exit(main())
