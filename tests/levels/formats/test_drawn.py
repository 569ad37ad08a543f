import io

import openpyxl
import pytest

from tilewright.engine.level import Goal, Objective
from tilewright.levels.formats import read_data, read_grid

from support.files import read, refusal, sample, warned

BOARD = ("GTTV", "TGRR", "RRVR", "VGTG")
TIGHT = "\n".join(BOARD)


def joined(mark, before="", after=""):
    return "\n".join(before + mark.join(row) + after for row in BOARD)


def numbered(mark, label=""):
    return "\n".join(mark.join([f"{label}{n}", *row]) for n, row in enumerate(BOARD, 1))


@pytest.mark.parametrize(
    "text",
    [
        TIGHT,
        TIGHT.lower(),
        *(joined(mark) for mark in (" ", "  ", "\t", ",", ";", ", ", "\u00a0")),
        joined("", "\t", ","),
        joined(",", ",,", ",,"),
        joined('","', '"', '"'),
        joined("", '  "', '",'),
        joined(" | ", "| ", " |"),
        "sep=;\n" + joined(";"),
        f"```\n{TIGHT}\n```",
        *(
            f"{title}\n{TIGHT}"
            for title in ("Level 1", "LEVEL 1", "Pond", "POND", "# my board", "Time for tea")
        ),
        *(
            f"{title},,,\n,,,\n{joined(',')}"
            for title in ("Level 1", "Toby", "TOP", "Jelly ring 2", "Title")
        ),
        "Level,1,,\n" + joined(","),
        TIGHT + "\nDrawn on Tuesday",
        "  c1 c2 c3 c4\n" + numbered(" ", "r"),
        ",1,2,3,4\n" + numbered(","),
        "\tA\tB\tC\tD\n" + numbered("\t"),
        joined(",").replace("R", "Red").replace("V", "violet"),
        joined(",").replace("\n", ",,too hard\n", 1),
    ],
)
def test_a_board_however_it_is_drawn(text):
    level = read(text).level
    assert (level.board, level.kinds) == (BOARD, "RGTV")


def test_the_samples():
    level = read(sample("board.txt")).level
    assert level.board == ("GTTV?", "TGRR.", "RRVR*", "VGTG2")
    assert (level.name, level.moves) == ("Café corner", 12)
    assert level.objectives == (Objective(Goal.COLLECT, 6, "R"),)
    assert read(sample("board.csv")).level == level


@pytest.mark.parametrize(
    "board", [("ABC", "BCA", "CAB", "ABC"), ("...", "???", "###"), ("123", "???", "???")]
)
@pytest.mark.parametrize("mark", ["", " ", ","])
def test_rows_that_look_like_something_else(board, mark):
    assert read("\n".join(map(mark.join, board))).level.board == board


@pytest.mark.parametrize(
    "row", ["moves 12", "Moves: 12", "MOVES=12", "12 moves", "moves;12;;", "moves\t12.0"]
)
def test_moves(row):
    assert read(f"{row}\n{TIGHT}").level.moves == 12


@pytest.mark.parametrize(
    ("row", "objectives"),
    [
        ("goal collect R 6", [(Goal.COLLECT, 6, "R")]),
        ("Goal: 6 red", [(Goal.COLLECT, 6, "R")]),
        ("goal,r,6", [(Goal.COLLECT, 6, "R")]),
        ("collect 6 R", [(Goal.COLLECT, 6, "R")]),
        ("collect,R,6", [(Goal.COLLECT, 6, "R")]),
        ("score 1,500", [(Goal.SCORE, 1500)]),
        ("cores: 2", [(Goal.CORES, 2)]),
        ("goal clear all jelly", [(Goal.JELLY,)]),
        ("goals: R 6, G 9, jelly", [(Goal.COLLECT, 6, "R"), (Goal.COLLECT, 9, "G"), (Goal.JELLY,)]),
        ("goals: jelly, 6 R", [(Goal.JELLY,), (Goal.COLLECT, 6, "R")]),
    ],
)
def test_goals(row, objectives):
    assert read(f"{TIGHT}\n{row}").level.objectives == tuple(Objective(*one) for one in objectives)


