"""Openly licensed packs and handwriting, from Debian. docs/training.md credits them."""

import subprocess
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from PIL import ImageFont

from training.scenes.artwork import debian_files
from vision.pictures import Picture

CARD_PX = (100, 144)
SHEET = (5, 13)  # rows of clubs, diamonds, hearts and spades; then two jokers and a back


@dataclass(frozen=True)
class Material:
    packs: tuple[str, ...]
    hands: tuple[tuple[str, str], ...]
    """Each font's package, and its files."""


LEARNT = Material(
    (
        *("ancient_french", "anglo", "anglo_modern", "anglo_poker", "atlasnye", "bellot", "berlin", "dondorf"),
        *("guyenne-classic", "lattmann", "neoclassical", "paris", "plastic", "rheinland", "slavic_costumes", "tarocco"),
        *("anglo", "anglo_bitmap", "anglo_modern", "anglo_poker") * 2,  # most packs have the English pattern
    ),
    (
        ("fonts-breip", "truetype/breip/Breip.ttf"),
        ("fonts-bwht", "opentype/bwht/*"),
        ("fonts-comic-neue", "opentype/comic-neue/ComicNeue-[RI]*"),
        ("fonts-dkg-handwriting", "truetype/fifthhorseman/dkg.ttf"),
        ("fonts-humor-sans", "truetype/humor-sans/*"),
        ("fonts-kaushanscript", "opentype/kaushanscript/*"),
        ("fonts-klee", "truetype/klee/*Regular.ttf"),
        ("fonts-sjfonts", "truetype/sjfonts/*"),
        ("fonts-tlwg-purisa-ttf", "truetype/tlwg/Purisa.ttf"),
        ("fonts-yusei-magic", "truetype/yusei-magic/*"),
    ),
)
HELD_OUT = Material(
    ("tigullio", "orell"),
    (
        ("fonts-rufscript", "truetype/rufscript/*"),
        ("fonts-seto", "truetype/seto/setofont.ttf"),
        ("fonts-tomsontalks", "truetype/tomsontalks/*"),
    ),
)
"""Only validation sees these."""


@cache
def hands(material: Material) -> list[ImageFont.FreeTypeFont]:
    paths = [path for package, pattern in material.hands for path in debian_files(package, f"fonts/{pattern}")]
    return [ImageFont.truetype(path, 64, layout_engine=ImageFont.Layout.BASIC) for path in paths]


@cache
def pack(name: str) -> list[list[Picture]]:
    """Return the rows of a pack's sheet, on white and without the outline that a screen needs."""
    (path,) = debian_files("gnome-cards-data", f"aisleriot/cards/{name}.svgz")
    width, height = (2 * side * count for side, count in zip(CARD_PX, SHEET[::-1], strict=True))
    png = subprocess.check_output(["rsvg-convert", "-b", "white", "-w", str(width), "-h", str(height), path])
    sheet = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR), np.uint8)

    def trimmed(card: Picture) -> Picture:
        card = card[4:-4, 4:-4].copy()
        paper = np.percentile(card[::4, ::4], 90, (0, 1))
        for corner in (card[:7, :7], card[:7, -7:], card[-7:, :7], card[-7:, -7:]):
            corner[:] = paper
        whitened = cv2.transform(card, np.diag(255 / np.maximum(paper, 200)))
        return np.asarray(cv2.resize(whitened, CARD_PX, interpolation=cv2.INTER_AREA), np.uint8)

    return [[trimmed(card) for card in np.split(row, SHEET[1], 1)] for row in np.split(sheet, SHEET[0])]
