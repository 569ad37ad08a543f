"""Playtesters' logs in the editor: their results beside the bots', and their replays."""
