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


def test_on_windows_the_real_wifi_wins_over_what_is_listed_before_it(monkeypatch):
    """ifaddr names an adapter by its GUID there. Its description and each address's name are the readable ones."""
    listed = [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.0.1"),
        ("TAP-Windows Adapter V9", "Ethernet 2", "10.8.0.6"),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "LAN-Verbindung* 1", "192.168.137.1"),
        ("Realtek PCIe GbE Family Controller", "Ethernet", "192.168.2.9"),
        ("MediaTek MT7921 Card", "WLAN", "192.168.1.5"),
    ]
    found = [ifaddr.Adapter("{E1A2}", about, [ifaddr.IP(address, 24, name)]) for about, name, address in listed]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert local_host() == "192.168.1.5"
    found.pop()
    assert local_host() == "192.168.2.9"
