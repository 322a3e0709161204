"""What comes before a game: the set-up's options, the magnet warning, and learning the marbles."""

from collections.abc import Callable
from functools import partial

from device.flows.choices import Option, ask
from device.flows.console import Console
from device.flows.game_flow import Plan
from device.flows.games.shower.area import ask_area, playing_area
from device.flows.games.shower.colours import ask_colours, colours_of
from device.flows.games.shower.learning import Learning
from device.flows.games.shower.memory import knows
from device.flows.menus.missing_magnets import still_missing
from device.flows.view import Emblem
from device.wording import _, colour_word, sentences

WARNED = "warned of magnets"
"""In the set-up of a game whose players have had the warning."""


def set_up_options(console: Console, title: str, plan: Plan) -> list[Option]:
    colours = colours_of(plan)
    offers = [(_("Colours"), ", ".join(map(colour_word, colours)), partial(ask_colours, console, title, plan))]
    if console.table.camera.works:
        area = _("a circle") if playing_area(console.table) else _("the whole view")
        known = _("known") if knows(console.table, colours) else _("not learnt yet")
        offers.append((_("Area"), area, partial(ask_area, console, title)))
        offers.append((_("Marbles"), known, partial(open_learning, console, title, plan, lambda: None)))
    return [Option(name, change, value=answer) for name, answer, change in offers]


def open_learning(console: Console, title: str, plan: Plan, then: Callable[[], None]) -> None:
    console.open(Learning(console, title, plan, then))


def warn_and_learn(console: Console, title: str, plan: Plan, start: Callable[[], None]) -> None:
    def warned() -> None:
        plan.answers[WARNED] = True
        if console.table.camera.works and not knows(console.table, colours_of(plan)):
            open_learning(console, title, plan, start)
        else:
            start()

    care = _("Keep them from mouths and pacemakers. Count them away afterwards")
    note = sentences(care, still_missing(console.room))
    understood = Option(_("We will take care"), warned, (Emblem("magnet"),), note)
    ask(console, title, _("Swallowed magnets can kill"), [understood])
