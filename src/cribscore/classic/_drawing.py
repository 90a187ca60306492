"""The picture of a state or a view, and the line that says what happens next."""

from collections.abc import Iterable, Sequence

from cribscore._cards.card import Card
from cribscore._draw.names import read_names, wins
from cribscore._draw.pictures import FACE_DOWN, DealPicture, SeatPicture, deal_text
from cribscore._errors import plural
from cribscore.classic._position import (
    DEAL,
    THROW,
    ClassicPosition,
    face_up_of,
    known_cards,
    same_side,
)
from cribscore.classic._rules import THROWN


def deal_picture(position: ClassicPosition, names: Sequence[str] | None = None) -> DealPicture:
    """What there is to draw of a position. In a view, cards not seen lie face down."""
    names, seats = read_names(names, position.num_players), range(position.num_players)
    face_up = face_up_of(position)
    held, thrown = face_up.hand_sizes(), face_up.throw_sizes()
    hands, crib = known_cards(position)
    return DealPicture(
        seats=[
            SeatPicture(
                names[seat], score, deals=seat == position.dealer, target=position.rules.target
            )
            for seat, score in enumerate(position.scores)
        ],
        hands=[_faces(hands[seat], held[seat]) for seat in seats],
        played=[_faces(card for each, card in position.played if each == seat) for seat in seats],
        crib=_faces(crib, sum(thrown)),
        starter=None if position.starter is None else str(position.starter),
        pile=_faces(position.pile),
        pips=position.count,
        status=status(position, names),
    )


def spectators_text(position: ClassicPosition) -> str:
    """The table as text, with the hands and the crib face down until the game is over."""
    picture = deal_picture(position)
    if not position.is_over:
        picture = picture._replace(
            hands=[_faces((), len(hand)) for hand in picture.hands],
            crib=_faces((), len(picture.crib)),
        )
    return deal_text(picture)


def status(position: ClassicPosition, names: Sequence[str] | None = None) -> str:
    """What is to happen next, or who has won."""
    names, deal = read_names(names, position.num_players), f"Deal {position.round}"
    if position.winner is not None:
        won = [
            name for at, name in enumerate(names) if same_side(position.rules, at, position.winner)
        ]
        skunk = ("", " with a skunk", " with a double skunk")[max(position.skunks)]
        return f"{wins(*won)}{skunk}"
    if position.phase == DEAL:
        return f"{deal}: {plural(position.cards_due, 'card')} to deal"
    if position.player is None:
        return f"{deal}: the starter is due"
    if position.phase == THROW:
        cards = plural(THROWN[position.num_players], "card")
        return f"{deal}: {names[position.player]} to lay away {cards}"
    return f"{deal}: {names[position.player]} to {'play' if position.pile else 'lead'}"


def _faces(cards: Iterable[Card], size: int = 0) -> list[str]:
    """The cards as text, and then enough cards face down to make `size`."""
    faces = list(map(str, cards))
    return faces + [FACE_DOWN] * (size - len(faces))
