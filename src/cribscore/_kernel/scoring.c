/* Short cuts for score_hand and score_cards, whose twins are in totals.py, and for score_pegging,
 * whose twin is in pegging.py. */
#include "scoring.h"

/* ---- Fifteens, pairs and runs ---- */

static Py_NO_INLINE int count_rank_points(const Tables *tables, const int *cards, int count)
{
    /* As `count_fifteens` in ranks.py: one integer holds the number of ways to make each sum from 0
     * to 15. Five cards make no sum in more than ten ways, so four bits for each will do. */
    uint64_t ways = 1;
    for (int place = 0; place < count; place++) {
        ways += ways << 4 * tables->pips[cards[place]];
    }
    int fifteens = (int)(ways >> 4 * tables->fifteen & 0xF);

    /* The places that no card fills get imaginary ranks, too far apart to pair or run. */
    int sorted[MOST_COUNTED];
    for (int place = 0; place < MOST_COUNTED; place++) {
        sorted[place] = CARDS + 2 * SUITS * (place + 1);
    }
    sort_cards(cards, count, sorted);
    return tables->fifteen_points * fifteens + tables->shape_points[shape_of(sorted)];
}

enum {
    RANK_SETS = 13 + 91 + 455 + 1820 + 6175, /* the ranks that one to five cards can have */
    KNOWN_BITS = 14,
    KNOWN_SIZE = 1 << KNOWN_BITS,
    POINTS_MASK = (1 << RANK_POINTS_BITS) - 1,
};
static_assert(RANK_SETS < KNOWN_SIZE, "the table never fills, so every search of it ends");

/* The points for the ranks of one to five distinct cards. They are counted once, and then
 * remembered under `key`, the sum of the cards' keys, which `number_faces` in twin.c explains.
 *
 * The key's top bits say where in the table to look first, and we go on from there. An entry is 0
 * while it is free, and then the key with the points in its low bits. The GIL guards the table. */
static ALWAYS_INLINE int rank_points(const Tables *tables, const int *cards, int count,
                                     uint64_t key)
{
    static uint64_t known[KNOWN_SIZE];
    size_t place = (size_t)(key >> (64 - KNOWN_BITS));
    while ((known[place] ^ key) > POINTS_MASK) {
        if (known[place] == 0) {
            known[place] = key | (uint64_t)count_rank_points(tables, cards, count);
        } else {
            place = (place + 1) % KNOWN_SIZE;
        }
    }
    return known[place] & POINTS_MASK;
}

/* `rank_points` for other files. */
int rank_points_of_five(const Twin *self, const int cards[MOST_COUNTED])
{
    uint64_t key = 0;
    for (int place = 0; place < MOST_COUNTED; place++) {
        key += self->keys[cards[place]];
    }
    return rank_points(&self->tables, cards, MOST_COUNTED, key);
}

/* ---- The show ---- */

static PyObject *score_hand(PyObject *function, PyObject *const *args, size_t flagged_count,
                            PyObject *keywords)
{
    Twin *self = (Twin *)function;
    Call call = {args, flagged_count, keywords};
    CountedHand hand;
    if (!read_hand(self, call, &hand)) {
        return ask_python(self, call);
    }
    int points = rank_points(&self->tables, hand.cards, MOST_COUNTED, hand.key);
    return PyLong_FromLong(points + hand.flush + hand.knobs + hand.starter_jack);
}

static PyObject *score_cards(PyObject *function, PyObject *const *args, size_t flagged_count,
                             PyObject *keywords)
{
    Twin *self = (Twin *)function;
    Call call = {args, flagged_count, keywords};
    PyObject *values[MOST_PARAMETERS];
    if (!bind_arguments(self, call, values) || !Py_IS_TYPE(values[1], self->rules_type)) {
        return ask_python(self, call);
    }
    PyObject *starter;
    PyObject *given = open_hand(self, values[0], &starter);
    PyObject *rules = values[1];

    int faces[MOST_COUNTED];
    int count = read_faces(self, given, faces, MOST_COUNTED, NULL);
    uint64_t key;
    CardSet cards = gather_cards(self, faces, count, &key);
    if (!cards || starter != Py_None) {
        return ask_python(self, call);
    }
    int points = rank_points(&self->tables, faces, count, key);
    if (are_all_of_suit(cards, suit_of(faces[0]))) {
        SuitPoints suit_points;
        if (!find_suit_points(self, rules, false, false, &suit_points)) {
            return ask_python(self, call);
        }
        points += suit_points.plain_flush[count];
    }
    return PyLong_FromLong(points);
}

/* ---- The play ---- */

enum {
    HIGHEST_COUNT = 31,
    LONGEST_PLAY = 13, /* the fourteen lowest cards add up to 32 */
};

