"""What a counting lesson adds to a turn: asking how many dots, counting aloud, and counting in the tray."""

import random

from device.club.saved_game import Played, SavedGame
from device.flows.choices import Option
from device.flows.console import Console, Controls
from device.flows.dice.parts import NUMBER
from device.flows.dice.prompts import Words, turns_are_waiting
from device.flows.dice.tray_flow import Checking, TrayFlow, pieces_moved
from device.flows.dice.turn import Phase
from device.flows.games.gather import counting
from device.flows.games.gather.counting import CountingAloud, Help, counting_option, help_for
from device.flows.screens import TurnView
from device.flows.table import Table
from device.flows.tray import Verdict
from device.flows.view import Buttons, Choices, Die
from device.wording import _, colour_word, ngettext, sentences
from rules import Gather, Throw
from rules.events import DIE_FACES
from rules.gather import COLOURS
from rules.values import Json

PATIENCE_SECONDS = 3.0  # a small child may fetch the markers one at a time
SHORT_ANSWER_SECONDS = 8.0  # nothing prompts a child who is answering, so too few may only be a pause
CHECKED_SHARE = 0.25  # a number that the child knows is checked in this share of its throws
GUESS = "guess"  # a key in the stored turn


class CountingFlow(TrayFlow[Gather]):
    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self._counting: CountingAloud | None = None
        self._tries_noted: dict[int, tuple[int, int]] = {}
        """The child and the number, for each step that added a try to a record."""
        stored = self.kept_entries().get(GUESS)
        self._guess = stored if isinstance(stored, int) else 0
        """The answer to "How many dots?" that is marked or was given, if any."""

    @property
    def _child(self) -> int:
        return self.saved.people[self.game.turn or 0]

    def _right_in_a_row(self) -> int:
        number = self.turn.known.get(NUMBER, 0)
        return counting.right_in_a_row(counting.tries_at(self.room, self._child, number))

    @property
    def _help(self) -> Help:
        """The help that the child has chosen, eased off for a number that they know."""
        chosen = help_for(self.room, self._child)
        if chosen is Help.TRAY and not self.table.camera.works:
            return Help.COUNT
        if chosen in (Help.TRAY, Help.ASK) and self._right_in_a_row() >= counting.KNOWN_AFTER:
            # This follows from the game's seed, so that undoing and resuming give the same help.
            is_checked = random.Random(f"{self.setup['seed']} help {len(self.saved.steps)}").random() < CHECKED_SHARE
            return chosen if is_checked else Help.TELL
        return chosen

    def clear_turn(self) -> None:
        super().clear_turn()
        self._guess = 0

    def unconfirmed(self) -> Json:
        entries = super().unconfirmed()
        return {**entries, GUESS: self._guess} if entries and self._guess else entries

    def end_turn(self, was_told: bool, may_end_on_time: bool = True) -> None:
        """Add the child's try to their record, now that the number can no longer be corrected, and commit."""
        played, tray = self.proposed, self.tray
        due = pieces_moved(played) if played and self._help is Help.TRAY else self.turn.known[NUMBER]
        was_right = tray.was_right_first_time if tray.due == due else None
        if was_right is None and self._guess:
            was_right = self._guess == due
        if was_right is not None:
            counting.note_try(self.room, self._child, due, was_right)
            self._tries_noted[len(self.saved.steps)] = self._child, due
        super().end_turn(was_told, may_end_on_time)

    def taken_back(self) -> None:
        """Take the undone turn's try out of the record, since the number may have been misread."""
        super().taken_back()
        if (child_and_number := self._tries_noted.pop(len(self.saved.steps), None)) is not None:
            counting.forget_try(self.room, *child_and_number)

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
        numbers = map(str, range(1, DIE_FACES + 1))
        marked = self._guess - 1 if 0 < self._guess <= DIE_FACES else None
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

    def _take_an_answer_from_the_tray(self) -> None:
        """Take the count as the answer. One that only seems short may be right, so it gets no yes or no."""
        tray = self.tray
        if tray.due == self.turn.known[NUMBER] and tray.verdict not in (None, Verdict.SEEMS_SHORT):
            self._guess = 0 if tray.verdict is Verdict.STILL_SEEMS_SHORT else tray.judged
            self._tell_the_number()

    def _asking(self, console: Console) -> TurnView:
        question = _("{name}, how many dots?", name=self.player)
        catch_up = turns_are_waiting(console, self.player, self.queue.count_waiting, is_complete=True)
        about_the_tray = self.tray.trouble or self.tray.remark
        view = TurnView(
            self.heading,
            question,
            Buttons(_("Yes") if self._guess else _("Tell me"), _("Fix"), console.by_controls(_("Answer"))),
            about_the_tray or catch_up,
            self._guesses(console),
            f"{self._guess}?" if self._guess else sentences(about_the_tray),
            seats=self.seats(self.game),
            tokens=(Die(self.turn.known[NUMBER]),),
            shows_only_the_throw=True,
            reminder=question,
            tray=self.tray.photo(console),
        )
        return self.asking_to_empty_the_tray(view) if self.is_counting else view

    # Show me in the tray.

    def uses_the_tray(self) -> bool:
        has_begun = NUMBER in self.turn.entries or self.tray.count > 0  # they still count after Throw again
        is_shown_in_the_tray = self._help is Help.TRAY and has_begun and not self.game.contenders
        return is_shown_in_the_tray or self._asks_how_many

    def _colour_word(self, played: Played) -> str:
        throw = played.events[0]
        return colour_word(throw.colour) if isinstance(throw, Throw) and throw.colour else ""

    def checking(self) -> Checking | None:
        if self._asks_how_many:
            dots = self.turn.known[NUMBER]
            return Checking(dots, SHORT_ANSWER_SECONDS if self.tray.count < dots else PATIENCE_SECONDS)
        if self._help is not Help.TRAY or (played := self.move_to_count) is None:
            return None
        due, is_learning = pieces_moved(played), self._right_in_a_row() < counting.IMPROVING_AFTER
        onto = ngettext("Now put it on {colour}", "Now put them on {colour}", due, colour=self._colour_word(played))
        return Checking(
            due,
            0 if is_learning and self.tray.count == due else PATIENCE_SECONDS,
            sentences(_("That's {count}!", count=due), onto),
            counts_aloud=is_learning,
            cheers=True,
            instruction=_("{name}, put {count} in the tray", name=self.player, count=due) if self.game.pile else "",
        )

    # Count with me.

    def _to_count(self) -> Played | None:
        return self.move_to_count if self._help is Help.COUNT and not self.queue.count_waiting else None

    def _counting_aloud(self, view: TurnView, aloud: CountingAloud, played: Played) -> TurnView:
        throw, after = played.events[0], played.after
        assert isinstance(throw, Throw) and isinstance(after, Gather) and throw.colour
        total = after.cards[self.game.turn or 0][COLOURS.index(throw.colour)]
        result = _("Now you have {count} on {colour}", count=total, colour=self._colour_word(played))
        return aloud.shown(view, self.room.clock(), result)

    # All three.

    def will_count_the_move(self) -> bool:
        return self._help in (Help.COUNT, Help.TRAY) and not self.game.contenders

    def on_next(self, console: Console) -> None:
        if self._asks_how_many:
            self._tell_the_number()
        else:
            super().on_next(console)

    def tick(self) -> None:
        super().tick()
        if self.is_counting and self._asks_how_many:
            self._take_an_answer_from_the_tray()
        if (played := self._to_count()) is None or self.table.has_a_menu_open:
            self._counting = None
        elif self._counting is None or self._counting.move != played:
            proposal = self.proposal(self.turn.known, played)
            order = sentences(proposal.order, *proposal.reasons.values())
            self._counting = CountingAloud.after(order, played, self.room)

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
        if self._counting and (played := self._to_count()) and self._counting.move == played:
            return self._counting_aloud(view, self._counting, played)
        return view

    def game_options(self, console: Console) -> list[Option]:
        return [*super().game_options(console), counting_option(console, self.people)]
