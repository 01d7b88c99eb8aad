"""Runs the sanitizer build, and says whether a failure is ours or Clang's."""
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

SECONDS_FOR_A_FILE = 120
# The sanitizer keeps its own signal handlers, so that even an overflowed stack is printed.
ASAN_OPTIONS = ("handle_segv=2:handle_abort=1:handle_sigill=1:handle_sigtrap=1:"
                "quarantine_size_mb=32")
REPORT = re.compile(r"^.*(runtime error: |ERROR: \w+Sanitizer|-(CRITICAL|WARNING) \*\*).*", re.M)
WORKER_END = re.compile(r"cannot lint '(.*?)': (its worker|it took longer|it needed more).*")
FRAME = re.compile(r"^ +#\d+ .*", re.M)
LIBRARY_FRAME = re.compile(r"\.so[.\d]*\+0x|libsanitizer|sysdeps|\./\w+/\w+\.c:\d+$")


@dataclass
class Failure:
    cause: str
    errors: str  # all of standard error
    names: list[str]  # of the files that a worker did not survive
    was_survived: bool  # by the parent process


def find_failure(command: list[str], folder: Path, stack_depth: int) -> Failure | None:
    """The stack of each allocation is kept to `stack_depth` frames, which is most of the cost."""
    environment = os.environ | {"ASAN_OPTIONS": f"{ASAN_OPTIONS}:malloc_context_size={stack_depth}",
                                "UBSAN_OPTIONS": "print_stacktrace=1"}
    try:
        run = subprocess.run([*command, f"--timeout={SECONDS_FOR_A_FILE}"], cwd=folder,
                             env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                             text=True, errors="replace", timeout=SECONDS_FOR_A_FILE * len(command))
    except subprocess.TimeoutExpired:
        return Failure("the parent process hangs", "", [], False)
    sign = REPORT.search(run.stderr) or WORKER_END.search(run.stderr)
    if not sign and run.returncode in (0, 1):
        return None
    names = [end[1] for end in WORKER_END.finditer(run.stderr)]
    return Failure(sign[0] if sign else f"exit status {run.returncode}", run.stderr, names,
                   run.returncode == 2 and bool(names))


def clang_fails_too(path: Path, includes: Path) -> bool:
    command = ["clang-19", "-target", "spir64", "-cl-std=CL2.0", "-fno-crash-diagnostics", "-S",
               "-emit-llvm", "-o", os.devnull, f"-I{includes}", str(path)]
    try:
        run = subprocess.run(command, capture_output=True, timeout=SECONDS_FOR_A_FILE)
    except subprocess.TimeoutExpired:
        return True
    return run.returncode < 0 or b"frontend command failed" in run.stderr


def is_clangs(failure: Failure, path: Path, includes: Path) -> bool:
    """A crash inside a library is still ours if we gave it a bad handle, so only a crash in
    Clang's parser is excused by its stack, and any other failure only if Clang alone has it."""
    if not failure.was_survived:
        return False
    for frame in FRAME.findall(failure.errors):
        if "clang_parseTranslationUnit" in frame:
            return True
        if not LIBRARY_FRAME.search(frame):
            break
    return clang_fails_too(path, includes)
