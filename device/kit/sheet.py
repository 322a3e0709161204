"""A PDF whose pages are measured in millimetres from their top left corner."""

import io
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFont, features
from reportlab.lib.colors import Color
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from device.flows.view import Token
from device.screen.lettering import BUNDLED, font_file
from device.screen.shapes import OUTLINES, Polygon, arc, box, resized
from device.screen.theme import LIGHT, Colour
from device.screen.tokens import as_png

# The area that is printed on, in millimetres. It fits both A4 and Letter.
WIDTH = 186
HEIGHT = 252
BLACK = (0, 0, 0)
CUT_LINE = (150, 150, 150)
ROUND_ENDS = 1  # PDF's number for that line cap
LEADING = 1.3  # from one line to the next, in sizes of the type
PIXELS_A_MM = 10  # of a picture, which is 254 dots an inch
LETTERING_PIXELS = 480  # the size of type that is drawn as a picture: 600 to the inch on a certificate
EAST_ASIAN_FONTS = {"STSong-Light": "gbk", "HeiseiMin-W3": "cp932", "HYSMyeongJo-Medium": "cp949"}
"""The standard PDF fonts for Chinese, Japanese and Korean, which the viewer supplies, and the letters of each."""


def _ink(colour: Colour) -> Color:
    return Color(colour[0] / 255, colour[1] / 255, colour[2] / 255)


def _runs_from_the_right(words: str) -> bool:
    return any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in words)


class Sheet:
    def __init__(self, paper: str) -> None:
        self._file, self._size = io.BytesIO(), LETTER if paper == "letter" else A4
        self._pdf = Canvas(self._file, self._size, invariant=True)
        self._pdf.setTitle("Umpire")
        self._fonts = {name: TTFont(name, io.BytesIO(font_file(name))) for name in BUNDLED}
        for font in self._fonts.values():
            pdfmetrics.registerFont(font)

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return self._size[0] / 2 + (x - WIDTH / 2) * mm, self._size[1] / 2 - (y - HEIGHT / 2) * mm

    def polygon(self, corners: Polygon, fill: Colour | None, line: Colour | None = None, width: float = 0.2) -> None:
        path = self._pdf.beginPath()
        path.moveTo(*self._point(*corners[0]))
        for corner in corners[1:]:
            path.lineTo(*self._point(*corner))
        path.close()
        self._pdf.setFillColor(_ink(fill or BLACK))
        self._pdf.setStrokeColor(_ink(line or BLACK))
        self._pdf.setLineWidth(width * mm)
        self._pdf.drawPath(path, stroke=int(line is not None), fill=int(fill is not None))

    def box(
        self, x: float, y: float, wide: float, high: float, fill: Colour | None, line: Colour | None = None
    ) -> None:
        self.polygon(box(x, y, x + wide, y + high), fill, line)

    def circle(self, x: float, y: float, radius: float, fill: Colour | None, line: Colour | None = None) -> None:
        self.polygon(arc(x, y, radius), fill, line)

    def symbol(self, name: str, x: float, y: float, size: float, colour: Colour) -> None:
        for polygon in OUTLINES[name]:
            self.polygon(resized(polygon, size / 2, x, y), colour)

    def dotted_symbol(self, name: str, x: float, y: float, size: float, colour: Colour) -> None:
        self._pdf.saveState()
        self._pdf.setLineCap(ROUND_ENDS)
        self._pdf.setDash([0, size / 5 * mm])
        for polygon in OUTLINES[name]:
            self.polygon(resized(polygon, size / 2, x, y), None, colour, size / 12)
        self._pdf.restoreState()

    def _picture(self, picture: Image.Image, x: float, y: float, width: float, height: float) -> None:
        self._pdf.drawImage(ImageReader(picture), *self._point(x, y + height), width * mm, height * mm, mask="auto")

    def tokens(self, tokens: Sequence[Token], x: float, y: float, width: float, height: float) -> None:
        """Print the things of a game as the screen draws them."""
        png = as_png(tokens, (width * PIXELS_A_MM, height * PIXELS_A_MM), LIGHT)
        self._picture(Image.open(io.BytesIO(png)), x, y, width, height)

    def _font_for(self, words: str) -> str | None:
        """Return a font that has all the letters."""
        for name, font in self._fonts.items():
            if all(ord(letter) in font.face.charToGlyph for letter in words):
                return name
        for name, character_set in EAST_ASIAN_FONTS.items():
            with suppress(UnicodeEncodeError):
                words.encode(character_set)
                pdfmetrics.registerFont(UnicodeCIDFont(name))
                return name
        return None

    def can_write(self, words: str) -> bool:
        return bool(self._font_for(words)) and (not _runs_from_the_right(words) or bool(features.check("raqm")))

    def text(self, words: str, x: float, y: float, size: float, colour: Colour = BLACK, room: float = WIDTH) -> None:
        """Write a line that is centred on x and stands on y, smaller if it would be wider than its room."""
        font = self._font_for(words) or BUNDLED[-1]
        if _runs_from_the_right(words) and self.can_write(words):
            # Pillow, with raqm, orders and joins Hebrew and Arabic letters, which ReportLab does not.
            face = ImageFont.truetype(io.BytesIO(font_file(font)), LETTERING_PIXELS)
            left, top, right, bottom = map(int, face.getbbox(words, anchor="ls"))
            line = Image.new("RGBA", (right - left, bottom - top), (*colour, 0))
            ImageDraw.Draw(line).text((-left, -top), words, colour, face, anchor="ls")
            scale = min(size / LETTERING_PIXELS, room / line.width)
            self._picture(line, x - line.width * scale / 2, y + top * scale, line.width * scale, line.height * scale)
        elif words:
            self._pdf.setFont(font, min(size, room / max(pdfmetrics.stringWidth(words, font, 1), 0.01)) * mm)
            self._pdf.setFillColor(_ink(colour))
            self._pdf.drawCentredString(*self._point(x, y), words)

    def heading(self, words: str) -> None:
        self.text(words, WIDTH / 2, 6, 5)

    def paragraph(self, words: str, x: float, y: float, height: float, size: float, colour: Colour = BLACK) -> None:
        """Write wrapped lines from x to the right edge, smaller if they would pass the height."""
        font = self._font_for(words) or BUNDLED[-1]
        while len(lines := simpleSplit(words, font, size, WIDTH - x)) * size * LEADING > height:
            size *= 0.95
        self._pdf.setFont(font, size * mm)
        self._pdf.setFillColor(_ink(colour))
        for number, line in enumerate(lines):
            self._pdf.drawString(*self._point(x, y + size * (1 + number * LEADING)), line)

    def end_page(self) -> None:
        self._pdf.showPage()

    def pdf(self) -> bytes:
        self._pdf.save()
        return self._file.getvalue()
