"""A dice game in which the pieces of a move can be counted in the tray. NEXT never waits for that."""

from abc import abstractmethod
from dataclasses import replace
from typing import NamedTuple

from device.club.saved_game import Played, SavedGame
from device.flows.console import Console
from device.flows.dice.flow import DiceFlow
from device.flows.dice.turn import Phase
from device.flows.game_flow import G, moves_in
from device.flows.screens import TurnView
from device.flows.table import Table
from device.flows.tray import CheckedTray
from device.sight.messages import LookForThrow, Sighting
from device.wording import _, sentences
from rules.values import Json
from vision.sightings import SeenCounters

TRAY = "tray"  # a key in the stored turn


class Checking(NamedTuple):
    """How the tray is checked for one move."""

    due: int
    patience: float
    """The seconds for which the present count must lie before it is taken as an answer."""
    when_right: str = ""
    counts_aloud: bool = False
    cheers: bool = False
    instruction: str = ""
    """What to do, if the order alone would mislead."""


def pieces_moved(played: Played) -> int:
    return sum(move.count for move in moves_in(played))


class TrayFlow(DiceFlow[G]):
    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self.tray = CheckedTray(self.room.clock)
        if kept := self.kept_entries():
            self.tray.restore(kept.get(TRAY))
        self.is_counting = False

    @abstractmethod
    def uses_the_tray(self) -> bool:
        """Say whether to count in this turn. It should be so as soon as anybody may begin."""

    @abstractmethod
    def checking(self) -> Checking | None:
        """Return what the tray should hold just now, if that is known."""

    @abstractmethod
    def will_count_the_move(self) -> bool:
        """Say whether this turn's move is to be counted out once its order has been given."""

    @property
    def is_order_given(self) -> bool:
        """The player is being told what to move, and is not being asked anything."""
        turn = self.turn
        is_choosing = turn.phase is Phase.PROPOSING and turn.choice is not None
        return not (turn.phase in (Phase.CLAIMING, Phase.ASKING) or turn.is_stepping or is_choosing)

    @property
    def move_to_count(self) -> Played | None:
        played = self.proposed if self.is_order_given else None
        return played if played and pieces_moved(played) else None

    def on_next(self, console: Console) -> None:
        """Whoever has yet to count must hear the order first, so the NEXT that answers a question ends no turn."""
        turn = self.turn
        is_yet_to_count = turn.ends_with_next and not self.is_order_given and self.will_count_the_move()
        if not is_yet_to_count or self.queue.count_waiting:
            super().on_next(console)
        elif (choice := turn.choice) and turn.phase in (Phase.CLAIMING, Phase.PROPOSING):
            turn.enter(choice, turn.known[choice.key])
        else:
            turn.accept()

    def unconfirmed(self) -> Json:
        entries, tray = super().unconfirmed(), self.tray.to_json()
        return {**entries, TRAY: tray} if entries and tray else entries

    def clear_turn(self) -> None:
        super().clear_turn()
        self.tray, self.is_counting = CheckedTray(self.room.clock), False

    def look(self) -> LookForThrow | None:
        look = super().look()
        return replace(look, counters=self.tray.attempt) if look and self.is_counting else look

    def see(self, sighting: Sighting) -> None:
        if not isinstance(sighting, SeenCounters):
            super().see(sighting)
        elif self.is_counting:
            self.tray.see(sighting)
            self.table.news = "" if sighting.counters else self.table.news
            self._judge()

    def _judge(self) -> None:
        if self.is_counting and (checking := self.checking()):
            self.tray.judge(checking.due, checking.patience)

    @property
    def was_paid_and_taken(self) -> bool:
        tray, checking = self.tray, self.checking() if self.is_counting else None
        is_empty = tray.is_settled and not tray.count and not tray.must_be_emptied
        return checking is not None and tray.is_right(checking.due) and is_empty

    @property
    def _is_camera_counting_for_a_menu(self) -> bool:
        """Count mine has the camera, which then forgets what it had counted for this turn."""
        look = self.table.look()
        return isinstance(look, LookForThrow) and look.counters not in (0, self.tray.attempt)

    def tick(self) -> None:
        super().tick()
        was_counting = self.is_counting
        can_count = self.table.camera.works and not (self.game.over or self.queue.count_waiting)
        self.is_counting = can_count and self.uses_the_tray() and not self._is_camera_counting_for_a_menu
        if was_counting and not self.is_counting:
            self.tray.break_off()
        self._judge()

    def asking_to_empty_the_tray(self, view: TurnView) -> TurnView:
        return view.with_news(_("Take them all out, and start again")) if self.tray.must_be_emptied else view

    def view(self, console: Console) -> TurnView:
        view, tray = super().view(console), self.tray
        if not self.is_counting or (checking := self.checking()) is None:
            return view
        if tray.is_right(checking.due):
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
        if not tray.count:
            reminder = sentences(view.reminder, _("If they are in already, spread them out"))
            return self.asking_to_empty_the_tray(replace(view, reminder=reminder))
        if checking.counts_aloud and tray.count not in (tray.judged, tray.lay_before):
            return replace(view, said=str(tray.count))
        return view.telling(tray.remark) if tray.remark else view
