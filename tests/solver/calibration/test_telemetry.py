from dataclasses import replace

import openpyxl
import pytest

from tilewright.engine import Outcome
from tilewright.levels import attempts, save
from tilewright.levels.errors import FileError
from tilewright.levels.pack import load_pack
from tilewright.levels.pack.manifest import Entry
from tilewright.solver.calibration.samples import AmbiguousNumbers, Numbering, gather
from tilewright.solver.calibration.telemetry import Results, read_telemetry
from tilewright.solver.watch import Cancelled, Watch

from support.attempts import attempt_at, won_attempt
from support.small_levels import COLLECT

BY_PLAYER = """player_id,dt,level,num_attempts,num_success
a,2026-03-01,1,3,1
b,2026-03-01,1,1,1
a,2026-03-02,2,4,0
b,2026-03-02,2,1,1
"""
EXPECTED = (Results("1", 4, 2), Results("2", 5, 1))


@pytest.fixture
def table(tmp_path):
    def write(text, encoding="utf-8"):
        path = tmp_path / "players.csv"
        path.write_bytes(text.encode(encoding))
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        BY_PLAYER,
        BY_PLAYER + "Total,,6,9,3\n",
        "March export\n\n" + BY_PLAYER.replace(",", ";").replace("\n", "\r\n"),
        "Level\tAttempts\tWins\n1\t4.0\t2\n2\t 5 \t1\nTotal\t9\t3\nExported on Monday\n",
        "wins,fails,Level ID\n2,2,1\n1,4,2\n",
        "level,attempts,losses\n1,4,2\nlevel,attempts,losses\n2,5,4\n",
        "level,plays,Win rate (%)\n1,4,50\n2,5,20\n",
        "level;plays;win_rate\n1;4;0,5\n2;5;20%\n",
        "level,won\n1,TRUE\n1,true\n1,0\n1,no\n2,1\n" + "2,lost\n" * 4,
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_ordinary_tables_read_the_same(table, text, encoding):
    assert read_telemetry(table(text, encoding)).results == EXPECTED


def test_a_workbook_adds_up_like_sheets_and_leaves_out_a_summary(tmp_path):
    book, rows = openpyxl.Workbook(), [line.split(",") for line in BY_PLAYER.splitlines()]
    sheets = {
        "Day 1": rows[:3],
        "Day 2": [rows[0], *rows[3:]],
        "Summary": [["level", "attempts", "wins"], [1, 4, 2]],
    }
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    book.save(tmp_path / "players.xlsx")
    telemetry = read_telemetry(tmp_path / "players.xlsx")
    assert telemetry.results == EXPECTED
    assert telemetry.notes == ("players.xlsx: sheet 'Summary' was not read",)


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (
            "level,attempts,wins\n1,4,5\n2,x,1\n3,4\n,4,1\n5,-1,0\n6,1,200,7\n",
            [
                "row 2: 5 wins in 4 attempts",
                "row 3: attempts: 'x' is not a number",
                "row 4: wins is empty",
                "row 5: the level is missing",
                "row 6: attempts: '-1' cannot be a count",
                "row 7: has 4 cells under 3 headings",
            ],
        ),
        ("level,attempts,num_sucess\n1,4,2\n", ["no wins column", "did you mean 'num_success'"]),
        ("level,num_atempts,wins\n1,4,1\n", ["did you mean 'num_attempts'"]),
        ("level,win_rate\n1,0.5\n", ["no attempts column"]),
        ("level,wins\n1,25\n", ["each row is one attempt"]),
        ("level,attempts,tries,wins\n1,4,5,2\n", ["'attempts' and 'tries' both"]),
        ("level,plays,win_rate\n1,4,0.5\n2,4,0.2\n3,4,1.5\n", ["row 4: win_rate: '1.5' is not"]),
        ("1,4,2\n", ["no row of headings"]),
        ("level,attempts,wins\n", ["no rows below"]),
    ],
)
def test_a_bad_table_names_every_place_and_cause(table, text, causes):
    with pytest.raises(FileError) as raised:
        read_telemetry(table(text))
    assert all(cause in str(raised.value) for cause in causes), raised.value


