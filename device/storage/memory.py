"""Small things that the device remembers, each with a type."""

import json
import logging
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, Generic, TypeVar

from device.storage.database import Database
from device.storage.lineage import Statement

T = TypeVar("T")
ABOUT_THE_DEVICE = "device "
"""What is stored under a key that starts so is kept when names and games are erased."""
SECRET = "device web keys"
"""What is stored under a key that starts so is in no backup, and a restore leaves it as it is."""
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stored(Generic[T]):
    """A typed key. Its `usual` value stands in while nothing is stored, or what is stored has the wrong shape."""

    key: str
    usual: T
    read: Callable[[Any], T]
    """Makes the value from its JSON, in which a dataclass is an object, and raises if that has the wrong shape."""

    def at(self, table: int) -> "Stored[T]":
        return replace(self, key=f"{self.key} at table {table}")

    def of(self, person: int) -> "Stored[T]":
        """Return the key for one person's value, which is erased with their name."""
        return replace(self, key=self.key + _of(person))


def _of(person: int) -> str:
    return f" of person {person}"


class Memory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._texts: dict[str, str] = dict(database.rows("SELECT key, value FROM memory"))

    def get(self, stored: Stored[T]) -> T:
        try:
            value = json.loads(self._texts.get(stored.key, "null"))
            return stored.usual if value is None else stored.read(value)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
            log.warning("what was stored as %r is damaged, and is forgotten: %s", stored.key, error)
            del self._texts[stored.key]
            return stored.usual

    def set(self, stored: Stored[T], value: T, is_synced: bool = True) -> None:
        if json.dumps(value, default=asdict) != self._texts.get(stored.key, "null"):
            self._database.write(self.setting(stored, value), synced_copies=int(is_synced))

    def setting(self, stored: Stored[T], value: T) -> Statement:
        """Take the value in, and leave it to the caller to write with other changes."""
        text = self._texts[stored.key] = json.dumps(value, default=asdict)
        return "INSERT OR REPLACE INTO memory VALUES (?, ?)", (stored.key, text)

    def erase_person(self, person: int) -> Statement:
        self._texts = {key: text for key, text in self._texts.items() if not key.endswith(_of(person))}
        return "DELETE FROM memory WHERE key LIKE ?", (f"%{_of(person)}",)

    def erase(self) -> Statement:
        self._texts = {key: text for key, text in self._texts.items() if key.startswith(ABOUT_THE_DEVICE)}
        return "DELETE FROM memory WHERE key NOT LIKE ?", (f"{ABOUT_THE_DEVICE}%",)
