"""Cards as other programs have them."""

import sqlite3
from collections import defaultdict, namedtuple
from enum import Enum, IntEnum, StrEnum
from types import SimpleNamespace as Thing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribscore import (
    DECK,
    Card,
    CardsError,
    CribError,
    Game,
    Hand,
    NotationError,
    Rank,
    Suit,
    expected_hand,
    explain_hand,
    explain_play,
    parse_cards,
    rank_discards,
    score_cards,
    score_hand,
    score_pegging,
    score_ranks,
)
from cribscore.boardless import BoardlessState
from cribscore.classic import ClassicView
from tests import reference, strategies

NAMES = [rank.name for rank in Rank]
TwoIsZero = IntEnum("TwoIsZero", [*NAMES[1:], "ACE"], start=0)
Backwards = IntEnum("Backwards", "SPADE HEART DIAMOND CLUB")
Spanish = StrEnum("Spanish", {"HEARTS": "C", "CLUBS": "B", "DIAMONDS": "O", "SPADES": "E"})
Short = Enum("Short", [f"_{letter}" for letter in reference.ORDER], start=20)
Coded = StrEnum("Coded", {f"R{letter}": letter for letter in reference.ORDER})
Pips = Enum("Pips", {name: min(value, 10) for value, name in enumerate(NAMES, 1)})
Odd = StrEnum("Odd", {"JACK": "V", "JOKER": "J", "TEN": "10", "UNKNOWN": "X", "KING": "A"})
SuitFirst = namedtuple("SuitFirst", "suit rank")
Valued = namedtuple("Valued", "value suit")
Faced = namedtuple("Faced", "face suit")


class Packed(int):
    """A card that is also a number."""


def packed(card):
    made = Packed(99)
    made.rank, made.suit = card.rank.value, str(card.suit)
    return made


