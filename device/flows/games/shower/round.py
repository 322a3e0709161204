"""A round of Meteor Shower: the countdown, the wait for the marbles to stop, and the score."""

import itertools
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Option, ask
from device.flows.console import Console
from device.flows.game_page import GamePage, Plan, Question
from device.flows.games.shower import learning
from device.flows.games.shower.by_hand import ByHand
from device.flows.games.shower.counting_away import count_away
from device.flows.games.shower.score_sheet import ScoreSheet
from device.flows.games.shower.scoring import Scoring
from device.flows.view import Emblem, Numeral, Seat, View
from device.sight.messages import LookForMarbles, SeenMarbles, Sighting
from device.storage.saved_game import SavedGame
from device.wording import _, colour_word, joined, sentences
from rules import MeteorShower
from rules.shower import COLOURS, MARBLES_EACH, USUAL_COLOURS
from rules.values import Json
from vision.watching.throws import Activity

COUNT_FROM, SECONDS_A_COUNT = 3, 0.9
PATIENCE_SECONDS = 3.5
"""How long the table must be still before a score is offered with marbles missing."""
ARM_PATIENCE_SECONDS = 10.0
_attempts = itertools.count(1)


class ShowerRound(GamePage[MeteorShower]):
    RULES = MeteorShower

    def __init__(self, console: Console, saved: SavedGame) -> None:
        super().__init__(console, saved)
        self._counted_away = False
        self.start_turn()

    @classmethod
    def title(cls) -> str:
        return _("Meteor Shower")

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> list[Question]:
        def opens(name: str, answer: str, opener: Callable[[], None]) -> Question:
            return Question("", name, "", {None: answer}, None, opener=opener)

        colours = ", ".join(map(colour_word, learning.colours_of(plan)))
        questions = [opens(_("Colours"), colours, partial(learning.ask_colours, console, cls.title(), plan))]
        if console.camera_works:
            area = _("a circle") if learning.playing_area(console.home) else _("the whole view")
            known = _("known") if learning.knows(console.home, learning.colours_of(plan)) else _("not learnt yet")
            questions.append(opens(_("Area"), area, partial(learning.ask_area, console, cls.title())))
            questions.append(
                opens(
                    _("Marbles"),
                    known,
                    lambda: console.open(learning.Learning(console, cls.title(), plan, lambda: None)),
                )
            )
        return questions

    @classmethod
    def options(cls, console: Console, plan: Plan) -> Json:
        *colours, neutral = learning.colours_of(plan)
        return {"colours": colours, "neutral": neutral}

    @classmethod
    def prepare(cls, console: Console, plan: Plan, start: Callable[[], None]) -> None:
        def warned() -> None:
            if console.camera_works and not learning.knows(console.home, learning.colours_of(plan)):
                console.open(learning.Learning(console, cls.title(), plan, start))
            else:
                start()

        understood = Option(
            _("We will take care"),
            warned,
            (Emblem("magnet"),),
            _("Keep them from mouths and pacemakers. Count them away afterwards"),
        )
        ask(console, cls.title(), _("Swallowed magnets can kill"), [understood])

    def start_turn(self) -> None:
        self._go_at: float | None = None
        self._attempt, self._at_once = 0, False
        self._latest: SeenMarbles | None = None
        self._sheet: ScoreSheet | None = None
        # Those missing last round may never have come back. A still table at "Go" gives the true number.
        self._lay_before = sum(self.game.table) - self._rolled_out.total()
        self._provisional = False
        self.corrected()

    def corrected(self) -> None:
        self._look = learning.looking_for(self.home, dict(zip(self.game.colours, self.game.table, strict=True)))
        if self._sheet:
            self._sheet = ScoreSheet(replace(self._sheet.scoring, game=self.game))

    def answers_for(self, players: list[str]) -> dict[str, Any]:
        """Everyone keeps their own marbles, and newcomers get those that are free."""
        own = {
            name: colour for name, colour in zip(self.game.players, self.game.colours, strict=False) if name in players
        }
        neutral = self.game.colours[-1]
        free = (
            c
            for c in dict.fromkeys((*self.game.colours, *USUAL_COLOURS, *COLOURS))
            if c not in (*own.values(), neutral)
        )
        return {**self.setup, "colours": [*(own.get(name) or next(free) for name in players), neutral]}

    def seats(self, game: MeteorShower) -> tuple[Seat, ...]:
        return tuple(
            replace(seat, colour=colour) for seat, colour in zip(super().seats(game), game.colours, strict=False)
        )

    def look(self) -> LookForMarbles | None:
        if self.game.over:
            return None
        rolled = tuple(zip(self.game.colours, self.game.rolls, strict=False))
        return replace(
            self._look,
            rolled=rolled,
            round=self.game.round,
            attempt=0 if self._is_final else self._attempt,
            at_once=self._at_once,
        )

    @property
    def _is_final(self) -> bool:
        """A score offered with most marbles missing is withdrawn if more arrive, unless somebody has amended it."""
        return self._sheet is not None and (not self._provisional or self._sheet.amended)

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenMarbles) and sighting.attempt == self._attempt > 0 and not self._is_final:
            if self._sheet and len(sighting.reading.marbles) <= len(self._sheet.scoring.reading.marbles):
                return
            self._latest, self._sheet, self._provisional = sighting, None, False
            if sighting.still_since < (self._go_at or 0):
                self._lay_before = min(len(sighting.reading.marbles), sum(self.game.table))
            scoring = Scoring.of(self.game, sighting.reading, sighting.picture)
            if self._at_once or not scoring.missing:
                self._sheet = ScoreSheet(scoring)

    def tick(self) -> None:
        now, latest, activity = self.home.clock(), self._latest, self.console.doing.activity
        if self._go_at is not None and now >= self._go_at and not self._attempt:
            self._attempt = next(_attempts)
        if latest is None or self._sheet or activity is Activity.READING:
            return
        arrived = len(latest.reading.marbles) - self._lay_before
        patience = ARM_PATIENCE_SECONDS if activity is Activity.HAND else PATIENCE_SECONDS
        if now - latest.still_since >= patience and arrived > 0:
            self._provisional = 2 * arrived < sum(self.game.rolls)
            self._sheet = ScoreSheet(Scoring.of(self.game, latest.reading, latest.picture))

    @property
    def _rolled_out(self) -> Counter[str]:
        stored = self.home.library.recall(f"rolled out at table {self.saved.placing.table}") or [None, {}]
        return Counter(stored[1] if stored[0] == [self.saved.number, self.game.round] else {})

    def on_next(self) -> None:
        if self._sheet:
            self._accept(self._sheet)
        elif self._go_at is None:
            self._go_at = self.home.clock() + COUNT_FROM * SECONDS_A_COUNT
        elif not self._attempt:
            self.console.repeats += 1
        elif self.console.camera_works:
            self._look_again()
        else:
            self._by_hand()

    def on_arrow(self, step: int) -> None:
        if self._sheet:
            super().on_arrow(step)
        elif self._attempt:
            self._by_hand()

    def choose(self, index: int) -> None:
        if self._sheet:
            self._sheet.choose(index)

    def _look_again(self) -> None:
        self._attempt, self._at_once, self._sheet, self._latest = next(_attempts), True, None, None
        self.console.close_all()

    def _by_hand(self) -> None:
        self.console.close_all()
        self.console.open(ByHand(self.console, self.heading, self.game, self.commit))

    def _accept(self, sheet: ScoreSheet) -> None:
        if sheet.scoring.too_many:
            anyway = [Option(_("Score it as it is"), partial(self._score, sheet))] if sheet.is_legal else []
            ask(self.console, self.heading, sheet.objection, [*self.corrections(), *anyway])
        elif sheet.settle():
            self._score(sheet)

    def _score(self, sheet: ScoreSheet) -> None:
        scoring = sheet.scoring
        if not scoring.too_many and scoring.reading.sure:
            learning.learn(self.home, scoring.reading)
        if sheet.amended:
            self.home.pictures.keep("marbles", scoring.picture, sheet.label())
        key, following = f"rolled out at table {self.saved.placing.table}", [self.saved.number, self.game.round + 1]
        self.home.library.remember(key, [following, scoring.missing])
        self.commit(scoring.event)

    def corrections(self) -> list[Option]:
        if not self._attempt:
            return []
        again = [Option(_("Look again"), self._look_again)] if self.console.camera_works else []
        return [
            *again,
            *(self._sheet.amendments(self.console) if self._sheet else []),
            Option(_("Enter the chains"), self._by_hand),
        ]

    def duties(self) -> list[Option]:
        done = partial(setattr, self, "_counted_away", True)
        counting = partial(count_away, self.console, self.heading, self.game.colours, done)
        return [] if self._counted_away else [Option(_("Count the marbles away"), counting)]

    def _ready(self, view: View) -> View:
        game, rolls = self.game, {self.game.players[seat]: self.game.rolls[seat] for seat in self.game.playing}
        each = joined([_("{name} rolls {count}", name=name, count=count) for name, count in rolls.items() if count])
        instruction = (
            _("Everyone, get {count} ready", count=max(rolls.values())) if len(set(rolls.values())) == 1 else each
        )
        if game.round == 1:
            note = sentences(
                _("Scatter {count} {colour}, apart", count=MARBLES_EACH, colour=colour_word(game.colours[-1])),
                learning.magnet_warning(),
            )
        elif out := self._rolled_out:
            which = joined([f"{count} {colour_word(colour)}" for colour, count in out.items()])
            note = _("First scatter the {marbles} that rolled out, none touching", marbles=which)
        else:
            note = _("Use the ones that you set aside") if game.round == 2 else _("Roll only your own colour")
        return replace(view, instruction=instruction, note=note, next_means=_("Count down"))

    def view(self) -> View:
        title = _("{game}, round {number}", game=self.heading, number=self.game.round)
        view = View(title, "", tokens=(Emblem(self.game.NAME),), seats=self.seats(self.game), fix_means=_("Fix"))
        if self._sheet:
            return self._sheet.view(replace(view, tokens=(), seats=()))
        if self._go_at is None:
            return self._ready(view)
        if not self._attempt:
            count = str(min(max(math.ceil((self._go_at - self.home.clock()) / SECONDS_A_COUNT), 1), COUNT_FROM))
            return replace(
                view,
                instruction=_("Ready"),
                tokens=(Numeral(count),),
                said=count,
                next_means=_("Wait"),
                press_wanted=False,
            )
        view = replace(view, instruction=_("Go!"), next_means=_("Score now"), arrows_mean=_("By hand"), said=_("Go!"))
        if not self.console.camera_works:
            return replace(view, note=_("Press NEXT when the marbles have stopped"), said="")
        seen = len(self._latest.reading.marbles) if self._latest else 0
        note = _("I see {count} of {total}", count=seen, total=self.game.after_rolling.total()) if seen else ""
        return replace(view, note=note, press_wanted=False)
