"""The game's own look: its landscape, cards, buttons and sheets."""
