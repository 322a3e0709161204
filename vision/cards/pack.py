"""Learns a table's own pack from the cards that its players have accepted."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vision.cards.card import Card
from vision.cards.face import SAYINGS
from vision.cards.likeness import find_among
from vision.evidence import Doubt

MOST_CARDS = 54  # a pack, with its jokers


class Learnt(NamedTuple):
    card: Card
    says: str
    """What the players accepted it as, which may not be what was read."""


def learnt(pack: tuple[Learnt, ...], card: Card, says: str) -> tuple[Learnt, ...]:
    """Only a card that was asked about, corrected or known already is worth remembering."""
    if card.mark is not None or not (card.doubt or card.says != says or card.known_from):
        return pack
    others = (known for known in pack if known.card is not card.known_from)
    return (*others, Learnt(replace(card, known_from=None), says))[-MOST_CARDS:]


def recognised(card: Card, pack: tuple[Learnt, ...]) -> Card:
    """A card that was asked about is not asked about again. If the reader is sure of something else, that is asked."""
    said = dict(pack)
    if not (same := find_among(list(said), card)):
        return card
    says = said[same[0]]
    evidence = card.evidence.adding({"same card": np.eye(len(SAYINGS))[SAYINGS.index(says)]})
    is_disputed = (card.doubt is None and card.says != says) or evidence.guesses[0] != says
    return replace(card, evidence=evidence, flaw=Doubt.UNCLEAR if is_disputed else None, known_from=same[0])
