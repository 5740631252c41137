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


def p95(times):
    return sorted(times)[round(0.95 * (len(times) - 1))]


def milliseconds(times):
    return f"p95 {p95(times) * 1000:.1f} ms (median {statistics.median(times) * 1000:.1f}, max {max(times) * 1000:.1f})"


def compare(name, figure, floor, remark=""):
    report(name, f"{figure:.2f} ({floor:.2f}): {figure / floor:.2f} times  {remark}")


def report(name, figure, floor=""):
    print(f"{name:<46}{figure}" + (f"; floor: {floor}" if floor else ""), flush=True)
