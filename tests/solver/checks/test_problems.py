import pytest

from tilewright.levels.level_file import from_data
from tilewright.solver.checks import check, static_problems

from support.conservatory import conservatory

OPEN = "?????? ?????? ?????? ?????? ??????"
SCORE = [{"type": "score", "count": 5000}]
NO_CHARGES = {"charges": False}


def level(board=OPEN, objectives=SCORE, **fields):
    data = {"format": 1, "board": board.split(), "moves": 10, "objectives": objectives}
    return from_data(data | fields)


def found(problems):
    """By code: the severity, then the cells."""
    assert all(each.cause and each.remedy for each in problems)
    return {each.code: " ".join([each.severity, *map(str, each.cells)]) for each in problems}


def static(*args, **fields):
    return found(static_problems(level(*args, **fields)))


def want(goal, count=None, **more):
    return [{"type": goal, **({} if count is None else {"count": count}), **more}]


def test_an_ordinary_level_has_no_problems_and_a_dead_board_verdict():
    report = check(level(kinds="ROYGB"), plays=50)
    assert report.problems == ()
    assert report.trial.plays == 50 and report.legal_swaps


def test_all_problems_come_together_errors_first():
    wants = want("jelly") + want("cores", 1)
    problems = check(level("RRR? ???B ???B ???B", wants)).problems
    assert [(each.code, each.severity, len(each.cells)) for each in problems] == [
        ("standing_run", "error", 3),
        ("standing_run", "error", 3),
        ("too_few_cores", "error", 0),
        ("nothing_to_clear", "warning", 0),
    ]


def test_a_dead_opening_is_a_warning_and_a_stuck_one_an_error():
    dead = check(level("RGB GBR BRG"), plays=0)
    assert ([(p.code, p.severity) for p in dead.problems], dead.legal_swaps) == (
        [("dead_opening", "warning")],
        (),
    )
    stuck = found(check(level("RGB ... RGR")).problems)
    assert stuck == {"stuck_opening": "error r1c1 r1c2 r1c3 r3c1 r3c2 r3c3"}


@pytest.mark.parametrize(
    ("board", "fields", "words"),
    [
        ("RRG RRR GRR", {}, "Repaint at least 1"),  # six is the most that a 3x3 board takes
        ("ROY GBP ROY", {}, "No kind has three tiles"),
        ("??? ??? ???", {"kinds": "RGB", "refill": {"weights": {"G": 0, "B": 0}}}, "Only red"),
    ],
)
def test_a_mix_that_can_never_be_laid_out(board, fields, words):
    (mix,) = (p for p in static_problems(level(board, **fields)) if p.code == "colour_mix")
    assert mix.severity == "error" and words in mix.message


def test_the_fullest_mix_that_fits_and_a_pair_of_charges_are_fine():
    assert static("RRG RGR GRR") == {}
    assert static("ROY GBP ROY", charges={"r1c1": "burst", "r1c2": "prism"}) == {}


def test_a_goal_kind_that_never_appears_or_falls_short():
    never = static(OPEN, want("collect", 5, kind="R"), refill={"weights": {"R": 0}})
    assert never == {"goal_kind_missing": "error"}
    # Five red leaves are painted and four are queued.
    assert static_problems(conservatory(leaves=9)) == []
    (short,) = static_problems(conservatory(leaves=10))
    assert (short.code, len(short.cells), short.columns) == ("goal_kind_short", 5, (0, 1, 2))


@pytest.mark.parametrize(
    ("wanted", "fields", "expected"),
    [
        (3, {"cores": {"total": 3}}, {}),
        (4, {"cores": {"total": 3}}, {"too_few_cores": "error r1c1"}),
        (2, {"cores": {"total": 3}, "refill": {"then": "stop"}}, {"too_few_cores": "error r1c1"}),
        (2, {"refill": {"queues": {"c2": "R*"}}}, {}),
        # The queued core counts toward the total only if it is drawn before the other enters.
        (
            3,
            {"cores": {"total": 2}, "refill": {"queues": {"c2": "*"}}},
            {"too_few_cores": "warning r1c1"},
        ),
    ],
)
def test_more_cores_wanted_than_can_come(wanted, fields, expected):
    assert static("*??? ???? ???? ????", want("cores", wanted), **fields) == expected


def test_a_cell_off_every_line_is_reached_only_by_blasts():
    board, jelly = "???.? ???.. ???..", ["00001", "10000", "00000"]
    assert static(board, rules=NO_CHARGES) == {"unreachable_cells": "warning r1c5"}
    assert static(board) == {"unreachable_cells": "warning r1c5"}  # a burst is all it can earn
    assert static(board, charges={"r2c2": "row_beam"}) == {}
    assert static(board, want("jelly"), jelly=jelly) == {"unreachable_jelly": "error r1c5"}
    assert static(board, want("jelly", 1), jelly=jelly) == {"unreachable_jelly": "warning r1c5"}


