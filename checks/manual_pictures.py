"""Makes the manual's pictures and the README's animation, by playing on the virtual table.

python -m checks.manual_pictures"""

import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pygame
from PIL import Image

from device.gallery.player import Player
from device.gallery.tours import FOUR, screens
from device.screen import layout
from device.screen.displays import Display
from device.screen.opening import WITH_VIRTUAL_TABLE
from device.screen.theme import THEMES
from device.virtual.table import FRAMES_A_SECOND

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
STILLS = {
    "gather": ("gather-2", "take"),
    "give-and-take": ("give-and-take-4", "proposal"),
    "shower": ("shower-4", "score"),
}
SEED, FILM_WIDTH, HALF_SIZE = 1, 1000, (400, 240)


def _image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tostring(surface, "RGB"))


def _still(tour: str, screen: str, theme: str = "light") -> Image.Image:
    view, status = next((view, status) for name, view, status in screens(tour) if name == f"{tour}-{screen}")
    layout.draw(surface := Display().surface, view, replace(status, theme=THEMES[theme]))
    return _image(surface)


def _themes() -> Image.Image:
    width, height = HALF_SIZE
    strip = Image.new("RGB", (len(THEMES) * (width + 8) - 8, height), "white")
    for index, theme in enumerate(THEMES):
        strip.paste(_still(*STILLS["give-and-take"], theme).resize(HALF_SIZE), (index * (width + 8), 0))
    return strip


def _film(player: Player) -> list[Image.Image]:
    """The die is thrown on the virtual table, and read by the same code as a camera's would be."""
    frames = []

    def watch(seconds: float) -> None:
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            player.wait(0)
            frame = _image(player.app.display.surface)
            frames.append(frame.resize((FILM_WIDTH, frame.height * FILM_WIDTH // frame.width)))

    player.app.display.animates = player.app.shows_keys = True
    player.start("give-and-take", FOUR)
    watch(1.2)
    player.table.throw()
    while not player.view.buttons.wants_next:
        watch(0.2)
    watch(3)
    player.press("next")
    watch(1.6)
    return frames


def _save_film(frames: list[Image.Image], path: Path) -> None:
    """With one palette for all, each frame is stored as its difference from the last."""
    samples = frames[:: len(frames) // 6]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(frame, (0, index * frame.height))
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=round(1000 / FRAMES_A_SECOND, -1), loop=0)


if __name__ == "__main__":
    for picture, (tour, screen) in STILLS.items():
        _still(tour, screen).save(PICTURES / f"{picture}.png", optimize=True)
    _themes().save(PICTURES / "themes.png", optimize=True)
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Player(Path(data), camera=True, seed=SEED, display=Display(WITH_VIRTUAL_TABLE))) as player,
    ):
        _save_film(_film(player), PICTURES / "turn.gif")
