#!/usr/bin/env python3
"""Rewrites the tables of docs/figures.md that come from the runs in results/.

    figures.py [--check]

Each lies between `<!-- NAME -->` and `<!-- end -->`. With --check, nothing is written, and a table
that is out of date is an error.
"""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/figures.md"
Record = dict[str, Any]
Table = list[list[str]]


def run(name: str) -> Any:
    return json.loads((ROOT / f"results/h100/{name}.json").read_text())


def timed(name: str) -> list[Record]:
    return [record for record in run(name)["records"] if record["status"] == "ok"]


def grouped(records: Iterable[Record], key: Callable[[Record], str]) -> dict[str, list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[key(record)].append(record)
    return groups


def fastest(records: Iterable[Record]) -> Record:
    return min(records, key=lambda record: record["time_us"])


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.1f}" if value >= 1 else f"{value:.2f}"


def size(value: int) -> str:
    is_large_power = value > 16384 and value.bit_count() == 1
    return f"2^{value.bit_length() - 1}" if is_large_power else str(value)


def shape_of(record: Record) -> str:
    sizes = [size(value) for value in record["shape"].values()]
    if len(sizes) > 1 and len(set(sizes)) == 1:
        return sizes[0] + "²³"[len(sizes) - 2]
    return " × ".join(sizes)


def variant_of(record: Record) -> str:
    return f"`{record['variant']}`"


def case_of(record: Record) -> str:
    knobs = [f"{name}={value}" for name, value in record["knobs"].items()]
    return " ".join([f"{record['problem']} {shape_of(record)}, {variant_of(record)}", *knobs[:2]])


def rate_of(record: Record) -> str:
    if record["problem"] == "transfer":
        return number(record["time_us"])
    is_matmul = record["problem"].startswith("matmul")
    return number(record["gflops"] / 1e3 if is_matmul else record["gbps"])


def ladder(suite: str, *shapes: str) -> Table:
    """Each rung's best knobs at each shape, and the headroom of the fastest rung."""
    records = timed(suite)
    rows = [["Rung", *shapes]]
    for name, rung in grouped(records, variant_of).items():
        at = grouped(rung, shape_of)
        rows.append([name, *(rate_of(fastest(at[one])) if one in at else "" for one in shapes)])
    best = [fastest(grouped(records, shape_of)[one]) for one in shapes]
    headrooms = [f"{one['headroom']:.2f}x" if one["headroom"] else "" for one in best]
    return [*rows, ["Headroom of the fastest", *headrooms]]


def beside_vendor(records: list[Record], ours: list[Record]) -> list[str]:
    best = fastest(ours)
    vendors = [record for record in records if record["vendor"]]
    ratio = f"{fastest(vendors)['time_us'] / best['time_us']:.2f}x" if vendors else ""
    return [variant_of(best), rate_of(best), ratio]


def shapes_of(problem: str) -> dict[str, list[Record]]:
    return grouped((r for r in timed("more/shapes") if r["problem"] == problem), shape_of)


def other_shapes(*problems: str) -> Table:
    rows = [["Shape", "Fastest rung", "Rate", "Against the vendor", "Headroom"]]
    for problem in problems:
        for shape, records in shapes_of(problem).items():
            ours = [record for record in records if not record["vendor"]]
            headroom = f"{fastest(ours)['headroom']:.2f}x"
            name = f"{problem} {shape}" if len(problems) > 1 else shape
            rows.append([name, *beside_vendor(records, ours), headroom])
    return rows


def other_fp32_shapes() -> Table:
    rows = [
        [
            "Shape",
            "Fastest on FP32 units",
            "Rate",
            "Against cuBLAS",
            "`split_fp16`",
            "Against cuBLAS",
            "Its error",
            "cuBLAS's",
        ]
    ]
    large = grouped((r for r in timed("matmul") if min(r["shape"].values()) >= 4096), shape_of)
    for shape, records in {**large, **shapes_of("matmul")}.items():
        by_name = grouped(records, lambda record: str(record["variant"]))
        split, vendor = by_name.pop("split_fp16"), by_name.pop("cublas")
        plain = beside_vendor(records, [fastest(rung) for rung in by_name.values()])
        errors = [f"{fastest(one)['relative_error']:.1e}" for one in (split, vendor)]
        rows.append([shape, *plain, *beside_vendor(records, split)[1:], *errors])
    return rows


