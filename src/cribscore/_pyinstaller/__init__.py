"""The hook for PyInstaller, which finds it through an entry point in pyproject.toml."""

from pathlib import Path


def hook_folders() -> list[str]:
    """Where PyInstaller should look for hook-cribscore.py."""
    return [str(Path(__file__).parent)]
