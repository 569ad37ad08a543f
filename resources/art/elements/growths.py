"""The blocks that grow, and the places that they grow from."""

from tilewright.resources.art.drawing import (
    INK,
    SPECTRUM,
    WHITE,
    Point,
    at,
    box,
    disc,
    domed,
    fill,
    graded,
    lit,
    mix,
    moved,
    outlined,
    polar,
    rounded,
    star,
    stroke,
)
from tilewright.resources.art.elements.fixtures import moss_clumps
from tilewright.resources.art.elements.parts import edged, solid
from tilewright.resources.art.elements.spec import Spec

_CANE, _THICKET = "#b878c9", "#2b1236"
_CANES = (
    ("M13 72C20 18 58 8 86 34", ((20, 45, -65), (35, 27, 140), (55, 19, 0), (72, 24, 200))),
    ("M15 30C34 84 62 92 87 62", ((24, 51, 60), (38, 71, 220), (57, 78, 0), (75, 73, 150))),
    ("M38 13C72 34 30 62 64 87", ((52, 32, 90), (50, 54, -85))),
)
_LEAVES = (
    *((22, 34, -25), (56, 32, 20), (72, 28, 40), (38, 50, -30)),
    *((58, 52, 25), (24, 72, -20), (46, 70, 10), (70, 68, 30)),
)
_HALF_FAN = ((0.22, 0.96), (0.62, 0.76), (0.9, 0.4), (0.94, 0))  # a clam's rim, from its top
_FAN = (*((-x, y) for x, y in reversed(_HALF_FAN)), *_HALF_FAN)


def _thorny(cane: str, thorns: tuple[tuple[int, int, int], ...], width: float = 7) -> str:
    """Each thorn is a point on the cane, and the way that it points."""
    spike = outlined("M-4.5 0L0-12L4.5 0Z", "#f6dcff", _THICKET, 1.2)
    spikes = "".join(moved(spike, x, y, width / 7, turn) for x, y, turn in thorns)
    return spikes + edged(cane, _CANE, width, _THICKET)


def bramble(spec: Spec) -> str:
    """A third hit adds a cane, and each a berry."""
    layers = min(spec.hits, 3)
    berries = "".join(
        outlined(disc(x, y, 6), "#ff4f7b", _THICKET, 1.4) + fill(disc(x - 2, y - 2, 1.7), WHITE)
        for x, y in ((70, 49), (33, 47), (20, 81))[:layers]
    )
    canes = "".join(_thorny(*each) for each in _CANES[: max(2, layers)])
    ground = mix("#6a3580", "#3a1749", (layers - 1) / 2)
    return solid(spec.inset(6, 20), ground) + spec.tiled(canes + berries)


def hedge(spec: Spec) -> str:
    """Clipped square in its trough. It is taller for each hit, and flowers when it is whole."""
    top = 9 + 40 * spec.wear
    leaf = outlined("M0 0Q-7-7 0-14Q7-7 0 0Z", "#a4e06a", "#1d5426", 1.1)
    leaves = "".join(
        moved(leaf, x, y, turn=turn)
        for x, y, turn in _LEAVES
        if y > top + 16  # the rest have been cut away
    )
    twigs = edged(
        f"M30 {top + 4:.0f}l-4-15M51 {top + 4:.0f}v-20M71 {top + 4:.0f}l5-14", "#c08a52", 3
    )
    bloom = outlined(rounded(star(5, 8, 4.5, (0, 0)), 1.5), WHITE, "#1d5426", 1)
    bloom += fill(disc(0, 0, 2.4), "#ffc233")
    flowers = "".join(moved(bloom, x, y) for x, y in ((38, 25), (77, 42), (22, 56)))
    return spec.tiled(
        (twigs if top > 25 else "")
        + solid(box(9, top, 91, 80, 13), "#3f9a3c")
        + leaves
        + ("" if spec.wear else flowers)
        + solid(box(6, 75, 94, 93, 4), "#b5673a")
    )


def stump(_: Spec, *, age: int) -> str:
    """An older one is broader and darker, with one more shoot of bramble."""
    half, top = 16 + 7 * age, 66 - 8 * age
    bark = mix("#c08a52", "#5f3a26", (age - 1) / 2)
    left, right = 50 - half, 50 + half
    trunk = f"M{left} {top}V74Q{left} 84 {left - 7} 90Q38 93 43 87Q50 97 58 87"
    trunk += f"Q64 93 {right + 7} 90Q{right} 84 {right} 74V{top}Z"

    def ring(share: float) -> str:
        arc = f"a{half * share:.1f} {half * share * 0.4:.1f} 0 0 1"
        across = 2 * half * share
        return f"M{50 - across / 2:.1f} {top}{arc} {across:.1f} 0{arc} {-across:.1f} 0Z"

    shoot = _thorny("M0 0C-8-12 7-16 2-28", ((-2, -8, -90), (2, -19, 90)), 5.5)
    places = ((0,), (-13, 13), (-22, 0, 22))[age - 1]
    furrows = "".join(f"M{50 + half * x:.0f} {top + 17}V81" for x in (-0.6, 0, 0.6))
    return (
        solid(trunk, bark)
        + stroke(furrows, lit(bark, -0.55), 2.6, 0.8)
        + outlined(ring(1), "#f3d9a6", lit(bark, -0.68), 1.6)
        + stroke("".join(ring(n / (age + 1)) for n in range(1, age + 1)), "#a8733f", 1.8)
        + "".join(moved(shoot, 50 + x, top, turn=x) for x in places)
    )


