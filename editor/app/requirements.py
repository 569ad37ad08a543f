"""What Qt needs from the system. Without it Qt aborts the process, so look before starting it."""

import ctypes
import os
import sys
from collections.abc import Mapping

# Each library with the Debian and Ubuntu package that holds it.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_PLATFORM = {
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}
WITHOUT_A_WINDOW = "The commands that `tilewright --help` lists need no window."


def missing_for_qt(environ: Mapping[str, str] = os.environ) -> str:
    """What to install or set before a window can open; empty if nothing."""
    if sys.platform != "linux":
        return ""
    platform = environ.get("QT_QPA_PLATFORM", "").split(";")[0].split(":")[0]
    platform = platform or ("wayland" if environ.get("WAYLAND_DISPLAY") else "xcb")
    needed = _ALWAYS | _FOR_PLATFORM.get(platform, {})
    missing = {library: package for library, package in needed.items() if not _loads(library)}
    advice = []
    if missing:
        advice.append(
            f"Tilewright's window needs system libraries that are missing: {', '.join(missing)}.\n"
            f"On Debian or Ubuntu, install them with:\n\n"
            f"    sudo apt-get install {' '.join(missing.values())}\n"
        )
    if platform == "xcb" and not environ.get("DISPLAY"):
        advice.append(
            "There is no display to open a window on: DISPLAY is not set. Start Tilewright from a "
            "desktop, or without a screen install xvfb and xauth and use `xvfb-run tilewright`."
        )
    return "\n".join([*advice, WITHOUT_A_WINDOW]) if advice else ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
