"""Choosing whose markers to take: from a list of the legal ways, or one by one."""

import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device.flows.choices import Option, ask
from device.flows.console import Console
from device.flows.view import Paint
from device.wording import _, capital, colour_word, joined, ngettext
from rules import Gather, Heap, Take

MOST_LISTED, LISTED_OF_MANY = 8, 3
ONE_BY_ONE = None
"""In the list of takes, where there are too many to step through."""


def _words(game: Gather, card: Heap) -> dict[str, object]:
    return {"other": game.players[card.seat or 0], "colour": colour_word(card.colour or ""), "count": card.count}


def sources(game: Gather, take: Take) -> str:
    return joined([_("{count} from {other}'s {colour}", **_words(game, card)) for card in take.sources])


def order(game: Gather, name: str, take: Take) -> str:
    if len(take.sources) == 1:
        return _("{name}, take {count} from {other}'s {colour}", name=name, **_words(game, take.sources[0]))
    # Translators: a list follows, such as "2 from Ada's red and 1 from Ben's red".
    return _("{name}, take {markers}", name=name, markers=sources(game, take))


def listed_takes(thrown: Gather, own: Take | None) -> dict[Take | None, str]:
    """Return the takes that the arrows step through. `own` is one that was picked one by one."""
    takes = list(itertools.islice(thrown.legal_takes(), MOST_LISTED + 1))
    # When one card must give all, picking marker by marker could break that rule.
    if len(takes) <= MOST_LISTED or len(takes[0].sources) == 1:
        return {take: sources(thrown, take) for take in thrown.legal_takes()}
    few = takes[:LISTED_OF_MANY] + ([own] if own else [])
    return {**{take: sources(thrown, take) for take in few}, ONE_BY_ONE: _("Choose one by one")}


def pick_one_by_one(console: Console, title: str, thrown: Gather, then: Callable[[Take], None]) -> None:
    def label(card: Heap) -> str:
        return capital(_("{other}'s {colour}", **_words(thrown, card)))

    def pick_next(picked: Counter[Heap]) -> None:
        if not (left := thrown.due - picked.total()):
            then(Take(tuple(replace(card, count=count) for card, count in picked.items())))
            return
        options = [
            Option(label(card), partial(pick_next, picked + Counter([card])), picture=Paint(card.colour))
            for card in thrown.open_cards
            if picked[card] < card.count
        ]
        ask(console, title, ngettext("{count} more. From where?", "{count} more. From where?", left), options)

    pick_next(Counter())
