"""Prints what a run found: counts, and the shares of the patterns."""
from collections import Counter

from runs import Result

PATTERNS = ("uniform", "contiguous", "strided", "irregular", "data-dependent", "unknown")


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
