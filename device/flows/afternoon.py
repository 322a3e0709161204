"""An afternoon of Give and Take: one count of stickers for all tables, and the Champion Taker at its end."""

from collections import Counter

from device.storage.library import Library
from device.wording import joined, ngettext
from rules.game import leaders

OPEN = "afternoon"
"""The present sitting. The date may be wrong, so it ends only when somebody says so, and then gets a number."""
ENDED = "afternoons"


def _key(sitting: str) -> str:
    return f"stickers of {sitting}"


def given_by_hand(library: Library, sitting: str = OPEN) -> list[str]:
    return list(library.recall(_key(sitting), []))


def stickers(library: Library, sitting: str = OPEN) -> Counter[str]:
    return library.wins(sitting) + Counter(given_by_hand(library, sitting))


def give_sticker(library: Library, name: str) -> None:
    library.remember(_key(OPEN), [*given_by_hand(library), name])


def take_sticker_back(library: Library, name: str) -> None:
    library.remember(_key(OPEN), list((Counter(given_by_hand(library)) - Counter([name])).elements()))


def end(library: Library) -> None:
    number = library.recall(ENDED, 0) + 1
    ended = f"{OPEN} {number}"
    library.close_sitting(OPEN, ended, {ENDED: number, _key(ended): given_by_hand(library), _key(OPEN): []})


def champion_line(board: Counter[str]) -> str:
    if not (names := leaders(board)):
        return ""
    count, listed = len(names), joined(names)
    return ngettext("{names} is the Champion Taker!", "{names} are the Champion Takers!", count, names=listed)


def last_champion(library: Library) -> str:
    """Return the announcement for the afternoon just ended, until somebody wins a sticker in the next."""
    return "" if stickers(library) else champion_line(stickers(library, f"{OPEN} {library.recall(ENDED, 0)}"))
