"""Whatever the camera saw, be it a number, a colour or a card, in the one form that a turn takes in."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from device.flows.dice.parts import CARD, COLOUR, NUMBER, THROWN
from device.sight.messages import SeenCard, Sighting
from vision.cards.card import Card
from vision.evidence import THROWN_AGAIN, Doubt, Outcome
from vision.pictures import Picture
from vision.sightings import DieRolledOut, SeenThrow

if TYPE_CHECKING:
    from vision.dice.pieces import Piece

MAY_BE_NO_DIE = 0.25  # a doubtful piece that is this likely to be no die at all may not have been a throw


@dataclass(frozen=True, eq=False)
class Observation:
    part: str
    guesses: tuple[Outcome, ...]
    """What it shows, likeliest first. There are none if it could not be read."""
    doubt: Doubt | None = None
    may_be_nothing: bool = False
    """Perhaps nobody threw or turned anything."""
    is_one_of_several: bool = False
    close_up: Picture | None = None
    picture: Picture | None = None
    piece: "Piece | None" = None
    card: Card | None = None
    was_placed: bool = False
    """It came from under a hand, or a cup."""

    @property
    def shows(self) -> Outcome | None:
        return self.guesses[0] if self.guesses and not self.is_one_of_several else None

    @property
    def rolled_away(self) -> bool:
        return self.doubt is Doubt.CUT and not self.guesses

    @property
    def gives_way(self) -> bool:
        """It may have been nothing, or no fair throw, so the next one takes its place."""
        return self.may_be_nothing or self.doubt in THROWN_AGAIN

    def to_json(self) -> list[Any]:
        """Return what outlasts a restart, which is no picture."""
        doubt = self.doubt.value if self.doubt else None
        return [self.part, list(self.guesses), doubt, self.may_be_nothing, self.is_one_of_several]

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        part, guesses, doubt, may_be_nothing, is_one_of_several = stored
        return cls(part, tuple(guesses), Doubt(doubt) if doubt else None, may_be_nothing, is_one_of_several)


def _of_piece(part: str, piece: "Piece | None", seen: SeenThrow, is_one_of_several: bool) -> Observation:
    if piece is None:
        return Observation(part, (), Doubt.UNREAD, may_be_nothing=True)
    doubt = seen.reading.doubt_about(piece)
    is_poorly_seen = seen.reading.flaw in (Doubt.DARK, Doubt.UNCLEAR) or piece.evidence.chances[None] > MAY_BE_NO_DIE
    may_be_nothing = doubt is Doubt.HANDLED or (doubt is not None and is_poorly_seen)
    guesses = tuple(piece.evidence.guesses)
    observation = Observation(part, guesses, doubt, may_be_nothing, is_one_of_several)
    return replace(observation, close_up=seen.close_up, picture=seen.picture, piece=piece, was_placed=seen.was_placed)


def observations_in(sighting: Sighting) -> list[Observation]:
    match sighting:
        case SeenCard() as seen:
            return [Observation(CARD, seen.guesses, seen.doubt, seen.gives_way, close_up=seen.close_up, card=seen.card)]
        case DieRolledOut():  # which of two dice it was is not known
            return [Observation(part, (), Doubt.CUT) for part in THROWN]
        case SeenThrow(reading=reading):
            pieces = (
                (NUMBER, next(iter(reading.dice), None), len(reading.dice) > 1),
                (COLOUR, reading.coloured, reading.has_two_colours),
            )
            return [
                _of_piece(part, piece, sighting, several)
                for part, piece, several in pieces
                if piece or reading.doubt is Doubt.UNREAD
            ]
    return []
