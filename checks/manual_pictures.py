"""Makes the manual's pictures and the README's animation, by playing on the virtual table.

python -m checks.manual_pictures

The phone page's need Chromium and the browser extra."""

import io
import shutil
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pygame
from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from device.flows.game_flow import GameFlow
from device.flows.table_camera import PHONE
from device.gallery.player import Player
from device.gallery.tours import FOUR, screens
from device.screen import layout
from device.screen.displays import USUAL_SIZE, Display
from device.screen.opening import WITH_VIRTUAL_TABLE
from device.screen.theme import THEMES
from device.virtual.drawing import Cube, cloth, photograph
from device.virtual.table import FRAMES_A_SECOND
from rules import Card, Throw
from tests.support.served import Served
from vision.pictures import as_jpeg

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
STILLS = {  # the gallery's tour, and its screen
    "gather": ("gather-2", "take"),
    "give-and-take": ("give-and-take-4", "proposal"),
    "shower": ("shower-4", "score"),
}
FILM_WIDTH = 1000  # pixels
THEME_SIZE = (400, 240)  # pixels
GAP = 8  # pixels between pictures that stand side by side
TV = ViewportSize(width=1280, height=720)
PHONE_SCREEN = ViewportSize(width=390, height=720)


def _image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tostring(surface, "RGB"))


def _still(tour: str, screen: str, theme: str = "light", on_a_laptop: bool = False) -> Image.Image:
    view, status = next((view, status) for name, view, status in screens(tour) if name == f"{tour}-{screen}")
    surface = Display(WITH_VIRTUAL_TABLE if on_a_laptop else USUAL_SIZE).surface
    layout.draw(surface, view, replace(status, theme=THEMES[theme], keys=on_a_laptop))
    return _image(surface)


def _side_by_side(pictures: list[Image.Image]) -> Image.Image:
    width, height = pictures[0].size
    strip = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for index, picture in enumerate(pictures):
        strip.paste(picture, (index * (width + GAP), 0))
    return strip


def _shot(page: Page, once_it_says: str) -> Image.Image:
    page.get_by_text(once_it_says).first.wait_for()
    page.wait_for_function("() => document.fonts.status === 'loaded' && [...document.images].every((i) => i.complete)")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def _room(served: Served, browser: Browser) -> Image.Image:
    first, second = ["Margaret", "Ada", "Ben", "Émile"], ["Dorothy", "Fred", "Iris", "Joan"]

    def play() -> None:
        table = served.app.room.tables[1]
        for winner in ["Ada"] * 3 + ["Émile"] * 2 + ["Ben", "Dorothy", "Fred"]:
            table.start("give-and-take", [winner, "Joan"], counters=1)
            assert isinstance(table.flow, GameFlow)
            table.flow.commit(Throw(1), Card("take"))

    served.call(play)
    served.start(1, "give-and-take", first)
    served.start(2, "give-and-take", second)
    served.tap(1, "option", 2)
    page = browser.new_page(viewport=TV)
    page.goto(served.url("watch"))
    return _shot(page, "Sticker board")


def _phone_as_camera(served: Served, browser: Browser) -> Image.Image:
    """The guide is for a page that came over plain HTTP, which a browser does not count this computer's own as."""
    room, shots = served.app.room, []
    served.call(lambda: served.cameras.choose(room.tables[3], PHONE))
    address = served.call(lambda: room.camera_address(3)) or ""
    for agent in ("Android", "iPhone"):
        page = browser.new_page(viewport=PHONE_SCREEN, user_agent=agent)
        page.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
        page.goto(address)
        shots.append(_shot(page, "Go on"))
    page = browser.new_page(viewport=PHONE_SCREEN)
    page.goto(address)
    return _side_by_side([*shots, _shot(page, "That looks good")])


def _save_the_pages(folder: Path) -> None:
    film = folder / "table.mjpeg"
    film.write_bytes(as_jpeg(photograph(cloth(), [Cube(480, 360, 20, 5)])) * FRAMES_A_SECOND)
    fake = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with Served(folder / "data") as served, sync_playwright() as playwright:
        flags = [*fake, f"--use-file-for-fake-video-capture={film}"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        _room(served, browser).save(PICTURES / "room.png", optimize=True)
        _phone_as_camera(served, browser).save(PICTURES / "phone-camera.png", optimize=True)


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
    _still("first-day", "choose-camera", on_a_laptop=True).save(PICTURES / "choose-camera.png", optimize=True)
    themes = [_still(*STILLS["give-and-take"], theme).resize(THEME_SIZE) for theme in THEMES]
    _side_by_side(themes).save(PICTURES / "themes.png", optimize=True)
    with tempfile.TemporaryDirectory() as folder:
        _save_the_pages(Path(folder))
    with (
        tempfile.TemporaryDirectory() as data,
        closing(Player(Path(data), camera=True, display=Display(WITH_VIRTUAL_TABLE))) as player,
    ):
        _save_film(_film(player), PICTURES / "turn.gif")
