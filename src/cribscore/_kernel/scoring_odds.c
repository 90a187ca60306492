/* Short cuts for the mean points of cards that are filled up at random: `expected_cards`, whose
 * twin is in odds.py, and `line_sums`, whose twin is in boardless/_means.py. */
#include "scoring.h"

/* Up to five distinct cards. */
typedef struct {
    int cards[MOST_COUNTED];
    int count;
    CardSet set;
} Held;

/* The ways to draw `need` cards that are all of the same suit as those `held`. */
static int flush_ways(const Pool *pool, CardSet held, int need, int suit)
{
    if (!are_all_of_suit(held, suit)) {
        return 0;
    }
    return combinations(count_suit(pool->cards, suit), need);
}

/* The twin of `Pool.cards_sum`, for a size of five. */
static int64_t sum_cards(const Twin *self, const Pool *pool, const Held *held,
                         const SuitPoints *points)
{
    int need = MOST_COUNTED - held->count;
    int64_t sum = sum_rank_points(self, pool, held->cards, held->count);
    for (int suit = 0; suit < SUITS; suit++) {
        sum += flush_ways(pool, held->set, need, suit) * points->plain_flush[MOST_COUNTED];
    }
    return sum;
}

/* The twin of `Pool.hand_sum`, for a hand that is not the dealer's. The starter is among `held`. */
static int64_t sum_hands(const Twin *self, const Pool *pool, const Held *held, int starter,
                         const SuitPoints *points)
{
    int need = MOST_COUNTED - held->count;
    int64_t sum = sum_rank_points(self, pool, held->cards, held->count);
    CardSet hand = held->set & ~self->bits[starter];
    for (int suit = 0; suit < SUITS; suit++) {
        sum += flush_ways(pool, hand, need, suit) * points->flush[suit == suit_of(starter)];
    }
    int jack = self->tables.knobs[starter];
    if (contains(hand, jack)) {
        sum += combinations(pool->size, need) * points->knobs;
    } else if (need > 0 && contains(pool->cards, jack)) {
        sum += combinations(pool->size - 1, need - 1) * points->knobs;
    }
    return sum;
}

/* ---- expected_cards ---- */

enum {
    CARDS_ARGUMENT,
    SIZE_ARGUMENT,
    UNSEEN_ARGUMENT,
    RULES_ARGUMENT,
};

/* Read up to `most` distinct cards into `cards` and `set`. Returns how many, or -1. */
static ALWAYS_INLINE int read_set(const Twin *self, PyObject *given, int *cards, int most,
                                  CardSet *set)
{
    int count = read_faces(self, given, cards, most, NULL);
    uint64_t unused_key;
    *set = gather_cards(self, cards, count, &unused_key);
    return *set || count == 0 ? count : -1;
}

/* Read None, which means the whole deck, or distinct cards. They may be in a set. */
static bool read_unseen(const Twin *self, PyObject *given, CardSet *unseen)
{
    if (given == Py_None) {
        *unseen = WHOLE_DECK;
        return true;
    }
    PyObject *listed = PyAnySet_CheckExact(given) ? PySequence_List(given) : Py_NewRef(given);
    int cards[CARDS];
    bool is_read = listed && read_set(self, listed, cards, CARDS, unseen) >= 0;
    Py_XDECREF(listed);
    return is_read;
}

static bool is_five(PyObject *size)
{
    int overflow;
    return PyLong_CheckExact(size) && PyLong_AsLongAndOverflow(size, &overflow) == MOST_COUNTED;
}

static PyObject *expected_cards(PyObject *function, PyObject *const *args, size_t flagged_count,
                                PyObject *keywords)
{
    Twin *self = (Twin *)function;
    Call call = {args, flagged_count, keywords};
    PyObject *values[MOST_PARAMETERS];
    if (!bind_arguments(self, call, values) || !is_five(values[SIZE_ARGUMENT]) ||
        !Py_IS_TYPE(values[RULES_ARGUMENT], self->rules_type)) {
        return ask_python(self, call);
    }
    Held held;
    CardSet unseen;
    SuitPoints points;
    held.count = read_set(self, values[CARDS_ARGUMENT], held.cards, MOST_COUNTED, &held.set);
    if (held.count < 0 || !read_unseen(self, values[UNSEEN_ARGUMENT], &unseen) ||
        !find_suit_points(self, values[RULES_ARGUMENT], false, false, &points)) {
        return ask_python(self, call);
    }
    int need = MOST_COUNTED - held.count;
    Pool pool;
    fill_pool(&pool, unseen & ~held.set, need);
    if (pool.size < need) {
        return ask_python(self, call);
    }
    double sum = (double)sum_cards(self, &pool, &held, &points);
    return PyFloat_FromDouble(sum / combinations(pool.size, need));
}

PyObject *make_expected_cards(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){.call = expected_cards}, args);
}

/* ---- line_sums ---- */

