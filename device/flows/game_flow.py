"""What the flows of all games share: how one is set up and started, and how its seats and news are shown."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar, cast

from device.club.people import Person
from device.club.saved_game import Occasion, Played, SavedGame
from device.flows.choices import Option
from device.flows.console import Console
from device.flows.lesson import Slide
from device.flows.room import Room
from device.flows.table import Play, Table
from device.flows.unconfirmed import Unconfirmed, keep, kept_for
from device.flows.view import Holding, Seat, Standing, Token, Transfer, View
from device.sight.messages import Look, Sighting
from device.wording import _, standings
from rules import Game, Moved, Out, Rest, Starts
from rules.events import Event
from rules.game import Happening
from rules.record import EVERY_GAME
from rules.values import Json

G = TypeVar("G", bound=Game)


@dataclass
class Plan:
    """A game about to start."""

    people: list[Person]
    answers: dict[str, Any] = field(default_factory=dict)
    follows: SavedGame | None = None
    """The game that these players have just finished."""

    @property
    def players(self) -> list[str]:
        return [person.name for person in self.people]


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
    pictures: dict[Any, Token] = field(default_factory=dict)
    notes: dict[Any, str] = field(default_factory=dict)


def _standing(game: Game, seat: int) -> Standing:
    if seat in game.winners:
        return Standing.WINNER
    if seat in game.out:
        return Standing.OUT
    if seat in game.resting:
        return Standing.RESTING
    return Standing.TURN if seat == game.turn else Standing.WAITING


def moves_in(played: Played) -> list[Moved]:
    return [happening for happening in played.happenings if isinstance(happening, Moved)]


def counts_read_out(game: Game) -> str:
    return standings(zip(game.players, game.totals, strict=True))


class GameFlow(Play, Generic[G]):
    """One game being played at one table. Each subclass is listed in flows/games/catalogue.py.

    A method that is given a console words its answer for that console, or opens its menus there.
    """

    RULES: ClassVar[type[Game]]

    def __init__(self, table: Table, saved: SavedGame) -> None:
        super().__init__(table, saved)
        self._followed = len(saved.steps), saved.state, self._ends_with_a_correction
        """How the saved game stood when this flow last caught up with it."""
        self._loaded = saved.state
        self._kept = kept_for(self.room.memory, table.number, saved.number)
        self.notes: dict[str, Any] = dict(self._kept.notes)
        """Stored with the game, but no part of its record."""

    @classmethod
    def questions(cls, console: Console, plan: Plan) -> Sequence[Question | Option]:
        """Return what set-up offers. An Option stands for a question that has pages of its own."""
        return []

    @classmethod
    def likely_length(cls, players: int, answers: dict[str, Any]) -> str:
        """Return how long a game is likely to take, in words, if that is known."""
        return ""

    @classmethod
    def lesson(cls, console: Console, plan: Plan) -> list[Slide]:
        """Return the pages of How to play, beginning with what to lay out."""
        return []

    @classmethod
    def options(cls, plan: Plan) -> Json:
        """Return the options for the rules."""
        return {}

    @classmethod
    def sitting(cls, table: Table, plan: Plan) -> str:
        """Return the afternoon or match in which this game's win counts, if any."""
        return ""

    @classmethod
    def prepare(cls, console: Console, plan: Plan, start: Callable[[], None]) -> None:
        """Do whatever must come between set-up and play, then start."""
        start()

    @classmethod
    def begin_with(cls, table: Table, people: list[Person], answers: dict[str, Any]) -> SavedGame:
        return cls.begin(table, Plan(people, answers))

    @classmethod
    def begin(cls, table: Table, plan: Plan) -> SavedGame:
        room, start = table.room, cls.RULES.start(plan.players, cls.options(plan))
        setup = {**plan.answers, "seed": room.chance.getrandbits(32)}
        occasion = Occasion(table.number, cls.sitting(table, plan), setup, room.today())
        saved = room.games.new_game(start, plan.people, occasion)
        keep(room.memory, table.number, Unconfirmed(saved.number))  # a game that was undone may have had this number
        table.seat(plan.people, saved)
        table.news = ""
        table.show_game(saved)
        return saved

    @property
    def game(self) -> G:
        return cast(G, self.saved.state)

    @property
    def is_as_loaded(self) -> bool:
        """Nothing has been played since the game was put on the table."""
        return self.game is self._loaded

    @property
    def setup(self) -> dict[str, Any]:
        return self.saved.occasion.setup

    @property
    def people(self) -> list[Person]:
        """The players, by seat."""
        return [self.room.people[number] for number in self.saved.people]

    @property
    def heading(self) -> str:
        if self.table.number == 1:
            return self.title()
        return _("Table {number}: {game}", number=self.table.number, game=self.title())

    def seats(self, game: G) -> tuple[Seat, ...]:
        holds = Holding.POINTS if game.POINTS else Holding.COUNTERS
        return tuple(
            Seat(game.players[seat], game.totals[seat], _standing(game, seat), holds=holds, picture=person.picture)
            for seat, person in enumerate(self.people)
        )

    def transfers(self, played: Played) -> tuple[Transfer, ...]:
        totals = Counter[tuple[int | None, int | None]]()
        for move in moves_in(played):
            totals[move.source, move.target] += move.count
        return tuple(Transfer(source, target, count) for (source, target), count in totals.items())

    @property
    def proposed(self) -> Played | None:
        """The move that is on show, if NEXT would now commit one."""
        return None

    @property
    def game_on_show(self) -> G:
        """The game as the players' tiles show it, which is after any move that is proposed."""
        return cast(G, played.after) if (played := self.proposed) else self.game

    def counts_read_out(self) -> str:
        return counts_read_out(self.game_on_show)

    def totals_read_out(self) -> str:
        """Return the answer to "Say the totals", to which a game may add."""
        return self.counts_read_out()

    def finish_turn(self) -> None:
        """Commit the move that is proposed."""

    def rest(self, seat: int) -> None:
        self.table.correct(Rest(seat), _("{name} is resting", name=self.game.players[seat]))

    @property
    def is_done_with(self) -> bool:
        """The game is over, and leaves nothing that must still be said."""
        return self.game.over and not self.closing_warning()

    @abstractmethod
    def view(self, console: Console) -> View: ...

    @abstractmethod
    def on_next(self, console: Console) -> None: ...

    def on_arrow(self, console: Console, step: int) -> None:
        if (choices := self.view(console).choices).rows:
            self.choose(choices.after_arrow(step))

    @abstractmethod
    def choose(self, index: int) -> None:
        """Mark one of the view's options, as the arrows would."""

    def touch_photo(self, console: Console, x: float, y: float) -> None:
        """Take a finger on the view's photo, in the photo's own pixels."""

    def throw(self) -> None:
        """Throw for a table that has no dice."""

    @abstractmethod
    def look(self) -> Look | None: ...

    @abstractmethod
    def see(self, sighting: Sighting) -> None: ...

    def tick(self) -> None:
        """Let time pass."""

    def answers_for(self, people: list[Person]) -> dict[str, Any]:
        """Return the set-up with which these people play again."""
        return self.setup

    def corrections(self, console: Console) -> list[Option]:
        """Return the FIX list's entries for the turn in progress."""
        return []

    def game_options(self, console: Console) -> list[Option]:
        """Return the FIX list's entries for the game as a whole."""
        return []

    def duties(self, console: Console) -> list[Option]:
        """Return what should be done at the end, before anyone plays again."""
        return []

    def returns(self, step: Played) -> str:
        """Say which pieces go back when a step is undone, or nothing to leave that to `menus/undo.py`."""
        return ""

    def closing_note(self) -> str:
        return ""

    def closing_warning(self) -> str:
        """Return what matters more than who won, and stops the celebration."""
        return ""

    def closing_options(self, console: Console) -> list[Option]:
        """Return what else the winner's page offers."""
        return []

    def announcement(self, happening: Happening) -> str:
        if isinstance(happening, Starts):
            return _("{name} starts", name=self.game.players[happening.seat])
        if isinstance(happening, Out) and not self.game.over:
            return _("{name} is out. Thanks for playing", name=self.game.players[happening.seat])
        return ""

    @abstractmethod
    def start_turn(self) -> None:
        """Drop whatever has been read or entered for the present turn."""

    def corrected(self) -> None:
        """Carry the turn in progress over to a game that has been recounted, or whose players have changed."""

    def taken_back(self) -> None:
        """Follow the undoing of a turn."""
        self.start_turn()

    @property
    def _ends_with_a_correction(self) -> bool:
        return bool(self.saved.steps) and isinstance(self.saved.steps[-1].events[0], EVERY_GAME)

    def catch_up(self) -> None:
        """Follow a change to the saved game, whoever made it."""
        steps_before, before, ended_with_a_correction = self._followed
        steps = len(self.saved.steps)
        self._followed = steps, self.game, self._ends_with_a_correction
        if before is self.game:
            return
        is_undo = steps < steps_before
        is_a_correction = ended_with_a_correction if is_undo else self._ends_with_a_correction
        is_a_turn = steps != steps_before and not is_a_correction
        if is_a_turn and is_undo:
            self.taken_back()
        elif is_a_turn or before.over or before.turn != self.game.turn:
            self.start_turn()
        else:
            self.corrected()

    def commit(self, *events: Event) -> Played:
        played = self.saved.play(*events)
        self.table.tell(*map(self.announcement, played.happenings))
        self.table.show_game(self.saved)
        return played

    def unconfirmed(self) -> Json:
        """Return what has been read or entered for this turn, to be given back by `kept_entries` after a restart."""
        return {}

    def kept_entries(self) -> Json:
        return self._kept.entries if self._kept.steps == len(self.saved.steps) else {}

    def keep_unconfirmed(self) -> None:
        """Store the turn in progress, if it has changed."""
        entries = self.unconfirmed()
        is_for_this_step = not entries or self._kept.steps == len(self.saved.steps)
        if (entries, self.notes) != (self._kept.entries, self._kept.notes) or not is_for_this_step:
            self._keep(entries)

    def forget_unconfirmed(self) -> None:
        self._keep({})

    def _keep(self, entries: Json) -> None:
        self._kept = Unconfirmed(self.saved.number, len(self.saved.steps), entries, dict(self.notes))
        keep(self.room.memory, self.table.number, self._kept)


def flow_at(table: Table) -> GameFlow[Any] | None:
    return table.flow if isinstance(table.flow, GameFlow) else None


def flows_in(room: Room) -> dict[str, type[GameFlow[Any]]]:
    return {name: flow for name, flow in room.flows.items() if issubclass(flow, GameFlow)}
