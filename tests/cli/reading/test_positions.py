"""Grids and layouts: as people type them, as spreadsheets save them, and as we print them."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from cribscore import DECK, Game, NotationError
from cribscore._cards.hand import spell
from cribscore._cli.main import main
from cribscore.advice import advise
from cribscore.boardless import BoardlessRules, BoardlessState
from cribscore.eliminator import EliminatorRules, EliminatorState, analyze
from tests.boardless.test_rules import FULL

EIGHT = "5S JS / 2C 5C / 9H 5D / KD 5H"


def game_after(start, moves):
    game, rng = Game(start, seed=3), Random(4)
    for _ in range(moves):
        game.play(rng.choice(game.state.legal_moves()))
    return game


def on_a_terminal(cli, monkeypatch, *words, stdin=b""):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout.isatty", lambda: True)
        patch.delenv("NO_COLOR", raising=False)
        patch.setenv("TERM", "xterm")
        out = cli(*words, stdin=stdin)[1]
    assert "♠" in out
    return out


@pytest.mark.parametrize(
    "text",
    [
        "5H -\n- 5S",
        "5H \u2014\n\u2014 5S",
        "5H \u2013\n\u2013 5S".encode("cp1252"),
        "5H \x95\n\x95 5S".encode("latin-1"),
        "5H --\n__ 5S",
        "5H-\n-5S",
        "5H []\n( ) 5S",
        "5H ''\n\"\" 5S",
        "5H - .\n. - 5S",
        "5H\n\t5S",
        "5H\n,5S",
        "5H;-\n;5S;",
        "['5H', '']\n['', '5S']",
        '[["5H", null],\n [null, "5S"]]',
        "| 5H | |\n|---|---|\n| | 5S |",
        "| | |\n|-|-|\n| 5H | |\n| | **5S** |",
        "5H | .\n--- | ---\n. | 5S",
        "+----+----+\n| 5H |    |\n+----+----+\n|    | 5S |\n+----+----+",
        "```\n5H .\n. 5S\n```",
        "5H .\n---\n     . 5S",
        "sep=;\n5H;\n;5S",
    ],
)
def test_a_card_keeps_its_column(cli, text):
    assert cli("count", "--starter", "5H", stdin=text) == cli("count", "[5H] . / . 5S")


@pytest.mark.parametrize(
    "text",
    ["5H - 6H - 7H\n8H - 9H - TH", "5H-6H-7H\n8H-9H-10H", "5H--6H--7H/8H--9H--TH",
     " 5H  6H  7H\n8H  9H  TH", "    5H    6H    7H\n    8H    9H   10H",
     "5H 6H 7H /\n      8H 9H TH", "5H,6H,7H\n8H 9H TH"],
)  # fmt: skip
def test_marks_and_gaps_that_only_separate_cards(cli, text):
    assert cli("count", "--starter", "5H", stdin=text) == cli("count", "[5H] 6H 7H / 8H 9H TH")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5H\n   5S", "row 2 ('5S') does not line up with row 1; write '.'"),
        ("5H\n  5S", "does not line up"),
        ("   5H\n.\n5S", "does not line up"),
        ("5H    6H\n7H 8H", "does not line up"),
        ("5H    6H\n7H       8H", "does not line up"),
        ("5H 6H\n\t7H 8H", "does not line up"),
        ("5H 6H,,7H\n8H 9H TH", "does not line up"),
        ("5H,6H,7H\n8H,9H", "has 2 cells and row 1 has 3"),
        ("5H - 6H\n7H 8H", "has 2 cells and row 1 has 3"),
        ("5H 6H; 7H 8H", "could be one row or several"),
        ("J♥ T♣ 1♦\n5♥ 5♠ 8♦", "'1♦' could be an ace"),
        ("1♦ 1♣\n5♥ 5♠", "'1♦' could be an ace"),
        ("4 9 K\n5H 5S 8D", "'4' has no suit"),
        ("js\n5H 5S", "has 2 cells and row 1 has 1"),
        ("5? 6?\n5H 5S", "lost on saving"),
        ("4 9 K 2\n7 7 J A\n3 Q 8 5\n6 10 2 K", "the cards have no suits"),
        ("2,5H\n4,5S", "has no suit"),
        (" 0 |[5H] TC |\n 1 | 5S |", "do not line up"),
        (" 0 |[5H] TC |\n 2 | 5S     |", "not numbered in order"),
        (" 0 | [[ |", "is not in the grid"),
        (" 0 |[6H] 5H |", "5H is not the starter"),
        ('[{"move": "1111/0"}]', "holds no position"),
        ('{"format": 1}', "saved game is damaged"),
        ('{"game": "boardless"}', "dict is damaged"),
        ("5H\n" + "\n" * 10_000, "10,000 lines"),
        ("#" * 5_000_001, "over 5 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_grid_that_could_be_misread_is_refused(cli, text, message):
    status, out, err = cli("count", "--starter", "5H", stdin=text)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


@pytest.mark.parametrize("mark", [" ", ",", "\n", ""])
def test_25_cards_are_the_square_and_52_the_four_rows(cli, mark):
    cards = FULL.replace("/ ", "").split()
    assert cli("count", "--starter", "KH", stdin=mark.join(cards)) == cli(
        "count", "--starter", "KH", FULL
    )
    rows = EliminatorState.from_rows(mark.replace("\n", " ").join(map(str, DECK))).rows
    assert rows == (DECK[:13], DECK[13:26], DECK[26:39], DECK[39:])


def test_a_full_row_cannot_slide_so_its_indent_is_no_matter():
    indented = FULL.replace(" / ", "\n        ")
    assert BoardlessState.from_grid(indented, starter="KH").is_over


@pytest.mark.parametrize(
    "text",
    [",A,B\n1,5H,\n2,,5S", "| | 1 | 2 |\n|-|-|-|\n| 1 | 5H | |\n| 2 | | 5S |",
     "Row 0: 5H .\nRow 1: . 5S"],
)  # fmt: skip
def test_numbered_rows_are_read_with_a_note(cli, text):
    status, out, err = cli("count", "--starter", "5H", stdin=text)
    assert (status, out) == cli("count", "[5H] . / . 5S")[:2]
    assert "taken for the rows' numbers" in err


def test_ranks_that_count_up_are_no_row_numbers(cli):
    out = cli("count", "--starter", "2H", stdin="2 of hearts\n3 ♠")[1]
    assert out == cli("count", "[2H] / 3S")[1]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("5S,JS\n2C,5C\n9H,5D\nKD,5H\n,", EIGHT),
        (";\n5S;JS\n;\n2C;5C\n9H;5D\nKD;5H\n;\n;", EIGHT),
        (f"{EIGHT} /", EIGHT),
        ("5S [JS]\n2C [5C]\n9H [5D]\nKD [5H]", EIGHT),
        ("| 5S | JS |\n|---|---|\n| 2C | 5C |\n| 9H | 5D |\n| KD | 5H |", EIGHT),
        ('[["5S", "JS"], [], ["5C"], ["5D"]]', "5S JS / . / 5C / 5D"),
        ("5S,JS\n,\n,\n5C,\n5D,", "5S JS / . / 5C / 5D"),
        (",\n5S,JS\n.,\n5C,\n5D,\n,", "5S JS / . / 5C / 5D"),
        ("5S,JS,Remarks\n2C,5C,checked\n9H,5D,\nKD,5H,checked", EIGHT),
        ("0 | 5S [JS]\n1 |\n2 | [5C]\n3 | [5D]", "5S JS / . / 5C / 5D"),
    ],
)
def test_layouts(cli, text, rows):
    assert cli("solve", stdin=text)[:2] == (0, cli("solve", rows)[1])


@pytest.mark.parametrize("gap", ",;\t")
@pytest.mark.parametrize(
    "text", [",,,\n,5S,JS,2C\n,5C,9H,5D\n,,,\n,KD,5H,", "5S,JS\n,\n5C,\n5D,\n,\n"]
)
def test_two_blank_lines_that_could_each_be_the_empty_row_are_refused(cli, text, gap):
    status, out, err = cli("solve", stdin=text.replace(",", gap))
    assert (status, out) == (1, "")
    assert "more than one blank line could be an empty row; write '.'" in err


@pytest.mark.parametrize("grid", ["[5H] - TC / 5S - KD", "[5H] \u2013 TC -- 2C", "[5H] _ TC"])
def test_dashes_that_may_be_empty_cells_matter_to_a_move_but_not_to_the_totals(cli, grid):
    status, out, err = cli("solve", grid, "--drawn", "5D")
    assert (status, out, "may be empty cells" in err) == (1, "", True)
    with pytest.raises(NotationError, match="may be empty cells"):
        BoardlessState.from_grid(grid, starter="5H")
    for blank in " ", ".":
        written = re.sub("[-\u2013_]+", blank, grid)
        assert cli("count", grid)[1].splitlines()[-3:] == cli("count", written)[1].splitlines()[-3:]


def test_dashes_too_many_for_empty_cells_only_part_the_cards():
    assert len(BoardlessState.from_grid("5H - 6H - 7H - 8H", starter="5H").lines(0)) == 4


def test_cards_in_json_rows_are_read_as_in_python(cli):
    five, ten = {"rank": "5", "suit": "H"}, {"rank": "10", "suit": "C"}
    words, wanted = ("count", "--starter", "5H"), cli("count", "[5H] TC / 5S .")
    for indent in None, 1:
        assert (
            cli(*words, stdin=json.dumps([[five, ten], [[5, "S"], None]], indent=indent)) == wanted
        )
    assert cli(*words, stdin=json.dumps([[five, ten | {"name": "Jack"}]]))[:2] == (1, "")


def test_a_layout_written_backwards_is_refused(cli):
    status, _, err = cli("solve", "[JS] 5S / [5C] 2C / [5D] 9H / [5H] KD")
    assert status == 1
    assert "'[JS]' is marked as uncovered" in err


@pytest.mark.parametrize("lines", ["rows", "columns"])
@pytest.mark.parametrize(("dealer", "moves"), [(0, 0), (1, 7), (0, 22), (1, 24)])
def test_count_reads_every_form_of_a_game(cli, monkeypatch, lines, dealer, moves):
    start = BoardlessState.start(BoardlessRules(dealer_lines=lines), dealer=dealer)
    game = game_after(start, moves)
    state = game.state
    Path("game.json").write_text(game.to_json(), encoding="utf-16")
    status, counted, err = cli("count", "game.json", "--json")
    data = json.loads(counted)
    assert (status, err) == (0, "")
    totals = data["dealer"]["total"], data["non_dealer"]["total"]
    assert totals == (state.scores[dealer], state.scores[1 - dealer])
    assert data["winner"] == {None: None, dealer: "dealer", 1 - dealer: "non_dealer"}[state.winner]
    for text in str(state), json.dumps(state.to_dict()), f"```\n{state}\n```":
        assert cli("count", "--json", stdin=text) == (0, counted, "")
    assert cli("count", "--json", "--starter", state.starter, state) == (0, counted, "")
    assert cli("count", "--json", "--dealer-lines", lines, stdin=counted) == (0, counted, "")
    own = cli("count", "game.json")[1]
    assert cli("count", stdin=own)[:2] == (0, own)
    if moves:
        fancy = on_a_terminal(cli, monkeypatch, "count", "game.json")
        assert cli("count", stdin=fancy)[:2] == (0, own)


def test_the_last_table_of_a_game_on_the_screen_is_read(cli, monkeypatch):
    words = "play", "boardless", "human", "greedy", "--seed", 1, "--save", "game.json"
    screen = on_a_terminal(cli, monkeypatch, *words, stdin="0,1\n2,2\n")
    status, out, err = cli("count", stdin=screen)
    assert (status, out) == cli("count", "game.json")[:2]
    assert "the last table is read" in err


def test_totals_that_the_rules_do_not_give_are_noted(cli):
    state = BoardlessState.from_grid("5H JH", starter="5H", rules=BoardlessRules(knobs=False))
    table = str(state).replace("House rules: no knobs\n", "")
    assert "other totals" in cli("count", table)[2]
    assert cli("count", table, "--no-knobs")[2] == ""


@pytest.mark.parametrize(
    "start",
    [
        BoardlessState.start(BoardlessRules(knobs=False, four_card_flush=True, touching=True)),
        BoardlessState.start(BoardlessRules(starter_jack=False, centered=True)),
        EliminatorState.start(EliminatorRules(starter_jack=True, four_card_flush=False)),
        EliminatorState.start(EliminatorRules(knobs=False, players=3)),
    ],
)
def test_a_printed_table_brings_its_house_rules(cli, start):
    game = game_after(start, 9)
    saved = cli("solve", "--top", 200, stdin=game.to_json())
    assert (saved[0], saved[2], "House rules: " in saved[1]) == (0, "", True)
    for table in str(game.state), str(game.state).replace(" ", "\xa0"):
        assert cli("solve", "--top", 200, stdin=table) == saved


def test_flags_go_before_house_rules_and_an_unknown_one_is_refused(cli):
    table = str(BoardlessState.from_grid("5H JH", starter="5H", rules=BoardlessRules(knobs=False)))
    assert "Non-dealer (rows): 2\n" in cli("count", table)[1]
    assert "Non-dealer (rows): 2\n" in cli("count", table.replace("(rows)", ""))[1]
    assert "Non-dealer (rows): 3\n" in cli("count", table, "--knobs")[1]
    status, _, err = cli("count", table.replace("no knobs", "no kno"))
    assert (status, "'no kno' is no house rule" in err) == (1, True)


@pytest.mark.parametrize("players", [1, 2, 3])
def test_solve_reads_every_form_of_a_game(cli, monkeypatch, players):
    game = game_after(EliminatorState.start(EliminatorRules(players=players, target=77)), 11)
    state = game.state
    Path("game.json").write_text(game.to_json())
    status, solved, err = cli("solve", "game.json", "--json")
    assert (status, err) == (0, "")
    wanted = [(str(value.move), value.margin) for value in analyze(state)[:5]]
    assert [(move["move"], move["margin"]) for move in json.loads(solved)] == wanted
    own = cli("solve", "game.json")[1]
    for text in str(state), json.dumps(state.to_dict(), indent=1):
        assert cli("solve", stdin=text) == (0, own, "")
    for text in own, on_a_terminal(cli, monkeypatch, "solve", "game.json"):
        assert cli("solve", stdin=text)[:2] == (0, own)


def test_flags_go_before_a_printed_layouts_captions(cli):
    state = EliminatorState.from_rows(EIGHT, scores=[9, 8], player=1)
    flags = "--scores", 95, 120, "--player", 0
    assert cli("solve", state, *flags) == cli("solve", EIGHT, *flags)
    twins = str(state).replace("Player 0", "Player 1")
    assert "give --player" in cli("solve", twins)[2]


@pytest.mark.parametrize("moves", [16, 22])
def test_solve_advises_on_a_grid(cli, moves):
    game = game_after(BoardlessState.start(dealer=1), moves)
    state, ranked = game.state, advise(game.state)[:2]
    Path("game.json").write_text(game.to_json())
    rows = " / ".join(
        spell({(c.row, c.col): x for c, x in state.grid.items()}.get((row, col), ".")
              for col in range(-4, 5))
        for row in range(-4, 5)
    )  # fmt: skip
    wanted = [advice.to_dict() for advice in ranked]
    typed = rows, "--starter", state.starter, "--drawn", state.drawn
    for words in typed, [state], ["game.json", "--drawn", state.drawn]:
        assert json.loads(cli("solve", *words, "--top", 2, "--json")[1]) == wanted
    out = cli("solve", "game.json")[1]
    assert [str(ranked[0].move), f"{ranked[0].win_chance:.1%}", f"{ranked[0].margin:+.2f}"] in [
        line.split() for line in out.splitlines()
    ]
    assert ("exact" in out) == (moves == 22)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["count", "rows.json"], "this game is eliminator"),
        (["count", "grid.json", "--no-knobs"], "--knobs has no meaning with a saved game"),
        (["count", "grid.json", "--starter", "AC"], "AC is not the starter"),
        (["count", " 0 | [[ |"], "which card is the starter"),
        (["count", "gone.json"], "No such file"),
        (["solve", "rows.json", "--scores", "1", "2"], "--scores has no meaning with a saved"),
        (["solve", "rows.json", "--player", "0"], "--player has no meaning with a saved"),
        (["solve", "rows.json", "--drawn", "AC"], "--drawn has no meaning in Eliminator"),
        (["solve", "grid.json", "--drawn", "AC"], "is drawn in the saved game"),
        (["solve", "grid.json", "--player", "0"], "--player has no meaning in Boardless"),
        (["solve", "5H 6H", "--starter", "5H"], "Name it with --drawn"),
        (["solve", "5H 6H", "--drawn", "7H"], "Name it with --starter"),
        (["solve", "[5H] 6H", "--drawn", "7H", "--target", "9"], "no meaning in this game"),
        (["solve", EIGHT, "--touching"], "no meaning in this game"),
        (["solve", FULL, "--starter", "KH"], "the grid is full"),
        (["solve", FULL], "for a Boardless grid, give --starter and --drawn"),
    ],
)
def test_flags_that_do_not_fit_the_position(cli, words, message):
    Path("grid.json").write_text(Game(BoardlessState.start(), seed=1).to_json())
    Path("rows.json").write_text(Game(EliminatorState.start(), seed=1).to_json())
    status, out, err = cli(*words)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_a_card_is_drawn_for_a_saved_game_of_real_cards(cli):
    game = Game.manual(BoardlessState.from_grid(FULL.replace("QS", "."), starter="KH"))
    (only,) = json.loads(cli("solve", "--drawn", "QS", "--json", stdin=game.to_json())[1])
    assert (only["move"], only["exact"]) == ("2,2", True)


def test_play_takes_a_move_as_solve_prints_it(cli):
    Path("game.json").write_text(Game.manual(EliminatorState.from_rows(EIGHT)).to_json())
    move = json.loads(cli("solve", "game.json", "--json")[1])[0]["move"]
    cli("play", "--resume", "game.json", "human", "human", stdin=f"4000/1\n{move}\n")
    assert Game.from_json(Path("game.json").read_text()).state.scores == (29, 0)


def test_closed_standard_input(monkeypatch, capsys):
    Path("grid").write_text("[5H] TC")
    monkeypatch.setattr("sys.stdin", None)
    assert (main(["count", "grid"]), main(["count"])) == (0, 1)
    assert capsys.readouterr().err == "cribscore: standard input is closed; name a file\n"


def test_the_most_lines_of_a_table(cli):
    assert [cli("count", stdin="#\n" * n + "[5H]")[0] for n in (9_999, 10_000)] == [0, 1]


def test_a_bar_is_a_cells_edge_only_in_markdown(cli):
    assert "marks a starter" in cli("count", stdin="Grid\n----\n[5H] 6H | 7H 8H")[2]
    assert cli("count", stdin="|---|---|\n| [5H] | 6H |\n\n") == cli("count", "[5H] 6H")


def test_rows_may_be_numbered_from_any_start(cli):
    assert cli("count", stdin="-1: [5H]\n0: 6H\n1: 7H")[1] == cli("count", "[5H] / 6H / 7H")[1]


@pytest.mark.parametrize(
    ("words", "grid"),
    [
        (["[5H]\t6H\n7H"], "[5H] 6H / 7H ."),
        (["\t\n[5H]\t6H\n\t\n7H\t"], "[5H] 6H / . . / 7H ."),
        (["[5H] 6H", "7H 8H"], "[5H] 6H / 7H 8H"),
        (["[5H] 6H", "7H", "/", "8H 9H", "TH"], "[5H] 6H 7H / 8H 9H TH"),
        (["[5H] 6H", "7H8H"], "[5H] 6H / 7H 8H"),
    ],
)
def test_grids(cli, words, grid):
    assert cli("count", *words) == cli("count", grid)


def test_a_layout_has_four_rows(cli):
    assert "4 rows, not 2" in cli("solve", f"{spell(DECK)} / .")[2]
    assert "4 rows, not 3" in cli("solve", stdin="\t\n5S\tJS\n5C\n5D\n")[2]
    assert "Player 2" not in cli("solve", "5S / JS / 5C / 5D")[1]


def test_a_player_may_be_called_dealer(cli):
    state = BoardlessState.from_grid("5H TC", starter="5H")
    named = str(state).replace("Player 1", "Dealer")
    assert cli("count", named) == cli("count", state)


@pytest.mark.parametrize("index", [5, -5, 0])
def test_counted_lines_that_make_no_grid(cli, index):
    data = json.loads(cli("count", "[5H] TC", "--json")[1])
    data["dealer"]["lines"][1]["index"] = index
    assert "holds no position" in cli("count", stdin=json.dumps(data))[2]


@pytest.mark.parametrize("number", ["Infinity", "NaN", "9" * 5000, "1e999"], ids=lambda x: x[:8])
def test_numbers_that_python_cannot_read(cli, number):
    counted = cli("count", "[5H] TC", "--json")[1].replace('"index": 1', f'"index": {number}')
    state = json.dumps(BoardlessState.start().to_dict()).replace(
        '"dealer": 0', f'"dealer": {number}'
    )
    for text in counted, state:
        assert cli("count", stdin=text)[:2] == (1, "")