def test_repeated_rows_are_pointed_out(table):
    (note,) = read_telemetry(table(BY_PLAYER + "b,2026-03-02,2,1,1\n")).notes
    assert "row 6: counted, though the same as an earlier row" in note


def pack_of(folder, *stems):
    for stem in stems:
        save(replace(COLLECT, name=f"Name of {stem}"), folder / f"{stem}.json")
    return replace(load_pack(folder), entries=tuple(Entry(f"{stem}.json") for stem in stems))


def attempts_by_place(table, pack, *keys, numbering=None):
    rows = "".join(f"{key},{10 * number},1\n" for number, key in enumerate(keys, 1))
    found = gather([table("level,attempts,wins\n" + rows)], pack, numbering)
    return [sample.attempts for sample in found.samples]


@pytest.mark.parametrize(
    ("stems", "keys"),
    [
        (("pond", "hill"), ("2", "1")),
        (("pond", "hill"), ("HILL.json", "name of  pond")),
        (("01-pond", "02-hill"), ("Level 2", "001")),
        (("Level_101", "Level_102"), ("102", "101.0")),
        (("0", "1"), ("1", "0")),
    ],
)
def test_levels_are_found_by_file_name_or_number(table, tmp_path, stems, keys):
    assert attempts_by_place(table, pack_of(tmp_path, *stems), *keys) == [20, 10]


def test_ambiguous_numbers_are_not_guessed(table, tmp_path):
    pack = pack_of(tmp_path, "2", "1")
    with pytest.raises(AmbiguousNumbers):
        attempts_by_place(table, pack, 1, 2)
    assert attempts_by_place(table, pack, 1, 2, numbering=Numbering.FILE) == [20, 10]
    assert attempts_by_place(table, pack, 1, 2, numbering=Numbering.POSITION) == [10, 20]
    with pytest.raises(FileError, match="count from 0"):
        attempts_by_place(table, pack, 0, 1)


def test_unknown_levels_are_named(table, tmp_path):
    pack = pack_of(tmp_path, "pond")
    found = gather([table("level,attempts,wins\npond,4,1\nlake,4,1\n")], pack)
    assert found.notes == ["players.csv: not in the pack, so left out: 'lake'"]
    with pytest.raises(FileError, match=r"none of its levels \('lake'\)"):
        attempts_by_place(table, pack, "lake")
    with pytest.raises(FileError, match="give the pack"):
        attempts_by_place(table, None, "lake")


def test_an_attempt_log_brings_its_levels(tmp_path):
    log = tmp_path / "attempts.jsonl"
    won = won_attempt(COLLECT)
    attempts.append(won, log)
    attempts.append(
        attempt_at(COLLECT, id="b", route=won.route, times=won.times, outcome=Outcome.LOST), log
    )
    for pack in (None, pack_of(tmp_path, "pond")):
        (sample,) = gather([log, log], pack).samples
        assert (sample.level.board, sample.attempts, sample.wins) == (COLLECT.board, 2, 1)


def test_a_misspelt_heading_is_named_though_a_later_row_has_it_right(table):
    with pytest.raises(FileError, match=r"row 1.*num_atte"):
        read_telemetry(table("level,num_atte,numsuccess\nlevel,numattempts,success"))


@pytest.mark.parametrize("step", ["Reading row", "Counting row"])
def test_a_long_table_can_be_cancelled_part_way(table, step):
    heard = []

    def hear(_, words):
        if words.startswith(step):
            heard.append(words)
            watch.cancel()

    watch = Watch(hear)
    with pytest.raises(Cancelled):
        gather([table("level,won\n" + "1,1\n" * 5000)], None, watch=watch)
    assert len(heard) == 1
