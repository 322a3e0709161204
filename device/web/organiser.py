"""The organiser's page: what it is told, and the requests that it may make."""

from collections.abc import Callable

from device.flows.room import Room
from device.flows.table import Table
from device.flows.view import View
from device.web import afternoon, members, upkeep
from device.web.answers import unsaved
from device.web.results import person_json
from device.wording import _
from rules import values
from rules.values import Json

ACTIONS: dict[str, Callable[[Room, Json], Json]] = {
    "time": afternoon.tell_time,
    "same afternoon": afternoon.same_afternoon,
    "arrive": afternoon.arrive,
    "leave": afternoon.leave,
    "seat": afternoon.seat,
    "seat everyone": afternoon.seat_everyone,
    "empty": afternoon.empty,
    "sticker": afternoon.sticker,
    "end": afternoon.end,
    "open file": members.open_file,
    "preview": members.preview,
    "add": members.add,
    "rename": members.rename,
    "retire": members.retire,
    "remove": members.remove,
    "setting": upkeep.change_setting,
    "join": upkeep.join_network,
}
OF_THIS_AFTERNOON = ("arrive", "seat", "seat everyone", "sticker")  # these first ask if it is the same afternoon


class Organiser:
    def __init__(self, room: Room, view_of: Callable[[Table], View]) -> None:
        self._room, self._view_of = room, view_of

    def feed(self) -> Json:
        room = self._room
        return {
            **afternoon.feed(room, self._view_of),
            **upkeep.feed(room),
            "members": [person_json(person) for person in room.people.members],
            "name_changes": room.name_changes,
            "run": room.database.run,
            "games_played": room.games.count_results(),
        }

    def change(self, request: Json) -> Json:
        action = values.one_of(request.get("action"), "action", ACTIONS)
        is_of_this_afternoon = action in OF_THIS_AFTERNOON or request.get("here")
        if is_of_this_afternoon and (question := afternoon.ask_if_the_same(self._room)):
            return question
        answer = ACTIONS[action](self._room, request)
        is_only_in_memory = self._room.database.trouble is not None and action != "setting"  # those have their own file
        if answer["outcome"] == "saved" and is_only_in_memory:
            return unsaved(_("Done, but not saved: the memory card cannot be written to. Leave Umpire switched on"))
        return answer
