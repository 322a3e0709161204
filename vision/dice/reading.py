"""What a set of pieces shows as a whole, and how sure that is."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from vision.dice.pieces import Piece
from vision.evidence import Doubt, Verdict, Weights, allowing_for, chance_from, fitted_weights, verdict, worst_of

CLUES_TO_A_MISS = {"miss": 1.0}
"""That some die in the view was never so much as looked at. Nothing in a picture was found to predict it."""


def _chance_against(piece: Piece, rival: Piece) -> float:
    """Only one piece gives the colour. Return the chance that it is this one, which is the likelier."""
    if not rival.evidence.is_piece or rival.colour == piece.colour:
        return 1.0
    if rival.is_plain:  # two colour dice were thrown
        return 0.5
    return rival.evidence.chances[None] / (rival.evidence.chances[None] + piece.evidence.chances[None])


@dataclass(frozen=True, eq=False)
class DiceReading:
    confidences: Mapping[Piece, float]
    """The number dice from the top of the picture down, then the colour, each with the probability that it is right."""
    confidence: float
    """The probability that the whole of it is right."""
    flaw: Doubt | None
    has_two_colours: bool = False
    """Two plain colour dice disagree."""

    @classmethod
    def of(
        cls, pieces: Iterable[Piece], flaw: Doubt | None = None, weights: Weights | None = None, is_throw: bool = False
    ) -> "DiceReading":
        """Put pieces together. Those that are probably not there are left out, and count against the rest.

        `flaw` is what is wrong with the view. In a throw, a die that the networks miss is still seen to move.
        """
        seen = sorted(pieces, key=lambda piece: piece.evidence.chances[None])
        dice = sorted((p for p in seen if p.value and p.evidence.is_piece), key=lambda piece: (piece.y, piece.x))
        kept, left_out = {die: die.evidence.confidence for die in dice}, [p for p in seen if not p.evidence.is_piece]
        plain_colours = {piece.colour for piece in seen if piece.colour and piece.evidence.is_piece and piece.is_plain}
        if coloured := next((piece for piece in seen if piece.colour and piece.evidence.is_piece), None):
            against = (_chance_against(coloured, rival) for rival in seen if rival.colour)
            kept[coloured] = coloured.evidence.confidence * math.prod(against)
            left_out = [piece for piece in left_out if piece.value]
        missed = 0 if is_throw and dice else chance_from(CLUES_TO_A_MISS, weights or fitted_weights())
        confidence = math.prod([1 - missed, *kept.values(), *(piece.evidence.confidence for piece in left_out)])
        worst = worst_of([flaw, *(piece.flaw for piece in kept)])
        return cls(kept, allowing_for(flaw, confidence), worst, len(plain_colours) > 1)

    @property
    def pieces(self) -> list[Piece]:
        return list(self.confidences)

    @property
    def dice(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.confidences if piece.value)

    @property
    def coloured(self) -> Piece | None:
        return next((piece for piece in self.confidences if piece.colour), None)

    @property
    def values(self) -> list[int]:
        return sorted(die.value for die in self.dice if die.value)

    @property
    def colour(self) -> str | None:
        return self.coloured.colour if self.coloured else None

    @property
    def verdict(self) -> Verdict:
        return verdict(self.confidence, self.flaw)

    @property
    def sure(self) -> bool:
        return self.verdict is Verdict.ACCEPT

    @property
    def weakest(self) -> Piece | None:
        """The piece to ask about."""
        return min(self.confidences, key=lambda piece: (piece.flaw is None, self.confidences[piece]), default=None)

    @property
    def doubt(self) -> Doubt | None:
        if self.sure or self.flaw:
            return self.flaw
        return (self.weakest and self.weakest.doubt) or Doubt.UNCLEAR

    def doubt_about(self, piece: Piece) -> Doubt | None:
        """A doubt about the whole falls on the weakest piece, unless it is about something that was not read."""
        return self.doubt if piece is self.weakest and self.doubt is not Doubt.UNREAD else piece.doubt
