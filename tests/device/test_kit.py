"""The kit's pages are rasterised, cut out, laid on a table at an angle and read by the real readers."""

import cv2
import numpy as np
import pytest
from PIL import features

from device.kit import PAPERS, pages, sheet
from device.kit.pages import certificates_pdf
from device.sight.watchers import PRINTED_CARDS
from device.virtual.drawing import Cube, Hand, cloth, photograph
from vision.dice.reader import read_dice
from vision.frames import Frame
from vision.marks import find_marks
from vision.tracking.table import TableTracker
from vision.watching.cards import LaidCards

pdfium = pytest.importorskip("pypdfium2")
PX_A_MM, SPINNER_PAGE, FIRST_PACK_PAGE = 4, 3, 4
CAMERA_PX_A_MM = 2.1


@pytest.fixture(scope="module", params=PAPERS)
def kit(request):
    return pdfium.PdfDocument(pages.kit_pdf(request.param))


def cut_out(kit, page, x, y, width, height):
    pixels = kit[page].render(scale=PX_A_MM * 25.4 / 72).to_numpy()[..., :3]
    centre = (
        (x + width / 2 - sheet.WIDTH / 2) * PX_A_MM + pixels.shape[1] / 2,
        (y + height / 2 - sheet.HEIGHT / 2) * PX_A_MM + pixels.shape[0] / 2,
    )
    return cv2.getRectSubPix(np.ascontiguousarray(pixels), (round(width * PX_A_MM), round(height * PX_A_MM)), centre)


def laid(table, paper, x, y, angle, tall=False):
    middle = (paper.shape[1] / 2, paper.shape[0] / 2)
    turn = cv2.getRotationMatrix2D(middle, -angle, CAMERA_PX_A_MM / PX_A_MM) - np.array(
        [[0, 0, middle[0]], [0, 0, middle[1]]]
    )
    warp = (
        np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])
        @ np.array([[1, 0, 0], [0, 1, 0], [1e-4, 2e-4, 1]])
        @ np.r_[turn, [[0, 0, 1]]]
    )
    printed = cv2.convertScaleAbs(cv2.GaussianBlur(paper, (0, 0), 1.2), alpha=0.82, beta=22)
    cover = cv2.warpPerspective(np.ones(paper.shape, np.float32), warp, table.shape[1::-1])
    shadow = 1 - 0.45 * tall * cv2.GaussianBlur(np.roll(cover, (9, 7), (0, 1)), (0, 0), 4)
    return (table * shadow * (1 - cover) + cv2.warpPerspective(printed, warp, table.shape[1::-1])).astype(np.uint8)


