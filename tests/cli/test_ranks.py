"""`discard`, `peg` and `review --deal` with ranks alone, and with goes."""

import json
import re
from collections import Counter
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from cribscore import DECK, Rank, Rules, score_hand, score_ranks
from cribscore._cli.at_table import suitless
from cribscore._cli.at_table.deal import read_told
from cribscore._cli.main import command_parser
from cribscore.advice import advise, review
from cribscore.classic import ClassicView, moves_at_table
from tests.classic.test_at_table import first_deal

PEG = "peg", "A 4 5 6 10 Q", "--thrown", "4 Q", "--starter", "2"
DEAL = "review", "--deal", "5 5 6 7 J K", "--thrown", "6 7", "--starter", "2"
SUITED = "review", "--deal", "5H 5D 6C 7S JH KD", "--thrown", "6C 7S", "--starter", "2C"


def has_suits(text):
    return bool(re.search(r"\b[A2-9TJQK][CDHS]\b", text))


def test_each_throw_of_ranks_is_listed_once_with_a_note(cli):
    status, out, _ = cli("discard", *["5", "5", "6", "7", "J", "K"], "--own-crib")
    rows, _, note = out.split("\n\n")
    assert rows.splitlines()[1].split()[:7] == ["5", "5", "J", "K", "6", "7", "12.41"]
    assert (status, len(rows.splitlines()), has_suits(out)) == (0, 1 + 11, False)
    assert "flushes are left out" in note


@pytest.mark.parametrize("dealt", ["2 4 6 8 T Q", "A 3 3 3 9 K", "2 4 6 8 K"])
def test_the_means_are_those_of_the_ranks_with_no_flush(cli, dealt):
    few = "A 5 5 7 7 9 T Q"  # the cards left, which are few enough to enumerate
    deck = [str(card.rank) for card in DECK]
    for rank in f"{dealt} {few}".split():
        deck.remove(rank)
    _, out, err = cli("discard", dealt, "--dead", *deck, "--json")
    assert "flushes are left out" in err
    for row in json.loads(out):
        hands = [score_ranks([*row["keep"], cut]) for cut in few.split()]
        rests = combinations(few.split(), 5 - len(row["throw"]))
        crib = fmean(score_ranks([*row["throw"], *rest]) for rest in rests)
        assert (row["hand_min"], row["hand_max"]) == (min(hands), max(hands))
        wanted = fmean(hands), crib, fmean(hands) - crib
        assert (row["hand_mean"], row["crib_mean"], row["net"]) == pytest.approx(wanted)


def test_one_card_thrown_makes_no_flush_either(cli):
    row = next(r for r in json.loads(cli("discard", "2468K", "--no-knobs", "--json")[1]))
    rest = [str(card.rank) for card in DECK]
    for rank in "2468K":
        rest.remove(rank)
    rests = Counter(combinations(rest, 4))
    total = sum(ways * score_ranks([*row["throw"], *four]) for four, ways in rests.items())
    assert row["crib_mean"] == pytest.approx(total / rests.total())


def test_a_jack_is_knobs_about_a_quarter_of_the_time(cli):
    def means(*flags):
        rows = json.loads(cli("discard", "2 4 6 8 J K", "--json", *flags)[1])
        return {"".join(row["keep"]): row["hand_mean"] for row in rows}

    without = means("--no-knobs")
    for keep, mean in means().items():
        assert mean - without[keep] == pytest.approx(11 / 46 * ("J" in keep))


def test_ranks_with_scores_are_judged_as_cards_that_can_make_no_flush(cli):
    rows = json.loads(cli("discard", "5 5 6 7 T K", "--scores", 110, 116, "--json")[1])
    view = ClassicView.from_table("5C 5D 6H 7S TC KD", own_crib=False, scores=(110, 116))
    wanted = {
        suitless.hide_suits(str(advice.move)): advice.win_chance
        for advice in advise(view)
        if len({card.suit for card in advice.move.cards}) == 2
    }
    assert {row["move"]: row["win_chance"] for row in rows} == pytest.approx(wanted)
    assert [row["win_chance"] for row in rows] == sorted(wanted.values(), reverse=True)


