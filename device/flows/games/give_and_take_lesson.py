"""How to play Give and Take."""

from device.flows.console import Console
from device.flows.game_flow import Plan
from device.flows.lesson import Slide, ending_a_turn, seating_slide
from device.flows.view import Die, Pile, Trophy, TurnedCard
from device.wording import _, ngettext, sentences


def slides(console: Console, plan: Plan, counters: int, has_real_pack: bool) -> list[Slide]:
    deal = ngettext("Give everyone {count} counter", "Give everyone {count} counters", counters)
    if has_real_pack:
        pack, turn = _("You need a die. Shuffle the cards, and put them face down"), _("Throw, and turn a card")
    else:
        pack, turn = _("You need a die. The cards are on the screen"), _("Throw, and I turn a card")
    names = {"name": plan.players[0], "other": plan.players[-1]}
    return [
        Slide(deal, pack, (Pile(counters, str(counters)), Die(5), TurnedCard(None))),
        seating_slide(plan.people),
        Slide(turn, _("You give to, and take from, the player who goes before you"), (Die(4), TurnedCard(None))),
        Slide(_("GIVE: hand them over"), _("{name} gives 4 to {other}", **names), (Die(4), TurnedCard("give"))),
        Slide(_("TAKE: help yourself"), _("{name} takes 4 from {other}", **names), (Die(4), TurnedCard("take"))),
        Slide(_("Or DO NOTHING"), sentences(_("No counters move"), ending_a_turn(console)), (TurnedCard("nothing"),)),
        Slide(_("Win them all for a sticker"), _("If you have no counters left, you are out"), (Trophy(),)),
    ]
