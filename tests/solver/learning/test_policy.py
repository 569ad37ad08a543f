import hashlib
import pickle
from dataclasses import replace

import msgspec
import numpy as np
import pytest
import torch

from tilewright.engine.certificate import BotSpec
from tilewright.engine.game import Game
from tilewright.engine.level import Goal, Level, Objective, Refill, Rules
from tilewright.levels import load
from tilewright.levels.errors import FileError, NewerVersion
from tilewright.solver import balance, simulate
from tilewright.solver.batch import iter_plays
from tilewright.solver.bots import next_swap
from tilewright.solver.learning.env.episodes import Episodes
from tilewright.solver.learning.policy.bot import PolicyBot
from tilewright.solver.learning.policy.file import load_policy, save_policy
from tilewright.solver.learning.policy.inference import ArrayLayers
from tilewright.solver.learning.policy.networks import Network, layer_sizes, scores
from tilewright.solver.learning.rewards import Reward
from tilewright.solver.learning.training.layers import TorchLayers, weights_of

from support.lab import BENCHMARK, DATA, TINY, untrained

SAMPLE = DATA / "formats" / "conv.policy"


def legal_scores(policy, level, layout=None):
    network, layout = policy.settings.network, layout or policy.layout_for(level)
    seen, masks = Episodes([level], 4, layout, Reward.WORTH, network.flat).observe()
    return scores(network, ArrayLayers(policy.weights), layout, seen, masks)[masks]


def dealt(level):
    return replace(level, board=Game(level).position.board)


@pytest.mark.parametrize("board", [("?????",) * 5, ("???",) * 4])
@pytest.mark.parametrize("network", Network)
def test_a_network_scores_alike_with_and_without_torch(network, board):
    level = Level(board, moves=3, kinds="RGB")
    policy = untrained(network, [level])
    layout = policy.settings.layout
    layers = TorchLayers(layer_sizes(network, layout))
    seen, masks = Episodes([level], 4, layout, Reward.WORTH, network.flat).observe()
    expected = scores(network, layers, layout, torch.from_numpy(seen), masks).detach().numpy()
    policy = replace(policy, weights=weights_of(layers.linear))
    assert legal_scores(policy, level) == pytest.approx(expected[masks], abs=1e-5)


def test_conv_is_indifferent_to_colours_and_to_the_frame():
    policy = untrained(Network.CONV)
    level = dealt(replace(TINY, objectives=(Objective(Goal.COLLECT, 9, "R"),)))
    recoloured = replace(
        level,
        board=tuple(row.translate(str.maketrans("RGBY", "YRGB")) for row in level.board),
        objectives=(Objective(Goal.COLLECT, 9, "Y"),),
    )
    expected = legal_scores(policy, level).tolist()
    assert legal_scores(policy, recoloured).tolist() == expected
    framed = replace(policy.settings.layout, rows=16, cols=9)
    assert legal_scores(policy, level, framed).tolist() == expected
    assert (
        legal_scores(policy, replace(level, objectives=recoloured.objectives)).tolist() != expected
    )


def test_the_sample_policy_beats_the_greedy_heuristic():
    level = load(BENCHMARK)
    trained, greedy = (simulate(level, plays=40, budget=50, bot=b) for b in (str(SAMPLE), "greedy"))
    assert trained.tiles_cleared > 1.25 * greedy.tiles_cleared


@pytest.mark.parametrize("sampled", [False, True])
def test_plays_do_not_depend_on_threads_or_batches(sampled):
    bot = PolicyBot(untrained(Network.CONV), sampled=sampled)
    alone = [next(iter_plays(TINY, plays=1, first=n, bot=bot))["score"][0] for n in range(12)]
    for threads in (1, 2):
        together = np.concatenate(list(iter_plays(TINY, plays=12, bot=bot, threads=threads)))
        assert together["score"].tolist() == alone


def test_sampling_follows_the_softmax():
    level, policy = dealt(TINY), untrained(Network.VECTOR)
    policy = replace(policy, weights={name: 2 * each for name, each in policy.weights.items()})
    chances = np.exp(legal_scores(policy, level).reshape(4, -1)[0])
    best, bot = next_swap(PolicyBot(policy), Game(level)), PolicyBot(policy, sampled=True)
    share = np.mean([next_swap(bot, Game(level, seed)) == best for seed in range(300)])
    assert share == pytest.approx(chances.max() / chances.sum(), abs=0.08)


def test_a_policy_is_blind_to_queues_and_seeds():
    level, bot = dealt(TINY), PolicyBot(load_policy(SAMPLE))
    queued = replace(level, refill=Refill(dict.fromkeys(range(5), "RRRRRR")))
    assert len({next_swap(bot, Game(each, n)) for each in (level, queued) for n in range(4)}) == 1


def test_a_certificate_names_the_policy_by_hash():
    result = balance(TINY, 0.5, plays=20, bot=BotSpec(str(SAMPLE)))
    assert result.certificate.bot.digest == hashlib.sha256(SAMPLE.read_bytes()).hexdigest()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"board": ("??????",) * 5}, "5 rows by 5 columns, and the level has 5 by 6"),
        ({"board": ("????",) * 5}, "the level has 5 by 4"),
        ({"kinds": "RGBYO"}, "no input for: kind 5"),
        ({"rules": Rules()}, "no input for: row beam"),
        ({"objectives": (Objective(Goal.SCORE, 900),)}, "no input for: score objective"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused(change, reason):
    with pytest.raises(ValueError, match=reason):
        simulate(replace(TINY, **change), plays=1, bot=PolicyBot(untrained(Network.VISUAL)))


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (("holds",), "checkpoint", "not a Tilewright policy"),
        (("settings", "network"), "os.system", "damaged.*network"),
        (("settings", "layout", "rows"), 10**9, "no board has"),
        (("settings", "layout", "gauges"), ["moves left"], "cannot observe 'moves left'"),
        (("settings", "layout", "planes"), ["refill"], "cannot observe 'refill'"),
        (("arrays", "first_bias", "shape"), [2**40], "as many numbers"),
        (("arrays", "first_bias", "shape"), [64, 2], "not those of a vector network"),
        (("arrays", "first_bias", "float32"), b"\xff" * 512, "not a finite number"),
        (("format",), 3, "newer Tilewright"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, place, value, message):
    path = tmp_path / "a.policy"
    save_policy(untrained(Network.VECTOR), path)
    part = data = msgspec.msgpack.decode(path.read_bytes())
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    path.write_bytes(msgspec.msgpack.encode(data))
    with pytest.raises(NewerVersion if place == ("format",) else FileError, match=message):
        load_policy(path)


def test_loading_runs_no_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    for data in (pickle.dumps(Trap()), b"", SAMPLE.read_bytes()[:5000]):
        (tmp_path / "a.policy").write_bytes(data)
        with pytest.raises(FileError, match="not a Tilewright policy"):
            load_policy(tmp_path / "a.policy")
    assert not (tmp_path / "ran").exists()
