"""Prints what a run found: counts, the shares of the patterns, and samples to read."""
import random
from collections import Counter

from runs import Result, describe

PATTERNS = ("uniform", "contiguous", "strided", "irregular", "data-dependent", "unknown")
CONTEXT_LINES = 8


def print_counts(name: str, results: list[Result]) -> None:
    kernels = [kernel for result in results for kernel in result.kernels]
    analysed = sum(kernel["analyzed"] for kernel in kernels)
    compiling = sum(result.compiles for result in results)
    print(f"{name}: {len(results)} files, {compiling} compile; "
          f"{analysed} of {len(kernels)} kernels analysed")
    rules = Counter(finding["rule"] for result in results for finding in result.findings)
    for rule, count in sorted(rules.items()):
        print(f"  {count:6} {rule}")
    for result in results:
        if result.failure:
            print(f"  FAILED {result.path}: {result.failure}")


def print_patterns(results: list[Result]) -> None:
    counts = Counter(access["pattern"] for result in results if result.compiles
                     for kernel in result.kernels for access in kernel["accesses"]
                     if access["space"] == "global")
    print(f"\nPatterns of the {counts.total()} global accesses in files that compile:")
    for pattern in PATTERNS:
        print(f"  {pattern:15}{counts[pattern]:7}{counts[pattern] / max(counts.total(), 1):8.1%}")


def print_sample(results: list[Result], rule: str, size: int, seed: int) -> None:
    found = [(result, finding) for result in results for finding in result.findings
             if finding["rule"] == rule]
    sample = random.Random(seed).sample(found, min(size, len(found)))
    print(f"\n{len(sample)} of {len(found)} {rule} findings, drawn with seed {seed}:")
    for result, finding in sample:
        print(f"\n{result.path.parent}/{describe(finding)}")
        lines = (result.path.parent / finding["path"]).read_text(errors="replace").split("\n")
        line = finding["line"]
        for number in range(max(line - CONTEXT_LINES, 1), min(line + 2, len(lines)) + 1):
            print(f"{'>' if number == line else ' '}{number:6} | {lines[number - 1]}")
        for note in finding["notes"]:
            print(f"  note, line {note['line']}: {note['message']}")
