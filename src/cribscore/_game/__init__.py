"""A game in progress: dealing from a seed, undo, and saved games."""
