import json

from cribscore import Rules, rank_discards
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
