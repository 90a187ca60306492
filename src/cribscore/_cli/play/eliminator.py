"""Cribb Eliminator in the terminal."""

import re

from cribscore._cards.card import Card
from cribscore._cards.hand import HAND_SIZE, parse_cards, spell
from cribscore._cli.play.opinions import Said
from cribscore._cli.play.session import Session
from cribscore._cli.screen import itemised
from cribscore._draw.tables import rows_text
from cribscore._errors import CribError
from cribscore._game.game import Game
from cribscore.eliminator import EliminatorState, Take
from cribscore.eliminator._rows import turns_taken
from cribscore.eliminator._state import rows_view


class EliminatorSession(Session):
    """One race to the target. People name cards, all at once or a few at a time."""

    game: Game[EliminatorState]

    def rules_text(self) -> str:
        rules = self.game.state.rules
        flush = "4 for four of a suit, or 5" if rules.four_card_flush else "5 for four of a suit"
        knobs = " The jack of the starter's suit scores 1." if rules.knobs else ""
        jack = " A jack as starter scores 2." if rules.starter_jack else ""
        return (
            "Only the [last] card of each row is uncovered. Take four cards, one after another, "
            "each uncovered when you take it. Then name as starter a card that is still there and "
            "uncovered. It counts with your four, and stays in its row. Type the cards, like "
            "5H 5D 5C JS, and the starter last.\n"
            "The five cards score 2 for each fifteen, 2 for each pair, 1 a card for each run of "
            f"three or more, and {flush} if the starter matches. An ace is 1; T, J, Q and K are "
            f"10.{knobs}{jack}\n"
            "In turn 13 the last four cards go with a starter drawn from the discards, and then "
            f"all are dealt again. The first to {rules.target} wins at once."
        )

    def greet(self) -> None:
        super().greet()
        self.screen.say("Take four cards from the [ends], then a starter. Type rules to learn.")

    def ask_move(self) -> Take:
        state = self.game.state
        taken: list[Card] = []
        only = state.legal_moves()[0] if state.legal_moves()[0].starter_row is None else None

        def read(answer: str) -> Take | None:
            if only and not answer:
                return only
            if re.fullmatch(r"[0-4]{4} */? *\d?", answer):  # as `solve` prints it
                state.hand_for(answer)
                return Take.parse(answer)
            # People may well name again the cards that they already hold.
            named = list(dict.fromkeys((*taken, *parse_cards(answer.replace("|", " ")))))
            if len(named) == len(taken) == HAND_SIZE:
                raise CribError("the starter is a fifth card, one that is still uncovered")
            if len(named) == len(taken) or len(named) > HAND_SIZE + 1:
                raise CribError("name four cards to take, like 5H 5D 5C JS, and then one starter")
            if len(named) >= HAND_SIZE + (only is None):
                return state.move_for(named[:HAND_SIZE], *named[HAND_SIZE:])
            state.uncovered(named)
            taken[:] = named
            return None

        def hint() -> str:
            again = " Type undo to put your cards back." if taken else ""
            return self.hint("take") + again

        self._show_table()
        move = None
        while move is None:
            offer = spell(state.uncovered(taken))
            if len(taken) == HAND_SIZE:
                prompt = f"You hold {spell(taken)}. Starter, one of {offer}"
            elif taken:
                prompt = (
                    f"You hold {spell(taken)}. Take {HAND_SIZE - len(taken)} more, from {offer}"
                )
            else:
                prompt = "Take the last four cards (Enter)" if only else "Take four cards"
            move = self.ask(prompt, read, hint, taken.clear if taken else None)
        return move

    def report(self, before: EliminatorState) -> None:
        state = self.game.state
        if state.last_turn is not None and state.turns > before.turns:
            turn = state.last_turn
            last = sum(map(len, before.rows)) <= HAND_SIZE
            starter = f"{'and draws' if last else 'with'} {turn.hand.starter}"
            heading = f"\n{self.names[turn.player]} takes {spell(turn.hand)} {starter}"
            self.screen.show(itemised(heading, turn.score))
        if state.round > before.round:
            self.screen.say(f"\nRound {state.round}: the cards are dealt again.")

    def finish(self) -> bool:
        self._show_table()
        self.offer_review()
        return False

    @staticmethod
    def moment(view: EliminatorState, /) -> str:
        return f"Round {view.round}, turn {turns_taken(view.rows) + 1}"

    @staticmethod
    def said(view: EliminatorState, move: Take, /) -> Said:
        hand, turn = view.hand_for(move), view.play(move).last_turn
        if hand.starter is None or turn is None:
            return Said(spell(hand), "")
        return Said(f"{spell(hand)} with {hand.starter} as starter", f"scores {turn.score.total}")

    def _show_table(self) -> None:
        self.screen.show(f"\n{rows_text(rows_view(self.game.state, self.names))}")


SESSION = EliminatorSession
