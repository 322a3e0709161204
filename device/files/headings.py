"""What the heading of a spreadsheet's column says that it holds. A sheet need not be in the device's language."""

import re
from enum import Enum, auto

from device.wording import _


class Holds(Enum):
    GIVEN_NAME = auto()
    PREFERRED_NAME = auto()
    SURNAME = auto()
    FULL_NAME = auto()
    NAME = auto()
    """The whole name, or whichever part no other column has: German has Vorname and Name, and Spanish Nombre."""
    MEMBER = auto()
    """A name, or as likely a number or a yes."""
    SOME_NAME = auto()
    """A heading that is not known, and speaks of names."""


_HEADINGS = {
    Holds.GIVEN_NAME: "first name, firstname, first, forename, given name, christian name, vorname, prénom, prenom",
    Holds.PREFERRED_NAME: "preferred name, known as, nickname, rufname",
    Holds.SURNAME: "surname, last name, lastname, last, family name, nachname, familienname, nom de famille, apellido",
    Holds.FULL_NAME: "full name, fullname, vollständiger name, nom complet, nombre completo, nombre y apellido",
    Holds.NAME: "name, namen, nom, nombre",
    Holds.MEMBER: "member, player, participant, client, resident, guest, child, children, pupil, attendee, person, "
    "people, who, service user, mitglied, mitglieder, teilnehmer, spieler, membre, joueur, socio, miembro, jugadores",
}
_WHOSE = "member|player|participant|client|resident|guest|child|pupil|attendee|service user"
# What is taken off a heading: whose name it is, as in "Member's name" or "Name of child", a plural, and a colon.
_TRIMMINGS = re.compile(rf"^({_WHOSE})['\u2019s]* (?=.*name)| of ({_WHOSE})$|\(s\)|s?[ :*]*$")
_OF_NAMES = re.compile(r"name|\bnom|apellido")
_OF_SOMETHING_ELSE = re.compile("kin|contact|carer|doctor|gp|emergency|parent|user|middle|street|house|group|club")
_OF_A_LIST = re.compile(
    r"\b(members|names|players|club|group|list|register|mitglieder|membres|groupe|socios|lista|grupo)\b|(liste|gruppe)\b"
)


def _plain(heading: str) -> str:
    return _TRIMMINGS.sub("", " ".join(heading.casefold().replace("_", " ").split()))


def known_headings() -> dict[str, Holds]:
    translated = {
        # Translators: headings that a spreadsheet's column of names may have.
        Holds.GIVEN_NAME: _("first name, given name"),
        Holds.SURNAME: _("surname, last name"),
        Holds.NAME: _("Name"),
    }
    listed = (*translated.items(), *_HEADINGS.items())
    return {_plain(heading): holds for holds, headings in listed for heading in headings.split(", ")}


def what_it_holds(heading: str, known: dict[str, Holds]) -> Holds | None:
    plain = _plain(heading)
    is_some_name = _OF_NAMES.search(plain) and not _OF_SOMETHING_ELSE.search(plain)
    return known.get(plain, Holds.SOME_NAME if is_some_name else None)


def may_be_a_title(cell: str) -> bool:
    return bool(_OF_A_LIST.search(cell.casefold()))
