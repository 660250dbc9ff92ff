#!/usr/bin/env python3
"""Holds the times of the gpubench on PATH against those of another build, in every regime.

    builds.py OTHER_GPUBENCH [PROCESSES] [OPTIONS OF `gpubench run`]

The two take turns on the twelve cases. A case is within bounds at 0.2 microseconds or 1%.
"""

import itertools
import statistics
import sys
from collections import defaultdict

from common import gpubench, print_table


def compare(other: str, processes: int, options: list[str]) -> None:
    columns: dict[str, dict[str, str]] = defaultdict(dict)
    for cache, load in itertools.product(["cold", "warm"], ["burst", "sustained"]):
        repeats = processes if load == "burst" else 1  # sustained cases take seconds each
        times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for _, program in itertools.product(range(repeats), [other, "gpubench"]):
            regime = [f"--cache={cache}", f"--load={load}", "--roofs=none", *options]
            for record in gpubench("twelve.json", *regime, program=program)[0]:
                name = f"{record['problem']} {next(iter(record['shape'].values()))}"
                times[name][program].append(record["time_us"])
        for name, by_program in times.items():
            theirs, ours = (statistics.median(by_program[one]) for one in [other, "gpubench"])
            is_within = abs(ours - theirs) <= max(0.2, 0.01 * theirs)
            columns[f"{cache}, {load}"][name] = (
                f"{theirs:.2f} {ours - theirs:+.2f}{'' if is_within else ' (out)'}"
            )
    names = next(iter(columns.values()))
    rows = [[name, *(column[name] for column in columns.values())] for name in names]
    print_table(["µs, and the change", *columns], rows)


if __name__ == "__main__":
    compare(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 3, sys.argv[3:])
