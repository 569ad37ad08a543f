"""Where on a sketch an element goes, how many and how thick, read off its traits."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace

from tilewright.engine import classic
from tilewright.engine.elements import SHAPES, Cause, Element, Habit, Layer, Placed
from tilewright.engine.grid import Cell
from tilewright.engine.level import CoreSupply
from tilewright.solver.generator.motifs import ISLETS, OUTLINES, PATTERNS
from tilewright.solver.generator.recipe import OUTLINE, stands_alone
from tilewright.solver.generator.sketch import NoRoom, Sketch
from tilewright.solver.tuner.needs import bare_cells, keys_for, most_of, until

_MOST_BIG = 0.26  # of the board
_COUNTDOWN = (0.5, 0.75)  # of the moves
_CROWDINGS = 6
_MOST_KINDS = 3  # to which one sort is tied, so that the tuner has others to thin out


def draw(sketch: Sketch, elements: Collection[str]) -> None:
    """Draw these, and whatever those on the board depend on. Raises NoRoom."""
    if OUTLINE in elements:
        sketch.punch(sketch.cut(OUTLINES, (0.04, 0.24), sketch.plain()))
        if sketch.random.random() < 0.5:
            sketch.punch(sketch.cut(OUTLINES, (0.02, 0.12), sketch.plain()))
    rulebook = sketch.base.rulebook
    chosen = {each for each in elements if each != OUTLINE}
    there = {one.element for one in sketch.placed} | {it.element for it in sketch.base.supplies}
    waiting = list(chosen)
    while waiting:
        it = rulebook[waiting.pop()]
        needed = {each for each in (it.key, it.until and it.until.subject) if each}
        waiting += needed - chosen - there
        chosen.update(waiting)
    for it in sorted((it for it in rulebook if it.id in chosen), key=_turn):
        _draw(sketch, it)
    _bury(sketch)
    _fit_to_supply(sketch)


def crowd(sketch: Sketch, elements: Collection[str], least_free: float) -> None:
    """Draw these again while there is room, and give them all their hits."""
    again = [it for it in sketch.base.rulebook if it.id in elements and stands_alone(it)]
    for it in again * sketch.random.randint(1, _CROWDINGS):
        before = list(sketch.placed)
        with suppress(NoRoom):
            _draw(sketch, it)
        if len(sketch.free()) < least_free:
            sketch.placed = before
    most = {it.id: it.hits for it in again}
    sketch.placed = [replace(one, hits=most.get(one.element, one.hits)) for one in sketch.placed]
    _fit_to_supply(sketch)


def _turn(it: Element) -> int:
    """What needs a wide space comes first, and what lies on others after them."""
    if it.cargo or it.layer is Layer.MARK:
        return 4
    if it.layer is Layer.FLOOR:
        return 3
    return 2 if _guards(it) else int(not it.big)


def _guards(it: Element) -> bool:
    return it.layer is Layer.COVER and it.shields and not (it.tiles_only or it.moves)


def _stubborn(it: Element) -> bool:
    """Whether a few are plenty: most shapes do nothing to it, or it does a lot."""
    return bool(it.by_kind or not it.hurt_by & SHAPES or it.after_move or it.fires or it.blast)


def _draw(sketch: Sketch, it: Element) -> None:
    random, floor = sketch.random, it.layer is Layer.FLOOR
    if it.layer is Layer.WALL:  # which another element needs, and the level lacks
        raise NoRoom
    if it.cargo:
        return _draw_cargo(sketch, it)
    room = sketch.sheltered()
    if floor:
        room = sketch.whole(sketch.standing() - sketch.kept)
    elif it.moves and (it.layer is Layer.MARK or it.counts_down):
        room = sketch.whole(sketch.plain())
    if it.big:
        return _draw_big(sketch, it, room)
    if it.seals:
        share = (0.015, 0.065) if it.after_move else (0.025, 0.1)
        rings = [sketch.cut(ISLETS, share, room)]
    elif it.extends:
        rings = sketch.figure(PATTERNS, room & sketch.whole(sketch.free()), (0.06, 0.2), solid=True)
    elif it.layer is Layer.MARK or it.counts_down or it.permanent:
        rings = [_scattered(sketch, room, 3 if it.counts_down or it.permanent else 5)]
    elif it.after_move is Habit.SPREADS:
        rings = sketch.figure(PATTERNS, room, (0.06, 0.16), solid=True)
    elif _guards(it) and (guarded := _to_guard(sketch, it)):
        rings = [guarded]
    elif _stubborn(it):
        rings = sketch.figure(PATTERNS, room, (0.04, 0.13))
    elif floor:
        rings = sketch.figure(PATTERNS, room, (0.22, 0.6))
    else:
        rings = sketch.figure(PATTERNS, room, (0.1, 0.28) if it.fills else (0.07, 0.2))

    if it.counts_down:
        layers = [_countdown(sketch, it)] * len(rings)
    elif it.hits == 1:
        layers = [1] * len(rings)
    else:
        most = random.choice((2, 2, 3)) if it.fills and not _stubborn(it) else 2
        layers = [min(it.hits, hits) for hits in _thickness(sketch, len(rings), most)]
    cells = {cell: hits for ring, hits in zip(rings, layers, strict=True) for cell in ring}
    return _put(sketch, it, (Placed(it.id, cell, hits) for cell, hits in cells.items()))


def _thickness(sketch: Sketch, rings: int, most: int) -> list[int]:
    """Layers for each ring: even, or thickening toward the middle."""
    if sketch.random.random() < 0.3:
        return [sketch.random.randint(1, 2)] * rings
    return [min(most, rings - ring) for ring in range(rings)]


def _countdown(sketch: Sketch, it: Element) -> int:
    """As the level had it; or long enough to reach it, and short enough to matter."""
    if before := _before(sketch, it):
        return before.hits
    moves = sketch.base.moves_in(sketch.base.budget)
    return min(it.hits, max(5, round(moves * sketch.random.uniform(*_COUNTDOWN))))


def _before(sketch: Sketch, it: Element) -> Placed | None:
    """One from the level that is being varied."""
    return next((one for one in sketch.base.placed if one.element == it.id), None)


def _put(sketch: Sketch, it: Element, placed: Iterable[Placed]) -> None:
    """Mirror images are tied to the same kind."""
    base, random, before = sketch.base, sketch.random, _before(sketch, it)
    dealt = [kind for kind in base.kinds if base.refill.weight(kind)]
    kinds = random.sample(dealt, min(len(dealt), _MOST_KINDS)) if it.by_kind else []
    tied: dict[Cell, str] = {}
    for one in sorted(placed, key=Placed.order):
        first = min(image for cell in one.cells for image in sketch.images(cell))
        kind = tied.setdefault(first, kinds[len(tied) % len(kinds)]) if kinds else None
        sketch.placed.append(replace(one, kind=kind, until=before.until if before else None))


def _scattered(sketch: Sketch, room: set[Cell], wanted: int) -> set[Cell]:
    """About this many cells with their images, apart from each other and clear of the sides."""
    cells: set[Cell] = set()
    inner = [cell for cell in sorted(room) if 0 < cell.col < sketch.base.cols - 1]
    for cell in sketch.random.sample(inner, len(inner)):
        if len(cells) < wanted and cells.isdisjoint(cell.neighbours()):
            cells |= sketch.images(cell)
    if not cells:
        raise NoRoom
    return cells


def _to_guard(sketch: Sketch, it: Element) -> set[Cell]:
    """Some of the blocks that can be broken, if there are any."""
    blocks = sketch.under(lambda other: other.layer is Layer.BLOCK and other.obstructs)
    blocks -= sketch.under(lambda other: other.layer is Layer.COVER or other.big)
    blocks -= sketch.under(lambda other: other.id == it.key or other.after_move)
    room, cells = sketch.whole(blocks - sketch.kept), set[Cell]()
    for cell in sorted(room, key=lambda cell: (cell.row, abs(2 * cell.col + 1 - sketch.base.cols))):
        if len(cells) < len(room) / 2:
            cells |= sketch.images(cell)
    return cells


def _draw_big(sketch: Sketch, it: Element, room: set[Cell]) -> None:
    """Whole rectangles, each its own mirror image or clear of it."""
    base, random, before = sketch.base, sketch.random, _before(sketch, it)
    if it.counts_down:
        hits = _countdown(sketch, it)
    else:
        hits = before.hits if before else random.randint((it.hits + 1) // 2, it.hits)
    model = Placed(it.id, Cell(0, 0), hits, size=before.size if before else it.size)
    room = sketch.cuttable(room) if it.seals else room
    if it.layer is Layer.FLOOR:
        room = room - sketch.under(lambda other: other.layer is Layer.FLOOR and other.big)
    (rows, cols), wanted = model.size, random.choice((1, 2, 2, 3))
    chosen: list[Placed] = []
    taken: set[Cell] = set()
    for cell in random.sample(sorted(room), len(room)):
        covered = {
            image for each in replace(model, cell=cell).cells for image in sketch.images(each)
        }
        tops, lefts = (
            (cell.row, base.rows - rows - cell.row),
            (cell.col, base.cols - cols - cell.col),
        )
        mirrored = (replace(model, cell=Cell(top, left)) for top in tops for left in lefts)
        group = {one for one in mirrored if covered.issuperset(one.cells)}
        if (
            len(chosen) < wanted
            and covered <= room - taken
            and len(covered) == len(group) * rows * cols
            and (not chosen or len(taken | covered) <= _MOST_BIG * base.rows * base.cols)
            and (not it.fills or sketch.can_spare(taken | covered))
        ):
            chosen += group
            taken |= covered
    if not chosen:
        raise NoRoom
    if it.seals:
        sketch.clear(taken)
    _put(sketch, it, chosen)


def _draw_cargo(sketch: Sketch, it: Element) -> None:
    """At the top of the deepest clear columns, where a supply will bring more."""
    base, cells, standing, plain = sketch.base, sketch.cells(), sketch.standing(), sketch.plain()
    tops = {}
    for col in range(base.cols):
        column = sorted(cell for cell in cells if cell.col == col)
        if standing.issuperset(column) and len(column) >= 0.7 * base.rows and column[0] in plain:
            tops[col] = column[0]
    # Cargo in an outer column is slow to move, as few runs pass under it.
    pairs = [col for col in tops if 0 < col < base.cols - 1 - col in tops]
    if not pairs:
        raise NoRoom
    left = sketch.random.choice(pairs)
    chosen = {left, base.cols - 1 - left}
    if base.cols % 2 and base.cols // 2 in tops and sketch.random.random() < 0.6:
        chosen.add(base.cols // 2)
    hits = _countdown(sketch, it) if it.counts_down else 1
    _put(sketch, it, (Placed(it.id, tops[col], hits) for col in chosen))
    if it.id == classic.SUPPLIED:
        painted = len(sketch.of(it))
        total = max(painted, sketch.supply.total if sketch.supply else 0)
        sketch.supply = CoreSupply(total, at_once=painted, columns=tuple(sorted(chosen)))


def _bury(sketch: Sketch) -> None:
    """Lay something over each bare cell of what is freed by being bare."""
    rulebook = sketch.base.rulebook
    buried = [one for one in sketch.placed if Cause.BARE in rulebook[one.element].hurt_by]
    thick = bool(buried) and sketch.random.random() < 0.5
    for one in buried:
        bare = bare_cells(sketch.level(), one) - sketch.kept
        over = _burier(sketch, rulebook[one.element])
        room = bare & sketch.plain() if over.fills else bare
        _put(sketch, over, (Placed(over.id, cell, min(over.hits, 1 + thick)) for cell in room))


def _burier(sketch: Sketch, buried: Element) -> Element:
    """A plain floor that lies higher, or else a plain block.

    One that the level has is best, and then the nearest in the rulebook: they were made together.
    """
    rulebook = sketch.base.rulebook
    used = {one.element for one in (*sketch.placed, *sketch.base.placed)}
    able = [
        it
        for it in rulebook
        if it.layer in (Layer.FLOOR, Layer.BLOCK)
        and rulebook.depth(it.id) > rulebook.depth(buried.id)
        and not (it.permanent or it.big or _stubborn(it) or Cause.BARE in it.hurt_by)
    ]
    if not able:
        raise NoRoom
    place = rulebook.elements.index
    return min(
        able,
        key=lambda it: (it.fills, it.id not in used, abs(place(it) - place(buried) - 0.25)),
    )


def _fit_to_supply(sketch: Sketch) -> None:
    """Hits suit the keys, and nothing waits for a higher count than the board holds."""
    level = sketch.level()
    for index, one in enumerate(sketch.placed):
        it = level.rulebook[one.element]
        if one.side or not sketch.kept.isdisjoint(one.cells):
            continue
        if it.hurt_by == {Cause.KEY} and not it.counts_down and (keys := keys_for(level, one)):
            # Each key hits them all, so with a few to spare they take most of the keys.
            one = replace(one, hits=min(it.hits, keys - keys // 4))
        count = None if it.moves else until(level, one)
        if count and (most := most_of(level, count)) and most < (count.count or 0):
            one = replace(one, until=replace(count, count=most))
        sketch.placed[index] = one
