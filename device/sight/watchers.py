"""Runs the tracker on a camera's frames, and has the readers that the game needs make sense of what it reports."""

import math
from collections.abc import Iterator

from device.sight.messages import (
    Doing,
    Landmarks,
    Look,
    LookForMarbles,
    LookForPreview,
    LookForThrow,
    SeenCard,
    SeenPreview,
    Sighting,
)
from rules.give_and_take import HALF_PACKS
from vision import aiming
from vision.dice.reader import read_dice
from vision.frames import Frame
from vision.landmarks import landmarks
from vision.sightings import Activity
from vision.tracking.table import TableTracker, Update
from vision.watching.cards import LaidCards
from vision.watching.counters import Tray
from vision.watching.showers import Floor
from vision.watching.throws import Throws

PRINTED_CARDS = HALF_PACKS[0] + HALF_PACKS[1]
"""The card that bears each mark."""
LIVE_SECONDS = 0.2  # between two live pictures
ADVICE_SECONDS = 1.0
IDLE_SECONDS = 3.0  # after which the camera may measure the light again


class _DiceGame:
    def __init__(self, frame: Frame, look: LookForThrow) -> None:
        self._fresh_starts = look.fresh_starts
        self._throws = Throws(frame, look.with_colour)
        self._tray = Tray(frame)
        self._cards = look.cards and LaidCards(frame, PRINTED_CARDS if look.cards.printed else ())

    def see(self, update: Update, look: LookForThrow) -> Iterator[Sighting]:
        if look.fresh_starts != self._fresh_starts:
            self._fresh_starts = look.fresh_starts
            self._throws.forget()
        if throw := self._throws.see(update, look.wanted, look.known, is_counting=bool(look.counters)):
            yield throw
        if self._cards and look.cards and (laid := self._cards.see(update, look.cards.known)):
            guesses = tuple(map(str, laid.card.evidence.guesses))
            yield SeenCard(guesses, laid.doubt, laid.close_up, laid.gives_way, laid.card)
        if counted := self._tray.see(update, look.counters):
            yield counted
        yield Doing(update.activity, self._throws.thrown)


class _MarbleGame:
    def __init__(self, frame: Frame, look: LookForMarbles) -> None:
        self._floor = Floor(frame, look.area)

    def see(self, update: Update, look: LookForMarbles) -> Iterator[Sighting]:
        if seen := self._floor.see(update, look.request, look.diameter, look.known):
            yield seen
        yield Doing(update.trouble or self._floor.activity)


class _Preview:
    def __init__(self) -> None:
        self._shown_at = self._advised_at = -math.inf
        self._advice: aiming.Advice | None = None
        self._dice = 0

    def see(self, frame: Frame, look: LookForPreview) -> Iterator[Sighting]:
        if look.advise and frame.time - self._advised_at >= ADVICE_SECONDS:
            dice = read_dice(picture := frame.picture()).dice
            self._advice, self._dice, self._advised_at = aiming.advice_on(picture, dice), len(dice), frame.time
        if frame.time - self._shown_at >= LIVE_SECONDS:
            self._shown_at, small = frame.time, frame.live_picture()
            yield SeenPreview(small, self._advice, self._dice, landmarks(frame.preview))
        yield Doing(Activity.WAITING)


def _kind(look: Look | None) -> object:
    """Return what must stay the same for the readers to keep what they know of the table."""
    if isinstance(look, LookForThrow):
        return look.with_colour, look.cards and look.cards.printed
    return (LookForMarbles, look.area) if isinstance(look, LookForMarbles) else type(look)


class TableWatcher:
    """One camera's tracker. It runs whatever the game is waiting for."""

    def __init__(self) -> None:
        self._tracker: TableTracker | None = None
        self._kind: object = None
        self._reader: _DiceGame | _MarbleGame | _Preview | None = None
        self._doing: Doing | None = None
        self._busy_at, self._landmarks_sent = -math.inf, False
        self.idle = False
        """Nothing has happened on the table for a while, and no throw or shower is half done."""

    def see(self, frame: Frame, look: Look | None) -> Iterator[Sighting]:
        for sighting in self._read(frame, look):
            if not isinstance(sighting, Doing):
                yield sighting
            elif sighting != self._doing:
                self._doing = sighting
                yield sighting
        calm = self._doing in (Doing(Activity.WAITING), Doing(Activity.DARK), Doing(Activity.BLURRED))
        if not calm or (isinstance(look, LookForMarbles) and look.is_mid_shower):
            self._busy_at, self._landmarks_sent = frame.time, False
        self.idle = frame.time - self._busy_at > IDLE_SECONDS
        if self.idle and not self._landmarks_sent and not isinstance(look, LookForPreview):
            self._landmarks_sent = True
            yield Landmarks(landmarks(frame.preview))

    def _read(self, frame: Frame, look: Look | None) -> Iterator[Sighting]:
        if self._tracker is None or not self._tracker.fits(frame):
            self._tracker, self._kind = TableTracker(frame), None
        if _kind(look) != self._kind:
            self._kind, self._reader = _kind(look), _reader_for(frame, look)
        update = self._tracker.see(frame)
        match self._reader, look:
            case _DiceGame() as game, LookForThrow() as asked if update:
                yield from game.see(update, asked)
            case _MarbleGame() as game, LookForMarbles() as asked if update:
                yield from game.see(update, asked)
            case _Preview() as preview, LookForPreview() as asked:
                yield from preview.see(frame, asked)
            case None, _:
                yield Doing(Activity.WAITING)


def _reader_for(frame: Frame, look: Look | None) -> _DiceGame | _MarbleGame | _Preview | None:
    match look:
        case LookForThrow():
            return _DiceGame(frame, look)
        case LookForMarbles():
            return _MarbleGame(frame, look)
        case LookForPreview():
            return _Preview()
    return None
