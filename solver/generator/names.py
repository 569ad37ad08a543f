"""Names that tell generated levels apart."""

from random import Random

_FIRST = """
    Amber Ashen Autumn Briar Bright Cedar Clover Cobalt Copper Coral Dappled Dewy Dusk Elder Ember
    Fern Frost Gilded Hazel Heather Indigo Ivory Juniper Lantern Linden Maple Marble Misty Moonlit
    Opal Pebble Quiet Russet Saffron Silver Slate Thistle Velvet Willow Winter
"""
_SECOND = """
    Alcove Arbour Arcade Atrium Basin Bower Bridge Cellar Cloister Court Cove Crossing Ford Fountain
    Gallery Garden Gate Glade Grotto Harbour Hollow Landing Loft Meadow Mill Orchard Parlour
    Pavilion Quarry Rampart Spring Stair Terrace Tower Trellis Vault Walk Weir Well Yard
"""


def make_name(random: Random) -> str:
    return f"{random.choice(_FIRST.split())} {random.choice(_SECOND.split())}"
