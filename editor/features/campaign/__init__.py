"""The campaign view, and certifying, comparing and exporting a pack."""
