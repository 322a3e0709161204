"""A table that is only drawn. Its frames go through the real watchers and readers, which are told nothing else."""

import random
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from device.cameras.camera import Camera, Frames
from device.clocks import Clock
from device.sight.messages import Look, LookForMarbles, LookForThrow
from device.virtual import drawing
from device.virtual.cards import Design, face_of, printed_pack, written_pack
from device.virtual.drawing import HEIGHT, SECTORS, SPINNER_PX, WIDTH, Ball, Cube, Dial, Hand, PlayingCard, Thing
from device.virtual.marbles import Marbles
from vision.frames import Frame
from vision.pictures import Picture
from vision.sightings import Wanted

FRAMES_A_SECOND = 15
WAY_LEFT = (1, 0.68, 0.42, 0.22, 0.09, 0.02)
"""The share of its way that a rolling piece has still to go, in each frame of the roll."""
DIE_DEGREES = 500  # a die turns so far as it rolls
SPINNER_DEGREES = 1500  # the arrow turns so far in a spin
DIE_COLOURS = (*SECTORS, *SECTORS, *SECTORS, "purple", "orange")  # shop-bought dice have two that no card has
SPINNER_AT = (WIDTH - SPINNER_PX * 0.7, HEIGHT / 2)
LULL_FRAMES = 9  # the table is still for so long between two handfuls of marbles
SHUFFLE_FRAMES = 7 * FRAMES_A_SECOND  # the pile is away for so long while it is shuffled
PILE_AT = (0.7 * WIDTH, 0.5 * HEIGHT)
CARDS_PAINTED = 5  # only the top cards of the pile can be seen, so no others are painted
COUNTER_COLOURS = ("orange", "blue", "yellow", "red", "green")
COUNTERS_IN_A_ROW = 14
COUNTER_ROWS = (0.875, 0.955)  # shares of the height: along the near edge, clear of the dice and the cards


def nth_counter(index: int) -> drawing.Disc:
    row, place = divmod(index, COUNTERS_IN_A_ROW)
    x, y = 0.14 * WIDTH + 1.45 * drawing.COUNTER_PX * place, COUNTER_ROWS[row] * HEIGHT
    return drawing.Disc(x, y, COUNTER_COLOURS[index % len(COUNTER_COLOURS)])


def _kind_of_pack(look: Look | None) -> str:
    cards = look.cards if isinstance(look, LookForThrow) else None
    return "none" if cards is None else "printed" if cards.printed else "written"


def _counting_attempt(look: Look | None) -> int:
    """Return the number of the attempt to count the tray, which is new each time, or 0 while nothing is counted."""
    return look.counters if isinstance(look, LookForThrow) else 0


def _on_its_way(thing: Thing, start: tuple[float, float], left: float) -> Thing:
    return replace(thing, x=thing.x + left * (start[0] - thing.x), y=thing.y + left * (start[1] - thing.y))


