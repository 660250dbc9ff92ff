#!/usr/bin/env python3
"""Holds every built-in variant against its roof at all sizes, cold and warm.

Needs a GPU, and gpubench on PATH, to which it passes its own arguments. Exits 1 if a record is
above its roof, or a cold one more than 5% and 0.3 microseconds under its attainable time: then
the model is wrong, or a roof is.
"""

import sys
from collections import defaultdict

from common import Record, gpubench, print_table

CACHES = ["cold", "warm"]


def fraction(record: Record) -> float:
    return float(record["roofline"]["fraction"])


def beats_attainable(record: Record) -> bool:
    attainable_us = record["attainable_us"] or 0
    return bool((record["time_us"] or 0) < min(0.95 * attainable_us, attainable_us - 0.3))


def describe(record: Record) -> str:
    shape = " ".join(f"{name}={size}" for name, size in record["shape"].items())
    return f"{fraction(record):.1%} of {record['roofline']['bound']}: {record['variant']}, {shape}"


def main() -> int:
    timed: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    above = []
    under: dict[str, list[str]] = {cache: [] for cache in CACHES}
    for cache in CACHES:
        records, _ = gpubench("sizes.json", "--cache", cache, *sys.argv[1:])
        for record in records:
            if record["status"] == "ok":
                timed[record["problem"]][cache].append(record)
            name = f"{record['problem']}, {cache}"
            if (record["roofline"]["fraction"] or 0) > 1.01:
                above.append(f"{name}: {describe(record)}")
            if beats_attainable(record):
                times = f"{record['time_us']:.2f} µs for {record['attainable_us']:.2f}"
                under[cache].append(f"{name}: {times}, {describe(record)}")
    rows = [
        [
            problem,
            str(sum(map(len, by_cache.values()))),
            *(describe(max(by_cache[cache], key=fraction)) for cache in CACHES),
        ]
        for problem, by_cache in timed.items()
    ]
    print_table(["Suite", "Records", *(f"Highest, {cache}" for cache in CACHES)], rows)
    print(f"{len(above)} above their roof", *above, sep="\n  ")
    for cache, names in under.items():
        print(f"{len(names)} {cache} under their attainable time", *names, sep="\n  ")
    return 1 if above or under["cold"] else 0


if __name__ == "__main__":
    sys.exit(main())
