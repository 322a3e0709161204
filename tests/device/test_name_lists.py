import json

import pytest

from device.spelling import alphabetical, typed_name
from rules import Illegal

THREE = ["Ada", "Ben", "Zoë"]
IN_FULL = ["Ada Lee", "Ben Roy", "Zoë Fox"]


@pytest.fixture
def read_names(umpire, tmp_path):
    def read(text):
        (tmp_path / "list.csv").write_text(text, "utf-8")
        call = umpire("read", "names", tmp_path / "list.csv", "--json")
        [answer] = call.answers
        assert call.status == ("error" in answer)
        return answer

    return read


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada\n\nBen\n# absent\nZoë", THREE),
        ("Ada, Ben, Zoë", THREE),
        ("Ada,Ben,Zoë,", THREE),
        ("Ada; Ben; Zoë", THREE),
        ("Ada\tBen\tZoë", THREE),
        ("Ada, Ben and Zoë", THREE),
        ("1. Ada\n2. Ben\n- Zoë", THREE),
        ("Ada,4\nBen,\nZoë,12", THREE),
        ("Ada,4", ["Ada"]),
        ("#,Name\n#1,Ada\n#2,Ben\n#,Name\n#3,Zoë", THREE),
        ("Members\nAda\nBen\nZoë", THREE),
        ("Member,Status\nAda,Member\nBen,Member\nZoë,Guest", THREE),
        ("First Name(s):,Phone\nAda,0123\nBen,\nZoë,", THREE),
        ("Name\nAda\nBen\nZoë", THREE),
        ("sep=;\nOur club;;\nNo;Name;Town\n1;Ada;Hull\n;;\n2;Ben;York\n3;Zoë;Bath", THREE),
        ("\tName\tTown\nx\tAda\tHull\n\tBen\tYork\n\tZoë\t", THREE),
        ("Surname,First name,Phone\nLee,Ada,0123\nRoy,Ben,\nFox,Zoë,4", IN_FULL),
        ("Name;Vorname;Ort\nLee;Ada;Ulm, Donau\nRoy;Ben;\nFox;Zoë;", IN_FULL),
        ("Nom\tPrénom\nLee\tAda\nRoy\tBen\nFox\tZoë", IN_FULL),
        ("Nombre,Apellidos\nAda,Lee\nBen,Roy\nZoë,Fox", IN_FULL),
        ("Name,Surname\nAda Lee,Lee\nBen,Roy\nZoë Fox,", IN_FULL),
        ("Name,Known as\nAda Lee,Addie\nBen Roy,\nZoë Fox,Zo", IN_FULL),
        ("Member's name,Member\nAda Lee,yes\nBen Roy,no\nZoë Fox,yes", IN_FULL),
        ("Title,First name,Middle name,Last name\nMrs,Ada,May,Lee\nMr,Ben,,Roy\nDr,Zoë,,Fox", IN_FULL),
        ('Notes,Name\n"Deaf;\nName\nSits left",Ada Lee\n,Ben Roy\n,Zoë Fox', IN_FULL),
        ("Ada Lee,a@example.org\nBen Roy,b@example.org\nZoë Fox,1/2/1940", IN_FULL),
        ("O'Neil\nTom and Jo\nMargaret 2\n李明", ["O'Neil", "Tom and Jo", "Margaret 2", "李明"]),
        ("Client name,Next of kin name\nAda,Bob\nBen,Dan\nZoë,Jo", THREE),
        ("Contact name,Client name\nBob,Ada\nDan,Ben\nJo,Zoë", THREE),
        ("Preferred name,Surname\nAda,Lee\nBen,Roy\nZoë,Fox", IN_FULL),
        ("Nachname;Vorname\nLee;Ada\nRoy;Ben\nFox;Zoë", IN_FULL),
        ("Room,Name\n#A1,Ada\n#N/A,Ben\n#REF!,Zoë", THREE),
        ("Residents\nAda\nBen\nZoë", THREE),
        ("Ana de la Cruz\nMargaret (Peggy) Roy", ["Ana de la Cruz", "Margaret (Peggy) Roy"]),
        ("Ben van der Est\nJo d'Arcy\nmary ann lee", ["Ben van der Est", "Jo d'Arcy", "mary ann lee"]),
        ("Ali bin Omar\nAna Ruiz y Gil\nMargaret b.", ["Ali bin Omar", "Ana Ruiz y Gil", "Margaret b."]),
        (",,\n", []),
    ],
)
def test_a_list_is_read_as_its_writer_meant_it(read_names, text, names):
    answer = read_names(text)
    assert (answer["names"], "left_out" in answer) == (names, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada,Lee\nBen,Roy\nZoë,Fox", "several columns"),
        ("Ada Lee,Diabetic\nBen Roy,\nZoë Fox,", "several columns"),
        ("Ada\nBen, Zoë", "several columns"),
        ("Lee, Ada", "several columns"),
        ("Wer,Telefon\nAda,0123", "several columns"),
        ('Name\n"Lee, Ada"\n"Roy, Ben"', "line 2 may be two people, or have the surname first"),
        ("Name,Phone\nAda Lee,0123\nRoy,Ben,Deaf", "line 3 has more columns"),
        ("Name,,Phone\nAda,Lee,0123", "line 2 has more columns"),
        ("Name,Phone,Name,Phone\nAda,1,Her son,2", "headings do not say"),
        ("First name,Second name\nAda,Lee", "headings do not say"),
        ("Initial,Surname\nA,Lee", "headings do not say"),
        ("Member,Who\n100,Ada", "headings do not say"),
        ("Name,Tuesday Club\nFirst name,Surname\nAda,Lee", "headings do not say"),
        ("Ada,Lee\nFirst name,Surname\nZoë,Fox", "names above the heading on line 2"),
        ("Tuesday Club\nAda\nBen", "line 1 may be a title"),
        ("Tuesday group\nAda\nBen", "line 1 may be a title"),
        ("Ada\nBen Roy (diabetic)", "line 2 may hold a note"),
        ("Ada Lee - deaf\nBen", "line 1 may hold a note"),
        ("Name,Phone\nAda,1\n,\nAda needs insulin,", "line 4 may hold a note"),
        ("Ben\nAda is deaf", "line 2 may hold a note"),
        ("Ben\nAda Lee deaf.", "line 2 may hold a note"),
        ("Ben\nAda no nuts", "line 2 may hold a note"),
        ("BEN\nADA IS DEAF", "line 2 may hold a note"),
        ("ben\nada ist taub", "line 2 may hold a note"),
        ("Ben\nAda lee", "line 2 may hold a note, or a name that lacks its capital"),
        ("Ada / Ben / Zoë", "line 1 may be two people"),
        ('Name,Notes\nAda,"Deaf\nBen,\nZoë,', "line 2 is far too long, or has a quotation mark"),
        ("Ada\n" * 2001, "more than 2000 rows"),
        ('"Ada\n' + "Ben\n" * 50_000, "line 1 is far too long, or has a quotation mark"),
    ],
    ids=lambda text: text[:30],
)
def test_a_list_that_can_be_read_in_two_ways_adds_nobody_and_gets_the_cause(read_names, data, switch_on, text, cause):
    assert cause in read_names(text)["error"]
    data.mkdir()
    (data / "names.txt").write_text(text, "utf-8")
    room = switch_on().room
    assert (room.people.members, cause in room.warnings[0]) == ([], True)


