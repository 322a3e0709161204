"""What a counting lesson adds to a turn: asking how many dots, and counting the markers aloud."""

from dataclasses import replace

from device.club.saved_game import Played
from device.flows.choices import Option
from device.flows.console import Console
from device.flows.dice.flow import DiceFlow
from device.flows.dice.parts import NUMBER
from device.flows.dice.prompts import Words
from device.flows.dice.turn import Phase
from device.flows.games.gather.counting import CountingAloud, Help, counting_option, help_for
from device.flows.screens import TurnView
from device.flows.view import Buttons
from device.wording import _, colour_word, ngettext, sentences
from rules import Gather, Moved, Throw
from rules.gather import COLOURS


class CountingFlow(DiceFlow[Gather]):
    _counting: CountingAloud | None = None

    @property
    def _help(self) -> Help:
        return help_for(self.room, self.saved.people[self.game.turn or 0])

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

    def on_arrow(self, console: Console, step: int) -> None:
        if self._asks_how_many:  # a child's answer must not change the throw
            self.table.repeats += 1
        else:
            super().on_arrow(console, step)

    def on_next(self, console: Console) -> None:
        turn = self.turn
        is_yet_to_count = self._help is Help.COUNT and not self.game.contenders and not self._is_order_given
        if self._asks_how_many:
            turn.accept()
        elif not (is_yet_to_count and turn.ends_with_next):
            super().on_next(console)
        elif (choice := turn.choice) and turn.phase in (Phase.CLAIMING, Phase.PROPOSING):
            turn.enter(choice, turn.known[choice.key])
        else:
            turn.accept()

    @property
    def _is_order_given(self) -> bool:
        """The child is being told what to move, and is not being asked anything."""
        turn = self.turn
        is_choosing = turn.phase is Phase.PROPOSING and turn.choice is not None
        return not (turn.phase in (Phase.CLAIMING, Phase.ASKING) or turn.is_stepping or is_choosing)

    def _to_count(self) -> Played | None:
        if self.game.over or self._help is not Help.COUNT or not self._is_order_given or self.queue.count_waiting:
            return None
        played = self.proposed
        return played if played and any(isinstance(move, Moved) for move in played.happenings) else None

    def tick(self) -> None:
        super().tick()
        if (played := self._to_count()) is None or self.table.has_a_menu_open:
            self._counting = None
        elif self._counting is None or self._counting.of != played:
            proposal = self.proposal(self.turn.known, played)
            speech = sentences(proposal.order, *proposal.reasons.values())
            self._counting = CountingAloud.after(speech, played, self.room)

    def words(self, console: Console, played: Played | None) -> Words:
        words, turn = super().words(console, played), self.turn
        if self._help is not Help.ASK or not played or not self._is_order_given or turn.phase is Phase.CHANGING:
            return words
        dots = ngettext("{count} dot", "{count} dots", turn.known[NUMBER])
        return words._replace(said=sentences(dots, words.said))

    def view(self, console: Console) -> TurnView:
        if self._asks_how_many:
            question, buttons = _("{name}, how many dots?", name=self.player), Buttons(_("Tell me"), _("Fix"))
            seats, tokens = self.seats(self.game), self.tokens(self.turn.known)
            return TurnView(self.heading, question, buttons, seats=seats, tokens=tokens, reminder=question)
        view = super().view(console)
        if self._counting is None or (played := self._to_count()) is None or self._counting.of != played:
            return view
        throw, after = played.events[0], played.after
        assert isinstance(throw, Throw) and isinstance(after, Gather) and throw.colour
        total = after.cards[self.game.turn or 0][COLOURS.index(throw.colour)]
        result = _("Now you have {count} on {colour}", count=total, colour=colour_word(throw.colour))
        return self._counting.shown(view, self.room.clock(), result)

    def corrections(self, console: Console) -> list[Option]:
        counting = counting_option(console, [self.room.people[number] for number in self.saved.people])
        return [*super().corrections(console), replace(counting, heading=_("Game"))]
