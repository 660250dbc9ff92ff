#!/usr/bin/env python3
"""Does --lines put a planted fault's cause and line first, and how soon, beside ncu?

    lines.py [KERNELS.cu]

Needs a GPU whose counters may be read, and gpubench, nvcc and ncu on PATH. planted.cu says how to
mark the kernels. Neither tool's time includes compiling.
"""

import json
import re
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from common import HERE, Record, gpubench, print_table, timed

N = 1 << 22
PROCESSES = 3
KERNEL = re.compile(r"// grid: (.*)\n.*? void (\w+)")
FAULT = re.compile(r"// fault: (\w+)")


def suite_of(source: Path) -> dict[str, Any]:
    buffers = {name: {"type": "f32", "count": "n", "role": name} for name in ("in", "out")}
    launch = {"source": str(source), "block": 256, "args": ["in", "out", "n"]}
    return {
        "problem": {"name": "planted", "buffers": buffers},
        "shapes": {"n": N},
        "variants": [
            {"name": name, "kernel": name, "grid": grid, **launch}
            for grid, name in KERNEL.findall(source.read_text())
        ],
    }


def ncu_seconds(source: Path, records: list[Record], folder: Path) -> float:
    program, cubin = folder / "launch_once", folder / "kernels.cubin"
    timed(["nvcc", "-std=c++20", "-o", program, HERE / "launch_once.cu"])
    timed(["nvcc", "-cubin", "-lineinfo", "-arch=native", "-o", cubin, source])
    launches = [str(word) for r in records for word in (r["variant"], r["launch"]["grid"][0])]
    ncu = [
        "ncu",
        "--clock-control",
        "none",
        "--section",
        "SourceCounters",
        "--import-source",
        "yes",
    ]
    command: list[str | Path] = [*ncu, "-f", "-o", folder / "report", program, cubin, str(N)]
    return statistics.median(timed([*command, *launches])[1] for _ in range(PROCESSES))


def main(source: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        suite = Path(folder) / "suite.json"
        suite.write_text(json.dumps(suite_of(source)))
        records, _ = gpubench(str(suite), "--lines")
        seconds = statistics.median(gpubench(str(suite), "--lines")[1] for _ in range(PROCESSES))
        theirs = ncu_seconds(source, records, Path(folder))

    marks = enumerate(map(FAULT.search, source.read_text().splitlines()), 1)
    planted = [(mark[1], number) for number, mark in marks if mark]
    found = [(record["cause"], record["lines"][0]["line"]) for record in records]
    rows = [
        [record["variant"], f"{record['headroom']:.1f}x", *(f"{c}, {n}" for c, n in pair)]
        for record, *pair in zip(records, planted, found, strict=True)
    ]
    print_table(["Kernel", "Headroom", "Planted", "First"], rows)
    print(f"{sum(row[2] == row[3] for row in rows)} of {len(rows)} right")
    print(f"gpubench run --lines {seconds:.2f} s, ncu {theirs:.2f} s: {theirs / seconds:.1f}x")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else HERE / "planted.cu")
