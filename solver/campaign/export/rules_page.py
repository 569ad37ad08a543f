"""A rulebook for a runtime's author: every trait as data, its sprites, and a page that reads it."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import Any

from tilewright.engine.certificate import RULES_VERSION
from tilewright.engine.elements import as_data
from tilewright.engine.level import Level
from tilewright.engine.palette import Look
from tilewright.engine.rulebook import CLASSIC, Rulebook
from tilewright.levels.rulebook_file import schema
from tilewright.levels.rulebook_file.pictures import without_pictures
from tilewright.levels.text.tolerant_json import dump_json
from tilewright.resources import art, sentences
from tilewright.resources.art.pictures import element_sprite, sprites_svg
from tilewright.resources.art.tiles import tile
from tilewright.resources.art.worth import worth_mark
from tilewright.solver.campaign.export.legend import Entry, charge_entries
from tilewright.solver.campaign.export.page import rendered

_UNDRAWN = "picture", "pictures"


def _spelt(record: Any, *but: str) -> dict[str, Any]:
    names = (each.name for each in fields(record) if each.name not in (*_UNDRAWN, *but))
    return {name: as_data(getattr(record, name)) for name in names}


def _in_full(given: Rulebook) -> dict[str, Any]:
    """A rulebook file that leaves nothing to a preset."""
    book = without_pictures(given)
    return {
        "format": schema.FORMAT,
        "name": book.name,
        "kinds": {kind: as_data(look) for kind, look in sorted(book.kinds.items())},
        "charges": {str(name): _spelt(it, "id") for name, it in book.charges.items()},
        "shapes": as_data(book.shapes),
        "pairs": as_data(book.pairs),
        **{part: _spelt(getattr(book, part)) for part in ("earning", "scoring", "rules")},
        "bonus": as_data(book.bonus),
        "elements": [_spelt(each) for each in book],
    }


def _looks(levels: Sequence[Level]) -> dict[str, Look]:
    """By the letter of each kind, and a number after it for each further look that it has."""
    worn: dict[str, list[Look]] = {}
    for level in levels:
        for kind in level.kinds:
            if (look := level.look(kind)) not in worn.setdefault(kind, []):
                worn[kind].append(look)
    return {
        f"{kind}-{number}" if number > 1 else kind: look
        for kind in sorted(worn)
        for number, look in enumerate(worn[kind], 1)
    }


def _sprites(book: Rulebook, looks: dict[str, Look]) -> Iterator[tuple[str, str]]:
    yield from ((f"tiles/tile-{name}", sprites_svg([tile(it)])) for name, it in looks.items())
    yield from ((f"tiles/worth-{worth}", sprites_svg([worth_mark(worth)])) for worth in (2, 3))
    for charge in book.charges:
        yield f"charges/charge-{charge}", art.charge_svg(charge, rulebook=book)
    for it in book:
        tied: dict[str, Look | None] = {f"-{name}": look for name, look in looks.items()}
        for name, look in (tied if it.by_kind else {"": None}).items():
            for hits in range(1, it.hits + 1):
                sprite = element_sprite(it, hits, look=look)
                yield f"elements/{it.id}-{hits}{name}", sprites_svg([sprite])


def _page(book: Rulebook, looks: dict[str, Look]) -> bytes:
    any_look = next(iter(looks.values()), None)
    with_all = Level(("???",) * 3, 1, rulebook=book).with_boosters(*book.charges)
    elements = [
        Entry(
            it.called(),
            art.element_svg(it, any_look if it.by_kind else None),
            sentences.explain(it, book),
        )
        for it in book
    ]
    earning = replace(with_all, rules=replace(with_all.rules, charges=True, ends="met"))
    return rendered(
        "rules.html",
        name=book.name or sentences.preset_name(book),
        kinds={name: (look.name, sprites_svg([tile(look)])) for name, look in looks.items()},
        legends={"Charges and scoring": list(charge_entries(earning)), "Elements": elements},
        ways=_spelt(book.rules),
        classic=book == CLASSIC,
        rules_version=RULES_VERSION,
    )


def rules_files(
    book: Rulebook, levels: Sequence[Level], number: int
) -> tuple[dict[str, str], dict[str, str | bytes]]:
    """Its entry in the manifest, and its files by path. `levels` are those that play by it."""
    own, looks = f"{number}/" * (number > 1), _looks(levels)
    paths = {
        "rulebook": f"rules/{own}rulebook.json",
        "page": f"rules/{own}rules.html",
        "sprites": f"sprites/{own}",
    }
    files: dict[str, str | bytes] = {
        paths["rulebook"]: dump_json(_in_full(book)),
        paths["page"]: _page(book, looks),
    }
    return paths, files | {f"{paths['sprites']}{it}.svg": svg for it, svg in _sprites(book, looks)}
