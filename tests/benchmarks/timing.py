"""Timing and reporting shared by the benchmarks."""

import time


def best(*calls, rounds=5, at_least=0.05):
    """Seconds per call for each contender: its best round, with the rounds interleaved."""
    results = [float("inf")] * len(calls)
    for _ in range(rounds):
        for index, call in enumerate(calls):
            started, repeats = time.perf_counter(), 0
            while (elapsed := time.perf_counter() - started) < at_least or not repeats:
                call()
                repeats += 1
            results[index] = min(results[index], elapsed / repeats)
    return results


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def print_table(title, header, rows):
    """Markdown, ready for docs/performance.md."""
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header)):
        print("| " + " | ".join(row) + " |")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
