"""Reads a data folder: the newest sound snapshot, and then the changes that either journal has. It writes nothing."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from device.problem import Problem, reason
from device.storage import journal, snapshot
from device.storage.folder import JOURNAL, OLD_TALLY, SNAPSHOT, both, old_snapshots
from device.storage.lineage import Change, Position, apply, begin_history, has_passed, position_of
from device.storage.schema import DAMAGE, FIRST_WITH_JOURNAL, blank, migrated
from device.wording import _

Changes = dict[Position, Change]
"""By the position that each follows."""


class Loss(NamedTuple):
    """What damage has cost."""

    is_nothing: bool  # the other files made up for it
    games_kept: int

    @property
    def in_brief(self) -> str:
        if self.is_nothing:
            return _("The saved games were damaged, but nothing is lost")
        if not self.games_kept:
            return _("The saved games were damaged, and none could be kept")
        return _("The saved games were damaged: the latest changes may be lost")

    @property
    def in_full(self) -> str:
        return f"{self.in_brief}. Games kept: {self.games_kept}."


class Found(NamedTuple):
    connection: sqlite3.Connection
    """A private copy in memory, in the latest schema."""
    is_in_order: bool = False
    """The files agree, so that the next change can be added to the journals."""
    loss: Loss | None = None
    damaged: tuple[Path, ...] = ()
    """The files to set aside before new ones are written."""


def count_games(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM games").fetchone()[0])


def _read(path: Path) -> bytes | None:
    """Return None if the file is missing. One that a worn card refuses counts as emptied."""
    try:
        if os.path.exists(f"{path}-wal") and not snapshot.is_as_umpire_wrote_it(path.read_bytes()):
            return snapshot.with_its_wal(path)
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        if error.errno in (errno.EIO, errno.EBADMSG):
            return b""
        raise Problem(f"the saved games in {path} cannot be read: {reason(error)}") from error


def _brought_up_to_date(connection: sqlite3.Connection, changes: Changes) -> sqlite3.Connection:
    """Replay the changes that follow a snapshot, in the schema that they were made in, and then migrate it."""
    position = position_of(migrated(connection, FIRST_WITH_JOURNAL))
    with suppress(*DAMAGE):  # an owner's edit can be in the way of a later change
        while change := changes.get(position):
            apply(change, connection)
            position = change.after
    return migrated(connection)


def _if_sound(image: bytes | None, changes: Changes) -> sqlite3.Connection | None:
    with suppress(*DAMAGE):
        if image and (connection := snapshot.opened(image)):
            return _brought_up_to_date(connection, changes)
    return None


def _salvaged(images: list[bytes | None], changes: Changes) -> sqlite3.Connection:
    for rescued in filter(None, map(snapshot.salvaged, filter(None, images))):
        with suppress(*DAMAGE), rescued:
            begin_history(_brought_up_to_date(rescued, changes))  # for it may lack what the database once had
            return rescued
    return blank()


def _in_old_tally(data: Path) -> Iterator[Position]:
    """Schema 2 noted its position in a file of its own: its format, run, change, a checksum, and the sum of those."""
    with suppress(OSError, ValueError):
        _format, run, change, checksum, proof = map(int, (data / OLD_TALLY).read_bytes().split())
        if run + change + checksum == proof:
            yield Position(run, change)


def _newest(copies: list[sqlite3.Connection]) -> sqlite3.Connection:
    """The first, which is the one that an owner edits, gives way only to a copy that grew out of it."""
    newest = copies[0]
    for copy in copies[1:]:
        if position_of(copy) != position_of(newest) and has_passed(copy, position_of(newest)):
            newest = copy
    return newest


def read_folder(data: Path) -> Found:
    """Raises NewerSchema, or a Problem if the files may not be read."""
    # The journals are read first. If a game is on and a snapshot is taken meanwhile, that has all their changes.
    tally = list(_in_old_tally(data))
    texts = {path: _read(path) for path in both(data, JOURNAL)}
    journals = {path: journal.parse(text) for path, text in texts.items() if text is not None}
    lines = [line for each in journals.values() for line in each.changes]
    changes = {line.before: line for line in lines if line.statements}
    damaged_journals = [path for path, each in journals.items() if each.is_damaged]

    main_path, spare_path = both(data, SNAPSHOT)
    image, spare_image = _read(main_path), _read(spare_path)
    main = _if_sound(image, changes)
    spare = main if spare_image == image else _if_sound(spare_image, changes)
    old = next(filter(None, (_if_sound(_read(path), changes) for path in old_snapshots(data))), None)
    copies = [copy for copy in (main, spare, old) if copy]

    # Nothing is lost if the database has passed every position that any file tells of, and a journal is whole.
    told_of = {*map(position_of, copies), *(line.after for line in lines), *tally}
    reached = [position for position in told_of if position.change]
    if image is None and not reached:
        return Found(blank())
    connection = _newest(copies) if copies else _salvaged([image, spare_image], changes)
    is_end_known = not journals or len(damaged_journals) < len(journals)
    if not (copies and is_end_known and all(has_passed(connection, position) for position in reached)):
        loss = Loss(is_nothing=False, games_kept=count_games(connection))
        return Found(connection, loss=loss, damaged=(*texts, main_path, spare_path))

    # Until there are changes, a file may be missing because the power was cut while it was first made.
    damaged = damaged_journals + [path for path in texts if changes and path not in journals]
    if main is None or (main is not connection and not snapshot.is_current(image)):
        damaged.append(main_path)
    if spare is None and (changes or spare_image is not None):
        damaged.append(spare_path)
    if damaged:
        return Found(connection, loss=Loss(is_nothing=True, games_kept=count_games(connection)), damaged=tuple(damaged))

    text, spare_text = texts.values()
    do_copies_agree = text == spare_text and image == spare_image and snapshot.is_current(image)
    do_journals_lead_here = bool(text and text.endswith(b"\n") and lines[-1].after == position_of(connection))
    return Found(connection, is_in_order=do_copies_agree and do_journals_lead_here)
