"""Cribb Eliminator in the terminal."""

from collections.abc import Sequence
from contextlib import suppress

from cribscore._cards.card import Card, table_cards
from cribscore._cards.hand import HAND_SIZE, distinct, spell
from cribscore._cards.notation import split_rows
from cribscore._cli.play.narration import with_combinations
from cribscore._cli.play.opinions import Said
from cribscore._cli.play.session import Session
from cribscore._cli.screen import wrapped
from cribscore._errors import CribError, plural
from cribscore._game.game import Game
from cribscore._protocol.events import Event
from cribscore.eliminator import EliminatorState, Take
from cribscore.eliminator._named import is_counts, pick_cards
from cribscore.eliminator._rows import turns_taken
from cribscore.eliminator._rules import ROW_LENGTH

_HOW_TO_ENTER = (
    "Deal four rows of 13 cards. Type each row from its most buried card to its uncovered one, "
    "like 5H TC 2S."
)


class EliminatorSession(Session):
    """One race to the target. People name cards, all at once or a few at a time."""

    game: Game[EliminatorState]
    _held: Sequence[Card] = ()  # the cards that the person to move has picked so far

    def rules_text(self) -> str:
        rules = self.game.state.rules
        flush = "4 for four of a suit, or 5" if rules.four_card_flush else "5 for four of a suit"
        knobs = " The jack of the starter's suit scores 1." if rules.knobs else ""
        jack = " A jack as starter scores 2." if rules.starter_jack else ""
        return (
            "Only the [last] card of each row is uncovered. Take four cards, one after another, "
            "each uncovered when you take it. Then name as starter a card that is still there and "
            "uncovered. It counts with your four, and stays in its row. Type the cards, like "
            "5H 5D 5C JS, and the starter last. A rank alone will do where it is clear.\n"
            "The five cards score 2 for each fifteen, 2 for each pair, 1 a card for each run of "
            f"three or more, and {flush} if the starter matches. An ace is 1; T, J, Q and K are "
            f"10.{knobs}{jack}\n"
            "In turn 13 the last four cards go with a starter drawn from the discards, and then "
            f"all are dealt again. The first to {rules.target} wins at once."
        )

    def greet(self) -> None:
        super().greet()
        self.screen.say("Take four cards from the [ends], then a starter. Type rules to learn.")
        if self.game.state.cards_due and any(self.game.state.rows):  # it was left during a deal
            self._print_table()

    def ask_cards(self) -> None:
        state = self.game.state
        if state.pending:
            how = "Draw one of the cards taken earlier in this round. Type it, like 5H."
            self.ask("Starter drawn from the discards", self.enter_cards, lambda: how)
            return
        number, row = _row_being_dealt(state)
        if row:
            prompt = f"Row {number} so far: {spell(row)}. {ROW_LENGTH - len(row)} more"
        else:
            prompt = f"Row {number} ({ROW_LENGTH} cards)"
        if not any(state.rows):
            self.screen.say(f"\nRound {state.round}. {_HOW_TO_ENTER}")

        def hint() -> str:
            return f"{_HOW_TO_ENTER} Not entered yet: {spell(state.drawable())}."

        self.ask(prompt, self._enter_rows, hint)

    def begins_entry(self, state: EliminatorState) -> bool:
        return bool(state.pending) or not _row_being_dealt(state)[1] or state is self.game.start

    def ask_move(self) -> Take:
        state = self.game.state
        is_last_turn = state.legal_moves()[0].starter_row is None

        def read(answer: str) -> Take | list[Card]:
            if is_last_turn and not answer:
                return state.legal_moves()[0]
            return self._pick(answer)

        def hint() -> str:
            again = " Type undo to put your cards back." if self._held else ""
            return self.hint("take") + again

        self._print_table()
        self._held = ()
        while True:
            held, offer = spell(self._held), spell(state.uncovered(self._held))
            if len(self._held) == HAND_SIZE:
                prompt = f"You hold {held}. Starter, one of {offer}"
            elif held:
                prompt = f"You hold {held}. Take {HAND_SIZE - len(self._held)} more, from {offer}"
            else:
                prompt = "Take the last four cards (Enter)" if is_last_turn else "Take four cards"
            put_back = self._put_back if held else None
            named = self.ask(prompt, read, hint, why=self.why, undo=put_back)
            if isinstance(named, Take):
                return named
            self._held = named

    def read_move(self, answer: str) -> Take:
        with suppress(CribError):
            if isinstance(picked := self._pick(answer), Take):
                return picked
        return self._whole_take(answer)  # it may be quite another take than the one begun

    def report(self, events: Sequence[Event]) -> None:
        for event in events:
            sentence = wrapped(event.describe(self.names))
            if event.kind in ("deal", "take"):
                self.screen.show(f"\n{sentence}")
            elif event.kind != "win":  # the last table says that
                self.screen.show(with_combinations(sentence, event.score))

    def finish(self) -> bool:
        self._print_table()
        self.tell_seed()
        self.offer_review()
        return False

    @staticmethod
    def moment(state: EliminatorState, /) -> str:
        return f"Round {state.round}, turn {turns_taken(state.rows) + 1}"

    @staticmethod
    def said(state: EliminatorState, move: Take, /) -> Said:
        hand, turn = state.hand_for(move), state.play(move).last_turn
        if hand.starter is None or turn is None:
            return Said(spell(hand), "")
        return Said(f"{spell(hand)} with {hand.starter} as starter", f"scores {turn.score.total}")

    def _pick(self, answer: str) -> Take | list[Card]:
        """The take that an answer completes, or else all the cards that are then held."""
        if is_counts(answer):
            return self._whole_take(answer)
        return pick_cards(self.game.state.rows, self._held, answer)

    def _whole_take(self, answer: str) -> Take:
        hand = self.game.state.hand_for(answer)
        return self.game.state.move_for(hand.cards, hand.starter)

    def _put_back(self) -> None:
        self._held = ()

    def _enter_rows(self, answer: str) -> None:
        """Enter part of a row, the rest of it, or several whole rows with "/" between them."""
        state = self.game.state
        number, row = _row_being_dealt(state)
        rows = [table_cards(text) for text in split_rows(answer)]
        cards, room = [card for typed in rows for card in typed], ROW_LENGTH - len(row)
        if not cards:
            raise CribError(f"name the cards of row {number}, like 5H TC 2S")
        whole_rows = not row and all(len(typed) % ROW_LENGTH == 0 for typed in rows)
        if len(rows) > 1 and not whole_rows:
            raise CribError(f"a whole row has {ROW_LENGTH} cards", cure="type one row at a time")
        if len(cards) > room and not whole_rows:
            raise CribError(
                f"row {number} has room for {plural(room, 'card')}, and that is {len(cards)}",
                cure="undo clears the row" if row else "type one row at a time",
            )
        for earlier_number, earlier in enumerate(state.rows):
            if twice := [card for card in cards if card in earlier]:
                raise CribError(
                    f"{twice[0]} is already in row {earlier_number}",
                    cure=f"if that one was mistyped, type fix {twice[0]} and the real card",
                )
        self.game.draw(*distinct(tuple(cards)))

    def _print_table(self) -> None:
        self.screen.show(f"\n{self.game.state.to_text(self.names)}")


def _row_being_dealt(state: EliminatorState) -> tuple[int, tuple[Card, ...]]:
    """The number of the first row that is not full, and its cards so far."""
    return next((at, row) for at, row in enumerate(state.rows) if len(row) < ROW_LENGTH)


SESSION = EliminatorSession
