"""Holds cllint's read-only arguments against the attributes that LLVM infers at -O1."""
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from runs import Result

KERNEL = re.compile(r'^define [^@\n]*spir_kernel [^@\n]*@"?([\w.$]+)"?\((.*)$', re.MULTILINE)
GLOBAL_POINTER = re.compile(r"ptr addrspace\(1\)([^%,]*)%([\w.$]+)")
# Clang declares vloadN and its kin without saying that they only read.
READING_BUILTIN = re.compile(r"^(declare .*@_Z\d+vload\w+\(.*ptr addrspace\(1\))", re.MULTILINE)


@dataclass(frozen=True)
class Verdict:
    place: str
    access: str
    llvm_read_only: bool
    llvm_read_only_knowing_vload: bool

    @property
    def cllint_read_only(self) -> bool:
        return self.access in ("read", "none")


def optimise(result: Result, *arguments: str, text: str = "") -> str:
    """The IR at -O1; empty if the input does not compile."""
    command = ["clang-19", "-O1", "-target", "spir64", "-fno-discard-value-names", "-w", "-S",
               "-emit-llvm", "-o", "-", *arguments]
    return subprocess.run(command, cwd=result.path.parent, input=text, capture_output=True,
                          text=True, errors="replace").stdout


def read_only_arguments(ir: str) -> dict[tuple[str, str], bool]:
    """By kernel and argument name."""
    return {(kernel, name): bool({"readonly", "readnone"} & set(attributes.split()))
            for kernel, parameters in KERNEL.findall(ir)
            for attributes, name in GLOBAL_POINTER.findall(parameters)}


def verdicts_of(result: Result) -> list[Verdict]:
    ir = optimise(result, "-x", "cl", *result.build_options, result.path.name)
    told, builtins = READING_BUILTIN.subn(r"\1 nocapture readonly", ir)
    informed_ir = optimise(result, "-x", "ir", "-", text=told) if builtins else ir
    once_told = read_only_arguments(informed_ir)
    # An argument that cllint does not report at all must count against it.
    reported = {(kernel["name"], argument["name"]): argument["access"]
                for kernel in result.kernels for argument in kernel["arguments"]}
    return [Verdict(f"{result.path.name}: {key[0]}({key[1]})", reported.get(key, "not reported"),
                    read_only, once_told.get(key, False))
            for key, read_only in read_only_arguments(ir).items()]


def print_comparison(results: list[Result]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = [verdict for some in pool.map(verdicts_of, results) for verdict in some]
    by_llvm = [verdict for verdict in verdicts if verdict.llvm_read_only]
    missed = [verdict for verdict in by_llvm if not verdict.cllint_read_only]
    beyond = [v for v in verdicts if v.cllint_read_only and not v.llvm_read_only]
    unexplained = [verdict for verdict in beyond if not verdict.llvm_read_only_knowing_vload]
    agreed = len(by_llvm) - len(missed)

    print(f"\nOf {len(verdicts)} global pointer arguments, LLVM calls {len(by_llvm)} read-only.")
    print(f"cllint calls {agreed} of those read or none ({agreed / max(len(by_llvm), 1):.1%}).")
    print(f"cllint calls {len(beyond)} more so; LLVM agrees on {len(beyond) - len(unexplained)} "
          "of them once it is told that the vload functions only read.")
    for title, disagreements in (("LLVM", missed), ("cllint", unexplained)):
        print(f"\nRead-only for {title} alone: {len(disagreements)}")
        for verdict in disagreements:
            print(f"  {verdict.place}: {verdict.access}")
