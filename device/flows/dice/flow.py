"""The flow of a dice game. The camera or the arrows fill in a turn, the screen proposes, and NEXT commits."""

import logging
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from device.club.saved_game import Played, SavedGame, tried
from device.flows.choices import Option
from device.flows.console import Console, Controls
from device.flows.dice import prompts
from device.flows.dice.game_clock import GameClock
from device.flows.dice.learning import known_dice, learn_from
from device.flows.dice.observation import Observation, observations_in
from device.flows.dice.parts import CARD, COLOUR, NUMBER, THROWN, Known, Part, Proposal
from device.flows.dice.prompts import Prompter, Words
from device.flows.dice.set_up import MINUTES, hands_free_option
from device.flows.dice.turn import Phase, Turn
from device.flows.dice.turn_queue import TurnQueue, WaitingTurn
from device.flows.game_flow import G, GameFlow
from device.flows.screens import TurnView
from device.flows.table import Table
from device.flows.view import Buttons, Die, Emblem, Paint, Photo, Token, TurnedCard
from device.sight.messages import LookForThrow, Sighting
from device.wording import _, sentences
from rules import Finish, Game
from rules.events import DIE_FACES, Event
from rules.values import Json
from vision.sightings import Wanted

DIE_FOR_PART = {NUMBER: Wanted.NUMBER, COLOUR: Wanted.COLOUR}
SAME_THROW_SECONDS = 2.0  # a throw that the camera reports so soon after an entry by hand is that same throw
SECONDS_PLAYED = "seconds played"  # a key in the game's notes
LAST_ROUND = "last round"  # this is in `_heard` once the last round has been announced
log = logging.getLogger(__name__)


def _other_readings(turn: Turn, correct: Callable[[Part, str], None]) -> list[Option]:
    """Return a FIX entry for each other colour or card, the likeliest first, while the arrows are at another part."""
    part = next((part for part in turn.parts if part.key in (COLOUR, CARD) and part.key in turn.entries), None)
    if part is None or part.key == turn.focus.key:
        return []
    now, seen = turn.entries[part.key].value, turn.seen.get(part.key)
    guesses = seen.guesses if seen else ()
    others = [str(value) for value in dict.fromkeys([*guesses, *part.labels]) if value in part.labels and value != now]
    picture = Paint if part.key == COLOUR else TurnedCard

    def it_was(value: str) -> Option:
        label = _("It was {reading}", reading=part.labels[value])
        return Option(label, partial(correct, part, value), picture=picture(value), is_likely=seen is not None)

    return [it_was(value) for value in others]


def _dice_among(parts: list[Part]) -> Wanted:
    return Wanted(sum(DIE_FOR_PART[part.key].value for part in parts if part.key in DIE_FOR_PART))


