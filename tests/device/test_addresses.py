import ifaddr
import pytest

from device.system.addresses import local_host

LOOPBACK, ONLY_IPV6 = {"lo": "127.0.0.1"}, {"wlan1": ("fe80::1", 0, 3)}


@pytest.mark.parametrize(
    ("adapters", "host"),
    [
        ({"docker0": "172.17.0.1", "eth0": "192.168.1.5"}, "192.168.1.5"),
        ({"eth0": "192.168.1.5", "wlan0": "10.42.0.1"}, "10.42.0.1"),
        ({"eth0": "192.168.1.5", "wlan0": "169.254.3.3"}, "192.168.1.5"),
        ({}, "umpire.local"),
    ],
)
def test_phones_are_given_the_address_that_they_can_reach(monkeypatch, adapters, host):
    cards = {**LOOPBACK, **ONLY_IPV6, **adapters}.items()
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in cards]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr("socket.gethostname", lambda: "umpire.lan")
    assert local_host() == host
