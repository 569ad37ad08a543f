"""How to get an optional part of Tilewright, in words that fit how it was installed."""

import sys


def install_command(extra: str) -> str:
    return f'pip install ".[{extra}]"'


def in_bundle() -> bool:
    """Whether this is the desktop download, to which nothing can be added."""
    return getattr(sys, "frozen", False)


def where_to_install() -> str:
    """The words that come before the command."""
    if in_bundle():
        return (
            "The desktop download leaves it out. For a Tilewright that has it, install Python 3.11 "
            "or later, and run this in the folder of Tilewright's source:"
        )
    return "To install it, run this in Tilewright's folder, then start Tilewright again:"


def how_to_install(extra: str) -> str:
    return f"{where_to_install()} {install_command(extra)}"
