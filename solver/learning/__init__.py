"""The learning lab. Importing it registers the Gymnasium environment `tilewright/Match3-v0`.

A trained policy plays without the optional packages; only `training` needs torch.
"""

from importlib.util import find_spec

ENVIRONMENT_ID = "tilewright/Match3-v0"

if find_spec("gymnasium") is not None:
    import gymnasium

    gymnasium.register(
        ENVIRONMENT_ID,
        entry_point=f"{__name__}.env.gym_envs:Match3Env",
        vector_entry_point=f"{__name__}.env.gym_envs:Match3VectorEnv",
    )
