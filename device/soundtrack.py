"""Follows the screen, to sound a chime when something happens and to tell the voice what may come next."""

from device.app import App
from device.flows.likely_speech import likely_after
from device.flows.screens import TurnView, is_celebrating, seats_on
from device.flows.view import Die, Paint, Standing, TurnedCard, View
from device.system import chimes
from device.system.chimes import Chime
from device.system.phrase_maker import PhraseMaker
from device.system.voice import Voice

CHEER = Chime((12, 16, 19, 24), rings=0.5)  # for a right count: the start of the winner's tune


def _whose_turn(view: View) -> list[str]:
    return [seat.name for seat in seats_on(view) if seat.standing is Standing.TURN]


def _pieces_shown(view: TurnView) -> int:
    blanks = (Die(None), Paint(None), Paint(None, spinner=True), TurnedCard(None))
    return sum(isinstance(token, Die | Paint | TurnedCard) and token not in blanks for token in view.tokens)


def chime_between(before: View, after: View) -> Chime | None:
    has_turn_passed = _whose_turn(before) != _whose_turn(after)
    if is_celebrating(after) and not is_celebrating(before) and has_turn_passed:
        return chimes.WIN
    if seats_on(before) and seats_on(after) and has_turn_passed:
        return chimes.NEXT_TURN
    if isinstance(before, TurnView) and isinstance(after, TurnView):
        if after.is_cheering and not before.is_cheering:
            return CHEER
        if after.counted and after.counted != before.counted:
            return chimes.counted(after.counted)
        if _pieces_shown(after) > _pieces_shown(before):
            return chimes.SEEN
    return chimes.STEP if after.options == before.options and after.chosen != before.chosen else None


class Soundtrack:
    def __init__(self, app: App, voice: Voice, maker: PhraseMaker) -> None:
        self._app, self._voice, self._maker = app, voice, maker
        self._view: View | None = None

    def follow(self) -> None:
        if (view := self._app.view) == self._view:
            return
        if self._view and (chime := chime_between(self._view, view)):
            self._voice.chime(chime)
        games = (table.saved.state for table in self._app.room.tables.values() if table.saved)
        self._maker.expect(likely_after(view, [name for game in games for name in game.players]))
        self._view = view
