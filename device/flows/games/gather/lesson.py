"""How to play Gather the Markers."""

from device.flows.console import Console
from device.flows.dice.set_up import ending_a_turn
from device.flows.game_flow import Plan
from device.flows.lesson import Slide, seating_slide
from device.flows.view import TROPHY, Cards, Die, Paint, Pile
from device.wording import _, ngettext, sentences
from rules.gather import COLOURS


def cards_with(**markers: int) -> Cards:
    return Cards(tuple((colour, markers.get(colour, 0)) for colour in COLOURS))


def slides(console: Console, plan: Plan, markers: int, how_to_throw: str, spinner: bool) -> list[Slide]:
    pile = ngettext("Put {count} marker in the middle", "Put {count} markers in the middle", markers)
    placing = sentences(_("3 and red puts 3 on your red card"), ending_a_turn(console, console.table.is_hands_free))
    return [
        Slide(pile, _("Everyone has four cards: yellow, blue, red and green"), (Pile(markers), cards_with())),
        seating_slide(plan.people),
        Slide(_("The highest throw starts"), _("Everyone throws the number die once"), (Die(2), Die(6), Die(4))),
        Slide(_("Get a number and a colour"), how_to_throw, (Die(3), Paint(None if spinner else "red", spinner))),
        Slide(_("Take markers from the middle"), placing, (Die(3), cards_with(red=3))),
        Slide(
            _("Then take from each other"),
            _("When the middle is empty, 2 and blue takes 2 from somebody's blue card"),
            (Die(2), cards_with(blue=2, red=3)),
        ),
        Slide(_("Gather them all to win"), _("If you lose your last marker, you are out"), (TROPHY,)),
    ]
