#!/usr/bin/env python3
"""Measures how often `gpubench compare` cries wolf, and how often it catches a 3% slowdown.

Needs gpubench on PATH, and for the slowdown a GPU. Takes a folder for the runs; those already there are used as
they are, so a change to compare can be judged without a GPU.
"""

import itertools
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from common import HERE, Record, print_table, timed

KERNEL_SUITES = ["matmul", "matmul_bf16", "transpose", "saxpy", "reduce", "stencil"]
SAME_RUNS = 15
TRIALS = 20


def run(out: Path, suites: Sequence[str | Path]) -> Path:
    if not out.exists():
        timed(["gpubench", "run", "--out", out, *(f"--suite={suite}" for suite in suites)])
    return out


def compare(base: Path, new: Path) -> tuple[int, list[Record]]:
    """The exit code, and the cases."""
    command = ["gpubench", "compare", str(base), str(new), "--format", "json"]
    done = subprocess.run(command, capture_output=True, check=False)
    return done.returncode, json.loads(done.stdout)["cases"]


def steps_suite(folder: Path, rounds: int) -> Path:
    buffers = {
        name: {"type": "f32", "count": "n", "role": role}
        for name, role in [("x", "in"), ("y", "out")]
    }
    suite = {
        "problem": {"name": "steps", "reference": "mine", "buffers": buffers},
        "shapes": {"n": [3 * 2**19, 2**23, 2**26]},
        "variants": {
            "name": "mine",
            "source": str(HERE / "steps.cu"),
            "kernel": "steps",
            "flags": f"-DROUNDS={rounds}",
            "grid": "n / 256",
            "block": 256,
            "args": ["x", "y"],
        },
    }
    path = folder / f"steps-{rounds}.suite"
    path.write_text(json.dumps(suite))
    return path


def false_alarms(folder: Path) -> None:
    runs = [run(folder / f"same-{i}.json", KERNEL_SUITES) for i in range(SAME_RUNS)]
    results = [compare(*pair) for pair in itertools.permutations(runs, 2)]
    counts = Counter(f"Exit {code}" for code, _ in results)
    counts.update(case["verdict"] for _, cases in results for case in cases)
    print_table(["Pairs", *counts], [[str(len(results)), *map(str, counts.values())]])


def slowdowns(folder: Path) -> None:
    cases: list[Record] = []
    for trial in range(TRIALS):
        base, slow = (
            run(folder / f"{side}-{trial}.json", ["transpose", steps_suite(folder, rounds)])
            for side, rounds in [("base", 32), ("slow", 33)]
        )
        cases += compare(base, slow)[1]
    rows = []
    for n in sorted({case["shape"]["n"] for case in cases if case["problem"] == "steps"}):
        own = [case for case in cases if case["problem"] == "steps" and case["shape"]["n"] == n]
        rows.append(
            [
                f"{own[0]['base']['time_us']:.0f}",
                f"{sum(case['change'] for case in own) / TRIALS:+.1%}",
                f"{sum(case['verdict'] == 'slower' for case in own)} of {TRIALS}",
            ]
        )
    print_table(["Kernel (µs)", "Change", "Caught"], rows)
    others = (case["verdict"] for case in cases if case["problem"] != "steps")
    print("The other cases:", dict(Counter(others)))


if __name__ == "__main__":
    false_alarms(Path(sys.argv[1]))
    slowdowns(Path(sys.argv[1]))
