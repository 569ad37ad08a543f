"""Level and pack files."""

import lazy_loader

from tilewright.levels import loaded  # noqa: F401

# The public names are listed in __init__.pyi and load on first use, which keeps start-up short.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
