"""Gather the Markers at the table."""

import itertools
import random
from collections import Counter
from dataclasses import replace
from functools import partial

from device.flows.choices import Option, ask
from device.flows.console import Console
from device.flows.dice.draft import COLOUR, NUMBER, Part, Parts, number_part
from device.flows.dice.turn import DiceTurn
from device.flows.game_page import Plan, Question
from device.flows.games.gather_length import MarkersChoice
from device.flows.view import Die, Paint, Pile, Seat, Token
from device.sight.messages import LookForThrow
from device.storage.saved_game import Played
from device.wording import _, capital, colour_word, joined, ngettext
from rules import Gather, Heap, Moved, Take, TakingBegins, Throw
from rules.events import Event
from rules.game import Happening
from rules.gather import COLOURS, FEWEST_MARKERS, MOST_MARKERS, USUAL_MARKERS
from rules.values import Json
from vision.watching.throws import Wanted

TAKE = "take"
DIE, SPINNER, ON_SCREEN = "die", "spinner", "screen"
MOST_LISTED = 8
ONE_BY_ONE = None
"""In the list of takes, where there are too many to step through."""


class GatherTurn(DiceTurn[Gather]):
    RULES = Gather
    _own_split: tuple[Gather, Take] | None = None

    @classmethod
    def title(cls) -> str:
        return _("Gather the Markers")

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> list[Question]:
        sources = {DIE: _("A colour die"), SPINNER: _("A spinner"), ON_SCREEN: _("The screen's spinner")}
        markers = {count: str(count) for count in range(FEWEST_MARKERS, MOST_MARKERS + 1)}
        scores = {n: ngettext("One game", "First to {count} wins", n) for n in range(1, 21)}
        return [
            Question("colour", _("Colour"), _("What gives the colour?"), sources, DIE, always_ask=True),
            Question(
                "markers",
                _("Markers"),
                "",
                markers,
                USUAL_MARKERS,
                opener=lambda: console.open(MarkersChoice(console, plan)),
            ),
            Question("match", _("Match"), _("How long is the match?"), scores, 1),
        ]

    @classmethod
    def options(cls, console: Console, plan: Plan) -> Json:
        return {"markers": plan.answers.get("markers", USUAL_MARKERS)}

    @classmethod
    def sitting(cls, console: Console, plan: Plan) -> str:
        library, score = console.home.library, plan.answers.get("match", 1)
        if (
            plan.follows
            and max(library.wins(plan.follows.placing.sitting).values(), default=0) < score
            and plan.follows.placing.sitting
        ):
            return plan.follows.placing.sitting
        return f"match {library.next_number()}" if score > 1 else ""

    @property
    def _source(self) -> str:
        return str(self.setup.get("colour", DIE))

    def _colour(self, known: Parts) -> str | None:
        if self.game.contenders or self._source != ON_SCREEN:
            return known.get(COLOUR)
        # The spin follows from the game's seed, so that undoing and resuming give the same colour.
        throws = sum(isinstance(step.events[0], Throw) for step in self.saved.steps)
        return random.Random(f"{self.setup['seed']} {throws}").choice(COLOURS) if NUMBER in known else None

    def parts(self, game: Gather, known: Parts) -> list[Part]:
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
            parts.append(Part(TAKE, _("From whom"), self._takes(self._thrown(known))))
        return parts

    def _takes(self, thrown: Gather) -> dict[Take | None, str]:
        takes = list(itertools.islice(thrown.legal_takes(), MOST_LISTED + 1))
        # When one card must give all, picking marker by marker could break that rule.
        if len(takes) <= MOST_LISTED or len(takes[0].sources) == 1:
            return {take: self._sources(take) for take in thrown.legal_takes()}
        own = [self._own_split[1]] if self._own_split and self._own_split[0] == thrown else []
        return {**{take: self._sources(take) for take in takes[:3] + own}, ONE_BY_ONE: _("Choose one by one")}

    def _thrown(self, known: Parts) -> Gather:
        return self.game.play(Throw(known[NUMBER], self._colour(known))).state

    def _card(self, card: Heap) -> str:
        return _("{name}'s {colour}", name=self.game.players[card.seat or 0], colour=colour_word(card.colour or ""))

    def _sources(self, take: Take) -> str:
        return joined([_("{count} from {card}", count=card.count, card=self._card(card)) for card in take.sources])

    def events(self, known: Parts) -> list[Event]:
        return [Throw(known[NUMBER], self._colour(known)), *([known[TAKE]] if known.get(TAKE) else [])]

    def proposal(self, known: Parts, played: Played) -> str:
        name, colour = self.player, self._colour(known)
        if colour is None:
            return _("{name} threw {number}", name=name, number=known[NUMBER])
        if TAKE not in known:
            placed = sum(move.count for move in played.happenings if isinstance(move, Moved))
            return _("{name}, put {count} on {colour}", name=name, count=placed, colour=colour_word(colour))
        if known[TAKE] is ONE_BY_ONE:
            return _("{name}, choose them one by one", name=name)
        return _("{name}, take {markers}", name=name, markers=self._sources(known[TAKE]))

    def detail(self, known: Parts) -> str:
        colour = self._colour(known)
        return _("Put them on your {colour}", colour=colour_word(colour)) if colour and known.get(TAKE) else ""

    def end_turn(self, known: Parts) -> None:
        if TAKE in known and known[TAKE] is ONE_BY_ONE:
            self._pick_marker(known, Counter())
        else:
            super().end_turn(known)

    def _pick_marker(self, known: Parts, picked: Counter[Heap]) -> None:
        if (
            left := min(known[NUMBER], sum(card.count for card in self._thrown(known).open_cards)) - picked.total()
        ) == 0:
            take = Take(tuple(replace(card, count=count) for card, count in picked.items()))
            self.draft.entered[TAKE], self._own_split = take, (self._thrown(known), take)
            return
        cards = [card for card in self._thrown(known).open_cards if picked[card] < card.count]
        options = [
            Option(capital(self._card(c)), partial(self._pick_marker, known, picked + Counter([c])), (Paint(c.colour),))
            for c in cards
        ]
        ask(
            self.console,
            self.heading,
            ngettext("{count} more. From where?", "{count} more. From where?", left),
            options,
        )

    def tokens(self, known: Parts) -> tuple[Token, ...]:
        if self.game.contenders:
            return (Die(known.get(NUMBER)),)
        throw = Die(known.get(NUMBER)), Paint(self._colour(known), spinner=self._source != DIE)
        return (*throw, Pile(self.game.pile)) if self.game.pile else throw

    def watching(self, wanted: Wanted) -> LookForThrow:
        return LookForThrow(wanted, with_colour=self._source != ON_SCREEN, spinner=self._source == SPINNER)

    def hides_number(self) -> bool:
        return self.home.settings.now.count_first

    def seats(self, game: Gather) -> tuple[Seat, ...]:
        seats = zip(super().seats(game), game.cards, strict=True)
        return tuple(replace(seat, cards=tuple(zip(COLOURS, cards, strict=True))) for seat, cards in seats)

    def announcement(self, happening: Happening) -> str:
        if isinstance(happening, TakingBegins):
            return _("The pile is empty. Now you take from each other")
        return super().announcement(happening)

    def aftermath(self) -> tuple[str, list[Option]]:
        if not self.saved.placing.sitting:
            return "", []
        wins, score = self.home.library.wins(self.saved.placing.sitting), self.setup["match"]
        if champions := [name for name, count in wins.items() if count >= score]:
            return ngettext(
                "{names} wins the match!", "{names} share the match!", len(champions), names=joined(champions)
            ), []
        standings = joined([_("{name} has {count}", name=name, count=count) for name, count in wins.most_common(3)])
        return _("First to {score} wins. {standings}", score=score, standings=standings), []
