"""A studio's own fields: the dialog that defines them, and a level's values."""
