"""The designer's desk: files, packs, the start page and recovery."""
