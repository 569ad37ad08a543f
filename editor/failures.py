"""How the windows word an error."""

import errno
from pathlib import Path


def explain(error: Exception) -> str:
    """The file and the cause. Python would begin the system's errors with "[Errno 28]"."""
    if not (isinstance(error, OSError) and error.strerror):
        return str(error)
    if not isinstance(error.filename, str):
        return error.strerror
    folder = Path(error.filename).parent
    if error.errno == errno.ENOENT and not folder.exists():
        return f"{folder}: this folder is not there"
    return f"{error.filename}: {error.strerror}"
