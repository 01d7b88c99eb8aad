"""Damage real files at random, and look for a crash, a hang or a sanitizer report in cllint."""
import argparse
import os
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from blame import Failure, find_failure, is_clangs
from injuries import injure
from packages import PACKAGES, fetch

BUILD = Path(__file__).resolve().parents[2] / "build"
MODES = (("--diff", "--unsafe-fixes"), ("--diff", "--enable=all"), ("--format=json",),
         ("--accesses", "--arguments", "--enable=all"), ("--format=html", "--device=g80"),
         ("--format=sarif", "--enable=all", "--device=cpu"), ("--format=markdown", "--no-guess"),
         ("--enable=all",))


@dataclass
class Batch:
    """Damaged copies of files from one folder, which go to one process."""
    folder: Path
    origin: Path
    names: list[str]
    command: list[str]

    def failures(self, names: list[str]) -> Iterator[tuple[list[str], Failure]]:
        """Each failure with the files that it takes. A leak names no file, so halves are tried."""
        is_alone = len(names) == 1
        failure = find_failure(self.command + names, self.folder, 30 if is_alone else 2)
        if not failure:
            return
        named = [name for name in names if name in failure.names]
        parts = ([[name] for name in named] + [[name for name in names if name not in named]]
                 if named else [names[:len(names) // 2], names[len(names) // 2:]])
        narrowed = [] if is_alone else [
            found for part in parts if part for found in self.failures(part)]
        yield from narrowed or [(names, failure)]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev damage", description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER",
                        help="each gets an equal share (default: the packages of ./dev corpus)")
    parser.add_argument("--count", type=int, default=10000, metavar="N",
                        help="of damaged files (default: 10000)")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument("--batch-size", type=int, default=50, metavar="N",
                        help="files for each process (default: 50)")
    parser.add_argument("--batch", type=int, action="append", metavar="N",
                        help="run only this batch; may be repeated")
    parser.add_argument("--pattern", default="*.cl", help="of the files' names (default: *.cl)")
    parser.add_argument("--largest", type=int, default=16000, metavar="BYTES",
                        help="leave out larger files (default: 16000)")
    parser.add_argument("--keep", type=Path, default=BUILD / "damage", metavar="FOLDER",
                        help="for the batches that fail (default: build/damage)")
    return parser.parse_args()


def find_originals(folder: Path, options: argparse.Namespace) -> list[Path]:
    paths = sorted(path.resolve() for path in folder.rglob(options.pattern)
                   if path.is_file() and path.stat().st_size <= options.largest)
    if not paths:
        raise FileNotFoundError(f"'{folder}' has no small file that matches {options.pattern}")
    return paths


def write_batch(number: int, originals: list[Path], options: argparse.Namespace) -> Batch:
    """A batch depends only on the seed, its number and the originals."""
    random = Random(f"{options.seed}/{number}")
    origin = random.choice(originals).parent
    siblings = [path for path in originals if path.parent == origin]
    program = Path(os.environ.get("CLLINT", BUILD / "sanitize" / "cllint")).resolve()
    batch = Batch(options.keep.resolve() / f"{options.seed}-{number}", origin, [],
                  [str(program), "--jobs=1", f"-I{origin}", *random.choice(MODES)])
    if not any(path.suffix == ".cl" for path in siblings):
        batch.command += sorted(map(str, origin.glob("*.cl")))  # host code needs its kernels
    batch.folder.mkdir(parents=True, exist_ok=True)
    for index in range(min(options.batch_size, options.count - number * options.batch_size)):
        original = random.choice(siblings)
        batch.names.append(f"{index}-{original.name}")
        (batch.folder / batch.names[-1]).write_bytes(injure(original.read_bytes(), random))
    return batch


def run_batch(batch: Batch) -> Counter[str]:
    counts = Counter(files=len(batch.names))
    for names, failure in batch.failures(batch.names):
        is_excused = len(names) == 1 and is_clangs(failure, batch.folder / names[0], batch.origin)
        owner = "Clang" if is_excused else "cllint"
        counts[owner] += 1
        (batch.folder / f"{names[0]}.log").write_text(failure.errors)
        print(f"in {owner}: {failure.cause}\n  cd {shlex.quote(str(batch.folder))} && "
              f"{shlex.join(batch.command + names)}", flush=True)
    if len(counts) == 1:
        shutil.rmtree(batch.folder)
    return counts


def main() -> int:
    options = parse_options()
    folders = options.folders or [fetch(package, BUILD / "corpus")
                                  for package in PACKAGES.values() if package.by_default]
    shares = [find_originals(folder, options) for folder in folders]
    counts: Counter[str] = Counter()
    for number in options.batch or range(-(-options.count // options.batch_size)):
        counts += run_batch(write_batch(number, shares[number % len(shares)], options))
        print(f"batch {number}: {counts['files']} files so far, {counts['cllint']} failures in "
              f"cllint, {counts['Clang']} in Clang", flush=True)
    return int(counts["cllint"] > 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"damage: {error}", file=sys.stderr)
        sys.exit(2)
