import hashlib
from dataclasses import replace
from itertools import islice, repeat

import msgspec
import numpy as np
import pytest

from tilewright.engine.elements import Cause, Element, Layer, Placed
from tilewright.engine.grid import Cell, Swap
from tilewright.engine.level import Goal, Level, Objective, Rules
from tilewright.engine.placing import place
from tilewright.levels.catalogue import catalogue, templates
from tilewright.solver import simulate
from tilewright.solver.generator.drafts import varied_drafts
from tilewright.solver.learning.env import traits
from tilewright.solver.learning.env.actions import swap_of
from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.env.layout import GAUGES, PLANES, ObservationLayout
from tilewright.solver.learning.policy.bot import PolicyBot
from tilewright.solver.learning.policy.file import load_policy, save_policy
from tilewright.solver.learning.policy.networks import Network
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.runs import Experiment

from support.lab import DATA, TINY, untrained
from support.paper import SWAP, cells, one
from support.random_rulebooks import random_game
from support.random_twists import random_twisted
from support.saga_paper import saga

EXAMPLES = {template.name: template.example for template in templates()}


def opened(level):
    layout = ObservationLayout(level.rows, level.cols, PLANES, GAUGES)
    return Episodes([level], 1, layout, Reward.PROGRESS, flat=False)


def sight(episodes):
    """The cells in which each plane is lit, and the gauges."""
    seen = episodes.observe()[0][0]
    lit = {name: np.argwhere(seen[..., at]).tolist() for at, name in enumerate(PLANES)}
    gauges = dict(zip(GAUGES, seen[0, 0, len(PLANES) :].tolist(), strict=True))
    return {name: {Cell(*at) for at in cells} for name, cells in lit.items()}, gauges


def test_classic_levels_are_observed_labelled_and_paid_as_ever():
    """Recorded before there were rulebooks: stored policies and checkpoints rely on it."""
    levels, digests = list(islice(varied_drafts(0), 30)), []
    for layout in ObservationLayout.of(levels), ObservationLayout.colour_blind(levels):
        episodes = Episodes(levels, 16, layout, Reward.PROGRESS, flat=False)
        digest = hashlib.sha256(repr((layout.planes, layout.gauges)).encode())
        for _ in range(10):
            seen, masks = episodes.observe()
            for part in (seen, episodes.labels(1), episodes.step(masks.argmax(1))[0]):
                digest.update(part.tobytes())
            episodes.restart_ended()
        digests.append(digest.hexdigest()[:16])
    assert digests == ["d3fdfb23c96ff833", "ce880ee56d5a14ab"]


def expected_planes(level, position):
    """A second reading, from the position and the rulebook."""
    found = {name: set() for name in traits.PLANES}
    for each in position.placed:
        it = level.rulebook[each.element]
        height = traits.HEIGHTS[1 if it.fills else 0 if it.layer is Layer.FLOOR else 2]
        names = [name for name, test in traits.HAVING.items() if test(it, level)]
        names += [f"{height}: permanent"] * it.permanent
        hurt_by = [f"{height}: hurt by {cause.replace('_', ' ')}" for cause in it.hurt_by]
        if it.counts_down:
            names += [f"countdown at {n} or less" for n in traits.DUE if each.hits <= n]
        names += [f"own kind {level.kinds.index(each.kind) + 1}"] if each.kind else []
        for (row, col), hits in zip(each.cells, each.parts or repeat(each.hits), strict=False):
            here = names + hurt_by * (hits > 0 or it.counts_down)
            here += [f"{height}: {n} hits or more" for n in traits.HITS if hits >= n] * (
                not it.counts_down
            )
            here += ["joined right"] * ((row, col + 1) in each.cells)
            here += ["joined down"] * ((row + 1, col) in each.cells)
            for (down, right), name in zip(traits.NEAR, traits.OWN_KIND_NEAR, strict=True):
                there = Cell(row + down, col + right)
                here += [name] * (there in level and position[there] == each.kind)
            for name in here:
                found[name].add(Cell(row, col))
    # The rest depend on the level too: on its objectives, and on whether it has the key or count.
    others = ("wanted", "by key", "by count", "empty")
    return {name: cells for name, cells in found.items() if not name.endswith(others)}


@pytest.mark.parametrize("draw", [random_game, random_twisted])
@pytest.mark.parametrize("seed", range(16))
def test_random_elements_are_seen_by_their_traits(seed, draw):
    level = draw(seed)
    level = replace(level, objectives=level.objectives or TINY.objectives)
    episodes, shown = opened(level), ObservationLayout.of([level])
    assert shown.general and not shown.hidden(level)
    for _ in range(6):
        planes, gauges = sight(episodes)
        expected = expected_planes(level, episodes.position(0))
        assert {name: planes[name] for name in expected} == expected
        lit = {name for name in traits.PLANES if planes[name]} - set(traits.OWN_KIND_NEAR)
        assert lit <= set(shown.planes)
        assert not gauges["urgency"] or "urgency" in shown.gauges
        episodes.step(episodes.masks().argmax(1))


def test_objectives_keys_and_countdowns_are_seen():
    level = replace(EXAMPLES["Chest and key"], rulebook=catalogue())
    planes, gauges = sight(opened(place(level, Placed("timer", Cell(0, 0), 4))))
    chests = {Cell(6, col) for col in (2, 3, 4)}
    assert planes["cover or mark: wanted"] == planes["cover or mark: hurt by key"] == chests
    assert planes["key"] == {Cell(1, 1), Cell(1, 5), Cell(3, 3)}
    lit = {name: value for name, value in gauges.items() if value}
    assert lit == {"destroy objective": 1, "moves left": 1, "urgency": 0.25}


