#!/usr/bin/env python3
"""Time the kernels of choices.cl on an OpenCL device, and print the table of docs/memory.md."""

import argparse
import statistics
import sys
from ctypes import c_int32
from dataclasses import dataclass
from pathlib import Path

import opencl
from opencl import Device, OpenCLError

WARM_UP_RUNS = 3
GROUP = 256
TILE = 32
TILE_ROWS = 8
WIDEST_STRIDE = 32
TABLE_FLOATS = 256
ROUNDS = 64
SMALLEST_SCALE, LARGEST_SCALE = 12, 24


@dataclass(frozen=True)
class Launch:
    kernel: str
    size: tuple[int, ...]
    n: int = 0
    group: tuple[int, ...] = (GROUP,)
    buffers: str = "large"  # a key of make_buffers


@dataclass(frozen=True)
class Comparison:
    choice: str
    launch: Launch
    against: str
    baseline: Launch


def comparisons(scale: int) -> list[Comparison]:
    items = 1 << scale
    side = 2 << scale // 2

    def line(kernel: str, n: int = 0, count: int = items) -> Launch:
        return Launch(kernel, (count,), n)

    def square(kernel: str, rows: int = side) -> Launch:
        return Launch(kernel, (side, rows), side, (TILE, TILE_ROWS))

    def between(choice: str, kernel: str, against: str, baseline: str,
                count: int = items) -> Comparison:
        return Comparison(
            choice, line(kernel, ROUNDS, count), against, line(baseline, ROUNDS, count))

    copy = ("plain copy", line("copy"))
    tiled_rows = side * TILE_ROWS // TILE
    padded = ("padded tile", square("transpose_padded", tiled_rows))
    return [
        *(Comparison(f"Read with stride {n}", line("read_strided", n), *copy) for n in (2, 8, 32)),
        *(Comparison(f"Write with stride {n}", line("write_strided", n), *copy)
          for n in (2, 8, 32)),
        Comparison("Read offset by one element", line("read_offset", 1), *copy),
        Comparison("One `uchar` for each work-item", line("copy_bytes", 0, items * 4), *copy),
        Comparison("One `float4` for each work-item", line("copy_vectors", 0, items // 4), *copy),
        between("Three fields side by side, all read", "fields_together", "three arrays",
                "fields_apart"),
        between("Each work-item walks its own chunk", "sum_chunk", "interleaved chunks",
                "sum_interleaved", items // 4),
        Comparison("Dimension 0 selects the row", square("copy_by_columns"),
                   "dimension 0 along the row", square("copy_by_rows")),
        between("`__constant` table, one address", "weigh_constant", "`__global const`",
                "weigh_global"),
        between("`__constant` table, own addresses", "look_up_constant", "`__global const`",
                "look_up_global"),
        Comparison("Transpose without a tile", square("transpose_directly"), *padded),
        Comparison("Transpose, tile not padded", square("transpose_tiled", tiled_rows), *padded),
        between("Sliding window read from global", "window_global", "staged in local",
                "window_local"),
        Comparison("Copy through an unshared local slot", line("copy_through_local"), *copy),
        between("Sum kept in global memory", "total_global", "private sum", "total_private"),
        between("The same with `restrict`", "total_restrict", "private sum", "total_private"),
        Comparison("`READ_ONLY` and `WRITE_ONLY` buffers",
                   Launch("copy", (items,), buffers="one-way"),
                   "`READ_WRITE`", Launch("copy", (items,), buffers="two-way")),
    ]


def buffer_floats(scale: int) -> int:
    return WIDEST_STRIDE << scale


def fits(scale: int, device: Device) -> bool:
    size = buffer_floats(scale) * 4
    # There are two such buffers; the third share is for the small ones and the driver.
    return size <= device.largest_buffer and 3 * size <= device.memory


def choose_scale(wanted: int | None, device: Device) -> int:
    scales = [wanted] if wanted else range(LARGEST_SCALE, SMALLEST_SCALE - 1, -1)
    for scale in scales:
        if fits(scale, device):
            return scale
    raise OpenCLError(f"{device.name} has too little memory for --scale {scales[-1]}")


def choose_device(wanted: str | None, devices: list[Device]) -> Device:
    if wanted is None:
        return next((device for device in devices if device.is_gpu), devices[0])
    for number, device in enumerate(devices):
        if wanted == str(number) if wanted.isdigit() else wanted.lower() in device.name.lower():
            return device
    raise OpenCLError(f"no device matches '{wanted}' (--list shows them all)")


def make_buffers(program: opencl.Program, scale: int) -> dict[str, list[opencl.Handle]]:
    """Sets of input, table and output. They are made once, since placement affects the times."""
    both = opencl.MEM_READ_WRITE
    table = program.buffer_of_ones(TABLE_FLOATS, both)
    return {
        name: [program.buffer_of_ones(floats, source), table,
               program.buffer_of_ones(floats, target)]
        for name, floats, source, target in (
            ("large", buffer_floats(scale), both, both),
            ("two-way", 1 << scale, both, both),
            ("one-way", 1 << scale, opencl.MEM_READ_ONLY, opencl.MEM_WRITE_ONLY),
        )
    }


def median_time(program: opencl.Program, launch: Launch, buffers: list[opencl.Handle],
                runs: int) -> float:
    times = program.time(launch.kernel, [*buffers, c_int32(launch.n)], launch.size, launch.group,
                         WARM_UP_RUNS + runs)
    median = statistics.median(times[WARM_UP_RUNS:])
    if median <= 0:
        raise OpenCLError("too quick for the device's clock; raise --scale")
    return median


def print_table(program: opencl.Program, scale: int, runs: int) -> bool:
    """Whether every row was measured. A row that fails does not stop the others."""
    buffers = make_buffers(program, scale)
    times: dict[Launch, float] = {}
    is_complete = True
    print("| Choice | Time, µs | Against | Ratio |\n|---|--:|---|--:|")
    for row in comparisons(scale):
        try:
            for launch in (row.baseline, row.launch):
                if launch not in times:
                    times[launch] = median_time(program, launch, buffers[launch.buffers], runs)
        except OpenCLError as error:
            print(f"measure.py: {row.choice}: {error}", file=sys.stderr)
            is_complete = False
            continue
        time = times[row.launch]
        print(f"| {row.choice} | {time:.0f} | {row.against} | {time / times[row.baseline]:.2f} |",
              flush=True)
    return is_complete


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true", help="list the devices")
    parser.add_argument("--device",
                        help="a number from --list, or part of a name (default: the first GPU)")
    parser.add_argument("--runs", type=int, default=31, help="timed runs of each kernel (31)")
    parser.add_argument("--scale", type=int, metavar="N",
                        help=f"launch 2^N work-items, with N from {SMALLEST_SCALE} to "
                             f"{LARGEST_SCALE} (default: the most that fits)")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs takes a number above 0")
    if options.scale is not None and not SMALLEST_SCALE <= options.scale <= LARGEST_SCALE:
        parser.error(f"--scale takes a number from {SMALLEST_SCALE} to {LARGEST_SCALE}")
    return options


def measure(options: argparse.Namespace) -> bool:
    library = opencl.Library()
    devices = library.devices()
    if not devices:
        raise OpenCLError("no OpenCL device; is a driver installed?")
    if options.list:
        for number, device in enumerate(devices):
            print(f"{number}: {device.name}, driver {device.driver}")
        return True
    device = choose_device(options.device, devices)
    scale = choose_scale(options.scale, device)
    source = Path(__file__).with_name("choices.cl").read_text(encoding="utf-8")
    program = opencl.Program(library, device, source)
    print(f"{device.name}, driver {device.driver}; 2^{scale} work-items; "
          f"medians of {options.runs} runs\n")
    return print_table(program, scale, options.runs)


if __name__ == "__main__":
    try:
        sys.exit(0 if measure(parse_options()) else 1)
    except (OpenCLError, OSError) as failure:
        sys.exit(f"measure.py: {failure}")
