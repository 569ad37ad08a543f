"""Telling whether an exported zip still holds what was exported."""

import hashlib
from pathlib import Path

from tilewright.levels.errors import FileError, Problem
from tilewright.levels.export_manifest import MANIFEST, read_export_manifest
from tilewright.levels.limits import MAX_TABLE
from tilewright.levels.text.archives import open_archive
from tilewright.solver.watch import Watch


def check_export(path: Path, watch: Watch | None = None) -> None:
    """Raise FileError for files that were altered, lost or added. Other zips pass as they are."""
    watch = watch or Watch()
    with open_archive(path) as archive:
        if (manifest := read_export_manifest(archive, path)) is None:
            return
        names, listed = set(archive.names), manifest.get("sha256")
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
