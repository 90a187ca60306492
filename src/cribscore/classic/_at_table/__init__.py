"""A two-player deal with real cards, as one of its players can tell it."""