class VirtualTable(Camera):
    name = "virtual"

    def __init__(self, chance: random.Random, clock: Clock) -> None:
        self.marbles = Marbles(chance)
        self.relaid = 0
        """How often the marbles had to be laid out afresh, because they did not match the game."""
        self._chance, self._clock, self._cloth = chance, clock, drawing.cloth()
        self.picture = self._cloth
        self.lens: Callable[[Picture], Picture] = lambda picture: picture
        """What the room and the camera do to each frame."""
        self._lying: dict[str, Cube | Dial] = {}
        """The dice or the spinner on the table, under the keys "number" and "colour"."""
        self._pile, self._top_word = deque[PlayingCard](maxlen=CARDS_PAINTED), ""
        self._unturned: list[Design] = []
        self._counters: list[Thing] = []
        self._coming_frames: deque[Sequence[Thing]] = deque()
        """The things in each frame that is yet to be shown. The other fields already have the state after the last."""
        self._drawn: Sequence[Thing] = ()
        self._look: Look | None = None
        self._shower_lies = False
        self._lock = threading.Lock()

    @property
    def busy(self) -> bool:
        return bool(self._coming_frames)

    @property
    def showing(self) -> dict[str, int | str]:
        """What was really thrown, for tests to compare with what was read."""
        thrown = {name: piece.face if isinstance(piece, Cube) else piece.colour for name, piece in self._lying.items()}
        return thrown | ({"card": self._top_word} if self._pile else {})

    def _things(self) -> list[Thing]:
        return [*self._pile, *self._lying.values(), *self._counters, *self.marbles.balls]

    def _change_by_hand(self, x: float, y: float, change: Callable[[], object]) -> None:
        """Film a hand that comes in, changes the table, and goes."""
        self._coming_frames += ([*self._things(), Hand(x, y + away * HEIGHT)] for away in (0.8, 0.3, 0))
        change()
        self._coming_frames += ([*self._things(), Hand(x, y + away * HEIGHT)] for away in (0, 0.3, 0.8))
        self._coming_frames.append(self._things())

    def follow(self, look: Look | None) -> None:
        """Set the table as players would for what the game now asks."""
        with self._lock:
            if look is None or look == self._look:
                return
            before, self._look = self._look, look
            if self._counters and _counting_attempt(look) != _counting_attempt(before):
                self._change_by_hand(self._counters[0].x, self._counters[0].y, self._counters.clear)
            if _kind_of_pack(look) != _kind_of_pack(before):
                self._clear_cards()
            if isinstance(look, LookForThrow):
                self._set_for_dice(look)
            elif isinstance(look, LookForMarbles) and self._needs_laying(look, before):
                self._set_for_marbles(look)

    def _needs_laying(self, look: LookForMarbles, before: Look | None) -> bool:
        if not isinstance(before, LookForMarbles):
            return True
        # A shower stays as it landed until its round is over, and an undo moves no marble.
        is_same_shower = self._shower_lies and look.round == before.round
        is_undo = not self._shower_lies and look.round == before.round - 1
        if look.rolled and before.rolled and (is_same_shower or is_undo):
            return False
        return (look.on_table, look.rolled, look.round) != (before.on_table, before.rolled, before.round)

    def _clear_cards(self) -> None:
        self._unturned = []
        if self._pile:
            self._change_by_hand(*PILE_AT, self._pile.clear)

    def _turn_card(self, printed: bool) -> None:
        if not self._unturned:
            if self._pile:
                self._clear_cards()
                self._coming_frames += [self._things()] * SHUFFLE_FRAMES
            self._unturned = printed_pack() if printed else written_pack()
            self._chance.shuffle(self._unturned)
        x, y, angle = (self._chance.gauss(usual, 12) for usual in (*PILE_AT, 0))
        self._top_word = (design := self._unturned.pop()).word
        self._change_by_hand(x, y, partial(self._pile.append, PlayingCard(x, y, angle, face_of(design))))

    def _set_for_dice(self, look: LookForThrow) -> None:
        has_spinner = isinstance(self._lying.get("colour"), Dial)
        if self.marbles.groups or has_spinner != look.spinner:
            self.marbles = Marbles(self._chance)
            self._lying = {"colour": Dial(*SPINNER_AT, 30)} if look.spinner else {}
            self._coming_frames.append(self._things())

    def _set_for_marbles(self, look: LookForMarbles) -> None:
        def tidy() -> None:
            self._lying = {}
            due = Counter(dict(look.on_table))
            if self._shower_lies and look.rolled:
                self.marbles.collect(colour for colour, _ in look.rolled)
            if self.marbles.counts != +due:
                self.relaid += self._shower_lies
                self.marbles = Marbles(self._chance)
                self.marbles.scatter(due.elements())
            self._shower_lies = False

        self._change_by_hand(WIDTH / 2, HEIGHT / 2, tidy)

    def throw(self) -> None:
        """Throw the dice and turn a card, spin the spinner or roll a shower: whichever the game is waiting for."""
        with self._lock:
            look = self._look
            if isinstance(look, LookForThrow) and not self.busy:
                self._throw(look)
                if look.cards:
                    self._turn_card(look.cards.printed)
            elif isinstance(look, LookForMarbles) and look.rolled and not self._shower_lies:
                self._shower(look)

    @property
    def is_counting(self) -> bool:
        return bool(_counting_attempt(self._look))

    def drop_counter(self) -> None:
        with self._lock:
            if self.is_counting and len(self._counters) < COUNTERS_IN_A_ROW * len(COUNTER_ROWS):
                counter = nth_counter(len(self._counters))
                self._change_by_hand(counter.x, counter.y, partial(self._counters.append, counter))

    def take_counter_back(self) -> None:
        with self._lock:
            if self._counters:
                self._change_by_hand(self._counters[-1].x, self._counters[-1].y, self._counters.pop)

    def _landing(self, left: float, right: float) -> tuple[float, float, float]:
        """Return a place between two shares of the width, and an angle."""
        uniform = self._chance.uniform
        return uniform(left, right) * WIDTH, uniform(0.2, 0.8) * HEIGHT, uniform(0, 90)

    def _in_motion(self, piece: Cube | Dial, left: float) -> Cube | Dial:
        if isinstance(piece, Dial):
            return replace(piece, heading=piece.heading - SPINNER_DEGREES * left)
        face = self._chance.randint(1, 6) if isinstance(piece.face, int) else self._chance.choice(SECTORS)
        return Cube(piece.x, piece.y + left * HEIGHT, piece.angle + DIE_DEGREES * left, face)

    def _throw(self, look: LookForThrow) -> None:
        chance = self._chance
        thrown: dict[str, Cube | Dial] = {}
        if Wanted.NUMBER in look.wanted:
            thrown["number"] = Cube(*self._landing(0.12, 0.3), chance.randint(1, 6))
        if Wanted.COLOUR in look.wanted and look.spinner:
            thrown["colour"] = Dial(*SPINNER_AT, chance.uniform(0, 360))
        elif Wanted.COLOUR in look.wanted:
            thrown["colour"] = Cube(*self._landing(0.45, 0.8), chance.choice(DIE_COLOURS))
        # The dice are picked up first, and so is a colour die that the game has no use for.
        for name in thrown if look.with_colour else list(self._lying):
            if isinstance(old := self._lying.get(name), Cube):
                self._change_by_hand(old.x, old.y, partial(self._lying.pop, name))
        for left in WAY_LEFT:
            moving = {name: self._in_motion(piece, left) for name, piece in thrown.items()}
            self._coming_frames.append([*self._pile, *self._counters, *(self._lying | moving).values()])
        self._lying |= thrown
        self._coming_frames.append(self._things())

    def _shower(self, look: LookForMarbles) -> None:
        colours = list(Counter(dict(look.rolled)).elements())
        self._chance.shuffle(colours)
        for wave in (colours[: len(colours) // 2], colours[len(colours) // 2 :]):
            lying = self._things()
            ends = [self.marbles.roll(colour) or Ball(-100, self._chance.uniform(0, HEIGHT), colour) for colour in wave]
            starts = [(self._chance.choice((-50, WIDTH + 50)), self._chance.uniform(0, HEIGHT)) for _ in wave]
            for left in WAY_LEFT:
                rolling = (_on_its_way(ball, start, left) for ball, start in zip(ends, starts, strict=True))
                self._coming_frames.append([*lying, *rolling])
            self._coming_frames += [self._things()] * LULL_FRAMES
        self._shower_lies = True

    def frame(self) -> Frame:
        """Return the next frame of whatever is happening."""
        with self._lock:
            things = self._coming_frames.popleft() if self._coming_frames else self._drawn
        if things is not self._drawn:
            self.picture, self._drawn = drawing.photograph(self._cloth, things), things
        return Frame(self._clock(), self.lens(self.picture))

    def frames(self) -> Frames:
        while True:
            started = self._clock()
            yield self.frame()
            time.sleep(max(1 / FRAMES_A_SECOND - (self._clock() - started), 0.005))
