"""The one error that is meant for people rather than programmers."""

import errno

from device.wording import _


class Problem(Exception):
    """Something that the user can put right. The message names the cause and, where there is one, the remedy."""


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
