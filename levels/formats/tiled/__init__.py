"""Maps for the Tiled editor, as TMX and as JSON."""
