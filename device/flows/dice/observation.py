"""Whatever the camera saw, be it a number, a colour or a card, in the one form that a turn takes in."""

from dataclasses import dataclass

from device.flows.dice.parts import CARD, COLOUR, NUMBER
from device.sight.messages import SeenCard, Sighting
from vision.cards.card import Card
from vision.dice.pieces import Piece
from vision.evidence import THROWN_AGAIN, Doubt, Outcome
from vision.pictures import Picture
from vision.watching.throws import SeenThrow

MAY_BE_NO_DIE = 0.25  # a doubtful piece that is this likely to be no die at all gives way to the next throw


@dataclass(frozen=True, eq=False)
class Observation:
    part: str
    guesses: tuple[Outcome, ...]
    """What it shows, likeliest first. There are none if it could not be read."""
    doubt: Doubt | None = None
    gives_way: bool = False
    """It may have been nothing, or no fair throw, so the next one takes its place."""
    is_one_of_several: bool = False
    close_up: Picture | None = None
    picture: Picture | None = None
    piece: Piece | None = None
    card: Card | None = None

    @property
    def shows(self) -> Outcome | None:
        return self.guesses[0] if self.guesses and not self.is_one_of_several else None


def _of_piece(part: str, piece: Piece, seen: SeenThrow, is_one_of_several: bool) -> Observation:
    doubt = seen.reading.doubt_about(piece)
    may_be_no_throw = seen.reading.flaw in (Doubt.DARK, Doubt.UNCLEAR) or piece.evidence.chances[None] > MAY_BE_NO_DIE
    gives_way = doubt is not None and (doubt in THROWN_AGAIN or may_be_no_throw)
    guesses = tuple(piece.evidence.guesses)
    return Observation(part, guesses, doubt, gives_way, is_one_of_several, seen.close_up, seen.picture, piece)


def observations_in(sighting: Sighting) -> list[Observation]:
    if isinstance(sighting, SeenCard):
        seen = sighting
        return [Observation(CARD, seen.guesses, seen.doubt, seen.gives_way, close_up=seen.close_up, card=seen.card)]
    if not isinstance(sighting, SeenThrow):
        return []
    reading = sighting.reading
    pieces = (
        (NUMBER, next(iter(reading.dice), None), len(reading.dice) > 1),
        (COLOUR, reading.coloured, reading.has_two_colours),
    )
    return [
        _of_piece(part, piece, sighting, several) if piece else Observation(part, (), Doubt.UNREAD)
        for part, piece, several in pieces
        if piece or reading.doubt is Doubt.UNREAD
    ]
