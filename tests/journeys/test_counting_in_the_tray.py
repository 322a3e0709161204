"""Real counters in the tray: a child's counting, payments, and putting the tally right."""

import pytest

from device.flows.console import Controls
from device.flows.games.gather.counting import tries_at
from device.flows.menus.first_page import console_at
from device.gallery.tours import show_throw
from device.sight.messages import CameraHealth, SeenCard
from device.virtual.drawing import Hand, cloth, photograph
from device.virtual.table import nth_counter
from device.web.privacy import served_view
from rules import Heap, Recount
from tests.journeys.test_press_counts import Counted
from vision.counters.reading import Counter
from vision.evidence import Doubt
from vision.sightings import SeenCounters

FOUR = ["Star", "Moon", "Sun", "Heart"]


@pytest.fixture
def player(player):
    player.sees(CameraHealth(""))
    return player


def lie(player, *counts, has_hand=False, doubt=None, overlap=False, has_uncounted=False):
    for count in counts:
        counters = tuple(Counter(60 + (15 if overlap else 30) * index, 200, 12) for index in range(count))
        player.sees(SeenCounters(player.app.look.counters, counters, doubt, has_hand, cloth(), has_uncounted))


def restarted(switch_on):
    again = switch_on()
    again.sees(CameraHealth(""))
    return again


def helped(player, how):
    player.start("gather", FOUR[:2], markers=200)
    player.pick(*"61")
    player.fix("Counting", "Star", how, "Done")
    player.press("fix")
    return player


@pytest.fixture
def child(player):
    return helped(player, "Show me in the tray")


@pytest.fixture
def paying(player):
    player.start("give-and-take", FOUR, pack="written")
    player.fix("Pay in the tray", "On")
    player.press("fix")
    show_throw(player, None, 3)
    player.sees(SeenCard(("give",)))
    return player


def tries(player, number):
    return tries_at(player.room, player.saved.people[0], number)


def test_each_marker_is_counted_and_ringed_as_it_lands_and_a_right_count_is_cheered(child):
    show_throw(child, None, 4, colour="red")
    lie(child, 1, 2, 3, has_hand=True)
    assert child.heard[-4:] == ["Star, put 4 in the tray.", "1", "2", "3"]
    assert [ring.label for ring in child.view.tray.outlines] == ["1", "2", "3"]
    lie(child, 4)
    assert (child.heard[-1], child.view.is_cheering) == ("That's 4! Now put them on red.", True)
    lie(child, 2, 0)
    assert child.view.is_cheering
    child.press("next")
    assert (child.saved.state.totals, tries(child, 4), child.app.look.counters) == ((4, 0), [True], 0)


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (3, "That's 3. One more!"),
        (2, "That's 2. 2 more!"),
        (5, "That's 5. Take one back."),
        (7, "That's 7. Take 3 back."),
    ],
)
def test_a_wrong_count_is_mended_kindly_and_only_once_the_hand_has_been_gone_a_while(child, count, words):
    show_throw(child, None, 4, colour="red")
    lie(child, count, has_hand=True)
    child.wait(3.5)
    lie(child, count)
    child.wait(1)
    assert child.heard[-1] == str(count)
    child.wait(3)
    assert child.heard[-1] == words
    lie(child, 4)
    child.press("next")
    assert tries(child, 4) == [False]


@pytest.mark.parametrize(
    ("count", "reply", "record"),
    [(4, "That's 4! Now put them on red.", []), (3, "That's 3. One more!", [False])],
    ids=["one was hidden", "one too few"],
)
@pytest.mark.parametrize("why", ["overlap", "has_uncounted"])
def test_a_tray_that_may_hold_more_is_spread_out_before_it_is_called_short(child, why, count, reply, record):
    show_throw(child, None, 4, colour="red")
    lie(child, 3, **{why: True})
    child.wait(4)
    lie(child, 3, has_hand=True)
    lie(child, count)
    child.wait(4)
    assert child.heard[-2:] == ["I see 3. Are any hiding? Spread them out.", reply]
    child.press("next")
    assert tries(child, 4) == record


