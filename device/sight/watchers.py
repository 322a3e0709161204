"""Gives each frame to the watcher that the present page asks for."""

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
    SeenMarbles,
    SeenPreview,
    Sighting,
)
from rules.give_and_take import HALF_PACKS
from vision import aiming
from vision.dice.reader import read_dice
from vision.pictures import scaled
from vision.watching.cards import CardWatcher
from vision.watching.motion import Frame
from vision.watching.showers import ShowerWatcher
from vision.watching.throws import ThrowWatcher
from vision.watching.view import Activity

PRINTED_CARDS = HALF_PACKS[0] + HALF_PACKS[1]
"""The card that bears each mark."""
LIVE_SECONDS, ADVICE_SECONDS, LIVE_PX = 0.2, 1.0, 480
IDLE_SECONDS = 3.0  # after which the camera may measure the light again


class _Throws:
    def __init__(self, frame: Frame, look: LookForThrow) -> None:
        self._look = look
        self._throws = ThrowWatcher(frame, look.with_colour)
        self._cards = look.cards and CardWatcher(frame, PRINTED_CARDS if look.cards.printed else ())

    def see(self, frame: Frame, look: LookForThrow) -> Iterator[Sighting]:
        if look.fresh_starts != self._look.fresh_starts:
            self._throws.forget()
        self._look = look
        if throw := self._throws.see(frame, look.wanted, look.known):
            yield throw
        if self._cards and look.cards and (laid := self._cards.see(frame, look.cards.known)):
            guesses = tuple(map(str, laid.card.evidence.guesses))
            yield SeenCard(guesses, laid.doubt, laid.close_up, laid.gives_way, laid.card)
        yield Doing(self._throws.activity, self._throws.thrown)


class _Marbles:
    def __init__(self, frame: Frame, look: LookForMarbles) -> None:
        self._watcher, self._occasion = ShowerWatcher(frame, look.area), (look.attempt, look.at_once)

    def see(self, frame: Frame, look: LookForMarbles) -> Iterator[Sighting]:
        if (occasion := (look.attempt, look.at_once)) != self._occasion:
            self._occasion = occasion
            self._watcher.start_afresh()
        self._watcher.see(frame)
        if look.attempt and (rest := self._watcher.read(frame, look.diameter, look.known, look.at_once)):
            yield SeenMarbles(look.attempt, *rest)
        yield Doing(self._watcher.activity)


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
            self._shown_at, small = frame.time, scaled(frame.preview, min(LIVE_PX / frame.preview.shape[1], 1))
            yield SeenPreview(small, self._advice, self._dice, aiming.landmarks(frame.preview))
        yield Doing(Activity.WAITING)


def _kind(look: Look | None) -> object:
    """Return what must stay the same for a watcher to carry on."""
    if isinstance(look, LookForThrow):
        return look.with_colour, look.cards and look.cards.printed
    return (LookForMarbles, look.area) if isinstance(look, LookForMarbles) else type(look)


class TableWatcher:
    def __init__(self) -> None:
        self._kind: object = None
        self._watcher_in_use: _Throws | _Marbles | _Preview | None = None
        self._doing: Doing | None = None
        self._busy_at, self._landmarks_sent = -math.inf, False
        self.idle = False
        """Nothing has happened on the table for a while, and no throw or shower is half done."""

    def see(self, frame: Frame, look: Look | None) -> Iterator[Sighting]:
        for sighting in self._look(frame, look):
            if not isinstance(sighting, Doing):
                yield sighting
            elif sighting != self._doing:
                self._doing = sighting
                yield sighting
        calm = self._doing in (Doing(Activity.WAITING), Doing(Activity.DARK), Doing(Activity.BLURRED))
        if not calm or (isinstance(look, LookForMarbles) and look.attempt):
            self._busy_at, self._landmarks_sent = frame.time, False
        self.idle = frame.time - self._busy_at > IDLE_SECONDS
        if self.idle and not self._landmarks_sent and not isinstance(look, LookForPreview):
            self._landmarks_sent = True
            yield Landmarks(aiming.landmarks(frame.preview))

    def _look(self, frame: Frame, look: Look | None) -> Iterator[Sighting]:
        if (kind := (_kind(look), frame.preview.shape)) != self._kind:
            self._kind, self._watcher_in_use = kind, None
        watcher = self._watcher_in_use
        if isinstance(look, LookForThrow):
            watcher = self._watcher_in_use = watcher if isinstance(watcher, _Throws) else _Throws(frame, look)
            return watcher.see(frame, look)
        if isinstance(look, LookForMarbles):
            watcher = self._watcher_in_use = watcher if isinstance(watcher, _Marbles) else _Marbles(frame, look)
            return watcher.see(frame, look)
        if isinstance(look, LookForPreview):
            watcher = self._watcher_in_use = watcher if isinstance(watcher, _Preview) else _Preview()
            return watcher.see(frame, look)
        return iter([Doing(Activity.WAITING)])
