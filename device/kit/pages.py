"""Everything that a family might lack, as pages to print and cut out, and the Champion Taker's certificate."""

from collections.abc import Collection, Sequence

import numpy as np

from device.flows.view import TROPHY
from device.kit import BUILDING, CAMERAS, PARTS
from device.kit.rules_cards import add_rules_card
from device.kit.sheet import BLACK, CUT_LINE, HEIGHT, WIDTH, Sheet
from device.kit.stands import camera_models
from device.kit.workshop import add_building_plans
from device.screen.shapes import arc, resized
from device.screen.theme import CARD_INKS, NIGHT, PAINTS, SHAPES, SUNSHINE, WHITE, ink_on
from device.sight.watchers import PRINTED_CARDS
from device.wording import _, card_word, colour_word
from rules.gather import COLOURS
from rules.give_and_take import HALF_PACKS
from vision.marks import MARK_CELLS, mark

# Lighter than the screen's paints, since ink prints dark and the camera must tell them apart.
INKS = {"yellow": PAINTS["yellow"], "red": (220, 30, 35), "green": (20, 160, 70), "blue": (30, 100, 220)}
SMALL_PRINT = (90, 90, 90)
COLOUR_CARD_PAGES = 3  # of three rows each, which is enough for eight players
CARDS_A_PAGE = 9  # in three rows
DIE_NET = {(0, 1): "yellow", (1, 1): "blue", (2, 1): "red", (3, 1): "green", (1, 0): "green", (1, 2): "yellow"}
"""The colour die's faces, by column and row."""
ARROW = [(-0.55, 0.05), (0.42, 0.05), (0.38, 0.18), (0.82, 0), (0.38, -0.18), (0.42, -0.05), (-0.55, -0.05)]
# Sizes and places on a page, in millimetres.
TOP = 12  # what the heading takes
CARD = (62, 80)
MARK = 35  # the side of the square code on a card
SPINNER_CENTRE = (WIDTH / 2, 92)
SPINNER_RADIUS = 52
ARROW_PIVOT = (150, 215)
DIE_CORNER = (8, 174)
DIE_FACE = 24


def _colour_cards(sheet: Sheet) -> None:
    sheet.heading(_("Gather the Markers: each player takes one row of cards"))
    width, height = WIDTH / len(COLOURS), (HEIGHT - TOP) / 3
    for row in range(3):
        for column, colour in enumerate(COLOURS):
            x, y, ink = column * width, TOP + row * height, ink_on(PAINTS[colour])
            sheet.box(x, y, width, height, None, CUT_LINE)
            sheet.box(x + 2, y + 2, width - 4, height - 4, PAINTS[colour])
            # The camera could take a squarer card, or a solid, outlined or central shape, for a die.
            sheet.dotted_symbol(SHAPES[colour], x + width / 2, y + height - 28, 16, ink)
            sheet.text(colour_word(colour), x + width / 2, y + height - 8, 10, ink, width - 8)
    sheet.end_page()


def _spinner(sheet: Sheet) -> None:
    sheet.heading(_("A spinner: glue it to card, and fix the arrow loosely with a split pin"))
    (x, y), half = SPINNER_CENTRE, SPINNER_RADIUS + 20
    sheet.box(x - half, y - half, 2 * half, 2 * half, None, CUT_LINE)
    for quarter, (colour, (across, down)) in enumerate(zip(COLOURS, ((1, 1), (-1, 1), (-1, -1), (1, -1)), strict=True)):
        sheet.polygon([(x, y), *arc(x, y, SPINNER_RADIUS, 90 * quarter, 90 * quarter + 90)], INKS[colour])
        sheet.symbol(SHAPES[colour], x + across * 54, y + down * 50, 12, BLACK)
        sheet.text(colour_word(colour), x + across * 54, y + down * 63 + 3, 8, room=32)
    sheet.polygon(resized(ARROW, SPINNER_RADIUS * 0.9, *ARROW_PIVOT), BLACK)
    for pin_x, pin_y in (SPINNER_CENTRE, ARROW_PIVOT):
        sheet.circle(pin_x, pin_y, 0.8, WHITE)


def _colour_die(sheet: Sheet) -> None:
    sheet.text(_("A colour die: fold it and glue the tabs"), WIDTH / 2, DIE_CORNER[1] - 4, 4)
    for (column, row), colour in DIE_NET.items():
        x, y = DIE_CORNER[0] + column * DIE_FACE, DIE_CORNER[1] + row * DIE_FACE
        sheet.box(x, y, DIE_FACE, DIE_FACE, None, CUT_LINE)
        sheet.circle(x + DIE_FACE / 2, y + DIE_FACE / 2, DIE_FACE * 0.33, INKS[colour])
        sheet.text(colour_word(colour), x + DIE_FACE / 2, y + DIE_FACE - 1.2, 2.6, SMALL_PRINT, DIE_FACE - 2)
        if row == 1 and column != 1:  # its upper and lower edges are free, and take tabs
            for edge, out in ((y, -5), (y + DIE_FACE, 5)):
                tab = [(x, edge), (x + 4, edge + out), (x + DIE_FACE - 4, edge + out), (x + DIE_FACE, edge)]
                sheet.polygon(tab, None, CUT_LINE)
    x, y = DIE_CORNER[0], DIE_CORNER[1] + DIE_FACE
    sheet.polygon([(x, y), (x - 5, y + 4), (x - 5, y + DIE_FACE - 4), (x, y + DIE_FACE)], None, CUT_LINE)


