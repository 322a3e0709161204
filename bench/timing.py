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


def report(what: str, ours: float, theirs: float, against: str = "the baseline") -> None:
    print(f"{what}: {ours * 1000:.1f} ms, {ours / theirs:.2f} times {against} ({theirs * 1000:.1f} ms)", flush=True)