def test_a_core_needs_a_way_to_its_floor():
    shaft = "???.* ???.? ???.."
    assert static(shaft, want("cores", 1), rules=NO_CHARGES)["blocked_core"] == "error r1c5"
    assert "blocked_core" not in static(shaft, want("cores", 1), charges={"r1c1": "row_beam"})
    shelf = "???.*. ???.#. ???.??"
    assert static(shelf, want("cores", 1))["blocked_core"] == "error r1c5"
    # Here it slides off the stone.
    assert static("??*?? ??#?? ????? ????? ?????", want("cores", 1)) == {}


def test_a_core_cannot_be_swapped_into_the_line_that_the_swap_should_make():
    shaft = "???.* ???.? ???.?"
    assert static(shaft, want("cores", 1), rules=NO_CHARGES)["blocked_core"] == "error r1c5"
    # Here a tile can step in from the left.
    assert "blocked_core" not in static("????* ???.? ???.?", want("cores", 1), rules=NO_CHARGES)


def test_cores_that_enter_by_a_blocked_column():
    board = "???.? ???.# ???.?"
    blind = static(board, want("cores", 2), cores={"total": 2, "columns": [5]})
    assert blind["blocked_core_column"] == "error r1c5 r2c5 r3c5"
    assert "blocked_core_column" not in static(board, want("cores", 2), cores={"total": 2})


def test_cells_under_a_wall_are_never_fed_unless_pieces_fall_through():
    board = "????? ###?? ????? ?????"
    assert static(board) == {"unfed_cells": "warning r3c1 r3c2 r4c1"}
    assert static(board, rules={"fall": "through"}) == {}
    assert static(board.replace("#", "3")) == {}


def test_obstacles_that_nothing_can_hit():
    board = "???1.2 ???... ???..?"
    crates = static(board, want("crates"), rules=NO_CHARGES, locks=["r3c6"])
    assert crates["unreachable_obstacles"] == "warning r3c6"
    problems = static_problems(level(board, want("crates"), rules=NO_CHARGES))
    assert found(problems)["unreachable_obstacles"] == "error r1c6"
    assert static(board, want("crates", 1), rules=NO_CHARGES)["unreachable_obstacles"] == (
        "warning r1c6"
    )
    assert static("?????? ?????? 111111 111111 111111", want("crates"), rules=NO_CHARGES) == {}


def test_objectives_that_the_board_cannot_serve():
    assert static("1??? ???? ????", want("crates", 2)) == {"too_few_to_clear": "error"}
    assert static("%??? ???? ????", want("moss", 2)) == {}
    assert static(OPEN, want("charges", 1), rules=NO_CHARGES) == {"no_charges": "error"}
    assert static(OPEN, []) == {"no_objectives": "warning"}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, {}),  # it shows a bad swap on purpose, and then wins
        ({"route": ["r1c1-r1c2"]}, {"route_rejected": "error r1c1 r1c2"}),
        ({"route": ["r3c3-r3c4"] * 2}, {"route_rejected": "error r3c3 r3c4"}),
        ({"route": ["r2c2-r3c2"]}, {"route_queue_empty": "error r2c2 r3c2"}),
        ({"route": ["r3c3-r3c4"], "route_outcome": "won"}, {}),
        ({"route": ["r3c3-r3c4"], "route_outcome": "lost"}, {"route_outcome": "error r3c3 r3c4"}),
        ({"route": ["r3c3-r3c4"], "leaves": 7}, {"route_outcome": "warning r3c3 r3c4"}),
    ],
)
def test_the_pinned_route_is_replayed(fields, expected):
    assert found(check(conservatory(**fields), plays=0).problems) == expected


def test_a_spent_queue_names_its_column():
    (problem,) = check(conservatory(route=["r2c2-r3c2"])).problems
    assert problem.columns == (3,) and "column 4, in wave 1" in problem.cause


def test_a_puzzle_with_no_winning_route():
    assert found(check(conservatory(leaves=7, route=[])).problems) == {
        "no_winning_route": "warning"
    }


def test_simulation_finds_boards_that_go_dead_or_never_settle():
    cramped = check(level("??? ??? ???", kinds="ROYGBPTV"), plays=40)
    assert {"often_dead", "gets_stuck"} <= set(found(cramped.problems))
    weights = {"weights": {"G": 0.01, "B": 0.01}}
    endless = check(level(kinds="RGB", refill=weights), plays=400)
    assert found(endless.problems)["never_settles"] == "warning"
    assert endless.trial.plays < 400  # such plays are dear, and a few tell enough
    spent = check(level(refill={"then": "stop"}), plays=20)
    assert found(spent.problems) == {"queue_runs_out": "warning"}