def test_what_is_assumed_or_left_out_is_said():
    result = read("Pond\nR,,?\n?,?\nG,B,?\nby Tuesday")
    assert (result.level.name, result.level.board) == ("Pond", ("R.?", "??.", "GB?"))
    for words in (
        ["'Pond'"],
        ["holes", "r1c2, r2c3"],
        ["by Tuesday"],
        ["20 moves"],
        ["No goal"],
        ["ROYGBP"],
    ):
        assert warned(result, *words)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TIGHT + "\nVGT", "row 5: 'VGT' has 3 cells"),
        ("GTT\n" + TIGHT, "row 1: 'GTT' has 3 cells"),
        (TIGHT + "\nVG!G", "r5c3: '!' is not a cell"),
        (TIGHT + "\nmovse 12", "line 5: 'movse' is unknown; did you mean 'moves'?"),
        (TIGHT + "\nmoves many", "line 5: 'many' is not a number"),
        (TIGHT + "\nmoves 3\nmoves 4", "given twice"),
        (TIGHT + "\ngoal win 3", "'win' is not a goal"),
        (joined(",").replace("V", "VV", 1), "row 1, r1c4: 'VV' is not a piece"),
        ("1 2 3 4\n2 3 4 1\n1 1 3 2\n4 3 2 1", "only numbers"),
        ("0,1,1\n6,2,1\n1,1,3", "only numbers"),
        ("Dear team,\nthe build is late.\nSorry!", "no board was found"),
        pytest.param("R\n" * 600_000, "the limit for such a file is 1 MB", id="huge"),
        ('{"hello": 1}', "not a level in a format that can be read"),
    ],
)
def test_a_doubtful_drawing_is_refused(text, said):
    assert said in refusal(read, text)


def test_each_sheet_of_a_workbook_is_a_level():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Read me"
    book.active.append(["One board to a sheet"])
    for name, moves in (("Pond", 12), ("Lake", 14.0)):
        sheet = book.create_sheet(name)
        for row in ([], *([None, *row] for row in BOARD), [None, 1, 2, "?", "#"], ["moves", moves]):
            sheet.append(row)
    book.save(stream)
    pond, lake = read_data(stream.getvalue(), "f")
    assert [(one.part, one.level.moves) for one in (pond, lake)] == [("Pond", 12), ("Lake", 14)]
    assert pond.level.board == (*BOARD, "12?#")
    assert warned(pond, "Read me")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("r g", ("RG",)),
        ("R\nG\r\n", ("R", "G")),
        ("R\t\t?", ("R.?",)),
        (f"moves 3\n{TIGHT}", BOARD),
    ],
)
def test_a_pasted_piece_may_be_small(text, rows):
    assert read_grid(text, "the clipboard") == rows


def sheet_of(rows, *merged):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(list(row))
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "G,T,T,V\nT,G,R,R\n,,,\nR,R,V,R\nV,G,T,G\n",
        "\tG\tT\tT\tV\n\tT\tG\tR\tR\n\t\t\t\t\n\tR\tR\tV\tR\n\tV\tG\tT\tG\n",
        sheet_of([*BOARD[:2], "", *BOARD[2:]]),
    ],
    ids=["csv", "clipboard", "workbook"],
)
def test_an_empty_row_inside_the_board_is_holes(data):
    result = read(data)
    assert result.level.board == (*BOARD[:2], "....", *BOARD[2:])
    assert warned(result, "Row 3", "holes")


@pytest.mark.parametrize("gap", ["", "_ _ _ _"])
def test_a_line_that_is_left_out_of_the_board_is_named(gap):
    result = read("\n".join([*BOARD[:2], gap, *BOARD[2:]]))
    assert result.level.board == BOARD
    assert warned(result, "Line 3", "left out")
    assert not warned(read(f"\n{gap}\n".join(BOARD)), "left out")


def test_a_pasted_piece_keeps_its_empty_row():
    assert read_grid("R\tG\n\t\nB\tR\n", "the clipboard") == ("RG", "..", "BR")


def test_a_merged_cell_fills_its_cells_and_a_merged_title_does_not():
    rows = [["Crate"], ["?", None, "R", "G"], [None, None, "G", "R"], ["crate 2"], "RGRG"]
    result = read(sheet_of([*rows, ["moves", 5]], "A1:D1", "A2:B3", "A4:D4", "B6:D6"))
    assert result.level.board == ("??RG", "??GR", "2222", "RGRG")
    assert (result.level.name, result.level.moves) == ("Crate", 5)
    assert warned(result, "merged", "A2:B3", "A4:D4")


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        ([*BOARD, ["R", "=A1", "G", "R"]], "B5"),
        ([*BOARD, ["=A1", "=B1", "=C1", "=D1"]], "A5"),
        ([*BOARD, ["moves", "=4*5"]], "B5"),
    ],
)
def test_a_formula_with_no_value_is_no_hole(rows, cell):
    said = refusal(read, sheet_of(rows))
    assert cell in said
    assert "a formula has no stored value" in said


def test_a_formula_away_from_the_level_is_only_mentioned():
    result = read(sheet_of([*BOARD, [], ["reds in all", '=COUNTIF(A1:D4,"R")']]))
    assert result.level.board == BOARD
    assert warned(result, "Formulas", "B6")


def test_only_what_affects_play_is_lost():
    assert read(f"Portals galore\n{TIGHT}\nDrawn on Tuesday").level.lost == ()
    level = read(f"{TIGHT}\ngravity: up\nportal r4c1 > r1c4").level
    assert level.lost == ("gravity", "portal")
