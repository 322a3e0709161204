"""A dice game in which the pieces of a move can be counted in the tray. NEXT never waits for that."""

from abc import abstractmethod
from dataclasses import replace
from typing import NamedTuple

from device.club.saved_game import Played, SavedGame
from device.flows.console import Console
from device.flows.dice.flow import DiceFlow
from device.flows.dice.turn import Phase
from device.flows.game_flow import G
from device.flows.screens import TurnView
from device.flows.table import Table
from device.flows.tray import Tray, how_to_mend
from device.sight.messages import LookForThrow, Sighting
from device.wording import _, sentences
from rules import Moved
from rules.values import Json
from vision.watching.counters import SeenCounters

IN_THE_TRAY = "in the tray"


class Checking(NamedTuple):
    """How the tray is checked for one move."""

    patience: float
    """The seconds for which a count must lie before it is taken as an answer."""
    when_right: str
    counts_aloud: bool = False
    is_right_at_once: bool = True
    cheers: bool = False
    instruction: str = ""
    """What to do, if the order alone would mislead."""


def pieces_moved(played: Played) -> int:
    return sum(move.count for move in played.happenings if isinstance(move, Moved))


class TrayFlow(DiceFlow[G]):
    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self.tray: Tray | None = None
        self._has_lost_count = bool(self.kept_entries().get(IN_THE_TRAY))
        """Counters lay in the tray when counting broke off, as at a restart. A new count would miss them."""

    @abstractmethod
    def uses_the_tray(self) -> bool:
        """Say whether to count in this turn. It should be so as soon as anybody may begin."""

    @abstractmethod
    def checking(self, played: Played) -> Checking | None: ...

    @property
    def is_order_given(self) -> bool:
        """The player is being told what to move, and is not being asked anything."""
        turn = self.turn
        is_choosing = turn.phase is Phase.PROPOSING and turn.choice is not None
        return not (turn.phase in (Phase.CLAIMING, Phase.ASKING) or turn.is_stepping or is_choosing)

    def _move_to_check(self) -> tuple[int, Checking] | None:
        played = self.proposed if self.tray and self.is_order_given else None
        if played and (due := pieces_moved(played)) and (checking := self.checking(played)):
            return due, checking
        return None

    @property
    def has_counters_in_the_tray(self) -> bool:
        """They still count if the dice are thrown again."""
        return self.tray is not None and self.tray.count > 0

    def unconfirmed(self) -> Json:
        entries = super().unconfirmed()
        is_in_use = self._has_lost_count or self.has_counters_in_the_tray
        return {**entries, IN_THE_TRAY: True} if entries and is_in_use else entries

    def taken_back(self) -> None:
        super().taken_back()
        self.tray, self._has_lost_count = None, False

    def look(self) -> LookForThrow | None:
        look = super().look()
        return replace(look, counters=self.tray.attempt) if look and self.tray else look

    def see(self, sighting: Sighting) -> None:
        if not isinstance(sighting, SeenCounters):
            super().see(sighting)
        elif self.tray:
            self.tray.see(sighting)
            self.table.news = "" if sighting.counters else self.table.news
            self._judge()

    def _judge(self) -> None:
        if self.tray and (move := self._move_to_check()):
            due, checking = move
            self.tray.judge(due, checking.patience, checking.is_right_at_once)

    @property
    def was_paid_and_taken(self) -> bool:
        if self.tray is None or (move := self._move_to_check()) is None:
            return False
        return self.tray.is_right(move[0]) and self.tray.is_sure and not self.tray.count

    def tick(self) -> None:
        super().tick()
        can_count = self.table.camera.works and not (self.game.over or self.queue.count_waiting or self._has_lost_count)
        self._has_lost_count |= self.has_counters_in_the_tray and not can_count
        self.tray = (self.tray or Tray(self.room.clock)) if can_count and self.uses_the_tray() else None
        self._judge()

    def view(self, console: Console) -> TurnView:
        view, tray = super().view(console), self.tray
        if tray is None or (move := self._move_to_check()) is None:
            return view
        due, checking = move
        if tray.is_right(due):
            return replace(view.telling(checking.when_right), is_cheering=checking.cheers)
        if checking.instruction:
            view = view.telling(checking.instruction, view.note)
        else:
            into = _("Count them into the tray")
            view = replace(view, note=sentences(into, view.note), said=sentences(view.spoken, into))
        counted = tray.count if checking.counts_aloud and not tray.trouble else None
        view = replace(view, tray=tray.photo(console), counted=counted)
        if tray.trouble:
            return view.telling(tray.trouble)
        if checking.counts_aloud and tray.count not in (0, tray.judged, tray.lay_before):
            return replace(view, said=str(tray.count))
        return view.telling(how_to_mend(tray.judged, due)) if tray.judged not in (0, due) and tray.count else view
