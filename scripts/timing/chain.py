#!/usr/bin/env python3
"""Holds cold times against the truth: one launch among many in a graph, each on buffers of its own.

    chain.py [MiB moved, ...]

Needs a GPU, gpubench on PATH, and: pip install cupy-cuda13x
The target is 2% from 48 MiB up, and 0.6 microseconds below. The second table holds the attainable
time against the plain kernels, timed beside it; its target is 5% or 0.3 microseconds.
"""

import json
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from typing import Any

import cupy
from common import HERE, Record, gpubench, print_table

SOURCE = HERE / "chain.cu"
PROCESSES = 3
POOL_BYTES = 4 << 30
# For each kernel: the floats of x and of y for each n, y's role, and its blocks.
KERNELS = {
    "read_only": ("4 * n", "4", "scratch", "n / 512"),
    "copy": ("2 * n", "2 * n", "out", "n / 512"),
    "triad": ("8 * n / 3", "4 * n / 3", "out", "n / 768"),
    "sum_of_five": ("10 * n / 3", "2 * n / 3", "out", "n / 1536"),
    "fill": ("4", "4 * n", "out", "n / 256"),
    "saxpy": ("4 * n / 3", "4 * n / 3", "inout", "n / 768"),
    "scalar_add": ("8 * n / 3", "4 * n / 3", "out", "n / 192"),
    "scalar_relu": ("2 * n", "2 * n", "out", "n / 128"),
    "smooth": ("2 * n", "2 * n", "out", "n / 256"),
    "looping_add": ("8 * n / 3", "4 * n / 3", "out", "8 * sm_count"),
    "swiglu": ("8 * n / 3", "4 * n / 3", "out", "n / 3072"),
    "transpose": ("2 * n", "2 * n", "out", "n / 512"),
    "rms_norm": ("2 * n", "2 * n", "out", "n / 1024"),
}
PLAIN = ["read_only", "copy", "triad", "sum_of_five", "fill", "saxpy"]
WHOLE_BLOCKS = 3 << 14  # of n, in every kernel


def suite_of(name: str, sizes: list[int]) -> dict[str, Any]:
    x, y, role, blocks = KERNELS[name]
    buffers = {
        "x": {"type": "f32", "count": x, "role": "in"},
        "y": {"type": "f32", "count": y, "role": role},
    }
    launch = {"kernel": name, "grid": blocks, "block": 256, "args": ["x", "y", "n"]}
    return {
        "problem": {"name": name, "buffers": buffers},
        "shapes": {"n": sizes},
        "variants": {"name": "plain", "source": str(SOURCE), **launch},
    }


def time_in_chain_us(launches: list[Callable[[], None]]) -> float:
    with cupy.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture()
        for launch in launches:
            launch()
        graph = stream.end_capture()
        events = [cupy.cuda.Event() for _ in range(4)]
        for event in events:
            graph.launch()
            event.record()
        stream.synchronize()
    spans = map(cupy.cuda.get_elapsed_time, events, events[1:])
    return 1e3 * float(statistics.median(spans)) / len(launches)


def launches_of(record: Record, module: Any, pool: Any) -> list[Callable[[], None]]:
    x_floats = int(record["bytes_read"] - record["bytes_in_place"]) // 4 // 1024 * 1024
    floats = x_floats + max(1024, int(record["bytes_written"]) // 4)
    kernel = module.get_function(record["problem"])
    grid, n = tuple(record["launch"]["grid"]), cupy.int64(record["shape"]["n"])
    starts = range(0, min(pool.size - floats + 1, 512 * floats), floats)
    return [partial(kernel, grid, (256,), (pool[at:], pool[at + x_floats :], n)) for at in starts]


def cell(time_us: float, truth_us: float, allowed_us: float) -> str:
    mark = "" if abs(time_us - truth_us) <= allowed_us else " (out)"
    return f"{time_us:.2f} / {truth_us:.2f}{mark}"


def main(mebibytes: list[float]) -> None:
    sizes = [max(1, round(mib * 2**16 / WHOLE_BLOCKS)) * WHOLE_BLOCKS for mib in mebibytes]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as suite:
        json.dump([suite_of(name, sizes) for name in KERNELS], suite)
        suite.flush()
        runs = [gpubench(suite.name)[0] for _ in range(PROCESSES)]

    module = cupy.RawModule(code=SOURCE.read_text())
    pool = cupy.random.rand(POOL_BYTES // 4, dtype="float32")
    cupy.cuda.Device().synchronize()
    gap_us = time_in_chain_us([partial(module.get_function("nothing"), (1,), (1,), ())] * 512)
    against_chain = {name: [name] for name in KERNELS}
    against_plain = {name: [name] for name in PLAIN}
    for repeats in zip(*runs, strict=True):
        record, name = repeats[0], repeats[0]["problem"]
        time_us = statistics.median(one["time_us"] for one in repeats)
        chain_us = time_in_chain_us(launches_of(record, module, pool)) - gap_us
        is_large = record["bytes"] >= 48 << 20
        against_chain[name].append(cell(time_us, chain_us, 0.02 * chain_us if is_large else 0.6))
        if name in PLAIN:
            allowed_us = max(0.3, 0.05 * time_us)
            against_plain[name].append(cell(record["attainable_us"], time_us, allowed_us))
    headings = [f"{n / 2**16:g} MiB" for n in sizes]
    print(f"An empty launch in the chain takes {gap_us:.2f} µs, and is subtracted.\n")
    print_table(["µs: gpubench / chain", *headings], list(against_chain.values()))
    print_table(["µs: attainable / plain", *headings], list(against_plain.values()))


if __name__ == "__main__":
    main([float(word) for word in sys.argv[1:]] or [4.5, 15, 48, 129, 510])
