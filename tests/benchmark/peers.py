"""Time cllint beside its peers, and compare the ratios with their targets."""
import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import shapes
import tools
from packages import HASHCAT_MACROS, PACKAGES, fetch
from timing import Failure, best_of, timed

GROWTH = 10
MOST_GROWTH = 12


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    other: float
    unit: str
    target: float | None = None  # the highest ratio that meets it

    @property
    def is_missed(self) -> bool:
        return self.target is not None and self.ours > self.target * self.other

    def __str__(self) -> str:
        digits = 3 if self.unit == "s" else 0
        figures = "".join(f"{figure:8.{digits}f} {self.unit:2}"
                          for figure in (self.ours, self.other))
        word = "MISSED" if self.is_missed else "met"
        verdict = f"{self.target:8.3g}  {word}" if self.target else ""
        return f"{self.work:58}{figures}{self.ours / self.other:7.2f}{verdict}"


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def darktable(options: argparse.Namespace, _scratch: Path) -> Iterator[Row]:
    folder = fetch(PACKAGES["darktable"], options.corpus)
    files = sorted(folder.rglob("*.cl"))
    # On a shared machine, one run of a second can take half as long again as the next.
    ours, on_two, tidy = best_of(options.rounds * 5, [
        partial(tools.cllint, [folder]), partial(tools.cllint, [folder], jobs=2),
        partial(tools.clang_tidy, files)])
    parse, loop, cppcheck = best_of(options.rounds, [
        partial(tools.Libclang().parse, files), partial(tools.clang_loop, files),
        partial(tools.cppcheck, files)])
    yield Row("darktable, CPU: one clang-tidy process", ours.cpu, tidy.cpu, "s", .8)
    yield Row("darktable, CPU: a clang -fsyntax-only for each file", ours.cpu, loop.cpu, "s")
    yield Row("darktable, CPU: cppcheck", ours.cpu, cppcheck.cpu, "s")
    yield Row("darktable, CPU: one libclang parse of each file", ours.cpu, parse.cpu, "s", 5)
    yield Row("darktable on two cores, wall: on one", on_two.wall, ours.wall, "s", 1 / 1.8)
    yield Row("darktable, a worker's peak memory: the limit", tools.cllint_megabytes([folder]),
              250, "MB", 1)


def hashcat(options: argparse.Namespace, _scratch: Path) -> Iterator[Row]:
    package = PACKAGES["hashcat-data"]
    files = sorted(fetch(package, options.corpus).rglob("m*.cl"))[::options.every]
    macros = [f"-D{macro}" for macro in HASHCAT_MACROS] + [f"-I{files[0].parent}"]
    megabytes: list[float] = []
    clang = tools.clang_loop(files, macros)
    ours = timed(lambda: megabytes.append(tools.cllint_megabytes(files, macros)))
    yield Row(f"hashcat, {len(files)} files, CPU: clang -fsyntax-only", ours.cpu, clang.cpu, "s", 2)
    yield Row("hashcat, a worker's peak memory: the limit", megabytes[0], 1000, "MB", 1)


def small(options: argparse.Namespace, scratch: Path) -> Iterator[Row]:
    files = [write(scratch / "small.cl", shapes.many_kernels(2))]
    ours, clang = best_of(options.rounds * 10,
                          [partial(tools.cllint, files), partial(tools.clang_loop, files)])
    yield Row("one small file, wall: clang -fsyntax-only", ours.wall, clang.wall, "s", 1.5)


def grown(work: str, rounds: int, more: Path, fewer: Path,
          most_memory: float = MOST_GROWTH) -> Iterator[Row]:
    large, little = best_of(rounds, [partial(tools.cllint, [path]) for path in (more, fewer)])
    yield Row(f"{GROWTH} x {work}, CPU", large.cpu, little.cpu, "s", MOST_GROWTH)
    yield Row(f"{GROWTH} x {work}, peak memory", tools.cllint_megabytes([more]),
              tools.cllint_megabytes([fewer]), "MB", most_memory)


def growth(options: argparse.Namespace, scratch: Path) -> Iterator[Row]:
    sizes = (options.size * GROWTH, options.size)
    for work, text in shapes.SHAPES.items():
        more, fewer = (write(scratch / f"{size}.cl", text(size)) for size in sizes)
        yield from grown(work, options.rounds, more, fewer)


def files(options: argparse.Namespace, scratch: Path) -> Iterator[Row]:
    more, fewer = scratch / "more", scratch / "fewer"
    for folder, count in ((more, options.size * GROWTH // 4), (fewer, options.size // 4)):
        for number in range(max(count, 1)):
            write(folder / f"{number}.cl", shapes.many_kernels(2))
    yield from grown("files", options.rounds, more, fewer, most_memory=1.1)


PARTS = {part.__name__: part for part in (darktable, hashcat, small, growth, files)}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(PARTS),
                        help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--rounds", type=positive, default=3, metavar="N",
                        help="the best of this many runs counts (default: 3)")
    parser.add_argument("--size", type=positive, default=200, metavar="N",
                        help="kernels or statements in the smaller input (default: 200)")
    parser.add_argument("--every", type=positive, default=30, metavar="N",
                        help="take every Nth file of hashcat (default: 30)")
    parser.add_argument("--corpus", type=Path, default=tools.BUILD / "corpus", metavar="FOLDER",
                        help="where the packages are fetched to (default: build/corpus)")
    options = parser.parse_args()
    for name in options.parts:
        if name not in PARTS:
            parser.error(f"unknown part '{name}'")
    return options


def main() -> int:
    options = parse_options()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    print(f"{'':58}{'cllint':>8}{'against':>11}{'ratio':>10}{'target':>8}")
    any_missed = False
    try:
        with tempfile.TemporaryDirectory() as scratch:
            for name in options.parts:
                for row in PARTS[name](options, Path(scratch)):
                    print(row, flush=True)
                    any_missed |= row.is_missed
    except Failure as failure:
        print(f"bench: {failure}", file=sys.stderr)
        return 2
    return int(any_missed)


if __name__ == "__main__":
    sys.exit(main())
