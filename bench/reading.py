"""The cost of reading pictures and of watching video, decoding left out: python -m bench.reading [FOLDER...]."""

import random
import sys
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from bench import baseline
from bench.labels import OWN_SAMPLES, Label, kind_of, labels_in
from bench.timing import report, seconds
from device.cameras.video import Video
from device.files.pictures import load_picture
from device.virtual.drawing import MARBLE_PX, cloth, photograph
from device.virtual.marbles import Marbles
from vision.dice.pieces import Make
from vision.dice.reader import read_dice
from vision.marbles.reader import read_marbles
from vision.pictures import Picture
from vision.watching.throws import ThrowWatcher, Wanted, learnt

COLOURS = ["red", "blue", "yellow", "green", "purple"]
BASELINE_EVERY = 10  # frames; it costs much the same on each


def dice(folder: Path, labels: list[Label]) -> None:
    read_dice(cloth())  # loads the networks
    ours = theirs = 0.0
    for label in labels:
        picture = load_picture(folder / label["file"])
        ours += seconds(partial(read_dice, picture, with_colour="colour" in label))
        theirs += seconds(partial(baseline.dice, picture))
    report(f"A cold reading of {folder.name}", ours / len(labels), theirs / len(labels))


def large_dice() -> None:
    small = load_picture(OWN_SAMPLES / "dice" / labels_in(OWN_SAMPLES / "dice")[0]["file"])
    large = np.asarray(cv2.resize(small, (4032, 3024)), np.uint8)
    times = (seconds(partial(read_dice, picture), 5) for picture in (large, small))
    report(f"12 megapixels, {large.size / small.size:.1f} times as many", next(times), next(times), "the sample")


def throws(folder: Path, labels: list[Label]) -> None:
    ours, theirs, count = 0.0, 0.0, 0
    for label in labels:
        frames = Video(folder / label["file"]).frames()
        wanted = Wanted.BOTH if label["throws"][0].get("colour") else Wanted.NUMBER
        started: list[ThrowWatcher] = []
        ours += seconds(partial(started.extend, map(ThrowWatcher, [next(frames)], [wanted is Wanted.BOTH])))
        known: tuple[Make, ...] = ()
        for frame in frames:
            began, throw = time.thread_time(), started[0].see(frame, wanted, known)
            ours, count = ours + time.thread_time() - began, count + 1
            known = learnt(known, throw.reading.pieces if throw and throw.reading.sure else ())
            if count % BASELINE_EVERY == 0:
                theirs += BASELINE_EVERY * seconds(partial(baseline.dice, frame.preview))
    report(f"Watching a frame of {folder.name}", ours / count, theirs / count)


def time_both(picture: Picture, colours: list[str], diameter: float) -> tuple[float, float]:
    ours = seconds(partial(read_marbles, picture, colours=colours, diameter=diameter), 3)
    return ours, seconds(partial(baseline.marbles, picture, colours, diameter), 3)


def marbles(folder: Path, labels: list[Label]) -> None:
    times = [
        time_both(load_picture(folder / label["file"]), sorted(label["counts"]), label["diameter_px"])
        for label in labels
        if sum(label["counts"].values()) >= 35
    ]
    if times:
        report(f"{len(times)} pictures of {folder.name} with 35 or more", *np.mean(times, 0).tolist())


def drawn_marbles() -> None:
    shower = Marbles(random.Random(0))
    while len(shower.balls) < 50:
        shower.roll(COLOURS[len(shower.balls) % len(COLOURS)])
    fifty = photograph(cloth(), shower.balls)
    ours, theirs = time_both(fifty, COLOURS, MARBLE_PX)
    report("50 drawn marbles", ours, theirs)
    # Both pictures are the same size, so that only the number of marbles differs.
    few, many = (
        np.vstack([np.hstack([fifty if row + column < most else cloth() for column in range(5)]) for row in range(2)])
        for most in (1, 9)
    )
    times_for = (seconds(partial(read_marbles, p, colours=COLOURS, diameter=MARBLE_PX), 3) for p in (many, few))
    report("500 drawn marbles", next(times_for), next(times_for), "50 in as large a view")


TIMERS = {"dice": dice, "throws": throws, "marbles": marbles}

if __name__ == "__main__":
    cv2.setNumThreads(1)
    for samples in [*map(Path, sys.argv[1:])] or [OWN_SAMPLES / "dice", OWN_SAMPLES / "clips"]:
        if (kind := kind_of(labelled := labels_in(samples))) not in TIMERS:
            sys.exit(f"{samples} holds {kind}, which are not timed")
        TIMERS[kind](samples, labelled)
    large_dice()
    drawn_marbles()
