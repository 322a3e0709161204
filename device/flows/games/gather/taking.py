"""Choosing whose markers to take: from a list of the legal ways, or one by one."""

import itertools
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from device.flows.choices import Option, ask
from device.flows.console import Console
from device.flows.view import Paint
from device.wording import _, capital, colour_word, joined, ngettext
from rules import Gather, Heap, Illegal, Take

MOST_LISTED = 8  # with more ways than this to split a take, the child picks marker by marker
LISTED_OF_MANY = 3  # even then, the first so many ways are listed
MOST_NAMED = 3  # the question to the child names at most so many cards
MOST_NAMED_WITH_COLOURS = 2  # fewer are named with their colours, since "Moon's red" takes longer to say
ONE_BY_ONE = "one by one"
"""The value that stands for picking marker by marker, in a list that would otherwise be too long."""


def as_value(take: Take) -> str:
    """Return a take as its line in the record, since a turn in progress can store only numbers and strings."""
    return json.dumps(take.to_json())


@lru_cache(maxsize=64)
def take_in(value: str) -> Take:
    return Take.from_json(json.loads(value))


def _words(game: Gather, card: Heap) -> dict[str, object]:
    return {"other": game.players[card.seat or 0], "colour": colour_word(card.colour or ""), "count": card.count}


def _card_name(thrown: Gather, card: Heap) -> str:
    """Return whose card it is, with its colour unless that is the one that was thrown."""
    assert thrown.thrown is not None
    words = _words(thrown, card)
    return str(words["other"]) if card.colour == thrown.thrown.colour else _("{other}'s {colour}", **words)


def sources(game: Gather, take: Take) -> str:
    return joined([_("{count} from {other}'s {colour}", **_words(game, card)) for card in take.sources])


def brief_sources(thrown: Gather, take: Take) -> str:
    return joined([_("{count} from {card}", count=card.count, card=_card_name(thrown, card)) for card in take.sources])


def order(game: Gather, name: str, take: Take) -> str:
    if len(take.sources) == 1:
        return _("{name}, take {count} from {other}'s {colour}", name=name, **_words(game, take.sources[0]))
    # Translators: a list follows, such as "2 from Ada's red and 1 from Ben's red".
    return _("{name}, take {markers}", name=name, markers=sources(game, take))


def from_whom(thrown: Gather) -> str:
    """Return the question for a child who has a choice, or nothing."""
    takes = list(itertools.islice(thrown.legal_takes(), MOST_NAMED + 1))
    if len(takes) == 1:
        return ""
    assert thrown.thrown is not None
    most = MOST_NAMED if takes[0].sources[0].colour == thrown.thrown.colour else MOST_NAMED_WITH_COLOURS
    if len(takes) > most or len(takes[0].sources) > 1:
        return _("From whom?")
    *others, last = (_card_name(thrown, take.sources[0]) for take in takes)
    return _("From {most}, or from {last}?", most=", ".join(others), last=last)


def listed_takes(thrown: Gather, own: str | None) -> dict[str, str]:
    """Return the takes that the arrows step through. `own` may be one that was picked one by one."""
    takes = list(itertools.islice(thrown.legal_takes(), MOST_LISTED + 1))
    # When one card must give all, picking marker by marker could break that rule.
    if len(takes) <= MOST_LISTED or len(takes[0].sources) == 1:
        return {as_value(take): brief_sources(thrown, take) for take in thrown.legal_takes()}
    few = takes[:LISTED_OF_MANY]
    if own and own != ONE_BY_ONE and _is_legal(thrown, take_in(own)):
        few.append(take_in(own))
    return {as_value(take): brief_sources(thrown, take) for take in few} | {ONE_BY_ONE: _("Choose one by one")}


def _is_legal(thrown: Gather, take: Take) -> bool:
    try:
        thrown.play(take)
    except Illegal:
        return False
    return True


def pick_one_by_one(console: Console, title: str, thrown: Gather, then: Callable[[Take], None]) -> None:
    def label(card: Heap) -> str:
        return capital(_("{other}'s {colour}", **_words(thrown, card)))

    def pick_next(picked: Counter[Heap]) -> None:
        if not (left := thrown.due - picked.total()):
            then(Take(tuple(replace(card, count=picked[card]) for card in thrown.open_cards if picked[card])))
            return
        options = [
            Option(label(card), partial(pick_next, picked + Counter([card])), picture=Paint(card.colour))
            for card in thrown.open_cards
            if picked[card] < card.count
        ]
        ask(console, title, ngettext("{count} more. From where?", "{count} more. From where?", left), options)

    pick_next(Counter())
