"""Reading the manifest of an exported zip. solver.export.archive writes it."""

from typing import Any

from tilewright.levels.errors import Source
from tilewright.levels.limits import MAX_TABLE
from tilewright.levels.text.archives import Archive
from tilewright.levels.text.records import check_version
from tilewright.levels.text.tolerant_json import parse_json

MANIFEST = "manifest.json"
# A pack with no rulebook is written as 1.
FORMAT = 2


def read_export_manifest(archive: Archive, source: Source) -> dict[str, Any] | None:
    """None for a zip that is no export. Raises FileError for a damaged or a newer one."""
    if MANIFEST not in archive.names:
        return None
    manifest = parse_json(archive.read(MANIFEST, MAX_TABLE), f"{source}/{MANIFEST}")
    if not isinstance(manifest, dict) or "export_format" not in manifest:
        return None
    check_version(manifest, source, FORMAT, "export_format")
    return manifest
