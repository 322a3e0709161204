"""Opens photographs as cameras and phones save them."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from device.problem import Problem, reason
from vision.pictures import Picture

FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "PPM", "GIF")
ENDINGS = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".ppm", ".pgm", ".gif", ".heic", ".heif"}
MOST_MEGAPIXELS = 64
_TOO_LARGE = f"it has more than the limit of {MOST_MEGAPIXELS} megapixels; save a smaller copy"


def pictures_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix.lower() in ENDINGS and not path.name.startswith("."))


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
    if start[4:8] == b"ftyp" and start[8:12] in (b"heic", b"heix", b"mif1", b"msf1", b"hevc"):
        return "it is a HEIC picture; export it as JPEG, or set the phone's camera to Most Compatible"
    return "it is not a picture that Umpire can open; use JPEG, PNG or WebP"


def load_picture(path: Path) -> Picture:
    """Return the picture upright, in 8-bit colour."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1_000_000:
                raise Problem(_TOO_LARGE)
            upright = ImageOps.exif_transpose(image)
        assert upright is not None
        del image  # a large photograph must not be in memory three times
        return np.asarray(cv2.cvtColor(np.asarray(_plain_colour(upright)), cv2.COLOR_RGB2BGR), np.uint8)
    except Image.DecompressionBombError as error:
        raise Problem(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise Problem(_why_unknown(path)) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        if isinstance(error, OSError) and error.errno:
            raise Problem(f"it cannot be opened: {reason(error)}") from error
        raise Problem("the picture is damaged or cut short; copy it again") from error


def encoded(picture: Picture, ending: str = ".jpg") -> bytes:
    return cv2.imencode(ending, picture)[1].tobytes()
