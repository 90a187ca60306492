"""Practise counting hands and throwing to the crib. A wrong answer is explained.

python examples/drill.py          asks for a count and a throw by turns
python examples/drill.py throw    asks only for throws; "count" asks only for counts

Type q to stop. With --seed N, the same cards come again.
"""

import argparse
from itertools import cycle
from random import Random

from cribscore import DECK, CribError, Hand, explain_hand
from cribscore.advice import explain_move
from cribscore.classic import ClassicView

CLOSE_ENOUGH = 0.1  # a throw that gives up fewer points than this is as good as the best


def ask(question: str) -> str:
    answer = input(f"{question} ").strip()
    if answer.lower() in ("q", "quit"):
        raise EOFError
    return answer


def ask_count(rng: Random) -> bool:
    *cards, starter = rng.sample(DECK, 5)
    hand = Hand(cards, starter)
    while not (answer := ask(f"{hand}  How many?")).isdecimal():
        print("Type a number, or q to stop.")
    score = explain_hand(hand)
    if answer == str(score.total):
        return True
    print(f"No, it is {score.total}. {score.spoken()}")
    for combo in score.combos:
        print(f"  {combo.points} for {combo.kind}:", *combo.cards)
    return False


def ask_throw(rng: Random) -> bool:
    hand, own_crib = Hand(rng.sample(DECK, 6)), rng.random() < 0.5
    view = ClassicView.from_table(hand, own_crib=own_crib)
    while True:
        answer = ask(f"{hand}  Which two go to {'your' if own_crib else 'their'} crib?")
        try:
            yours = explain_move(view, answer)
            break
        except CribError:
            print("Type two of these cards, with their suits, or q to stop.")
    lost = yours.best.margin - yours.advice.margin
    if lost < CLOSE_ENOUGH:
        return True
    best = explain_move(view)
    print(f"{best.advice.move} is better, by {lost:.1f} points.")
    for reasons in best, yours:
        print(f"  {reasons.advice.move}:", *reasons.facts, sep="\n    ")
    return False


def main() -> None:
    drills = {"count": ask_count, "throw": ask_throw}
    parser = argparse.ArgumentParser(description="Practise counting and throwing.")
    parser.add_argument("drill", nargs="?", choices=drills, help="ask only for this")
    parser.add_argument("--seed", type=int, help="deal the same cards as before")
    args = parser.parse_args()

    rng, results = Random(args.seed), []
    try:
        for drill in cycle([drills[args.drill]] if args.drill else drills.values()):
            results.append(drill(rng))
            print("Right.\n" if results[-1] else "")
    except (EOFError, KeyboardInterrupt):
        print(f"\n{sum(results)} right out of {len(results)}.")


if __name__ == "__main__":
    main()
