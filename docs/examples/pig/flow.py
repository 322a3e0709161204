"""Pig at the table. Each throw is a step, with the choice of going on or holding."""

from device.club.saved_game import Played
from device.flows.console import Console
from device.flows.dice.flow import DiceFlow
from device.flows.dice.parts import NUMBER, Known, Part, Proposal, number_part
from device.flows.game_flow import Plan, Question
from device.flows.view import Die, Numeral, Token
from device.wording import _
from rules.events import Event, Throw
from rules.values import Json

from .rules import LOSING_NUMBER, SHORT_TARGET, USUAL_TARGET, Hold, Pig

HOLDS = "holds"


class PigFlow(DiceFlow[Pig]):
    RULES = Pig

    @classmethod
    def title(cls) -> str:
        return _("Pig")

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> list[Question]:
        targets = {target: str(target) for target in (SHORT_TARGET, USUAL_TARGET)}
        return [Question("target", _("Target"), _("How many points win?"), targets, USUAL_TARGET)]

    @classmethod
    def options(cls, plan: Plan) -> Json:
        return {"target": plan.answers.get("target", USUAL_TARGET)}

    def parts(self, game: Pig, known: Known) -> list[Part]:
        seat = game.turn or 0
        number = number_part(_("{name}, throw the die", name=game.players[seat]))
        if known.get(NUMBER, LOSING_NUMBER) == LOSING_NUMBER:
            return [number]
        choices = {False: _("Go on"), True: _("Hold")}
        if game.scores[seat] + _at_stake(game, known) >= game.target:
            del choices[False]  # holding wins
        return [number, Part(HOLDS, _("Go on or hold"), choices)]

    def events(self, known: Known) -> list[Event]:
        return [Throw(known[NUMBER]), *([Hold()] if known.get(HOLDS) else [])]

    def proposal(self, known: Known, played: Played) -> Proposal:
        name, count = self.player, _at_stake(self.game, known)
        if known[NUMBER] == LOSING_NUMBER:
            return Proposal(_("{name}, you score nothing this turn", name=name))
        if known[HOLDS]:
            return Proposal(_("{name}, hold and bank {count}", name=name, count=count))
        return Proposal(_("{name}, go on with {count}", name=name, count=count))

    def tokens(self, known: Known) -> tuple[Token, ...]:
        return Die(known.get(NUMBER)), Numeral(str(_at_stake(self.game, known)))


def _at_stake(game: Pig, known: Known) -> int:
    number: int = known.get(NUMBER, 0)
    return 0 if number == LOSING_NUMBER else game.at_stake + number
