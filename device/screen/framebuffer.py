"""Draws straight into a Linux framebuffer."""

from pathlib import Path

from pygame import Surface

from device.problem import Problem, reason
from device.screen.displays import XRGB, Display
from device.storage.settings import Settings

RGB565 = (0xF800, 0x07E0, 0x001F, 0)
MASKS = {16: RGB565, 32: XRGB}


def _find(name: str, root: Path) -> Path:
    folders = sorted(root.glob("sys/class/graphics/fb[0-9]*"))
    if named := [folder for folder in folders if name.lower() in (folder / "name").read_text().lower()]:
        return named[-1]
    raise Problem(f"no framebuffer has {name!r} in its name; check the screen's overlay in config.txt")


class Framebuffer(Display):
    """An SPI screen, which is too slow for animation."""

    def __init__(self, settings: Settings, root: Path = Path("/")) -> None:
        facts = _find(settings.framebuffer, root)
        width, height = map(int, (facts / "virtual_size").read_text().split(","))
        self._stride, bits = (int((facts / fact).read_text()) for fact in ("stride", "bits_per_pixel"))
        if bits not in MASKS:
            raise Problem(f"the framebuffer has {bits} bits a pixel; set it to 16 or 32")
        self._device, self._native = root / "dev" / facts.name, Surface((width, height), 0, bits, MASKS[bits])
        super().__init__((width, height), settings.rotation)
        self.show()

    def show(self) -> None:
        self._native.blit(self._turned(), (0, 0))
        pixels, pitch = self._native.get_buffer().raw, self._native.get_pitch()
        rows = (pixels[start : start + min(pitch, self._stride)] for start in range(0, len(pixels), pitch))
        try:
            with self._device.open("r+b") as device:
                device.write(b"".join(row.ljust(self._stride, b"\0") for row in rows))
        except OSError as error:
            remedy = "add this user to the video group"
            raise Problem(f"{self._device} cannot be written: {reason(error)}; {remedy}") from error
