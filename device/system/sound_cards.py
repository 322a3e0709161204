"""Chooses among ALSA's sound cards. Its own default is card 0, which on a Pi is the headphone socket or HDMI."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

ROOT = Path("/")
HEADPHONES = "Headphones"
BUILT_IN = (HEADPHONES, "vc4hdmi")  # how the names of a Pi's own cards begin


@dataclass(frozen=True)
class SoundCard:
    name: str
    number: int
    is_usb: bool

    @property
    def device(self) -> str:
        """This form of the name converts to whatever rate and format the card needs."""
        return f"sysdefault:CARD={self.name}"


def owner_has_chosen() -> bool:
    return os.path.exists(ROOT / "etc/asound.conf")


def sound_cards() -> list[SoundCard]:
    """Return the cards that can play: first what somebody plugged in or wired up, since it was meant to be heard."""
    found = []
    for folder in ROOT.glob("sys/class/sound/card[0-9]*"):
        number = int(folder.name.removeprefix("card"))
        with suppress(OSError):  # it is being unplugged
            if any(ROOT.glob(f"dev/snd/pcmC{number}D*p")):
                is_usb = any(part.startswith("usb") for part in folder.resolve().parts)
                found.append(SoundCard((folder / "id").read_text("utf-8").strip(), number, is_usb))
    return sorted(found, key=lambda card: (not card.is_usb, card.name.startswith(BUILT_IN), card.number))