def test_a_short_count_that_nobody_spreads_out_is_helped_on_but_never_called_wrong(child):
    show_throw(child, None, 4, colour="red")
    lie(child, 2, overlap=True)
    for _ in range(5):
        child.wait(4)
    assert child.heard[-1] == "If none is hiding, 2 more!"
    child.press("next")
    assert tries(child, 4) == []


def test_a_child_whose_markers_were_all_in_before_the_dice_is_told_how_to_show_them(child):
    show_throw(child, None, 4, colour="red")
    lie(child, 0)
    child.wait(31)
    assert child.heard[-1] == "Star, put 4 in the tray. If they are in already, spread them out."


def test_a_heap_that_cannot_be_counted_is_never_called_wrong_and_next_goes_on(child):
    show_throw(child, None, 4, colour="red")
    lie(child, 3, doubt=Doubt.HEAPED)
    child.wait(10)
    assert child.heard[-1] == "Spread them out."
    child.press("next")
    assert (child.saved.state.totals, tries(child, 4)) == ((4, 0), [])


def test_nobody_is_told_to_spread_out_one_marker(child):
    show_throw(child, None, 1, colour="red")
    lie(child, 1, doubt=Doubt.HEAPED)
    assert child.heard[-1] == "I see 1. Is another hiding?"


def test_after_a_restart_the_markers_in_the_tray_are_counted_in_again(child, switch_on):
    show_throw(child, None, 4, colour="red")
    lie(child, 2)
    restarted(switch_on)
    again = restarted(switch_on)
    assert again.heard[-1].endswith("Take them all out, and start again. Star, put 4 in the tray.")
    lie(again, 0, 4)
    assert again.heard[-1] == "That's 4! Now put them on red."
    again.press("next")
    assert tries(again, 4) == [True]


def test_a_child_who_adds_to_markers_from_before_a_restart_is_not_told_that_they_are_too_few(child, switch_on):
    show_throw(child, None, 4, colour="red")
    lie(child, 2)
    lie(again := restarted(switch_on), 2)
    again.wait(4)
    assert again.heard[-1] == "I see 2. Are any hiding? Spread them out."


@pytest.mark.parametrize(("first", "record"), [(4, [True]), (5, [False])])
def test_a_count_that_was_right_before_a_restart_stays_right(child, switch_on, first, record):
    show_throw(child, None, 4, colour="red")
    lie(child, first)
    child.wait(4)
    lie(child, 4)
    again = restarted(switch_on)
    assert again.view.instruction == "That's 4! Now put them on red."
    again.press("next")
    assert tries(again, 4) == record


def test_a_restart_is_not_taken_for_a_payment_that_was_picked_up(paying, switch_on):
    paying.app.table.set_hands_free(True)
    lie(paying, 3)
    lie(again := restarted(switch_on), 0)
    assert (again.view.instruction, again.saved.steps) == ("That's 3. Heart, take them.", [])


def test_counting_begins_while_the_child_is_still_choosing(child):
    child.play(Recount((Heap(0, "red", 1), Heap(1, "blue", 5), Heap(1, "green", 5), Heap(None, None, 0))))
    show_throw(child, None, 2, colour="red")
    lie(child, 2)
    child.press("next")
    assert child.heard[-1] == "That's 2! Now put them on red."


def test_help_eases_off_for_a_number_that_the_child_knows_and_a_parent_can_see_that(child, switch_on):
    def turn(number):
        show_throw(child, None, number, colour="red")
        child.heard.clear()
        is_in_the_tray = "tray" in child.view.instruction
        if is_in_the_tray:
            lie(child, 1, number)
            child.wait(4)
        was_counted_aloud = "1" in child.heard
        child.press("next")
        child.pick("1", "red")
        return is_in_the_tray, was_counted_aloud

    assert [turn(2) for _ in range(6)] == [(True, True)] * 3 + [(True, False)] * 3
    assert 0 < sum(turn(2)[0] for _ in range(16)) < 9
    assert turn(3) == (True, True)
    again = switch_on()
    again.fix("Counting", "Star", "How it is going")
    assert [row.value for row in again.view.choices.rows[:4]][2:] == ["1 of 1", "None yet"]


def test_a_turn_that_is_undone_leaves_no_slip_on_the_record(player):
    helped(player, "Ask me first")
    show_throw(player, None, 4, colour="red")  # a misread 3
    player.pick("3")
    player.press("next")
    assert tries(player, 4) == [False]
    player.undo()
    assert tries(player, 4) == []


