"""Finds the address at which phones reach this machine."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

import ifaddr


def _rank(adapter: str, address: IPv4Address) -> tuple[bool, bool, bool]:
    """Phones are on Wi-Fi, which may be the device's own. After that comes a cable, and last a bridge or a tunnel."""
    return address.is_link_local, not adapter.startswith("wl"), not adapter.startswith("e")


def local_name() -> str:
    """Avahi answers to this on a Pi, as Bonjour does on a Mac."""
    return f"{socket.gethostname().partition('.')[0]}.local"


def local_host() -> str:
    found: list[tuple[str, IPv4Address]] = []
    with suppress(OSError):
        found = [(card.name, IPv4Address(ip.ip)) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4]
    if reachable := [(name, address) for name, address in found if not address.is_loopback]:
        return str(min(reachable, key=lambda entry: _rank(*entry))[1])
    return local_name()
