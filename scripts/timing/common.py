"""What the benchmark scripts share. They run the `gpubench` that is on PATH."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
Record = dict[str, Any]


def timed(command: Sequence[str | Path]) -> tuple[str, float]:
    """A command's standard output, and its wall time in seconds."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout, seconds


def gpubench(suite: str, *options: str, program: str = "gpubench") -> tuple[list[Record], float]:
    """The records of a suite in this folder, and the whole process's seconds."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder) / "run.json"
        _, seconds = timed([program, "run", "--suite", HERE / suite, "--out", out, *options])
        return json.loads(out.read_text())["records"], seconds


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """As Markdown, ready for the docs."""
    for row in [heading, ["---"] * len(heading), *rows]:
        print("| " + " | ".join(row) + " |")
    print()
