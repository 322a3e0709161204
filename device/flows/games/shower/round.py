"""A round of Meteor Shower: what each press does, and what is shown, from getting ready to accepting the score."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from device.club.people import Person
from device.club.saved_game import Played, SavedGame
from device.flows.choices import Option
from device.flows.console import Console, Controls
from device.flows.game_flow import GameFlow, Plan
from device.flows.games.shower import lesson, memory, set_up
from device.flows.games.shower.amending import Amending
from device.flows.games.shower.by_hand import ByHand, Chain
from device.flows.games.shower.colours import colours_for, colours_of
from device.flows.games.shower.counting_away import CountingAway
from device.flows.games.shower.getting_ready import reminders, who_rolls_what
from device.flows.games.shower.landing import Landing
from device.flows.games.shower.reasons import who_puts_back_what, who_takes_what
from device.flows.games.shower.score_sheet import ScoreSheet
from device.flows.games.shower.verdict import LastPicture
from device.flows.lesson import Slide
from device.flows.menus.fix_list import open_fix_list
from device.flows.poor_view import view_remedy
from device.flows.screens import (
    TurnView,
)
from device.flows.table import Table
from device.flows.view import Buttons, Emblem, Numeral, Seat, View
from device.sight.messages import LookForMarbles, SeenMarbles, Sighting
from device.wording import _
from rules import MeteorShower, Shower
from rules.values import Illegal, Json
from vision.marbles.reading import Marble


class ShowerFlow(GameFlow[MeteorShower]):
    RULES = MeteorShower

    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self._last: ScoreSheet | None = None
        """The picture of the last round. It is never stored."""
        self._last_by_hand: dict[int, list[Chain]] = {}
        self._marks: tuple[Marble, ...] = ()
        self._round = self.game.round
        self.start_turn()
        kept = self.kept_entries()
        with suppress(Illegal):
            self._entered += Shower.from_json({"chains": kept.get("chains")}).chains
        if kept.get("landed"):
            self._landing.resume()
        missing = [colour for colour in self.game.colours if kept.get(f"missing {colour}")]
        self._counting_away = CountingAway(missing, bool(kept.get("counted away")))
        self.corrected()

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
        # After an undo, the round comes back as it was scored.
        self._entered = self._last_by_hand.pop(self.game.round, [])
        if self._last and self._last.scoring.game.round == self.game.round:
            self._landing.bring_back(self._last, self.room.clock())
            self._last = None
        elif self.game.round < self._round and not self._entered:
            self._landing.resume()
        self._round, self._counting_away = self.game.round, CountingAway()
        self.corrected()

    @property
    def _sheet(self) -> ScoreSheet | None:
        """The camera's score, unless the players have begun to enter their own."""
        return None if self._entered else self._landing.sheet

    def corrected(self) -> None:
        game = self.game
        look = memory.looking_for(self.table, dict(zip(game.colours, game.table, strict=True)))
        rolled = tuple(zip(game.colours, game.rolls, strict=False))
        lying = self._last.scoring.left_lying if self._last else ()
        self._look = replace(look, rolled=rolled, round=game.round, lying=lying, marks=self._marks)
        self._landing.follow(game)
        while not game.allows(Shower(tuple(self._entered))):
            self._entered.pop()

    def unconfirmed(self) -> Json:
        entries = {
            "chains": [list(chain) for chain in self._entered],
            "landed": self._landing.has_landed,
            "counted away": self._counting_away.is_done,
            **{f"missing {colour}": True for colour in self._counting_away.missing},
        }
        return {key: value for key, value in entries.items() if value}

    def returns(self, step: Played) -> str:
        game, event = step.before, step.events[0]
        return who_puts_back_what(game, event) if isinstance(game, MeteorShower) and isinstance(event, Shower) else ""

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
        if self._sheet:
            self._accept(console, self._sheet)
        elif self._entered:
            self._by_hand(console)
        elif landing.go_at is None:
            landing.count_down(self.room.clock())
        elif not landing.attempt:
            self.table.repeats += 1
        elif self.table.camera.works:
            self._look_again(console)
        else:
            self._by_hand(console)

    def on_arrow(self, console: Console, step: int) -> None:
        if self._sheet:
            super().on_arrow(console, step)
        elif self._landing.attempt:
            self._by_hand(console)
        elif self._landing.go_at is None:
            self._show_last(console)

    def choose(self, index: int) -> None:
        if self._sheet:
            self._sheet.index = index

    def touch_photo(self, console: Console, x: float, y: float) -> None:
        if self._sheet:
            Amending(console, self._sheet).touch(x, y)

    def _show_last(self, console: Console) -> None:
        if self._last:
            console.close_all()
            console.open(LastPicture(console, self._last.scoring, self.seats(self.game)))

    def _look_again(self, console: Console) -> None:
        self._entered.clear()
        self._landing.look_again()
        console.close_all()

    def _by_hand(self, console: Console) -> None:
        console.close_all()
        console.open(ByHand(console, self.heading, self.game, self._entered, self._score_by_hand))

    def _accept(self, console: Console, sheet: ScoreSheet) -> None:
        if sheet.wants_correcting:
            self._correct(console, sheet)
        elif sheet.settle():
            self._score(sheet)

    def _correct(self, console: Console, sheet: ScoreSheet) -> None:
        console.close_all()
        if not sheet.scoring.reading.marbles:
            self._by_hand(console)
        elif sheet.scoring.reading.too_many.total() > 1:
            open_fix_list(console)
        else:
            Amending(console, sheet).begin()

    def _score(self, sheet: ScoreSheet) -> None:
        scoring, reading = sheet.scoring, sheet.scoring.reading
        if reading.but_for_gaps().sure:
            memory.learn(self.table, reading.marbles)
        if sheet.amended:
            self.table.keep_picture("marbles", scoring.snapshot.picture, sheet.label())
        memory.note_rolled_out(self.table, self.saved, self.game.round + 1, reading.missing)
        # Where its colour is short, what was struck out may have been a marble after all.
        self._marks += tuple(thing for thing in sheet.struck_out if not reading.missing[thing.colour])
        self._last = sheet
        self.commit(scoring.event)

    def _score_by_hand(self, shower: Shower) -> None:
        self.table.tell(who_takes_what(self.game, shower))
        self._last, self._last_by_hand[self.game.round] = None, self._entered
        self.commit(shower)

    def closing_options(self, console: Console) -> list[Option]:
        last = Option(_("The last picture"), partial(self._show_last, console), picture=Emblem("camera"))
        return [last] if self._last else []

    def corrections(self, console: Console) -> list[Option]:
        sheet, options = self._sheet, []
        if sheet and sheet.scoring.reading.marbles:
            begin = Amending(console, sheet).begin
            options.append(Option(_("Correct the picture"), begin, picture=Emblem("pencil"), marked=True))
        if self._landing.attempt and self.table.camera.works:
            options.append(Option(_("Look again"), partial(self._look_again, console), picture=Emblem("eye")))
        options.append(Option(_("Enter the chains"), partial(self._by_hand, console), picture=Emblem("plus")))
        return options + self.closing_options(console)

    def duties(self, console: Console) -> list[Option]:
        counting = partial(self._counting_away.count, console, self.heading, self.game.colours)
        return [] if self._counting_away.is_done else [Option(_("Count the marbles away"), counting)]

    def closing_warning(self) -> str:
        return self._counting_away.warning

    def view(self, console: Console) -> View:
        view, poor_view = self._view(console), view_remedy(self.table.camera.doing.activity)
        if not poor_view or not self.table.camera.works or (self._landing.go_at and not self._landing.attempt):
            return view
        return view.with_news(poor_view)

    def _view(self, console: Console) -> View:
        landing, title = self._landing, _("{game}, round {number}", game=self.heading, number=self.game.round)
        seats, fix = self.seats(self.game), _("Fix")
        if self._sheet:
            return self._sheet.view(title, seats)
        screen = partial(TurnView, title, seats=seats, tokens=(Emblem(self.game.NAME),))
        if self._entered:
            so_far = _("So far: {score}", score=who_takes_what(self.game, Shower(tuple(self._entered))))
            return screen(_("Any more chains?"), Buttons(_("Go on"), fix), so_far)
        if landing.go_at is None:
            buttons = Buttons(_("Count down"), fix, _("Last picture") if self._last else "")
            return screen(who_rolls_what(self.game), buttons, reminders(self.game, self._rolled_out))
        if not landing.attempt:
            count = str(landing.count(self.room.clock()))
            return screen(_("Ready"), Buttons(_("Wait"), fix, wants_next=False), said=count, tokens=(Numeral(count),))
        call = _("Leave the marbles as they landed") if landing.is_resumed else _("Go!")
        buttons = Buttons(_("Score now"), fix, _("By hand"), wants_next=not self.table.camera.works)
        if not self.table.camera.works:
            notes = {
                Controls.BUTTONS: _("Press NEXT when the marbles have stopped"),
                Controls.TOUCH: _("Tap Score now when the marbles have stopped"),
            }
            return screen(call, buttons, notes.get(console.controls, ""))
        seen = landing.marbles_seen
        note = _("I see {count} of {total}", count=seen, total=self.game.after_rolling.total()) if seen else ""
        return screen(call, buttons, note, said=call)
