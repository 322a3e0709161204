"""The cost of reading pictures and of watching video, decoding left out: python -m bench.reading [FOLDER...]."""

import random
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from bench import baseline
from bench.labels import OWN_SAMPLES, Label, kind_of, labels_in
from bench.timing import report, seconds
from device.cameras.video import Video
from device.files.pictures import load_picture
from device.sight.messages import LookForCards, LookForThrow
from device.sight.watchers import TableWatcher
from device.virtual.drawing import MARBLE_PX, cloth, photograph
from device.virtual.marbles import Marbles
from vision.cards.reader import read_cards
from vision.counters.reader import read_counters
from vision.dice.reader import read_dice
from vision.marbles.reader import read_marbles
from vision.pictures import Picture
from vision.sightings import SeenThrow, Wanted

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


def counters(folder: Path, labels: list[Label]) -> None:
    read_dice(cloth())  # loads the networks
    read_counters(cloth())
    ours = theirs = 0.0
    for label in labels:
        picture = load_picture(folder / label["file"])
        empty = load_picture(folder / label["empty"]) if "empty" in label else None
        ours += seconds(partial(read_counters, picture, empty))
        theirs += seconds(partial(read_dice, picture))
    report(f"Counting {folder.name}", ours / len(labels), theirs / len(labels), "a cold reading of dice")


def large_dice() -> None:
    small = load_picture(OWN_SAMPLES / "dice" / labels_in(OWN_SAMPLES / "dice")[0]["file"])
    large = np.asarray(cv2.resize(small, (4032, 3024)), np.uint8)
    times = (seconds(partial(read_dice, picture), 5) for picture in (large, small))
    report(f"12 megapixels, {large.size / small.size:.1f} times as many", next(times), next(times), "the sample")


def _watching(video: Path, look: LookForThrow) -> tuple[float, float, int]:
    """Return the seconds for watching a video, those for the baseline's reading every frame, and the frames."""
    watcher, ours, theirs, count = TableWatcher(), 0.0, 0.0, 0
    for count, frame in enumerate(Video(video).frames(), 1):
        began = time.thread_time()
        sightings = list(watcher.see(frame, look))
        ours += time.thread_time() - began
        for throw in (seen for seen in sightings if isinstance(seen, SeenThrow) and seen.reading.sure):
            look = replace(look, known=look.known.learning(throw.reading.pieces))
        if count % BASELINE_EVERY == 0:
            theirs += BASELINE_EVERY * seconds(partial(baseline.dice, frame.preview))
    return ours, theirs, count


def throws(folder: Path, labels: list[Label]) -> None:
    def total(cards: LookForCards | None) -> list[float]:
        times = []
        for label in labels:
            with_colour = bool(label["throws"][0].get("colour"))
            look = LookForThrow(Wanted.BOTH if with_colour else Wanted.NUMBER, with_colour, cards=cards)
            times.append(_watching(folder / label["file"], look))
        return [sum(column) for column in zip(*times, strict=True)]

    read_dice(cloth())  # loads the networks
    ours, theirs, frames = total(None)
    report(f"Watching a frame of {folder.name}", ours / frames, theirs / frames)
    if "card" in labels[0]["throws"][0]:
        read_cards(cloth())
        report("The same with its cards", total(LookForCards())[0] / frames, ours / frames, "its dice alone")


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


TIMERS = {"dice": dice, "counters": counters, "throws": throws, "marbles": marbles}

if __name__ == "__main__":
    cv2.setNumThreads(1)
    for samples in [*map(Path, sys.argv[1:])] or [OWN_SAMPLES / "dice", OWN_SAMPLES / "clips"]:
        if (kind := kind_of(labelled := labels_in(samples))) not in TIMERS:
            sys.exit(f"{samples} holds {kind}, which are not timed")
        TIMERS[kind](samples, labelled)
    large_dice()
    drawn_marbles()
