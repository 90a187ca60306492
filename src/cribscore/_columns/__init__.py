"""Reading and scoring whole columns of hands, for `cribscore.batch`. Needs NumPy."""