def overlap() -> Table:
    rows = [["Floats × rounds", "Serial, µs", "Overlapped, µs", "Gain", "Of the ideal"]]
    for shape, records in grouped(
        (r for r in timed("streams") if r["shape"]["n"] > 1e7), shape_of
    ).items():
        by_name = grouped(records, lambda record: str(record["variant"]))
        serial_us = fastest(by_name["serial_pinned"])["time_us"]
        best = fastest(by_name["overlapped_pinned"])
        time_us = best["time_us"]
        ratios = [f"{serial_us / time_us:.1f}x", f"{best['ideal_us'] / time_us:.0%}"]
        rows.append([shape, number(serial_us), number(time_us), *ratios])
    return rows


def roofs() -> Table:
    device = run("matmul")["devices"][0]
    rows = [["Roof", "Measured", "Limit", "Unit"]]
    for kind, scale, unit in [("bandwidth_gbps", 1, "GB/s"), ("compute_gflops", 1e3, "TFLOP/s")]:
        for name, rate in device["roofs"][kind].items():
            limit = device["limits"][kind][name]
            rows.append(
                [f"`{name}`", number(rate / scale), number(limit / scale) if limit else "", unit]
            )
    return rows


def opencl() -> Table:
    rows = [["Case", "CUDA, µs", "OpenCL, µs", "Ratio"]]
    on_opencl = grouped(timed("more/cl-opencl"), case_of)
    for case, on_cuda in grouped(timed("more/cl-cuda"), case_of).items():
        if case not in on_opencl:
            continue
        cuda_us, opencl_us = (fastest(one)["time_us"] for one in (on_cuda, on_opencl[case]))
        rows.append([case, number(cuda_us), number(opencl_us), f"{opencl_us / cuda_us:.2f}"])
    return rows


TABLES: dict[str, Callable[[], Table]] = {
    "roofs": roofs,
    "matmul": lambda: ladder("matmul", "1024³", "2048³", "4096³", "8192³"),
    "matmul_bf16": lambda: ladder("matmul_bf16", "1024³", "4095³", "4096³", "8192³"),
    "transpose": lambda: ladder("transpose", "1024²", "8191²", "8192²", "16384²"),
    "saxpy": lambda: ladder("saxpy", "1000003", "2^24", "2^28"),
    "reduce": lambda: ladder("reduce", "1000003", "2^24", "2^28"),
    "stencil": lambda: ladder("stencil", "301 × 203 × 101", "256³", "512³"),
    "transfer": lambda: ladder("transfer", "33", "2^16", "1000003", "2^23"),
    "overlap": overlap,
    "other_fp32_shapes": other_fp32_shapes,
    "other_bf16_shapes": lambda: other_shapes("matmul_bf16"),
    "other_bandwidth_shapes": lambda: other_shapes("transpose", "saxpy", "reduce", "stencil"),
    "opencl": opencl,
}


def markdown(marked: re.Match[str]) -> str:
    heading, *rows = TABLES[marked[1]]()
    rule = ["---", *["--:"] * (len(heading) - 1)]
    lines = ["| " + " | ".join(row) + " |" for row in [heading, rule, *rows]]
    return "\n".join([f"<!-- {marked[1]} -->", *lines, "", "<!-- end -->"])


if __name__ == "__main__":
    page = PAGE.read_text()
    fresh = re.sub(r"<!-- (\w+) -->\n.*?<!-- end -->", markdown, page, flags=re.DOTALL)
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(fresh)
    elif fresh != page:
        sys.exit("docs/figures.md does not match results/; run scripts/figures.py")