def test_what_counts_as_an_element_is_wanted_and_a_key_and_earns_credit_as_that_is():
    chest = replace(saga().rulebook["chest"], key="parcel")
    placed = one("row_parcel", "r3c1", 4), one("chest", "r6c7")
    level = saga(*placed, elements=[chest], goals=[Objective.on("parcel", Goal.DESTROY)])
    planes, shown = sight(episodes := opened(level))[0], ObservationLayout.of([level]).planes
    for name in ("block or piece: wanted", "key", "goes off"):
        assert planes[name] == set(cells("r3c1")) and name in shown
    action = [swap_of(n, 6, 7) for n in range(episodes.layout.actions)].index(Swap.parse(SWAP))
    assert episodes.labels(8)[0, action] >= 0.5


def test_a_cell_with_no_hits_of_its_own_left_is_not_shown_as_hurt_by_anything():
    level = saga(one("arsenal", "r3c1", size=(2, 2)), goals=TINY.objectives)
    episodes = opened(level)
    actions = [swap_of(n, 6, 7) for n in range(episodes.layout.actions)]
    episodes.step(np.array([actions.index(Swap.parse(SWAP))]))
    planes = sight(episodes)[0]
    assert planes["block"] == set(cells("r3c1 r3c2 r4c1 r4c2"))
    assert planes["block or piece: hurt by beam"] == set(cells("r4c1 r4c2"))


@pytest.mark.parametrize("name", ["Mailbox", "Carpet", "Statue", "Spring", "Acorn and berry"])
def test_a_win_earns_one_whatever_the_objective(name):
    episodes, chance = opened(EXAMPLES[name].with_budget(2000)), np.random.default_rng(0)
    while not episodes.step((chance.random(episodes.layout.actions) * episodes.masks()).argmax(1))[
        1
    ]:
        pass
    assert (episodes.outcome(0), episodes.running[0]) == ("won", pytest.approx(1))


@pytest.mark.parametrize(
    ("placed", "objective", "gain"),
    [
        # Half of one element, for a hit that no objective counts yet.
        ([Placed("cupboard", Cell(1, 0), 8, size=(1, 2))], "cupboard", 0.5),
        ([Placed("crate", Cell(1, 0)), Placed("padlock", Cell(1, 0))], "crate", 0.5),
        ([Placed("statue", Cell(0, 0), size=(2, 1)), Placed("turf", Cell(0, 0), 2)], "statue", 0.5),
        # The price of a countdown at 2 is a quarter.
        ([Placed("timer", Cell(0, 0), 2), Placed("steel_box", Cell(2, 3))], "steel_box", 0.25),
    ],
)
def test_labels_give_credit_for_work_under_way(placed, objective, gain):
    level = Level(
        ("RRGR", "GYBP", "BOTV"),
        5,
        kinds="RGYBPOTV",
        rules=Rules(charges=False),
        objectives=(Objective.on(objective, Goal.DESTROY),),
        rulebook=catalogue(),
    )
    episodes = opened(place(level, *placed))
    action = [swap_of(n, 3, 4) for n in range(17)].index(Swap.parse("r1c3-r1c4"))
    assert gain <= episodes.labels(64)[0, action] < gain + 0.1  # a cascade can add to it


def test_a_policy_plays_a_new_element_if_it_can_see_its_traits():
    eggs = EXAMPLES["Egg"]
    bot = PolicyBot(untrained(Network.VECTOR, [eggs]))
    nut = Element("nut", Layer.PIECE, hurt_by={Cause.SHAPE_BESIDE})
    bare = replace(
        eggs, board=("???????",) * 7, elements=(), rulebook=catalogue().with_elements(nut)
    )
    nuts = replace(
        place(bare, Placed("nut", Cell(3, 3))), objectives=(Objective.on("nut", Goal.DESTROY),)
    )
    assert simulate(nuts, plays=2, bot=bot).moves_played
    with pytest.raises(ValueError, match=r"no input for: stops beams\."):
        simulate(EXAMPLES["Sponge"], plays=1, bot=bot)
    assert "piece" in ObservationLayout.of([TINY]).hidden(eggs)


def test_the_samples_play_elements_that_they_never_met():
    """The general one was trained on the catalogue less these, among others."""
    for name in ("Sponge", "Chain"):
        level = EXAMPLES[name].with_budget(100)
        general, first, chance = (
            simulate(level, plays=40, bot=str(bot))
            for bot in (
                DATA / "formats" / "conv-2.policy",
                DATA / "formats" / "conv.policy",
                "random",
            )
        )
        assert general.moves_played < 0.75 * chance.moves_played
        assert first.wins


def test_only_a_general_policy_takes_the_second_format(tmp_path):
    for version, level in enumerate((TINY, EXAMPLES["Timer"]), 1):
        policy = untrained(Network.CONV, [level])
        save_policy(policy, path := tmp_path / "a.policy")
        assert msgspec.msgpack.decode(path.read_bytes())["format"] == version
        assert load_policy(path).settings == policy.settings


def test_an_experiment_keeps_its_levels_whole(tmp_path):
    levels = [EXAMPLES["Spring"], random_game(3), TINY]
    stored = Experiment.begin(tmp_path, levels, Reward.WORTH).levels()
    assert Experiment.open(tmp_path).is_on(stored, Reward.WORTH)
    assert [level.placed for level in stored] == [level.placed for level in levels]
