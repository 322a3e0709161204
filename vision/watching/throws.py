"""Turns frames into throws: one for each time that dice are thrown, and none for hands, cups, shadows or bumps."""

from dataclasses import dataclass
from enum import Enum, Flag, auto

from vision.dice.reading import DiceReading
from vision.pictures import Picture, patch
from vision.watching.lying import Lying
from vision.watching.motion import Frame
from vision.watching.survey import Survey

ROLLING_SECONDS = 4.0
"""Something small that moves for longer than this is no die."""
CLOSE_UP_PX = 160


class Wanted(Flag):
    NUMBER = auto()
    COLOUR = auto()
    BOTH = NUMBER | COLOUR


class Activity(Enum):
    """What the camera is doing, for the players to see."""

    WAITING = auto()
    HAND = auto()
    READING = auto()
    DARK = auto()


@dataclass(frozen=True, eq=False)
class SeenThrow:
    time: float
    reading: DiceReading
    picture: Picture
    close_up: Picture
    """The piece that is most in doubt."""


def _gives(lying: Lying) -> Wanted:
    return Wanted.NUMBER if lying.piece.value else Wanted.COLOUR


def _activity(survey: Survey) -> Activity:
    if survey.dark:
        return Activity.DARK
    if survey.reaching:
        return Activity.HAND
    return Activity.READING if survey.busy else Activity.WAITING


class ThrowWatcher:
    """Whatever lies on the table in the first frame is not a throw."""

    def __init__(self, frame: Frame, with_colour: bool) -> None:
        self.activity = Activity.WAITING
        self._survey = Survey(frame, with_colour)
        self._pieces = self._survey.pieces

    @property
    def thrown(self) -> Wanted:
        """The parts of the next throw that already lie on the table."""
        return Wanted(sum({_gives(lying).value for lying in self._pieces.fresh if lying.piece.odds > 0}))

    def forget(self) -> None:
        """Make whatever has been thrown so far count for nothing."""
        self._pieces.spend()

    def see(self, frame: Frame, wanted: Wanted) -> SeenThrow | None:
        survey = self._survey
        if not survey.see(frame):
            return None
        self.activity = _activity(survey)
        fresh = [lying for lying in self._pieces.fresh if _gives(lying) in wanted]
        return self._throw(frame, wanted, fresh) if wanted in self.thrown and self._has_settled(frame, fresh) else None

    def _has_settled(self, frame: Frame, fresh: list[Lying]) -> bool:
        survey, dice = self._survey, [lying for lying in fresh if not lying.piece.spins]
        just_thrown = frame.time - max(lying.since for lying in fresh) < ROLLING_SECONDS
        if dice and just_thrown and survey.more_are_coming(frame, dice):
            return False
        if any(lying.read_at == frame.time or lying.needs_rereading or lying.spun_for for lying in fresh):
            return False
        if survey.hand_is_on(dice):
            self.activity = Activity.HAND
            return False
        # A die that spins on its corner hardly shows in a glimpse, but looks different from one frame to the next.
        turning = [lying for lying in fresh if not lying.looks_the_same(frame.picture())]
        for lying in turning:
            lying.since = frame.time
        return not turning

    def _throw(self, frame: Frame, wanted: Wanted, fresh: list[Lying]) -> SeenThrow:
        # A number die left lying is reported too: the game must not guess which one was meant.
        spare = [
            lying for lying in self._pieces.visible if not lying.fresh and lying.piece.value and not lying.piece.doubt
        ]
        reading = DiceReading.of(lying.piece for lying in (*fresh, *spare) if _gives(lying) in wanted)
        shown = max((lying.piece for lying in fresh), key=lambda p: (p.doubt is not None, p.odds > 0, bool(p.value)))
        self._pieces.spend()
        close_up = patch(frame.picture(), shown.x, shown.y, shown.size * (1.1 if shown.spins else 2), CLOSE_UP_PX)
        return SeenThrow(frame.time, reading, frame.picture(), close_up)
