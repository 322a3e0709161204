"""Openly licensed fonts, cut-out photographs and playing cards, from Debian. docs/training.md credits them."""

import subprocess
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from vision.pictures import Picture, scaled

SHARE = Path("/usr/share")
FONTS = {
    "fonts-cantarell": "opentype/cantarell/Cantarell-[BR]*",
    "fonts-comfortaa": "truetype/comfortaa/Comfortaa-[BR]*",
    "fonts-dejavu-core": "truetype/dejavu/DejaVuS[ae]*[sfd].ttf",
    "fonts-lato": "truetype/lato/Lato-[BR]*[dkr].ttf",
    "fonts-league-spartan": "opentype/league-spartan/LeagueSpartan-[BR]*",
    "fonts-liberation2": "truetype/liberation2/Liberation*[dr].ttf",
    "fonts-open-sans": "truetype/open-sans/OpenSans-[BES]*d.ttf",
    "fonts-quicksand": "truetype/quicksand/Quicksand-[BM]*",
    "fonts-roboto-unhinted": "truetype/roboto/unhinted/RobotoTTF/Roboto-[BR]*[dkr].ttf",
    "fonts-urw-base35": "opentype/urw-base35/[CNPU]*[dkni].otf",
}
PACKS = ("anglo", "anglo_poker", "atlasnye", "bellot", "dondorf", "neoclassical", "paris", "plastic", "simplistic")
SYMBOLS = "←↑→↓↻⇧➔➤▲★☆☀☂☎☘☠☢☣☮☯☺♔♕♘♚♛♜♞♠♣♥♦♪♫♻⚑⚒⚓⚔⚖⚙⚛⚜⚡✂✈✔✖✚✠✦✪✿❀❄❖❦?$"
LETTERS = "ACDEFHKMNPQRTUVWXY+#*=&@"
"""Those that look like no numeral."""
RANKS = 13
SUITS = 4
JOKERS_AND_BACK = 3
CARD_PX = 160
CUT_OUT_PX = 256
PHOTOGRAPH_PX = 900


def debian_files(package: str, pattern: str) -> list[Path]:
    if not (found := sorted(SHARE.glob(pattern))):
        raise SystemExit(f"Training needs Debian's {package}. See docs/training.md.")
    return found


@cache
def _fonts() -> list[list[ImageFont.FreeTypeFont]]:
    families = (debian_files(package, f"fonts/{pattern}") for package, pattern in FONTS.items())
    return [
        [ImageFont.truetype(path, 64, layout_engine=ImageFont.Layout.BASIC) for path in family] for family in families
    ]


def font(rng: Generator) -> ImageFont.FreeTypeFont:
    family = _fonts()[rng.integers(len(FONTS))]
    return family[rng.integers(len(family))]


@lru_cache(8192)
def lettering(text: str, face: ImageFont.FreeTypeFont, bolder: int = 0) -> Picture:
    """Return the ink of some text, with no margin."""
    left, top, right, bottom = map(int, face.getbbox(text, stroke_width=bolder))
    ink = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(ink).text((-left, -top), text, 255, face, stroke_width=bolder)
    return np.asarray(ink.crop(ink.getbbox()))


def _loaded(path: Path, longest: int, mode: str) -> Picture:
    picture = np.array(Image.open(path).convert(mode))
    picture[..., :3] = picture[..., 2::-1].copy()
    return scaled(picture, min(longest / max(picture.shape), 1))


@cache
def cut_outs() -> list[Picture]:
    """Fruit, coins, tools, toys and the like, with alpha."""
    paths = debian_files("tuxpaint-stamps-default", "tuxpaint/stamps/**/*.png")
    return [_loaded(path, CUT_OUT_PX, "RGBA") for path in paths if not {"alphabets", "math"} & set(path.parts)]


@cache
def _symbol_font() -> ImageFont.FreeTypeFont:
    (path,) = debian_files("fonts-dejavu-core", "fonts/truetype/dejavu/DejaVuSans.ttf")
    return ImageFont.truetype(path, 64, layout_engine=ImageFont.Layout.BASIC)


def symbol(rng: Generator) -> Picture:
    """Return the ink of an arrow, a star, a crown or the like."""
    return lettering(SYMBOLS[rng.integers(len(SYMBOLS))], _symbol_font(), int(rng.integers(2)))


def logo(rng: Generator) -> Picture:
    """Return the ink of a symbol, of some letters, or of a stencil cut from a picture."""
    if (chance := rng.random()) < 0.4:
        return symbol(rng)
    if chance < 0.55:
        return lettering("".join(rng.choice(list(LETTERS), rng.choice([1, 1, 2, 3]))), font(rng))
    thing = cut_outs()[rng.integers(len(cut_outs()))]
    grey, inside = cv2.cvtColor(thing, cv2.COLOR_BGRA2GRAY), thing[..., 3] > 0
    return np.asarray(thing[..., 3] * (grey >= np.percentile(grey[inside], rng.uniform(5, 45))), np.uint8)


@cache
def photographs() -> list[Picture]:
    return [
        _loaded(path, PHOTOGRAPH_PX, "RGB") for path in debian_files("mate-backgrounds", "backgrounds/mate/nature/*")
    ]


@cache
def playing_cards() -> list[Picture]:
    """Faces, jokers and backs, with alpha."""
    cards: list[Picture] = []
    for pack in PACKS:
        (path,) = debian_files("gnome-cards-data", f"aisleriot/cards/{pack}.svgz")
        png = subprocess.check_output(["rsvg-convert", "--width", str(RANKS * CARD_PX), path])
        sheet = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)
        rows = np.array_split(np.asarray(sheet, np.uint8), SUITS + 1)
        cards += [card for row in rows for card in np.array_split(row, RANKS, 1)][: SUITS * RANKS + JOKERS_AND_BACK]
    return cards