def test_what_is_left_out_is_named(read_names):
    answer = read_names("Ada\nBen 01234 567890\nada\nVolunteers:\nCy\nTotal")
    assert (answer["names"], [each["line"] for each in answer["left_out"]]) == (["Ada", "Cy"], [2, 3, 4, 6])


def test_the_sample_lists_give_the_right_names_or_say_that_they_are_ambiguous(shared, umpire):
    folder = shared / "samples/member-lists"
    for label in map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines()):
        [answer] = umpire("read", "names", folder / label["file"], "--json").answers
        assert answer.get("names") == label["names"] or (label["ambiguous"] and "error" in answer), label["file"]


def test_people_beyond_the_limit_are_named_and_join_when_there_is_room(data, switch_on):
    switch_on().room.people.enrol_all(f"Guest {number}" for number in range(199))
    (data / "names.txt").write_text("Guest 1\nAda\nBen\nCy")
    room = switch_on().room
    assert room.warnings == ["names.txt: There is room for only 200 members. Left out: Ben and Cy."]
    room.remove_person(room.people.find("Ada"))
    room = switch_on().room
    assert (room.people.is_member("Ben"), room.warnings[0].endswith("Left out: Cy.")) == (True, True)


def test_names_txt_keeps_a_known_name_with_a_comma_whole(data, switch_on):
    switch_on().room.people.member_named("Lee, Ada")
    (data / "names.txt").write_text("Lee, Ada\r\nZoë\r\nÉmile\r\nBen\r\n", "utf-8-sig")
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