class DiceFlow(GameFlow[G]):
    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        now = self.room.clock()
        self.queue = TurnQueue(lambda known: self.parts(self.game, known))
        self._clock = GameClock(self.setup.get(MINUTES, 0), self.notes.get(SECONDS_PLAYED, 0), now)
        self._began_at = self._entered_at = now
        self._fresh_starts = 0
        """Rises when the camera is to forget what it has seen of a throw."""
        self._was_shown = True
        """The proposal has been on the screen."""
        self._has_just_fallen_behind = False
        """A turn has joined the queue since the last press, behind one whose order had been given."""
        self._heard = set[str]()
        """The prompts, and the kinds of reason, that have been said in full in this game."""
        try:
            self.queue.restore({} if self.game.over else self.kept_entries())
        except (ValueError, TypeError, AttributeError) as error:
            log.warning("the turn in progress was damaged, and is forgotten: %s", error)

    # What each game supplies.

    @abstractmethod
    def parts(self, game: G, known: Known) -> list[Part]:
        """Return the parts of this turn in order, as far as those known so far decide them."""

    @abstractmethod
    def events(self, known: Known) -> list[Event]: ...

    @abstractmethod
    def proposal(self, known: Known, played: Played) -> Proposal: ...

    def tokens(self, known: Known) -> tuple[Token, ...]:
        return (Die(known.get(NUMBER)),)

    def watching(self, wanted: Wanted) -> LookForThrow:
        return LookForThrow(wanted)

    def looking_ahead(self, game: G, waiting: Sequence[WaitingTurn]) -> G:
        """Return the game as it will be after some waiting turns, if they change which parts the next turn has."""
        return game

    @property
    def first_seat(self) -> int | None:
        """The seat with which each round begins, once that is settled."""
        return self.saved.start.turn

    # The turn in progress.

    @property
    def player(self) -> str:
        return self.game.players[self.game.turn or 0]

    @property
    def turn(self) -> Turn:
        return self.queue.present

    def _tried(self) -> Played:
        return tried(self.game, self.events(self.turn.known))

    @property
    def proposed(self) -> Played | None:
        return self._tried() if not self.game.over and self.turn.ends_with_next else None

    def unconfirmed(self) -> Json:
        return self.queue.to_json()

    def catch_up(self) -> None:
        self.turn.forget_parts()
        super().catch_up()

    def _forget_a_half_seen_throw(self) -> None:
        """Have the camera start afresh after a throw entered by hand, so that no die it half saw joins the next."""
        if NUMBER not in self.turn.seen:
            self._fresh_starts += 1

    def clear_turn(self) -> None:
        self._forget_a_half_seen_throw()
        self.queue.clear_present()
        self._was_shown = self._has_just_fallen_behind = False
        self._began_at = self._entered_at = self.room.clock()

    def taken_back(self) -> None:
        self.clear_turn()

    def start_turn(self) -> None:
        self.clear_turn()
        if not self.game.over:
            self.queue.take_up_oldest(self.table.is_hands_free)

    def corrected(self) -> None:
        if self.turn.phase is Phase.PROPOSING:
            self.turn.move_on()  # there may be a choice now

    # The camera.

    def _later_parts(self, waiting: Sequence[WaitingTurn]) -> list[Part]:
        """Return what a camera can see of the turn that follows this one and some that wait."""
        after: Game = self.game if self.turn.missing else self._tried().after
        game = after if isinstance(after, type(self.game)) and not after.over else self.game
        return [part for part in self.parts(self.looking_ahead(game, waiting), {}) if part.prompt]

    def _wanted(self) -> Wanted:
        """Return which dice are due: this turn's, else the newest waiting turn's, else those of the turn after it."""
        if wanted := _dice_among(self.queue.open_in_present()):
            return wanted
        waiting = self.queue.waiting
        open_in_newest = self.queue.open_in_newest(self._later_parts(waiting[:-1])) if waiting else []
        return _dice_among(open_in_newest) or _dice_among(self._later_parts(waiting))

    def look(self) -> LookForThrow | None:
        if self.game.over:
            return None
        look = self.watching(self._wanted())
        return replace(look, known=known_dice(self.table), fresh_starts=self._fresh_starts)

    def see(self, sighting: Sighting) -> None:
        if self.game.over:
            return
        observations = observations_in(sighting)
        open_parts = {part.key for part in self.queue.open_in_present()}
        if due := [seen for seen in observations if seen.part in open_parts]:
            self._see_in_this_turn(due)
        elif entered := [seen for seen in observations if self._was_entered_by_hand(seen)]:
            self.turn.seen |= {seen.part: seen for seen in entered}
        elif observations:
            self._see_in_a_later_turn(observations)

    def _was_entered_by_hand(self, seen: Observation) -> bool:
        if seen.part not in self.turn.entries or seen.part in self.turn.seen or self.queue.waiting:
            return False
        is_that_card = seen.part == CARD and seen.shows == self.turn.entries[CARD].value
        return is_that_card or self.room.clock() - self._entered_at < SAME_THROW_SECONDS

    def _see_in_this_turn(self, observations: list[Observation]) -> None:
        spinner = self.watching(Wanted.BOTH).spinner
        trouble = prompts.trouble(self.turn, spinner)
        self.queue.add_to_present(observations)
        self.table.news, self._has_just_fallen_behind = "", False
        if trouble and trouble == prompts.trouble(self.turn, spinner):  # the same mishap, which must be said again
            self.table.repeats += 1

    def _see_in_a_later_turn(self, observations: list[Observation]) -> None:
        waiting, waiting_before = self.queue.waiting, self.queue.count_waiting
        parts, parts_of_newest = self._later_parts(waiting), self._later_parts(waiting[:-1])
        useful = [seen for seen in observations if any(part.key == seen.part for part in parts)]
        self.queue.add_to_waiting(useful, parts_of_newest)
        if self.queue.count_waiting > waiting_before:
            self._has_just_fallen_behind = self.proposed is not None
        if not useful or self.queue.waiting[-1].is_out_of_step:
            return
        # Whoever threw it has not waited for their turn, and must hear now if it was no fair throw.
        self.table.news = "" if self._is_ended_by_the_next_throw() else sentences(prompts.why_unfair(useful))

    def _may_have_missed_a_throw(self, console: Console) -> bool:
        """Say whether a die was set down, or one of two thrown. Unless somebody presses, the next throw replaces it."""
        if self.queue.count_waiting or not self.is_settled:
            return False
        has_doubtful_throw = any(NUMBER in turn.seen for turn in self.queue.waiting)
        if self.table.is_hands_free:
            return has_doubtful_throw or bool(self.half_thrown(console))
        return has_doubtful_throw and known_dice(self.table).uses_a_cup

    # The buttons.

    def _answers(self) -> dict[Any, str]:
        return prompts.answers(self.turn, self.queue.count_waiting)

    def on_arrow(self, console: Console, step: int) -> None:
        turn, values = self.turn, list(self._answers())
        if turn.runner_up is not None:
            self._mark(turn.runner_up, by_arrow=True)
        else:
            choices = prompts.choices(console, turn, self.queue.count_waiting)
            self._mark(values[choices.after_arrow(step)], by_arrow=True)

    def choose(self, index: int) -> None:
        self._mark(list(self._answers())[index], by_arrow=False)

    def _mark(self, value: object, by_arrow: bool) -> None:
        self._has_just_fallen_behind = False
        if self.turn.phase is Phase.CLAIMING:
            self.turn.mark(value)
        else:
            self.turn.enter(self.turn.focus, value, by_arrow)
            self._entered_at = self.room.clock()

    def throw(self) -> None:
        for part in self.turn.missing:
            if part.key in THROWN:
                self.turn.enter(part, self.room.chance.choice(list(part.labels)))
                self.turn.accept()

    def on_next(self, console: Console) -> None:
        self._has_just_fallen_behind = False
        if self.turn.phase is Phase.WAITING:
            self.table.repeats += 1
        elif self.turn.refusal:
            self.queue.refuse(self.table.is_hands_free)
            self._began_at = self.room.clock()
        elif self.turn.ends_with_next:
            self.end_turn(was_told=not self.turn.is_stepping)
        else:
            self.turn.accept()

    def _ends_the_last_round(self, played: Played) -> bool:
        first, before, after = self.first_seat, played.before.turn, played.after.turn
        if not self._clock.is_up or first is None or before is None or after is None:
            return False
        seats = len(self.game.players)
        return (after - first) % seats < (before - first) % seats  # the turn has come round past the first seat

    def end_turn(self, was_told: bool, may_end_on_time: bool = True) -> None:
        """Commit the turn, and give its order if the player has not heard it."""
        played = self._tried()
        proposal = self.proposal(self.turn.known, played)
        if was_told:
            self.table.tell(proposal.outcome)
        else:
            self.table.tell(proposal.order, *prompts.new_reasons(proposal, self._heard))
        self._heard |= {*proposal.reasons, *(part.prompt for part in self.turn.parts)}
        if played.after.out != played.before.out:
            self._heard.add(prompts.GOING_OUT)
        is_time_up = may_end_on_time and self._ends_the_last_round(played)
        if is_time_up:
            self.table.tell(_("Time is up"))
        elif self._clock.is_up and not played.after.over and LAST_ROUND not in self._heard:
            self._heard.add(LAST_ROUND)
            self.table.tell(_("This is the last round"))
        learn_from(self.turn, self.table)
        self.turn.entries.clear()  # so that it does not join the queue
        self.commit(*played.events, *([Finish()] if is_time_up else []))

    def finish_turn(self) -> None:
        self.end_turn(was_told=True, may_end_on_time=False)

    @property
    def is_settled(self) -> bool:
        """The turn is complete and sure, and leaves the player nothing to answer or choose."""
        return not self.game.over and self.turn.phase is Phase.PROPOSING and not self.turn.choice

    @property
    def is_playing_hands_free(self) -> bool:
        return self.table.is_hands_free and not self.table.has_a_menu_open

    def _is_ended_by_the_next_throw(self) -> bool:
        return self.is_playing_hands_free and self.queue.has_the_next_players_throw and self.is_settled

    def tick(self) -> None:
        self._clock.tick(self.room.clock(), is_running=not self.game.over and self.first_seat is not None)
        if seconds := self._clock.seconds_to_store:
            self.notes[SECONDS_PLAYED] = seconds
        while self._is_ended_by_the_next_throw():
            self.end_turn(was_told=self._was_shown)
        self._was_shown = self.is_settled

    # The FIX list.

    def _put_right(self, console: Console, part: Part, value: object) -> None:
        """Take a value from the FIX list. With buttons, the NEXT that picked it also ends the turn."""
        console.close_all()
        self.turn.enter(part, value, by_arrow=True)
        if console.controls is Controls.BUTTONS:
            self.on_next(console)
        else:
            self.turn.accept()

    def corrections(self, console: Console) -> list[Option]:
        def review() -> None:
            self.turn.review()
            console.close_all()

        def throw_again() -> None:
            self._forget_a_half_seen_throw()
            self._began_at = self.room.clock()
            self.turn.take_out([key for key in (*self.turn.entries, *self.turn.seen) if key != CARD])
            self.turn.move_on()
            console.close_all()

        if not self.turn.entries:
            return []
        return [
            Option(_("Throw again"), throw_again, picture=Die(DIE_FACES)),
            Option(_("Change the throw"), review, picture=Emblem("pencil")),
            *_other_readings(self.turn, partial(self._put_right, console)),
        ]

    def game_options(self, console: Console) -> list[Option]:
        return [hands_free_option(console)]

    # The screen.

    @property
    def heading(self) -> str:
        time = "" if self.game.over else self._clock.in_words
        return f"{super().heading} · {time}" if time else super().heading

    def half_thrown(self, console: Console) -> Wanted | None:
        return prompts.thrown_so_far(console, self.watching(self._wanted()), self._began_at)

    def words(self, console: Console, played: Played | None) -> Words:
        prompter = Prompter(console, self.turn, self.player, self._heard)
        if self.turn.phase is Phase.WAITING:
            return prompter.waiting(self.watching(self._wanted()), self._began_at)
        if played is None:
            return prompter.about_the_turn(None)
        proposal = self.proposal(self.turn.known, played)
        return prompter.about_the_turn(replace(proposal, reasons=proposal.reasons | prompts.going_out(console, played)))

    def view(self, console: Console) -> TurnView:
        turn, played = self.turn, self.proposed
        words = self.words(console, played)
        nudge = prompts.turns_are_waiting(console, self.player, self.queue.count_waiting, played is not None)
        is_urgent = self._has_just_fallen_behind
        if self._may_have_missed_a_throw(console):
            nudge, is_urgent = prompts.if_that_was_a_throw(console), True
        seen = turn.seen.get(turn.focus.key) if turn.phase in (Phase.CLAIMING, Phase.ASKING) else None
        close_up = [Photo(seen.close_up)] if seen and seen.close_up is not None else []
        arrows = console.by_controls(_("Answer") if turn.phase is Phase.CLAIMING else turn.focus.name)
        is_waiting = turn.phase is Phase.WAITING
        return TurnView(
            self.heading,
            words.instruction,
            Buttons(words.next, _("Fix"), arrows, wants_next=not is_waiting),
            sentences(nudge, words.note) if nudge else words.note,
            prompts.choices(console, turn, self.queue.count_waiting),
            nudge if nudge and played and is_urgent else words.said,
            seats=self.seats(self.game),
            tokens=(*close_up, *self.tokens(turn.known)),
            transfers=self.transfers(played) if played else (),
            can_throw=is_waiting and turn.focus.key in THROWN,
            reminder=words.reminder,
        )
