"""A game of Meteor Shower: what each press and each picture of the floor does, round by round."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from device.club.people import Person
from device.club.saved_game import Played, SavedGame
from device.flows.choices import Option
from device.flows.console import Console
from device.flows.game_flow import GameFlow, Plan
from device.flows.games.shower import memory, set_up
from device.flows.games.shower.amending import Amending
from device.flows.games.shower.by_hand import ByHand
from device.flows.games.shower.counting_away import CountingAway
from device.flows.games.shower.landing import USUALLY_ROLL_OUT
from device.flows.games.shower.prompts import PLAY_ON, WAIT, Prompts
from device.flows.games.shower.round import Phase, Round
from device.flows.games.shower.score_sheet import ScoreSheet
from device.flows.games.shower.scoring import Scoring, with_marbles
from device.flows.games.shower.set_up import colours_for, colours_of
from device.flows.games.shower.tidying import LastRound, on_the_table
from device.flows.games.shower.verdict import LastPicture, who_puts_back_what, who_takes_what, why_it_ended
from device.flows.lesson import Slide
from device.flows.menus.fix_list import open_fix_list
from device.flows.menus.missing_magnets import found_option, note_missing, still_missing
from device.flows.table import Table
from device.flows.table_camera import view_remedy
from device.flows.view import Emblem, Seat, View
from device.sight.messages import LookForMarbles, Sighting
from device.wording import _, sentences
from rules import MeteorShower, Shower
from rules.values import Json
from vision.marbles.reading import Marble
from vision.sightings import Activity, SeenMarbles


class ShowerFlow(GameFlow[MeteorShower]):
    RULES = MeteorShower

    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self._last: Round | None = None
        """The round before, unless its chains were entered by hand. It goes on seeing the floor."""
        self._not_marbles: tuple[Marble, ...] = ()
        """The marks on the floor that the players have said are no marbles."""
        self.start_turn()
        kept = self.kept_entries()
        self.round.restore(kept)
        self._waiting_behind = self.round.stored_behind
        resting = kept.get("about to rest")
        self._about_to_rest = {seat for seat in self.game.seats if isinstance(resting, list) and seat in resting}
        self._is_counted_away = bool(kept.get("counted away"))
        self._must_rebuild_last_round = bool(self.round.landing.aftermath) and not self.round.takes_next_picture
        # Release 7ec01e2 kept the missing magnets with the game.
        if missing := [colour for colour in self.game.colours if kept.get(f"missing {colour}")]:
            note_missing(self.room, missing)

    @classmethod
    def title(cls) -> str:
        return _("Meteor Shower")

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> list[Option]:
        return set_up.set_up_options(console, cls.title(), plan)

    @classmethod
    def lesson(cls, console: Console, plan: Plan) -> list[Slide]:
        return set_up.slides(plan)

    @classmethod
    def options(cls, plan: Plan) -> Json:
        *colours, neutral = colours_of(plan)
        return {"colours": colours, "neutral": neutral}

    @classmethod
    def prepare(cls, console: Console, plan: Plan, start: Callable[[], None]) -> None:
        set_up.warn_and_learn(console, cls.title(), plan, start)

    def answers_for(self, people: list[Person]) -> dict[str, Any]:
        return {**self.setup, "colours": colours_for(people, self.game, self.saved.people), set_up.WARNED: True}

    def seats(self, game: MeteorShower) -> tuple[Seat, ...]:
        return with_marbles(super().seats(game), game)

    # From round to round

    @property
    def _accepted(self) -> Scoring | None:
        """The last round's score, if the camera gave it. Its picture is never stored."""
        last = self._last
        return last.scoring if last and last.phase is Phase.SCORED else None

    def start_turn(self) -> None:
        game = self.game
        self.round = Round(game, memory.aftermath(self.table, self.saved.number, game.round), self._last_round())
        self._showers = [event for event in self.saved.record.events if isinstance(event, Shower)]
        """The showers so far, so that one which an undo takes out of the saved game can be offered again."""
        self._is_counted_away = self._must_rebuild_last_round = False
        self._rebuilt: Round | None = None
        """What stands in for the round before, after a restart."""
        if self._last and self._last.game.round != game.round - 1:
            self._last = None
        if self._last and not game.over:
            self.round.follow_on(self._last)
        if not (self._last and self._last.owns_the_floor):
            self._request = memory.new_request()
        self.corrected()

    def _last_round(self) -> LastRound | None:
        for step in reversed(self.saved.steps):
            if isinstance(step.before, MeteorShower) and isinstance(step.events[0], Shower):
                return LastRound(step.before, step.events[0])
        return None

    def taken_back(self) -> None:
        last, abandoned = self._last, self.round
        undone = self._showers[self.game.round - 1 :]
        self.start_turn()
        if last and last.game.round == self.game.round:
            self.round = last
        elif undone:
            behind = [] if abandoned.owns_the_floor else [abandoned.to_json(), *abandoned.waiting_behind()]
            chains = [list(chain) for chain in undone[0].chains]
            self.round.restore({"chains": chains, "go": True, "behind": behind})
        self.corrected()

    def corrected(self) -> None:
        self.round.follow(self.game)
        self._waiting_behind = self.round.waiting_behind()
        look = memory.looking_for(self.table, self.game.colours, self._request)
        staying = self.round.landing.aftermath.staying if self.round.landing.aftermath else ()
        self._look = replace(
            look,
            on_table=tuple(on_the_table(self.game).items()),
            rolled=tuple(zip(self.game.colours, self.game.rolls, strict=False)),
            round=self.game.round,
            known=replace(look.known, lying=sum(staying, ()), marks=self._not_marbles),
        )

    def unconfirmed(self) -> Json:
        entries = {
            **self.round.to_json(),
            "behind": self._waiting_behind,
            "about to rest": sorted(self._about_to_rest),
            "counted away": self._is_counted_away,
        }
        return {key: value for key, value in entries.items() if value}

    def returns(self, step: Played) -> str:
        game, event = step.before, step.events[0]
        return who_puts_back_what(game, event) if isinstance(game, MeteorShower) and isinstance(event, Shower) else ""

    # The camera

    def look(self) -> LookForMarbles | None:
        awaits_late_marbles = self._accepted or self._rebuilt or self._must_rebuild_last_round
        if self.game.over and not awaits_late_marbles:
            return None
        # The count helps the reader only while no other round's marbles can be on the floor.
        is_mixed = self.game.over or self.round.has_chains_left_over or self.round.landing.after
        known = replace(self._look.known, due=None if is_mixed else self.game.after_rolling)
        return replace(self._look, known=known, is_mid_shower=self.round.phase is Phase.ROLLING)

    def see(self, sighting: Sighting) -> None:
        if not isinstance(sighting, SeenMarbles) or sighting.request != self._request:
            return
        if self._must_rebuild_last_round:
            self._rebuild_last_round(sighting)
        if self._last and self._last.is_recalled:
            self._last.see(sighting)  # so that an undo loses no later shower
        if self._came_too_late(sighting) or self.game.over:
            return
        phase = self.round.phase
        self.round.see(sighting)
        self._waiting_behind = self.round.waiting_behind()
        if self.round.phase is not phase and self.round.landing.scoring:
            self.table.news = ""

    def _rebuild_last_round(self, seen: SeenMarbles) -> None:
        self._must_rebuild_last_round = False
        if (last := self._last_round()) and (aftermath := self.round.landing.aftermath):
            self._rebuilt = Round.rebuilt(last, aftermath, seen)

    def _came_too_late(self, seen: SeenMarbles) -> bool:
        """Say whether the last round's missing marbles have come and change its score. If so, reopen it and ask."""
        last = self._last or self._rebuilt
        if not (last and last.phase is Phase.SCORED and (accepted := last.scoring)):
            return False
        before = last.landing.scoring
        last.landing.see(seen)
        scoring = last.landing.scoring
        if scoring is None or scoring is before or scoring.awards == accepted.awards:
            return False
        were_in_hand = accepted.reading.missing.total() > USUALLY_ROLL_OUT
        has_counted_down = self.round.phase in (Phase.COUNTDOWN, Phase.ROLLING)
        is_next_round = self.round.landing.scoring or self.round.entered or (has_counted_down and not were_in_hand)
        were_laid_by_hand = seen.handled and not seen.rolled
        were_lacking = scoring.reading.missing.total() < accepted.reading.missing.total()
        can_be_undone = isinstance(self.saved.steps[-1].events[0], Shower)
        if is_next_round or were_laid_by_hand or not (were_lacking and can_be_undone):
            return False
        is_scattering = seen.handled and not were_in_hand
        last.landing.ask_about_late_marbles(accepted, is_likely=not is_scattering)
        last.offer()
        self._last = last
        self.saved.undo()
        self.table.show_game(self.saved)
        return True

    def tick(self) -> None:
        self.round.tick(self.room.clock(), is_rolling=self.table.camera.doing.activity is Activity.READING)
        self._begin_rests()

    # The buttons

    def on_next(self, console: Console) -> None:
        round_ = self.round
        match round_.phase:
            case Phase.TIDYING:
                round_.overruling = WAIT if round_.has_chains_left_over else PLAY_ON
            case Phase.OVERRULING if round_.overruling == WAIT:
                round_.overruling = None
            case Phase.OVERRULING | Phase.READY:
                round_.count_down(self.room.clock())
            case Phase.SCORED if round_.sheet:
                self._accept(console, round_.sheet)
            case Phase.ROLLING if round_.landing.scoring and not round_.takes_next_picture:
                round_.offer()
            case Phase.ROLLING if round_.landing.was_interrupted and self.table.camera.works:
                self.look_again(console)
            case Phase.ROLLING if not self.table.camera.works:
                self._by_hand(console)
            case Phase.BY_HAND:
                self._by_hand(console)
            case _:
                console.say_again()

    def on_arrow(self, console: Console, step: int) -> None:
        match self.round.phase:
            case Phase.SCORED | Phase.OVERRULING:
                super().on_arrow(console, step)
            case Phase.ROLLING | Phase.BY_HAND:
                self._by_hand(console)
            case Phase.TIDYING | Phase.READY:
                self._show_last(console)

    def choose(self, index: int) -> None:
        if self._sheet:
            self._sheet.choose(index)
        elif self.round.phase is Phase.OVERRULING:
            self.round.overruling = index

    def touch_photo(self, console: Console, x: float, y: float) -> None:
        if self._sheet:
            Amending(console, self._sheet).touch(x, y)

    @property
    def _sheet(self) -> ScoreSheet | None:
        """The camera's score, unless the players have begun to enter their own."""
        return self.round.sheet if self.round.phase is Phase.SCORED else None

    def _show_last(self, console: Console) -> None:
        if self._accepted:
            console.close_all()
            console.open(LastPicture(console, self._accepted, self.seats(self.game)))

    def look_again(self, console: Console) -> None:
        self.round.look_again()
        self._request = memory.new_request()
        self.corrected()
        console.close_all()

    def _by_hand(self, console: Console) -> None:
        console.close_all()
        console.open(ByHand(console, self.heading, self.game, self.round.entered, self._score_by_hand))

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
        memory.note_rolled_out(self.table, self.saved.number, self.game.round + 1, reading.missing)
        memory.note_aftermath(self.table, self.saved.number, self.game.round + 1, self.round.aftermath(scoring))
        # Where its colour is short, what was struck out may have been a marble after all.
        self._not_marbles += tuple(thing for thing in sheet.struck_out if not reading.missing[thing.colour])
        self._last = self.round
        self.commit(scoring.event)

    def _score_by_hand(self, shower: Shower) -> None:
        self.table.tell(who_takes_what(self.game, shower))
        memory.forget_aftermath(self.table)
        self._last = None if self.round.owns_the_floor else self.round
        self.commit(shower)

    # The FIX list and the winner's page

    def rest(self, seat: int) -> None:
        """Rest a player now or, if they have rolled already, from the next round."""
        sheet = self._sheet
        if sheet and not sheet.question and self.round.has_rolled(seat):
            self.table.tell(who_takes_what(self.game, sheet.scoring.event))
            self._score(sheet)
        self._about_to_rest.add(seat)
        self._begin_rests()
        if seat in self._about_to_rest:
            self.table.show_game(self.saved)
            self.table.tell(_("{name} rests after this round", name=self.game.players[seat]))

    def _begin_rests(self) -> None:
        """Rest each player who has asked to, once no marble of theirs is left to be scored."""
        for seat in sorted(self._about_to_rest):
            is_moving = self.round.phase is Phase.ROLLING and self.table.camera.doing.activity is Activity.READING
            is_resumed = self.round.landing.was_interrupted and not self.round.scoring
            is_unseen = is_moving or is_resumed or self.round.takes_next_picture
            if self.game.over or seat not in self.game.playing:
                self._about_to_rest.remove(seat)
            elif not (is_unseen or self.round.has_rolled(seat)):
                self._about_to_rest.remove(seat)
                super().rest(seat)

    def closing_options(self, console: Console) -> list[Option]:
        last = Option(_("The last picture"), partial(self._show_last, console), picture=Emblem("camera"))
        return [last] if self._accepted else []

    def corrections(self, console: Console) -> list[Option]:
        sheet, options = self._sheet, []
        if sheet and sheet.scoring.reading.marbles:
            begin = Amending(console, sheet).begin
            options.append(Option(_("Correct the picture"), begin, picture=Emblem("pencil"), opens_the_list=True))
        if self.round.phase not in (Phase.READY, Phase.COUNTDOWN) and self.table.camera.works:
            is_untidy = self.round.phase in (Phase.TIDYING, Phase.OVERRULING)
            label = _("Score it as it is") if is_untidy else _("Look again")
            options.append(Option(label, partial(self.look_again, console), picture=Emblem("eye")))
        options.append(Option(_("Enter the chains"), partial(self._by_hand, console), picture=Emblem("plus")))
        return options + self.closing_options(console) + found_option(console)

    def duties(self, console: Console) -> list[Option]:
        def counted() -> None:
            self._is_counted_away = True

        def count() -> None:
            # What comes into view from now on is no late marble.
            self._last, self._rebuilt, self._must_rebuild_last_round = None, None, False
            memory.forget_aftermath(self.table)
            console.open(CountingAway(console, self.heading, self.game.colours, counted))

        counting = Option(_("Count the marbles away"), count, picture=Emblem("magnet"))
        return ([] if self._is_counted_away else [counting]) + found_option(console)

    def closing_note(self) -> str:
        return why_it_ended(self.game)

    def closing_warning(self) -> str:
        return still_missing(self.room)

    # The screen

    def view(self, console: Console) -> View:
        view, poor_view = self._view(console), view_remedy(self.table.camera.doing.activity)
        is_worth_saying = self.table.camera.works and self.round.phase is not Phase.COUNTDOWN
        return view.with_news(poor_view) if is_worth_saying else view

    def _warning(self) -> str:
        """Return the first round's warnings. A game that was started without the menus has had none about magnets."""
        if self.game.round > 1:
            return ""
        magnets = _("Swallowed magnets can kill. Keep them from mouths and pacemakers")
        return sentences("" if self.setup.get(set_up.WARNED) else magnets, still_missing(self.room))

    def _view(self, console: Console) -> View:
        title = _("{game}, round {number}", game=self.heading, number=self.game.round)
        seats = self.seats(self.game)
        if self._sheet:
            return self._sheet.view(title, seats)
        prompts = Prompts(self.round, title, seats, has_last_picture=bool(self._accepted))
        match self.round.phase:
            case Phase.TIDYING | Phase.OVERRULING:
                return prompts.tidying()
            case Phase.READY:
                return prompts.ready(memory.rolled_out(self.table, self.saved.number, self.game.round), self._warning())
            case Phase.COUNTDOWN:
                return prompts.countdown(self.room.clock())
            case Phase.ROLLING:
                return prompts.rolling(console)
        return prompts.by_hand()
