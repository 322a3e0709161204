"""Finds the address at which phones reach this machine."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ifaddr import IP, Adapter

# Linux and macOS have short names, such as wlan0 and en0. Windows has a name and a description, such as "Wi-Fi" and
# "Intel(R) Wireless-AC 9560".
WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)
CABLE = re.compile(r"^e|ethernet", re.IGNORECASE)
VIRTUAL = re.compile(r"virtual|vpn|tunnel|\btap\b|wireguard|wintun|tailscale|zerotier|bluetooth", re.IGNORECASE)


def _rank(adapter: "Adapter", ip: "IP") -> tuple[bool, ...]:
    """Phones are on Wi-Fi, which may be the device's own. After that comes a cable, and last a bridge or a tunnel."""
    names = f"{ip.nice_name} {adapter.nice_name}"
    is_unreachable = IPv4Address(ip.ip).is_link_local
    return is_unreachable, bool(VIRTUAL.search(names)), not WIRELESS.search(names), not CABLE.search(names)


def local_name() -> str:
    """Avahi answers to this on a Pi, as Bonjour does on a Mac."""
    return f"{socket.gethostname().partition('.')[0]}.local"


def local_host() -> str:
    import ifaddr  # only now, so that it does not slow the start

    found: list[tuple[Adapter, IP]] = []
    with suppress(OSError):
        found = [(adapter, ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    if reachable := [(adapter, ip) for adapter, ip in found if not IPv4Address(ip.ip).is_loopback]:
        return str(min(reachable, key=lambda entry: _rank(*entry))[1].ip)
    return local_name()
