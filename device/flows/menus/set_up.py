"""Choosing the players and options of a game. It starts from last time's, so that Start is one press."""

from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Choice, Option, pick
from device.flows.console import Console
from device.flows.game_page import GamePage, Plan, Question
from device.flows.menus.names import ask_name, free_symbols
from device.wording import _, joined

USUAL_PLAYERS = 2


class SetUp(Choice):
    def __init__(self, console: Console, flow: type[GamePage[Any]]) -> None:
        super().__init__(console, flow.title(), _("Ready to play?"), self._options)
        self._flow, library = flow, console.home.library
        players = self.home.usual_players(console.table) or free_symbols(self.home, console.table, ())[:USUAL_PLAYERS]
        self._plan = Plan(players[: flow.RULES.MOST_PLAYERS], library.recall(f"answers for {flow.RULES.NAME}", {}))

    def _options(self) -> list[Option]:
        everyone = joined(self._plan.players)
        return [
            Option(_("Start"), self._start, note=everyone),
            Option(_("Change the players"), self._ask_count, note=everyone),
            *map(self._offer, self._flow.questions(self.console, self._plan)),
        ]

    def _offer(self, question: Question | Option) -> Option:
        if isinstance(question, Option):
            return question
        answer = question.answers.get(self._plan.answers.get(question.key), question.answers[question.usual])
        return Option(f"{question.name}: {answer}", partial(self._ask, question))

    def _ask(self, question: Question, and_start: bool = False) -> None:
        def answered(answer: object) -> None:
            self._plan.answers[question.key], self.index = answer, 0
            if and_start:
                self._start()

        now, labels = self._plan.answers.get(question.key, question.usual), question.answers
        pick(self.console, self.title, question.wording, list(labels), now, answered, labels.__getitem__)

    def _ask_count(self) -> None:
        def counted(count: int) -> None:
            players = self._plan.players
            self._plan.players = (players + free_symbols(self.home, self.console.table, players))[:count]
            self._ask_seat(0)

        self.index = 0
        counts = range(self._flow.RULES.FEWEST_PLAYERS, self._flow.RULES.MOST_PLAYERS + 1)
        pick(self.console, self.title, _("How many players?"), counts, len(self._plan.players), counted)

    def _ask_seat(self, seat: int) -> None:
        players = self._plan.players

        def named(name: str) -> None:
            if name in players:  # they sat further round last time
                players[players.index(name)] = players[seat]
            players[seat] = name
            if seat + 1 < len(players):
                self._ask_seat(seat + 1)

        question = _("Who is next after {name}, clockwise?", name=players[seat - 1]) if seat else _("Who sits first?")
        ask_name(self.console, question, players[seat], players[:seat], named)

    def _start(self) -> None:
        for question in self._flow.questions(self.console, self._plan):
            if isinstance(question, Question) and question.always_ask and question.key not in self._plan.answers:
                self._ask(question, and_start=True)
                return
        self._flow.prepare(self.console, self._plan, self._begin)

    def _begin(self) -> None:
        name, plan, library = self._flow.RULES.NAME, self._plan, self.home.library
        library.remember(f"answers for {name}", plan.answers)
        last = library.latest(self.console.table)
        is_rematch = last and last.state.over and (last.start.NAME, list(last.state.players)) == (name, plan.players)
        self._flow.begin(self.console, replace(plan, follows=last) if is_rematch else plan)
