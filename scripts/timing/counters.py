#!/usr/bin/env python3
"""Reads counters for the twelve timing cases with gpubench and with ncu, in one run.

Needs a GPU whose counters may be read, gpubench and ncu on PATH, and: pip install cupy-cuda13x
"""

from statistics import median

from common import gpubench, print_table
from peers import PROCESSES, run_ncu, size_of

gpubench("twelve.json", "--counters")  # warms its caches
without = [gpubench("twelve.json") for _ in range(PROCESSES)]
counting = [gpubench("twelve.json", "--counters") for _ in range(PROCESSES)]
plain, counted = without[0][0], counting[0][0]
our_seconds = median(seconds for _, seconds in counting)
their_seconds = run_ncu(plain, "--set", "roofline")[1]
theirs = run_ncu(plain, "--metrics", "dram__bytes.sum")[0]

rows = []
for i, (record, row) in enumerate(zip(counted, theirs, strict=True)):
    counters = record["counters"]
    flops = f"{sum(counters['flops'].values()) / record['flops']:.4f}" if record["flops"] else ""
    their_bytes = float(row["dram__bytes.sum"].replace(",", ""))
    is_large = their_bytes > 1e7
    rows.append(
        [
            f"{record['problem']} {size_of(record)}",
            flops,
            f"{counters['bytes']['dram'] / their_bytes:.3f}" if is_large else "",
            *(
                f"{median(run[i]['time_us'] for run, _ in runs):.2f}"
                for runs in (without, counting)
            ),
        ]
    )
print_table(["Case", "FLOPs / formula", "DRAM bytes / ncu's", "µs without", "µs with"], rows)
print_table(
    ["gpubench --counters (s)", "ncu --set roofline (s)"],
    [[f"{our_seconds:.2f}", f"{their_seconds:.2f}"]],
)
