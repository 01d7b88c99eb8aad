"""Holds cllint's read-only arguments against the attributes that LLVM infers at -O1."""
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from runs import Result

KERNEL = re.compile(r'^define [^@\n]*spir_kernel [^@\n]*@"?([\w.$]+)"?\((.*)$', re.MULTILINE)
GLOBAL_POINTER = re.compile(r"ptr addrspace\(1\)([^%,]*)%([\w.$]+)")


@dataclass(frozen=True)
class Verdict:
    place: str
    access: str
    llvm_read_only: bool

    @property
    def cllint_read_only(self) -> bool:
        return self.access in ("read", "none")


def llvm_read_only(result: Result) -> dict[tuple[str, str], bool]:
    """By kernel and argument name; empty if the file does not compile."""
    command = ["clang-19", "-x", "cl", "-O1", "-target", "spir64", "-fno-discard-value-names",
               "-w", "-S", "-emit-llvm", "-o", "-", *result.build_options, result.path.name]
    run = subprocess.run(command, cwd=result.path.parent, capture_output=True, text=True,
                         errors="replace")
    return {(kernel, name): bool({"readonly", "readnone"} & set(attributes.split()))
            for kernel, parameters in KERNEL.findall(run.stdout)
            for attributes, name in GLOBAL_POINTER.findall(parameters)}


def verdicts_of(result: Result) -> list[Verdict]:
    # An argument that cllint does not report at all must count against it.
    reported = {(kernel["name"], argument["name"]): argument["access"]
                for kernel in result.kernels for argument in kernel["arguments"]}
    return [Verdict(f"{result.path.name}: {kernel}({name})",
                    reported.get((kernel, name), "not reported"), read_only)
            for (kernel, name), read_only in llvm_read_only(result).items()]


def print_comparison(results: list[Result]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = [verdict for some in pool.map(verdicts_of, results) for verdict in some]
    by_llvm = [verdict for verdict in verdicts if verdict.llvm_read_only]
    missed = [verdict for verdict in by_llvm if not verdict.cllint_read_only]
    beyond = [v for v in verdicts if v.cllint_read_only and not v.llvm_read_only]
    agreed = len(by_llvm) - len(missed)

    print(f"\nOf {len(verdicts)} global pointer arguments, LLVM calls {len(by_llvm)} read-only.")
    print(f"cllint calls {agreed} of those read or none ({agreed / max(len(by_llvm), 1):.1%}).")
    for title, disagreements in (("LLVM", missed), ("cllint", beyond)):
        print(f"\nRead-only for {title} alone: {len(disagreements)}")
        for verdict in disagreements:
            print(f"  {verdict.place}: {verdict.access}")
