"""A round of Meteor Shower: what each press does, and what is shown, from getting ready to accepting the score."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from device.flows.choices import Option, ask
from device.flows.console import Console, Controls
from device.flows.game_flow import GameFlow, Plan
from device.flows.games.shower import lesson, memory, set_up
from device.flows.games.shower.by_hand import ByHand
from device.flows.games.shower.colours import colours_for, colours_of
from device.flows.games.shower.counting_away import count_away
from device.flows.games.shower.landing import Landing
from device.flows.games.shower.score_sheet import ScoreSheet
from device.flows.lesson import Slide
from device.flows.poor_view import view_remedy
from device.flows.table import Table
from device.flows.view import Emblem, Numeral, Seat, View
from device.sight.messages import LookForMarbles, SeenMarbles, Sighting
from device.storage.people import Person
from device.storage.saved_game import SavedGame
from device.wording import _, colour_counts, colour_word, joined, sentences
from rules import MeteorShower
from rules.shower import HALF_ROUNDS, MARBLES_EACH
from rules.values import Json


class ShowerFlow(GameFlow[MeteorShower]):
    RULES = MeteorShower

    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self._counted_away = False
        self.start_turn()

    @classmethod
    def title(cls) -> str:
        return _("Meteor Shower")

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> list[Option]:
        return set_up.set_up_options(console, cls.title(), plan)

    @classmethod
    def lesson(cls, console: Console, plan: Plan) -> list[Slide]:
        return lesson.slides(plan)

    @classmethod
    def options(cls, plan: Plan) -> Json:
        *colours, neutral = colours_of(plan)
        return {"colours": colours, "neutral": neutral}

    @classmethod
    def prepare(cls, console: Console, plan: Plan, start: Callable[[], None]) -> None:
        set_up.warn_and_learn(console, cls.title(), plan, start)

    def answers_for(self, people: list[Person]) -> dict[str, Any]:
        return {**self.setup, "colours": colours_for(people, self.game, self.saved.people)}

    def seats(self, game: MeteorShower) -> tuple[Seat, ...]:
        seats = zip(super().seats(game), game.colours, strict=False)
        return tuple(replace(seat, colour=colour) for seat, colour in seats)

    def start_turn(self) -> None:
        self._rolled_out = memory.rolled_out(self.table, self.saved, self.game.round)
        # Those missing last round may never have come back.
        self._landing = Landing(self.game, lay_before=sum(self.game.table) - self._rolled_out.total())
        self.corrected()

    def corrected(self) -> None:
        game = self.game
        look = memory.looking_for(self.table, dict(zip(game.colours, game.table, strict=True)))
        self._look = replace(look, rolled=tuple(zip(game.colours, game.rolls, strict=False)), round=game.round)
        self._landing.follow(game)

    def look(self) -> LookForMarbles | None:
        if self.game.over:
            return None
        landing = self._landing
        return replace(self._look, attempt=0 if landing.is_final else landing.attempt, at_once=landing.at_once)

    def see(self, sighting: Sighting) -> None:
        if isinstance(sighting, SeenMarbles):
            self._landing.see(sighting)

    def tick(self) -> None:
        self._landing.tick(self.room.clock(), self.table.camera.doing.activity)

    def on_next(self, console: Console) -> None:
        landing = self._landing
        if landing.sheet:
            self._accept(console, landing.sheet)
        elif landing.go_at is None:
            landing.count_down(self.room.clock())
        elif not landing.attempt:
            self.table.repeats += 1
        elif self.table.camera.works:
            self._look_again(console)
        else:
            self._by_hand(console)

    def on_arrow(self, console: Console, step: int) -> None:
        if self._landing.sheet:
            super().on_arrow(console, step)
        elif self._landing.attempt:
            self._by_hand(console)

    def choose(self, index: int) -> None:
        if self._landing.sheet:
            self._landing.sheet.choose(index)

    def _look_again(self, console: Console) -> None:
        self._landing.look_again()
        console.close_all()

    def _by_hand(self, console: Console) -> None:
        console.close_all()
        console.open(ByHand(console, self.heading, self.game, self.commit))

    def _accept(self, console: Console, sheet: ScoreSheet) -> None:
        if sheet.scoring.too_many:
            anyway = [Option(_("Score it as it is"), partial(self._score, sheet))] if sheet.scoring.is_legal else []
            ask(console, self.heading, sheet.objection, [*self.corrections(console), *anyway])
        elif sheet.settle():
            self._score(sheet)

    def _score(self, sheet: ScoreSheet) -> None:
        scoring = sheet.scoring
        if not scoring.too_many and scoring.reading.sure:
            memory.learn(self.table, scoring.reading)
        if sheet.amended:
            self.room.pictures.keep("marbles", scoring.picture, sheet.label())
        memory.note_rolled_out(self.table, self.saved, self.game.round + 1, scoring.missing)
        self.commit(scoring.event)

    def corrections(self, console: Console) -> list[Option]:
        if not self._landing.attempt:
            return []
        again = [Option(_("Look again"), partial(self._look_again, console))] if self.table.camera.works else []
        amendments = self._landing.sheet.amendments(console) if self._landing.sheet else []
        return [*again, *amendments, Option(_("Enter the chains"), partial(self._by_hand, console))]

    def duties(self, console: Console) -> list[Option]:
        def done() -> None:
            self._counted_away = True

        counting = partial(count_away, console, self.heading, self.game.colours, done)
        return [] if self._counted_away else [Option(_("Count the marbles away"), counting)]

    def _who_rolls_what(self) -> str:
        rolls = {self.game.players[seat]: self.game.rolls[seat] for seat in self.game.playing}
        if len(set(rolls.values())) == 1:
            return _("Everyone, get {count} ready", count=max(rolls.values()))
        return joined([_("{name} rolls {count}", name=name, count=count) for name, count in rolls.items() if count])

    def _reminder(self) -> str:
        if self.game.round == 1:
            scatter = _(
                "Scatter {count} {colour}, apart", count=MARBLES_EACH, colour=colour_word(self.game.colours[-1])
            )
            return sentences(scatter, _("Swallowed magnets can kill. Keep them from mouths and pacemakers"))
        if self._rolled_out:
            which = colour_counts(self._rolled_out)
            return _("First scatter the {marbles} that rolled out, none touching", marbles=which)
        if self.game.round <= HALF_ROUNDS:
            return _("Use the ones that you set aside")
        return _("Roll only your own colour")

    def view(self, console: Console) -> View:
        view, poor_view = self._view(console), view_remedy(self.table.camera.doing.activity)
        if not poor_view or not self.table.camera.works or (self._landing.go_at and not self._landing.attempt):
            return view
        return replace(view, note=sentences(poor_view, view.note), said=sentences(poor_view, view.spoken))

    def _view(self, console: Console) -> View:
        landing, title = self._landing, _("{game}, round {number}", game=self.heading, number=self.game.round)
        view = View(title, "", fix_means=_("Fix"))
        if landing.sheet:
            return landing.sheet.view(view)
        view = replace(view, tokens=(Emblem(self.game.NAME),), seats=self.seats(self.game))
        if landing.go_at is None:
            return replace(view, instruction=self._who_rolls_what(), note=self._reminder(), next_means=_("Count down"))
        if not landing.attempt:
            count = str(landing.count(self.room.clock()))
            view = replace(view, instruction=_("Ready"), tokens=(Numeral(count),), said=count)
            return replace(view, next_means=_("Wait"), press_wanted=False)
        view = replace(view, instruction=_("Go!"), next_means=_("Score now"), arrows_mean=_("By hand"))
        if not self.table.camera.works:
            notes = {
                Controls.BUTTONS: _("Press NEXT when the marbles have stopped"),
                Controls.TOUCH: _("Tap Score now when the marbles have stopped"),
            }
            return replace(view, note=notes.get(console.controls, ""))
        seen = landing.marbles_seen
        note = _("I see {count} of {total}", count=seen, total=self.game.after_rolling.total()) if seen else ""
        return replace(view, note=note, press_wanted=False, said=_("Go!"))
