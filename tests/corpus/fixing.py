"""Runs --fix on a copy of a package, and holds the result against the original with Clang."""
import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from packages import Package
from runs import Result, describe, lint_package

REQUIRED_SHARE = 0.9
WARNING = re.compile(r"^(.*?:\d+):\d+: warning: .*?(\[-W.*\])?$", re.MULTILINE)
ATTRIBUTES_AND_METADATA = re.compile(
    r"^(?:!|attributes |;).*\n|,? ![\w.]+ !\d+| #\d+"
    r"| (?:readonly|readnone|writeonly|nocapture|noalias|noundef|nonnull)\b", re.MULTILINE)


@dataclass(frozen=True)
class Compiled:
    warnings: Counter[tuple[str, str]]  # by line and option
    ir: str


@dataclass(frozen=True)
class Outcome:
    findings: int  # of missing-const, before
    left: list[str]
    faults: list[str]


def compile_file(path: Path, options: tuple[str, ...]) -> Compiled | None:
    command = ["clang-19", "-x", "cl", "-O2", "-target", "spir64", "-Wall", "-Wextra", "-S",
               "-emit-llvm", "-o", "-", *options, path.name]
    run = subprocess.run(command, cwd=path.parent, capture_output=True, text=True,
                         errors="replace")
    if run.returncode:
        return None
    return Compiled(Counter(WARNING.findall(run.stderr)),
                    ATTRIBUTES_AND_METADATA.sub("", run.stdout))


def compare(original: Result, fixed: Result) -> list[str] | None:
    """What the fixes broke; None if the original does not compile."""
    before = compile_file(original.path, original.build_options)
    if before is None:
        return None
    after = compile_file(fixed.path, fixed.build_options)
    if after is None:
        return [f"{original.path.name}: no longer compiles"]
    faults = [f"{place}: new warning {option}"
              for place, option in after.warnings - before.warnings]
    return faults + [f"{original.path.name}: its IR differs"] * (after.ir != before.ir)


def fix_all(program: Path, results: list[Result], timeout: float) -> list[str]:
    """One file at a time, as they share headers. Returns the failures."""
    failures = []
    for result in results:
        command = [str(program), "--fix", result.path.name, "--", *result.build_options]
        run = subprocess.run(command, cwd=result.path.parent, capture_output=True, text=True,
                             errors="replace", timeout=timeout)
        if run.returncode not in (0, 1):
            failures.append(f"{result.path.name}: --fix failed: {run.stderr[:200]!r}")
    return failures


def contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def missing_const(results: list[Result]) -> set[str]:
    """A finding in a shared header counts once."""
    return {f"{result.path.parent.name}/{describe(finding)}" for result in results
            for finding in result.findings if finding["rule"] == "missing-const"}


def new_errors(original: Result, fixed: Result) -> list[str]:
    """Clang alone refuses a file that needs guesses, so cllint's own errors are compared too."""
    before, after = (sum(finding["severity"] == "error" for finding in result.findings)
                     for result in (original, fixed))
    is_worse = after > before or (fixed.failure and not original.failure)
    return [f"{original.path.name}: cllint has a new error"] if is_worse else []


def check_package(program: Path, package: Package, folder: Path, timeout: float) -> Outcome:
    originals = lint_package(program, package, folder, timeout)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch) / folder.name))
        copies = [Result(copy / result.path.relative_to(folder), result.build_options, {})
                  for result in originals]
        faults = fix_all(program, copies, timeout)
        once = contents(copy)
        faults += fix_all(program, copies, timeout)
        faults += [f"{path.name}: a second run changed it"
                   for path, text in contents(copy).items() if text != once[path]]
        fixed = lint_package(program, package, copy, timeout)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            compared = [some for some in pool.map(compare, originals, fixed) if some is not None]
    faults += [fault for some in (*compared, *map(new_errors, originals, fixed)) for fault in some]
    outcome = Outcome(len(missing_const(originals)), sorted(missing_const(fixed)), faults)

    changed = sum(text != once[path] for path, text in contents(folder).items())
    print(f"{package.name}: {changed} files changed; {len(compared)} of {len(originals)} compile "
          f"with Clang alone and were compared; {len(faults)} faults; "
          f"{len(outcome.left)} of {outcome.findings} missing-const findings left",
          *(f"FAULT {fault}" for fault in faults), *outcome.left, sep="\n  ", flush=True)
    return outcome


def print_verdict(outcomes: list[Outcome]) -> bool:
    """True if nothing broke, and enough was fixed."""
    findings = sum(outcome.findings for outcome in outcomes)
    gone = findings - sum(len(outcome.left) for outcome in outcomes)
    share = gone / findings if findings else 1.0
    print(f"\n{gone} of {findings} missing-const findings are gone ({share:.1%}); "
          f"{REQUIRED_SHARE:.0%} are required")
    return share >= REQUIRED_SHARE and not any(outcome.faults for outcome in outcomes)
