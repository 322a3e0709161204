"""A PDF page measured in millimetres from its top left corner."""

import io
import unicodedata
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFont, features
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from device.screen.lettering import BUNDLED, font_file
from device.screen.shapes import OUTLINES, Polygon
from device.screen.theme import Colour

PAPERS = {"a4": A4, "letter": LETTER}
BLACK = (0, 0, 0)
CUT_LINE = (150, 150, 150)
ROUND_ENDS = 1  # PDF's number for that line cap
LEADING = 1.3  # from one line to the next, in sizes of the type
LETTERING_PIXELS = 480  # the size of type that is drawn as a picture: 600 to the inch on a certificate
# The area that is printed on, in millimetres. It fits both A4 and Letter.
WIDTH = 186
HEIGHT = 252
EAST_ASIAN_FONTS = {"STSong-Light": "gbk", "HeiseiMin-W3": "cp932", "HYSMyeongJo-Medium": "cp949"}
"""The standard PDF fonts for Chinese, Japanese and Korean, which the viewer supplies, and the letters of each."""


def _east_asian_font_for(words: str) -> str | None:
    for font, character_set in EAST_ASIAN_FONTS.items():
        with suppress(UnicodeEncodeError):
            words.encode(character_set)
            pdfmetrics.registerFont(UnicodeCIDFont(font))
            return font
    return None


def _runs_from_the_right(words: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in words)


def _lettered(words: str, font: str, colour: Colour) -> tuple[bytes, tuple[float, float, float]]:
    """Return a line as a PNG, with its width, height and ascent in sizes of the type.

    Pillow orders and joins Hebrew and Arabic letters, which ReportLab does not.
    """
    face = ImageFont.truetype(io.BytesIO(font_file(font)), LETTERING_PIXELS)
    left, top, right, bottom = map(int, face.getbbox(words, anchor="ls"))
    picture, png = Image.new("RGBA", (right - left, bottom - top), (*colour, 0)), io.BytesIO()
    ImageDraw.Draw(picture).text((-left, -top), words, colour, face, anchor="ls")
    picture.save(png, "PNG")
    return png.getvalue(), (picture.width / face.size, picture.height / face.size, -top / face.size)


class Sheet:
    def __init__(self, page_size: tuple[float, float]) -> None:
        self._file, self._size = io.BytesIO(), page_size
        self._pdf = Canvas(self._file, page_size, invariant=True)
        self._pdf.setTitle("Umpire")
        self._fonts = [TTFont(name, io.BytesIO(font_file(name))) for name in BUNDLED]
        for font in self._fonts:
            pdfmetrics.registerFont(font)

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return self._size[0] / 2 + (x - WIDTH / 2) * mm, self._size[1] / 2 - (y - HEIGHT / 2) * mm

    def polygon(self, corners: Polygon, fill: Colour | None, line: Colour | None = None, width: float = 0.2) -> None:
        path = self._pdf.beginPath()
        path.moveTo(*self._point(*corners[0]))
        for corner in corners[1:]:
            path.lineTo(*self._point(*corner))
        path.close()
        self._pdf.setFillColorRGB(*(channel / 255 for channel in fill or BLACK))
        self._pdf.setStrokeColorRGB(*(channel / 255 for channel in line or BLACK))
        self._pdf.setLineWidth(width * mm)
        self._pdf.drawPath(path, stroke=int(line is not None), fill=int(fill is not None))

    def box(
        self, x: float, y: float, width: float, height: float, fill: Colour | None, line: Colour | None = None
    ) -> None:
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill, line)

    def symbol(self, name: str, x: float, y: float, size: float, colour: Colour) -> None:
        for polygon in OUTLINES[name]:
            self.polygon([(x + u * size / 2, y + v * size / 2) for u, v in polygon], colour)

    def dotted_symbol(self, name: str, x: float, y: float, size: float, colour: Colour) -> None:
        self._pdf.saveState()
        self._pdf.setLineCap(ROUND_ENDS)
        self._pdf.setDash([0, size / 5 * mm])
        for polygon in OUTLINES[name]:
            self.polygon([(x + u * size / 2, y + v * size / 2) for u, v in polygon], None, colour, size / 12)
        self._pdf.restoreState()

    def can_write(self, words: str) -> bool:
        """Say whether a font has all the letters, and they can be put in order."""
        if _runs_from_the_right(words):
            return bool(self._bundled_font_for(words) and features.check("raqm"))
        return bool(self._bundled_font_for(words) or _east_asian_font_for(words))

    def _bundled_font_for(self, words: str) -> str | None:
        complete = (font for font in self._fonts if all(ord(letter) in font.face.charToGlyph for letter in words))
        return next((str(font.fontName) for font in complete), None)

    def _font_for(self, words: str) -> str:
        return self._bundled_font_for(words) or _east_asian_font_for(words) or str(self._fonts[-1].fontName)

    def text(
        self, words: str, x: float, baseline: float, size: float, colour: Colour = BLACK, room: float = WIDTH
    ) -> None:
        """Write a centred line, smaller if it would be wider than its room."""
        font = self._font_for(words)
        if _runs_from_the_right(words) and self.can_write(words):
            png, (width, height, ascent) = _lettered(words, font, colour)
            size = min(size, room / width)
            self.picture(png, x - width * size / 2, baseline - ascent * size, width * size, height * size)
            return
        self._pdf.setFont(font, min(size, room / max(pdfmetrics.stringWidth(words, font, 1), 0.01)) * mm)
        self._pdf.setFillColorRGB(*(channel / 255 for channel in colour))
        self._pdf.drawCentredString(*self._point(x, baseline), words)

    def paragraph(
        self, words: str, box: tuple[float, float, float, float], size: float, colour: Colour = BLACK
    ) -> None:
        """Write wrapped lines in a box (left, top, width, height), smaller if they would not fit."""
        (left, top, width, height), font = box, self._font_for(words)
        while len(lines := simpleSplit(words, font, size, width)) * size * LEADING > height:
            size *= 0.95
        self._pdf.setFont(font, size * mm)
        self._pdf.setFillColorRGB(*(channel / 255 for channel in colour))
        for number, line in enumerate(lines):
            self._pdf.drawString(*self._point(left, top + size * (1 + number * LEADING)), line)

    def picture(self, png: bytes, x: float, y: float, width: float, height: float) -> None:
        image = ImageReader(io.BytesIO(png))
        self._pdf.drawImage(image, *self._point(x, y + height), width * mm, height * mm, mask="auto")

    def next_page(self) -> None:
        self._pdf.showPage()

    def finish(self) -> bytes:
        self._pdf.save()
        return self._file.getvalue()
