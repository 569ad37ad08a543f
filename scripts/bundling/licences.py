"""The licences of everything in the bundle, gathered into one folder."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from bundling.places import HERE, ROOT

# The description and the bill of materials hold notices too: of the fonts, and of Qt's parts.
_NOTICE = re.compile(r"\.dist-info/(METADATA|licenses/.*|sboms/.*\.spdx|(LICEN[CS]E|COPYING).*)")
_INDEX = """\
Tilewright is under the MIT licence, in Tilewright.txt. It comes with the programs below, and the
folder of each holds its licence and notices.

Qt and Qt for Python (PySide6, shiboken6) are copyright The Qt Company Ltd. and others, and are used
under the GNU Lesser General Public License, version 3: see LGPL-3.0.txt and GPL-3.0.txt. They are
unchanged shared libraries, which you may replace with your own builds. Their source is at
https://download.qt.io/official_releases/qt/ and https://download.qt.io/official_releases/QtForPython/.

QtAwesome's METADATA names the licence of each icon font: see also OFL-1.1.txt and Apache-2.0.txt.

"""


def _packages(sources: set[Path], folder: Path) -> Iterable[str]:
    for package in metadata.distributions():
        files = {file: Path(str(file.locate())) for file in package.files or ()}
        if package.name != "tilewright" and not sources.isdisjoint(files.values()):
            for file, source in files.items():
                if notice := _NOTICE.search(file.as_posix()):
                    _copy(source, folder / package.name / notice[1].removeprefix("licenses/"))
            yield f"{package.name} {package.version}"


def _python(folder: Path) -> str:
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    found = [file for place in places for file in place.glob("LICENSE*.txt")]
    if not found:
        sys.exit(f"This Python has no LICENSE.txt in {places[0]} or {places[1]}.")
    _copy(found[0], folder / "Python" / "LICENSE.txt")
    return f"Python {platform.python_version()}"


def _system_libraries(sources: set[Path], folder: Path) -> Iterable[str]:
    """Those that Linux's bundle takes from the machine that builds it."""
    for file in sorted(sources):
        if file.parts[1] in ("lib", "lib64", "usr") and re.match(r"lib.*\.so", file.name):
            if notices := _notices_of(file):
                for notice in notices:
                    _copy(notice, folder / file.name.partition(".")[0] / notice.name)
                yield file.name
            elif not (file.name.startswith("libpython") or "site-packages" in file.parts):
                print(f"warning: add the licence of {file} to the bundle by hand")


def _notices_of(library: Path) -> list[Path]:
    def ask(*command: str) -> list[str]:
        if not shutil.which(command[0]):
            return []
        return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()

    owners = [line.partition(":")[0] for line in ask("dpkg", "--search", f"*/{library.name}")]
    found = [f"/usr/share/doc/{owner}/copyright" for owner in owners]
    found = found or ask("rpm", "--query", "--licensefiles", "--file", str(library))
    return [Path(name) for name in found if Path(name).is_file()]


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def gather(bundled: Iterable[str], folder: Path) -> None:
    """`bundled` is the source of each file and module that goes into the bundle."""
    sources = {Path(name) for name in bundled if Path(name).is_absolute()}
    shutil.copytree(HERE / "licences", folder)
    _copy(ROOT / "LICENSE", folder / "Tilewright.txt")
    parts = {_python(folder), *_packages(sources, folder), *_system_libraries(sources, folder)}
    listed = "".join(f"{part}\n" for part in sorted(parts, key=str.lower))
    (folder / "README.txt").write_text(_INDEX + listed, encoding="utf-8")
