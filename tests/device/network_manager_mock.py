"""python-dbusmock's NetworkManager, with what it leaves out: secrets, links that fail, and refusals.

It is a template, which Debian's own Python loads. Its parameters name the networks in range, with their passwords.
"""

import itertools

import dbus
import dbusmock
from dbusmock.templates import networkmanager as stock
from dbusmock.templates.networkmanager import *  # noqa: F403 - a template's methods are its module's names

SECURITY, ACTIVATING, ACTIVATED = "802-11-wireless-security", 1, 2
numbers = itertools.count()


def load(mock, parameters):
    stock.load(mock, parameters)
    stock.ConnectionGetSecrets = lambda self, name: {name: {"psk": self.settings[name]["psk"]}}

    def end(manager, radio):
        if (link := dbusmock.get_object(radio).Get(stock.DEVICE_IFACE, "ActiveConnection")) != "/":
            stock.RemoveActiveConnection(manager, radio, link)

    def activate(manager, profile, radio, point):
        end(manager, radio)
        settings = dbusmock.get_object(profile).settings
        wireless, password = settings["802-11-wireless"], settings.get(SECURITY, {}).get("psk", "")
        in_range = parameters.get("networks", {}).get(bytes(wireless["ssid"]).decode())
        works = wireless["mode"] == "ap" or in_range == password
        state = ACTIVATED if works else ACTIVATING
        link = stock.AddActiveConnection(manager, [radio], profile, point, str(next(numbers)), state)
        if not works and in_range is not None:  # a wrong password is refused, where an absent network is just silent
            end(manager, radio)
        return dbus.ObjectPath(link)

    def refuse(_settings):
        raise dbus.DBusException("Insufficient privileges", name=f"{stock.SETTINGS_IFACE}.PermissionDenied")

    dbusmock.get_object(stock.MANAGER_OBJ).activate_connection = activate
    if parameters.get("refusing"):
        dbusmock.get_object(stock.SETTINGS_OBJ).SettingsAddConnection = refuse
    if parameters.get("radio", True):
        stock.AddWiFiDevice(mock, "radio", "wlan0", stock.DeviceState.DISCONNECTED)
    stock.AddEthernetDevice(mock, "cable", "eth0", stock.DeviceState.DISCONNECTED)
