"""Our values as fields of pydantic models."""

import json
import subprocess
import sys
from typing import Any

import pytest

from cribscore import (
    Card,
    CardLike,
    CardsLike,
    Hand,
    MoveValue,
    Rank,
    Score,
    Suit,
    explain_hand,
    explain_ranks,
)
from cribscore.boardless import Cell
from cribscore.classic import Lay
from cribscore.eliminator import Take

pydantic = pytest.importorskip("pydantic")
pytestmark = pytest.mark.filterwarnings("error")

FIVE, SIX = Card("5H"), Card("6D")


def test_cards_and_hands_are_pydantic_fields():
    class Deal(pydantic.BaseModel):
        hand: Hand
        dead: list[Card]
        starter: Card | None = None

    deal = Deal.model_validate_json('{"hand": "js 5h | 5s", "dead": ["ten of clubs"]}')
    assert (deal.hand, deal.dead) == (Hand("5H JS", "5S"), [Card.parse("TC")])
    assert deal.model_dump_json() == '{"hand":"5H JS | 5S","dead":["TC"],"starter":null}'
    for bad in ({"hand": "5H 5H", "dead": []}, {"hand": "5H", "dead": [5]}):
        with pytest.raises(pydantic.ValidationError):
            Deal(**bad)


@pytest.mark.parametrize(
    ("kind", "value", "dumped"),
    [
        (Card | int, 3, 3),
        (Card | int, FIVE, "5H"),
        (Rank | int, 3, 3),
        (Rank | Card, Rank.TEN, "T"),
        (Card | bool, True, True),
        (Card | dict[str, int], {"a": 1}, {"a": 1}),
        (Card | list[Card], [FIVE], ["5H"]),
        (Hand | list[Card], [FIVE, SIX], ["5H", "6D"]),
        (Hand | list[Card], Hand("5H 6D"), "5H 6D"),
        (Cell | tuple[int, int], (1, 2), [1, 2]),
        (Take | float, 1.5, 1.5),
        (Lay | list[Card] | None, [FIVE], ["5H"]),
        (Lay | Cell, Cell(1, 2), "1,2"),
        (dict[Card, int], {FIVE: 2}, {"5H": 2}),
    ],
)
def test_a_union_keeps_its_other_members(kind, value, dumped):
    model = pydantic.create_model("Model", field=(kind, ...))
    text = model(field=value).model_dump_json()
    assert json.loads(text) == {"field": dumped}
    assert model.model_validate_json(text).field == value


@pytest.mark.parametrize("kind", [Score, Score[Card]])
def test_a_score_serialises_as_its_dict_and_loads_again(kind):
    adapter, score = pydantic.TypeAdapter(kind), explain_hand("5H 5D 5C JS | 5S")
    assert json.loads(adapter.dump_json(score)) == score.to_dict()
    assert adapter.validate_json(adapter.dump_json(score)) == score
    assert "combos" in adapter.json_schema(mode="serialization")["properties"]


@pytest.mark.parametrize("kind", [Score, Score[Rank]])
def test_a_score_of_ranks_serialises_as_its_dict_and_loads_again(kind):
    adapter, score = pydantic.TypeAdapter(kind), explain_ranks("J 5")
    assert json.loads(adapter.dump_json(score)) == score.to_dict()
    assert adapter.validate_json(adapter.dump_json(score)) == score


@pytest.mark.parametrize("kind", [Score, Score[Rank]])
def test_a_score_that_was_saved_with_numbers_for_ranks_loads(kind):
    saved = '{"total":2,"combos":[{"kind":"fifteen","cards":[5,11],"points":2}]}'
    assert pydantic.TypeAdapter(kind).validate_json(saved) == explain_ranks("J 5")


def test_ranks_and_suits_are_written_as_text_and_read_from_their_values_too():
    adapter, value = pydantic.TypeAdapter(tuple[Rank, Suit]), (Rank.JACK, Suit.HEARTS)
    assert adapter.dump_json(value) == b'["J","H"]'
    assert adapter.validate_json('["J","H"]') == adapter.validate_json("[11,2]") == value
    for bad in "[0,2]", '["J","J"]', "[11,4]":
        with pytest.raises(pydantic.ValidationError):
            adapter.validate_json(bad)


@pytest.mark.parametrize(
    "value", [explain_hand("2H 4D 6D JH | TH").combos[0], MoveValue(Cell(1, 2), 0.5, None)]
)
def test_other_generic_values_serialise_with_no_type_argument(value):
    for kind in type(value), Any:
        assert json.loads(pydantic.TypeAdapter(kind).dump_json(value)) == value.to_dict()


def test_the_aliases_are_fields_too():
    assert pydantic.TypeAdapter(CardLike).validate_python(FIVE) is FIVE
    assert pydantic.TypeAdapter(CardsLike).validate_python("5H 6D") == "5H 6D"


def test_inspecting_a_card_does_not_load_pydantic():
    code = "import sys, inspect, cribscore as c; inspect.getmembers(c.DECK[0]); print(*sys.modules)"
    assert "pydantic" not in subprocess.check_output([sys.executable, "-c", code], text=True)
