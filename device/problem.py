"""The one error that is meant for people rather than programmers."""


class Problem(Exception):
    """Something that the user can put right. The message names the cause and, where there is one, the remedy."""


def reason(error: OSError) -> str:
    if isinstance(error, FileExistsError):  # only making a folder raises it here
        return f"{error.filename} is a file, not a folder"
    return (error.strerror or str(error)).lower()
