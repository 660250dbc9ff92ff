#!/usr/bin/env python3
"""Times the same kernels with gpubench, Triton's do_bench, nvbench and ncu, in one run.

Needs a GPU, gpubench and ncu on PATH, and: pip install cupy-cuda13x torch triton cuda-bench
Each peer runs in a process of its own, with its compile caches warm.
"""

import csv
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from common import HERE, Record, gpubench, print_table, timed

PROCESSES = 10
Result = tuple[list[float], float | None]  # microseconds for each case; seconds spent sampling


def size_of(record: Record) -> int:
    return int(next(iter(record["shape"].values())))


def launcher(record: Record) -> Callable[[], None]:
    """Launches a record's kernel as gpubench did, on random data and the current stream."""
    import cupy

    name, n = record["problem"], size_of(record)
    kernel = cupy.RawKernel((HERE / "kernels.cu").read_text(), name)
    buffers, count = {"saxpy": (3, n), "transpose": (2, n * n), "matmul": (3, n * n)}.get(
        name, (0, 0)
    )
    arguments = (*(cupy.random.rand(count, dtype="float32") for _ in range(buffers)), cupy.int64(n))
    grid, block = tuple(record["launch"]["grid"]), tuple(record["launch"]["block"])
    kernel.compile()
    cupy.cuda.Device().synchronize()
    return lambda: kernel(grid, block, arguments)


def with_triton(cases: list[Record]) -> Result:
    from triton.testing import do_bench

    launches = [launcher(case) for case in cases]
    do_bench(launches[0])  # the first call sets PyTorch up
    start = time.perf_counter()
    times = [1e3 * do_bench(launch, return_mode="median") for launch in launches]
    return times, time.perf_counter() - start


def with_nvbench(cases: list[Record]) -> Result:
    """With its entropy rule and no batch pass, which is its quickest setting."""
    import cupy
    from cuda import bench

    launches = [launcher(case) for case in cases]

    def measure(state: Any) -> None:
        launch = launches[state.get_int64("case")]
        with cupy.cuda.ExternalStream(state.get_stream().addressof()):
            state.exec(lambda _: launch(), batched=False)

    bench.register(measure).add_int64_axis("case", range(len(cases)))
    with tempfile.NamedTemporaryFile(suffix=".json") as out:
        start = time.perf_counter()
        bench.run_all_benchmarks(["nvbench", "--stopping-criterion", "entropy", "--json", out.name])
        seconds = time.perf_counter() - start
        states = json.loads(Path(out.name).read_text())["benchmarks"][0]["states"]
    means = [
        s for state in states for s in state["summaries"] if s["tag"] == "nv/cold/time/gpu/mean"
    ]
    return [1e6 * float(mean["data"][0]["value"]) for mean in means], seconds


def launch_once(cases: list[Record]) -> Result:
    for case in cases:
        launcher(case)()
    return [], None


PEERS = {"triton": with_triton, "nvbench": with_nvbench, "once": launch_once}


def peer_command(peer: str, cases: list[Record]) -> list[str]:
    brief = [{key: case[key] for key in ("problem", "shape", "launch")} for case in cases]
    return [sys.executable, __file__, peer, json.dumps(brief)]


def run_peer(peer: str, cases: list[Record]) -> tuple[Result, float]:
    output, seconds = timed(peer_command(peer, cases))
    return json.loads(output.splitlines()[-1]), seconds


def run_ncu(cases: list[Record], *options: str) -> tuple[list[dict[str, str]], float]:
    """One row for each kernel, with a column for each metric."""
    ours = "regex:^(saxpy|transpose|matmul|spin)"
    ncu = ["ncu", "--clock-control", "none", "--csv", "--page", "raw", "--print-units", "base"]
    output, seconds = timed([*ncu, "-k", ours, *options, *peer_command("once", cases)])
    rows = list(csv.DictReader(line for line in output.splitlines() if line.startswith('"')))
    return rows[1:], seconds  # the first holds the units


def ncu_times(cases: list[Record]) -> tuple[Result, float]:
    rows, seconds = run_ncu(cases, "--metrics", "gpu__time_duration.sum")
    return (
        [float(row["gpu__time_duration.sum"].replace(",", "")) / 1e3 for row in rows],
        None,
    ), seconds


def compare_tools() -> None:
    cases, _ = gpubench("twelve.json")  # also warms its caches
    timed(peer_command("once", cases))
    runs = [gpubench("twelve.json") for _ in range(PROCESSES)]
    by_case = [[records[i]["time_us"] for records, _ in runs] for i in range(len(cases))]
    medians = [statistics.median(times) for times in by_case]
    sampling = statistics.median(sum(r["sampling_seconds"] for r in records) for records, _ in runs)
    tools: dict[str, tuple[Result, float]] = {
        "gpubench": ((medians, sampling), statistics.median(seconds for _, seconds in runs)),
        "nvbench": run_peer("nvbench", cases),
        "Triton": run_peer("triton", cases),
        "ncu": ncu_times(cases),
    }
    rows = []
    for i, case in enumerate(cases):
        furthest = max(abs(one - medians[i]) for one in by_case[i])
        times = [f"{result[0][i]:.2f}" for result, _ in tools.values()]
        rows.append([f"{case['problem']} {size_of(case)}", *times, f"{furthest:.2f}"])
    rows.append(["sampling (s)", *(f"{r[1]:.2f}" if r[1] else "" for r, _ in tools.values()), ""])
    rows.append(["process (s)", *(f"{seconds:.2f}" for _, seconds in tools.values()), ""])
    print_table(["µs", *tools, f"gpubench's furthest of {PROCESSES} processes"], rows)


def compare_with_known_lengths() -> None:
    cases, _ = gpubench("spins.json")
    tools = {"gpubench": [case["time_us"] for case in cases], "ncu": ncu_times(cases)[0][0]}
    truth = [size_of(case) / 1e3 for case in cases]
    rows = [
        [name, *(f"{got - true:+.2f}" for got, true in zip(times, truth, strict=True))]
        for name, times in tools.items()
    ]
    print_table(["Error (µs) on a spin of", *(f"{true:g} µs" for true in truth)], rows)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print("\n" + json.dumps(PEERS[sys.argv[1]](json.loads(sys.argv[2]))))
    else:
        compare_tools()
        compare_with_known_lengths()
