"""Who has which colour."""

from functools import partial

from device.club.people import Person
from device.flows.choices import Option, ask
from device.flows.console import Console
from device.flows.game_flow import Plan
from device.flows.view import Paint
from device.wording import _, capital, colour_word
from rules import MeteorShower
from rules.shower import COLOURS, USUAL_COLOURS, USUAL_NEUTRAL


def colours_of(plan: Plan) -> list[str]:
    """Return the players' colours, then the neutral one. Those of last time are kept as far as they go."""
    *players, neutral = plan.answers.get("colours", [*USUAL_COLOURS, USUAL_NEUTRAL])
    spare = [colour for colour in dict.fromkeys([*players, *USUAL_COLOURS, *COLOURS]) if colour != neutral]
    return [*spare[: len(plan.players)], neutral]


def ask_colours(console: Console, title: str, plan: Plan, chosen: tuple[str, ...] = ()) -> None:
    if len(chosen) > len(plan.players):
        plan.answers["colours"] = list(chosen)
        return
    if len(chosen) < len(plan.players):
        question = _("Which colour has {name}?", name=plan.players[len(chosen)])
    else:
        question = _("Which colour is nobody's?")
    free, usual = [colour for colour in COLOURS if colour not in chosen], colours_of(plan)[len(chosen)]
    options = [
        Option(capital(colour_word(c)), partial(ask_colours, console, title, plan, (*chosen, c)), (Paint(c),))
        for c in free
    ]
    ask(console, title, question, options, free.index(usual) if usual in free else 0)


def colours_for(people: list[Person], last: MeteorShower, played_by: tuple[int, ...]) -> list[str]:
    """Everyone keeps their own marbles from the last game, and newcomers get those that are free."""
    had = dict(zip(played_by, last.colours, strict=False))
    own = {person: had[person.number] for person in people if person.number in had}
    neutral, by_preference = last.colours[-1], dict.fromkeys((*last.colours, *USUAL_COLOURS, *COLOURS))
    free = (colour for colour in by_preference if colour not in (*own.values(), neutral))
    return [*(own.get(person) or next(free) for person in people), neutral]
