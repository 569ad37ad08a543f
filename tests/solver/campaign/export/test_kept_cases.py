"""The cases in the user's cache folder."""

import os
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from tilewright.engine.kernel.cache import UNUSED_DAYS, sources_of
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import loaded
from tilewright.solver.campaign.export.conformance import keeping, suite
from tilewright.solver.campaign.export.conformance.search import Scene
from tilewright.solver.campaign.export.conformance.staging import painted
from tilewright.solver.watch import Watch

pytestmark = pytest.mark.all_cases


class Installation:
    """Its code is one file, and each `record` is as in a process of its own."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.played = folder / "cache" / "cases", monkeypatch, 0
        self.code = folder / "code" / "engine" / "rules.py"
        self.code.parent.mkdir(parents=True)
        self.code.write_text("one")
        monkeypatch.setattr(keeping, "_NAMESPACE", folder / "code")
        monkeypatch.setattr(keeping, "cache_root", lambda: folder / "cache")

    def forget(self):
        for each in (suite._kept, keeping._code_files, keeping._code_hash, keeping._prune):
            each.cache_clear()

    def scenes(self, book):
        self.played += 1
        return [Scene("a move", lambda dice: painted(dice, book), {"any": lambda _: True}, 1)]

    def record(self, book=CLASSIC, started_ago=-1):
        self.forget()
        self.monkeypatch.setattr(loaded, "AT", time.time() - started_ago)
        return suite._played(suite._part("some", book, self.scenes), "classic", Watch())


@pytest.fixture
def program(tmp_path, monkeypatch):
    yield (made := Installation(tmp_path, monkeypatch))
    made.forget()


def test_cases_are_recorded_once_for_each_rulebook_and_version_of_the_code(program):
    first = program.record()
    assert (program.record(), program.played) == (first, 1)
    dearer = replace(CLASSIC, scoring=replace(CLASSIC.scoring, tile=21))
    assert program.record(dearer) != first
    program.code.write_text("two")
    assert (program.record(), program.played) == (first, 3)


def test_a_frozen_program_is_known_by_its_executable(program, tmp_path, monkeypatch):
    program.record()  # which loads the compiled rules
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "program"))
    for version in ("one", "one", "two"):
        Path(sys.executable).write_bytes(version.encode())
        program.record()
    assert program.played == 3


def test_a_program_that_was_upgraded_as_it_ran_keeps_nothing(program):
    assert program.record(started_ago=60)
    assert not program.folder.exists()


@pytest.mark.parametrize(
    "tear", [lambda _: b"", lambda it: it[:-9], lambda it: it[:99] + bytes(9) + it[108:]]
)
def test_a_torn_file_is_recorded_again(program, tear):
    first = program.record()
    (file,) = program.folder.iterdir()
    file.write_bytes(tear(file.read_bytes()))
    assert (program.record(), program.record(), program.played) == (first, first, 2)


def test_a_cache_that_cannot_be_written_is_done_without(program):
    program.folder.parent.write_text("not a folder")
    assert program.record() == program.record() != []


def test_files_long_unused_go_when_another_comes(program):
    program.record()
    (old,) = program.folder.iterdir()
    (notes := program.folder / "notes.gz").touch()
    for file in (old, notes):
        os.utime(file, (0, time.time() - (UNUSED_DAYS + 1) * 24 * 3600))
    program.code.write_text("two")
    program.record()
    assert (old.exists(), notes.exists(), len([*program.folder.iterdir()])) == (False, True, 2)


def test_the_key_covers_all_the_code_that_the_cases_import():
    imported = {it.resolve() for it in sources_of(Path(suite.__file__))}
    assert imported <= {it.resolve() for it in keeping._code_files()}