def card(kit, number):
    pack, place = divmod(number, 26)
    page, place = FIRST_PACK_PAGE + 3 * pack + place // 9, place % 9
    return page, cut_out(kit, page, place % 3 * pages.CARD[0], pages.TOP + place // 3 * pages.CARD[1], *pages.CARD)


def test_every_card_bears_the_word_that_its_mark_stands_for(kit):
    table = cloth()
    for number, word in enumerate(PRINTED_CARDS):
        assert find_marks(laid(table, card(kit, number)[1], 480, 360, 37 * number)).keys() == {number}
        if number in (0, 26):
            text = "".join(kit[card(kit, number)[0] + n].get_textpage().get_text_range() for n in range(3))
            words = [w.lower() for w in text.split() if w in ("GIVE", "TAKE", "NOTHING")]
            assert (words[0], tuple(words)) == (word, PRINTED_CARDS[number : number + 26])


def test_each_turned_card_counts_once_and_none_is_a_die(kit):
    table = photograph(cloth(), [Cube(200, 200, 10, 4)])
    films = [table]
    for number in (6, 37, 46):
        table = laid(table, card(kit, number)[1], 600, 360, number)
        films += [photograph(table, [Hand(600, 360)]), table] * 2
        assert read_dice(table).values == [4]
    frames = (Frame(n / 10, picture) for n, picture in enumerate(picture for picture in films for _ in range(6)))
    first = next(frames)
    tracker, cards = TableTracker(first), LaidCards(first, PRINTED_CARDS)
    updates = filter(None, map(tracker.see, frames))
    assert [turned.card.mark for update in updates if (turned := cards.see(update))] == [6, 37, 46]


@pytest.mark.parametrize(("heading", "colour"), [(30, "yellow"), (150, "blue"), (200, "red"), (300, "green")])
def test_the_spinner_is_read(kit, heading, colour):
    (x, y), half = pages.SPINNER_CENTRE, pages.SPINNER_RADIUS + 20
    dial = cut_out(kit, SPINNER_PAGE, x - half, y - half, 2 * half, 2 * half)
    arrow = cut_out(kit, SPINNER_PAGE, pages.ARROW_PIVOT[0] - 40, pages.ARROW_PIVOT[1] - 12, 80, 24)
    side, (rows, columns) = len(dial), arrow.shape[:2]
    turn = cv2.getRotationMatrix2D((columns / 2, rows / 2), -heading, 1) + np.array(
        [[0, 0, (side - columns) / 2], [0, 0, (side - rows) / 2]]
    )
    spun = np.minimum(dial, cv2.warpAffine(arrow, turn, (side, side), borderValue=(255, 255, 255)))
    reading = read_dice(laid(cloth(), spun, 500, 360, 25), with_colour=True)
    assert (reading.values, reading.colour, reading.sure) == ([], colour, True)


@pytest.mark.parametrize(("face", "colour"), pages.DIE_NET.items())
def test_the_folded_die_is_read(kit, face, colour):
    x, y = (corner + steps * pages.DIE_FACE for corner, steps in zip(pages.DIE_CORNER, face, strict=True))
    reading = read_dice(
        laid(cloth(), cut_out(kit, SPINNER_PAGE, x, y, pages.DIE_FACE, pages.DIE_FACE), 400, 300, 20, tall=True),
        with_colour=True,
    )
    assert (reading.values, reading.colour) == ([], colour)


@pytest.mark.parametrize("angle", [10, 50, 175])
def test_the_colour_cards_are_no_dice(kit, angle):
    cards = cut_out(kit, 0, 0, pages.TOP, sheet.WIDTH, 160)
    reading = read_dice(laid(cloth(), cards, 480, 360, angle), with_colour=True)
    assert (reading.values, reading.colour) == ([], None)


@pytest.mark.parametrize(
    ("title", "last_words"),
    [("Gather the Markers", "markers wins."), ("Give and Take", "Champion Taker."), ("Meteor Shower", "marbles wins.")],
)
def test_each_game_has_its_rules_on_one_page(kit, title, last_words):
    texts = (" ".join(page.get_textpage().get_text_range().split()) for page in kit)
    [rules] = [text for text in texts if text.startswith(title) and "Lay out" in text]
    assert last_words in rules


@pytest.mark.parametrize("name", ["李明", "陳 Mei", "さくら", "김민준", "Zoë"])
def test_a_champions_certificate_has_their_name(name):
    page = pytest.importorskip("pypdfium2").PdfDocument(certificates_pdf("a4", [name], ""))[0]
    assert name in page.get_textpage().get_text_range()


@pytest.mark.parametrize(("name", "has_letters"), [("שרה כהן", True), ("فاطمة علي", True), ("สมชาย", False)])
def test_a_name_in_another_script_is_drawn_or_the_certificate_says_to_write_it(name, has_letters):
    page = pytest.importorskip("pypdfium2").PdfDocument(certificates_pdf("a4", [name], ""))[0]
    is_drawn = sum(hasattr(thing, "get_bitmap") for thing in page.get_objects()) == 2  # the cup is the first
    assert is_drawn == (has_letters and features.check("raqm"))
    assert is_drawn != ("write this by hand" in page.get_textpage().get_text_range())


@pytest.mark.parametrize("command", [["kit"], ["doctor", "--bundle"]])
def test_neither_the_kit_nor_a_bug_report_replaces_a_backup(umpire, data, tmp_path, command):
    data.mkdir()
    umpire("backup", backup := tmp_path / "club.zip", "--data", data)
    before = backup.read_bytes()
    assert (umpire(*command, backup, "--data", data).status, backup.read_bytes()) == (1, before)
