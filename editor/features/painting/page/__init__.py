"""A level tab's painting page."""
