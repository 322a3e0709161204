"""Knows whether this is a Raspberry Pi, and talks to systemd."""

import os
import socket
from contextlib import suppress
from pathlib import Path

SWITCH_OFF = 75
"""The exit status on which umpire.service powers the Pi off."""
LOG_IN = 76
"""The exit status on which it gives the screen to a login prompt."""


def pi_model() -> str | None:
    try:
        model = Path("/proc/device-tree/model").read_text().rstrip("\0")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def is_service() -> bool:
    return "NOTIFY_SOCKET" in os.environ and "STATE_DIRECTORY" in os.environ


def is_appliance() -> bool:
    """Say whether a camera and a screen of its own are expected here."""
    return bool(pi_model()) or is_service()


def has_the_right_time() -> bool:
    """Other computers keep the time while they are off. A Pi has it once the network has told it."""
    return not is_appliance() or os.path.exists("/run/systemd/timesync/synchronized")


def notify(state: str) -> None:
    """Tell systemd how Umpire is doing, if it is listening."""
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)
