#!/usr/bin/env python3
"""Tunes one kernel with `gpubench run --best` and with Kernel Tuner's brute force, in one run.

Both verify every configuration, and both start with empty caches.
Needs a GPU, gpubench on PATH, and: pip install cupy-cuda13x kernel_tuner
"""

import json
import os
import sys
import tempfile

from common import HERE, gpubench, print_table, timed

SUITE = json.loads((HERE / "tunable.json").read_text())
KNOBS: dict[str, list[int]] = SUITE["variants"]["knobs"]


def with_kernel_tuner() -> None:
    """Prints the number of configurations that ran, and the fastest."""
    import numpy
    from kernel_tuner import tune_kernel

    n = SUITE["shapes"]["n"]
    a, b = numpy.random.default_rng(1).uniform(-1, 1, (2, n, n)).astype("float32")
    results, _ = tune_kernel(
        "sgemm",
        (HERE / "tunable.cu").read_text(),
        (n, n),
        [a, b, numpy.zeros_like(a), numpy.int32(n)],
        {**KNOBS, "block_size_x": [64, 128, 256, 512, 1024]},
        restrictions=["block_size_x * TM * TN == BM * BN"],
        grid_div_x=["BN"],
        grid_div_y=["BM"],
        answer=[None, None, a @ b, None],
        atol=1e-3,
        lang="cupy",
        quiet=True,
    )
    ran = [result for result in results if isinstance(result["time"], float)]
    best = min(ran, key=lambda result: result["time"])
    print(json.dumps([len(ran), {knob: best[knob] for knob in KNOBS}]))


def compare() -> None:
    with tempfile.TemporaryDirectory() as empty:
        os.environ.update(GPUBENCH_CACHE=empty, CUPY_CACHE_DIR=empty, CUDA_CACHE_DISABLE="1")
        raced, our_seconds = gpubench("tunable.json", "--best")
        output, their_seconds = timed([sys.executable, __file__, "kernel_tuner"])
        full = [record for record in gpubench("tunable.json")[0] if record["status"] == "ok"]

    def row(tool: str, seconds: float, verified: int, knobs: dict[str, int]) -> list[str]:
        time_us = next(record["time_us"] for record in full if record["knobs"] == knobs)
        behind = time_us / min(record["time_us"] for record in full) - 1
        winner = " ".join(f"{name}={value}" for name, value in knobs.items())
        return [tool, f"{seconds:.2f}", str(verified), winner, f"{behind:.2%}"]

    winner = next(record for record in raced if record["race"] == "winner")
    print_table(
        ["Tool", "Process (s)", "Verified", "Winner", "Behind the best of a full measurement"],
        [
            row("gpubench", our_seconds, sum(r["status"] == "ok" for r in raced), winner["knobs"]),
            row("Kernel Tuner", their_seconds, *json.loads(output.splitlines()[-1])),
        ],
    )


if __name__ == "__main__":
    if sys.argv[1:] == ["kernel_tuner"]:
        with_kernel_tuner()
    else:
        compare()
