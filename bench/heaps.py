"""Has a drawn hand lay heaps of 1 to 6 counters, and counts them as in play: python -m bench.heaps [HEAPS [SEED]]."""

import itertools
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from bench.timing import percentile_95
from device.sight.messages import LookForThrow
from device.sight.watchers import TableWatcher
from training.counters.trays import VIEW_PX, DrawnTray, Laid
from training.scenes.arrangement import towards
from vision.frames import Frame
from vision.pictures import Box, Floats, Picture
from vision.sightings import SeenCounters, SeenThrow, Wanted

HEAPS_A_TRAY = 10
FRAMES_A_SECOND = 8  # as many as the tracker looks at while a hand moves
SKINS = ((125, 155, 215), (95, 130, 180), (50, 70, 110), (165, 190, 235))
PALM_PX = 42  # a radius
FINGERS = ((-0.5, 1.7), (-0.17, 2.1), (0.14, 2.2), (0.45, 2.0), (1.2, 1.5))  # radians, and length in palm radii
COMING = (2.0, 0.5)  # how far off the hand is, frame by frame, in hand lengths
GOING = (0.8, 1.8, 3.0)
STAYS = 0.5  # of the times, the hand waits in view before it brings more
WAITING_FRAMES = 5
SHADOW = 0.75  # of the light reaches the table beside a hand


def with_hand(picture: Picture, palm: Floats, heading: float, skin: tuple[int, int, int]) -> tuple[Picture, Picture]:
    """Return the picture with a hand and its shadow on it, and a mask of the hand."""
    hand, at = np.zeros(picture.shape[:2], np.uint8), palm.astype(int).tolist()
    cv2.circle(hand, at, PALM_PX, (255,), cv2.FILLED)
    cv2.line(hand, at, (palm - 2 * VIEW_PX * towards(heading)).astype(int).tolist(), (255,), round(1.4 * PALM_PX))
    for turn, length in FINGERS:
        tip = palm + length * PALM_PX * towards(heading + turn)
        cv2.line(hand, at, tip.astype(int).tolist(), (255,), round(0.45 * PALM_PX))
    shade = cv2.convertScaleAbs(cv2.blur(np.roll(hand, (12, 16), (0, 1)), (21, 21)), alpha=SHADOW - 1, beta=255)
    shaded = cv2.multiply(picture, cv2.merge([shade] * 3), scale=1 / 255)
    painted = cv2.add(np.zeros_like(picture), (*skin, 0))
    return np.asarray(cv2.copyTo(painted, hand, shaded), np.uint8), hand


def handfuls(laid: Laid, rng: np.random.Generator) -> list[int]:
    """Return how many lie there after each. One that lies on another comes in the same handful."""
    places, widths = laid.labels[:, :2], laid.labels[:, 2]
    overlap = np.linalg.norm(places - places[:, None], axis=2) < 0.7 * widths
    cuts = (cut for cut in range(1, len(places)) if not overlap[:cut, cut:].any())
    return [*(cut for cut in cuts if rng.random() < 0.5), len(places)]


def partly_laid(laid: Laid, empty: Picture, count: int) -> Picture:
    """Take from the whole heap's picture the pixels that are nearest to its first counters."""
    if count == len(laid.labels):
        return laid.picture
    places, picture = laid.labels[:, :2], empty.copy()
    box = Box(*places.min(0).astype(int).tolist(), *places.max(0).astype(int).tolist()).grown(40) & Box.of(empty)
    rows, columns = np.ogrid[box.slices]
    nearest = np.argmin([(columns - x) ** 2 + (rows - y) ** 2 for x, y in places.tolist()], 0)
    picture[box.slices][nearest < count] = laid.picture[box.slices][nearest < count]
    return picture


