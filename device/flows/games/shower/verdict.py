"""The verdict: who takes what and why, in words and on the picture."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from device.flows.console import Console, Page
from device.flows.games.shower.scoring import Scoring
from device.flows.screens import PhotoView
from device.flows.view import Buttons, Choices, Photo, Seat, View
from device.wording import _, colour_counts, joined, ngettext, sentences
from rules import MeteorShower, Shower
from rules.shower import HALF_ROUNDS, Stays

MOST_NAMED = 3  # of those who are late, so that the verdict takes under ten seconds to say
MOST_REASONS_SHOWN = 2  # beside the whole picture; each is said when its chain is pointed at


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


def _about_the_missing(scoring: Scoring) -> tuple[str, str]:
    """Return a question for those whose marbles have not all arrived, and what is taken to have become of them."""
    if not (missing := scoring.reading.missing):
        return "", ""
    count, which = missing.total(), colour_counts(missing)
    if names := list(still_to_roll(scoring.game, missing)):
        otherwise = ngettext("If not, {which} rolled out", "If not, {which} rolled out", count, which=which)
        named = _("Any more to roll, {names}?", names=joined(names))
        return named if len(names) <= MOST_NAMED else _("Any more to roll, anyone?"), otherwise
    return ngettext("{count} rolled out: {which}", "{count} rolled out: {which}", count, which=which), ""


class Verdict(NamedTuple):
    instruction: str
    note: str
    photo: Photo
    said: str = ""


def chain_names(scoring: Scoring) -> list[str]:
    return [_("Chain {number}", number=number) for number in range(1, len(scoring.chains) + 1)]


def verdict_on(scoring: Scoring, seats: tuple[Seat, ...], index: int, was_said: bool) -> Verdict:
    """Index 0 is the whole picture, whose summary is said only once. The others are the chains."""
    game, chains, names = scoring.game, scoring.chains, chain_names(scoring)
    coloured = [[marble.colour for marble in chain] for chain in chains]
    told = [sentences(name, reason(game, chain)) for name, chain in zip(names, coloured, strict=True)]
    if 0 < index <= len(chains):
        chain, photo = coloured[index - 1], scoring.pointing_at(chains[index - 1])
        return Verdict(ruling(game, chain), sentences(names[index - 1], shares(game, chain)), photo, told[index - 1])
    summary, photo = who_takes_what(game, scoring.event), scoring.who_picks_up_what(seats)
    question, otherwise = _about_the_missing(scoring)
    reasons = [reason(game, chain) for chain in coloured] or [_("There is no chain of three")]
    note = sentences(question, otherwise) or sentences(*(reasons if len(reasons) <= MOST_REASONS_SHOWN else ()))
    return Verdict(summary, note, photo, _("All the chains") if was_said else sentences(summary, question))


class LastPicture(Page):
    """The verdict that NEXT has accepted, for those who still argue."""

    def __init__(self, console: Console, scoring: Scoring, seats: tuple[Seat, ...]) -> None:
        super().__init__(console)
        self._scoring, self._seats, self._index = scoring, seats, 0
        self._has_stepped = False

    def view(self) -> View:
        title = _("The picture of round {number}", number=self._scoring.game.round)
        instruction, note, photo, said = verdict_on(self._scoring, self._seats, self._index, self._has_stepped)
        buttons = Buttons(_("Done"), _("Back"), _("Each chain"))
        choices = Choices.of([_("All the chains"), *chain_names(self._scoring)], self._index, is_for_arrows_only=True)
        return PhotoView(title, instruction, buttons, note, choices, said, feature=photo, seats=self._seats)

    def choose(self, index: int) -> None:
        self._index, self._has_stepped = index, True

    def on_next(self) -> None:
        self.console.close()
