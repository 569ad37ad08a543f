"""The Elements editor: a game's elements, kinds and charges."""
