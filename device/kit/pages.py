"""Everything that a family might lack, as pages to print and cut out."""

from collections.abc import Collection

import numpy as np

from device.kit import BUILDING, CAMERAS, PARTS
from device.kit.certificate import draw_certificate
from device.kit.rules_cards import add_rules_card
from device.kit.sheet import BLACK, CUT_LINE, HEIGHT, PAPERS, WIDTH, Sheet
from device.kit.stands import camera_models
from device.kit.workshop import add_building_plans
from device.screen.emblems import CARD_INKS
from device.screen.shapes import Polygon, arc
from device.screen.theme import NIGHT, PAINTS, SHAPES, SUNSHINE, WHITE, ink_on
from device.sight.watchers import PRINTED_CARDS
from device.wording import _, card_word, colour_word
from rules.gather import COLOURS
from rules.give_and_take import HALF_PACKS
from vision.marks import MARK_CELLS, mark

# Lighter than the screen's paints, since ink prints dark and the camera must tell them apart.
INKS = {
    **PAINTS,
    "red": (220, 30, 35),
    "green": (20, 160, 70),
    "blue": (30, 100, 220),
}
SMALL_PRINT = (90, 90, 90)
COLOUR_CARD_PAGES = 3  # of three rows each, which is enough for eight players
# Sizes and places on a page, in millimetres.
TOP = 12  # what the heading takes
CARD = (62, 80)
MARK_MM = 35  # the side of the square code on a card
SPINNER_CENTRE = (WIDTH / 2, 92)
SPINNER_RADIUS = 52
DIE_CORNER = (8, 174)
DIE_FACE = 24
DIE_NET = {(0, 1): "yellow", (1, 1): "blue", (2, 1): "red", (3, 1): "green", (1, 0): "green", (1, 2): "yellow"}
ARROW = [(-0.55, 0.05), (0.42, 0.05), (0.38, 0.18), (0.82, 0), (0.38, -0.18), (0.42, -0.05), (-0.55, -0.05)]
ARROW_PIVOT = (150, 215)


def _heading(sheet: Sheet, words: str) -> None:
    sheet.text(words, WIDTH / 2, 6, 5)


def _colour_cards(sheet: Sheet) -> None:
    _heading(sheet, _("Gather the Markers: each player takes one row of cards"))
    width, height = WIDTH / len(COLOURS), (HEIGHT - TOP) / 3
    for row in range(3):
        for column, colour in enumerate(COLOURS):
            x, y, ink = column * width, TOP + row * height, ink_on(PAINTS[colour])
            sheet.box(x, y, width, height, None, CUT_LINE)
            sheet.box(x + 2, y + 2, width - 4, height - 4, PAINTS[colour])
            # The camera could take a squarer card, or a solid, outlined or central shape, for a die.
            sheet.dotted_symbol(SHAPES[colour], x + width / 2, y + height - 28, 16, ink)
            sheet.text(colour_word(colour), x + width / 2, y + height - 8, 10, ink, width - 8)


def _spinner(sheet: Sheet) -> None:
    _heading(sheet, _("A spinner: glue it to card, and fix the arrow loosely with a split pin"))
    (x, y), half = SPINNER_CENTRE, SPINNER_RADIUS + 20
    sheet.box(x - half, y - half, 2 * half, 2 * half, None, CUT_LINE)
    for quarter, (colour, (across, down)) in enumerate(zip(COLOURS, ((1, 1), (-1, 1), (-1, -1), (1, -1)), strict=True)):
        sheet.polygon([(x, y), *arc(x, y, SPINNER_RADIUS, 90 * quarter, 90 * quarter + 90)], INKS[colour])
        sheet.symbol(SHAPES[colour], x + across * 54, y + down * 50, 12, BLACK)
        sheet.text(colour_word(colour), x + across * 54, y + down * 63 + 3, 8, room=32)
    (left, top), length = ARROW_PIVOT, SPINNER_RADIUS * 0.9
    sheet.polygon([(left + u * length, top + v * length) for u, v in ARROW], BLACK)
    for pin in (SPINNER_CENTRE, ARROW_PIVOT):
        sheet.polygon(arc(pin[0], pin[1], 0.8), WHITE)


