"""Where the user's own files go. TILEWRIGHT_HOME moves them all under one folder."""

import os
from pathlib import Path

import platformdirs

_NAME = "Tilewright"


def _folder(part: str, usual: Path) -> Path:
    home = os.environ.get("TILEWRIGHT_HOME")
    return Path(home, part) if home else usual


def config_dir() -> Path:
    return _folder("config", platformdirs.user_config_path(_NAME, appauthor=False))


def data_dir() -> Path:
    return _folder("data", platformdirs.user_data_path(_NAME, appauthor=False))


def log_dir() -> Path:
    return _folder("logs", platformdirs.user_log_path(_NAME, appauthor=False))


def projects_dir() -> Path:
    """Where new packs are suggested."""
    return _folder("projects", platformdirs.user_documents_path() / _NAME)
