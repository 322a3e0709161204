"""What would otherwise need a shell: the doctor's report, and the way out to a login."""

from collections.abc import Callable

from device.flows.choices import Choice, Option, confirm
from device.flows.console import Console
from device.flows.view import Emblem
from device.problem import Finding, Verdict
from device.wording import _


def open_report(console: Console, findings: Callable[[], list[Finding]]) -> None:
    """Show the doctor's findings, with the faults first."""
    signs = {Verdict.FAULT: "cross-out", Verdict.OK: "tick"}
    found = sorted((each for each in findings() if each.verdict in signs), key=lambda each: each.verdict is Verdict.OK)
    options = [Option(each.part, console.close, note=each.words, picture=Emblem(signs[each.verdict])) for each in found]
    has_a_fault = any(each.verdict is Verdict.FAULT for each in found)
    question = _("Something needs mending") if has_a_fault else _("All is well")
    console.open(Choice(console, _("Check-up"), question, lambda: options or [Option(_("Back"), console.close)]))


def confirm_stopping(console: Console, title: str, question: str, stop: Callable[[], object], note: str) -> None:
    """Ask before Umpire stops, with a warning if anything could not be saved and would be lost."""
    console.room.database.save()
    if console.room.database.trouble:
        note = _("What is not saved will be lost")
    confirm(console, title, question, stop, note)


def ask_to_leave_for_login(console: Console) -> None:
    note = _("It needs a keyboard. To come back, switch off and on")
    confirm_stopping(console, _("Settings"), _("Leave for a login?"), console.room.leave_for_login, note)
