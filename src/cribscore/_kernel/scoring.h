/* What the short cuts through scoring share. scoring.c gives totals, scoring_explain.c itemises a
 * hand, scoring_odds.c gives means, and scoring_discards.c ranks discards. The last two sum over
 * the unseen cards with scoring_pool.c. */
#ifndef CRIBSCORE_SCORING_H
#define CRIBSCORE_SCORING_H

#include "twin.h"

/* The parameters of score_hand and explain_hand. */
enum {
    HAND_PARAMETER,
    STARTER_PARAMETER,
    CRIB_PARAMETER,
    DEALER_PARAMETER,
    RULES_PARAMETER,
    ANY_SIZE_PARAMETER,
};
static_assert((int)ANY_SIZE_PARAMETER < (int)MOST_PARAMETERS, "each has a place");

/* A hand that has been read, with the points that its suits decide. */
typedef struct {
    int cards[MOST_COUNTED]; /* the starter last */
    uint64_t key;
    int flush;
    int knobs;
    int starter_jack;
} CountedHand;

enum {
    SETS_OF_ALL_SIZES = 1 + 13 + 91 + 455 + 1820 + 6188, /* of ranks, for up to five cards */
};

/* Unseen cards, and the ways to draw each set of ranks from them. */
typedef struct {
    CardSet cards;
    int size;
    int by_rank[RANKS];
    int16_t ways[SETS_OF_ALL_SIZES];
} Pool;

void fill_pool(Pool *pool, CardSet cards, int most_drawn);
const int16_t *ways_to_draw(const Pool *pool, int size);
const int16_t *points_when_filled(const Twin *self, const int *cards, int count);
int32_t sum_rank_points(const Twin *self, const Pool *pool, const int *cards, int count);

PyObject *make_expected_cards(PyObject *module, PyObject *args);
PyObject *make_line_sums(PyObject *module, PyObject *args);
PyObject *make_side_sums(PyObject *module, PyObject *args);
PyObject *make_explain_hand(PyObject *module, PyObject *args);
PyObject *make_rank_discards(PyObject *module, PyObject *args);
int rank_points_of_five(const Twin *self, const int cards[MOST_COUNTED]);

/* Divisions are of unsigned numbers, which makes each one instruction. */
static inline int rank_of(int card)
{
    return (int)((unsigned)card / SUITS);
}

static inline int suit_of(int card)
{
    return (int)((unsigned)card % SUITS);
}

static inline bool are_all_of_suit(CardSet cards, int suit)
{
    return (cards & ~(FIRST_SUIT << suit)) == 0;
}

/* The first card of a rank that is not among `seen`. If all four are, the last of them. */
static inline int first_free_card(CardSet seen, int rank)
{
    int card = SUITS * rank;
    while (suit_of(card) < SUITS - 1 && contains(seen, card)) {
        card++;
    }
    return card;
}

/* Sort distinct cards, with no branch to mispredict: a card's place is the number below it. */
static inline void sort_cards(const int *cards, int count, int *sorted)
{
    for (int index = 0; index < count; index++) {
        int place = 0;
        for (int other = 0; other < count; other++) {
            place += cards[other] < cards[index];
        }
        sorted[place] = cards[index];
    }
}

/* Pairs and runs depend only on whether each step up in rank is 0, 1 or more. Those are the digits
 * of a shape, in base three: 4 5 5 6 K has the steps 1 0 1 7, and the shape 1012. */
static inline int shape_of(const int sorted[MOST_COUNTED])
{
    int shape = 0;
    for (int place = 1; place < MOST_COUNTED; place++) {
        int step = rank_of(sorted[place]) - rank_of(sorted[place - 1]);
        shape = 3 * shape + Py_MIN(step, 2);
    }
    return shape;
}

/* The set of these faces, or 0 unless all are cards and none is repeated. `key` gets the sum of
 * their keys. */
static ALWAYS_INLINE CardSet gather_cards(const Twin *self, const int *faces, int count,
                                          uint64_t *key)
{
    CardSet cards = 0;
    CardSet sum = 0; /* which differs from `cards` if a bit comes twice */
    *key = 0;
    for (int place = 0; place < count; place++) {
        cards |= self->bits[faces[place]];
        sum += self->bits[faces[place]];
        *key += self->keys[faces[place]];
    }
    return cards == sum && cards >> CARDS == 0 ? cards : 0;
}

