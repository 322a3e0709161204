"""Remembers the cards that have been turned, to tell a card that was laid down from one that was there already."""

from dataclasses import dataclass
from enum import Enum, auto

from vision.cards.card import Card
from vision.cards.likeness import Match, find_among, match
from vision.cards.outline import bounds_of, overlap_share
from vision.cards.pack import MOST_CARDS
from vision.cards.prints import print_of
from vision.pictures import Box

SHUFFLE_SECONDS = 6.0
"""A pile that has been out of sight for so long was gathered."""
CARDS_AT_TOP = 2
"""So many cards at the top stay the same cards wherever they go: one may be lifted to be read, and put back."""
MOST_HIDDEN = 0.3
"""The share of a card that may be under fingers. With more, it may be taken for another."""


class Novelty(Enum):
    OLD = auto()
    NEW = auto()
    PERHAPS_NEW = auto()
    """It is much like the top card."""
    BACK_AGAIN = auto()
    """It was turned before. Either the pack has been shuffled, or it is being."""


def is_hidden(card: Card) -> bool:
    return card.mark is None and print_of(card).hidden > MOST_HIDDEN


@dataclass(eq=False)
class _Turned:
    card: Card
    seen_at: float
    is_buried: bool = False
    missing_since: float | None = None


class Pile:
    def __init__(self) -> None:
        self._turned: list[_Turned] = []

    def _was_gathered(self, time: float) -> bool:
        missing = [turned.missing_since for turned in self._turned if not turned.is_buried]
        return all(since is not None and time - since >= SHUFFLE_SECONDS for since in missing)

    def _at_top(self) -> list[_Turned]:
        return [turned for turned in self._turned if not turned.is_buried or turned in self._turned[-CARDS_AT_TOP:]]

    def _find(self, card: Card) -> tuple[_Turned, Match] | None:
        at_top, perhaps = self._at_top(), None
        for turned in reversed(at_top):
            if (how := match(turned.card, card)) >= Match.MOVED:
                return turned, how
            if how is Match.PERHAPS and not turned.is_buried:
                perhaps = turned, how
        beneath = {turned.card: turned for turned in self._turned if turned not in at_top}
        same = find_among(list(beneath), card)
        return (beneath[same[0]], same[1]) if same else perhaps

    def novelty(self, card: Card, time: float) -> Novelty:
        """Say what a card in view is. If it is an old one, it is noted as it now lies."""
        if (found := self._find(card)) is None:
            return Novelty.NEW
        (turned, how), was_gathered = found, self._was_gathered(time)
        if how is Match.PERHAPS:
            return Novelty.PERHAPS_NEW
        if how is Match.MOVED and (was_gathered or turned not in self._at_top()):
            # A hand may have rested on the top card all that time, and then straightened it.
            return Novelty.NEW if was_gathered and turned.is_buried else Novelty.BACK_AGAIN
        if not is_hidden(card):
            is_better = how is Match.MOVED or print_of(card).hidden < print_of(turned.card).hidden
            turned.card = card if is_better else turned.card
            turned.seen_at, turned.missing_since, turned.is_buried = time, None, False
        return Novelty.OLD

    def meets(self, box: Box) -> bool:
        return any(box.meets(bounds_of(turned.card.corners)) for turned in self._turned if not turned.is_buried)

    def note_missing(self, searched: Box, time: float) -> None:
        for turned in self._turned:
            was_not_found = turned.seen_at < time and searched.meets(bounds_of(turned.card.corners))
            if was_not_found and turned.missing_since is None:
                turned.missing_since = time

    def lay(self, card: Card, novelty: Novelty, time: float) -> None:
        if novelty is Novelty.BACK_AGAIN or self._was_gathered(time):
            self._turned = [turned for turned in self._turned if turned.missing_since is None and not turned.is_buried]
        for turned in self._turned:
            turned.is_buried |= (
                turned.missing_since is not None and overlap_share(turned.card.corners, card.corners) > 0
            )
        self._turned = [*self._turned[-MOST_CARDS:], _Turned(card, time)]
