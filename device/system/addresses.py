"""Finds the address at which phones reach this machine."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address

# Linux and macOS have short names, such as wlan0 and en0. Windows has a name and a description, such as "Wi-Fi" and
# "Intel(R) Wireless-AC 9560".
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
CABLE = re.compile(r"^e|ethernet", re.IGNORECASE)
VIRTUAL = re.compile(r"virtual|vpn|tunnel|\btap\b|wireguard|wintun|tailscale|zerotier|bluetooth", re.IGNORECASE)


def _rank(address: str, names: str) -> tuple[bool, ...]:
    """Return a key that sorts the best first: Wi-Fi, where phones are, then a cable, and last a bridge or a tunnel."""
    is_unreachable = IPv4Address(address).is_link_local
    return is_unreachable, bool(VIRTUAL.search(names)), not WIRELESS.search(names), not CABLE.search(names)


def local_name() -> str:
    """Return this machine's mDNS name, such as umpire.local, which Avahi serves on a Pi and Bonjour on a Mac."""
    return f"{socket.gethostname().partition('.')[0]}.local"


def local_host() -> str:
    import ifaddr  # only now, so that it does not slow the start

    found = []
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            found += [(str(ip.ip), f"{ip.nice_name} {adapter.nice_name}") for ip in adapter.ips if ip.is_IPv4]
    reachable = [(address, names) for address, names in found if not IPv4Address(address).is_loopback]
    return min(reachable, key=lambda entry: _rank(*entry))[0] if reachable else local_name()
