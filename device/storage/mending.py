"""Makes one sound database out of a damaged one and its snapshots, and says what was lost. It only reads the folder.

Each part comes from the copy in which its seal holds and has changed most often.
"""

import logging
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from device.problem import Problem
from device.storage import seals, trimming
from device.storage.damage import READING_FAULTS, check_fully, is_damage
from device.storage.database_file import FILE_NAME, read_untouched
from device.storage.salvage import Salvage, salvaged
from device.storage.schema import blank
from device.storage.seals import GAME, Ledger, Part
from device.storage.snapshots import snapshots_in
from device.storage.tally import read_tally
from device.wording import _, ngettext

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Loss:
    is_nothing: bool
    """The ledger proves that all is as it was."""
    games_kept: int
    games: tuple[int, ...] = ()
    """Those that are known to be gone or cut short."""

    @property
    def in_brief(self) -> str:
        if self.is_nothing:
            return _("The saved games were damaged, but nothing is lost")
        if self.games:
            return ngettext(
                "The saved games were damaged: {count} is lost or cut short",
                "The saved games were damaged: {count} are lost or cut short",
                len(self.games),
            )
        if not self.games_kept:
            return _("The saved games were damaged, and none could be kept")
        return _("The saved games were damaged: the latest changes may be lost")

    @property
    def in_full(self) -> str:
        which = f" (numbered {', '.join(map(str, self.games))})" if self.games else ""
        return f"{self.in_brief}{which}. Games kept: {self.games_kept}."


def has_been_used(data: Path) -> bool:
    return os.path.exists(data / FILE_NAME) or bool(snapshots_in(data) or read_tally(data))


def _readable_snapshots(data: Path, opened: ExitStack) -> Iterator[Salvage]:
    """Newest first, and no further back than the first that is whole."""
    for snapshot in filter(None, map(salvaged, snapshots_in(data))):
        opened.callback(snapshot.rows.close)
        yield snapshot
        if snapshot.ledger and snapshot.ledger.total == sum(snapshot.sums.values()):
            return


def _of_one_history(copies: list[Salvage], history: int | None) -> list[Salvage]:
    """Games of another history have the same numbers, and are other games."""
    return [copy for copy in copies if copy.ledger is None or history in (None, copy.ledger.history)]


def _best_sources(copies: list[Salvage]) -> dict[Part, Salvage]:
    best: dict[Part, Salvage] = {}
    for copy in copies:
        for part in filter(copy.vouches_for, copy.sealed):
            if part not in best or copy.sealed[part][0] > best[part].sealed[part][0]:
                best[part] = copy
    return best


def _total(sources: dict[Part, Salvage]) -> int:
    return sum(source.sums.get(part, 0) for part, source in sources.items())


def _assembled(copies: Iterable[Salvage], sources: dict[Part, Salvage]) -> sqlite3.Connection:
    mended = blank()
    for table in seals.sealed_tables(mended):
        columns, places = ", ".join(table.columns), ", ".join("?" * len(table.columns))
        for copy in copies:
            rows = copy.rows.execute(f"SELECT {table.key('t')}, {columns} FROM {table.name} t")
            chosen = (row for key, *row in rows if sources.get((table.kind, key)) is copy)
            mended.executemany(f"INSERT OR IGNORE INTO {table.name} ({columns}) VALUES ({places})", chosen)
    return mended


def _name_the_missing(mended: sqlite3.Connection) -> None:
    """A game's record has its players' names too. Without this, a newcomer could be given a lost person's number."""
    mended.execute("""INSERT OR IGNORE INTO people (id, name, is_member)
        SELECT person, json_extract(header, '$.players[' || seat || ']'), 0 FROM seats JOIN games ON game = id
        WHERE step < 0 AND typeof(person) = 'integer' AND json_valid(header)""")


def _games_among(parts: Iterable[Part]) -> set[int]:
    return {key for kind, key in parts if kind == GAME and isinstance(key, int)}


def _finished(mended: sqlite3.Connection, is_whole: bool, lost: Iterable[int] = ()) -> tuple[sqlite3.Connection, Loss]:
    with mended:
        _name_the_missing(mended)
        seals.seal_afresh(mended)
    return mended, Loss(is_whole, mended.execute("SELECT count(*) FROM games").fetchone()[0], tuple(sorted(lost)))


def _from_unsealed(live: Salvage) -> tuple[sqlite3.Connection, Loss]:
    """Only the rules can tell what is sound in a database from before there were seals."""
    mended = _assembled([live], dict.fromkeys(live.sums, live))
    numbers = {number for (number,) in mended.execute("SELECT id FROM games")}
    for table in ("events", "seats"):
        mended.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
    broken = {number for number in numbers if not trimming.replays_whole(mended, number)}
    for number in broken:
        trimming.trim(mended, number)
    return _finished(mended, False, broken | (_games_among(live.sums) - numbers))


def _from_sealed(live: Salvage, snapshots: list[Salvage], latest: Ledger | None) -> tuple[sqlite3.Connection, Loss]:
    copies = [live, *snapshots]
    sources = _best_sources(copies)
    unvouched = {part: live for part in live.sums if not live.vouches_for(part)}
    # The second way is right when the damage hit seals, and not what they seal.
    for way in (sources, sources | unvouched):
        if latest and _total(way) == latest.total:
            return _finished(_assembled(copies, way), is_whole=True)

    def is_as_sealed(part: Part, copy: Salvage) -> bool:
        (changes, total), source = copy.sealed[part], sources.get(part)
        return source.sealed[part][0] >= changes or source.sums.get(part, 0) == total if source else total == 0

    lost = _games_among(part for copy in copies for part in copy.sealed if not is_as_sealed(part, copy))
    only_live = _games_among(unvouched.keys() - sources.keys())
    mended = _assembled(copies, sources | {(GAME, number): live for number in only_live})
    for number in only_live:
        # If no row is missing and the rules see nothing wrong, a value has changed and there is no telling which.
        is_altered = not live.has_gaps and trimming.replays_whole(mended, number)
        (trimming.drop if is_altered else trimming.trim)(mended, number)
    return _finished(mended, False, lost | only_live)


def mended_copy(data: Path) -> tuple[sqlite3.Connection, Loss]:
    with ExitStack() as opened:
        tally, live = read_tally(data), salvaged(data / FILE_NAME) or Salvage(blank())
        opened.callback(live.rows.close)
        snapshots = list(_readable_snapshots(data, opened))
        if not live.is_sealed and not snapshots:
            return _from_unsealed(live)
        history = next((known.history for known in (*(s.ledger for s in snapshots), live.ledger, tally) if known), None)
        if not (live.is_sealed and _of_one_history([live], history)):
            opened.callback((live := Salvage(blank())).rows.close)
        latest = [known for known in (live.ledger, tally) if known and known.history == history]
        return _from_sealed(live, _of_one_history(snapshots, history), max(latest, default=None))


def sound_copy(data: Path) -> tuple[sqlite3.Connection, Loss | None]:
    """Return a private copy of the database, in the version that it has, and mended if it is damaged."""
    try:
        try:
            tally = read_tally(data)  # first, since play may go on meanwhile
            with ExitStack() as unless_sound:
                unless_sound.callback((copy := read_untouched(data / FILE_NAME)).close)
                check_fully(copy, tally)
                unless_sound.pop_all()
            return copy, None
        except READING_FAULTS as error:
            if not is_damage(error):
                raise
            log.warning("%s: %s", data / FILE_NAME, error)
            return mended_copy(data)
    except (OSError, sqlite3.Error) as error:
        raise Problem(f"the saved games in {data} cannot be read: {error}") from error
