"""Timing a command, and printing figures."""

import os
import statistics
import subprocess
import sys
import time

QUERIES = (
    "machine translation",
    "the attention of large models",
    '"named entity" -survey',
    "state-of-the-art summarization",
    "(parsing OR tagging) year:2020..2024",
    "author:smith speech",
    "optimization rating:>=4",
    "C++ code",
)


def command(*arguments):
    """Returns the seconds taken, the peak memory in MB, and what was printed."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "annotator", *map(str, arguments)], stdout=subprocess.PIPE)
    printed = process.stdout.read().decode().strip()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - began, usage.ru_maxrss / 1024, printed


def milliseconds(times):
    ordered = sorted(times)
    p95 = ordered[round(0.95 * (len(ordered) - 1))]
    return f"p95 {p95 * 1000:.1f} ms (median {statistics.median(ordered) * 1000:.1f}, max {ordered[-1] * 1000:.1f})"


def report(name, figure, floor=""):
    print(f"{name:<46}{figure}" + (f"; floor: {floor}" if floor else ""), flush=True)
