"""The verdict on the picture: first who picks up what, then each chain with its reason."""

from typing import NamedTuple

from device.flows.console import Console, Page
from device.flows.games.shower.reasons import reason, ruling, shares, who_takes_what
from device.flows.games.shower.scoring import Scoring
from device.flows.screens import (
    PhotoView,
)
from device.flows.view import Buttons, Choices, Photo, Seat, View
from device.wording import _, colour_counts, ngettext, sentences

MOST_REASONS_SHOWN = 2  # beside the whole picture; all are said


def _caveat(scoring: Scoring) -> str:
    if missing := scoring.reading.missing:
        count, which = missing.total(), colour_counts(missing)
        return ngettext("{count} rolled out: {which}", "{count} rolled out: {which}", count, which=which)
    return ""


class Verdict(NamedTuple):
    instruction: str
    note: str
    photo: Photo
    said: str = ""


def chain_names(scoring: Scoring) -> list[str]:
    return [_("Chain {number}", number=number) for number in range(1, len(scoring.chains) + 1)]


def verdict_on(scoring: Scoring, seats: tuple[Seat, ...], index: int) -> Verdict:
    """Index 0 is the whole picture, and the others are the chains."""
    game, chains, names = scoring.game, scoring.chains, chain_names(scoring)
    coloured = [[marble.colour for marble in chain] for chain in chains]
    told = [sentences(name, reason(game, chain)) for name, chain in zip(names, coloured, strict=True)]
    if 0 < index <= len(chains):
        chain, photo = coloured[index - 1], scoring.pointing_at(chains[index - 1])
        return Verdict(ruling(game, chain), sentences(names[index - 1], shares(game, chain)), photo, told[index - 1])
    summary, caveat = who_takes_what(game, scoring.event), _caveat(scoring)
    reasons = [reason(game, chain) for chain in coloured] or [_("There is no chain of three")]
    note = sentences(*(reasons if len(reasons) <= MOST_REASONS_SHOWN else ()), caveat)
    said = sentences(summary, *(told if len(told) > 1 else reasons), caveat)
    return Verdict(summary, note, scoring.who_picks_up_what(seats), said)


class LastPicture(Page):
    """The verdict that NEXT has accepted, for those who still argue."""

    def __init__(self, console: Console, scoring: Scoring, seats: tuple[Seat, ...]) -> None:
        super().__init__(console)
        self._scoring, self._seats, self._index = scoring, seats, 0

    def view(self) -> View:
        title = _("The picture of round {number}", number=self._scoring.game.round)
        instruction, note, photo, said = verdict_on(self._scoring, self._seats, self._index)
        buttons = Buttons(_("Done"), _("Back"), _("Each chain"))
        choices = Choices.of([_("All the chains"), *chain_names(self._scoring)], self._index, is_for_arrows_only=True)
        return PhotoView(title, instruction, buttons, note, choices, said, feature=photo, seats=self._seats)

    def choose(self, index: int) -> None:
        self._index = index

    def on_next(self) -> None:
        self.console.close()
