"""Makes levels from a recipe, and variations of a level."""
