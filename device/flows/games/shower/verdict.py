"""The verdict on the picture: first who picks up what, then each chain with its reason."""

from typing import NamedTuple

from device.flows.console import Console, Page
from device.flows.games.shower.reasons import reason, ruling, shares, still_to_roll, who_takes_what
from device.flows.games.shower.scoring import Scoring
from device.flows.screens import PhotoView
from device.flows.view import Buttons, Choices, Photo, Seat, View
from device.wording import _, colour_counts, joined, ngettext, sentences

MOST_NAMED = 3  # of those who are late, so that the verdict takes under ten seconds to say
MOST_REASONS_SHOWN = 2  # beside the whole picture; each is said when its chain is pointed at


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
