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

MOST_NAMED = 3  # with more late players than this, none is named, so that the verdict is said in ten seconds
MOST_REASONS_SHOWN = 2  # with more chains than this, each one's reason waits until the arrows point at it


def who_has_how_many(game: MeteorShower, chain: Sequence[str]) -> str:
    """Say how many marbles each player has in a chain, most first."""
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
    return sentences(who_has_how_many(game, chain), ruling(game, chain))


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
    """Say why the game is over, or nothing if the players chose to finish early."""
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


def _about_missing_marbles(scoring: Scoring) -> tuple[str, str]:
    """Return a question for any players who may have more to roll, and a remark on what has rolled out."""
    if not (missing := scoring.reading.missing):
        return "", ""
    count, which = missing.total(), colour_counts(missing)
    if names := list(still_to_roll(scoring.game, missing)):
        otherwise = ngettext("If not, {which} rolled out", "If not, {which} rolled out", count, which=which)
        if len(names) > MOST_NAMED:
            return _("Any more to roll, anyone?"), otherwise
        return _("Any more to roll, {names}?", names=joined(names)), otherwise
    return ngettext("{count} rolled out: {which}", "{count} rolled out: {which}", count, which=which), ""


class Verdict(NamedTuple):
    instruction: str
    note: str
    photo: Photo
    said: str = ""


def chain_names(scoring: Scoring) -> list[str]:
    return [_("Chain {number}", number=number) for number in range(1, len(scoring.chains) + 1)]


def verdict_on(scoring: Scoring, seats: tuple[Seat, ...], index: int, has_stepped: bool) -> Verdict:
    """Return the verdict on chain number `index`, or on them all for 0. The summary is said only before any arrow."""
    game = scoring.game
    chains = [[marble.colour for marble in chain] for chain in scoring.chains]
    if 0 < index <= len(chains):
        name, chain = chain_names(scoring)[index - 1], chains[index - 1]
        note, said = sentences(name, who_has_how_many(game, chain)), sentences(name, reason(game, chain))
        return Verdict(ruling(game, chain), note, scoring.pointing_at(scoring.chains[index - 1]), said)
    summary = who_takes_what(game, scoring.event)
    question, rolled_out = _about_missing_marbles(scoring)
    reasons = [reason(game, chain) for chain in chains] or [_("There is no chain of three")]
    note = sentences(question, rolled_out) or (sentences(*reasons) if len(reasons) <= MOST_REASONS_SHOWN else "")
    said = _("All the chains") if has_stepped else sentences(summary, question)
    return Verdict(summary, note, scoring.who_picks_up_what(seats), said)


class LastPicture(Page):
    """Shows the last round's picture and verdict again, after NEXT has accepted it, for those who still argue."""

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
