"""Boardless Cribbage in the terminal, and its count by muggins."""

import re
from collections.abc import Sequence
from itertools import groupby

from cribscore._cards.card import Rank, table_cards
from cribscore._cards.hand import spell
from cribscore._cli.count import line_name
from cribscore._cli.play.narration import with_combinations
from cribscore._cli.play.opinions import Said
from cribscore._cli.play.series import play_on
from cribscore._cli.play.session import Session
from cribscore._draw.pictures import grid_text
from cribscore._errors import CribError, quoted
from cribscore._game.game import Game
from cribscore._protocol import mover
from cribscore._story import Event
from cribscore.boardless import BoardlessState, Cell, Line, Muggins
from cribscore.boardless._drawing import grid_picture
from cribscore.boardless._rules import SIDE
from cribscore.boardless._state import scene_of

_MOST = 29
_MOST_WITH_STARTER_JACK = 30  # four fives and the jack are 28, and the dealer has 2 more
_CELL = r"\(?[+-]?\d[,; ]+[+-]?\d\)?"
_CARD_AND_CELL = rf"(?i)(?P<card>.*?\S) +(at +)?(?P<cell>{_CELL})"


class BoardlessSession(Session):
    """A series of games."""

    game: Game[BoardlessState]
    _card_asked_at: BoardlessState | None = None  # the table that was last shown to ask for a card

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

    def ask_cards(self) -> None:
        state = self._card_asked_at = self.game.state
        seat = state.draw(state.unseen[0]).player
        if seat is None:
            hint = "Turn up the first card and lay it on the table. Type it, like 5H."
            self.ask("Starter", self.enter_cards, lambda: hint)
            return

        def read(answer: str) -> None:
            if re.fullmatch(_CELL, answer):
                raise CribError("that is a cell", cure="type the card first, like 5H")
            both = re.fullmatch(_CARD_AND_CELL, answer)
            if not both or len(table_cards(both["card"])) != 1:
                self.enter_cards(answer)
                return
            if seat not in self.people:
                raise CribError(f"{self.names[seat]} chooses its own cell", cure="type the card")
            (card,), cell = table_cards(both["card"]), Cell.parse(both["cell"])
            state.draw(card).play(cell)  # if the cell is refused, the card is not entered either
            self.game.draw(card)
            self.game.play(cell)

        hint = "Type the card that is turned up, like 5H. Then hint shows where to lay it."
        self._print_table()
        self.ask(f"Card for {self.names[seat]}", read, lambda: hint)

    def ask_move(self) -> Cell:
        state = self.game.state
        if self._card_asked_at is not None and self._card_asked_at.grid == state.grid:
            self.screen.say(f"{self.names[mover(state)]} to lay {state.drawn}")
        else:
            self._print_table()
        self._card_asked_at = None
        offer = "like" if len(state.legal_moves()) > 1 else "Enter for"
        prompt = f"Row,column ({offer} {_cell_beside_cards(state)})"
        return self.ask(prompt, self.read_move, lambda: self.hint("lay"), why=self.why)

    def read_move(self, answer: str) -> Cell:
        state = self.game.state
        cells = state.legal_moves()
        if len(cells) == 1 and not answer:
            return cells[0]
        # A hint says "QC at 1,2", and people may type all of that.
        cell = Cell.parse(re.sub(rf"(?i)^({state.drawn} +)?(at +)?", "", answer))
        state.play(cell)
        return cell

    def report(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.kind == "lay":  # the count waits for `finish`, since people may have to do it
                self.screen.say(event.describe(self.names))

    def is_finished(self) -> bool:
        state = self.game.state
        return state.is_over and (state.muggins is not None or not self._muggins())

    def finish(self) -> bool:
        if not self.is_finished():
            self._print_table()
            self.game.settle(_ask_muggins(self))
            self.keeper.mark(self.game)
        self._print_count()
        self._print_table()
        if not play_on(self, self.names):
            return False
        self.screen.say(f"\n{self.names[self.game.state.dealer]} deals.")
        return True

    @staticmethod
    def moment(state: BoardlessState, /) -> str:
        return f"Move {len(state.grid)} of {SIDE * SIDE - 1}"

    @staticmethod
    def said(state: BoardlessState, move: Cell, /) -> Said:
        laid = sorted(state.grid.items())
        by_rows = state.lines_of(mover(state)) == "rows"
        row, column = ("own row", "their column") if by_rows else ("their row", "own column")
        lines = {
            row: spell(card for cell, card in laid if cell.row == move.row),
            column: spell(card for cell, card in laid if cell.col == move.col),
        }
        joins = ", ".join(f"{line} {cards}" for line, cards in lines.items() if cards)
        return Said(f"{state.drawn} at {move}", joins or "in line with no card")

    def _muggins(self) -> bool:
        return self.game.tags.get("muggins") == "yes"

    def _print_count(self) -> None:
        """Each player's lines, and then what muggins made of them."""
        events = self.game.events()
        lines = [event for event in events if event.kind == "line"]
        for _, own_lines in groupby(lines, lambda line: line.player):
            self.screen.show()
            for line in own_lines:
                self.screen.show(with_combinations(line.describe(self.names), line.score))
        if disputes := [event.describe(self.names) for event in events if event.kind == "muggins"]:
            self.screen.say("\n".join(["", *disputes]))

    def _print_table(self) -> None:
        state = self.game.state
        picture = grid_picture(scene_of(state), self.names)
        if self._muggins() and not self.is_finished():  # totals would do the counting for people
            seats = [seat._replace(score=None) for seat in picture.seats]
            status = "Time to count" if state.is_over else picture.status
            picture = picture._replace(row_totals={}, col_totals={}, seats=seats, status=status)
        self.screen.show(f"\n{grid_text(picture)}")


def _cell_beside_cards(state: BoardlessState) -> Cell:
    """An open cell to show as an example: next to a card, and as near the starter as may be."""
    laid = state.grid

    def remoteness(cell: Cell) -> tuple[int, int]:
        steps = min(abs(cell.row - other.row) + abs(cell.col - other.col) for other in laid)
        return steps, abs(cell.row) + abs(cell.col)

    return min(reversed(state.legal_moves()), key=remoteness)  # the last have no minus sign


def _ask_muggins(session: Session) -> Muggins:
    """People count their lines and make their calls. Bots count right and miss nothing."""
    state: BoardlessState = session.game.state
    claims: list[list[int]] = [[], []]
    calls: list[list[int]] = [[], []]
    for owner in (1 - state.dealer, state.dealer):
        counter, caller, lines = session.seats[owner], session.seats[1 - owner], state.lines(owner)
        session.screen.say(f"\n{counter.name} counts.")
        for line in lines:
            name = line_name(state, owner, line)
            if counter.bot:
                session.screen.say(f"{name} for {line.score.total}")
            claims[owner].append(
                line.score.total if counter.bot else _ask_points(session, name, line)
            )
        if not counter.bot and not caller.bot:
            session.screen.say(f"\n{caller.name} may call the points missed (Enter for none).")
        for line, claim in zip(lines, claims[owner], strict=True):
            call = max(line.score.total - claim, 0)
            if not counter.bot and not caller.bot:
                prompt = f"{line_name(state, owner, line)} counted {claim}, missed"
                call = _ask_points(session, prompt, line, default="0")
            calls[1 - owner].append(call)
    return Muggins(claims, calls)


def _ask_points(session: Session, prompt: str, line: Line, default: str = "") -> int:
    state: BoardlessState = session.game.state
    jack = state.rules.starter_jack and state.starter and state.starter.rank is Rank.JACK
    most = _MOST_WITH_STARTER_JACK if jack else _MOST

    def read(answer: str) -> int:
        if not re.fullmatch(r"\d{1,9}", answer or default):
            raise CribError(
                f"{quoted(answer)} is not a count", cure="type the points as a number, like 8"
            )
        if int(answer or default) > most:
            raise CribError(f"no line can hold {answer} points", cure=f"the most is {most}")
        return int(answer or default)

    return session.ask(prompt, read, line.score.spoken)


SESSION = BoardlessSession
