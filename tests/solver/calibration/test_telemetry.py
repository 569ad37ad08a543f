import tracemalloc

import openpyxl
import pytest

from tilewright.engine import Outcome
from tilewright.engine.mode import Mode
from tilewright.levels import attempts, save
from tilewright.levels.errors import FileError
from tilewright.levels.pack import load_pack
from tilewright.solver.calibration.columns import Column
from tilewright.solver.calibration.samples import gather
from tilewright.solver.calibration.telemetry import Results, read_telemetry
from tilewright.solver.watch import Cancelled, Watch

from support.attempts import DATA, won_attempt
from support.small_levels import COLLECT

FAULTS = DATA / "calibration"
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
                "1 of 6 rows cannot be true",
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
        ("level_id,level_name,won\n1,a,1\n", ["'level_id' and 'level_name' both"]),
        ("world,level,won\n1,2,1\n2,2,1\n", ["row 3: level '2' is in episodes '1' and '2'"]),
        ("episode,level,won\n3,1,1\n", ["the numbers seem to start again"]),
        ("level,plays,wins,extra_moves\n1,9,4,10\n", ["how many of the 4 wins took extra"]),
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


def read(path, **chosen):
    """Its results, its notes in one text, and the columns that were read."""
    layouts = []
    found = read_telemetry(path, None, {Column(k): v for k, v in chosen.items()}, layouts.append)
    return found.results, "\n".join(found.notes), layouts[0].read


def test_two_columns_for_the_level_are_not_guessed_between():
    path = FAULTS / "stage-min.csv"
    with pytest.raises(FileError, match="'stage' and 'level' both seem to hold the level"):
        read(path)
    assert read(path, level="LEVEL")[0][:2] == (Results("1", 100, 90), Results("2", 100, 50))
    results, notes, _ = read(path, level="stage")
    assert (results[0], "under 'level' were not read" in notes) == (Results("1", 300, 150), True)


def test_numbers_that_are_not_read_are_named_and_can_be_chosen():
    results, notes, columns = read(FAULTS / "rounds.csv")
    assert "'rounds' were not read, and each row was taken as one attempt" in notes
    assert (results[-1].attempts, Column.ATTEMPTS in columns) == (50, False)
    results, notes, columns = read(FAULTS / "rounds.csv", attempts="rounds")
    assert (results[-1].attempts, notes, columns[Column.ATTEMPTS]) == (350, "", "rounds")


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        (
            "Export\nStufe,Versuche,Siege\n1,4,2\n2,5,1\n",
            "level=Stufe attempts=Versuche wins=Siege",
        ),
        ("level,attempts,wins,rate\n1,4,0,0.5\n2,5,0,0.2\n", "win_rate=rate"),
        ("level,attempts,tries,wins\n1,9,4,2\n2,9,5,1\n", "attempts=tries"),
        ("level,attempt,won\n" + "1,1,1\n1,2,0\n" * 2 + "2,1,0\n" * 4 + "2,5,1\n", "attempts="),
        ("level,attempts,success (%)\n1,4,50\n2,5,20\n", ""),
        ("level,attempts (avg),plays,wins\n1,2,4,2\n2,5,5,1\n", ""),
        ("episode,level,attempts,wins\n1,1,4,2\n2,2,5,1\n", ""),
        ("level,attempts,wins,wins with extra moves\n1,4,3,1\n2,5,1,\n", ""),
        ("level,attempts,wins,bought\n1,4,4,2\n2,5,1,0\n", "extra_wins=bought"),
        ("level,plays,won,extra_moves\n1,3,2,0\n1,1,1,5\n2,4,0,5\n2,1,1,\n", ""),
        ("level,plays,won,used_extra_moves\n1,3,2,FALSE\n1,1,1,TRUE\n2,5,1,no\n", ""),
    ],
)
def test_columns_mean_what_they_are_chosen_or_headed_for(table, text, chosen):
    assert read(table(text), **dict(each.split("=") for each in chosen.split()))[0] == EXPECTED


def test_a_repeated_heading_is_chosen_by_its_column(table):
    path = table("level,attempts,wins,wins\n1,4,0,2\n2,5,0,1\n")
    assert read(path, wins="wins (column 4)")[0] == EXPECTED


def test_a_choice_that_cannot_hold_is_refused(table):
    path = table(BY_PLAYER)
    with pytest.raises(FileError, match="no column is headed 'tries'; there are 'player_id'"):
        gather([path], None, columns={Column.ATTEMPTS: "tries"})
    with pytest.raises(FileError, match="'dt' is chosen for more than one thing"):
        read(path, attempts="dt", wins="dt")


def test_a_few_impossible_rows_are_left_out_and_counted():
    results, notes, _ = read(FAULTS / "wins-above-attempts.csv")
    assert "left out 2 of 50 rows as impossible" in notes
    assert {result.attempts for result in results} == {40}


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_table_past_the_limit_is_refused_unread(tmp_path, end):
    (path := tmp_path / "long.csv").write_bytes(b"level,won" + (end + b"1,1") * 5_000_000)
    tracemalloc.start()
    with pytest.raises(FileError, match="it has 5,000,001 rows"):
        read_telemetry(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def test_an_attempt_log_brings_its_levels_and_counts_only_wins_within_the_budget(tmp_path):
    log = tmp_path / "attempts.jsonl"
    changes = ({}, {"outcome": Outcome.LOST}, {"extra_moves": 5}, {"mode": Mode.RELAXED})
    for number, change in enumerate(changes):
        attempts.append(won_attempt(COLLECT, id=str(number), **change), log)
    save(COLLECT, tmp_path / "pond.json")
    for pack in (None, load_pack(tmp_path)):
        found = gather([log, log], pack)
        (sample,) = found.samples
        assert (sample.level.board, sample.attempts, sample.wins) == (COLLECT.board, 3, 1)
        assert found.notes == [
            "counted as lost: 1 win with extra moves",
            "left out: 1 attempt outside Campaign mode",
        ]


def test_a_logs_damaged_lines_are_named():
    found = gather([FAULTS / "damaged.jsonl"], None)
    assert "left out as damaged: line 3, line 4" in found.notes[0]
    assert found.samples[0].attempts == 2


@pytest.mark.parametrize("before", ["", 'mpt": "torn"}\n'])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_log_is_known_whatever_its_name_and_the_order_of_its_keys(table, before, encoding):
    lines = (FAULTS / "key-order.jsonl").read_text("utf-8")
    (sample,) = gather([table(before + lines, encoding)], None).samples
    assert sample.attempts == len(lines.splitlines())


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
