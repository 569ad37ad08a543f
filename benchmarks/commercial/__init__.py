"""Figures on a commercial game's levels, which are not part of the project."""
