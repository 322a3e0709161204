"""Reads the playing cards in a picture."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from vision.cards.card import Card, card_at
from vision.cards.finding import find_outlines
from vision.cards.outline import overlap_share
from vision.cards.printed import find_printed
from vision.detection import suppress
from vision.evidence import Doubt, Verdict, Weights, allowing_for, chance_from, fitted_weights, verdict, worst_of
from vision.pictures import Box, Picture, is_blurred, is_dark, is_grey

ONE_ON_ANOTHER = 0.25  # two cards that overlap by this share cannot both be uncovered
CLUES_TO_A_MISS = {"card missed": 1.0}  # that some card in the view was never so much as looked at


@dataclass(frozen=True, eq=False)
class CardReading:
    cards: tuple[Card, ...]
    """From the top of the picture down."""
    confidence: float
    """The probability that the whole of it is right."""
    flaw: Doubt | None

    @classmethod
    def of(cls, seen: Iterable[Card], flaw: Doubt | None = None, weights: Weights | None = None) -> "CardReading":
        """Those that are probably no cards are left out, and count against the rest."""
        seen = list(seen)
        cards = sorted((card for card in seen if card.evidence.is_piece), key=lambda card: (card.y, card.x))
        missed = chance_from(CLUES_TO_A_MISS, weights or fitted_weights())
        confidence = math.prod([1 - missed, *(card.evidence.confidence for card in seen)])
        worst = worst_of([flaw, *(card.flaw for card in cards)])
        return cls(tuple(cards), allowing_for(flaw, confidence), worst)

    @property
    def sure(self) -> bool:
        return verdict(self.confidence, self.flaw) is Verdict.ACCEPT

    @property
    def doubt(self) -> Doubt | None:
        return None if self.sure else self.flaw or Doubt.UNCLEAR


def _apart(likeliest_first: Iterable[Card]) -> list[Card]:
    return [
        best
        for best, *_ in suppress(likeliest_first, lambda a, b: overlap_share(a.corners, b.corners) >= ONE_ON_ANOTHER)
    ]


def find_cards(picture: Picture, box: Box, usual_width: float | None = None) -> list[Card]:
    """Return all that may be uncovered cards in a part of the picture."""
    seen = (card_at(picture, outline) for outline in find_outlines(picture, box, usual_width))
    return _apart(sorted(seen, key=lambda card: card.evidence.chances[None]))  # None is "no card"


def survey_picture(picture: Picture, printed: Sequence[str] = ()) -> tuple[list[Card], Doubt | None]:
    """Return all that may be cards, and what is wrong with the view."""
    marked = find_printed(picture, Box.of(picture), printed)
    seen = _apart([*marked, *find_cards(picture, Box.of(picture))])
    if is_dark(picture):
        return seen, Doubt.DARK
    if not any(card.evidence.is_piece for card in seen):
        return seen, Doubt.BLURRED if is_blurred(picture) else None
    return seen, Doubt.UNCLEAR if is_grey(picture) else None  # red would look black


def read_cards(picture: Picture, printed: Sequence[str] = ()) -> CardReading:
    """`printed` holds the word on each of the kit's cards, by the number of its mark."""
    return CardReading.of(*survey_picture(picture, printed))
