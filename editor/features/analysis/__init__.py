"""The views that explain a level, tune it, generate new ones and calibrate the bots."""