FORMS = {
    "number pair": lambda c: (c.rank.value, str(c.suit)),
    "high ace": lambda c: (14 if c.rank is Rank.ACE else c.rank.value, c.suit),
    "list of words": lambda c: [c.rank.name.title(), c.suit.name.lower()],
    "dict": lambda c: {"rank": str(c.rank), "suit": str(c.suit), "value": c.pips},
    "dict with value": lambda c: defaultdict(int, value=c.rank.name, suit=c.suit.name),
    "object": lambda c: Thing(rank=c.rank.value, suit=str(c.suit), value=str(c.pips)),
    "int enums": lambda c: Thing(value=TwoIsZero[c.rank.name], suit=Backwards[c.suit.name[:-1]]),
    "text enum by name": lambda c: (Short[f"_{c.rank}"], Spanish[c.suit.name]),
    "text enum by text": lambda c: (Coded(str(c.rank)), c.suit),
    "suit first": lambda c: SuitFirst(str(c.suit), c.rank.value),
    "other field name": lambda c: Faced(str(c.rank), str(c.suit)),
    "capitals": lambda c: {"Rank": c.rank.value, "Suit": str(c.suit)},
    "nested enum": lambda c: Thing(Rank=Rank, value=c.rank, suit=c.suit),
    "enum under another name": lambda c: Faced(c.rank, c.suit),
    "packed": packed,
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


@every_form
def test_each_form_gives_each_card(form):
    for card in DECK:
        assert Card(form(card)) is card


@every_form
def test_each_form_is_taken_wherever_a_card_is(form):
    def theirs(text):
        return [form(Card(word)) for word in text.split()]

    (starter,), hand, six = theirs("5S"), theirs("5H 5D 5C JS"), "5H 5D 6C 7S JH KD"
    assert score_hand(hand, starter) == explain_hand([*hand, starter], "last").total == 29
    assert score_cards(hand) == 14
    assert parse_cards(hand) == parse_cards("5H 5D 5C JS")
    assert Hand(hand, starter) == Hand("5H 5D 5C JS | 5S")
    assert hand[0] in Hand(hand)
    assert starter not in Hand(hand)
    assert expected_hand(hand, unseen=[starter]) == 29
    assert score_pegging(theirs("4C 6D 5H")) == explain_play(theirs("4C 6D 5H 2C"))[2].total == 5
    assert rank_discards(theirs(six), own_crib=True) == rank_discards(six, own_crib=True)
    assert BoardlessState.start().draw(starter).starter is Card("5S")
    game = Game.manual(BoardlessState.start())
    game.draw(starter)
    assert Game.from_json(game.to_json()).state.starter is Card("5S")
    assert ClassicView.from_table(
        theirs(six), own_crib=True, thrown=theirs("JH KD"), starter=starter, played=theirs("2C")
    ) == ClassicView.from_table(six, own_crib=True, thrown="JH KD", starter="5S", played="2C")


def test_the_constructor_takes_a_whole_card_or_its_parts():
    five = Card.parse("5H")
    assert Card("5H") is Card(five) is Card(5, "H") is Card(Rank.FIVE, Suit.HEARTS) is five
    assert Card(Rank.FIVE, "H") is Card("5", Suit.HEARTS) is Card("\uff15", " ♥") is five


def test_pydealers_cards():
    pydealer = pytest.importorskip("pydealer")
    deck = pydealer.Deck()
    assert [Card(card) for card in deck] == [Card(card.abbrev) for card in deck]
    assert Hand(deck) == Hand(DECK)
    stack = pydealer.Stack(cards=[deck.get(name)[0] for name in ("5H", "5D", "5C", "JS", "5S")])
    assert score_hand(stack, "last") == score_hand(stack[:4], stack[4]) == 29
    with pytest.raises(NotationError, match="joker"):
        Card(pydealer.Card("Joker", None))


def test_pokerkits_cards():
    pokerkit = pytest.importorskip("pokerkit")
    for card in pokerkit.Deck.STANDARD:
        assert Card(card) is Card(card.rank, card.suit) is Card(repr(card))
    assert score_hand(pokerkit.Card.parse("5s5h5d5cJs"), "first") == 29
    assert score_pegging(card.rank for card in pokerkit.Card.parse("Ac3h2d")) == 3
    for unknown in pokerkit.Card.parse("??A??s"):
        with pytest.raises(NotationError):
            Card(unknown)


def test_rows_of_a_database():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    rows = database.execute("select 'H' as suit, 7 as rank union select 'D', 8").fetchall()
    database.close()
    assert score_cards(rows) == 2


def test_rows_of_an_array():
    numpy = pytest.importorskip("numpy")
    assert score_pegging(numpy.array([["7", "H"], ["8", "D"]])) == 2
    assert Card(numpy.int8(7), numpy.str_("H")) is Card("7H")
    for rank in numpy.True_, numpy.array([7]):
        with pytest.raises(TypeError):
            Card(rank, "H")
    with pytest.raises(TypeError, match="a card must be"):
        Card(numpy.array([1, 2, 3]))


def test_rows_of_a_data_frame():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"suit": ["H", "D"], "rank": [7, 8]})
    assert score_cards(frame.itertuples()) == score_cards(frame.to_dict("records")) == 2
    assert score_cards(row for _, row in frame.iterrows()) == 2  # a row's `.rank` is a method


