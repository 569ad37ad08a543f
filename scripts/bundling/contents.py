"""What goes into the bundle, and what is left out."""

import pkgutil
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path, PurePath

Entry = tuple[str, str, str]  # PyInstaller's: the name in the bundle, the source, and the kind

LEFT_OUT = [
    # The learning lab and the cluster.
    *("torch", "gymnasium", "sb3_contrib", "stable_baselines3", "tensorboard", "matplotlib"),
    *("filelock", "dask", "distributed"),
    # What the libraries would use if it were there.
    *("PIL", "scipy", "pandas", "lxml", "pytest", "setuptools", "pkg_resources", "distutils"),
    *("numba.tests", "numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool", "numpy.f2py"),
    *("PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtUiTools", "PySide6.QtTest"),
    # Of Python's own: other toolkits, networking, tools and jokes.
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "curses", "_curses", "readline"),
    *("_curses_panel", "ssl", "_ssl", "_hashlib", "sqlite3", "_sqlite3", "dbm", "_dbm", "_gdbm"),
    *("_uuid", "crypt", "_crypt", "nis", "lib2to3", "ensurepip", "venv", "pydoc_data"),
    *("shelve", "antigravity", "this"),
]

_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)"
    r"|(imageformats|iconengines)/(lib)?q(svg|jpeg|gif|webp)"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|platformthemes/libqxdgdesktopportal"
    r"|styles/|wayland-decoration-client/|wayland-shell-integration/libxdg-shell"
)
# Linux desktops have the rest, and their drivers and fonts need their own versions of it.
LINUX_LIBRARIES = [
    *(
        f"libxcb-{part}.so*"
        for part in ("cursor", "icccm", "image", "keysyms", "render-util", "util")
    ),
    *("libffi.so*", "libbz2.so*", "liblzma.so*", "libexpat.so*", "libmpdec.so*"),
]


def modules(stage: Path) -> Iterator[str]:
    """All of ours, since many are imported by name, and Python's for users' bots and formats."""
    for file in sorted((stage / "tilewright").rglob("*.py")):
        yield ".".join(file.relative_to(stage).with_suffix("").parts).removesuffix(".__init__")
    standard = sys.stdlib_module_names - {*LEFT_OUT}
    for spec in filter(None, (find_spec(name) for name in sorted(standard) if name[0] != "_")):
        parts = pkgutil.iter_modules(spec.submodule_search_locations or [], f"{spec.name}.")
        yield spec.name
        yield from (it.name for it in parts if not re.search(r"\.(_|test)", it.name))


def is_wanted(name: str) -> bool:
    qt = re.match(r"PySide6/(?:Qt/)?(plugins|translations)/(.*)", PurePath(name).as_posix())
    if qt:
        return qt[1] == "plugins" and bool(_QT_PLUGINS.match(qt[2]))
    return PurePath(name).name != "opengl32sw.dll"  # nothing here draws with OpenGL


def trimmed(entries: Iterable[Entry], needs: Callable[[str], Iterable[str]]) -> list[Entry]:
    """Without the unwanted, and the Qt libraries that only they need."""
    kept = [entry for entry in entries if is_wanted(entry[0])]
    binaries = {
        PurePath(name).name: source
        for name, source, kind in kept
        if kind in ("BINARY", "EXTENSION")
    }
    unused = {name for name in binaries if re.match(r"(lib)?Qt6", name)}
    waiting = [source for name, source in binaries.items() if name not in unused]
    while waiting:
        used = unused & {PurePath(name).name for name in needs(waiting.pop())}
        unused -= used
        waiting += [binaries[name] for name in used]
    return [entry for entry in kept if PurePath(entry[0]).name not in unused]


def info_plist(version: str) -> dict[str, object]:
    """Levels are plain JSON, so macOS offers Tilewright under Open With and takes over no type."""
    kinds = {
        "Level": ["public.json"],
        "Pack": ["public.folder", "public.zip-archive"],
        "Level to import": [
            *("public.plain-text", "public.xml", "public.yaml", "public.delimited-values-text"),
            "org.openxmlformats.spreadsheetml.sheet",
        ],
    }
    types = [{"CFBundleTypeName": name, "LSItemContentTypes": of} for name, of in kinds.items()]
    types += [{"CFBundleTypeName": "Tiled map", "CFBundleTypeExtensions": ["tmx", "tmj"]}]
    role = {"CFBundleTypeRole": "Editor", "LSHandlerRank": "Alternate"}
    return {
        "CFBundleVersion": version,
        "CFBundleDocumentTypes": [each | role for each in types],
        "LSApplicationCategoryType": "public.app-category.developer-tools",
        "NSHighResolutionCapable": True,
        "NSPrincipalClass": "NSApplication",
    }
