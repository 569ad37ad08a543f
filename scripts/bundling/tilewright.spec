# PyInstaller's recipe. `bundling.build` runs it, once the program is staged.
from numba import _version
from PyInstaller.depend.bindepend import get_imports

from bundling import contents, licences
from bundling.places import FOLDER, HERE, PROJECT, STAGE, SYSTEM, WINDOWS_EDITOR, WORK

found = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(STAGE)],
    hiddenimports=list(contents.modules(STAGE)),
    excludes=contents.LEFT_OUT,
    # Compiled code is named for a hash of its sources and of Numba's version, so these are files.
    datas=[(str(STAGE), "."), (_version.__file__, "numba")],
    module_collection_mode={"tilewright": "py"},
)
if SYSTEM == "linux":
    found.exclude_system_libraries(contents.LINUX_LIBRARIES)
files = contents.trimmed(
    [*found.binaries, *found.datas], lambda file: [name for name, _ in get_imports(file)]
)

notices = WORK / "made" / "licences"
licences.gather([source or "" for _, source, _ in (*files, *found.pure, *found.scripts)], notices)
files += Tree(str(notices), "licences")

modules = PYZ(found.pure)


def program(name, console):
    icon = str(WORK / "made" / "tilewright.ico") if SYSTEM == "windows" else None
    return EXE(
        modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon
    )


programs = [program("tilewright", console=SYSTEM != "macos")]
if SYSTEM == "windows":
    programs.append(program(WINDOWS_EDITOR, console=False))
folder = COLLECT(*programs, files, name="loose" if SYSTEM == "macos" else FOLDER)
if SYSTEM == "macos":
    BUNDLE(
        folder,
        name="Tilewright.app",
        icon=str(WORK / "made" / "tilewright.icns"),
        bundle_identifier="org.tilewright.editor",
        version=PROJECT["version"],
        info_plist=contents.info_plist(PROJECT["version"]),
    )
