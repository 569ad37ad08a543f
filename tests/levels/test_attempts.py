import json
from dataclasses import replace

import pytest

from tilewright.engine import Game, Outcome
from tilewright.engine.mode import Mode
from tilewright.levels import attempts
from tilewright.levels.attempts import AttemptLog, append, is_log, read_log, tally
from tilewright.levels.errors import FileError, NewerVersion

from support.attempts import CONSERVATORY, DATA, won_attempt


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "attempts.jsonl"
    append(won_attempt(player="Zoë\u2028<b>"), path)
    return path


def test_a_logged_attempt_reads_back_whole(log):
    assert read_log(log) == AttemptLog((won_attempt(player="Zoë\u2028<b>"),))


def test_the_stored_sample_replays_to_its_outcome():
    (attempt,) = read_log(DATA / "formats" / "attempts.jsonl").attempts
    game = Game(attempt.level, attempt.seed, attempt.mode)
    assert all(map(game.advance, attempt.route))
    assert (game.outcome, game.position.score) == (attempt.outcome, attempt.score)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_that_was_saved_again_on_its_way_still_reads(log, encoding):
    before = read_log(log)
    log.write_text(log.read_text("utf-8") + "\n", encoding, newline="\r\n")
    assert is_log(log)
    assert read_log(log) == before


def test_other_files_are_not_taken_for_logs(tmp_path):
    (table := tmp_path / "table.csv").write_text('"attempt",level\n', "utf-8")
    assert not any(map(is_log, (table, tmp_path, DATA / "levels" / "conservatory.json")))


def test_a_line_torn_by_a_crash_costs_only_itself(log):
    with log.open("ab") as stream:
        stream.write(attempts.dumps(won_attempt(id="torn")).encode()[:90])
    append(won_attempt(id="next"), log)
    read = read_log(log)
    assert [attempt.id for attempt in read.attempts] == ["a", "next"]
    assert [problem.place for problem in read.skipped] == ["line 2"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": -1}, "seed"),
        ({"swaps": ["r1c1-"]}, "not a swap"),
        ({"times": []}, "one for each swap"),
        ({"level_hash": "0"}, "not the level that was played"),
        ({"level": {"format": 1}}, "board"),
        ({"started": "noon"}, "started"),
        ({"extra_moves": -5}, "extra_moves"),
    ],
)
def test_a_damaged_attempt_is_refused_with_its_line_and_cause(log, change, cause):
    log.write_text(json.dumps(json.loads(log.read_bytes()) | change), "utf-8")
    with pytest.raises(FileError, match=f"line 1: .*{cause}"):
        read_log(log)


def test_only_a_line_with_extra_moves_differs_from_format_1():
    released = (DATA / "formats" / "attempts.jsonl").read_text("utf-8")
    plain = attempts.loads(released, "log")
    assert (plain.extra_moves, attempts.dumps(plain)) == (0, released)
    line = attempts.dumps(replace(plain, extra_moves=5))
    assert json.loads(line) == json.loads(released) | {"format": 2, "extra_moves": 5}
    assert attempts.loads(line, "log") == replace(plain, extra_moves=5)


def test_a_win_with_extra_moves_is_tallied_apart():
    played = (
        won_attempt(id="1"),
        won_attempt(id="2", extra_moves=5),
        won_attempt(id="3", extra_moves=5, outcome=Outcome.LOST),
    )
    (row,) = tally([AttemptLog(played)])
    assert (row.attempts, row.wins, row.wins_with_extra_moves) == (3, 1, 1)


def test_a_newer_log_is_refused(log):
    log.write_bytes(log.read_bytes().replace(b'{"format":1', b'{"format":3', 1))
    with pytest.raises(NewerVersion):
        read_log(log)


def test_a_tally_counts_each_attempt_once_and_keeps_versions_and_modes_apart():
    first = (won_attempt(id="1", player="A"), won_attempt(id="2", player="B", outcome=Outcome.LOST))
    later = (
        won_attempt(id="3", player="B", outcome=Outcome.PLAYING),
        won_attempt(replace(CONSERVATORY, moves=2), id="4"),
        won_attempt(id="5", mode=Mode.RELAXED),
    )
    rows = tally([AttemptLog(first), AttemptLog(first + later)])
    assert [(row.level.moves, row.players, row.attempts, row.wins) for row in rows] == [
        (1, 2, 3, 1),
        (2, 1, 1, 1),
    ]
