"""How to play Meteor Shower."""

from dataclasses import replace

from device.flows.game_flow import Plan
from device.flows.games.shower.colours import colours_of
from device.flows.lesson import Slide, seating_slide
from device.flows.view import Marbles, Numeral, Trophy
from device.wording import _, joined, marbles_of, sentences
from rules.shower import MARBLES_EACH


def slides(plan: Plan) -> list[Slide]:
    *colours, neutral = colours_of(plan)
    first, second = colours[:2]
    shares = [
        _("{name} has {marbles}", name=name, marbles=marbles_of(colour, MARBLES_EACH))
        for name, colour in zip(plan.players, colours, strict=True)
    ]
    scatter = _("Scatter {marbles} in the middle", marbles=marbles_of(neutral, MARBLES_EACH))
    seating = seating_slide(plan.people)
    return [
        Slide(_("Share out the marbles"), joined(shares), (Marbles(tuple(colours), touching=False),)),
        Slide(
            scatter,
            _("None may touch. They count for nobody"),
            (Marbles((neutral,) * 4, touching=False),),
        ),
        replace(seating, note=sentences(_("60 to 90 cm from the middle"), seating.note)),
        Slide(
            _("On Go, everyone rolls"),
            _("One at a time: 5 in round one, 5 in round two, then all of your own colour"),
            (Numeral("5"), Marbles((first,) * 5, touching=False)),
        ),
        Slide(
            _("3 or more make a chain"),
            _("Whoever has the most in a chain takes all of it. A tied chain stays"),
            (Marbles((first, neutral, first, second)),),
        ),
        Slide(
            _("A marble that rolls out scores nothing"),
            _("Scatter it in the middle after the round, touching none"),
            (Marbles((first, second), touching=False),),
        ),
        Slide(_("The most marbles wins"), _("It ends when only one player has any of their own colour"), (Trophy(),)),
    ]