def _card(sheet: Sheet, number: int, table: int, x: float, y: float) -> None:
    card, middle, cell = PRINTED_CARDS[number], x + CARD[0] / 2, MARK / MARK_CELLS
    sheet.box(x, y, *CARD, None, CUT_LINE)
    words = card_word(card).split(maxsplit=1)
    for word, baseline in zip(words, (22,) if len(words) == 1 else (14, 26), strict=True):
        sheet.text(word, middle, y + baseline, 22 / len(words) + 1, CARD_INKS[card], CARD[0] - 6)
    left, top = middle - MARK / 2, y + 33
    sheet.box(left, top, MARK, MARK, BLACK)
    for row, column in np.argwhere(mark(number)).tolist():
        # The cells overlap a little, or hairlines would print between them.
        sheet.box(left + column * cell - 0.05, top + row * cell - 0.05, cell + 0.1, cell + 0.1, WHITE)
    sheet.text(_("Table {number}", number=table), middle, y + CARD[1] - 3, 3.5, SMALL_PRINT)


def _half_packs(sheet: Sheet) -> None:
    for table, pack in enumerate(HALF_PACKS, 1):
        numbers = range((table - 1) * len(pack), table * len(pack))
        for start in range(0, len(pack), CARDS_A_PAGE):
            sheet.heading(_("Give and Take: print on thick paper, so that the backs look alike"))
            for place, number in enumerate(numbers[start : start + CARDS_A_PAGE]):
                _card(sheet, number, table, place % 3 * CARD[0], TOP + place // 3 * CARD[1])
            sheet.end_page()


def _stickers(sheet: Sheet) -> None:
    sheet.heading(_("Stickers: one for each win"))
    for row in range(6):
        for column in range(5):
            x, y = (column + 0.5) * WIDTH / 5, TOP + (row + 0.5) * (HEIGHT - TOP) / 6
            sheet.circle(x, y, 17, SUNSHINE, CUT_LINE)
            sheet.symbol("star", x, y - 4, 17, NIGHT)
            sheet.text(_("Winner"), x, y + 11, 5.5, NIGHT, 22)
    sheet.end_page()


def _certificate(sheet: Sheet, name: str = "", day: str = "") -> None:
    """What is not given, or cannot be printed in our fonts, is left to be written by hand."""
    sheet.box(0, 0, WIDTH, HEIGHT, SUNSHINE)
    sheet.box(7, 7, WIDTH - 14, HEIGHT - 14, WHITE, NIGHT)
    sheet.tokens([TROPHY], 0, 24, WIDTH, 76)
    sheet.text(_("Champion Taker"), WIDTH / 2, 128, 22, NIGHT, WIDTH - 30)
    sheet.text(_("for winning the most stickers at Give and Take"), WIDTH / 2, 143, 7, NIGHT, WIDTH - 30)
    for label, words, size, y in ((_("Name"), name, 20, 185), (_("Date"), day, 9, 220)):
        sheet.box(30, y, WIDTH - 60, 0.4, NIGHT)
        sheet.text(label, WIDTH / 2, y + 7, 5, NIGHT)
        if sheet.can_write(words):
            sheet.text(words, WIDTH / 2, y - 5, size, NIGHT, WIDTH - 40)
        else:
            sheet.text(_("Please write this by hand: Umpire cannot print its letters"), WIDTH / 2, y + 12, 3, NIGHT)
    sheet.end_page()


def certificates_pdf(paper: str, names: Sequence[str], day: str) -> bytes:
    sheet = Sheet(paper)
    for name in names:
        _certificate(sheet, name, day)
    return sheet.pdf()


def kit_pdf(paper: str, parts: Collection[str] = PARTS, camera: str = CAMERAS[0]) -> bytes:
    """`camera` is the one that the stand in the building plans is for."""
    sheet = Sheet(paper)
    if "gather" in parts:
        for _page in range(COLOUR_CARD_PAGES):
            _colour_cards(sheet)
        _spinner(sheet)
        _colour_die(sheet)
        sheet.end_page()
    if "give-and-take" in parts:
        _half_packs(sheet)
        _stickers(sheet)
        _certificate(sheet)
    for game in PARTS:
        if game in parts and game != BUILDING:
            add_rules_card(sheet, game)
    if BUILDING in parts:
        add_building_plans(sheet, camera_models()[camera])
    return sheet.pdf()
