"""Turns the launch in a kernel file's header into input for oclgrind-kernel.

    // launch: 32x32 in groups of 16x16
    // arguments: float[1024], uint[16] = 0, local float[256], int 32

A buffer without a value gets the same pseudo-random numbers on every run.
"""

import random
import re
from pathlib import Path

TYPE_SIZES = {"uchar": 1, "int": 4, "uint": 4, "float": 4}


def header(source: str, field: str) -> str:
    match = re.search(rf"^// {field}: (.+)$", source, re.MULTILINE)
    if not match:
        raise ValueError(f"no '// {field}:' line")
    return match[1]


def three_sizes(shape: str) -> str:
    return " ".join((shape.split("x") + ["1", "1"])[:3])


def describe_argument(text: str, numbers: random.Random) -> str:
    types = "|".join(TYPE_SIZES)
    if scalar := re.fullmatch(rf"({types}) (\S+)", text):
        return f"<size={TYPE_SIZES[scalar[1]]} {scalar[1]}> {scalar[2]}"
    buffer = re.fullmatch(rf"(local )?({types})\[(\d+)\](?: = (\S+))?", text)
    if not buffer:
        raise ValueError(f"malformed argument '{text}'")
    is_local, element, count, fill = buffer.groups()
    size = TYPE_SIZES[element] * int(count)
    if is_local:
        return f"<size={size}>"
    values = " ".join(fill or str(numbers.randrange(256)) for _ in range(int(count)))
    return f"<size={size} {element}> {values}"


def simulation_of(path: Path) -> str:
    """The kernel is named after its file."""
    source = path.read_text()
    global_size, local_size = header(source, "launch").split(" in groups of ")
    numbers = random.Random(0)
    lines = [path.name, path.stem, three_sizes(global_size), three_sizes(local_size)]
    lines += [describe_argument(text, numbers) for text in header(source, "arguments").split(", ")]
    return "\n".join(lines) + "\n"
