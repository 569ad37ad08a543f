import errno
import os
import stat

import pytest

from tilewright.levels import load_pack
from tilewright.levels.atomic import open_atomic, sweep_drafts, write_atomic

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and permissions")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "a.json"
    path.write_bytes(b"old")
    return path


def test_a_full_disk_leaves_the_old_file_and_no_litter(old, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*a\.json"):
        write_atomic(old, "new")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


def test_a_write_under_way_is_not_seen(old):
    with open_atomic(old) as stream:
        stream.write(b"new")
        stream.flush()
        assert old.read_bytes() == b"old"
        assert [entry.file for entry in load_pack(old.parent).entries] == ["a.json"]
    assert old.read_bytes() == b"new"


def test_only_abandoned_drafts_are_swept(old):
    abandoned = old.with_name(".1234.tilewright-tmp")
    abandoned.touch()
    for path in (abandoned, old):
        os.utime(path, (0, 0))
    with open_atomic(old.with_name("b.json")):
        sweep_drafts(old.parent)
    assert sorted(path.name for path in old.parent.iterdir()) == ["a.json", "b.json"]


@posix_only
def test_permissions_and_links_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link.json")
    link.symlink_to(old)
    write_atomic(link, "é")
    assert link.is_symlink()
    assert old.read_bytes() == "é".encode()
    assert stat.S_IMODE(old.stat().st_mode) == 0o640


def test_a_read_only_file_is_refused(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # permissions do not bind an administrator
    with pytest.raises(PermissionError, match="read-only"):
        write_atomic(old, "new")
    assert old.read_bytes() == b"old"
