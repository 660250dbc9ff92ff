#!/usr/bin/env python3
"""Holds every built-in variant against its roof at all sizes, cold and warm.

Needs a GPU, and gpubench on PATH, to which it passes its own arguments. Exits 1 if a record is
above its roof: then the roofline's model is wrong, or a roof is.
"""

import sys
from collections import defaultdict

from common import Record, gpubench, print_table

CACHES = ["cold", "warm"]


def fraction(record: Record) -> float:
    return float(record["roofline"]["fraction"])


def describe(record: Record) -> str:
    shape = " ".join(f"{name}={size}" for name, size in record["shape"].items())
    return f"{fraction(record):.1%} of {record['roofline']['bound']}: {record['variant']}, {shape}"


def main() -> int:
    timed: dict[str, dict[str, list[Record]]] = defaultdict(lambda: defaultdict(list))
    above = []
    for cache in CACHES:
        records, _ = gpubench("sizes.json", "--cache", cache, *sys.argv[1:])
        for record in records:
            if record["status"] == "ok":
                timed[record["problem"]][cache].append(record)
            if record["roofline"]["above_roof"]:
                above.append(f"{record['problem']}, {cache}: {describe(record)}")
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
    return 1 if above else 0


if __name__ == "__main__":
    sys.exit(main())
