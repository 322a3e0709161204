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
        players = (
            console.home.usual_players(console.table) or free_symbols(console.home, console.table, ())[:USUAL_PLAYERS]
        )
        self._plan = Plan(players[: flow.RULES.MOST_PLAYERS], library.recall(f"answers for {flow.RULES.NAME}", {}))

    def _options(self) -> list[Option]:
        everyone = joined(self._plan.players)
        options = [
            Option(_("Start"), self._start, note=everyone),
            Option(_("Change the players"), self._ask_count, note=everyone),
        ]
        for question in self._flow.questions(self.console, self._plan):
            answer = question.answers.get(self._plan.answers.get(question.key), question.answers[question.usual])
            options.append(Option(f"{question.name}: {answer}", question.opener or partial(self._ask, question)))
        return options

    def _ask(self, question: Question, and_start: bool = False) -> None:
        def answered(answer: object) -> None:
            self._plan.answers[question.key], self.index = answer, 0
            if and_start:
                self._start()

        now = self._plan.answers.get(question.key, question.usual)
        pick(
            self.console,
            self.title,
            question.wording,
            list(question.answers),
            now,
            answered,
            question.answers.__getitem__,
        )

    def _ask_count(self) -> None:
        def counted(count: int) -> None:
            players = self._plan.players
            self._plan.players = (players + free_symbols(self.home, self.console.table, players))[:count]
            self._ask_seat(0)

        self.index = 0
        counts = range(2, self._flow.RULES.MOST_PLAYERS + 1)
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
        console, flow, plan = self.console, self._flow, self._plan
        if unasked := [q for q in flow.questions(console, plan) if q.always_ask and q.key not in plan.answers]:
            self._ask(unasked[0], and_start=True)
            return

        def begin() -> None:
            self.home.library.remember(f"answers for {flow.RULES.NAME}", plan.answers)
            last = self.home.library.latest(console.table)
            same = (
                last
                and last.state.over
                and (last.start.NAME, list(last.state.players)) == (flow.RULES.NAME, plan.players)
            )
            flow.begin(console, replace(plan, follows=last) if same else plan)

        flow.prepare(console, plan, begin)
