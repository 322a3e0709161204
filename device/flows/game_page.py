"""What the flows of all games share: how one is set up and started, and how its seats and news are shown."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar, cast

from device.flows.choices import Option
from device.flows.console import Console, Page
from device.flows.view import Holding, Seat, Standing, Transfer
from device.storage.saved_game import Placing, Played, SavedGame
from device.wording import _, sentences, standings
from rules import Game, Moved, Out, Starts
from rules.events import Event
from rules.game import Happening
from rules.record import EVERY_GAME
from rules.values import Json

G = TypeVar("G", bound=Game)


@dataclass
class Plan:
    """A game about to start."""

    players: list[str]
    answers: dict[str, Any] = field(default_factory=dict)
    follows: SavedGame | None = None
    """The game that these players have just finished."""


@dataclass(frozen=True)
class Question:
    """Something that set-up offers to change."""

    key: str
    name: str
    wording: str
    answers: dict[Any, str]
    usual: Any
    always_ask: bool = False
    """It has no safe default, so it is asked until it has once been answered."""


def seats_of(game: Game) -> tuple[Seat, ...]:
    def standing(seat: int) -> Standing:
        if seat in game.winners:
            return Standing.WINNER
        if seat in game.out or seat in game.resting:
            return Standing.OUT if seat in game.out else Standing.RESTING
        return Standing.TURN if seat == game.turn else Standing.WAITING

    holds = Holding.POINTS if game.POINTS else Holding.COUNTERS
    return tuple(Seat(game.players[seat], total, standing(seat), holds=holds) for seat, total in enumerate(game.totals))


def transfers_in(happenings: Sequence[Happening]) -> tuple[Transfer, ...]:
    totals: dict[tuple[int | None, int | None], int] = {}
    for move in happenings:
        if isinstance(move, Moved):
            totals[move.source, move.target] = totals.get((move.source, move.target), 0) + move.count
    return tuple(Transfer(*ends, count) for ends, count in totals.items())


def counts_read_out(game: Game) -> str:
    return standings(zip(game.players, game.totals, strict=True))


class GamePage(Page, Generic[G]):
    """A subclass is one game's flow. It is registered in flows/games/catalogue.py."""

    RULES: ClassVar[type[Game]]

    def __init__(self, console: Console, saved: SavedGame) -> None:
        super().__init__(console)
        self.saved = saved
        self._known_state = saved.state

    @classmethod
    @abstractmethod
    def title(cls) -> str: ...

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> Sequence[Question | Option]:
        """Return what set-up offers. An Option stands for a question that has pages of its own."""
        return []

    @classmethod
    def options(cls, console: Console, plan: Plan) -> Json:
        """Return the options for the rules."""
        return {}

    @classmethod
    def sitting(cls, console: Console, plan: Plan) -> str:
        """Return the afternoon or match in which this game's win counts, if any."""
        return ""

    @classmethod
    def prepare(cls, console: Console, plan: Plan, start: Callable[[], None]) -> None:
        """Do whatever must come between set-up and play, then start."""
        start()

    @classmethod
    def begin(cls, console: Console, plan: Plan) -> SavedGame:
        home, start = console.home, cls.RULES.start(plan.players, cls.options(console, plan))
        setup = {**plan.answers, "seed": home.chance.getrandbits(32)}
        saved = home.library.new_game(start, Placing(console.table, cls.sitting(console, plan), setup, home.today()))
        home.seated(console.table, plan.players)
        console.show_game(saved)
        return saved

    @property
    def game(self) -> G:
        return cast(G, self.saved.state)

    @property
    def setup(self) -> dict[str, Any]:
        return self.saved.placing.setup

    @property
    def heading(self) -> str:
        if self.console.table == 1:
            return self.title()
        return _("Table {number}: {game}", number=self.console.table, game=self.title())

    def seats(self, game: G) -> tuple[Seat, ...]:
        return seats_of(game)

    def answers_for(self, players: list[str]) -> dict[str, Any]:
        """Return the set-up with which these players play again."""
        return self.setup

    def corrections(self) -> list[Option]:
        """Return what this game adds to the FIX list just now."""
        return []

    def duties(self) -> list[Option]:
        """Return what should be done at the end, before anyone plays again."""
        return []

    def closing_note(self) -> str:
        return ""

    def closing_options(self) -> list[Option]:
        """Return what else the winner's page offers."""
        return []

    def announcement(self, happening: Happening) -> str:
        if isinstance(happening, Starts):
            return _("{name} starts", name=self.game.players[happening.seat])
        if isinstance(happening, Out) and not self.game.over:
            return _("{name} is out. Thank you for playing, {name}", name=self.game.players[happening.seat])
        return ""

    @abstractmethod
    def start_turn(self) -> None:
        """Drop whatever has been read or entered for the present turn."""

    def corrected(self) -> None:
        """Carry the turn in progress over to a game that has been recounted, or whose players have changed."""

    def catch_up(self) -> None:
        """Follow a change to the saved game, whoever made it."""
        known, self._known_state = self._known_state, self.game
        if known is self.game:
            return
        last = self.saved.steps[-1] if self.saved.steps else None
        is_correction = last and last.before is known and isinstance(last.events[0], EVERY_GAME)
        if is_correction and known.turn == self.game.turn:
            self.corrected()
        else:
            self.start_turn()

    def commit(self, *events: Event) -> Played:
        played = self.saved.play(*events)
        self.console.tell(sentences(*map(self.announcement, played.happenings)))
        self.console.show_game(self.saved)
        return played

    def on_fix(self) -> None:
        self.console.open_fix()
