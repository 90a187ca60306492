"""Which scores the board can show."""

from cribscore._cards.hand import read_items
from cribscore._checks import check_int
from cribscore._errors import CribError
from cribscore.classic._rules import SIDES, ClassicRules

_BEST_COUNT = 29


def read_scores(scores: object, rules: ClassicRules, may_win: bool = False) -> tuple[int, ...]:
    """A score for each seat, below the target unless one side `may_win`."""
    items = read_items(scores, "scores", "a whole number for each player")
    if len(items) != rules.players:
        raise CribError(f"give {rules.players} scores, one a player, not {len(items)}")
    name = "a score" if may_win else "a score below the target"
    most = rules.target - 1 + may_win * _BEST_COUNT
    read, sides = tuple(check_int(name, score, 0, most) for score in items), SIDES[rules.players]
    if read[sides:] not in ((), read[:sides]):
        raise CribError(
            f"partners share a score, and these are {read}",
            cure="give seats 0 and 2 the same, and seats 1 and 3",
        )
    if sum(score >= rules.target for score in read[:sides]) > 1:
        raise CribError(f"only the first to reach {rules.target} gets there, and these are {read}")
    return read
