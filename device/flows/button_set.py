"""Four buttons at a table, and the voice that answers them."""

from collections.abc import Callable

from device.buttons.presses import Button, TremorFilter
from device.flows.console import Console
from device.flows.narrator import Narrator
from device.wording import _, sentences


class ButtonSet:
    def __init__(self, console: Console, say: Callable[[str, int], None]) -> None:
        self.console, self.tremor, self.narrator = console, TremorFilter(), Narrator()
        self._say = say
        self.view = console.view()
        """What was last shown or said."""
        self.is_behind = False
        """The camera has since reported something that changes the instruction."""

    def press(self, button: Button) -> None:
        self.narrator.note_press()
        # NEXT must not accept what the camera reported a moment ago, and nobody has yet seen.
        if button is not Button.NEXT or not self.is_behind:
            self.console.press(button)

    def pick(self, index: int, only_points: bool) -> None:
        self.narrator.note_press()
        # The finger was aimed at what is on the screen, which an earlier input may have outdated.
        if self.is_behind or self.console.view().options != self.view.options:
            return
        if only_points:
            self.console.pages[-1].choose(index)
        else:
            self.console.pick(index)

    def refresh(self) -> None:
        self.view, self.is_behind = self.console.view(), False

    def speak(self, among_others: bool) -> None:
        """Say the view if it is new. Where one voice serves several tables, each speech says whom it is for."""
        table = self.console.table
        text = self.narrator.speech(self.view, table.repeats, self.console.room.clock())
        if not text or table.is_deserted:
            return
        game = table.saved.state if table.saved else None
        names_a_player = game is not None and any(name in text for name in game.players)
        if among_others and not names_a_player:
            player = game.players[game.turn] if game and game.turn is not None else ""
            text = sentences(player or _("Table {number}", number=table.number), text)
        self._say(text, table.number)