class Table:
    """One tray, watched as in a game."""

    def __init__(self, tray: DrawnTray) -> None:
        self._tray, self._watcher, self._time, self._attempt = tray, TableWatcher(), 0.0, 0
        self._skin, self._heading = SKINS[tray.rng.integers(len(SKINS))], tray.rng.uniform(0, 2 * np.pi)
        self._counts: list[tuple[float, SeenCounters]] = []
        self.throws, self.frames, self.seconds = 0, 0, 0.0
        self.delays: list[float] = []
        self._wait(tray.empty, 2)

    def _show(self, picture: Picture) -> None:
        self._time += 1 / FRAMES_A_SECOND
        frame, began = Frame(self._time, self._tray.filmed(picture)), time.thread_time()
        sightings = list(self._watcher.see(frame, LookForThrow(Wanted.NUMBER, counters=self._attempt)))
        self.frames, self.seconds = self.frames + 1, self.seconds + time.thread_time() - began
        self.throws += sum(isinstance(seen, SeenThrow) for seen in sightings)
        self._counts += [(self._time, seen) for seen in sightings if isinstance(seen, SeenCounters)]

    def _wait(self, picture: Picture, frames: int) -> None:
        for _ in range(frames):
            self._show(picture)

    def _visit(self, places: Floats, before: Picture, after: Picture, leaves: bool) -> float:
        """Reach to some places, and draw back. Return the time at which the hand was clear of them."""
        ahead = towards(self._heading)
        palm, clear_at = places.mean(0) - PALM_PX * ahead / 2, np.inf
        for away in (*COMING, 0):
            self._show(with_hand(before, palm - 3 * PALM_PX * away * ahead, self._heading, self._skin)[0])
        for away in GOING if leaves else GOING[:1] + GOING[1:2] * 3:
            picture, hand = with_hand(after, palm - 3 * PALM_PX * away * ahead, self._heading, self._skin)
            self._show(picture)
            if not any(hand[Box.around(x, y, 10).slices].any() for x, y in places.tolist()):
                clear_at = min(clear_at, self._time)
        if leaves:
            self._wait(after, WAITING_FRAMES)
        return clear_at

    def count(self, laid: Laid) -> SeenCounters:
        """Lay a heap, and take it away again. Return what was last said of it."""
        empty, rng, total = self._tray.empty, self._tray.rng, len(laid.labels)
        self._attempt, self._counts = self._attempt + 1, []
        self._wait(empty, 2)
        picture, clear_times = empty, {}
        for lay, lie in itertools.pairwise([0, *handfuls(laid, rng)]):
            before, picture = picture, partly_laid(laid, empty, lie)
            clear_times[lie] = self._visit(
                laid.labels[lay:lie, :2], before, picture, lie == total or rng.random() > STAYS
            )
        for lie, clear_at in clear_times.items():
            told_at = next((at for at, seen in self._counts if len(seen.counters) >= lie), None)
            self.delays += [] if told_at is None else [max(told_at - clear_at, 0)]
        last = self._counts[-1][1]
        self._visit(laid.labels[:, :2], picture, empty, leaves=True)
        return last


def _legible_heaps(tray: DrawnTray, tally: Counter[str]) -> Iterator[Laid]:
    for _ in range(HEAPS_A_TRAY):
        if not (laid := tray.heap(int(tray.rng.integers(1, 7)))).is_legible or not len(laid.labels):
            tally["passed over"] += 1
            return
        yield laid


def main(heaps: int = 1000, first_seed: int = 100_000) -> None:
    cv2.setNumThreads(1)
    tally, tables = Counter[str](), []
    for seed in itertools.count(first_seed):
        table = Table(tray := DrawnTray(seed))
        for laid in _legible_heaps(tray, tally):
            seen = table.count(laid)
            right, asked = len(seen.counters) == len(laid.labels), seen.doubt is not None or seen.has_hand
            tally.update(heaps=1, right=right, asked=asked, wrong=not right and not asked)
            if not right:
                print(f"tray {seed}: {len(seen.counters)} for {len(laid.labels)}{', asked' * asked}", flush=True)
        tables.append((table.delays, table.throws, table.frames, table.seconds))
        if tally["heaps"] >= heaps:
            break
    each_delays, throws, frames, seconds = zip(*tables, strict=True)
    delays = list(itertools.chain(*each_delays))
    shares = ", ".join(f"{key} {100 * tally[key] / tally['heaps']:.1f}%" for key in ("right", "asked", "wrong"))
    print(f"{tally['heaps']} heaps: {shares}; {sum(throws)} taken for throws")
    print(f"{tally['passed over']} of {len(tables)} trays were left at a heap that could hardly be seen")
    median, slow = statistics.median(delays), percentile_95(delays)
    print(f"From the hand's leaving to the count: median {median:.2f} s, 95% within {slow:.2f} s")
    print(f"Watching costs {1000 * sum(seconds) / sum(frames):.1f} ms a frame")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
