"""Draws straight into a Linux framebuffer."""

from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from device.problem import Problem, reason
from device.screen.displays import XRGB, Display, Size
from device.settings.declared import Settings

ROOT = Path("/")
RGB565 = (0xF800, 0x07E0, 0x001F, 0)  # the red, green, blue and alpha masks of a 16-bit pixel
MASKS = {16: RGB565, 32: XRGB}  # by the number of bits in a pixel


class _Mode(NamedTuple):
    size: Size
    stride: int  # bytes from one row to the next
    bits: int  # in each pixel


def _sysfs(folder: Path, name: str) -> str:
    try:
        return (folder / name).read_text("utf-8", "replace")
    except OSError as error:
        raise Problem(f"the framebuffer {folder.name} has gone; check the screen's cable") from error


def _find(name: str) -> Path:
    folders = sorted(ROOT.glob("sys/class/graphics/fb[0-9]*"))
    if named := [folder for folder in folders if name.lower() in _sysfs(folder, "name").lower()]:
        return named[-1]
    raise Problem(f"no framebuffer has {name!r} in its name; check the screen's overlay in config.txt")


def _mode(folder: Path) -> _Mode:
    width, height = map(int, _sysfs(folder, "virtual_size").split(","))
    mode = _Mode((width, height), int(_sysfs(folder, "stride")), int(_sysfs(folder, "bits_per_pixel")))
    if mode.bits not in MASKS:
        raise Problem(f"the framebuffer has {mode.bits} bits a pixel; set it to 16 or 32")
    return mode


class Framebuffer(Display):
    """An SPI screen, which is too slow for animation, and gives neither touches nor keys."""

    def __init__(self, settings: Settings) -> None:
        self._folder = _find(settings.framebuffer)
        self._device, self._mode = ROOT / "dev" / self._folder.name, _mode(self._folder)
        self._converted = Surface(self._mode.size, 0, self._mode.bits, MASKS[self._mode.bits])
        super().__init__(self._mode.size, settings.rotation)
        self.show()

    def show(self) -> None:
        # At boot the graphics driver replaces the firmware's framebuffer under the same name.
        if _mode(self._folder) != self._mode:
            raise Problem(f"the framebuffer {self._folder.name} has changed its mode")
        self._converted.blit(self._turned(), (0, 0))
        # pygame and the kernel each pad the rows in their own way.
        pixels, pitch, stride = self._converted.get_buffer().raw, self._converted.get_pitch(), self._mode.stride
        rows = (pixels[start : start + min(pitch, stride)] for start in range(0, len(pixels), pitch))
        try:
            with self._device.open("r+b") as device:
                device.write(b"".join(row.ljust(stride, b"\0") for row in rows))
        except OSError as error:
            remedy = "add this user to the video group"
            raise Problem(f"{self._device} cannot be written: {reason(error)}; {remedy}") from error