def test_the_record_is_erased_with_the_name(child):
    show_throw(child, None, 4, colour="red")
    lie(child, 4)
    child.press("next")
    child.room.remove_person(child.room.people[child.saved.people[0]])
    assert tries(child, 4) == []


def test_the_tray_is_offered_first_only_where_there_is_a_camera(player):
    player.start("gather", FOUR)
    for failure, first in (("", "Show me in the tray"), ("unplugged", "Just tell me")):
        player.sees(CameraHealth(failure))
        player.fix("Counting", "Star")
        assert player.view.choice == first
        player.app.console.close_all()


@pytest.mark.parametrize("by", ["arrows", "finger", "tray"])
@pytest.mark.parametrize(("answer", "reply"), [(3, "Yes! 3 dots."), (2, "Let us count: 1, 2, 3. 3 dots.")])
def test_how_many_dots_takes_an_answer(player, by, answer, reply):
    helped(player, "Ask me first")
    show_throw(player, None, 3, colour="red")
    if by == "arrows":
        player.pick(str(answer))
    elif by == "finger":
        player.app.console.pick(answer - 1)
    else:
        lie(player, answer)
    player.wait(9)
    assert player.heard[-1] == f"{reply} Star, put 3 on red."
    player.press("next")
    assert (player.saved.state.totals, tries(player, 3)) == ((3, 0), [answer == 3])


def test_a_short_answer_that_nobody_spreads_out_gets_the_number_and_no_mark(player):
    helped(player, "Ask me first")
    show_throw(player, None, 3, colour="red")
    lie(player, 2, overlap=True)
    player.wait(9)
    player.wait(9)
    assert player.heard[-2:] == ["I see 2. Are any hiding? Spread them out.", "3 dots. Star, put 3 on red."]
    player.press("next")
    assert tries(player, 3) == []


def test_a_child_who_pauses_in_mid_answer_is_not_wrong(player):
    helped(player, "Ask me first")
    show_throw(player, None, 3, colour="red")
    for count in (1, 2, 3):
        lie(player, count)
        player.wait(5)
    assert player.heard[-1].startswith("Yes! 3 dots")


def test_a_throw_that_comes_while_a_child_is_asked_is_not_taken_in_silence(player):
    helped(player, "Ask me first")
    for number in (3, 5):
        show_throw(player, None, number, colour="red")
    assert player.heard[-1].endswith("Press NEXT for Star first. 1 more throw is waiting.")


@pytest.mark.parametrize(
    ("how", "count", "reply"),
    [
        ("Show me in the tray", 2, "That's 2! Now put them on red."),
        ("Show me in the tray", 3, "That's 3. Take one back."),
        ("Show me in the tray", 1, "Move your hand away, so that I can see."),
        ("Ask me first", 2, "Yes! 2 dots. Star, put 2 on red."),
        ("Ask me first", 3, "Let us count: 1, 2. 2 dots. Star, put 2 on red."),
        ("Ask me first", 1, "Move your hand away, so that I can see."),
    ],
)
def test_an_arm_that_rests_in_view_does_not_hold_up_a_count(player, how, count, reply):
    child = helped(player, how)
    show_throw(child, None, 2, colour="red")
    lie(child, count, has_hand=True)
    child.wait(5)
    assert child.heard[-1] == reply


@pytest.mark.parametrize(("count", "hint"), [(8, ""), (6, "If your hand hides any, move it away. ")])
def test_an_arm_that_rests_in_view_does_not_hold_up_count_mine(player, count, hint):
    player.start("give-and-take", FOUR)
    player.fix("Count mine")
    lie(player, count, has_hand=True)
    player.wait(5)
    assert player.heard[-1] == f"Star has {count}. {hint}I had 7. Shall I put it right?"
    player.press("next")
    assert player.saved.state.totals[0] == count


def test_markers_left_in_the_tray_still_count_when_the_dice_are_thrown_again(child):
    show_throw(child, None, 2, colour="red")
    lie(child, 1)
    attempt = child.app.look.counters
    child.fix("Throw again")
    show_throw(child, None, 3, colour="red")
    assert (child.app.look.counters, child.view.counted) == (attempt, 1)
    assert child.heard[-1] == "Star, put 3 in the tray."


