import json

import pytest

from cribscore import DECK, Rules, parse_cards, rank_discards
from cribscore.advice import advise
from cribscore.classic import ClassicRules, ClassicView
from tests.reference import texts

SIX = "5H 5D 6C 7S JH KD"


def test_the_table_lists_15_discards_best_first(cli):
    status, out, _ = cli("discard", *SIX.split(), "--own-crib")
    nets = [line.split()[-1] for line in out.splitlines()[1:16]]
    assert (status, nets) == (0, [f"{d.net:.2f}" for d in rank_discards(SIX, own_crib=True)])
    assert "plus your mean crib, if the opponent throws at random" in out


def test_json_has_every_field(cli):
    discards = rank_discards(SIX, own_crib=False, rules=Rules(knobs=False))
    wanted = [vars(d) | {"keep": texts(d.keep), "throw": texts(d.throw)} for d in discards]
    assert json.loads(cli("discard", SIX, "--json", "--no-knobs")[1]) == wanted


def test_six_cards_are_needed(cli):
    assert cli("discard", "5H 5D") == (
        1,
        "",
        "cribscore: a discard is chosen from 5 or 6 cards, not 2\n",
    )


def ranked(cards, **options):
    return [discard.to_dict() for discard in rank_discards(cards, own_crib=False, **options)]


def test_five_cards_give_five_throws(cli):
    assert json.loads(cli("discard", "5H 5D 6C 7S JH", "--json")[1]) == ranked("5H 5D 6C 7S JH")
    assert len(cli("discard", "5H 5D 6C 7S JH")[1].splitlines()) == 1 + 5 + 2


@pytest.mark.parametrize(
    "words",
    [
        [SIX, "--dead", "5C 5S"],
        [*SIX.split(), "--dead", "5C", "5S"],
        [SIX, "--dead", "5C", "--dead=5S"],
        ["--dead", "5C,5S", *SIX.split()],
    ],
)
def test_dead_cards_are_not_drawn(cli, words):
    unseen = set(DECK) - set(parse_cards("5C 5S"))
    assert json.loads(cli("discard", "--json", *words)[1]) == ranked(SIX, unseen=unseen)


def test_a_skilled_opponent(cli):
    words = "discard", SIX, "--opponent", "skilled"
    assert json.loads(cli(*words, "--json")[1]) == ranked(SIX, opponent="skilled")
    assert "minus the opponent's mean crib, if the opponent throws as a good" in cli(*words)[1]


def test_scores_rank_as_the_expert_does(cli):
    words = "discard", SIX, "--scores", 50, 57, "--target", 61, "--no-knobs"
    rules = ClassicRules(target=61, knobs=False)
    wanted = advise(ClassicView.from_table(SIX, own_crib=False, scores=(50, 57), rules=rules))
    plain = {" ".join(row["throw"]): row for row in ranked(SIX, rules=Rules(knobs=False))}
    rows = [plain[str(advice.move)] | advice.to_dict() for advice in wanted]
    assert json.loads(cli(*words, "--json")[1]) == rows
    header, first, *_ = cli(*words)[1].splitlines()
    assert header.split()[-3:] == ["net", "margin", "win"]
    assert first.split()[4:6] == rows[0]["throw"]
    assert first.split()[-2:] == [f"{wanted[0].margin:+.2f}", f"{wanted[0].win_chance:.1%}"]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([], 2, "required: cards"),
        (["--dead", "5C"], 2, "required: cards"),
        ([SIX, "--dead", "5H"], 1, "5H appears twice, among your cards and in --dead"),
        ([SIX, "--dead", "5"], 1, "'5' has no suit"),
        ([*DECK[:6], "--dead", *DECK[8:]], 1, "44 dead cards leave too few"),
        ([*DECK[:5], "--dead", *DECK[8:]], 1, "44 dead cards leave too few"),
        ([*DECK[:5], "--opponent", "skilled"], 1, "6 cards, not 5"),
        ([SIX, "--opponent", "good"], 2, "invalid choice"),
        ([*DECK[:5], "--scores", 0, 0], 1, "two players, with 6 cards each, not 5"),
        ([SIX, "--scores", 0, 0, "--dead", "5C"], 1, "--dead has no meaning with --scores"),
        ([SIX, "--scores", 121, 0], 1, "121"),
        ([SIX, "--scores", 5], 2, "expected 2 arguments"),
        ([SIX, "--target", 61], 1, "--target has no meaning without --scores"),
    ],
)
def test_refusals(cli, words, status, message):
    found, out, err = cli("discard", *words)
    assert (found, out) == (status, "")
    assert message in err


def test_all_but_a_crib_and_a_starter_may_be_dead(cli):
    assert cli("discard", *DECK[:6], "--dead", *DECK[9:])[0] == 0