def test_stand_in_suits_make_no_flush_and_no_knobs():
    rng, plain = Random(1), Rules(starter_jack=False)
    for _ in range(300):
        deck = rng.choice([DECK, DECK[32:], DECK[:8] + DECK[40:44]])
        *dealt, cut = (card.rank for card in rng.sample(deck, 7))
        starter = suitless.stand_in_starter(cut)
        keep, throw = suitless.split(dealt, dealt[:2], [starter])
        assert throw[0].suit != throw[1].suit
        if dealt.count(Rank.JACK) < 4:
            wanted = score_ranks([*dealt[2:], cut])
            assert score_hand(keep, starter, rules=plain) == wanted


def test_peg_answers_in_ranks_and_lists_a_rank_once(cli):
    words = "peg", "5 5 6 7 J K", "--thrown", "6 7", "--starter", 2, "--own-crib", "--played", "Q"
    _, out, err = cli(*words, "--json")
    assert sorted(row["move"] for row in json.loads(out)) == ["5", "J", "K"]
    assert "no jack that you name is knobs" in err
    out = cli(*words)[1]
    assert out.splitlines()[3].split()[:3] == ["5", "15", "2"]
    assert (out.splitlines()[0], has_suits(out)) == ("The count is 10: Q.", False)


@pytest.mark.parametrize(
    ("played", "count", "assumed"),
    [
        ("10 K", 20, []),
        ("10 K 5", 25, ["25"]),
        ("10 K 5 go", 25, []),
        ("10, K, 5, (Go!)", 25, []),
        ("10 K 5 go 6 9", 9, []),
        ("10 K 6 A go", 27, None),  # the ace is theirs, and you could play yours
        ("A K 10 9", 0, ["30"]),
        ("A K 10 9 go", 0, ["30"]),  # that go is yours
        ("A K 10 9 go go", 0, []),
        ("A K 10 Q", 0, []),  # nobody says go at 31
        ("5 K 10 A 9", 9, ["25"]),  # had the ace been theirs, you would have played yours
        ("6 9 10 5", 30, []),  # the 5 is theirs, though you hold one
    ],
)
def test_peg_says_when_it_has_assumed_a_go(cli, played, count, assumed):
    status, out, _ = cli(*PEG, "--played", played)
    if assumed is None:
        assert status == 1
    else:
        assert out.startswith(f"The count is {count}:")
        assert re.findall(r"Assumed that your opponent said go at (\d+)", out) == assumed


def test_a_rank_that_either_player_may_have_played_is_pointed_out(cli):
    words = "peg", "A 3 5 K 8 9", "--thrown", "8 9", "--starter", "2", "--played"
    out = cli(*words, "K Q 5 3")[1]
    assert "The 3 that made 28 is taken to be your opponent's" in out
    assert [line.split()[0] for line in out.split("\n\n")[1].splitlines()[1:]] in (
        ["3", "A"],
        ["A", "3"],
    )
    out = cli(*words, "K Q 5 go 3")[1]
    assert (len(out.split("\n\n")[1].splitlines()), "taken to be" in out) == (2, False)


