"""A table's data goes to the level that it means, or to none."""

from dataclasses import replace
from pathlib import Path

import pytest

from tilewright.levels import save
from tilewright.levels.errors import FileError
from tilewright.levels.pack import load_pack
from tilewright.levels.pack.manifest import Entry
from tilewright.solver.calibration.naming import AmbiguousNumbers, Names, Numbering
from tilewright.solver.calibration.samples import gather

from support.attempts import DATA
from support.small_levels import COLLECT


def meant(stems, labels, numbering=None, names=None):
    """The stems that each label leads to."""
    stems, labels = stems.split(), labels.split(",")
    found = Names([f"{stem}.json" for stem in stems], names or [""] * len(stems))
    numbering = numbering or found.numbering(Path("t.csv"), labels)
    return ",".join("|".join(stems[at] for at in found.places(one, numbering)) for one in labels)


@pytest.mark.parametrize(
    ("stems", "labels", "expected"),
    [
        ("pond hill", "2,1,HILL.json", "hill,pond,hill"),
        ("01-pond 02-hill", "Level 2,001,#2,L01", "02-hill,01-pond,02-hill,01-pond"),
        ("Level_101 Level_102", "102,101.0", "Level_102,Level_101"),
        ("Level_101 Level_102", "2,1", "Level_102,Level_101"),
        ("0 1", "1,0", "1,0"),
        ("1 2", "-1,2", ",2"),
        ("1 2 4", "1,2,4", "1,2,4"),
        ("1 2 pond 4", "1,3,4", "1,pond,4"),
        ("level_2 level_1", "level_1,level_2", "level_1,level_2"),
        ("01 02 02b", "1,2,02b", "01,02,02b"),
        ("level-999 level-1000", "1000,999", "level-1000,level-999"),
        ("saga-0041 saga-0042", "42,41", "saga-0042,saga-0041"),
        ("level-7-k3x9 level-8-1234", "8,7", "level-8-1234,level-7-k3x9"),
        ("meadow-k3x9 hill-1abc pond-0002", "1,2,3", "meadow-k3x9,hill-1abc,pond-0002"),
        ("meadow-k7x9 meadow-k8x1", "7,8", ","),
    ],
)
def test_levels_are_found_by_file_or_number(stems, labels, expected):
    assert meant(stems, labels) == expected


@pytest.mark.parametrize(
    ("stems", "labels", "by_file", "by_position"),
    [
        ("2 1", "1,2", "1,2", "2,1"),
        ("01 01b 02", "1,2", "01,02", "01,01b"),
        ("1 bonus 2", "1,2", "1,2", "1,bonus"),
        ("1 2 bonus 5", "1,2,3", "1,2,", "1,2,bonus"),
        ("0 1 2", "1,2,3", "1,2,", "0,1,2"),
        ("1 2-k3x9 2-ab12", "1,2", "1,2-k3x9|2-ab12", "1,2-k3x9"),
        ("2 meadow-k1x9-copy 3", "1,2", ",2", "2,meadow-k1x9-copy"),
    ],
)
def test_numbers_that_could_mean_two_levels_are_asked_about(stems, labels, by_file, by_position):
    with pytest.raises(AmbiguousNumbers) as raised:
        meant(stems, labels)
    assert raised.value.ways == [Numbering.FILE, Numbering.POSITION]
    assert meant(stems, labels, Numbering.FILE) == by_file
    assert meant(stems, labels, Numbering.POSITION) == by_position


def test_a_name_is_used_unless_something_contradicts_it():
    assert meant("a b", "the  POND,a", names=["Hill", "The Pond"]) == "b,a"
    assert meant("a b", "b", names=["B", "A"]) == "a|b"
    assert meant("a b", "Level 32,31", names=["Level 31", "Level 32"]) == "b,a"
    swapped = ["Level 2", "Level 1"]
    with pytest.raises(AmbiguousNumbers, match=r"'a\.json' by position, and 'b\.json' by name"):
        meant("a b", "Level 1", names=swapped)
    assert meant("a b", "Level 1", Numbering.NAME, swapped) == "b"


def test_numbers_from_0_are_not_moved_up():
    with pytest.raises(FileError, match="count from 0"):
        meant("pond hill", "0,1")


def pack_of(folder, *stems):
    for stem in stems:
        save(COLLECT, folder / f"{stem}.json")
    return replace(load_pack(folder), entries=tuple(Entry(f"{stem}.json") for stem in stems))


def test_a_bonus_level_does_not_take_its_neighbours_data(tmp_path):
    stems = sorted(["03b", *(f"{number:02}" for number in range(1, 13))])
    pack, table = pack_of(tmp_path, *stems), DATA / "calibration" / "plain.csv"
    with pytest.raises(AmbiguousNumbers, match=r"level 4 is '04\.json' by file, and '03b\.json'"):
        gather([table], pack)
    samples = gather([table], pack, Numbering.FILE).samples
    assert [(one.file, one.wins) for one in samples[2:5]] == [
        ("03.json", 903),
        ("03b.json", 0),
        ("04.json", 859),
    ]


def test_what_has_no_one_level_is_left_out_and_named(tmp_path):
    pack, table = pack_of(tmp_path, "1", "2-pond", "2-hill", "3", "4"), tmp_path / "t.csv"
    (tmp_path / "3.json").write_text("{")
    table.write_text("level,attempts,wins\n1,10,1\n2,20,1\n3,30,1\n4,40,1\nlake,50,1\n")
    found = gather([table], pack, Numbering.FILE)
    assert [one.attempts for one in found.samples] == [10, 0, 0, 40]
    torn, unknown, shared = found.notes
    assert torn.startswith("3.json was left out")
    assert unknown == "t.csv: not in the pack, so left out: 'lake'"
    assert shared.endswith("'2' (2-pond.json, 2-hill.json)")

    table.write_text("level,attempts,wins\nlake,4,1\n")
    with pytest.raises(FileError, match=r"none of its levels \('lake'\)"):
        gather([table], pack)
    with pytest.raises(FileError, match="give the pack"):
        gather([table], None)


def test_all_tables_are_numbered_alike(tmp_path):
    pack, tables = pack_of(tmp_path, "2", "3"), [tmp_path / "a.csv", tmp_path / "b.csv"]
    for table, number in zip(tables, (1, 3), strict=True):
        table.write_text(f"level,attempts,wins\n{number},10,1\n")
    with pytest.raises(AmbiguousNumbers):
        gather(tables, pack)
