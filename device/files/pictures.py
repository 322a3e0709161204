"""Opens photographs as cameras and phones save them."""

import struct
import warnings
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from device.problem import Problem, reason
from vision.pictures import Picture

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "PPM", "GIF")
HEIC_ENDINGS = {".heic", ".heif"}  # taken from a folder too, so that each gets its advice
ENDINGS = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".ppm", ".pgm", ".gif", *HEIC_ENDINGS}
MOST_MEGAPIXELS = 64
LONGEST_SIDE = 32_000  # OpenCV cannot sample a longer picture
STRIP_ROWS = 256  # converting a strip at a time keeps a large photograph from being in memory many times
HEIC_BRANDS = (b"heic", b"heix", b"mif1", b"msf1", b"hevc")
_TOO_LARGE = f"it has more than the limit of {MOST_MEGAPIXELS} megapixels; save a smaller copy"


def _plain_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip instead of scaling
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif "A" in image.mode or "transparency" in image.info:
        layer = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(layer, mask=layer)
    return image if image.mode == "RGB" else image.convert("RGB")


def _why_unknown(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(16)
    if not start:
        return "the file is empty"
    if start[4:8] == b"ftyp" and start[8:12] in HEIC_BRANDS:
        return "it is a HEIC picture; export it as JPEG, or set the phone's camera to Most Compatible"
    return "it is not a picture that Umpire can open; use JPEG, PNG or WebP"


def _check_size(image: Image.Image) -> None:
    if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
        raise Problem(_TOO_LARGE)
    if max(image.size) > LONGEST_SIDE:
        raise Problem(f"it is longer than the limit of {LONGEST_SIDE} pixels; crop it to the table")


def _pixels(image: Image.Image) -> Picture:
    picture = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, STRIP_ROWS):
        strip = _plain_colour(image.crop((0, top, image.width, min(top + STRIP_ROWS, image.height))))
        picture[top : top + STRIP_ROWS] = cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR)
    return picture


def _upright(image: Image.Image) -> Image.Image:
    image.load()
    # Damaged notes are no reason to refuse the picture.
    with suppress(SyntaxError, ValueError, OSError, struct.error):
        if image.format != "TIFF" and image.getexif().get(ExifTags.Base.Orientation, 1) != 1:  # a TIFF loads upright
            image.info.pop("exif", None)  # or Pillow writes the notes out again, and fails on any odd one
            return ImageOps.exif_transpose(image) or image
    return image


def _opened(path: Path) -> Image.Image:
    with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
        _check_size(image)
        return _upright(image)


def load_picture(path: Path) -> Picture:
    """Return the picture upright, in 8-bit colour."""
    try:
        return _pixels(_opened(path))
    except Image.DecompressionBombError as error:
        raise Problem(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise Problem(_why_unknown(path)) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        if isinstance(error, OSError) and error.errno:
            raise Problem(f"it cannot be opened: {reason(error)}") from error
        raise Problem("the picture is damaged or cut short; copy it again") from error
