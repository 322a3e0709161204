"""What carries over from one afternoon to the next, and what must not."""

import pytest

from rules import Card, Throw


@pytest.fixture
def club(served):
    """Ada, Ben and Cy are at Table 2. Returns a function that makes a request about one of them."""
    served.organise("add", names=["Ada", "Ben", "Cy", "Di"])

    def about(name, action, **more):
        return served.organise(action, person=served.app.room.people.find(name).number, **more)

    for name in ("Ada", "Ben", "Cy"):
        about(name, "seat", table=2)
    return about


def end(served):
    served.organise("end", afternoon=served.feed("organiser")["afternoon"], sure=True)
    return served.call(served.app.room.afternoons.last)


def names(people):
    return [person.name for person in people]


def test_an_early_leaver_came_and_a_slip_of_the_tick_did_not(served, club):
    club("Di", "arrive")
    club("Di", "leave")
    club("Cy", "leave")
    assert sorted(names(end(served).present)) == ["Ada", "Ben", "Cy"]


def test_a_game_that_outlasts_the_afternoon_spoils_neither_the_ceremony_nor_next_week(served, club):
    served.start(2, "give-and-take", ["Ada", "Ben"], counters=1)
    end(served)
    served.call(lambda: served.app.room.tables[2].flow.commit(Throw(1), Card("take")))
    room = served.feed("room")
    assert (room["ended"]["number"], room["is_playing_on"], room["board"][0]["name"]) == (1, True, "Ada")
    assert room["tables"][0]["view"]["instruction"] == "Ada wins!"
    for name in ("Cy", "Di"):
        club(name, "seat", table=2)
    assert served.feed("room")["tables"][0]["seated"][-2:] == ["Cy", "Di"]
    assert "Ben" not in names(end(served).present)


def test_after_a_restart_today_asks_whether_it_is_the_same_afternoon(served, club, open_page):
    served.stop()
    served.switch_on()
    page = open_page("#organiser")
    page.organise("No, a new one")
    page.get_by_text("The final board").wait_for()
    assert sorted(names(served.call(served.app.room.afternoons.last).present)) == ["Ada", "Ben", "Cy"]


def test_a_leaver_leaves_every_game_and_has_their_chair_back_if_they_stay(served, club):
    tables = served.app.room.tables
    served.start(2, "give-and-take", ["Ada", "Ben", "Cy"])
    club("Ben", "leave", at_once=False)
    club("Ben", "arrive")
    assert names(tables[2].next_players) == ["Ada", "Ben", "Cy"]
    served.start(3, "give-and-take", ["Cy", "Di", "Star"])
    club("Cy", "remove", sure=True)
    assert [set(tables[number].saved.state.resting) for number in (2, 3)] == [{2}, {0}]


def test_a_newcomer_who_is_seated_at_a_table_is_here(served, club):
    served.start(2, "give-and-take", ["Ada", "Ben", "Cy"])
    served.tap(2, "fix")
    served.pick(2, "Seat a newcomer", "Di")
    served.organise("seat everyone")
    assert any("Di" in names(table.next_players) for table in served.app.room.tables.values())


def test_a_former_members_name_is_remarked_on_before_it_is_added(served, club):
    club("Di", "retire")
    former, new = served.organise("preview", text="Di\nEve")["lines"]
    assert (former["hint"][:20], former["remark"], new["hint"]) == ("Has been here before", "", "")
