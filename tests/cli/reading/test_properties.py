"""Random hands and tables in random forms read back the same, or are refused."""

import csv
import io
import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribscore import DECK, Hand, Rank, score_hand, score_ranks
from cribscore._cards.card import card_of
from cribscore._cards.hand import spell
from cribscore._cards.notation import scan
from cribscore._cli.reading.entry import FLAGS, Clue, Entry
from cribscore._cli.reading.looks import USUAL_CARDS, usual_cards
from cribscore._cli.score.count import Options
from cribscore._cli.score.doubts import settle
from cribscore._cli.score.usual import usual_line
from cribscore._scoring.rules import SETTINGS
from cribscore.eliminator import EliminatorState

randoms = st.randoms(use_true_random=True)


@pytest.fixture(params=[0.3, pytest.param(2, marks=pytest.mark.slow)], ids=["few", "many"])
def some(request):
    return settings(max_examples=int(settings().max_examples * request.param))


CARD_FORMS = [
    str,
    lambda card: str(card).lower().replace("t", "10"),
    lambda card: f"{card.rank}{'♣♦♥♠'[card.suit.value]}",
    lambda card: f"{card.suit}{card.rank}",
    lambda card: f"{card.rank.name.title()} of {card.suit.name.title()}",
]
NAMES = {
    "hand": ["hand", "Cards", "Hand Cards", "kept"],
    "starter": ["starter", "Cut", "turn_up", "flipCard", "START"],
    "crib": ["crib", "isCrib", "Crib (Y/N)"],
    "dealer": ["is_dealer", "Dealer?"],
}
ODD_NAMES = {
    "hand": ["hand", "Meine"],
    "starter": ["cut", "extra", "fifth", "card"],
    "crib": ["crib", "own crib", "scored like a crib"],
    "dealer": ["dealer", "I am dealer"],
}
ANSWERS = [("0", "1"), ("no", "Yes"), ("FALSE", "TRUE"), ("", "x"), ("N", "Y")]
ODD_ANSWERS = [("0", "-1"), ("нет", "да"), ("", "\xd7"), ("S", "N"), ("2", "3"), ("Ann", "Bob")]
OTHERS = {
    "id": range(60),
    "Player": ["Ann", "Jack", "Zoë", "Katja", "Max"],
    "Seat": ["0", "1", "2", "N", "North"],
    "Cut by": ["KH", "JD", "As", "T", "A"],
    "crib points": range(13),
    "date": ["2026-03-04", "4/3/26 19:02"],
    "note": ["", "kept 5H, not 6D", 'a "good" one', "two\nlines"],
}
DECKS = DECK, DECK[2::4] + DECK[40:42], DECK[36:44]  # many flushes, and many jacks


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


def as_aligned(rng, rows):
    return "\n".join("  ".join(f"{cell or '-':>12}".replace("\n", " ") for cell in x) for x in rows)


def random_table(rng, names, answers):
    """A header, rows of random hands under it, and the line that each should give."""
    form = rng.choice([*CARD_FORMS, lambda card: str(card.rank)])
    between, spread = rng.choice([" ", ", ", "-", "\u2013"]), rng.random() < 0.3
    roles = ["hand", "starter", *(role for role in ("crib", "dealer") if rng.random() < 0.6)]
    named = {role: rng.choice(names[role]) for role in roles}
    said = {role: rng.choice(answers) for role in roles[2:]}
    others = rng.sample(list(OTHERS), rng.randrange(4))
    rows, wanted = [], []
    for _ in range(rng.randint(1, 4)):
        *held, starter = rng.sample(rng.choice(DECKS), 5)
        flags = {role: rng.random() < 0.5 for role in said}
        row = {named[role]: said[role][flag] for role, flag in flags.items()}
        row |= {name: str(rng.choice(OTHERS[name])) for name in others}
        if spread:
            row |= {f"Card {at}": form(card) for at, card in enumerate(held, 1)}
        else:
            row[named["hand"]] = between.join(map(form, held))
        rows.append(row | {named["starter"]: form(starter)})
        wanted.append(line_for(held, starter, flags, suits=form in CARD_FORMS))
    header = rng.sample(list(rows[0]), len(rows[0]))
    return header, [[row[name] for name in header] for row in rows], wanted


def line_for(held, starter, flags, suits):
    if suits:
        return f"{Hand(held, starter)}\t{score_hand(held, starter, **flags)}"
    ranks = sorted(card.rank for card in held)
    jack = starter.rank is Rank.JACK and flags.get("dealer") and not flags.get("crib")
    return (
        f"{spell(ranks)} | {starter.rank}\t{score_ranks([*ranks, starter.rank]) + 2 * bool(jack)}"
    )


