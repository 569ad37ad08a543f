"""The traits that no template shows, worked out from docs/elements.md on paper."""

from dataclasses import replace

import pytest

from tilewright.engine import Charge, Game, Goal, Level, Mode, Objective, Outcome
from tilewright.engine.elements import Element, Leaving, Making
from tilewright.engine.identity import play_hash
from tilewright.engine.palette import Look, Picture
from tilewright.engine.placing import place
from tilewright.engine.rulebook import CLASSIC
from tilewright.levels.catalogue import catalogue

from support.paper import SWAP, at, first_wave, held, one, paper, sketch


def block(name="it", **traits):
    return Element(name, "block", **{"hurt_by": ["shape_beside", "beam"]} | traits)


@pytest.mark.parametrize(("count", "left"), [(3, {}), (4, {"it r6c7": 5})])
def test_a_count_removes_it_whole(count, left):
    gate = block(hits=5, hurt_by=["count"], until=Objective(Goal.COLLECT, count, "R"))
    assert held(first_wave(paper(one("it", "r6c7", 5), elements=[gate])).after) == left


def test_a_cell_may_have_a_count_of_its_own_and_a_late_count_starts_a_wave():
    gate = block(hurt_by=["count"], until=Objective(Goal.SCORE, 61))
    soon = one("it", "r1c7", until=Objective(Goal.SCORE, 60))
    first, second = Game(paper(soon, one("it", "r6c7"), elements=[gate])).play(SWAP).waves
    assert (len(first.after.placed), second.matched) == (2, frozenset())
    assert held(second.after) == {"it r6c7": 1}


def test_points_for_a_hit_and_for_being_destroyed():
    level = paper(
        one("it", "r3c1"), one("it", "r3c2", 2), elements=[block(hits=2, hit_points=7, points=100)]
    )
    assert first_wave(level).points == 60 + 2 * 7 + 100


def test_two_that_fire_at_each_other_fire_once_each():
    cannon = block(permanent=True, fires="column_beam")
    wave = first_wave(paper(one("it", "r3c1"), one("it", "r6c1"), elements=[cannon]))
    assert [(str(blast.cell), blast.link) for blast in wave.blasts] == [("r3c1", 0), ("r6c1", 1)]
    assert "".join(line[0] for line in wave.after_clear.board) == "__@__@"


def test_an_elements_prism_calls_the_commonest_kind():
    # B is on 11 cells, and G and O on 10 and 9. The block has taken the place of a G.
    wave = first_wave(paper(one("it", "r1c1"), elements=[block(fires="prism")]))
    assert "B" not in "".join(wave.after_clear.board)
    assert len(wave.cleared) == 3 + 11


def test_a_blast_spares_the_keeper_of_its_wave():
    board = ("GBOYGBO", "RRYRBOG", "BORBOGB", "OYBGYBO", "GBOYROG", "YGYOBYB")
    level = paper(one("it", "r1c3"), elements=[block(blast=1)], board=board)
    wave = first_wave(level, "r2c3-r3c3")
    assert wave.after_clear.charges == {at("r2c3"): Charge.ROW_BEAM}
    assert wave.after_clear.board[:3] == ("G___GBO", "__R_BOG", "BOYBOGB")


def test_what_is_left_around_takes_plain_tiles_and_empty_cells_only():
    nest = block(leaves=Leaving("egg", around=True))
    wave = first_wave(paper(one("it", "r3c1"), one("lock", "r4c1"), elements=[nest]))
    assert [line[:3] for line in wave.after_clear.board[1:4]] == ["@@_", "@@G", "O@B"]


def test_all_of_an_element_includes_those_still_to_be_left():
    nest = block(leaves=Leaving("egg"))
    goals = [Objective.on("egg", Goal.DESTROY)]
    game = Game(paper(one("it", "r3c1"), one("it", "r6c7"), elements=[nest], goals=goals))
    assert game.position.remaining == (2,)
    move = game.play(SWAP)
    assert (held(move.end), move.end.remaining) == ({"egg r3c1": 1, "it r6c7": 1}, (2,))


def test_a_piece_that_does_not_fall_hangs_in_the_air():
    balloon = Element("it", "piece", hurt_by=["burst"], falls=False)
    assert held(first_wave(paper(one("it", "r1c2"), elements=[balloon])).after) == {"it r1c2": 1}