def test_count_mine_says_what_to_do_if_the_counters_were_tipped_in_first(paying):
    paying.fix("Count mine")
    lie(paying, 0)
    paying.wait(7)
    assert "If they are in already, spread them out" in paying.heard[-1]


def test_a_count_that_the_camera_broke_off_starts_again_from_an_empty_tray(child):
    show_throw(child, None, 3, colour="red")
    lie(child, 1)
    child.sees(CameraHealth("unplugged"))
    child.sees(CameraHealth(""))
    assert child.heard[-1].endswith("Take them all out, and start again. Star, put 3 in the tray.")
    lie(child, 3)
    assert child.view.is_cheering


def test_a_count_that_count_mine_broke_off_starts_again_and_is_no_slip(child):
    show_throw(child, None, 3, colour="red")
    lie(child, 2)
    child.fix("Count mine")
    child.wait(5)
    child.press("fix", "fix")
    assert child.heard[-1] == "Take them all out, and start again. Star, put 3 in the tray."
    lie(child, 0, 3)
    child.press("next")
    assert tries(child, 3) == [True]


@pytest.mark.parametrize("doubt", [None, Doubt.UNCLEAR, Doubt.HANDLED], ids=["arrows", "unclear", "set down"])
def test_the_next_that_accepts_a_throw_leads_to_its_payment(paying, doubt):
    paying.press("next")
    show_throw(paying, doubt, 2)
    if doubt:
        paying.sees(SeenCard(("give",)))
        paying.press("next")
    else:
        paying.pick("GIVE")
    assert (paying.heard[-1], len(paying.saved.steps)) == ("Moon, give 2 to Star. Count them into the tray.", 1)
    lie(paying, 2)
    assert paying.heard[-1] == "That's 2. Star, take them."
    paying.press("next")
    assert len(paying.saved.steps) == 2


def test_a_turn_with_nothing_to_pay_ends_with_the_next_that_accepts_it(paying):
    paying.press("next")
    show_throw(paying, None, 2)
    paying.pick("DO NOTHING")
    assert len(paying.saved.steps) == 2


def test_a_payment_left_in_the_tray_still_counts_when_the_die_is_thrown_again(paying):
    lie(paying, 3)
    paying.fix("Throw again")
    show_throw(paying, None, 4)
    paying.wait(3)
    assert paying.heard[-1] == "That's 3. One more!"


def test_count_mine_asks_for_a_short_heap_to_be_spread_out(player):
    player.start("give-and-take", FOUR)
    player.fix("Count mine")
    lie(player, 6, overlap=True)
    assert player.heard[-1] == "Star has 6. If any are hiding, spread them out. I had 7. Shall I put it right?"


def test_count_mine_offers_its_best_count_when_spreading_out_has_not_helped(player):
    player.start("give-and-take", FOUR)
    player.fix("Count mine")
    lie(player, 8, doubt=Doubt.HEAPED)
    player.wait(8)
    assert player.heard[-1] == "I think Star has 8. Is that right?"
    player.press("next")
    assert player.saved.state.totals[0] == 8


def test_count_mine_starts_at_a_card_that_has_markers(child):
    child.play(Recount((Heap(0, "red", 3),)))
    child.fix("Count mine")
    assert child.view.note == "I expect 3 for Star's red"


def test_a_tablet_is_never_sent_a_hand(child):
    tablet = console_at(child.room, child.app.table, Controls.TOUCH)
    show_throw(child, None, 4, colour="red")
    lie(child, 1)
    lie(child, 2, has_hand=True)
    assert [len(view.tray.outlines) for view in (served_view(tablet), child.view)] == [1, 2]


def test_a_payment_is_checked_aloud_and_waits_for_next(paying):
    assert paying.heard[-1] == "Star, give 3 to Heart. Count them into the tray."
    lie(paying, 2)
    paying.wait(3)
    assert paying.heard[-1] == "That's 2. One more!"
    lie(paying, 3, 0)
    assert (paying.heard[-1], paying.saved.steps) == ("That's 3. Heart, take them.", [])


