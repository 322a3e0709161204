"""The turns of Gather the Markers."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, cast

from device.club.people import Person
from device.club.saved_game import Played
from device.flows.choices import Option, numerals
from device.flows.console import Console
from device.flows.dice.parts import COLOUR, NUMBER, Known, Part, Proposal, number_part
from device.flows.dice.prompts import Words
from device.flows.dice.set_up import MedianTurns, hands_free_option, likely_length, time_question
from device.flows.dice.tray_flow import pieces_moved
from device.flows.dice.turn import Phase
from device.flows.dice.turn_queue import WaitingTurn
from device.flows.game_flow import Plan, Question, moves_in
from device.flows.games.gather import lesson, match, reasons, taking
from device.flows.games.gather.counting import counting_option
from device.flows.games.gather.counting_flow import CountingFlow
from device.flows.lesson import Slide
from device.flows.menus.names import picture_of
from device.flows.table import Table
from device.flows.view import Die, Emblem, Paint, Pile, Seat, Token, Transfer
from device.sight.messages import LookForThrow
from device.wording import _, colour_word, ngettext, sentences
from rules import Gather, Take, TakingBegins, Throw
from rules.events import Event
from rules.game import Happening
from rules.gather import COLOURS, FEWEST_MARKERS, LONG_GAME, MOST_MARKERS, SHORT_GAME, USUAL_MARKERS
from rules.values import Json
from vision.sightings import Wanted

TAKE = "take"
# What gives the colour.
DIE = "die"
SPINNER = "spinner"
ON_SCREEN = "screen"

HAS_NO_COLOUR_DIE = "has no colour die"  # a key in the game's notes
NAMED_SIZES = {FEWEST_MARKERS, SHORT_GAME, USUAL_MARKERS, LONG_GAME, MOST_MARKERS}
MARKERS_OFFERED = sorted(NAMED_SIZES | {10, 15, 20, 30, 35, 50, 75, 100, 150})
MEDIAN_TURNS: MedianTurns = {
    7: (7, 10, 13, 15, 17, 20, 23),
    12: (15, 24, 28, 30, 33, 37, 39),
    18: (37, 51, 64, 68, 77, 69, 81),
    25: (88, 154, 152, 173, 158, 178, 188),
    32: (168, 293, 357, 440, 424, 374, 496),
    40: (222, 500, 500, 500, 500, 500, 500),
    50: (500, 500, 500, 500, 500, 500, 500),
}


class GatherFlow(CountingFlow):
    RULES = Gather
    _wins: tuple[bool, Counter[Person]] | None = None
    """Whether this game was over, and the match's score then. It is read from the database only when that changes."""

    @classmethod
    def title(cls) -> str:
        return _("Gather the Markers")

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> list[Question | Option]:
        sources = {DIE: _("A colour die"), SPINNER: _("A spinner"), ON_SCREEN: _("The screen's spinner")}
        pictures: dict[str, Token] = {DIE: Paint("red"), SPINNER: Paint(None, True), ON_SCREEN: Emblem("phone")}
        wording = _("What gives the colour?")
        return [
            Question("colour", _("Colour"), wording, sources, DIE, always_ask=True, pictures=pictures),
            cls._markers_question(len(plan.people)),
            time_question(),
            counting_option(console, plan.people),
            match.length_question(),
            hands_free_option(console),
        ]

    @classmethod
    def _markers_question(cls, players: int) -> Question:
        kinds = {
            SHORT_GAME: _("{count}: a short game", count=SHORT_GAME),
            USUAL_MARKERS: _("{count}: the usual game", count=USUAL_MARKERS),
        }
        labels = numerals(MARKERS_OFFERED)
        notes = {n: sentences(kinds.get(n, ""), cls.likely_length(players, {"markers": n})) for n in labels}
        return Question("markers", _("Markers"), _("How many markers?"), labels, USUAL_MARKERS, notes=notes)

    @classmethod
    def likely_length(cls, players: int, answers: dict[str, Any]) -> str:
        return likely_length(MEDIAN_TURNS, answers.get("markers", USUAL_MARKERS), players, answers)

    @classmethod
    def lesson(cls, console: Console, plan: Plan) -> list[Slide]:
        source = plan.answers.get("colour", DIE)
        how_to_throw = {
            DIE: _("On your turn, throw both dice"),
            SPINNER: _("On your turn, throw the die and spin"),
        }.get(source, _("On your turn, throw the die, and I spin for a colour"))
        markers = plan.answers.get("markers", USUAL_MARKERS)
        return lesson.slides(console, plan, markers, how_to_throw, spinner=source != DIE)

    @classmethod
    def options(cls, plan: Plan) -> Json:
        return {"markers": plan.answers.get("markers", USUAL_MARKERS)}

    @classmethod
    def sitting(cls, table: Table, plan: Plan) -> str:
        return match.sitting_for(table.room.games, plan)

    @property
    def _colour_source(self) -> str:
        return ON_SCREEN if self.notes.get(HAS_NO_COLOUR_DIE) else str(self.setup.get("colour", DIE))

    def answers_for(self, people: list[Person]) -> dict[str, Any]:
        return {**self.setup, "colour": self._colour_source}

    @property
    def first_seat(self) -> int | None:
        if self.game.contenders:
            return None
        return next(step.after.turn for step in self.saved.steps if not cast(Gather, step.after).contenders)

    def looking_ahead(self, game: Gather, waiting: Sequence[WaitingTurn]) -> Gather:
        """Play the waiting throws for who starts, since once that is settled a throw has a colour too."""
        for turn in waiting:
            if game.contenders and turn.has_a_throw and isinstance(number := turn.seen[NUMBER].shows, int):
                game = game.play(Throw(number)).state
        return game

    def tick(self) -> None:
        super().tick()
        # A throw to see who starts moves nothing, and nobody can play on until they hear who is next.
        while self.game.contenders and self.is_playing_hands_free and self.is_settled:
            self.end_turn(was_told=False)

    def _colour(self, known: Known) -> str | None:
        if self.game.contenders or self._colour_source != ON_SCREEN:
            return known.get(COLOUR)
        # The spin follows from the game's seed, so that undoing and resuming give the same colour.
        throws = sum(isinstance(step.events[0], Throw) for step in self.saved.steps)
        return random.Random(f"{self.setup['seed']} {throws}").choice(COLOURS) if NUMBER in known else None

    def parts(self, game: Gather, known: Known) -> list[Part]:
        name = self.player
        if game.contenders:
            return [number_part(_("{name}, throw to see who starts", name=name))]
        for_both, for_the_colour = {
            DIE: (_("{name}, throw both dice", name=name), _("{name}, throw the colour die", name=name)),
            SPINNER: (_("{name}, throw and spin", name=name), _("{name}, spin", name=name)),
        }.get(self._colour_source, (_("{name}, throw the die", name=name), ""))
        parts = [number_part(for_both)]
        if self._colour_source != ON_SCREEN:
            words = {colour: colour_word(colour) for colour in COLOURS}
            pictures: dict[str, Token] = {colour: Paint(colour) for colour in COLOURS}
            parts.append(Part(COLOUR, _("Colour"), words, for_the_colour, pictures))
        if not game.pile and NUMBER in known and self._colour(known):
            takes = taking.listed_takes(self._thrown(known), known.get(TAKE))
            parts.append(Part(TAKE, _("From whom"), takes, pictures=self._owners(takes)))
        return parts

    def _owners(self, takes: Iterable[str]) -> dict[str, Token]:
        """Return the picture of the child who gives the markers, for each take that comes from one card."""
        sources = {take: taking.take_in(take).sources for take in takes if take != taking.ONE_BY_ONE}
        owners = {take: self.people[cards[0].seat or 0] for take, cards in sources.items() if len(cards) == 1}
        return {take: picture for take, owner in owners.items() if (picture := picture_of(owner))}

    def _thrown(self, known: Known) -> Gather:
        return self.game.play(Throw(known[NUMBER], self._colour(known))).state

    def events(self, known: Known) -> list[Event]:
        throw, take = Throw(known[NUMBER], self._colour(known)), known.get(TAKE, taking.ONE_BY_ONE)
        return [throw] if take == taking.ONE_BY_ONE else [throw, taking.take_in(take)]

    def proposal(self, known: Known, played: Played) -> Proposal:
        name, colour = self.player, self._colour(known)
        if colour is None:
            return Proposal(_("{name} threw {number}", name=name, number=known[NUMBER]), brief=str(known[NUMBER]))
        if TAKE not in known:
            placed = pieces_moved(played)
            order = _("{name}, put {count} on {colour}", name=name, count=placed, colour=colour_word(colour))
            return Proposal(order, reasons.for_placing(self.game, known[NUMBER]))
        thrown = self._thrown(known)
        why = reasons.for_taking(thrown)
        if known[TAKE] == taking.ONE_BY_ONE:
            return Proposal(_("{name}, choose them one by one", name=name), why)
        take, word = taking.take_in(known[TAKE]), colour_word(colour)
        where = {"where": ngettext("Put it on your {colour}", "Put them on your {colour}", thrown.due, colour=word)}
        order = taking.order(self.game, name, take)
        throw = _("{number} {colour}", number=known[NUMBER], colour=word)
        if question := taking.from_whom(thrown):
            outcome = _("{name}, you took {markers}", name=name, markers=taking.brief_sources(thrown, take))
            return Proposal(order, where | why, question=sentences(throw, question), outcome=outcome)
        return Proposal(order, where | why)

    def transfers(self, played: Played) -> tuple[Transfer, ...]:
        colour = throw.colour if isinstance(throw := played.events[0], Throw) else None
        return tuple(
            Transfer(move.source, move.target, move.count, None if move.source is None else move.colour, colour)
            for move in moves_in(played)
        )

    def commit(self, *events: Event) -> Played:
        played = super().commit(*events)
        self.table.tell(reasons.tie_in(played))
        return played

    def _offers_to_spin(self, console: Console) -> bool:
        """The number die has been thrown alone, and no colour die has been seen in this game."""
        turn = self.turn
        if self._colour_source != DIE or turn.phase is not Phase.WAITING or COLOUR in turn.seen or self.game.contenders:
            return False
        if turn.focus.key != COLOUR and self.half_thrown(console) is not Wanted.NUMBER:
            return False
        return not any(isinstance(event := step.events[0], Throw) and event.colour for step in self.saved.steps)

    def words(self, console: Console, played: Played | None) -> Words:
        if not self._offers_to_spin(console):
            return super().words(console, played)
        by_button = console.by_controls(_("If you have none, press NEXT and I will spin"))
        offer = by_button or _("If you have none, I can spin for you")
        instruction = _("{name}, throw the colour die", name=self.player)
        return Words(instruction, _("Spin for me"), offer, reminder=sentences(instruction, offer))

    def on_next(self, console: Console) -> None:
        turn = self.turn
        if self._offers_to_spin(console):
            self._use_colour_die(False)
        elif turn.known.get(TAKE) == taking.ONE_BY_ONE and turn.ends_with_next:
            taking.pick_one_by_one(console, self.heading, self._thrown(turn.known), self._picked)
        else:
            super().on_next(console)

    def _use_colour_die(self, has_one: bool) -> None:
        self.notes[HAS_NO_COLOUR_DIE] = not has_one
        self.turn.forget_parts()
        self.turn.take_out([COLOUR])
        self.turn.move_on()

    def _picked(self, take: Take) -> None:
        if (choice := self.turn.choice) is not None:  # another console may have changed the throw meanwhile
            self.turn.enter(choice, taking.as_value(take))

    def tokens(self, known: Known) -> tuple[Token, ...]:
        if self.game.contenders:
            return (Die(known.get(NUMBER)),)
        source = self._colour_source
        colour = Paint(self._colour(known), spinner=source != DIE, is_spun=source == ON_SCREEN)
        throw = Die(known.get(NUMBER)), colour
        return (*throw, Pile(self.game.pile)) if self.game.pile else throw

    def watching(self, wanted: Wanted) -> LookForThrow:
        with_colour = self.setup.get("colour") != ON_SCREEN
        return LookForThrow(wanted, with_colour=with_colour, spinner=self._colour_source == SPINNER)

    def game_options(self, console: Console) -> list[Option]:
        def use_colour_die() -> None:
            self._use_colour_die(True)
            console.close_all()

        found = Option(_("Use a colour die"), use_colour_die, picture=Paint("red"))
        return [*super().game_options(console), *([found] if self.notes.get(HAS_NO_COLOUR_DIE) else [])]

    def totals_read_out(self) -> str:
        left = self.game_on_show.pile
        pile = ngettext("{count} is in the pile", "{count} are in the pile", left) if left else ""
        return sentences(super().totals_read_out(), pile, self.closing_note())

    def _match_wins(self) -> list[int | None]:
        if not (sitting := self.saved.occasion.sitting):
            return [None] * len(self.saved.people)
        if self._wins is None or self._wins[0] != self.game.over:
            self._wins = self.game.over, self.room.games.wins(sitting)
        return [self._wins[1][person] for person in self.people]

    def seats(self, game: Gather) -> tuple[Seat, ...]:
        seats = zip(super().seats(game), game.cards, self._match_wins(), strict=True)
        return tuple(replace(seat, cards=tuple(zip(COLOURS, n, strict=True)), wins=wins) for seat, n, wins in seats)

    def announcement(self, happening: Happening) -> str:
        if isinstance(happening, TakingBegins) and not self.game.over:
            return _("The pile is empty. Now you take from each other")
        return super().announcement(happening)

    def closing_note(self) -> str:
        return match.standing(self.room.games, self.saved.occasion)