@pytest.mark.parametrize("swappable", [True, False])
def test_a_piece_can_be_swapped_or_not(swappable):
    rock = Element("it", "piece", permanent=True, swappable=swappable)
    assert Game(paper(one("it", "r2c3"), elements=[rock])).play(SWAP).accepted == swappable


@pytest.mark.parametrize("reshuffled", [True, False])
def test_a_piece_is_reshuffled_or_not(reshuffled):
    rock = Element("it", "piece", permanent=True, reshuffled=reshuffled)
    dead = Level(("ROYG", "YGRO", "ROYG", "YGRO"), 5, rulebook=CLASSIC.with_elements(rock))
    game = Game(place(dead, one("it", "r1c1")))
    assert game.reshuffled_at_start
    assert [each.cell != at("r1c1") for each in game.position.placed] == [reshuffled]


@pytest.mark.parametrize(
    ("between", "rules"),
    [(".", {}), (".", {"draws": "no_runs"}), ("#", {"fall": "through", "draws": "no_runs"})],
)
def test_a_reshuffle_puts_no_tile_where_it_would_fall_across_to_an_empty_cell(between, rules):
    peg = Element("it", "piece", permanent=True, reshuffled=True, falls=False)
    board = f"ROYG/{between}GRO/_OYG/YGRO"
    game = Game(sketch(board, one("it", "r1c1"), elements=[peg], **rules))
    assert game.reshuffled_at_start
    assert "it r1c1" in held(game.position)


def test_a_cover_on_an_empty_cell_keeps_it_empty_until_it_breaks():
    board = ("GBOYGBO", "RRYRBOG", "B_GBOGB", "OYBGYBO", "GBOYROG", "YGYOB_B")
    wave = first_wave(paper(one("padlock", "r3c2"), one("padlock", "r6c6"), board=board))
    assert (wave.after[at("r3c2")], wave.after[at("r6c6")]) == ("B", "_")


def test_the_topmost_cover_that_a_cause_can_hurt_takes_it():
    covers = one("ice", "r2c1", 2), one("chain", "r2c1", 2)
    high = replace(catalogue()["chain"], height=1)
    wave = first_wave(paper(*covers, one("jelly", "r2c1"), elements=[high]))
    assert held(wave.after) == {"chain r2c1": 1, "ice r2c1": 2, "jelly r2c1": 1}


def test_a_timer_in_a_chest_waits():
    move = Game(paper(one("timer", "r6c7"), one("chest", "r6c7"))).play(SWAP)
    assert (move.outcome, move.ticked) == (Outcome.PLAYING, ())


def test_relaxed_never_counts_down():
    game = Game(paper(one("timer", "r6c7")), mode=Mode.RELAXED)
    assert game.play(SWAP).outcome is Outcome.PLAYING


def test_a_maker_reaches_past_its_neighbours_to_the_nearest_tiles():
    maker = block(after_move="makes", makes=Making("timer", 9, amount=3, reach=2))
    walls = one("stone", "r5c7"), one("stone", "r6c6")
    move = Game(paper(one("it", "r6c7"), *walls, elements=[maker])).play(SWAP)
    assert set(move.spawned) == {one("timer", cell, 9) for cell in ("r4c7", "r5c6", "r6c5")}


def test_a_hash_changes_with_a_rule_that_the_level_uses_and_nothing_else():
    level = paper(one("spring", "r6c7"), one("steel_box", "r6c1"))
    rulebook = level.rulebook

    def changed(element, **traits):
        other = rulebook.with_elements(replace(rulebook[element], **traits))
        return play_hash(replace(level, rulebook=other)) != play_hash(level)

    assert changed("steel_box", hurt_by=["beam"])
    assert changed("moss", points=5)  # the spring makes it
    assert not changed("steel_box", name="safe", art="crate", pictures=[Picture("a.png")], hits=9)
    assert not changed("egg", stops_beams=True)
    reordered = replace(rulebook, elements=rulebook.elements[::-1], kinds={"R": Look("cherry")})
    assert play_hash(replace(level, rulebook=reordered)) == play_hash(level)


def test_a_classic_level_keeps_its_hash_under_a_rulebook_that_only_adds():
    level = paper(one("crate", "r6c7"), one("jelly", "r1c1"))
    assert play_hash(level) == play_hash(replace(level, rulebook=CLASSIC))