@pytest.mark.parametrize(
    ("card", "error", "message"),
    [
        (18, TypeError, "is a number, not a card"),
        (TwoIsZero.FIVE, TypeError, "is a number, not a card"),
        ((0, "H"), CardsError, "no card has the rank 0"),
        ((15, "H"), CardsError, "no card has the rank 15"),
        ((10**5000, "H"), CardsError, "a huge number"),
        ((True, "H"), TypeError, "a rank must be"),
        ((5.0, "H"), TypeError, "a rank must be"),
        (("1", "H"), NotationError, "an ace or a ten"),
        ((5, 2), TypeError, "number suits differently"),
        (Thing(rank=5, suit=0), TypeError, "number suits differently"),
        (Thing(rank=5), TypeError, "a suit must be"),
        (Thing(suit="H"), TypeError, "a card must be"),
        (Thing(value="5"), TypeError, "a card must be"),
        (Thing(value=5), TypeError, "a card must be"),
        (Thing(value=10, suit="H"), TypeError, "could be pips"),
        ({"value": 10, "suit": "H"}, TypeError, "could be pips"),
        (Valued(10, "H"), TypeError, "could be pips"),
        (Thing(Value=10, Suit="H"), TypeError, "could be pips"),
        (namedtuple("Coloured", "value colour")(10, "H"), TypeError, "could be pips"),
        (Faced(10, "H"), TypeError, "a card must be"),
        (("H", 5), TypeError, "suit first"),
        ((" H ", 5), TypeError, "suit first"),
        (("H".ljust(10_000), 5), TypeError, "suit first"),
        (("H".ljust(10_001), 5), NotationError, "10,000"),
        (Thing(shape=(2,)), TypeError, "a card must be"),
        ((Backwards.HEART, TwoIsZero.FIVE), TypeError, "suit first"),
        (("H", "S"), NotationError, "a suit with no rank"),
        (("5H", "6D"), NotationError, "'5H' is not one rank"),
        (("5", "6"), NotationError, "'6' is not a suit"),
        ((5, "H", "S"), TypeError, "a card must be"),
        ({5, "H"}, TypeError, "a card must be"),
        (dict, TypeError, "a card must be"),
        ((Pips.KING, "H"), CardsError, "stands for 4 ranks"),
        ((Odd.JOKER, "H"), NotationError, "not named for a rank.*FIVE"),
        ((Odd.UNKNOWN, "H"), NotationError, "not named for a rank"),
        ((Suit.HEARTS, Suit.SPADES), NotationError, "not named for a rank"),
        ((5, Rank.TWO), NotationError, "not named for a suit.*HEART"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_could_be_misread_is_refused(card, error, message):
    for read in Card, lambda card: score_hand("2C 3C 4C 9D", card), lambda c: score_cards([c]):
        with pytest.raises(error, match=message):
            read(card)


def test_a_bare_rank_from_another_enum_goes_by_its_name():
    for score in score_ranks, score_pegging:
        assert score([TwoIsZero.SEVEN, TwoIsZero.EIGHT]) == score([Odd.KING, Pips.FIVE]) == 2
        with pytest.raises(CardsError, match="4 ranks"):
            score([Pips.KING, Pips.QUEEN])
    with pytest.raises(TypeError):
        score_pegging([7, 8])


def test_an_enum_of_whole_cards():
    texts = StrEnum("Texts", {"FIRST": "7H", "SECOND": "8D"})
    assert score_pegging(texts) == score_cards(texts) == 2

    class Whole(Enum):
        FIVE = 7, "H"

        def __init__(self, rank, suit):
            self.rank, self.suit = rank, suit

    assert score_pegging([Whole.FIVE, "8D"]) == 2
    with pytest.raises(TypeError, match="cards go to score_cards"):
        score_ranks(Whole)


def test_two_cards_or_two_ranks_are_not_a_pair():
    assert score_pegging(("7", "8")) == score_cards(("7H", "8D")) == 2
    assert score_cards(((7, "H"), (8, "D"))) == 2
    for other in ("7H", "8D"), (7, 8), (7, "H", 8), ["7", "8"], None:
        assert other not in Hand("7H 8D")


@pytest.mark.parametrize(
    "card", [(5, "H"), ["5", "H"], {"rank": 5, "suit": "H"}, Thing(rank=5, suit="H"), DECK[18]]
)
@pytest.mark.parametrize("read", [Hand, score_cards, score_pegging, expected_hand])
def test_one_card_where_cards_are_expected(card, read):
    with pytest.raises(TypeError, match=r"is one card.*put it in a list"):
        read(card)
    assert read([card]) == read("5H")


class OnlyLength:
    def __len__(self):
        return 1


class OnlyItems:
    def __getitem__(self, key):
        raise KeyError(key)


@pytest.mark.parametrize("cards", [None, 5, b"", bytearray(), OnlyLength(), OnlyItems()])
def test_what_holds_no_cards_is_refused(cards):
    with pytest.raises(TypeError, match="cards must be text or an iterable"):
        parse_cards(cards)


def test_what_holds_cards_is_read_once_and_whole():
    assert parse_cards(iter(DECK)) == DECK
    with pytest.raises(CardsError, match="has a starter"):
        parse_cards(Hand("5H 5D", "5S"))


def test_a_list_of_ranks_as_text():
    assert score_ranks(["5", "5", "five", "5"]) == 20
    with pytest.raises(CardsError, match="appears 5 times"):
        score_ranks(["5"] * 5)
    with pytest.raises(NotationError, match="has a suit"):
        score_ranks("5 5H")
    with pytest.raises(NotationError, match="is not one card"):
        score_pegging(["5H 6H"])


def test_one_card_in_two_forms_is_there_twice():
    with pytest.raises(CardsError, match="AH appears twice"):
        score_cards([(1, "H"), (14, "hearts")])


@given(strategies.cards(5), st.lists(st.sampled_from([*FORMS.values(), str]), min_size=5))
def test_mixed_forms_agree_with_the_reference(cards, forms):
    given = [form(card) for form, card in zip(forms, cards, strict=False)]
    *held, starter = reference.texts(cards)
    assert score_hand(given[:4], given[4]) == reference.hand(held, starter)


_PARTS = st.sampled_from(
    [None, True, -1, 0, 5, 14, 2**70, 5.0, b"5", "", "5", "H", "5H", "last", "\x1b", DECK[0],
     Rank.TEN, Suit.CLUBS, Pips.KING, Odd.JOKER, Backwards.CLUB, Rank, Hand("5H"), len]
)  # fmt: skip
_FIELDS = st.sampled_from(["rank", "suit", "value", "keys"])
anything = st.recursive(
    _PARTS,
    lambda inner: (
        st.lists(inner, max_size=5)
        | st.tuples(inner, inner)
        | st.dictionaries(_FIELDS, inner)
        | st.dictionaries(_FIELDS, inner).map(lambda fields: Thing(**fields))
    ),
    max_leaves=8,
)


@given(anything, anything)
def test_anything_gives_a_result_or_one_of_our_errors(first, second):
    calls = [(read, first, second) for read in (Card, Hand, score_hand)]
    calls += [(read, first) for read in (Card, score_cards, score_ranks, score_pegging)]
    for read, *values in calls:
        try:
            shown = repr(read(*values))
        except (CribError, TypeError) as error:
            shown = str(error)
        assert shown.isprintable()


def test_a_text_member_with_another_name_is_read_by_its_text():
    assert Card(StrEnum("R", {"R5": "5"}).R5, StrEnum("S", {"RED_ONE": "h"}).RED_ONE) is Card("5H")


def test_a_value_without_a_suit_is_no_card():
    with pytest.raises(TypeError, match="have a rank and a suit"):
        Card({"value": "5"})


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_columns_take_every_form(form):
    pytest.importorskip("numpy")
    from cribscore.batch import score_hands, score_lines

    best, flush = (
        [form(card) for card in parse_cards(text)] for text in ("5H 5D 5C JS 5S", "2H 4H 8H QH KS")
    )
    hands, starters = [best[:4], flush[:4]], [best[4], flush[4]]
    assert score_hands(hands, starters).tolist() == [29, 4]
    assert score_hands(["5H 5D 5C JS"], best[4]).tolist() == [29]
    assert score_lines([best, ["2H", *flush[1:]]]).tolist() == [28, 0]
    with pytest.raises(TypeError, match="text or a Hand"):
        score_hands(best[:4], "5S")


def test_data_frames_may_hold_other_programs_cards():
    pd, pl, pa = map(pytest.importorskip, ("pandas", "polars", "pyarrow"))
    from cribscore.batch import score_hands

    hand = [{"rank": rank, "suit": suit} for rank, suit in ("5H", "5D", "5C", "JS")]
    starters = [{"rank": 5, "suit": "S"}, {"rank": 1, "suit": "S"}]
    for column in pd.Series, pl.Series, pa.array:
        assert score_hands(column([hand, hand]), column(starters)).tolist() == [29, 15]
    assert score_hands("5H 5D 5C JS", pd.Series([(5, "S"), (14, "S")])).tolist() == [29, 15]
    with pytest.raises(CardsError, match="row 1 of starters: no card has the rank 15"):
        score_hands("5H 5D 5C JS", [(5, "S"), (15, "S")])


def test_a_starter_dealt_as_a_collection_of_one_is_told_the_cure():
    for starter in ["5S"], parse_cards("5S"):
        with pytest.raises(TypeError, match=r"pass its one item, with \[0\]"):
            score_hand("5H 5D 5C JS", starter)
        assert score_hand("5H 5D 5C JS", starter[0]) == 29


class Sprite:
    """A program's wrapper round one of our cards."""

    def __init__(self, card):
        self.card = card

    def __getattr__(self, name):
        return getattr(self.card, name)


@pytest.mark.parametrize("places", [[0], [1], [2], [3], [4], range(5)])
def test_a_wrapper_round_our_card_is_that_card(places):
    def wrapped(text):
        cards = [Card(word) for word in text.split()]
        return [Sprite(card) if at in places else card for at, card in enumerate(cards)]

    for text in "JS 5H 5D 5C 5S", "5H JS 5D 5C 5S", "5H 5D JS 5C 5S", "5H 5D 5C JS 5S":
        *hand, starter = wrapped(text)
        assert score_hand(hand, starter) == score_hand(hand, starter) == 29
    for text in "2H 2H 3C 4C 5C", "3C 4C 2H 2H 5C", "2H 3C 4C 5C 2H":
        *hand, starter = wrapped(text)
        with pytest.raises(CardsError, match="twice"):
            score_hand(hand, starter)
