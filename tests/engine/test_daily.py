from datetime import UTC, date, datetime, timedelta, timezone

from tilewright.engine import Game, Outcome
from tilewright.engine.daily import daily_board, utc_day
from tilewright.levels.level_file import validate

DAY = date(2027, 3, 14)


def test_the_day_is_the_utc_date_in_every_time_zone():
    last_second = datetime(2027, 3, 14, 23, 59, 59, tzinfo=UTC)
    for hours in (-12, -3.5, 0, 5.75, 14):
        local = last_second.astimezone(timezone(timedelta(hours=hours)))
        assert utc_day(local) == DAY
        assert utc_day(local + timedelta(seconds=1)) == date(2027, 3, 15)


def test_the_seed_is_the_published_hash_of_the_date():
    # printf '2027-03-14 seed' | sha256sum | cut -c9-16
    assert daily_board(DAY).seed == 0xB185430D


def test_a_year_of_boards_is_valid_playable_and_varied():
    boards = [daily_board(DAY + timedelta(days)) for days in range(365)]
    games = [Game(board) for board in boards]
    assert not [problem for board in boards for problem in validate(board)]
    assert {(game.outcome, game.moves_left) for game in games} == {(Outcome.PLAYING, 28)}
    assert len({game.position.board for game in games}) == 365
    assert len({board.board for board in boards}) > 5
    assert len({board.objectives[-1].type for board in boards}) == 3