@pytest.mark.parametrize(("counts", "turns"), [((3, 1, 0), 1), ((2, 0), 0), ((3, 4, 0), 0), ((3,), 0)])
def test_hands_free_only_a_right_payment_that_is_taken_away_ends_the_turn(paying, counts, turns):
    paying.app.table.set_hands_free(True)
    lie(paying, *counts)
    paying.wait(5)
    assert len(paying.saved.steps) == turns


def test_count_mine_takes_four_presses(player):
    player.start("give-and-take", FOUR)
    player.pick(*"1111")
    had = player.saved.state.totals
    counted = Counted(player).fix("Count mine")
    lie(player, had[0] + 1)
    assert player.heard[-1] == f"Star has {had[0] + 1}. I had {had[0]}. Shall I put it right?"
    counted.press("next")
    assert (player.saved.state.totals, counted.presses) == ((had[0] + 1, *had[1:]), 4)
    assert "That makes 29, but the game began with 28" in player.view.note


def test_count_mine_counts_one_card_in_gather_and_takes_nothing_from_a_heap(player):
    player.start("gather", FOUR[:2])
    player.fix("Count mine")
    lie(player, 3, doubt=Doubt.HEAPED)
    player.pick("Moon's red")
    assert (player.view.instruction, player.saved.steps) == ("Spread them out", [])
    lie(player, 4)
    player.press("next")
    assert player.saved.state.cards[1] == (0, 0, 4, 0)


@pytest.mark.parametrize(("move", "totals"), [("Heart to Star", (6, 7, 7, 8)), ("Star to Heart", (4, 7, 7, 10))])
def test_with_no_camera_a_slip_in_the_last_payment_is_moved_back_in_five_presses(switch_on, move, totals):
    player = switch_on()
    player.start("give-and-take", FOUR, pack="written")
    player.pick("2", "GIVE")
    counted = Counted(player).fix("Move one counter", move)
    assert (player.saved.state.totals, counted.presses <= 5) == (totals, True)


@pytest.mark.parametrize("has_camera", [True, False])
def test_somebody_who_is_about_to_go_out_can_say_that_they_still_have_some(player, has_camera):
    player.start("give-and-take", FOUR[:2], pack="written", counters=3)
    show_throw(player, None, 3)
    player.sees(SeenCard(("take",)))
    assert player.heard[-1] == "Star, take 3 from Moon. If Moon has more, press FIX."
    player.sees(CameraHealth("" if has_camera else "unplugged"))
    player.fix("Moon still has some")
    if has_camera:
        lie(player, 1)
        player.press("next")
    else:
        player.pick("1", "Done", "Yes")
    player.press("next")
    assert (player.saved.state.totals, player.saved.state.over) == ((6, 1), False)


def test_markers_on_the_virtual_table_are_counted_by_the_real_reader_and_are_no_throw(watched):
    watched.start("gather", FOUR[:2], colour="screen")
    watched.pick(*"61")
    watched.fix("Counting", "Star", "Show me in the tray", "Done")
    watched.press("fix")
    watched.throw()
    number = watched.table.showing["number"]
    watched.drop_counters(number + 1)
    watched.wait(3)
    assert watched.heard[-1] == f"That's {number + 1}. Take one back."
    watched.drop_counters(-1)
    assert watched.view.is_cheering
    watched.press("next")
    watched.settle()
    assert (watched.saved.state.totals, watched.view.instruction) == ((number, 0), "Moon, throw the die")


def test_the_real_reader_finds_a_marker_that_was_in_before_the_dice_once_it_is_moved(watched):
    helped(watched, "Show me in the tray")
    early, later, lying = nth_counter(0), nth_counter(1), []

    def lay(*counters):
        """A hand reaches in, and leaves these behind."""
        for frame, away in enumerate((400, 150, 0, 0, 150, 400, 1000)):
            picture = photograph(cloth(), [*(lying if frame < 3 else counters), Hand(early.x, early.y + away)])
            watched.table.lens = lambda _picture, picture=picture: picture
            watched.wait(0)
        lying[:] = counters
        watched.wait(4)

    lay(early)
    show_throw(watched, None, 2, colour="red")
    watched.wait(0.5)
    lay(early, later)
    assert watched.heard[-1] == "I see 1. Is another hiding?"
    lay(nth_counter(3), later)
    assert watched.heard[-1] == "That's 2! Now put them on red."
