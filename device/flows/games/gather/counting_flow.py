"""What a counting lesson adds to a turn: asking how many dots, counting aloud, and counting in the tray."""

import random
from dataclasses import replace

from device.club.saved_game import Played, SavedGame
from device.flows.choices import Option
from device.flows.console import Console, Controls
from device.flows.dice.parts import NUMBER
from device.flows.dice.prompts import Words, next_is_owed
from device.flows.dice.tray_flow import Checking, TrayFlow, pieces_moved
from device.flows.dice.turn import Phase
from device.flows.games.gather import progress
from device.flows.games.gather.counting import CountingAloud, Help, counting_option, help_for
from device.flows.screens import TurnView
from device.flows.table import Table
from device.flows.view import Buttons, Choices, Die
from device.wording import _, colour_word, ngettext, sentences
from rules import Gather, Throw
from rules.events import DIE_FACES
from rules.gather import COLOURS
from rules.values import Json

PATIENCE_SECONDS = 3.0  # a small child may fetch the markers one at a time
SHORT_ANSWER_SECONDS = 8.0  # nothing prompts a child who is answering, so too few may only be a pause
CHECKED_SHARE = 0.25  # of the throws of a number that the child knows
GUESS = "guess"


class CountingFlow(TrayFlow[Gather]):
    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self._counting: CountingAloud | None = None
        stored = self.kept_entries().get(GUESS)
        self._guess = stored if isinstance(stored, int) and 0 <= stored <= DIE_FACES else 0
        """The answer to "How many dots?" that is marked or was given, if any."""

    @property
    def _child(self) -> int:
        return self.saved.people[self.game.turn or 0]

    def _right_in_a_row(self) -> int:
        number = self.turn.known.get(NUMBER, 0)
        return progress.right_in_a_row(progress.tries_at(self.room, self._child, number))

    @property
    def _help(self) -> Help:
        """The help that the child has chosen, eased off for a number that they know."""
        chosen = help_for(self.room, self._child)
        if chosen is Help.TRAY and not self.table.camera.works:
            return Help.COUNT
        if chosen in (Help.TRAY, Help.ASK) and self._right_in_a_row() >= progress.KNOWN_AFTER:
            # This follows from the game's seed, so that undoing and resuming give the same help.
            is_checked = random.Random(f"{self.setup['seed']} help {len(self.saved.steps)}").random() < CHECKED_SHARE
            return chosen if is_checked else Help.TELL
        return chosen

    def taken_back(self) -> None:
        super().taken_back()
        self._guess = 0

    def unconfirmed(self) -> Json:
        entries = super().unconfirmed()
        return {**entries, GUESS: self._guess} if entries and self._guess else entries

    def end_turn(self, was_told: bool, may_end_on_time: bool = True) -> None:
        """The try is noted only now, when the number can no longer be corrected."""
        played, number = self.proposed, self.turn.known[NUMBER]
        if self._guess:
            progress.note_try(self.room, self._child, number, self._guess == number)
        elif self.tray and self.tray.judged and played:
            due = pieces_moved(played)
            progress.note_try(self.room, self._child, due, self.tray.is_right(due) and not self.tray.has_slipped)
        super().end_turn(was_told, may_end_on_time)

    # Ask me first.

    @property
    def _asks_how_many(self) -> bool:
        turn = self.turn
        is_read = NUMBER in turn.entries and turn.is_untouched and turn.phase in (Phase.WAITING, Phase.PROPOSING)
        return is_read and self._help is Help.ASK

    @property
    def proposed(self) -> Played | None:
        return None if self._asks_how_many else super().proposed

    @property
    def is_settled(self) -> bool:
        return super().is_settled and not self._asks_how_many

    def _guesses(self, console: Console) -> Choices:
        numbers, marked = map(str, range(1, DIE_FACES + 1)), self._guess - 1 if self._guess else None
        return Choices.of(numbers, marked, tap_accepts=True, is_for_arrows_only=console.controls is Controls.NONE)

    def on_arrow(self, console: Console, step: int) -> None:
        if self._asks_how_many:
            self.choose(self._guesses(console).after_arrow(step))
        else:
            super().on_arrow(console, step)

    def choose(self, index: int) -> None:
        if self._asks_how_many:  # a child's answer must not change the throw
            self._guess = index + 1
        else:
            super().choose(index)

    def _tell_the_number(self) -> None:
        number = self.turn.known[NUMBER]
        if self._guess == number:
            self.table.tell(_("Yes!"))
        elif self._guess:
            self.table.tell(_("Let us count: {numbers}", numbers=", ".join(map(str, range(1, number + 1)))))
        self.turn.accept()

    def _answer_in_the_tray(self) -> int:
        if self.tray is None or not self._asks_how_many:
            return 0
        is_short = self.tray.count < self.turn.known[NUMBER]
        return self.tray.answer(SHORT_ANSWER_SECONDS if is_short else PATIENCE_SECONDS)

    def _asking(self, console: Console) -> TurnView:
        question = _("{name}, how many dots?", name=self.player)
        arrows = _("Answer") if console.controls is Controls.BUTTONS else ""
        owed = next_is_owed(console, self.player, self.queue.count_waiting, is_complete=True)
        return TurnView(
            self.heading,
            question,
            Buttons(_("Yes") if self._guess else _("Tell me"), _("Fix"), arrows),
            self.tray.trouble if self.tray else owed,
            self._guesses(console),
            f"{self._guess}?" if self._guess else "",
            seats=self.seats(self.game),
            tokens=(Die(self.turn.known[NUMBER]),),
            shows_only_the_throw=True,
            reminder=question,
            tray=self.tray.photo(console) if self.tray else None,
        )

    # Show me in the tray.

    def uses_the_tray(self) -> bool:
        has_begun = NUMBER in self.turn.entries or self.has_counters_in_the_tray
        is_shown_in_the_tray = self._help is Help.TRAY and has_begun and not self.game.contenders
        return is_shown_in_the_tray or self._asks_how_many

    def _colour_word(self, played: Played) -> str:
        throw = played.events[0]
        return colour_word(throw.colour) if isinstance(throw, Throw) and throw.colour else ""

    def checking(self, played: Played) -> Checking | None:
        if self._help is not Help.TRAY:
            return None
        due, is_learning = pieces_moved(played), self._right_in_a_row() < progress.IMPROVING_AFTER
        onto = ngettext("Now put it on {colour}", "Now put them on {colour}", due, colour=self._colour_word(played))
        return Checking(
            PATIENCE_SECONDS,
            sentences(_("That's {count}!", count=due), onto),
            counts_aloud=is_learning,
            is_right_at_once=is_learning,
            cheers=True,
            instruction=_("{name}, put {count} in the tray", name=self.player, count=due) if self.game.pile else "",
        )

    # Count with me.

    def _to_count(self) -> Played | None:
        if self.game.over or self._help is not Help.COUNT or not self.is_order_given or self.queue.count_waiting:
            return None
        played = self.proposed
        return played if played and pieces_moved(played) else None

    def _counting_aloud(self, view: TurnView, counting: CountingAloud, played: Played) -> TurnView:
        throw, after = played.events[0], played.after
        assert isinstance(throw, Throw) and isinstance(after, Gather) and throw.colour
        total = after.cards[self.game.turn or 0][COLOURS.index(throw.colour)]
        result = _("Now you have {count} on {colour}", count=total, colour=self._colour_word(played))
        return counting.shown(view, self.room.clock(), result)

    # All three.

    def on_next(self, console: Console) -> None:
        turn = self.turn
        is_yet_to_count = self._help in (Help.COUNT, Help.TRAY) and not (self.game.contenders or self.is_order_given)
        if self._asks_how_many:
            self._tell_the_number()
        elif not (is_yet_to_count and turn.ends_with_next) or self.queue.count_waiting:
            super().on_next(console)
        elif (choice := turn.choice) and turn.phase in (Phase.CLAIMING, Phase.PROPOSING):
            turn.enter(choice, turn.known[choice.key])
        else:
            turn.accept()

    def tick(self) -> None:
        super().tick()
        if answer := self._answer_in_the_tray():
            self._guess = answer
            self._tell_the_number()
        if (played := self._to_count()) is None or self.table.has_a_menu_open:
            self._counting = None
        elif self._counting is None or self._counting.of != played:
            proposal = self.proposal(self.turn.known, played)
            self._counting = CountingAloud.after(
                sentences(proposal.order, *proposal.reasons.values()), played, self.room
            )

    def words(self, console: Console, played: Played | None) -> Words:
        words, turn = super().words(console, played), self.turn
        if self._help is not Help.ASK or not played or not self.is_order_given or turn.phase is Phase.CHANGING:
            return words
        dots = ngettext("{count} dot", "{count} dots", turn.known[NUMBER])
        return words._replace(said=sentences(dots, words.said))

    def view(self, console: Console) -> TurnView:
        if self._asks_how_many:
            return self._asking(console)
        view = super().view(console)
        if self._counting and (played := self._to_count()) and self._counting.of == played:
            return self._counting_aloud(view, self._counting, played)
        return view

    def corrections(self, console: Console) -> list[Option]:
        counting = counting_option(console, [self.room.people[number] for number in self.saved.people])
        return [*super().corrections(console), replace(counting, heading=_("Game"))]
