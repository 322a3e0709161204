"""The referee's words: who takes what, and why."""

from collections import Counter
from collections.abc import Sequence

from device.wording import _, colour_counts, ngettext, sentences
from rules import MeteorShower, Shower
from rules.shower import HALF_ROUNDS, Stays


def shares(game: MeteorShower, chain: Sequence[str]) -> str:
    """Return how many marbles each player has in a chain, most first."""
    counts = +Counter({seat: chain.count(game.colours[seat]) for seat in game.playing})
    if not counts:
        return _("Nobody has a marble in it")
    if len(counts) == 1:
        ((seat, count),) = counts.items()
        return _("{name} has {count}, nobody else has any", name=game.players[seat], count=count)
    return ", ".join(_("{name} has {count}", name=game.players[seat], count=n) for seat, n in counts.most_common())


def ruling(game: MeteorShower, chain: Sequence[str]) -> str:
    if (seat := game.taker(chain)) is not None:
        return ngettext("{name} takes all {count}", "{name} takes all {count}", len(chain), name=game.players[seat])
    return _("A tie, so it stays") if game.why_it_stays(chain) is Stays.TIE else _("It stays")


def reason(game: MeteorShower, chain: Sequence[str]) -> str:
    return sentences(shares(game, chain), ruling(game, chain))


def _winnings(game: MeteorShower, shower: Shower) -> dict[str, Counter[str]]:
    awards = game.awards(shower)
    won = {seat: +Counter({colour: awards[seat, colour] for colour in game.colours}) for seat in game.seats}
    return {game.players[seat]: marbles for seat, marbles in won.items() if marbles}


def who_takes_what(game: MeteorShower, shower: Shower) -> str:
    takes = (_("{name} takes {count}", name=name, count=won.total()) for name, won in _winnings(game, shower).items())
    return ". ".join(takes) or _("Nobody takes any")


def still_to_roll(game: MeteorShower, missing: Counter[str]) -> dict[str, int]:
    """Return how many marbles each player may still have in their hand, by name."""
    owed = {game.players[seat]: min(missing[game.colours[seat]], game.rolls[seat]) for seat in game.playing}
    return {name: count for name, count in owed.items() if count}


def why_it_ended(game: MeteorShower) -> str:
    """Say nothing of a game that was finished early."""
    rollers = [game.players[seat] for seat in game.playing if game.rolls[seat]]
    if len(game.playing) == 1:
        return _("Everyone else is resting")
    if game.round <= HALF_ROUNDS or len(rollers) > 1:
        return ""
    if rollers:
        return _("Only {name} has marbles left to roll, so the game is over", name=rollers[0])
    return _("Nobody has marbles left to roll, so the game is over")


def who_puts_back_what(game: MeteorShower, shower: Shower) -> str:
    winnings = _winnings(game, shower).items()
    return sentences(
        *(_("{name}, put back {marbles}", name=name, marbles=colour_counts(won)) for name, won in winnings)
    )
