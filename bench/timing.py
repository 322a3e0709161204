"""Times work beside a baseline, in the same run."""

import statistics
import time
from collections.abc import Callable


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """Return this thread's processor time, which leaves out the video decoder's threads."""
    times = []
    for _ in range(repeats):
        started = time.thread_time()
        work()
        times.append(time.thread_time() - started)
    return statistics.median(times)


def percentile_95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20)[-1]


def print_row(*cells: str) -> None:
    """Print a row of a Markdown table."""
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|", flush=True)


def report(what: str, ours: float, theirs: float, against: str = "the baseline") -> None:
    """Print a row of the table of ratios, from two times in seconds."""
    print_row(what, f"{ours * 1000:.1f} ms", f"{ours / theirs:.2f} times {against} ({theirs * 1000:.1f} ms)")
