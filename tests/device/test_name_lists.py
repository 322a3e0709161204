import pytest

from device.club.name_lists import listed_names
from device.spelling import alphabetical, typed_name
from rules import Illegal

THREE = ["Ada", "Ben", "Zoë"]
IN_FULL = ["Ada Lee", "Ben Roy", "Zoë Fox"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada\n\nBen\n# absent\nZoë", THREE),
        ("Ada, Ben, Zoë", THREE),
        ("Ada,Ben,Zoë,", THREE),
        ("Ada; Ben; Zoë", THREE),
        ("Ada\tBen\tZoë", THREE),
        ("Ada, Ben and Zoë", THREE),
        ("Ada, Ben,\nZoë,", THREE),
        ("Ada\nBen, Zoë", THREE),
        ("1. Ada\n2. Ben\n- Zoë", THREE),
        ("Ada,4\nBen,\nZoë,12", THREE),
        ("Ada,4", ["Ada"]),
        ("1,Ada,yes\n2,Ben,no\n3,Zoë,yes", THREE),
        ("Ada,Monday,4\nBen,Monday,1\nZoë,Friday,2", THREE),
        ("Name\nAda\nBen\nZoë", THREE),
        ("sep=;\nOur club;;\nNo;Name;Town\n1;Ada;Hull\n;;\n2;Ben;York\n3;Zoë;Bath", THREE),
        ("\tName\tTown\nx\tAda\tHull\n\tBen\tYork\n\tZoë\t", THREE),
        ("Surname,First name,Phone\nLee,Ada,0123\nRoy,Ben,\nFox,Zoë,4", IN_FULL),
        ("Ada\tLee\nBen\tRoy\nZoë\tFox", IN_FULL),
        ("Ada Lee,a@example.org\nBen Roy,b@example.org\nZoë Fox,1/2/1940", IN_FULL),
        ('"Lee, Ada"\nO\'Neil\nTom and Jo', ["Lee, Ada", "O'Neil", "Tom and Jo"]),
        ("Client name,Next of kin name\nAda,Bob\nBen,Dan\nZoë,Jo", THREE),
        ("Contact name,Client name\nBob,Ada\nDan,Ben\nJo,Zoë", THREE),
        ("Preferred name,Surname\nAda,Lee\nBen,Roy\nZoë,Fox", IN_FULL),
        ("Nachname;Vorname\nLee;Ada\nRoy;Ben\nFox;Zoë", IN_FULL),
        ("Mrs,Ada,Lee\nMr.,Ben,Roy\nDr,Zoë,Fox", IN_FULL),
        ("Ada,Lee\nBen,Roy\nZoë,Fox", IN_FULL),
        ("A, B, C\nD, E, F\nG, H, I", list("ABCDEFGHI")),
        (",,\n", []),
    ],
)
def test_a_list_is_read_as_its_writer_meant_it(text, names):
    assert [listed.name for listed in listed_names(text, lambda line: False)] == names


def test_names_txt_may_be_a_spreadsheet_and_a_known_name_with_a_comma_stays_whole(data, switch_on):
    switch_on().room.people.member_named("Lee, Ada")
    (data / "names.txt").write_text("Lee, Ada\r\nZoë, Émile, Ben\r\n", "utf-8-sig")
    assert [person.name for person in switch_on().room.people.members] == ["Ben", "Émile", "Lee, Ada", "Zoë"]


def test_names_are_sorted_as_people_would():
    order = "ada,Ælfred,Ása,Edith,Émile,Eve,Jo 2,Jo 10,Łucja,Olga,O'Neil,Øyvind,Zoë"
    assert ",".join(sorted(set(order.split(",")), key=alphabetical)) == order


@pytest.mark.parametrize(
    "name", ["", " ", "\u200b\u200d", "\u3164", "\u2800", "\ufe0f", "\u0301", "\u00ad\u2060", "\u034f"]
)
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(Illegal, match="can be seen"):
        typed_name(name)
