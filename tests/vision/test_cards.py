"""Cards in pictures. No network learnt from the virtual table's pack or its lettering."""

import random

import cv2
import numpy as np
import pytest

from device.virtual.cards import Design, face_of, written_pack
from device.virtual.drawing import Ball, Cube, Dial, PlayingCard, cloth, photograph
from vision.cards.pack import learnt, recognised
from vision.cards.reader import read_cards
from vision.evidence import Doubt

TABLE = cloth()


def lying(design, x=480, y=360, angle=20):
    return PlayingCard(x, y, angle, face_of(design))


def read(*things):
    return read_cards(photograph(TABLE, things))


def says(reading):
    return [card.says for card in reading.cards]


def test_a_whole_written_pack_is_read_at_any_angle():
    readings = [(design, read(lying(design, angle=47 * place))) for place, design in enumerate(written_pack())]
    assert [design for design, reading in readings if says(reading) != [design.word]] == []
    assert sum(not reading.sure for _, reading in readings) <= 2


@pytest.mark.parametrize(
    ("rank", "suit", "means"),
    [
        (1, "hearts", "nothing"),
        (1, "spades", "nothing"),
        (2, "hearts", "give"),
        (10, "clubs", "take"),
        (12, "diamonds", "give"),
    ],
)
def test_a_card_with_no_word_goes_by_its_face(rank, suit, means):
    reading = read(lying(Design(rank, suit)))
    assert (says(reading), reading.sure) == ([means], True)


@pytest.mark.parametrize("design", [Design(5, "spades", "give"), Design(4, "diamonds", "take")])
def test_a_word_that_disagrees_with_its_colour_is_the_guess_but_is_asked_about(design):
    reading = read(lying(design))
    assert (says(reading), reading.doubt) == ([design.word], Doubt.ODD_WORD)


def test_only_the_top_of_an_untidy_pile_counts():
    """Now and then it is missed: docs/accuracy.md has the rate."""
    chance, right = random.Random(1), 0
    for _ in range(20):
        designs = chance.sample(written_pack(), chance.randint(2, 4))
        pile = [lying(design, *map(chance.gauss, (480, 360, 0), (30, 30, 25))) for design in designs]
        right += says(read(*pile)) == [designs[-1].word]
    assert right >= 18


def test_backs_napkins_phones_and_other_pieces_are_no_cards():
    napkin, phone = (np.full((280, 200, 3), shade, np.uint8) for shade in (240, 20))
    back = napkin.copy()
    back[12:-12, 12:-12][np.indices((256, 176)).sum(0) % 12 < 8] = (40, 30, 190)
    things = [PlayingCard(170 + 300 * place, 190, 15, face) for place, face in enumerate((napkin, phone, back))]
    reading = read(*things, Cube(150, 560, 10, 5), Ball(330, 560, "red"), Dial(700, 540, 30))
    assert (says(reading), reading.sure) == ([], True)


def test_a_picture_without_colour_is_never_sure():
    grey = cv2.cvtColor(photograph(TABLE, [lying(Design(8, "hearts"))]), cv2.COLOR_BGR2GRAY)
    assert not read_cards(cv2.merge([grey] * 3)).sure


def test_an_answer_is_remembered_for_that_card_alone_and_the_last_answer_stands():
    odd, pack = Design(5, "spades", "give"), ()
    for angle, answer in ((20, "take"), (100, "give"), (230, "nothing")):
        pack = learnt(pack, recognised(read(lying(odd, angle=angle)).cards[0], pack), answer)
        again = recognised(read(lying(odd, 300, 300, angle + 170)).cards[0], pack)
        assert (again.says, again.doubt, len(pack)) == (answer, None, 1)
    assert recognised(read(lying(odd._replace(suit="clubs"))).cards[0], pack).doubt is Doubt.ODD_WORD


def test_the_command_gives_each_card_with_its_place_and_reads_the_kits_marks(umpire, tmp_path):
    things = lying(Design(9, "spades", "take"), 250, 200), lying(Design(word="dar", mark=0), 650, 480)
    cv2.imwrite(file := str(tmp_path / "cards.png"), photograph(TABLE, things))
    (answer,) = umpire("read", "cards", file, "--json", "--annotate", tmp_path / "marked").answers
    places = [(card["card"], round(card["x"], -1), round(card["y"], -1)) for card in answer["cards"]]
    assert (places, answer["sure"]) == ([("take", 250, 200), ("give", 650, 480)], True)
    assert answer["confidence"] > 0.9
    assert list((tmp_path / "marked").glob("cards*"))