/* Read up to `most` distinct cards into `cards` and `set`. Returns how many, or -1. */
static ALWAYS_INLINE int read_set(const Twin *self, PyObject *given, int *cards, int most,
                                  CardSet *set)
{
    int count = read_faces(self, given, cards, most, NULL);
    uint64_t unused_key;
    *set = gather_cards(self, cards, count, &unused_key);
    return *set || count == 0 ? count : -1;
}

static inline PyObject *new_card_tuple(const Twin *self, const int *cards, int count)
{
    PyObject *tuple = PyTuple_New(count);
    for (int place = 0; tuple && place < count; place++) {
        PyTuple_SET_ITEM(tuple, place, Py_NewRef(self->faces[cards[place]]));
    }
    return tuple;
}

/* A Hand's cards, with its starter put in `starter`. Any other object stands for itself, and its
 * starter is None. */
static inline PyObject *open_hand(const Twin *self, PyObject *hand, PyObject **starter)
{
    *starter = Py_None;
    if (!Py_IS_TYPE(hand, self->hand_type)) {
        return hand;
    }
    PyObject *cards = *slot_at(hand, self->hand_cards_slot);
    PyObject *own_starter = *slot_at(hand, self->hand_starter_slot);
    if (!cards || !own_starter) {
        return hand; /* one that was never initialised */
    }
    *starter = own_starter;
    return cards;
}

/* Read four cards and the starter, which is given once: apart, in a Hand, or after a bar. */
static ALWAYS_INLINE bool read_five(const Twin *self, PyObject *hand, PyObject *starter,
                                    int faces[MOST_COUNTED])
{
    PyObject *own_starter;
    PyObject *held;
    if (starter != Py_None) {
        /* This comes first, since it may run Python code, and `open_hand` only borrows. */
        faces[HAND_SIZE] = read_face(self, starter);
        held = open_hand(self, hand, &own_starter);
        if (own_starter != Py_None) {
            return false;
        }
    } else {
        held = open_hand(self, hand, &own_starter);
        if (own_starter == Py_None) {
            int bar = -1;
            int count = read_faces(self, held, faces, MOST_COUNTED, &bar);
            return count == MOST_COUNTED && bar == HAND_SIZE;
        }
        faces[HAND_SIZE] = face_at(self, own_starter);
    }
    return read_faces(self, held, faces, HAND_SIZE, NULL) == HAND_SIZE;
}

/* Read the arguments of score_hand, and count all that suits decide. False if Python should. */
static ALWAYS_INLINE bool read_hand(Twin *self, Call call, CountedHand *hand)
{
    PyObject *bound[MOST_PARAMETERS];
    PyObject *const *values = call.args;
    PyObject *rules = self->usual_rules;
    bool crib = false;
    bool dealer = false;
    /* The commonest call has just a hand and a starter, to a function whose options are optional.
     */
    bool is_commonest = !call.keywords && PyVectorcall_NARGS(call.flagged_count) == 2 &&
                        self->defaults[RULES_PARAMETER] == rules;
    if (!is_commonest) {
        if (!bind_arguments(self, call, bound) || !PyBool_Check(bound[CRIB_PARAMETER]) ||
            !PyBool_Check(bound[DEALER_PARAMETER]) ||
            !Py_IS_TYPE(bound[RULES_PARAMETER], self->rules_type) ||
            !PyBool_Check(bound[ANY_SIZE_PARAMETER])) {
            return false;
        }
        values = bound;
        crib = bound[CRIB_PARAMETER] == Py_True;
        dealer = bound[DEALER_PARAMETER] == Py_True;
        rules = bound[RULES_PARAMETER];
    }

    if (!read_five(self, values[HAND_PARAMETER], values[STARTER_PARAMETER], hand->cards)) {
        return false;
    }
    CardSet cards = gather_cards(self, hand->cards, MOST_COUNTED, &hand->key);
    if (!cards) {
        return false;
    }

    int starter = hand->cards[HAND_SIZE];
    int jack = self->tables.knobs[starter];
    int suit = suit_of(hand->cards[0]);
    CardSet held = cards ^ self->bits[starter];
    bool has_flush = are_all_of_suit(held, suit);
    hand->flush = 0;
    hand->knobs = 0;
    hand->starter_jack = 0;
    if (!has_flush && !contains(cards, jack)) {
        return true; /* as for five hands in six, so the rules do not matter */
    }
    SuitPoints points;
    if (!find_suit_points(self, rules, crib, dealer, &points)) {
        return false;
    }
    hand->flush = has_flush ? points.flush[suit_of(starter) == suit] : 0;
    hand->knobs = contains(held, jack) ? points.knobs : 0;
    hand->starter_jack = starter == jack ? points.starter_jack : 0;
    return true;
}

#endif
