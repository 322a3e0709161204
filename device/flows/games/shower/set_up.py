"""What comes before a game: colours, playing area, How to play, the magnet warning, and learning the marbles."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device.club.people import Person
from device.flows.choices import Option, ask
from device.flows.console import Console, Page
from device.flows.game_flow import Plan
from device.flows.games.shower.learning import Learning
from device.flows.games.shower.memory import AREA, knows, playing_area
from device.flows.lesson import Slide, seating_slide
from device.flows.menus.missing_magnets import still_missing
from device.flows.screens import PhotoView
from device.flows.view import TROPHY, Buttons, Emblem, Marbles, Numeral, Outline, Paint, Photo, View
from device.sight.messages import LookForPreview, SeenPreview, Sighting
from device.wording import _, capital, colour_word, joined, marbles_of, sentences
from rules import MeteorShower
from rules.shower import COLOURS, MARBLES_EACH, USUAL_COLOURS, USUAL_NEUTRAL
from vision.sightings import Circle

CIRCLE_STEP = 0.02  # each press of an arrow moves or sizes the circle by this share of the view
LEAST_SHARE = 0.1  # the circle's radius and centre are at least this share of the view
MOST_SHARE = 0.9  # they are at most this share of the view
WARNED = "warned of magnets"
"""This key is in the set-up of a game whose players have had the warning."""


def colours_of(plan: Plan) -> list[str]:
    """Return the players' colours, then the neutral one. Those of last time are kept as far as they go."""
    *players, neutral = plan.answers.get("colours", [*USUAL_COLOURS, USUAL_NEUTRAL])
    spare = [colour for colour in dict.fromkeys([*players, *USUAL_COLOURS, *COLOURS]) if colour != neutral]
    return [*spare[: len(plan.players)], neutral]


def _ask_colours(console: Console, title: str, plan: Plan, chosen: tuple[str, ...] = ()) -> None:
    if len(chosen) > len(plan.players):
        plan.answers["colours"] = list(chosen)
        return
    if len(chosen) < len(plan.players):
        question = _("Which colour has {name}?", name=plan.players[len(chosen)])
    else:
        question = _("Which colour is nobody's?")
    free, usual = [colour for colour in COLOURS if colour not in chosen], colours_of(plan)[len(chosen)]
    options = [
        Option(capital(colour_word(c)), partial(_ask_colours, console, title, plan, (*chosen, c)), (Paint(c),))
        for c in free
    ]
    ask(console, title, question, options, free.index(usual) if usual in free else 0)


def colours_for(people: list[Person], last: MeteorShower, played_by: tuple[int, ...]) -> list[str]:
    """Return the colours for another game. Everyone keeps their own marbles, and newcomers get the free ones."""
    had = dict(zip(played_by, last.colours, strict=False))
    own = {person: had[person.number] for person in people if person.number in had}
    neutral, by_preference = last.colours[-1], dict.fromkeys((*last.colours, *USUAL_COLOURS, *COLOURS))
    free = (colour for colour in by_preference if colour not in (*own.values(), neutral))
    return [*(own.get(person) or next(free) for person in people), neutral]


class AreaPage(Page):
    """The circle is moved across, moved down, and sized, over the live picture."""

    def __init__(self, console: Console, title: str) -> None:
        super().__init__(console)
        self._title, self._circle, self._steps = title, playing_area(console.table) or Circle(), ["x", "y", "radius"]
        self._seen: SeenPreview | None = None

    def look(self) -> LookForPreview:
        return LookForPreview()

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenPreview):
            self._seen = sighting

    def view(self) -> View:
        asks = {
            "x": _("Move the circle sideways"),
            "y": _("Move the circle up or down"),
            "radius": _("Set the circle's size"),
        }
        photo = None
        if self._seen:
            circle = Outline((self._circle.in_pixels(self._seen.picture.shape),), bold=True)
            photo = Photo(self._seen.picture, (circle,), live=True)
        buttons = Buttons(_("Done"), _("Back"), _("Adjust"), arrows_adjust=True)
        note = _("Marbles outside it have rolled out")
        return PhotoView(self._title, asks[self._steps[0]], buttons, note, feature=photo)

    def on_arrow(self, step: int) -> None:
        moved = getattr(self._circle, self._steps[0]) + step * CIRCLE_STEP
        self._circle = replace(self._circle, **{self._steps[0]: round(min(max(moved, LEAST_SHARE), MOST_SHARE), 2)})

    def on_next(self) -> None:
        self._steps = self._steps[1:]
        if not self._steps:
            self.room.memory.set(AREA.at(self.table.number), self._circle)
            self.console.close()


def _ask_area(console: Console, title: str) -> None:
    options = [
        Option(_("The whole view"), partial(console.room.memory.set, AREA.at(console.table.number), None)),
        Option(_("A circle"), lambda: console.open(AreaPage(console, title))),
    ]
    ask(console, title, _("Where do marbles count?"), options, int(playing_area(console.table) is not None))


def set_up_options(console: Console, title: str, plan: Plan) -> list[Option]:
    colours = colours_of(plan)
    offers = [(_("Colours"), ", ".join(map(colour_word, colours)), partial(_ask_colours, console, title, plan))]
    if console.table.camera.works:
        area = _("a circle") if playing_area(console.table) else _("the whole view")
        known = _("known") if knows(console.table, colours) else _("not learnt yet")
        offers.append((_("Area"), area, partial(_ask_area, console, title)))
        offers.append((_("Marbles"), known, partial(_open_learning, console, title, plan, lambda: None)))
    return [Option(name, change, value=answer) for name, answer, change in offers]


def _open_learning(console: Console, title: str, plan: Plan, then: Callable[[], None]) -> None:
    console.open(Learning(console, title, plan.players, colours_of(plan), then))


def warn_and_learn(console: Console, title: str, plan: Plan, start: Callable[[], None]) -> None:
    def warned() -> None:
        plan.answers[WARNED] = True
        if console.table.camera.works and not knows(console.table, colours_of(plan)):
            _open_learning(console, title, plan, start)
        else:
            start()

    care = _("Keep them from mouths and pacemakers. Count them away afterwards")
    note = sentences(care, still_missing(console.room))
    understood = Option(_("We will take care"), warned, (Emblem("magnet"),), note)
    ask(console, title, _("Swallowed magnets can kill"), [understood])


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
        Slide(scatter, _("None may touch. They count for nobody"), (Marbles((neutral,) * 4, touching=False),)),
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
        Slide(_("The most marbles wins"), _("It ends when only one player has any of their own colour"), (TROPHY,)),
    ]
