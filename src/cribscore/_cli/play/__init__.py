"""`cribscore play`: any game in the terminal, for any mix of people and bots."""

from cribscore._cli.play.command import configure, run

__all__ = ["configure", "run"]