def well(_: Spec) -> str:
    joints = "M15 76H85M32 64V76M52 65V76M71 64V76M24 76V88M43 76V91M62 76V91"
    return (
        edged("M23 62V28M77 62V28", "#c08a52", 5.5, "#33190f")
        + stroke("M50 30V48", INK, 3)
        + solid("M14 60H86V86Q50 99 14 86Z", "#8d96a8")
        + stroke(joints, "#3b4050", 2.2, 0.8)
        + edged("M16 59C16 47 84 47 84 59C84 69 16 69 16 59Z", "#d5dae4", 4, "#3b4050")
        + graded("M20 59C20 50 80 50 80 59C80 66 20 66 20 59Z", "#15452f", "#55862a")
        + solid(rounded([(25, 7), (75, 7), (93, 33), (7, 33)], 3), "#b5523a")
        + stroke("M18 20H82M39 8L33 32M61 8L67 32", "#5c2218", 1.8, 0.6)
        + moss_clumps([(40, 58, 9), (56, 57, 10), (50, 68, 8), (16, 84, 9), (84, 85, 8)])
    )


def puffball(spec: Spec) -> str:
    """It swells and reddens as it comes closer to bursting."""
    ripe = 1 if spec.icon else spec.wear
    radius, skin = 33 + 7 * ripe, mix("#f7d9e8", "#ff8fb8", ripe)
    centre = 50, 86 - radius
    warts = [(0.0, 0), *((0.45, 72 * n + 20) for n in range(5))]
    warts += [(0.8, 45 * n) for n in range(8)]
    spots = "".join(disc(*polar(radius * out, turn, centre), 4.4 - 2 * out) for out, turn in warts)
    cap = disc(*centre, radius)
    return (
        solid(spec.inset(6, 16), "#7a5670", 1.5)
        + solid("M37 70H63L69 91H31Z", "#f3ead8")
        + stroke(cap, "#5a1f42", 4.4)
        + domed(cap, WHITE, skin, lit(skin, -0.25))
        + fill(spots, "#b23a73", 0.75)
    )


def clam(spec: Spec) -> str:
    """It opens as it is hit, on a pearl of every colour."""
    gape, shell = 0.6 if spec.icon else spec.wear, "#58c2c0"
    lip = 66 - 26 * gape
    rim: list[Point] = [(50 + 42 * x, lip - (lip - 9) * y) for x, y in _FAN]
    fan = f"M{at(rim[0])}" + "".join(f"A15 15 0 0 1 {at(point)}" for point in rim[1:])
    ribs = "".join(f"M50 {lip:.0f}L{at(point)}" for point in rim[1:-1])
    spokes = [at(polar(14, 60 * n, (0, 0))) for n in range(7)]
    pearl = "".join(
        fill(f"M0 0L{spokes[n]}A14 14 0 0 1 {spokes[n + 1]}Z", c) for n, c in enumerate(SPECTRUM)
    )
    pearl = stroke(disc(0, 0, 14), WHITE, 3.5) + pearl + fill(disc(-4, -5, 3.5), WHITE)
    return (
        outlined(box(13, lip - 6, 87, 76, 10), "#5a1f42", INK, 1.5)
        + solid(f"{fan}Q50 {lip + 8:.0f} {at(rim[0])}Z", shell)
        + stroke(ribs, lit(shell, -0.55), 2.2, 0.8)
        + (moved(pearl, 50, 70 - 12 * gape) if gape else "")
        + solid("M7 70Q17 66 24 72Q37 66 50 73Q63 66 76 72Q83 66 93 70C88 99 12 99 7 70Z", shell)
        + stroke("M24 73L34 87M50 74V90M76 73L66 87", lit(shell, -0.55), 2.2, 0.8)
    )


def pond(_: Spec) -> str:
    water = disc(50, 50, 37)
    pebbles = "".join(
        solid(disc(*polar(37, 30 * n), 8 - n % 2), ("#a9b1c0", "#8d96a8")[n % 2], 1.4)
        for n in range(12)
    )
    fish = "M17 0C11-11-4-10-10-2L-19-9Q-16 0-19 9L-10 2C-4 10 11 11 17 0Z"
    fish = outlined(fish, "#ffa04d", INK, 1.5) + fill(disc(10, -2, 1.9), INK)
    return (
        domed(water, "#7fd6ff", "#2f8fdc", "#1a4f9c")
        + stroke("M33 64Q48 74 64 66M40 30Q48 26 57 29", WHITE, 2.4, 0.6)
        + pebbles
        + moved(fish, 50, 49, 1.15, -25)
        + outlined(rounded(star(4, 5, 2, (66, 60)), 0.5), WHITE, "#1a4f9c", 0.6)
    )