def together_and_alone(cli, rng, header, rows):
    """What a table gives, and the lines that its rows give when each is alone under the header."""
    write, seed = rng.choice([as_csv, as_csv, as_markdown, as_aligned, as_json]), rng.random()
    title = "" if write is as_json else rng.choice(["", "Club night\n", "Hands\n\n"])

    def scored(rows):
        same = Random(seed)
        return cli("score", "-", stdin=saved(same, title + write(same, [header, *rows])))

    return scored(rows), [scored([row])[1].rstrip("\n") for row in rows]


def test_tables_in_the_manuals_forms_are_right_and_never_refused(cli, some):
    @some
    @given(randoms)
    def check(rng):
        header, rows, wanted = random_table(rng, NAMES, ANSWERS)
        (status, out, err), alone = together_and_alone(cli, rng, header, rows)
        assert (status, out.splitlines(), alone) == (0, wanted, wanted), (header, rows, err)

    check()


def test_each_row_of_an_odd_table_is_right_or_refused_whatever_the_others(cli, some):
    @some
    @given(randoms)
    def check(rng):
        header, rows, wanted = random_table(rng, ODD_NAMES, ANSWERS + ODD_ANSWERS)
        (status, out, err), alone = together_and_alone(cli, rng, header, rows)
        assert out.splitlines() == [line for line in alone if line], (header, rows, err)
        for line, right in zip(alone, wanted, strict=True):
            assert not line or line.split("\t")[1] == right.split("\t")[1], (header, rows, err)
        assert all(alone) or (status, "--column" in err) == (1, True), (header, rows, err)

    check()


def test_lines_with_no_header_are_right_and_never_refused(cli, some):
    @some
    @given(randoms)
    def check(rng):
        lines, wanted = [], []
        for _ in range(4):
            *held, starter = rng.sample(rng.choice(DECKS), 5)
            form, crib = rng.choice(CARD_FORMS), rng.random() < 0.5
            hand, cut = " ".join(map(form, held)), form(starter)
            wanted.append(line_for(held, starter, {"crib": crib}, suits=True))
            points, names = wanted[-1].split("\t")[1], ["id", "Player", "Seat", "date"]
            labels = [str(rng.choice(OTHERS[name])) for name in rng.sample(names, rng.randrange(3))]
            row = [*labels, hand, cut, rng.choice(ANSWERS[1:])[crib], points]
            label = "crib:" if crib else rng.choice(["", "Ann:", "KH:", "2.", "#3"])
            typed = f"{label} {hand} {rng.choice(['|', 'with'])} {cut} = {points}"
            lines.append(rng.choice([typed, as_csv(rng, [row]).rstrip()]))
        status, out, err = cli("score", "-", stdin=saved(rng, "\n".join(lines)))
        assert (status, out.splitlines()) == (0, wanted), (lines, err)

    check()


WORDS = [*USUAL_CARDS, *["A", "2", "5", "10", "t", "J", "q", ",", "|", "H", "1", "0", "x"]]


@given(st.lists(st.sampled_from(WORDS[::9] + WORDS[-13:]), max_size=6).map(" ".join))
def test_usual_cards_are_those_that_the_scanner_finds(text):
    if cards := usual_cards(text):
        assert cards == [card_of(x) if x.suit is not None else Rank(x.rank) for x in scan(text)]


def random_entry(rng):
    pick = rng.choice([rng.sample, rng.sample, rng.choices])
    *held, starter = map(rng.choice(CARD_FORMS[:3]), pick(rng.choice(DECKS), k=5))
    hand = " ".join(held)
    clues = [Clue("crib", True), Clue("dealer", True, "?"), Clue("starter", "5S", "?")]
    written = rng.choice(
        [(hand, starter), (f"{hand} | {starter}", None), (f"{hand} {starter}", "")]
    )
    return Entry(*written, tuple(rng.sample(clues, rng.randrange(3))))


def test_the_short_cut_gives_what_the_plain_version_does():
    """It takes thousands of rows to meet a flush or a jack with each flag that matters to it."""
    rng, taken = Random(1), 0
    for _ in range(5000):
        entry, flags = random_entry(rng), {flag: rng.random() < 0.5 for flag in FLAGS}
        options = Options(None, flags, False, False, False, rng.choice(SETTINGS))
        if line := usual_line(entry, options):
            count, _, rests_on = settle(entry, options)
            assert (line, count.caveat, rests_on) == (f"{count.text}\t{count.points}", "", [])
            taken += 1
    assert taken > 500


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
