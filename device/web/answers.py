"""How the organiser's requests are answered. Only what is on the memory card is called saved."""

from functools import partial

from device.club.people import Person
from device.flows.room import Room
from device.wording import _
from rules import Illegal, values
from rules.values import Json

LARGEST_NUMBER = 2**31


def _outcome(outcome: str, text: str) -> Json:
    return {"outcome": outcome, "text": text}


saved = partial(_outcome, "saved")
unsaved = partial(_outcome, "unsaved")  # done, but held only in memory
working = partial(_outcome, "working")
refused = partial(_outcome, "refused")


def question(text: str, note: str, answers: dict[str, Json]) -> Json:
    """Each answer is the request to send if it is chosen."""
    return {"outcome": "question", "text": text, "note": note, "answers": list(answers.items())}


def confirmation(request: Json, text: str, note: str, yes: str) -> Json:
    """Ask before acting. Yes sends the same request again, marked as sure."""
    return question(text, note, {yes: {**request, "sure": True}})


def attachment(name: str, kind: str) -> dict[str, str]:
    return {"Content-Type": kind, "Content-Disposition": f'attachment; filename="{name}"'}


def number_in(request: Json, key: str) -> int:
    return values.whole(request.get(key), key, 0, LARGEST_NUMBER)


def person_in(request: Json, room: Room) -> Person:
    if (person := room.people[number_in(request, "person")]).is_removed:
        raise Illegal(_("That name has been removed"))
    return person
