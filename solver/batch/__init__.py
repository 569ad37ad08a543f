"""Playing a level many times, and the statistics of those plays."""

import lazy_loader

# The names in __init__.pyi load on first use, so that the statistics import without Numba.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
