"""The producer's desk: the campaign view, and certifying, comparing and exporting a pack."""
