"""The screen for each phase of a round."""

from collections import Counter
from functools import partial

from device.flows.console import Console
from device.flows.games.shower.round import Phase, Round
from device.flows.games.shower.scoring import Scoring
from device.flows.games.shower.verdict import still_to_roll, who_takes_what
from device.flows.screens import PhotoView, TurnView
from device.flows.view import Buttons, Choices, Emblem, Numeral, Seat, View
from device.wording import _, colour_counts, joined, marbles_of, ngettext, sentences
from rules import MeteorShower, Shower
from rules.shower import HALF_ROUNDS, MARBLES_EACH

WAIT, PLAY_ON = range(2)
"""The answers to the question of an untidy floor."""


def _who_rolls_what(game: MeteorShower) -> str:
    rolls = {game.players[seat]: game.rolls[seat] for seat in game.playing}
    if len(set(rolls.values())) == 1:
        return ngettext("Everyone, get {count} ready", "Everyone, get {count} ready", max(rolls.values()))
    return ", ".join(_("{name} rolls {count}", name=name, count=count) for name, count in rolls.items() if count)


def _nothing_to_roll(game: MeteorShower, seat: int) -> str:
    name = game.players[seat]
    if game.table[seat]:
        return _("{name} has none to roll, but can still win a chain on the table", name=name)
    return _("{name} has none to roll, and keeps what they have won", name=name)


def _reminders(game: MeteorShower) -> str:
    """Return which marbles to roll, and who has none."""
    if game.round == 1:
        return ""
    which = _("Use the ones that you set aside") if game.round <= HALF_ROUNDS else _("Roll only your own colour")
    return sentences(which, *(_nothing_to_roll(game, seat) for seat in game.playing if not game.rolls[seat]))


class Prompts:
    def __init__(self, round_: Round, title: str, seats: tuple[Seat, ...], has_last_picture: bool) -> None:
        self._round, self._game = round_, round_.game
        self._title, self._seats = title, seats
        self._arrows = _("Picture") if has_last_picture else ""
        self._screen = partial(TurnView, title, seats=seats, tokens=(Emblem(self._game.NAME),))

    def tidying(self) -> View:
        chore, check, seen = self._round.chore, self._round.landing.check, self._round.landing.before
        assert chore and check and seen
        floor, left_over = Scoring(check.won_in, seen.reading, seen.snapshot), self._round.landing.left_over
        photo = floor.in_takers_colours(left_over) if left_over else floor.pointing_at(chore.about)
        screen = partial(PhotoView, self._title, feature=photo, seats=self._seats)
        if self._round.phase is Phase.TIDYING:
            return screen(chore.words, Buttons(_("Play on"), _("Fix"), self._arrows, wants_next=False))
        choices = Choices.of([_("Wait"), _("Play on")], self._round.overruling, tap_accepts=True)
        buttons = Buttons(_("Choose"), _("Fix"), _("Change"))
        return screen(_("Play on with the floor as it is?"), buttons, chore.words, choices)

    def ready(self, rolled_out: Counter[str], warning: str) -> View:
        """Say who rolls what and, if the camera has not checked the floor, what must first be done to it."""
        game = self._game
        if self._round.landing.check:
            floor = _("The floor is ready")
        elif game.round == 1:
            floor = _("Scatter {marbles}, none touching", marbles=marbles_of(game.colours[-1], MARBLES_EACH))
        elif rolled_out:
            floor = ngettext(
                "First scatter the {marbles} that rolled out, touching none",
                "First scatter the {marbles} that rolled out, none touching",
                rolled_out.total(),
                marbles=colour_counts(rolled_out),
            )
        else:
            floor = _("Scatter any that rolled out, none touching")
        order, notes = _who_rolls_what(game), sentences(_reminders(game), warning)
        buttons = Buttons(_("Count down"), _("Fix"), self._arrows)
        return self._screen(order, buttons, sentences(floor, notes), said=sentences(floor, order, notes))

    def countdown(self, now: float) -> View:
        count, buttons = str(self._round.count(now)), Buttons(_("Wait"), _("Fix"), wants_next=False)
        return self._screen(_("Ready"), buttons, said=count, tokens=(Numeral(count),))

    def rolling(self, console: Console) -> View:
        has_camera = console.table.camera.works
        have_landed = self._round.landing.was_interrupted or self._round.takes_next_picture
        call = _("Leave the marbles as they landed") if have_landed else _("Go!")
        buttons = Buttons(_("Score now"), _("Fix"), _("By hand"), wants_next=not has_camera)
        if scoring := self._round.landing.scoring:
            owed = still_to_roll(self._game, scoring.reading.missing)
            rolls = [_("{name} has {count}", name=name, count=count) for name, count in owed.items()]
            note = _("Still to roll: {who}", who=joined(rolls)) if rolls else ""
            return self._screen(call, buttons, note, said=call)
        how = console.by_controls(
            _("Press NEXT when the marbles have stopped"), _("Tap Score now when the marbles have stopped")
        )
        return self._screen(call, buttons, "" if has_camera else how)

    def by_hand(self) -> View:
        so_far = _("So far: {score}", score=who_takes_what(self._game, Shower(tuple(self._round.entered))))
        return self._screen(_("Any more chains?"), Buttons(_("Go on"), _("Fix")), so_far)
