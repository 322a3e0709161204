"""Puts the dice that arrive together into throws. Hands, cups, shadows and bumps give none."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from operator import or_

from vision.dice.known import KnownDice
from vision.dice.pieces import Piece
from vision.dice.reading import DiceReading
from vision.evidence import Doubt, Verdict, verdict
from vision.frames import Frame
from vision.pictures import Picture, is_dark
from vision.sightings import DieRolledOut, SeenThrow, Wanted
from vision.tracking.blobs import Kind
from vision.tracking.table import Update
from vision.tracking.tracker import Arrival, Arrived, Left, RolledOut, Track
from vision.watching.lean import CameraLean
from vision.watching.new_die import NewDie, Stage, close_up_of
from vision.watching.old_dice import OldDice, Past
from vision.watching.spins import Spins
from vision.watching.track_reader import NARROWEST, TrackReader, arrival_of, may_be_one_die

ROLLING_SECONDS = 4.0  # the longest that a throw waits for a die that is still rolling
STRAGGLING_SECONDS = 1.2  # the longest that it waits for something like a die, which a hand may be moving
HANDFUL_SECONDS = 0.5  # the dice of one handful come to rest within this time of each other
BOUNCE_SECONDS = 0.8  # a die that has left the view may bounce back within this time


def _part(piece: Piece) -> Wanted:
    return Wanted.NUMBER if piece.value else Wanted.COLOUR


def _parts(pieces: Iterable[Piece]) -> Wanted:
    return reduce(or_, (_part(piece) for piece in pieces if piece.evidence.is_piece), Wanted(0))


def _is_a_scrap(piece: Piece, plain: Wanted) -> bool:
    """Beside a plain die, what rolled but hardly looks like one was its shadow, or a crumb."""
    return piece.evidence.thrown and piece.evidence.presence < 1 / 2 and _part(piece) in plain


class Throws:
    def __init__(self, frame: Frame, with_colour: bool) -> None:
        """Whatever lies on the table in this frame is no throw."""
        self._reader = TrackReader(with_colour)
        self._new: list[NewDie] = []
        self._old = OldDice()
        self._spins = Spins()
        self._rolled_out_at = math.inf
        self._is_a_die_astray = self._is_counting = False
        lying = self._reader.all_in(frame.picture())
        self._reader.lean = CameraLean(lying)
        for piece in lying:
            self._remember(piece, frame)

    @property
    def thrown(self) -> Wanted:
        """The parts of the next throw that have come to rest."""
        return _parts([*(die.piece for die in self._new), *self._spins.spun])

    def forget(self) -> None:
        """Make whatever has been thrown so far count for nothing."""
        self._retire(self._new)
        self._spins.forget()

    def see(
        self, update: Update, wanted: Wanted, known: KnownDice, is_counting: bool = False
    ) -> SeenThrow | DieRolledOut | None:
        """With `is_counting`, counters are being put in the tray."""
        self._reader.known, self._is_counting = known, is_counting
        self._follow(update)
        for event in update.events:
            if isinstance(event, Arrived | Left):
                self._read(event.track, update)
            elif isinstance(event, RolledOut) and may_be_one_die(event.track.blob, known.size):
                self._rolled_out_at = update.time
        if wanted in self.thrown and self._has_settled(update, wanted):
            return self._throw(update, wanted)
        if update.time - self._rolled_out_at > BOUNCE_SECONDS and not update.things:
            self._rolled_out_at, self._is_a_die_astray = math.inf, True
            return DieRolledOut()
        return None

    def _remember(self, piece: Piece, frame: Frame) -> None:
        if piece.spins:
            self._spins.found(piece)
        else:
            self._old.add(piece, frame.picture())

    def _retire(self, dice: list[NewDie]) -> None:
        """Make old dice of them, which can be no part of a later throw."""
        for die in dice:
            self._old.keep(die.piece, die.template, die.missed_at)
        self._new = [die for die in self._new if die not in dice]

    def _follow(self, update: Update) -> None:
        for die in self._new:
            die.follow(update, self._reader)
        self._new = [die for die in self._new if die.stage is not Stage.MISTAKEN]
        self._spins.follow(update)
        self._old.follow(update)

    def _read(self, track: Track, update: Update) -> None:
        picture = update.frame.picture()
        self._old.check_under(track.blob, picture, update.time)
        is_on_the_dial = self._spins.holds(track.blob.box)
        for piece in self._reader.on_a_dial(track, picture) if is_on_the_dial else self._reader.read(track, picture):
            if piece.spins:
                self._spins.found(piece)
            elif not any(die.recognises(piece, track, picture) for die in self._new):
                self._judge(piece, track, update)

    def _judge(self, piece: Piece, track: Track, update: Update) -> None:
        """Decide whether a die that has just been read belongs to the next throw."""
        arrival, uses_a_cup = arrival_of(piece, track), self._reader.known.uses_a_cup
        past = self._old.claim(piece, track, update)
        if past is Past.LAY_THERE or (past is Past.SLID and not uses_a_cup):
            return
        if not self._is_worth_reporting(piece, arrival):
            self._remember(piece, update.frame)
        elif arrival is Arrival.PLACED and self._is_a_die_astray:
            self._is_a_die_astray = False
            self._remember(piece, update.frame)
        else:
            is_trusted = arrival is not Arrival.PLACED or (uses_a_cup and past is Past.NONE)
            self._add(NewDie(piece, track, update, arrival, is_trusted))

    def _is_worth_reporting(self, piece: Piece, arrival: Arrival) -> bool:
        """The less that was seen of a throw, the more the thing must look like a die."""
        known = self._reader.known
        if arrival is Arrival.ROLLED:
            return True
        if self._is_counting:  # a coat button's holes look like pips, and a heap may be square
            may_be_thrown = arrival is Arrival.DROPPED or known.uses_a_cup
            return may_be_thrown and piece.evidence.is_piece and piece.is_plain and known.has_the_size_of(piece.make)
        if arrival is Arrival.PLACED:
            return verdict(piece.evidence.presence) is Verdict.ACCEPT
        return piece.evidence.is_piece

    def _add(self, new: NewDie) -> None:
        """A die takes the place of one that was picked up to be thrown again, or that a hand had only set down."""
        if new.piece.evidence.is_piece:
            rivals = [die for die in self._new if _part(die.piece) is _part(new.piece)]
            thrown_at = new.track.began_at - HANDFUL_SECONDS
            were_set_down = all(not die.is_trusted and die.rested_at < thrown_at for die in rivals)
            self._retire([die for die in rivals if were_set_down or not die.is_in_sight])
            self._rolled_out_at, self._is_a_die_astray = math.inf, False
        self._new.append(new)

    def _has_settled(self, update: Update, wanted: Wanted) -> bool:
        dice = [die for die in self._new if _part(die.piece) in wanted and die.piece.evidence.is_piece]
        if not all(die.has_settled(update.time) for die in dice):
            return False
        if Wanted.COLOUR in wanted and self._spins.is_spinning:
            return False
        if not dice or (update.hands and all(die.stage is Stage.TAKEN for die in dice)):
            return True
        waited, size = update.time - max(die.rested_at for die in dice), min(die.piece.size for die in dice)
        # Large dice that lie close together can look like a hand, but do not reach in.
        free = [*update.things, *(hand for hand in update.hands if not hand.blob.reaches_in)]
        coming = (t for t in free if t.blob.kind is not Kind.HOLE and t.blob.width > NARROWEST * size)
        return all(waited > (ROLLING_SECONDS if t.arrival is Arrival.ROLLED else STRAGGLING_SECONDS) for t in coming)

    def _rest_of_a_handful(self, dice: list[NewDie], update: Update) -> list[Piece]:
        """A hand that threw several dice may still be shading one, which the tracker cannot then part from it."""
        is_a_handful = sum(_part(die.piece) is Wanted.NUMBER for die in dice) > 1
        if not (is_a_handful and update.hands):
            return []
        plain = (piece for piece in self._reader.all_in(update.frame.picture()) if piece.value and piece.is_plain)
        strays = (piece for piece in plain if piece.evidence.is_piece and not self._old.lies_at(piece))
        return [stray for stray in strays if not any(die.lies_at(stray) for die in self._new)]

    def _throw(self, update: Update, wanted: Wanted) -> SeenThrow:
        frame, dice = update.frame, [die for die in self._new if _part(die.piece) in wanted]
        plain = _parts(die.piece for die in dice if die.piece.is_plain)
        dice = [die for die in dice if not _is_a_scrap(die.piece, plain)]
        # Of a handful, one may stop while it is still under the hand.
        trusted = _parts(die.piece for die in dice if die.is_trusted)
        close_ups: dict[Piece, Picture] = {}
        for die in dice:
            flaw = die.piece.flaw or (None if _part(die.piece) in trusted else Doubt.HANDLED)
            close_ups[replace(die.piece, flaw=flaw)] = die.close_up
        for stray in self._rest_of_a_handful(dice, update):
            close_ups[replace(stray, flaw=Doubt.HANDLED)] = close_up_of(stray, frame.picture())
            self._remember(stray, frame)
        for spinner in self._spins.spun if Wanted.COLOUR in wanted else ():
            close_ups[spinner] = close_up_of(spinner, frame.picture())
        reading = DiceReading.of(close_ups, Doubt.DARK if is_dark(frame.preview) else None, is_throw=True)
        assert reading.weakest is not None
        was_placed = bool(dice) and all(die.arrival is Arrival.PLACED for die in dice)
        self._reader.lean.learn(reading.weakest)
        self.forget()
        return SeenThrow(frame.time, reading, frame.picture(), close_ups[reading.weakest], was_placed)
