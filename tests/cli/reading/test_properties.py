"""Random hands and tables in random forms read back the same, or are refused."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import DECK, Hand, score_hand
from cribscore.eliminator import EliminatorState

randoms = st.randoms(use_true_random=True)


@pytest.fixture(params=[0.1, pytest.param(2, marks=pytest.mark.slow)], ids=["few", "many"])
def some(request):
    return settings(max_examples=int(settings().max_examples * request.param))


CARD_FORMS = [
    str,
    lambda card: str(card).lower().replace("t", "10"),
    lambda card: f"{card.rank}{'♣♦♥♠'[card.suit.value]}",
    lambda card: f"{card.suit}{card.rank}",
    lambda card: f"{card.rank.name.title()} of {card.suit.name.title()}",
]
KNOWN = {
    "hand": ["hand", "Cards", "Hand Cards", "kept"],
    "starter": ["starter", "Cut", "turn_up", "flipCard", "START"],
    "crib": ["crib", "isCrib", "Crib (Y/N)"],
    "dealer": ["dealer", "is_dealer", "Dealer?"],
}
ODD = {
    "hand": ["Main", "mine"],
    "starter": ["extra", "fifth", "Retourne", "card"],
    "crib": ["crib rules", "scored like a crib"],
    "dealer": ["I am dealer"],
}
OTHERS = {
    "id": lambda rng: rng.randrange(60),
    "Player": lambda rng: rng.choice(["Ann", "Jack", "Zoë", "As"]),
    "crib points": lambda rng: rng.randrange(3),
    "date": lambda rng: "2026-03-04",
    "note": lambda rng: rng.choice(["", "kept 5H, not 6D", 'a "good" one', "two\nlines"]),
}
FLAGS = [("0", "1"), ("no", "Yes"), ("FALSE", "TRUE"), ("", "x"), ("N", "Y")]


def as_csv(rng, rows):
    out = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(out, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(rows)
    return out.getvalue()


def as_markdown(rng, rows):
    edge = "|" if rng.random() < 0.5 or not all(row[0] and row[-1] for row in rows) else ""
    rows = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    lines = (" | ".join(str(cell).replace("\n", " ") for cell in row) for row in rows)
    return "\n".join(f"{edge} {line} {edge}" for line in lines)


def as_json(rng, rows):
    objects = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    return json.dumps(objects) if rng.random() < 0.3 else "\n".join(map(json.dumps, objects))


def saved(rng, text):
    above = rng.choice(["", "", "# Tuesday, hands\n", "\n\n"])
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    try:
        return (above + text).encode(encoding)
    except UnicodeEncodeError:
        return (above + text).encode()


def hand_file(rng, names):
    """A table of random hands under some of these names, and the lines that it should print."""
    form, (no, yes) = rng.choice(CARD_FORMS), rng.choice(FLAGS)
    between = rng.choice([" ", ", ", "-", "\u2013"])
    roles = ["hand", "starter", *(role for role in ("crib", "dealer") if rng.random() < 0.5)]
    named = {role: rng.choice(names[role]) for role in roles}
    others, spread = rng.sample(list(OTHERS), rng.randrange(3)), rng.random() < 0.3
    rows, wanted = [], []
    for _ in range(rng.randint(1, 4)):
        *held, starter = rng.sample(rng.choice([DECK, DECK[2::4] + DECK[40:42]]), 5)
        flags = {role: rng.random() < 0.5 for role in roles[2:]}
        row = {named[role]: yes if flag else no for role, flag in flags.items()}
        row |= {named["starter"]: form(starter)} | {name: OTHERS[name](rng) for name in others}
        if spread:
            row |= {f"Card {at}": form(card) for at, card in enumerate(held, 1)}
        else:
            row[named["hand"]] = between.join(map(form, held))
        rows.append(row)
        wanted.append(f"{Hand(held, starter)}\t{score_hand(held, starter, **flags)}")
    header = rng.sample(list(rows[0]), len(rows[0]))
    write = rng.choice([as_csv, as_csv, as_markdown, as_json])
    text = write(rng, [header, *([row[name] for name in header] for row in rows)])
    title = rng.choice(["", "Club night\n", "Hands\n\n"]) if write is not as_json else ""
    return saved(rng, title + text), wanted


def test_hands_under_usual_names_read_back(cli, some):
    @some
    @given(randoms)
    def check(rng):
        data, wanted = hand_file(rng, KNOWN)
        status, out, err = cli("score", "-", stdin=data)
        assert (status, out.splitlines()) == (0, wanted), (data, err)

    check()


def test_hands_under_odd_names_read_back_or_are_refused(cli, some):
    @some
    @given(randoms)
    def check(rng):
        data, wanted = hand_file(rng, {role: KNOWN[role][:1] + ODD[role] for role in ODD})
        status, out, err = cli("score", "-", stdin=data)
        if status == 0:
            assert out.splitlines() == wanted, (data, err)
        else:
            assert set(out.splitlines()) < set(wanted), (data, err)
            assert "--column" in err, data

    check()


def written_table(rng, rows):
    """Rows of cards and None in some form, and whether that form is one that must be read."""
    form = rng.choice(CARD_FORMS)
    write = rng.choice([as_csv, as_markdown, "typed", "trimmed", "spaced"])
    empty = rng.choice({"typed": ".\xb7-_", "spaced": ["  "]}.get(write, ["", "", ".", "-"]))
    form = str if write == "spaced" else form
    cells = [[form(card) if card else empty for card in row] for row in rows]
    if callable(write):
        return saved(rng, write(rng, cells)), len(rows[0]) > 1
    if write == "trimmed":
        return saved(rng, "\n".join("\t".join(row).rstrip("\t") or "." for row in cells)), True
    lines = [" ".join(row) if any(map(str.strip, row)) else "." for row in cells]
    end = rng.choice(["\n", " / "]) if write == "typed" else "\n"
    return saved(rng, end.join(lines)), write == "typed"


def test_grids_read_back_or_are_refused(cli, some):
    @some
    @given(randoms)
    def check(rng):
        height, width, share = rng.randint(2, 5), rng.randint(2, 5), rng.choice([0.3, 0.7, 1])
        cards = iter(rng.sample(DECK, 25))
        rows = [[next(cards) if rng.random() < share else None for _ in range(width)]
                for _ in range(height)]  # fmt: skip
        # No column is empty, since "5H - 6H" in every row is read as two columns.
        for col in range(width):
            row = rng.choice(rows)
            row[col] = starter = row[col] or next(cards)
        data, readable = written_table(rng, rows)
        plain = " / ".join(" ".join(str(card or ".") for card in row) for row in rows)
        words = "count", "--json", "--starter", starter
        status, out, err = cli(*words, stdin=data)
        if readable or status == 0:
            assert (status, out) == cli(*words, plain)[:2], (data, err)

    check()


def test_layouts_read_back(cli, some):
    @some
    @given(randoms)
    def check(rng):
        cards, rows = rng.sample(DECK, 8), [[], [], [], []]
        for at, card in enumerate(cards):
            rows[at if at < 4 else rng.randrange(4)].append(card)
        wanted = str(EliminatorState.from_rows(rows))
        write, form = rng.choice([as_csv, as_markdown]), rng.choice(CARD_FORMS)
        cells = [[*map(form, row), *[""] * (5 - len(row))] for row in [*rows, []]]
        data = saved(rng, write(rng, cells))
        assert cli("solve", stdin=data)[1].startswith(wanted), data

    check()


PIECES = [
    *("hand", "cut", "crib", "dealer", "card1", "suit1", "last", "5H", "5H 5D 5C JS", "5 5 5 J"),
    *("1", "0", "yes", "sep=;", '{"hand":', '"format":', '"game":"boardless"', "null", "---"),
    *(" 0 |[5H] TC |", "0 | 5S [JS]", "A (rows): 2", "A: 1 of 9", "\n", "\n", "\n", "  ", "²", "٣"),
    *',,;\t|"#[]{}:/.-\\\0\r',
]
soup = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.mark.parametrize(
    "command",
    ["score -", "score - --pegging", "score - --column starter=2", "count", "solve --drawn 9C"],
)
def test_any_text_gives_results_or_one_line_messages(cli, some, command):
    @some
    @given(soup)
    def check(text):
        status, out, err = cli(*command.split(), stdin=text)
        assert (status, bool(out)) == (0, True) or (status, bool(err)) == (1, True)
        assert all(x.startswith("cribscore: ") and x.isprintable() for x in err.splitlines())

    check()
