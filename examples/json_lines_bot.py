"""Match a bot that runs in another process, and so can be written in any language.

For each move, the bot reads one line of JSON on its standard input:

    {"view": {"game": "classic", "legal_moves": ["2C 5H", ...], ...}, "seed": 1234}

It answers with one line on its standard output, and flushes it:

    {"move": "2C 5H"}

"view" is the `to_dict()` of what its seat may know. A bot that takes its random numbers from "seed"
plays the same match each time. It should end when its input does.

    python examples/json_lines_bot.py                 plays the small bot below
    python examples/json_lines_bot.py node mybot.js   plays yours
"""

import json
import subprocess
import sys
from random import Random
from typing import Any

from cribscore.arena import run_match
from cribscore.bots import Bot, greedy_bot
from cribscore.classic import ClassicState

# The other side of the pipe. It knows nothing of cribscore.
SMALL_BOT = """
import json, random, sys

for line in sys.stdin:
    request = json.loads(line)
    move = random.Random(request["seed"]).choice(request["view"]["legal_moves"])
    print(json.dumps({"move": move}), flush=True)
"""


def bot_in(process: subprocess.Popen[str]) -> Bot:
    """A bot that asks a process for each move. One pipe serves one game at a time."""

    def ask(view: Any, rng: Random) -> Any:
        request = {"view": view.to_dict(), "seed": rng.getrandbits(32)}
        print(json.dumps(request), file=process.stdin, flush=True)
        answer = process.stdout.readline() if process.stdout else ""
        if not answer:
            raise EOFError("the bot's process ended without an answer")
        return json.loads(answer)["move"]  # text will do, and the game checks that it is legal

    return ask


if __name__ == "__main__":
    command = sys.argv[1:] or [sys.executable, "-c", SMALL_BOT]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        bots = {"outsider": bot_in(process), "greedy": greedy_bot}
        # The one process plays every game and could remember its cards, so each game has its own.
        print(run_match(ClassicState.start(), bots, deals=10, paired=False))