enum {
    LINES_PLACE,
    UNSEEN_PLACE,
    STARTER_PLACE,
    RULES_PLACE,
};

enum {
    MOST_LINES = 32,    /* more than Boardless ever asks about at once */
    EMPTY_CELL = CARDS, /* in a line's bytes */
};

/* Read a line from its cells. False unless it has up to five distinct cards, none of them unseen.
 */
static bool read_line(PyObject *cells, CardSet unseen, Held *line)
{
    if (!PyBytes_CheckExact(cells)) {
        return false;
    }
    line->count = 0;
    line->set = 0;
    for (Py_ssize_t place = 0; place < PyBytes_GET_SIZE(cells); place++) {
        int card = (uint8_t)PyBytes_AS_STRING(cells)[place];
        if (card == EMPTY_CELL) {
            continue;
        }
        if (card > EMPTY_CELL || line->count == MOST_COUNTED ||
            contains(unseen | line->set, card)) {
            return false;
        }
        line->cards[line->count++] = card;
        line->set |= (CardSet)1 << card;
    }
    return true;
}

/* Read the bytes of at least five distinct cards. Returns 0 for anything else. */
static CardSet read_packed(PyObject *packed)
{
    if (!PyBytes_CheckExact(packed) || PyBytes_GET_SIZE(packed) < MOST_COUNTED) {
        return 0;
    }
    CardSet cards = 0;
    for (Py_ssize_t place = 0; place < PyBytes_GET_SIZE(packed); place++) {
        int card = (uint8_t)PyBytes_AS_STRING(packed)[place];
        cards |= (CardSet)1 << Py_MIN(card, CARDS);
    }
    return cards <= WHOLE_DECK && count_cards(cards) == PyBytes_GET_SIZE(packed) ? cards : 0;
}

/* In how many orders five cards can be drawn from the pool, so that `need` given ones come first.
 */
static int64_t orders_for_each_way(const Pool *pool, int need)
{
    int64_t orders = 1;
    for (int drawn = 0; drawn < MOST_COUNTED; drawn++) {
        orders *= drawn < need ? need - drawn : pool->size - drawn;
    }
    return orders;
}

/* The pool of these cards, until the next call. All the moves that a search tries from a position
 * leave the same cards unseen, so the latest is kept. The GIL guards it. */
static const Pool *latest_pool(CardSet cards, int most_drawn)
{
    static Pool pool;
    static int filled_for;
    if (pool.cards != cards || filled_for < most_drawn) {
        fill_pool(&pool, cards, most_drawn);
        filled_for = most_drawn;
    }
    return &pool;
}

static PyObject *line_sums(PyObject *function, PyObject *const *args, size_t flagged_count,
                           PyObject *keywords)
{
    Twin *self = (Twin *)function;
    Call call = {args, flagged_count, keywords};
    PyObject *values[MOST_PARAMETERS];
    SuitPoints points;
    if (!bind_arguments(self, call, values) || !PyTuple_CheckExact(values[LINES_PLACE]) ||
        !Py_IS_TYPE(values[RULES_PLACE], self->rules_type) ||
        !find_suit_points(self, values[RULES_PLACE], false, false, &points)) {
        return ask_python(self, call);
    }
    Py_ssize_t count = PyTuple_GET_SIZE(values[LINES_PLACE]);
    CardSet unseen = read_packed(values[UNSEEN_PLACE]);
    int starter = face_at(self, values[STARTER_PLACE]);
    if (count > MOST_LINES || !unseen || starter >= CARDS || contains(unseen, starter)) {
        return ask_python(self, call);
    }
    Held lines[MOST_LINES];
    int most_needed = 0;
    for (Py_ssize_t index = 0; index < count; index++) {
        if (!read_line(PyTuple_GET_ITEM(values[LINES_PLACE], index), unseen, &lines[index])) {
            return ask_python(self, call);
        }
        most_needed = Py_MAX(most_needed, MOST_COUNTED - lines[index].count);
    }

    PyObject *sums = PyList_New(count); /* first, since a collection may run Python code */
    const Pool *pool = latest_pool(unseen, most_needed);
    int64_t empty_sum = -1; /* empty lines are the most work, and are all alike */
    for (Py_ssize_t index = 0; sums && index < count; index++) {
        const Held *line = &lines[index];
        int64_t sum = empty_sum;
        if (contains(line->set, starter)) {
            sum = sum_hands(self, pool, line, starter, &points);
        } else if (line->count > 0) {
            sum = sum_cards(self, pool, line, &points);
        } else if (empty_sum < 0) {
            sum = empty_sum = sum_cards(self, pool, line, &points);
        }
        sum *= orders_for_each_way(pool, MOST_COUNTED - line->count);
        PyObject *item = PyLong_FromLongLong(sum);
        if (item) {
            PyList_SET_ITEM(sums, index, item);
        } else {
            Py_CLEAR(sums);
        }
    }
    return sums;
}

PyObject *make_line_sums(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){.call = line_sums}, args);
}
