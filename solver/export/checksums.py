"""Telling whether an exported zip still holds what was exported."""

import hashlib
from pathlib import Path

from tilewright.levels.errors import FileError, NewerVersion, Problem
from tilewright.levels.limits import MAX_TABLE
from tilewright.levels.text.archives import open_archive
from tilewright.levels.text.tolerant_json import parse_json
from tilewright.solver.watch import Watch

MANIFEST = "manifest.json"
FORMAT = 1


def check_export(path: Path, watch: Watch | None = None) -> None:
    """Raise FileError for files that were altered, lost or added. Other zips pass as they are."""
    watch = watch or Watch()
    with open_archive(path) as archive:
        names = set(archive.names)
        if MANIFEST not in names:
            return
        manifest = parse_json(archive.read(MANIFEST, MAX_TABLE), f"{path}/{MANIFEST}")
        if not isinstance(manifest, dict) or "export_format" not in manifest:
            return
        version, listed = manifest["export_format"], manifest.get("sha256")
        if isinstance(version, int) and version > FORMAT:
            raise NewerVersion(path, "it was exported by a newer Tilewright; update to open it")
        if not isinstance(listed, dict):
            raise FileError.at(path, MANIFEST, "its list of checksums is missing")
        added = sorted(names - set(listed) - {MANIFEST})
        problems = [Problem(name, "it was added after the export") for name in added]
        for done, (name, checksum) in enumerate(listed.items()):
            watch.report(done / len(listed), "Comparing checksums")
            if name not in names:
                problems.append(Problem(name, "it is missing"))
            elif hashlib.sha256(archive.read(name, MAX_TABLE)).hexdigest() != checksum:
                problems.append(Problem(name, "it was altered after the export"))
    if problems:
        raise FileError(path, problems)
