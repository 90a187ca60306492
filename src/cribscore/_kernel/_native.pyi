from cribscore._kernel.boardless import *  # noqa: F403
from cribscore._kernel.classic import *  # noqa: F403
from cribscore._kernel.columns import *  # noqa: F403
from cribscore._kernel.eliminator import *  # noqa: F403
from cribscore._kernel.scoring import *  # noqa: F403
