"""Writing a rulebook together with the levels that it changes."""

import os
from dataclasses import replace

import pytest

from tilewright.editor.frame.documents.refitting import write_files
from tilewright.engine import Cell, Level, Placed, place
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels import load, load_rulebook, save, save_rulebook
from tilewright.levels.catalogue import catalogue
from tilewright.levels.rulebook_file import pack_rulebook_path
from tilewright.solver.watch import Cancelled, Watch


def holding(names, path):
    book = replace(CLASSIC.with_elements(*(catalogue()[it] for it in names)), path=path)
    painted = (Placed(it, Cell(1, 1)) for it in names)
    return place(Level(("????",) * 4, 5, rulebook=book), *painted)


@pytest.mark.parametrize("stop_after", [None, 1, 3])
@pytest.mark.parametrize(
    ("old", "new"), [(["bubble"], []), ([], ["bubble"]), (["bubble"], ["timer"])], ids=str
)
def test_every_level_opens_after_each_write(tmp_path, monkeypatch, old, new, stop_after):
    path, files = pack_rulebook_path(tmp_path), [tmp_path / "a.json", tmp_path / "b.json"]
    before, after = holding(old, path), holding(new, path)
    save_rulebook(before.rulebook, path)
    for file in files:
        save(before, file)
    originals, seen, put = [it.read_bytes() for it in files], [], os.replace

    def put_and_look(*paths):
        put(*paths)
        seen.append({load(it).placed for it in files})

    def stop(*_):
        if stop_after and len(seen) >= stop_after:
            raise Cancelled

    monkeypatch.setattr(os, "replace", put_and_look)
    given = path, before.rulebook, after.rulebook, dict.fromkeys(files, (before, after))
    try:
        write_files(*given, Watch(stop))
    except Cancelled:
        assert [it.read_bytes() for it in files] == originals
        assert load_rulebook(path) == before.rulebook
    else:
        assert stop_after != 1
        assert [(load(it), load(it).rulebook.path) for it in files] == [(after, path)] * 2
    assert {before.placed, after.placed} in seen or stop_after
