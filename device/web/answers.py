"""How the organiser's requests are answered. Only what is on the memory card is called saved."""

from device.club.people import Person
from device.flows.room import Room
from device.wording import _
from rules import Illegal, values
from rules.values import Json

LARGEST_NUMBER = 2**31


def saved(text: str) -> Json:
    return {"outcome": "saved", "text": text}


def unsaved(text: str) -> Json:
    return {"outcome": "unsaved", "text": text}


def working(text: str) -> Json:
    return {"outcome": "working", "text": text}


def refused(text: str) -> Json:
    return {"outcome": "refused", "text": text}


def question(text: str, note: str, answers: dict[str, Json]) -> Json:
    """Each answer is the request to send if it is chosen."""
    return {"outcome": "question", "text": text, "note": note, "answers": list(answers.items())}


def attachment(name: str, kind: str) -> dict[str, str]:
    return {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}


def number_in(request: Json, key: str) -> int:
    return values.whole(request.get(key), key, 0, LARGEST_NUMBER)


def person_in(request: Json, room: Room) -> Person:
    if (person := room.people[number_in(request, "person")]).is_removed:
        raise Illegal(_("That name has been removed"))
    return person
