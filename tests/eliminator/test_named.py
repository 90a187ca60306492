"""A take given as its cards, or as their ranks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import CribError, Game, Hand, IllegalMoveError, NotationError
from cribscore._cards.hand import spell
from cribscore.advice import explain_move
from cribscore.eliminator import EliminatorState, Take
from tests.eliminator.layouts import layouts, some

STATE = EliminatorState.from_rows("2S 3S / 7C 2C / TH 2D / KD 4H")


@pytest.mark.parametrize(
    "move",
    [
        "2C 2D 7C TH | 3S",
        "th 7c 2d 2c 3s",
        "2♣, 2♦, 7♣, 10♥ with 3♠",
        "2C 2D 7C TH, with 3S as starter.",
        "2C 2D 7C TH with starter 3S",
        "2C 2D 7C TH starter: 3S",
        "2C 2D 7C TH [3S]",
        "[2C, 2D, 7C, TH, 3S]",
        "2 2 7 10 | 3",
        "227T3",
        "2 2D 7 T with 3",
        "0220/0",
        " 0 2 2 0 / 0",
        Hand("2C 2D 7C TH | 3S"),
    ],
)
def test_every_way_to_name_a_take_plays_it_and_saves_it(move):
    game, take = Game(STATE, 1), Take((0, 2, 2, 0), 0)
    game.play(move, seat=0)
    assert (game.history, game.state, STATE.play(move)) == ((take,), *[STATE.play(take)] * 2)
    assert '"history": ["0220/0"]' in game.to_json()
    assert explain_move(STATE, move).advice.move is take


def test_turn_13_has_no_starter():
    state = EliminatorState.from_rows("2S / 2C / 3H / 4D")
    assert state.play("2234") == state.play("4D 3H 2C 2S") == state.play("1111")


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("2 3 4 K | 2", IllegalMoveError, "could be 2C, 2D or 2S; give the suit too"),
        ("2C 2D 7C TH", IllegalMoveError, "needs a starter; name one of 3S 4H"),
        ("2C 2D 7C | TH", IllegalMoveError, "takes 4 cards, not 3"),
        ("10 2D", IllegalMoveError, "takes 4 cards, not 2"),
        ("2C 2D 7C KD | 3S", IllegalMoveError, "KD is covered by 4H"),
        ("2C 2D 7C TH 3S 4H", IllegalMoveError, "name four cards"),
        ("", IllegalMoveError, "name four cards"),
        ("3S | 2C 2D 7C 4H", NotationError, "does not end with its starter"),
        ("starter 3S 2C 2D 7C 4H", NotationError, "does not end with its starter"),
        ("[3S] 2C 2D 7C 4H", NotationError, "does not end with its starter"),
        ("1121/0", CribError, "sum to 4"),
        ("1121", CribError, "sum to 4"),
        ("112/3", NotationError, "is not a take; write the four rows' counts"),
        ("10 2 7", IllegalMoveError, "10 2 7 cannot be taken now"),
        ("pass", NotationError, "not a card"),
    ],
)
def test_what_names_no_single_take_is_refused(text, kind, message):
    game = Game(STATE, 1)
    with pytest.raises(kind, match=message) as caught:
        game.play(text)
    assert getattr(caught.value, "move", text) == text
    assert game.history == ()


def test_cards_are_refused_when_nobody_is_to_move():
    with pytest.raises(IllegalMoveError, match="nobody moves until"):
        EliminatorState.start().play("2C 2D 7C TH | 3S")


def ranks(hand):
    starter = f" | {hand.starter.rank}" if hand.starter else ""
    return spell(sorted(card.rank for card in hand.cards)) + starter


@given(layouts(13), st.randoms())
@some
def test_ranks_are_played_just_when_one_take_has_them(state, rng):
    hands = {move: state.hand_for(move) for move in state.legal_moves()}
    for move in rng.sample(list(hands), min(len(hands), 8)):
        hand = hands[move]
        assert state.play(str(hand)) == state.play(move)
        text = ranks(hand)
        if sum(ranks(other) == text for other in hands.values()) == 1:
            assert state.hand_for(text) == hand
        else:
            with pytest.raises(IllegalMoveError, match="give the suit too"):
                state.play(text)
