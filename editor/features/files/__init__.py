"""Files and packs: their commands, the pack browser, the start page and recovery."""
