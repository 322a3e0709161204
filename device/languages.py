"""The languages that Umpire comes with, and those that an owner adds in the data folder."""

import gettext
import os
from pathlib import Path

from device.problem import Problem
from device.wording import _, translate_with

SHIPPED = {"en": "English", "es": "Español", "de": "Deutsch", "fr": "Français"}
CATALOGUES = Path(__file__).parent / "translations"
OWN_FOLDER = "translations"


def _read(path: Path) -> gettext.GNUTranslations:
    try:
        with path.open("rb") as compiled:
            return gettext.GNUTranslations(compiled)
    except Exception as error:  # gettext raises many kinds for a damaged file
        why = _("{file} is damaged; compile the translation with msgfmt", file=path.name)
        raise Problem(why) from error


def take_up(language: str, data: Path | None = None) -> None:
    """Speak a language from now on. The owner's catalogue comes first, and the shipped one fills its gaps."""
    family = language.partition("_")[0]
    shipped = CATALOGUES / f"{family}.mo"
    translation = _read(shipped) if shipped.exists() else gettext.NullTranslations()
    translate_with(translation)
    if data and os.path.exists(own := data / OWN_FOLDER / f"{language}.mo"):
        owners = _read(own)
        owners.add_fallback(translation)
        translate_with(owners)
    elif data and family not in SHIPPED:
        what = _("one of {values}", values=", ".join(choices(data)))
        raise Problem(_("{key} must be {what}", key="language", what=what))


def choices(data: Path) -> dict[str, str]:
    """Return each language's name for itself, or its code if the owner added it."""
    return {path.stem: path.stem for path in (data / OWN_FOLDER).glob("[a-z]*.mo")} | SHIPPED
