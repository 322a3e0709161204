"""The verdict on the picture: first who picks up what, then each chain with its reason."""

from dataclasses import replace

from device.flows.console import Console, Page
from device.flows.games.shower.reasons import reason, ruling, shares, who_takes_what
from device.flows.games.shower.scoring import Scoring
from device.flows.view import Seat, View
from device.wording import _, colour_counts, ngettext, sentences

MOST_REASONS_SHOWN = 2  # beside the whole picture; all are said


def _caveat(scoring: Scoring) -> str:
    if missing := scoring.reading.missing:
        count, which = missing.total(), colour_counts(missing)
        return ngettext("{count} rolled out: {which}", "{count} rolled out: {which}", count, which=which)
    return ""


def verdict_view(base: View, scoring: Scoring, index: int) -> View:
    """Index 0 is the whole picture, and the others are the chains."""
    game, chains = scoring.game, scoring.chains
    coloured = [[marble.colour for marble in chain] for chain in chains]
    names = [_("Chain {number}", number=number) for number in range(1, len(chains) + 1)]
    told = [sentences(name, reason(game, chain)) for name, chain in zip(names, coloured, strict=True)]
    view = replace(base, options=(_("All the chains"), *names), chosen=index, arrows_mean=_("Each chain"))
    if 0 < index <= len(chains):
        chain, photo = coloured[index - 1], scoring.pointing_at(chains[index - 1])
        note = sentences(names[index - 1], shares(game, chain))
        return replace(view, instruction=ruling(game, chain), note=note, feature=photo, said=told[index - 1])
    summary, caveat = who_takes_what(game, scoring.event), _caveat(scoring)
    reasons = [reason(game, chain) for chain in coloured] or [_("There is no chain of three")]
    note = sentences(*(reasons if len(reasons) <= MOST_REASONS_SHOWN else ()), caveat)
    said = sentences(summary, *(told if len(told) > 1 else reasons), caveat)
    return replace(view, instruction=summary, note=note, feature=scoring.who_picks_up_what(base.seats), said=said)


class LastPicture(Page):
    """The verdict that NEXT has accepted, for those who still argue."""

    def __init__(self, console: Console, scoring: Scoring, seats: tuple[Seat, ...]) -> None:
        super().__init__(console)
        self._scoring, self._seats, self._index = scoring, seats, 0

    def view(self) -> View:
        title = _("The picture of round {number}", number=self._scoring.game.round)
        base = View(title, "", seats=self._seats, next_means=_("Done"), fix_means=_("Back"))
        return verdict_view(base, self._scoring, self._index)

    def choose(self, index: int) -> None:
        self._index = index

    def on_next(self) -> None:
        self.console.close()
