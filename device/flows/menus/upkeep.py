"""What would otherwise need a shell: the doctor's report, the Wi-Fi country, and the way out to a login."""

from collections.abc import Callable

from device.flows.choices import Choice, Option, ask, confirm, notice, pick
from device.flows.console import Console
from device.flows.view import Emblem
from device.problem import Finding, Verdict
from device.system.wifi.countries import countries
from device.system.wifi.state import Radio
from device.wording import _


def open_report(console: Console, findings: Callable[[], list[Finding]]) -> None:
    """Faults come first."""
    signs = {Verdict.FAULT: "cross-out", Verdict.OK: "tick"}
    found = sorted((each for each in findings() if each.verdict in signs), key=lambda each: each.verdict is Verdict.OK)
    options = [Option(each.part, console.close, note=each.words, picture=Emblem(signs[each.verdict])) for each in found]
    question = (
        _("Something needs mending") if any(each.verdict is Verdict.FAULT for each in found) else _("All is well")
    )
    console.open(Choice(console, _("Check-up"), question, lambda: options or [Option(_("Back"), console.close)]))


def choose_country(console: Console, wifi: Radio) -> None:
    """There are too many for the arrows, so the first letter is asked first."""
    names, title, question = countries(), _("Wi-Fi"), _("Which country is this?")

    def among(letter: str) -> None:
        codes = [code for code, name in names.items() if name.startswith(letter)]
        pick(console, title, question, codes, None, wifi.set_country, names.__getitem__)

    if letters := sorted({name[0] for name in names.values()}):
        pick(console, title, _("Your country's first letter, in English"), letters, None, among)
    else:
        ask(console, title, question, [notice(_("Back"), _("The list of countries is missing"))])


def ask_to_leave_for_login(console: Console) -> None:
    note = _("It needs a keyboard. To come back, switch off and on")
    confirm(console, _("Settings"), _("Leave for a login?"), console.room.leave_for_login, note)
