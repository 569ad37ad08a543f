"""Whether the lab's optional packages are installed, and how to get them."""

from importlib.util import find_spec

from tilewright.solver import extras

INSTALL_COMMAND = extras.install_command("learning")
_PACKAGES = ("gymnasium", "torch", "sb3_contrib", "tensorboard", "matplotlib", "filelock")


def missing_packages() -> list[str]:
    return [name for name in _PACKAGES if find_spec(name) is None]


def require() -> None:
    if missing := missing_packages():
        raise ValueError(
            f"the learning lab is an optional extra, and needs {', '.join(missing)}. "
            + extras.how_to_install("learning")
        )
