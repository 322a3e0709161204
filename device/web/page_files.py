"""The page's own files, and the parts of them that come from Python: its words, and the device's colours."""

import json
from dataclasses import asdict
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from device.limits import TABLES
from device.screen import shapes, theme
from device.screen.lettering import BUNDLED, font_file
from device.settings.declared import Settings
from device.web.phones import CAMERAS
from device.web.words import words
from device.wording import _

MEDIA_TYPES = {"css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8"}
FOLDER = Path(__file__).parent / "page"


def _hex(colour: theme.Colour) -> str:
    return "#" + bytes(colour).hex()


def _css_rule(selector: str, variables: dict[str, str]) -> str:
    declared = "".join(f"--{name.replace('_', '-')}:{value};" for name, value in variables.items())
    return f"{selector}{{{declared}}}\n"


def _css_mask(shape: str) -> str:
    paths = ("L".join(f"{x:.2f} {y:.2f}" for x, y in polygon) for polygon in shapes.OUTLINES[shape])
    drawn = "".join(f'<path d="M{path}Z"/>' for path in paths)
    picture = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 2 2">{drawn}</svg>'
    return f'url("data:image/svg+xml,{quote(picture)}")'


def _theme_css() -> str:
    fixed = {"go": theme.GO, "alarm": theme.ALARM, "sunshine": theme.SUNSHINE, "counter": theme.COUNTER}
    shared = {name: _hex(colour) for name, colour in fixed.items()}
    rules = [_css_rule(":root", {**shared, "dark": _hex(theme.INK), "star": _css_mask("star")})]
    for name, look in theme.THEMES.items():
        colours = {part: _hex(colour) for part, colour in asdict(look).items() if isinstance(colour, tuple)}
        rules.append(_css_rule(f"[data-theme={name}]", colours))
    for name, paint in theme.PAINTS.items():
        inks = {"paint": _hex(paint), "on_paint": _hex(theme.ink_on(paint)), "shape": _css_mask(theme.SHAPES[name])}
        rules.append(_css_rule(f"[data-paint={name}]", inks))
    return "".join(rules)


def page_file(name: str) -> tuple[bytes, str] | None:
    """Return a file with its media type."""
    if name == "font.ttf":
        return font_file(BUNDLED[0]), "font/ttf"
    if name == "theme.css":
        return _theme_css().encode(), MEDIA_TYPES["css"]
    file = next((file for file in FOLDER.iterdir() if file.name == name), None)  # so that no name leads out of it
    ending = name.rpartition(".")[2]
    return (file.read_bytes(), MEDIA_TYPES[ending]) if file and ending in MEDIA_TYPES else None


def _filled_template(name: str, settings: Settings, **texts: str) -> str:
    texts |= {"language": settings.language.replace("_", "-"), "theme": settings.theme}
    return Template((FOLDER / name).read_text("utf-8")).substitute({key: escape(text) for key, text in texts.items()})


def front_page(role: str, settings: Settings, secure_port: int) -> str:
    for_the_script = {
        "words": words(),
        "mayPlay": role == "play",
        "tables": list(TABLES),
        "filmedTable": CAMERAS.get(role),
        "securePort": secure_port,
    }
    too_old = _("This browser is too old for Umpire. Use one from 2023 or later, or plug a laptop into the TV.")
    return _filled_template("index.html", settings, given=json.dumps(for_the_script), too_old=too_old)


def refusal_page(why: str, settings: Settings) -> str:
    return _filled_template(
        "refused.html",
        settings,
        why=why,
        first=_("Go to Umpire, and press its FIX button."),
        second=_("Choose Settings, and then Show the phone code."),
        third=_("Point this phone's camera at the code. For a TV, type in the address under the code for watching."),
    )
