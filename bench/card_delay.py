"""Times cards in videos, from being uncovered to being accepted: python -m bench.card_delay VIDEO..."""

import statistics
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from device.cameras.video import Video
from vision.cards.outline import Corners, straightened
from vision.pictures import Picture
from vision.tracking.table import TableTracker
from vision.watching.cards import LaidCards

REMEMBERED_FRAMES = 60
OTHER, MOST_HIDDEN = 40, 0.05  # levels by which a hidden pixel differs; and the share of a card that may


def _uncovered_at(film: Sequence[tuple[float, Picture]], corners: Corners) -> float:
    """Go back from the frame in which a card was accepted, for as long as the card looked the same."""
    since, accepted = film[-1][0], straightened(film[-1][1], corners, margin=0)
    for at, picture in reversed(film):
        if np.mean(cv2.absdiff(straightened(picture, corners, margin=0), accepted).max(2) > OTHER) > MOST_HIDDEN:
            break
        since = at
    return since


def delays(video: Path) -> Iterator[tuple[float, float]]:
    """Yield each card's delay by the video's clock, and the processor's seconds for the frame that it was read in."""
    frames, film = Video(video).frames(), deque[tuple[float, Picture]](maxlen=REMEMBERED_FRAMES)
    first = next(frames)
    tracker, cards = TableTracker(first), LaidCards(first)
    for frame in frames:
        film.append((frame.time, frame.picture().copy()))
        started = time.process_time()
        if (update := tracker.see(frame)) and (laid := cards.see(update)):
            reading = time.process_time() - started
            yield frame.time - _uncovered_at(film, laid.card.corners), reading


def main(videos: Sequence[str]) -> None:
    cv2.setNumThreads(1)
    waits, readings = zip(*(delay for video in videos for delay in delays(Path(video))), strict=True)
    print(
        f"{len(waits)} cards: median {statistics.median(waits):.2f} s after being uncovered, worst {max(waits):.2f} s"
    )
    print(f"and a median of {1000 * statistics.median(readings):.0f} ms to read each")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
