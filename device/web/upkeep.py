"""The settings that the organiser may change, and the Wi-Fi network."""

from device import kit
from device.flows.menus.preferences import Preference, preferences
from device.flows.room import READ_AT_THE_START, Room
from device.kit.stands import camera_models
from device.settings.declared import checked
from device.system.wifi.state import Mode, house_network, in_words
from device.web.answers import confirmation, saved, unsaved, working
from device.wording import _
from rules import Illegal, values
from rules.values import Json

# Consent to keep pictures, and the switches of the page and the network, are given at the device.
FOR_PLAY = ("volume", "speed", "repeat_delay", "count_first", "sounds", "language", "theme", "drawings", "animations")
MAY_SET = (*FOR_PLAY, *READ_AT_THE_START)


def _preference_json(preference: Preference, room: Room) -> Json:
    now = getattr(room.settings.now, preference.key)
    options = preference.labels | {now: preference.label(room)}
    return {"key": preference.key, "name": preference.name, "now": now, "options": list(options.items())}


def _kit_choices(room: Room) -> Json:
    games = [(name, flow.title()) for name, flow in room.flows.items() if name in kit.PARTS]
    cameras = [(name, model.name) for name, model in camera_models().items()]
    return {"parts": [*games, (kit.BUILDING, _("Building the device"))], "cameras": cameras}


def feed(room: Room) -> Json:
    wifi = room.wifi.state if room.wifi else None
    return {
        "preferences": [_preference_json(each, room) for each in preferences(room) if each.key in MAY_SET],
        "kit": _kit_choices(room),
        "wifi": wifi and {"words": in_words(wifi), "may_join": wifi.mode is not Mode.OFF},
    }


def join_network(room: Room, request: Json) -> Json:
    house = house_network(str(request.get("name", "")), str(request.get("password", "")))
    if room.wifi is None:
        raise Illegal(_("This computer looks after its own Wi-Fi"))
    if not request.get("sure"):
        note = _(
            "This page will lose Umpire. Join the same network, and scan the code again. "
            "If Umpire cannot join, it is back on its own network within a minute."
        )
        return confirmation(request, _("Join {network}?", network=house.name), note, _("Yes, join it"))
    room.wifi.join(house)
    return working(_("Joining {network}", network=house.name))


def change_setting(room: Room, request: Json) -> Json:
    key = values.one_of(request.get("key"), "key", MAY_SET)
    room.change_setting(key, checked(key, request.get("value")))
    return unsaved(room.faults["settings"]) if "settings" in room.faults else saved(_("Saved"))