/* What _scoring/pegging.py hands over. */
typedef struct {
    uint8_t by_count[2][HIGHEST_COUNT + 1]; /* by last_card, and then by the count */
    uint8_t by_same[SUITS + 1];             /* by how many of one rank end the play */
    uint8_t by_run[LONGEST_PLAY + 1];       /* by how many consecutive ranks end it */
} PlayPoints;

/* Whether the bits that are set have no gap. Adding the lowest of them then clears them all:
 * 01110 + 00010 = 10000, whereas 01010 + 00010 = 01100. */
static inline bool is_unbroken(unsigned bits)
{
    unsigned lowest = bits & (0u - bits);
    return ((bits + lowest) & bits) == 0;
}

/* The points for the last of these faces, or -1 if they are no legal play. Either all are cards or
 * all are bare ranks. */
static inline int pegging_points(const Twin *self, const int *faces, int size, bool last_card)
{
    int newest = faces[size - 1];
    bool are_bare = newest >= CARDS;
    int newest_rank = are_bare ? newest - CARDS : rank_of(newest);
    CardSet seen = 0;
    unsigned seen_ranks = 0;
    bool has_repeat = false;
    int count = 0;
    int same = 0;
    int run = 0;
    /* Go back from the newest card, so that each step sees a longer end of the play. */
    for (int length = 1; length <= size; length++) {
        int face = faces[size - length];
        if (face == NO_FACE || (face >= CARDS) != are_bare) {
            return -1;
        }
        int card = are_bare ? first_free_card(seen, face - CARDS) : face;
        if (contains(seen, card)) {
            return -1;
        }
        seen |= (CardSet)1 << card;
        count += self->tables.pips[card];

        /* These use & and not &&, because branches on the cards would often be mispredicted. */
        unsigned rank_bit = 1u << rank_of(card);
        same += (same == length - 1) & (rank_of(card) == newest_rank);
        has_repeat |= (seen_ranks & rank_bit) != 0;
        seen_ranks |= rank_bit;
        run = (!has_repeat & is_unbroken(seen_ranks)) ? length : run;
    }
    if (count > HIGHEST_COUNT) {
        return -1;
    }
    const PlayPoints *points = self->own;
    return points->by_count[last_card][count] + points->by_same[same] + points->by_run[run];
}

static PyObject *score_pegging(PyObject *function, PyObject *const *args, size_t flagged_count,
                               PyObject *keywords)
{
    const Twin *self = (Twin *)function;
    Call call = {args, flagged_count, keywords};
    PyObject *values[MOST_PARAMETERS];
    if (!bind_arguments(self, call, values) || !PyBool_Check(values[1])) {
        return ask_python(self, call);
    }
    bool last_card = values[1] == Py_True;
    int faces[LONGEST_PLAY];
    int size = read_faces(self, values[0], faces, LONGEST_PLAY, NULL);
    int points = size > 0 ? pegging_points(self, faces, size, last_card) : -1;
    return points < 0 ? ask_python(self, call) : PyLong_FromLong(points);
}

static bool read_play_points(PyObject *tuple, void *own)
{
    PyObject *table;
    if (!PyArg_ParseTuple(tuple, "S", &table)) {
        return false;
    }
    if (PyBytes_GET_SIZE(table) != sizeof(PlayPoints)) {
        return refuse_tables();
    }
    memcpy(own, PyBytes_AS_STRING(table), sizeof(PlayPoints));
    return true;
}

/* ---- The makers, which `short_cut` in _scoring/kernel.py calls ---- */

static PyObject *make_score_hand(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){.call = score_hand}, args);
}

static PyObject *make_score_cards(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){.call = score_cards}, args);
}

static PyObject *make_score_pegging(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){score_pegging, sizeof(PlayPoints), read_play_points}, args);
}

static PyMethodDef functions[] = {
    {"make_score_hand", make_score_hand, METH_VARARGS, NULL},
    {"make_score_cards", make_score_cards, METH_VARARGS, NULL},
    {"make_score_pegging", make_score_pegging, METH_VARARGS, NULL},
    {"make_explain_hand", make_explain_hand, METH_VARARGS, NULL},
    {"make_expected_cards", make_expected_cards, METH_VARARGS, NULL},
    {"make_line_sums", make_line_sums, METH_VARARGS, NULL},
    {"make_side_sums", make_side_sums, METH_VARARGS, NULL},
    {"make_rank_discards", make_rank_discards, METH_VARARGS, NULL},
    {"forget_steps", forget_steps, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

int add_scoring(PyObject *module)
{
    return ready_twins() < 0 ? -1 : PyModule_AddFunctions(module, functions);
}
