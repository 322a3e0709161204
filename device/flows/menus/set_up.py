"""Choosing the players and options of a game. It starts from the table's seating, so that Start is one press."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.club.people import Person
from device.flows.choices import Choice, Option, numerals, pick
from device.flows.console import Console, Controls
from device.flows.game_flow import GameFlow, Plan, Question, flows_in
from device.flows.lesson import Lesson, lesson_option
from device.flows.menus.names import ask_who, bring_all, filled_with_symbols, free_symbols
from device.flows.table import Table
from device.flows.view import Emblem
from device.storage.memory import Stored
from device.wording import _, joined, ngettext, sentences

MOST_AT_ONCE = 4  # a new table offers "Start with N players" for up to so many


def last_answers(flow: type[GameFlow[Any]]) -> Stored[dict[str, Any]]:
    return Stored(f"answers for {flow.RULES.NAME}", {}, dict)


def seats_to_fill(table: Table, flow: type[GameFlow[Any]]) -> int:
    """Return the number who are seated, brought within the game's limits."""
    return min(max(len(table.next_players), flow.RULES.FEWEST_PLAYERS), flow.RULES.MOST_PLAYERS)


def _taught(flow: type[GameFlow[Any]]) -> Stored[bool]:
    return Stored(f"taught {flow.RULES.NAME}", False, bool)


def _begin(console: Console, flow: type[GameFlow[Any]], plan: Plan) -> None:
    room, table = console.room, console.table
    room.memory.set(last_answers(flow), plan.answers)
    last, same = room.games.latest(table.number), tuple(person.number for person in plan.people)
    is_rematch = last and last.state.over and isinstance(last.start, flow.RULES) and last.people == same
    flow.begin(table, replace(plan, follows=last) if is_rematch else plan)


def _prepare(console: Console, flow: type[GameFlow[Any]], plan: Plan) -> None:
    """Bring the players to this table, since some may have gone back to a game at another, and then start."""
    bring_all(console, plan.people, partial(flow.prepare, console, plan, partial(_begin, console, flow, plan)))


def play_again_option(console: Console) -> list[Option]:
    """Offer the table's last game again, as it was set up, to those who are seated."""
    last, people = console.room.games.latest(console.table.number), console.table.next_players
    if last is None or not last.state.FEWEST_PLAYERS <= len(people) <= last.state.MOST_PLAYERS:
        return []
    flow = flows_in(console.room)[last.state.NAME]

    def start() -> None:
        plan = Plan(console.table.next_players, flow(console.table, last).answers_for(people))
        if plan.people == people:
            _prepare(console, flow, plan)
        else:  # the organiser has seated others meanwhile
            console.open(SetUp(console, flow))

    note = _("{game}: {names}", game=flow.title(), names=joined([person.name for person in people]))
    return [Option(_("Play again"), start, note=note, picture=Emblem("play"))]


class SetUp(Choice):
    def __init__(self, console: Console, flow: type[GameFlow[Any]]) -> None:
        super().__init__(console, flow.title(), _("Ready to play?"), self._options)
        self._flow, self._answers = flow, dict(self.room.memory.get(last_answers(flow)))

    @property
    def _plan(self) -> Plan:
        """The game as it is now set up. The seating is read each time, since the organiser may change it."""
        people = filled_with_symbols(self.console, self.table.next_players, seats_to_fill(self.table, self._flow))
        return Plan(people, self._answers)

    def _options(self) -> list[Option]:
        plan = self._plan
        return [
            *self._starts(plan),
            *lesson_option(self.console, self.title, self._flow.lesson(self.console, plan), self._was_taught),
            Option(_("Change the players"), self._ask_count, note=joined(plan.players), picture=Emblem("people")),
            *map(self._offer, self._flow.questions(self.console, plan)),
        ]

    def _starts(self, plan: Plan) -> list[Option]:
        def note(players: list[str]) -> str:
            length = self._flow.likely_length(len(players), self._answers)
            return sentences(joined(players), length) if length else joined(players)

        if self.table.next_players:
            return [Option(_("Start"), self._start, note=note(plan.players), picture=Emblem("play"))]
        rules, names = self._flow.RULES, free_symbols(self.console, [])
        return [
            Option(
                ngettext("Start with {count} player", "Start with {count} players", count),
                partial(self._start_with, count),
                note=note(names[:count]),
                picture=Emblem("play"),
            )
            for count in range(rules.FEWEST_PLAYERS, min(rules.MOST_PLAYERS, MOST_AT_ONCE) + 1)
        ]

    def _start_with(self, count: int) -> None:
        self.table.seat(filled_with_symbols(self.console, [], count))
        self.index = 0
        self._start()

    def on_fix(self) -> None:
        self.room.memory.set(last_answers(self._flow), self._answers)
        super().on_fix()

    def _was_taught(self) -> None:
        self.room.memory.set(_taught(self._flow), True)
        self.index = 0

    def _answer_to(self, question: Question) -> object:
        return self._answers[question.key] if self._answers.get(question.key) in question.answers else question.usual

    def _offer(self, question: Question | Option) -> Option:
        if isinstance(question, Option):
            return question
        now = self._answer_to(question)
        picture = question.pictures.get(now, Emblem("settings"))
        return Option(question.name, partial(self._ask, question), picture=picture, value=question.answers[now])

    def _ask(self, question: Question, and_start: bool = False) -> None:
        def answered(answer: object) -> None:
            self._answers[question.key], self.index = answer, 0
            if and_start:
                self._start()

        now, notes, pictures = self._answer_to(question), question.notes, question.pictures
        pick(self.console, self.title, question.wording, question.answers, now, answered, notes, pictures)

    def _ask_count(self) -> None:
        def counted(count: int) -> None:
            self._ask_seat(filled_with_symbols(self.console, self._plan.people, count), 0)

        self.index = 0
        counts = numerals(range(self._flow.RULES.FEWEST_PLAYERS, self._flow.RULES.MOST_PLAYERS + 1))
        pick(self.console, self.title, _("How many players?"), counts, len(self._plan.people), counted)

    def _ask_seat(self, people: list[Person], seat: int) -> None:
        """Ask who has this seat, and then the next. Nobody moves until the last is filled, and FIX goes back one."""

        def chosen(person: Person) -> None:
            if person in people:  # they sat further round last time
                people[people.index(person)] = people[seat]
            people[seat] = person
            self._ask_seat(people, seat + 1)

        if seat == len(people):
            self.table.seat(people)
        elif seat == 0:
            ask_who(self.console, _("Who sits first?"), people[0], (), chosen)
        else:
            question = _("Who is next after {name}, clockwise?", name=people[seat - 1].name)
            back = partial(self._ask_seat, people, seat - 1)
            ask_who(self.console, question, people[seat], people[:seat], chosen, back)

    def _start(self) -> None:
        plan = self._plan
        for question in self._flow.questions(self.console, plan):
            if isinstance(question, Question) and question.always_ask and question.key not in self._answers:
                self._ask(question, and_start=True)
                return
        slides, is_new = self._flow.lesson(self.console, plan), not self.room.memory.get(_taught(self._flow))
        # A tablet shows How to play beside Start, one tap away.
        if slides and is_new and self.console.controls is Controls.BUTTONS:
            self._was_taught()
            self.console.open(Lesson(self.console, self.title, slides, self._start))
        else:
            _prepare(self.console, self._flow, plan)
