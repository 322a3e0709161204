"""The turns of Gather the Markers."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from device.club.people import Person
from device.club.saved_game import Played
from device.flows.choices import Option
from device.flows.console import Console, Controls
from device.flows.dice.flow import DiceFlow
from device.flows.dice.parts import COLOUR, NUMBER, Known, Part, number_part
from device.flows.game_flow import Plan, Question
from device.flows.games.gather import lesson, match, reasons, taking
from device.flows.games.gather.counting import CountingAloud, Help, counting_option, help_for
from device.flows.games.gather.length import MarkersChoice
from device.flows.lesson import Slide
from device.flows.screens import (
    TurnView,
)
from device.flows.table import Table
from device.flows.view import Die, Emblem, Paint, Pile, Seat, Token, Transfer
from device.sight.messages import LookForThrow
from device.wording import _, colour_word, ngettext, sentences
from rules import Gather, Moved, Take, TakingBegins, Throw
from rules.events import Event
from rules.game import Happening
from rules.gather import COLOURS, USUAL_MARKERS
from rules.values import Json
from vision.watching.throws import Wanted

TAKE = "take"
DIE, SPINNER, ON_SCREEN = "die", "spinner", "screen"


class GatherFlow(DiceFlow[Gather]):
    RULES = Gather
    _own_takes: Mapping[Gather, Take] = {}
    """What was last picked one by one, under the state that it is legal in."""
    _counting: CountingAloud | None = None
    _wins: tuple[bool, Counter[Person]] | None = None
    """The match's score, with whether this game was over when that was read."""

    @classmethod
    def title(cls) -> str:
        return _("Gather the Markers")

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> list[Question | Option]:
        sources = {DIE: _("A colour die"), SPINNER: _("A spinner"), ON_SCREEN: _("The screen's spinner")}
        markers = str(plan.answers.get("markers", USUAL_MARKERS))
        pictures: dict[str, Token] = {DIE: Paint("red"), SPINNER: Paint(None, True), ON_SCREEN: Emblem("phone")}
        return [
            Question(
                "colour", _("Colour"), _("What gives the colour?"), sources, DIE, always_ask=True, pictures=pictures
            ),
            Option(
                _("Markers"),
                lambda: console.open(MarkersChoice(console, plan)),
                picture=Emblem("gather"),
                value=markers,
            ),
            counting_option(console, plan.people),
            match.length_question(),
        ]

    @classmethod
    def lesson(cls, console: Console, plan: Plan) -> list[Slide]:
        source = plan.answers.get("colour", DIE)
        how_to_throw = {
            DIE: _("On your turn, throw both dice"),
            SPINNER: _("On your turn, throw the die and spin"),
        }.get(source, _("On your turn, throw the die, and I spin for a colour"))
        return lesson.slides(
            console, plan, plan.answers.get("markers", USUAL_MARKERS), how_to_throw, spinner=source != DIE
        )

    @classmethod
    def options(cls, plan: Plan) -> Json:
        return {"markers": plan.answers.get("markers", USUAL_MARKERS)}

    @classmethod
    def sitting(cls, table: Table, plan: Plan) -> str:
        return match.sitting_for(table.room.games, plan)

    @property
    def _source(self) -> str:
        return str(self.setup.get("colour", DIE))

    def _colour(self, known: Known) -> str | None:
        if self.game.contenders or self._source != ON_SCREEN:
            return known.get(COLOUR)
        # The spin follows from the game's seed, so that undoing and resuming give the same colour.
        throws = sum(isinstance(step.events[0], Throw) for step in self.saved.steps)
        return random.Random(f"{self.setup['seed']} {throws}").choice(COLOURS) if NUMBER in known else None

    def parts(self, game: Gather, known: Known) -> list[Part]:
        name = self.player
        if game.contenders:
            return [number_part(_("{name}, throw to see who starts", name=name))]
        prompts = {
            DIE: (_("{name}, throw both dice", name=name), _("{name}, throw the colour die", name=name)),
            SPINNER: (_("{name}, throw and spin", name=name), _("{name}, spin", name=name)),
        }.get(self._source, (_("{name}, throw the die", name=name), ""))
        parts = [number_part(prompts[0])]
        if self._source != ON_SCREEN:
            parts.append(Part(COLOUR, _("Colour"), {colour: colour_word(colour) for colour in COLOURS}, prompts[1]))
        if not game.pile and NUMBER in known and self._colour(known):
            thrown = self._thrown(known)
            parts.append(Part(TAKE, _("From whom"), taking.listed_takes(thrown, self._own_takes.get(thrown))))
        return parts

    def _thrown(self, known: Known) -> Gather:
        return self.game.play(Throw(known[NUMBER], self._colour(known))).state

    def events(self, known: Known) -> list[Event]:
        return [Throw(known[NUMBER], self._colour(known)), *([known[TAKE]] if known.get(TAKE) else [])]

    def proposal(self, known: Known, played: Played) -> str:
        name, colour = self.player, self._colour(known)
        if colour is None:
            return _("{name} threw {number}", name=name, number=known[NUMBER])
        if TAKE not in known:
            placed = sum(move.count for move in played.happenings if isinstance(move, Moved))
            return _("{name}, put {count} on {colour}", name=name, count=placed, colour=colour_word(colour))
        if known[TAKE] is taking.ONE_BY_ONE:
            return _("{name}, choose them one by one", name=name)
        return taking.order(self.game, name, known[TAKE])

    def detail(self, known: Known) -> str:
        colour = self._colour(known)
        if colour is None or TAKE not in known:
            return reasons.for_placing(self.game, known[NUMBER]) if colour else ""
        thrown = self._thrown(known)
        where = ngettext("Put it on your {colour}", "Put them on your {colour}", thrown.due, colour=colour_word(colour))
        return sentences(where if known[TAKE] else "", reasons.for_taking(thrown))

    def transfers(self, played: Played) -> tuple[Transfer, ...]:
        colour = throw.colour if isinstance(throw := played.events[0], Throw) else None
        return tuple(
            Transfer(move.source, move.target, move.count, None if move.source is None else move.colour, colour)
            for move in played.happenings
            if isinstance(move, Moved)
        )

    def commit(self, *events: Event) -> Played:
        played = super().commit(*events)
        self.table.tell(reasons.tie_in(played))
        return played

    def end_turn(self, console: Console, known: Known) -> None:
        if TAKE in known and known[TAKE] is taking.ONE_BY_ONE:
            thrown = self._thrown(known)
            taking.pick_one_by_one(console, self.heading, thrown, partial(self._picked, thrown))
        else:
            super().end_turn(console, known)

    def _picked(self, thrown: Gather, take: Take) -> None:
        self._own_takes = {thrown: take}
        if take in self.turn.parts[-1].labels:  # another console may have changed the throw meanwhile
            self.turn.enter(self.turn.parts[-1], take)

    def tokens(self, known: Known) -> tuple[Token, ...]:
        if self.game.contenders:
            return (Die(known.get(NUMBER)),)
        throw = Die(known.get(NUMBER)), Paint(self._colour(known), spinner=self._source != DIE)
        return (*throw, Pile(self.game.pile)) if self.game.pile else throw

    def watching(self, wanted: Wanted) -> LookForThrow:
        return LookForThrow(wanted, with_colour=self._source != ON_SCREEN, spinner=self._source == SPINNER)

    @property
    def _help(self) -> Help:
        return help_for(self.room, self.saved.people[self.game.turn or 0])

    def hides_number(self) -> bool:
        return self._help is Help.ASK

    def moves_nothing(self) -> bool:
        return bool(self.game.contenders)

    def lingers(self) -> bool:
        return self._help is Help.COUNT and not self.game.contenders

    def _to_count(self) -> tuple[Gather, Known] | None:
        if self.game.over or not self.lingers() or not self.is_proposing:
            return None
        known = self.turn.known
        return None if TAKE in known and known[TAKE] is taking.ONE_BY_ONE else (self.game, known)

    def tick(self) -> None:
        consoles = self.table.consoles
        is_hidden = any(console.is_in_a_menu for console in consoles if console.controls is Controls.BUTTONS)
        if not (move := self._to_count()) or not consoles or is_hidden:
            self._counting = None
        elif self._counting is None or self._counting.of != move:
            self._counting = CountingAloud.after(super().view(consoles[0]).spoken, move, self.room)

    def view(self, console: Console) -> TurnView:
        view = super().view(console)
        if self._counting is None or self._counting.of != self._to_count():
            return view
        colour = view.transfers[0].target_card or ""
        total = self.game.cards[self.game.turn or 0][COLOURS.index(colour)] + sum(m.count for m in view.transfers)
        result = _("Now you have {count} on {colour}", count=total, colour=colour_word(colour))
        return self._counting.shown(view, self.room.clock(), result)

    def corrections(self, console: Console) -> list[Option]:
        counting = counting_option(console, [self.room.people[number] for number in self.saved.people])
        return [*super().corrections(console), replace(counting, heading=_("Game"))]

    def totals_read_out(self) -> str:
        pile = ngettext("{count} is in the pile", "{count} are in the pile", self.game.pile) if self.game.pile else ""
        return sentences(super().totals_read_out(), pile, self.closing_note())

    def _match_wins(self) -> list[int | None]:
        if not (sitting := self.saved.occasion.sitting):
            return [None] * len(self.saved.people)
        if self._wins is None or self._wins[0] != self.game.over:
            self._wins = self.game.over, self.room.games.wins(sitting)
        return [self._wins[1][self.room.people[number]] for number in self.saved.people]

    def seats(self, game: Gather) -> tuple[Seat, ...]:
        seats = zip(super().seats(game), game.cards, self._match_wins(), strict=True)
        return tuple(replace(seat, cards=tuple(zip(COLOURS, n, strict=True)), wins=wins) for seat, n, wins in seats)

    def announcement(self, happening: Happening) -> str:
        if isinstance(happening, TakingBegins):
            return _("The pile is empty. Now you take from each other")
        return super().announcement(happening)

    def closing_note(self) -> str:
        return match.standing(self.room.games, self.saved.occasion)
