"""Chooses among ALSA's sound cards. Its own default is card 0, which on a Pi is the headphone socket or HDMI."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

ROOT = Path("/")
HEADPHONES = "Headphones"
HDMI = "vc4hdmi"  # how the names of a Pi's HDMI cards begin
VOLUME_CONTROLS = ("Master", "PCM", "Speaker", "Headphone")  # a card has one or two of these, or none
MIXER_SECONDS = 5  # the longest wait for amixer


class SoundCard(NamedTuple):
    name: str
    number: int
    is_usb: bool

    @property
    def device(self) -> str:
        """This form of the name converts to whatever rate and format the card needs."""
        return f"sysdefault:CARD={self.name}"

    def turn_up(self) -> None:
        """Unmute the card and set it to 0 dB. ALSA starts a card that it has not met before at -20 dB."""
        commands = "".join(f"sset {control} playback 0dB unmute\n" for control in VOLUME_CONTROLS)
        amixer = ["amixer", "--card", str(self.number), "--stdin"]  # which passes over controls that the card lacks
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(amixer, input=commands.encode(), capture_output=True, timeout=MIXER_SECONDS, check=False)


def owner_has_chosen() -> bool:
    return os.path.exists(ROOT / "etc/asound.conf")


def is_any_card_playing() -> bool:
    """An open card counts even in silence, until its stream breaks."""
    for status in ROOT.glob("proc/asound/card[0-9]*/pcm*p/sub*/status"):
        with suppress(OSError):
            if "state: RUNNING" in status.read_text("ascii"):
                return True
    return False


def _rank(card: SoundCard) -> tuple[bool, bool, bool, int]:
    """What somebody plugged in or wired up was meant to be heard. Then comes HDMI, which opens only with a screen
    that has sound. The headphone socket is last, since it opens with nothing in it."""
    return not card.is_usb, card.name == HEADPHONES, card.name.startswith(HDMI), card.number


def sound_cards() -> list[SoundCard]:
    """Return the cards that can play, the best first."""
    found = []
    for folder in ROOT.glob("sys/class/sound/card[0-9]*"):
        number = int(folder.name.removeprefix("card"))
        with suppress(OSError):  # it is being unplugged
            if any(ROOT.glob(f"dev/snd/pcmC{number}D*p")):
                is_usb = any(part.startswith("usb") for part in folder.resolve().parts)
                found.append(SoundCard((folder / "id").read_text("utf-8").strip(), number, is_usb))
    return sorted(found, key=_rank)
