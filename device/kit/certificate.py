"""The Champion Taker's certificate."""

from collections.abc import Sequence

from device.kit.sheet import HEIGHT, PAPERS, WIDTH, Sheet
from device.screen.theme import GOLD, NIGHT, SUNSHINE, WHITE
from device.wording import _


def draw_certificate(sheet: Sheet, name: str = "", day: str = "") -> None:
    """What is not given, or cannot be printed in our fonts, is left to be written by hand."""
    sheet.box(0, 0, WIDTH, HEIGHT, SUNSHINE)
    sheet.box(7, 7, WIDTH - 14, HEIGHT - 14, WHITE, NIGHT)
    sheet.symbol("trophy", WIDTH / 2, 62, 70, GOLD)
    sheet.symbol("star", WIDTH / 2, 50, 20, WHITE)
    sheet.text(_("Champion Taker"), WIDTH / 2, 128, 22, NIGHT, WIDTH - 30)
    sheet.text(_("for winning the most stickers at Give and Take"), WIDTH / 2, 143, 7, NIGHT, WIDTH - 30)
    for label, words, size, y in ((_("Name"), name, 20, 185), (_("Date"), day, 9, 220)):
        is_by_hand = not sheet.can_write(words)
        if words and not is_by_hand:
            sheet.text(words, WIDTH / 2, y - 5, size, NIGHT, WIDTH - 40)
        sheet.box(30, y, WIDTH - 60, 0.4, NIGHT)
        sheet.text(label, WIDTH / 2, y + 7, 5, NIGHT)
        if is_by_hand:
            sheet.text(_("Please write this by hand: Umpire cannot print its letters"), WIDTH / 2, y + 12, 3, NIGHT)


def certificates_pdf(paper: str, names: Sequence[str], day: str) -> bytes:
    sheet = Sheet(PAPERS[paper])
    for name in names:
        draw_certificate(sheet, name, day)
        sheet.next_page()
    return sheet.finish()
