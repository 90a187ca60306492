"""Boardless Cribbage in the terminal."""

from cribscore._cards.hand import spell
from cribscore._cli.count import itemised_lines
from cribscore._cli.play.muggins import ask_muggins, describe_muggins
from cribscore._cli.play.opinions import Said
from cribscore._cli.play.series import play_on
from cribscore._cli.play.session import Session
from cribscore._draw.tables import grid_text
from cribscore._game.game import Game
from cribscore._steps import mover
from cribscore.boardless import BoardlessState, Cell
from cribscore.boardless._rules import SIDE
from cribscore.boardless._state import grid_view


class BoardlessSession(Session):
    """A series of games."""

    game: Game[BoardlessState]

    def rules_text(self) -> str:
        rules = self.game.state.rules
        sentences = {
            "Take turns to lay the card you turn up, until the 25 cards form a 5x5 square.": True,
            "The square floats: the [starter] may end anywhere in it.": not rules.centered,
            "The [starter] stays in the middle.": rules.centered,
            "Each card must touch another; corners count.": rules.touching,
            "Dots show where the card may go. Type its row, then its column: -1,2.\n"
            f"The dealer owns the {rules.dealer_lines}, and the other player the lines across "
            "them. Each line scores 2 for each fifteen, 2 for each pair, 1 a card for each run of "
            "three or more, and 5 for five of a suit. An ace is 1; T, J, Q and K are 10.": True,
            "In the starter's lines, the other four cards in one suit score 4.": (
                rules.four_card_flush
            ),
            "The jack of the starter's suit scores 1 in the starter's row or column.": rules.knobs,
            "A jack as starter gives the dealer 2.": rules.starter_jack,
            "The higher total wins, and the dealer wins a tie.": True,
            "Muggins: you count your own lines at the end, and your opponent may take the points "
            "that you miss, and gets any that you claim in excess.": self._muggins(),
        }
        return " ".join(sentence for sentence, holds in sentences.items() if holds)

    def greet(self) -> None:
        super().greet()
        self.screen.say(
            "Lay each card on a dot, to build a 5x5 square whose lines count as cribbage hands. "
            "The numbers at the left and top name the cells. Type rules to learn more."
        )

    def ask_move(self) -> Cell:
        state = self.game.state
        cells = state.legal_moves()

        def read(answer: str) -> Cell:
            cell = cells[0] if len(cells) == 1 and not answer else Cell.parse(answer)
            state.play(cell)
            return cell

        self._show_table()
        prompt = f"Row,column ({'like' if len(cells) > 1 else 'Enter for'} {cells[0]})"
        return self.ask(prompt, read, lambda: self.hint("lay"))

    def report(self, before: BoardlessState) -> None:
        if before.player is not None:
            (cell,) = self.game.state.grid.keys() - before.grid.keys()
            self.screen.say(f"{self.names[before.player]} lays {before.drawn} at {cell}.")

    def _is_counted(self) -> bool:
        state = self.game.state
        return state.is_over and (state.muggins is not None or not self._muggins())

    def finish(self) -> bool:
        if not self._is_counted():
            self._show_table()
            self.game.settle(ask_muggins(self))
            self.keeper.mark(self.game)
        state = self.game.state
        self.screen.show(f"\n{itemised_lines(state, self.names)}")
        if state.muggins is not None:
            self.screen.say(f"\n{describe_muggins(state, state.muggins, self.names)}")
        self._show_table()
        if not play_on(self, self.names, state.next_game()):
            return False
        self.screen.say(f"\n{self.names[self.game.state.dealer]} deals.")
        return True

    @staticmethod
    def moment(view: BoardlessState, /) -> str:
        return f"Move {len(view.grid)} of {SIDE * SIDE - 1}"

    @staticmethod
    def said(view: BoardlessState, move: Cell, /) -> Said:
        laid = sorted(view.grid.items())
        by_rows = view.lines_of(mover(view)) == "rows"
        row, column = ("own row", "their column") if by_rows else ("their row", "own column")
        lines = {
            row: spell(card for cell, card in laid if cell.row == move.row),
            column: spell(card for cell, card in laid if cell.col == move.col),
        }
        joins = ", ".join(f"{line} {cards}" for line, cards in lines.items() if cards)
        return Said(f"{view.drawn} at {move}", joins or "in line with no card")

    def _muggins(self) -> bool:
        return self.game.tags.get("muggins") == "yes"

    def _show_table(self) -> None:
        state = self.game.state
        view = grid_view(state, self.names)
        if self._muggins() and not self._is_counted():  # totals would do the counting for people
            seats = [seat._replace(score=None) for seat in view.seats]
            status = "Time to count" if state.is_over else view.status
            view = view._replace(row_totals={}, col_totals={}, seats=seats, status=status)
        self.screen.show(f"\n{grid_text(view)}")


SESSION = BoardlessSession