@pytest.mark.parametrize("games", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_ranks_and_goes_are_enough_to_tell_who_played_each_card(games):
    parser = command_parser("review")
    for seed in range(games):
        _, told = first_deal(seed, target=121)
        words = [f"--{name}" for name in ("deal", "thrown", "starter", "played")]
        given = told["cards"], told["thrown"], [told["starter"]], told["played"] or [""]
        texts = [suitless.hide_suits(" ".join(map(str, cards))) for cards in given]
        flags = [word for pair in zip(words, texts, strict=True) for word in pair]
        args = parser.parse_args(flags + ["--own-crib"] * told["own_crib"])
        turns = read_told(args, args.deal, your_turn=False).deal.play.turns
        cards = [card for card in told["played"] if card != "go"]
        assert [(turn.seat == 0, turn.card.rank) for turn in turns] == [
            (card in told["cards"], card.rank) for card in cards
        ]


def test_review_of_a_real_deal_is_that_of_its_moves(cli):
    played = "5H QS KD 4C go JH"
    words = *SUITED, "--played", "5H QS KD 4C go go JH", "--scores", 40, 52
    moves = moves_at_table(
        SUITED[2], own_crib=False, thrown="6C 7S", starter="2C", played=played, scores=(40, 52)
    )
    assert json.loads(cli(*words, "--json")[1]) == [each.to_dict() for each in review(moves)]
    out = cli(*words)[1]
    assert re.search(r"At 40 to 52, throwing to their crib: .*\n +played  6C 7S .*\n.*JH KD", out)
    assert "Why: Keeping 5-5-6-7" in out


def test_review_of_ranks_names_no_suit(cli):
    words = *DEAL, "--played", "5 Q K 4 go J 9 5 3"
    out = cli(*words)[1]
    assert re.search(r"played  6 7  keeps 5 5 J K.*\n +better  J K  keeps 5 5 6 7", out)
    rows = json.loads(cli(*words, "--json")[1])
    assert [row["played"]["move"] for row in rows] == ["6 7", "5", "K", "J", "5"]
    assert len(rows[0]["state"]["legal_moves"]) == 11
    assert not has_suits(out + json.dumps(rows) + cli(*words, "--json", "--top", 9)[1])


def test_the_best_throw_of_ranks_is_no_fault(cli):
    out = cli("review", "--deal", "5567JK", "--thrown", "KJ")[1]
    assert out.startswith("You: no fault found in 1 move.")


def test_review_says_when_the_game_ended_early(cli):
    out = cli(*DEAL, "--played", "5 Q K", "--scores", 100, 119)[1]
    assert ("2 moves" in out, "The game ended before your last card" in out) == (True, True)


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["discard", "5 5 6 7 J KH"], 1, "'5' has no suit but KH has one"),
        (["discard", "5 5 5 5 5 K"], 1, "the rank 5 appears too often"),
        (["discard", "5 5 6 7 J K", "--dead", "5 5 5"], 1, "the rank 5 appears too often"),
        (["discard", "5 5 6"], 1, "5 or 6 cards, not 3"),
        ([*PEG, "--played", "K"], 1, "your opponent led K, so you dealt; add --own-crib"),
        ([*PEG, "--played", "5", "--own-crib", "--thrown", "4 4"], 1, "rank 4, but were dealt 1"),
        ([*PEG, "--played", "10 K go 6"], 1, "go is written where you could have played A at"),
        ([*PEG, "--played", "10 K 5 go 3"], 1, "your opponent could have played 3 at a count"),
        ([*PEG, "--played", "10 K K"], 1, "K cannot come next: you could have played A"),
        ([*PEG, "--played", "10"], 1, "it is your opponent's turn"),
        ([*PEG, "--played", "A 2 5 2 6 2 10 2"], 1, "the rank 2 appears too often"),
        ([*PEG, "--starter", "2 3"], 1, "is not one rank"),
        ([*SUITED, "--played", "5H", "--own-crib"], 1, "leave out --own-crib"),
        ([*DEAL[:5], "--played", "5"], 1, "give the starter"),
        (DEAL[:3], 2, "--deal needs --thrown"),
        (["review", "game.json", *DEAL[1:]], 2, "either"),
        (["review"], 2, "either"),
        (["review", "game.json", "--own-crib"], 1, "--own-crib has no meaning without --deal"),
        (["review", "game.json", "--no-knobs"], 1, "has no meaning without --deal"),
        ([*DEAL, "--top", 0], 2, "a whole number from 1"),
    ],
)
def test_refusals(cli, words, status, message):
    found, out, err = cli(*words)
    assert (found, out) == (status, "")
    assert message in err


@pytest.mark.parametrize("tries", [60, pytest.param(300, marks=pytest.mark.slow)])
def test_any_ranks_and_goes_are_answered_or_refused_in_ranks(cli, tries):
    rng, answered = Random(1), 0
    for _ in range(tries):
        ranks = rng.choice(["A23456789TJQK", "A25TJ", "789J"])
        dealt = rng.choices(ranks, k=rng.choice([6] * 12 + [0, 2, 5, 7]))
        played = rng.choices([*ranks, *dealt, "go"], k=rng.randrange(8))
        command = rng.choice([["peg"], ["review", "--deal"]])
        words = [
            *command,
            " ".join(dealt),
            "--thrown",
            " ".join(dealt[: rng.choice([2] * 9 + [3])]),
        ]
        words += ["--starter", rng.choice(ranks), "--played", " ".join(played)]
        words += ["--scores", *rng.choices([0, 115, 120], k=2)]
        status, out, err = cli(*words, *rng.sample(["--own-crib", "--json"], rng.randrange(3)))
        assert (status in (0, 1), has_suits(out + err), "player 0" in err) == (True, False, False)
        answered += status == 0
    assert answered > tries // 20
