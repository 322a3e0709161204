"""The cost of reading pictures and of watching video. Decoding is left out."""

import argparse
import random
import time
from functools import partial
from typing import Any

import cv2
import numpy as np

from bench.timing import baseline, labels, report, seconds
from device.cameras.video import Video
from device.files.pictures import load_picture
from device.virtual.drawing import MARBLE_PX, cloth, photograph
from device.virtual.marbles import Marbles
from vision.dice.pieces import Make
from vision.dice.reader import read_dice
from vision.marbles.reader import read_marbles
from vision.watching.throws import ThrowWatcher, Wanted, learnt

COLOURS = ["red", "blue", "yellow", "green", "purple"]
BASELINE_EVERY = 10  # frames; it costs much the same on each


def dice(usual: Any) -> None:
    read_dice(cloth())  # loads the networks
    for folder in ("real-dice", "rendered-dice"):
        ours = theirs = 0.0
        for path, label in (samples := labels(folder)):
            picture = load_picture(path)
            ours += seconds(partial(read_dice, picture, with_colour="colour" in label))
            theirs += seconds(partial(usual.dice, picture, None))
        report(f"A cold reading of {folder}", ours / len(samples), theirs / len(samples))
    small = load_picture(labels("rendered-dice")[0][0])
    large = np.asarray(cv2.resize(small, (4032, 3024)), np.uint8)
    times = (seconds(partial(read_dice, picture), 5) for picture in (large, small))
    report(f"12 megapixels, {large.size / small.size:.1f} times as many", next(times), next(times), "1280x960")


def watching(usual: Any) -> None:
    for folder in ("real-clips", "rendered-clips"):
        ours, theirs, count = 0.0, 0.0, 0
        for path, label in labels(folder):
            frames, wanted = Video(path).frames(), Wanted.BOTH if label["throws"][0]["colour"] else Wanted.NUMBER
            started: list[ThrowWatcher] = []
            ours += seconds(partial(started.extend, map(ThrowWatcher, [next(frames)], [wanted is Wanted.BOTH])))
            known: tuple[Make, ...] = ()
            for frame in frames:
                began, throw = time.thread_time(), started[0].see(frame, wanted, known)
                ours, count = ours + time.thread_time() - began, count + 1
                known = learnt(known, throw.reading.pieces if throw and throw.reading.sure else ())
                if count % BASELINE_EVERY == 0:
                    theirs += BASELINE_EVERY * seconds(partial(usual.dice, frame.preview, None))
        report(f"Watching a frame of {folder}", ours / count, theirs / count)


def marbles(usual: Any) -> None:
    def time_both(picture: Any, colours: list[str], diameter: float) -> tuple[float, float]:
        args = argparse.Namespace(colours=",".join(colours), players=None, diameter=diameter)
        ours = seconds(partial(read_marbles, picture, colours=colours, diameter=diameter), 3)
        return ours, seconds(partial(usual.marbles, picture, args), 3)

    for folder in ("real-marbles", "rendered-marbles"):
        crowded = [(path, label) for path, label in labels(folder) if len(label["marbles"]) >= 35]
        times = [
            time_both(load_picture(path), sorted(label["counts"]), label["diameter_px"]) for path, label in crowded
        ]
        report(f"{len(crowded)} pictures of {folder} with 35 or more", *np.mean(times, 0).tolist())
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


if __name__ == "__main__":
    for part in (dice, watching, marbles):
        part(baseline())
