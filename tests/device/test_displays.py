import os
import shutil

import pygame
import pytest

from device import diagnosis
from device.buttons.presses import Button
from device.clocks import SetClock
from device.problem import Problem
from device.screen import controls, framebuffer
from device.screen.displays import Display
from device.screen.framebuffer import Framebuffer
from device.screen.opening import open_display
from device.settings.declared import Settings


class Console:
    """A Pi with no desktop. Once KMS is ready, SDL's dummy driver stands in for it."""

    def __init__(self, root, init):
        self.root, self.clock, self.kms_is_ready, self._init = root, SetClock(), False, init

    def framebuffer(self, number=0, name="vc4drmfb", size="320,240", stride=640, bits=16):
        (folder := self.root / f"sys/class/graphics/fb{number}").mkdir(parents=True, exist_ok=True)
        for fact, value in {"name": name, "virtual_size": size, "stride": stride, "bits_per_pixel": bits}.items():
            (folder / fact).write_text(f"{value}\n")
        (device := self.root / f"dev/fb{number}").parent.mkdir(exist_ok=True)
        device.write_bytes(b"")
        return device

    def init(self):
        if os.environ["SDL_VIDEODRIVER"] == "kmsdrm" and not self.kms_is_ready:
            raise pygame.error("kmsdrm not available")
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        self._init()

    def open(self, **settings):
        return open_display(Settings(**settings), on_console=True, virtual_table=False, clock=self.clock)

    def wait(self, display, seconds):
        for _ in range(seconds):
            self.clock.now += 1
            display.events()


@pytest.fixture
def console(tmp_path, monkeypatch):
    console = Console(tmp_path / "root", pygame.display.init)
    monkeypatch.setattr(framebuffer, "ROOT", console.root)
    monkeypatch.setattr(pygame.display, "init", console.init)
    monkeypatch.setattr("device.system.board.pi_model", lambda: "Raspberry Pi 4")
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
    yield console
    pygame.display.quit()


@pytest.mark.parametrize(("rotation", "x", "y"), [(0, 0.1, 0.1), (90, 0.9, 0.1), (180, 0.9, 0.9), (270, 0.1, 0.9)])
def test_a_finger_presses_the_button_under_it_and_a_desktops_made_up_click_does_not(rotation, x, y):
    display, drawn = Display((800, 480), rotation), controls.Drawn(buttons=[(pygame.Rect(40, 40, 50, 50), Button.FIX)])
    events = [
        pygame.event.Event(pygame.FINGERDOWN, x=x, y=y),
        pygame.event.Event(pygame.FINGERDOWN, x=0.5, y=0.5),
        pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(800 * x, 480 * y), touch=True),
        pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(800 * x, 480 * y), touch=False),
    ]
    meanings = [controls.meaning(event, display, drawn) for event in events]
    assert meanings == [controls.Touch(Button.FIX), None, None, Button.FIX]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_framebuffer_gets_padded_rgb565_rows_turned_as_asked(console, rotation):
    device = console.framebuffer(0, "ili9486drmfb", "6,4", stride=16)
    console.framebuffer(1)
    display = Framebuffer(Settings(framebuffer="ili", rotation=rotation))
    display.surface.set_at(tuple(map(int, display.point((4.5, 1.5)))), (255, 0, 0))
    display.show()
    assert device.read_bytes() == bytes(16 + 8) + b"\x00\xf8" + bytes(6 + 32)
    with pytest.raises(Problem, match="no framebuffer has 'other'"):
        Framebuffer(Settings(framebuffer="other"))


def test_kms_that_failed_at_the_start_is_mentioned_and_taken_up_once_it_works(console, caplog):
    device = console.framebuffer()
    console.wait(display := console.open(), 100)
    assert ("touch and keys may not work" in display.warning, len(device.read_bytes())) == (True, 640 * 240)
    assert len(caplog.messages) == 1
    console.kms_is_ready = True
    console.wait(display, 15)
    pygame.event.post(pygame.event.Event(pygame.FINGERDOWN, x=0.5, y=0.5))
    assert pygame.FINGERDOWN in [event.type for event in display.events()]
    assert (display.warning, display.surface.get_size()) == ("", pygame.display.get_surface().get_size())


def test_a_framebuffer_whose_mode_changes_is_drawn_in_the_new_one(console):
    console.framebuffer()
    display = console.open(screen="framebuffer")
    device = console.framebuffer(size="800,480", stride=3200, bits=32)
    display.show()
    assert (display.surface.get_size(), len(device.read_bytes()), display.warning) == ((800, 480), 3200 * 480, "")


def test_a_screen_may_be_absent_come_late_and_go_again(console):
    display = console.open(screen="framebuffer")
    assert (display.is_dark, "no screen" in display.warning) == (True, True)
    console.framebuffer()
    console.wait(display, 2)
    assert (display.is_dark, display.warning, display.surface.get_size()) == (False, "", (320, 240))
    shutil.rmtree(console.root)
    display.show()
    assert display.is_dark


def test_a_device_that_is_meant_to_have_no_screen_is_not_warned(console):
    assert console.open(screen="none").warning == ""


def test_the_doctor_objects_to_the_fallback(console, data):
    console.framebuffer()
    with pytest.raises(Problem, match=r"kmsdrm not available.*without touch or keys"):
        diagnosis.Checks(data).screen()
