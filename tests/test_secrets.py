"""With default arguments, nothing shows a hidden card or the seed, but the referee's own objects.

A hidden card is looked for by name, and also by comparing two games that differ only in such cards.
"""

import inspect
import json
import re
from pathlib import Path
from random import Random

import pytest

from cribscore import Card, CribError, Deck, Game
from cribscore._variants import VARIANTS, variants_by_name
from cribscore.advice import advise, explain_move, review
from cribscore.classic import ClassicRules, ClassicState
from tests.playing import played

SEED = 7_312_468_905_172

# The table in docs/protocol.md. Each gives a `ClassicState`, the history, the seed or a saved game.
THE_REFEREES = {"history", "moves", "seed", "start", "state", "states", "to_json"}
EVERY_POSSIBLE_CARD = {"unseen", "drawable"}  # sorted lists, which tell nothing


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shown(value, depth=3):
    """As text, a value and all that its public members give when they are asked for nothing."""
    if isinstance(value, tuple | list):
        return "\n".join(shown(item, depth) for item in value)
    texts = [repr(value), str(value)]
    if depth and type(value).__module__.startswith("cribscore") and not isinstance(value, Card):
        left_out = THE_REFEREES | {"undo"} if isinstance(value, Game) else EVERY_POSSIBLE_CARD
        for name in sorted({*dir(value), "_repr_svg_"} - left_out):
            if name == "_repr_svg_" or not name.startswith("_"):
                texts += [shown(result, depth - 1) for result in results(value, name)]
    return "\n".join(texts)


def results(value, name):
    member = getattr(value, name, None)
    if not callable(member):
        return [member]
    parameters = inspect.signature(member).parameters.values()
    return [] if any(each.default is each.empty for each in parameters) else [member()]


def refusals(game, seat):
    """The messages for what a seat might try, and may not do."""
    messages = []
    for attempt in (
        lambda: game.undo(seat=9),
        lambda: game.events(seat, since=10**6),
        lambda: game.play("AC 2C 3C", seat=seat),
        lambda: advise(game),
    ):
        with pytest.raises((CribError, TypeError)) as caught:
            attempt()
        messages.append(repr(caught.value).replace("AC 2C 3C", ""))
    return messages


def commands(cli, game, *more):
    """What the commands print for a saved game."""
    texts = []
    for words in [["review"], ["review", "--json"], ["count"], ["solve"], *more]:
        Path("game.json").write_text(game.to_json())
        texts += cli(*words, "game.json", stdin="hint\nwhy\nrules\nsave\n")[1:]
    return "\n".join(texts)


def for_a_spectator(cli, game):
    return "\n".join([shown(game), shown(review(game), 2), commands(cli, game)])


def for_the_mover(cli, game):
    seat = game.state.player
    players = ["human" if each == seat else "greedy" for each in range(game.state.num_players)]
    view = game.state.seen_by(seat)
    values = view, game.events(seat), advise(view), explain_move(view), refusals(game, seat)
    return shown(values) + commands(cli, game, ["play", *players, "--resume"])


def named_in(text):
    """The cards in some text, other than our messages' example and the curves of an SVG."""
    return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", re.sub(r'like 5H| d="[^"]*"', "", text)))


@pytest.mark.parametrize(("players", "moves"), [(2, 0), (2, 1), (2, 5), (3, 4), (4, 7)])
def test_no_card_of_a_classic_deal_shows_to_those_who_may_not_know_it(cli, players, moves):
    game = played(ClassicState.start(ClassicRules(players=players)), SEED, moves)
    views = [game.state.seen_by(seat) for seat in range(players)]
    own = views[game.state.player]
    face_down = {str(card) for view in views for card in view.unseen}
    assert not named_in(for_a_spectator(cli, game)) & face_down
    assert {str(card) for card in own.hand} <= named_in(for_the_mover(cli, game))
    assert not named_in(shown((own, game.events(own.seat)))) & set(map(str, own.unseen))
    # The search does find them where they are.
    for whole in game.state, game.history, game.events("all"), game.to_json():
        assert named_in(shown(whole)) >= {str(card) for card in sum(game.state.hands, ())}


@pytest.mark.parametrize(("players", "moves"), [(2, 1), (2, 11), (2, 14), (3, 5)])
def test_nothing_shown_changes_with_the_hidden_cards(cli, players, moves):
    start = ClassicState.start(ClassicRules(players=players))
    whole = played(start, SEED, moves)
    view, twins = whole.state.seen_by(whole.state.player), []
    for steps in whole.history, VARIANTS["classic"].retell(view, whole.history, Random(1)):
        twins.append(Game.manual(start))
        for step in steps:
            (twins[-1].draw if isinstance(step, Card) else twins[-1].play)(step)
    one, other = twins
    assert one.state != other.state
    assert for_a_spectator(cli, one) == for_a_spectator(cli, other)
    assert for_the_mover(cli, one) == for_the_mover(cli, other)
    assert len(review(one)) == moves // 10 * 10  # the deals that are over are reviewed
    assert commands(cli, one, ["review", "--all"]) != commands(cli, other, ["review", "--all"])


@pytest.mark.parametrize("name", variants_by_name())
def test_the_seed_and_the_cards_to_come_do_not_show_in_a_game_that_is_not_over(cli, name):
    game = played(variants_by_name()[name].state.start(), SEED, 1)
    text = for_a_spectator(cli, game) + for_the_mover(cli, game)
    assert str(SEED) not in text
    if name in ("boardless", "muggins"):
        assert not named_in(text) & set(map(str, game.state.unseen))


@pytest.mark.parametrize("name", VARIANTS)
def test_play_tells_the_seed_only_at_the_end(cli, name):
    out = cli("play", name, "greedy", "greedy", "--save", "game.json")[1]
    seed = Game.from_json(Path("game.json").read_text()).seed
    assert out.count(str(seed)) == out.splitlines()[-1].count(str(seed)) == 1


def test_a_damaged_save_is_refused_without_its_cards():
    saved = json.loads(Game(ClassicState.start(), SEED).to_json())
    for damage in {"seed": 1}, {"history": saved["history"][::-1]}:
        with pytest.raises(CribError, match="damaged") as caught:
            Game.from_json(json.dumps(saved | damage))
        assert not named_in(str(caught.value))


def test_a_deck_does_not_print_its_order():
    assert not named_in(f"{Deck(SEED)} {Deck(SEED)!r}")


def test_the_manual_lists_what_is_the_referees():
    page = (Path(__file__).parent.parent / "docs/protocol.md").read_text("utf-8")
    (row,) = [line for line in page.splitlines() if line.startswith("| Only the referee")]
    assert set(re.findall(r"`game\.(\w+)", row)) == {*THE_REFEREES, "events"}