def _colour_die(sheet: Sheet) -> None:
    advice = _("A colour die: fold it and glue the tabs")
    sheet.text(advice, WIDTH / 2, DIE_CORNER[1] - 4, 4)
    for (column, row), colour in DIE_NET.items():
        x, y = DIE_CORNER[0] + column * DIE_FACE, DIE_CORNER[1] + row * DIE_FACE
        sheet.box(x, y, DIE_FACE, DIE_FACE, None, CUT_LINE)
        sheet.polygon(arc(x + DIE_FACE / 2, y + DIE_FACE / 2, DIE_FACE * 0.33), INKS[colour])
        sheet.text(colour_word(colour), x + DIE_FACE / 2, y + DIE_FACE - 1.2, 2.6, SMALL_PRINT, DIE_FACE - 2)
        for edge, out in ((y, -5), (y + DIE_FACE, 5)) if row == 1 and column != 1 else ():
            tab: Polygon = [(x, edge), (x + 4, edge + out), (x + DIE_FACE - 4, edge + out), (x + DIE_FACE, edge)]
            sheet.polygon(tab, None, CUT_LINE)
    x, y = DIE_CORNER[0], DIE_CORNER[1] + DIE_FACE
    sheet.polygon([(x, y), (x - 5, y + 4), (x - 5, y + DIE_FACE - 4), (x, y + DIE_FACE)], None, CUT_LINE)


def _card(sheet: Sheet, number: int, pack: str, x: float, y: float) -> None:
    card, middle, cell = PRINTED_CARDS[number], x + CARD[0] / 2, MARK_MM / MARK_CELLS
    sheet.box(x, y, *CARD, None, CUT_LINE)
    words = card_word(card).split(maxsplit=1)
    for line, word in enumerate(words):
        baseline = y + (22 if len(words) == 1 else 14 + 12 * line)
        sheet.text(word, middle, baseline, 22 / len(words) + 1, CARD_INKS[card], CARD[0] - 6)
    left, top = middle - MARK_MM / 2, y + 33
    sheet.box(left, top, MARK_MM, MARK_MM, BLACK)
    for row, column in np.argwhere(mark(number)).tolist():
        # The cells overlap a little, or hairlines would print between them.
        sheet.box(left + column * cell - 0.05, top + row * cell - 0.05, cell + 0.1, cell + 0.1, WHITE)
    sheet.text(pack, middle, y + CARD[1] - 3, 3.5, SMALL_PRINT)


def _packs(sheet: Sheet) -> None:
    for table, pack in enumerate(HALF_PACKS, 1):
        name, first = _("Table {number}", number=table), (table - 1) * len(HALF_PACKS[0])
        for start in range(0, len(pack), 9):
            _heading(sheet, _("Give and Take: print on thick paper, so that the backs look alike"))
            for place, number in enumerate(range(first + start, first + min(start + 9, len(pack)))):
                _card(sheet, number, name, place % 3 * CARD[0], TOP + place // 3 * CARD[1])
            sheet.next_page()


def _stickers(sheet: Sheet) -> None:
    _heading(sheet, _("Stickers: one for each win"))
    for row in range(6):
        for column in range(5):
            x, y = (column + 0.5) * WIDTH / 5, TOP + (row + 0.5) * (HEIGHT - TOP) / 6
            sheet.polygon(arc(x, y, 17), SUNSHINE, CUT_LINE)
            sheet.symbol("star", x, y - 4, 17, NIGHT)
            sheet.text(_("Winner"), x, y + 11, 5.5, NIGHT, 22)


def _for_gather(sheet: Sheet) -> None:
    for _page in range(COLOUR_CARD_PAGES):
        _colour_cards(sheet)
        sheet.next_page()
    _spinner(sheet)
    _colour_die(sheet)
    sheet.next_page()


def _for_give_and_take(sheet: Sheet) -> None:
    _packs(sheet)
    _stickers(sheet)
    sheet.next_page()
    draw_certificate(sheet)
    sheet.next_page()


def kit_pdf(paper: str, parts: Collection[str] = PARTS, camera: str = CAMERAS[0]) -> bytes:
    """`camera` is the one that the stand in the building plans is for."""
    sheet = Sheet(PAPERS[paper])
    if "gather" in parts:
        _for_gather(sheet)
    if "give-and-take" in parts:
        _for_give_and_take(sheet)
    for game in PARTS:
        if game in parts and game != BUILDING:
            add_rules_card(sheet, game)
    if BUILDING in parts:
        add_building_plans(sheet, camera_models()[camera])
    return sheet.finish()
