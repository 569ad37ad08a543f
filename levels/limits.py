"""Limits on what is read, all far above real use. A level's own are in engine.level."""

MB = 1024 * 1024

MAX_FILE = 8 * MB  # a level file, a rulebook or a workbook
MAX_FOREIGN_TEXT = 1 * MB  # characters; the importers take more time over each
MAX_LEVEL_ARRAY = 64 * MB  # a whole game in one file, unpacked
MAX_PICTURE = 2 * MB
MAX_PICTURE_SIDE = 4096  # pixels
MAX_PICTURES = 64 * MB  # all those of one rulebook
MAX_EMBEDDING = 128 * MB  # a draft, which holds its pictures as text
MAX_MANIFEST = 32 * MB
MAX_TABLE = 256 * MB  # telemetry is the largest table that is read
MAX_ZIP = 2048 * MB
MAX_UNPACKED = 1024 * MB  # everything that is read out of one zip
MAX_ZIP_ENTRIES = 500_000
MAX_NESTING = 64
MAX_LIST, MAX_WORDS = 100, 300  # entries and characters, in a rulebook's or a mapping's own parts
MAX_PACK_LEVELS = 100_000
MAX_EPISODES = 10_000
MAX_TABLE_ROWS = 5_000_000
MAX_TABLE_COLUMNS = 1_000
MAX_TABLE_CELLS = 50_000_000


def size_text(size: int) -> str:
    return f"{size / MB:,.0f} MB" if size >= MB else f"{size:,} bytes"
