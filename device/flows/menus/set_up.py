"""Choosing the players and options of a game. It starts from the table's seating, so that Start is one press."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, pick
from device.flows.console import Console
from device.flows.game_flow import GameFlow, Plan, Question
from device.flows.menus.names import ask_who, filled_with_symbols
from device.storage.memory import Stored
from device.storage.people import Person
from device.wording import _, joined


def last_answers(flow: type[GameFlow[Any]]) -> Stored[dict[str, Any]]:
    return Stored(f"answers for {flow.RULES.NAME}", {}, dict)


class SetUp(Choice):
    def __init__(self, console: Console, flow: type[GameFlow[Any]]) -> None:
        super().__init__(console, flow.title(), _("Ready to play?"), self._options)
        self._flow, self._answers = flow, dict(self.room.memory.get(last_answers(flow)))

    @property
    def _plan(self) -> Plan:
        """The seating is read each time, since the organiser may change it from a phone."""
        rules, seated = self._flow.RULES, self.table.next_players
        count = min(max(len(seated), rules.FEWEST_PLAYERS), rules.MOST_PLAYERS)
        return Plan(filled_with_symbols(self.table, seated, count), self._answers)

    def _options(self) -> list[Option]:
        plan = self._plan
        return [
            Option(_("Start"), self._start, note=joined(plan.players)),
            Option(_("Change the players"), self._ask_count, note=joined(plan.players)),
            *map(self._offer, self._flow.questions(self.console, plan)),
        ]

    def _offer(self, question: Question | Option) -> Option:
        if isinstance(question, Option):
            return question
        answer = question.answers.get(self._answers.get(question.key), question.answers[question.usual])
        return Option(f"{question.name}: {answer}", partial(self._ask, question))

    def _ask(self, question: Question, and_start: bool = False) -> None:
        def answered(answer: object) -> None:
            self._answers[question.key], self.index = answer, 0
            if and_start:
                self._start()

        now, labels = self._answers.get(question.key, question.usual), question.answers
        pick(self.console, self.title, question.wording, list(labels), now, answered, labels.__getitem__)

    def _ask_count(self) -> None:
        def counted(count: int) -> None:
            self._ask_seat(filled_with_symbols(self.table, self._plan.people, count), 0)

        self.index = 0
        counts = range(self._flow.RULES.FEWEST_PLAYERS, self._flow.RULES.MOST_PLAYERS + 1)
        pick(self.console, self.title, _("How many players?"), counts, len(self._plan.people), counted)

    def _ask_seat(self, people: list[Person], seat: int) -> None:
        def chosen(person: Person) -> None:
            if person in people:  # they sat further round last time
                people[people.index(person)] = people[seat]
            people[seat] = person
            self._ask_seat(people, seat + 1)

        self.table.seat(people)
        if seat < len(people):
            after = _("Who is next after {name}, clockwise?", name=people[seat - 1].name)
            ask_who(self.console, after if seat else _("Who sits first?"), people[seat], people[:seat], chosen)

    def _start(self) -> None:
        plan = self._plan
        for question in self._flow.questions(self.console, plan):
            if isinstance(question, Question) and question.always_ask and question.key not in self._answers:
                self._ask(question, and_start=True)
                return
        self._flow.prepare(self.console, plan, partial(self._begin, plan))

    def _begin(self, plan: Plan) -> None:
        self.room.memory.set(last_answers(self._flow), plan.answers)
        last, same = self.room.games.latest(self.table.number), tuple(person.number for person in plan.people)
        is_rematch = last and last.state.over and isinstance(last.start, self._flow.RULES) and last.people == same
        self._flow.begin(self.table, replace(plan, follows=last) if is_rematch else plan)
