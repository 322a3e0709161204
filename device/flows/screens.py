"""The kinds of screen. `screen/layout.py` and `web/views.py` each have one way to draw each kind."""

from dataclasses import dataclass, replace
from typing import Self

from device.flows.view import Code, Photo, Seat, Token, Transfer, View
from device.wording import sentences


@dataclass(frozen=True, kw_only=True)
class MenuView(View):
    """A question, with its answers as a list."""

    tokens: tuple[Token, ...] = ()
    """A picture of the marked answer."""


@dataclass(frozen=True, kw_only=True)
class SpellingView(View):
    """A grid of letters. A key whose row has a picture shows that in place of its label."""

    typed: str
    columns: int


@dataclass(frozen=True, kw_only=True)
class PictureView(View):
    """An instruction over a drawing: a page of a lesson, or a step in setting up."""

    tokens: tuple[Token, ...] = ()
    step: tuple[int, int] | None = None
    """Which page of how many this is, from 1."""


@dataclass(frozen=True, kw_only=True)
class PhotoView(View):
    """A photo or a QR code, which needs most of the screen, with the words beside it."""

    feature: Photo | Code | None
    """None while the camera has yet to give a picture."""
    seats: tuple[Seat, ...] = ()


@dataclass(frozen=True, kw_only=True)
class TurnView(View):
    """A game in play: the players, the throw, and the pieces that move."""

    seats: tuple[Seat, ...]
    tokens: tuple[Token, ...] = ()
    transfers: tuple[Transfer, ...] = ()
    counted: int | None = None
    """How many pieces of the transfers have moved, while they are counted one by one. None moves them all."""
    can_throw: bool = False
    """A tablet may throw for a table that has no dice."""
    reminder: str = ""
    """What is said, less and less often, while nothing happens."""
    tray: Photo | None = None
    """The counters that lie in the tray, shown in place of the move."""
    shows_only_the_throw: bool = False
    """A child is to count its dots, so it is drawn as large as it can be."""
    is_cheering: bool = False
    """A child has counted rightly."""

    def telling(self, instruction: str, note: str = "") -> Self:
        """Return the view with another thing to do."""
        said = sentences(instruction)
        return replace(self, instruction=instruction, note=note, said=said, reminder=said)

    @property
    def spoken(self) -> str:
        return self.said or sentences(self.instruction, self.note)

    @property
    def in_full(self) -> str:
        """Play is spoken briefly, and all that is written is read out only when it is asked for."""
        return sentences(self.instruction, self.note)


@dataclass(frozen=True, kw_only=True)
class StandingsView(View):
    """The winner of a game, or the sticker board, with what can be done next."""

    seats: tuple[Seat, ...]
    has_cup: bool = False
    celebrating: bool = False


def seats_on(view: View) -> tuple[Seat, ...]:
    return view.seats if isinstance(view, PhotoView | TurnView | StandingsView) else ()


def is_celebrating(view: View) -> bool:
    return isinstance(view, StandingsView) and view.celebrating
