"""A pack: a folder or a zip of level files, with a small manifest of their order and targets."""

from tilewright.levels.pack.files import list_new, load_pack, natural_key, released_in, save_pack
from tilewright.levels.pack.manifest import MANIFEST, is_level_name
from tilewright.levels.pack.model import Pack
from tilewright.levels.pack.parts import Budgets, Entry, Episode, TargetCurve
from tilewright.levels.pack.writing import dumps

__all__ = [
    "MANIFEST",
    "Budgets",
    "Entry",
    "Episode",
    "Pack",
    "TargetCurve",
    "dumps",
    "is_level_name",
    "list_new",
    "load_pack",
    "natural_key",
    "released_in",
    "save_pack",
]
