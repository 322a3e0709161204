"""Times work beside the usual public recipe, on one thread, in the same run."""

import importlib.util
import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2

SHARED = Path(__file__).resolve().parents[2] / "shared"


def baseline() -> Any:
    spec = importlib.util.spec_from_file_location("baseline", SHARED / "tools" / "baseline.py")
    if not SHARED.is_dir() or spec is None or spec.loader is None:
        sys.exit("This benchmark needs ../shared, for the baseline and the samples.")
    cv2.setNumThreads(1)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def labels(folder: str) -> list[tuple[Path, dict[str, Any]]]:
    lines = (SHARED / "samples" / folder / "labels.jsonl").read_text("utf-8").splitlines()
    return [(SHARED / "samples" / folder / label["file"], label) for label in map(json.loads, lines)]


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
