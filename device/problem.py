"""The one error that is meant for people rather than programmers, and what the doctor finds."""

import errno
from dataclasses import dataclass
from enum import StrEnum

from device.wording import _


class Problem(Exception):
    """Something that the user can put right. The message names the cause and, where there is one, the remedy."""


class Verdict(StrEnum):
    OK = "ok"
    FAULT = "FAULT"
    NOT_HERE = "--"


@dataclass(frozen=True)
class Finding:
    part: str
    verdict: Verdict
    words: str

    def __str__(self) -> str:
        return f"{self.verdict:6}{self.part:10}{self.words}"


def reason(error: OSError) -> str:
    if isinstance(error, FileExistsError):  # only making a folder raises it here
        return f"{error.filename} is a file, not a folder"
    seen_in_play = {
        errno.ENOSPC: _("no space left on device"),
        errno.EROFS: _("read-only file system"),
        errno.EACCES: _("permission denied"),
        errno.EIO: _("input/output error"),
        errno.EADDRINUSE: _("address already in use"),
    }
    return seen_in_play.get(error.errno or 0, (error.strerror or str(error)).lower())
