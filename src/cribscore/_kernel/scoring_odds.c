/* Short cuts for the mean points of cards that are filled up at random: `expected_cards`, whose
 * twin is in odds.py, and `line_sums` and `side_sums`, whose twins are in boardless/_means.py. */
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

/* The points for a flush with no starter, summed over the ways to fill `held` up to five. */
static int64_t sum_flushes(const Pool *pool, const Held *held, const SuitPoints *points)
{
    int need = MOST_COUNTED - held->count;
    int64_t sum = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        sum += flush_ways(pool, held->set, need, suit) * points->plain_flush[MOST_COUNTED];
    }
    return sum;
}

/* The twin of `Pool.suit_sum`, for a hand that is not the dealer's. The starter is among `held`. */
static int64_t sum_hands_suits(const Twin *self, const Pool *pool, const Held *held, int starter,
                               const SuitPoints *points)
{
    int need = MOST_COUNTED - held->count;
    int64_t sum = 0;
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
    int64_t sum = sum_rank_points(self, &pool, held.cards, held.count);
    sum += sum_flushes(&pool, &held, &points);
    return PyFloat_FromDouble((double)sum / combinations(pool.size, need));
}

PyObject *make_expected_cards(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){.call = expected_cards}, args);
}

/* ---- The lines of Boardless ---- */

/* The parameters of `line_sums` and of `side_sums`. */
enum {
    LINES_PLACE, /* for `side_sums`, the whole table */
    UNSEEN_PLACE,
    STARTER_PLACE,
    RULES_PLACE,
};

enum {
    MOST_LINES = 32,    /* more than the planner ever asks about at once */
    EMPTY_CELL = CARDS, /* among the bytes of cards */
};

/* What both are given, but for the lines. */
typedef struct {
    CardSet unseen;
    int starter;
    SuitPoints points;
} Setting;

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

static bool read_setting(Twin *self, PyObject *values[MOST_PARAMETERS], Setting *setting)
{
    setting->unseen = read_packed(values[UNSEEN_PLACE]);
    setting->starter = face_at(self, values[STARTER_PLACE]);
    return setting->unseen && setting->starter < CARDS &&
           !contains(setting->unseen, setting->starter) &&
           Py_IS_TYPE(values[RULES_PLACE], self->rules_type) &&
           find_suit_points(self, values[RULES_PLACE], false, false, &setting->points);
}

/* Add a card to a line. False if it is no card, is unseen, is there already or does not fit. */
static bool add_to_line(const Setting *setting, Held *line, int card)
{
    if (card >= CARDS || line->count == MOST_COUNTED ||
        contains(setting->unseen | line->set, card)) {
        return false;
    }
    line->cards[line->count++] = card;
    line->set |= (CardSet)1 << card;
    return true;
}

static bool read_line(const Setting *setting, PyObject *packed, Held *line)
{
    *line = (Held){.count = 0};
    bool is_read = PyBytes_CheckExact(packed);
    for (Py_ssize_t place = 0; is_read && place < PyBytes_GET_SIZE(packed); place++) {
        is_read = add_to_line(setting, line, (uint8_t)PyBytes_AS_STRING(packed)[place]);
    }
    return is_read;
}

/* In how many orders five of the pool can be drawn, so that `need` given cards come first. */
static int64_t orders_for_each_way(const Pool *pool, int need)
{
    int64_t orders = 1;
    for (int drawn = 0; drawn < MOST_COUNTED; drawn++) {
        orders *= drawn < need ? need - drawn : pool->size - drawn;
    }
    return orders;
}

/* Fill `sums` as `line_sums` gives them. All the moves that a search tries from a position leave
 * the same cards unseen, so the latest pool is kept, with the sum of an empty line, which is the
 * most work. The GIL guards them. */
static void sum_lines(const Twin *self, const Setting *setting, const Held *lines, int count,
                      int64_t *sums)
{
    static Pool pool;
    static int filled_for;
    static int32_t empty_rank_sum;
    int most_needed = 0;
    for (int index = 0; index < count; index++) {
        most_needed = Py_MAX(most_needed, MOST_COUNTED - lines[index].count);
    }
    if (pool.cards != setting->unseen || filled_for < most_needed) {
        fill_pool(&pool, setting->unseen, most_needed);
        filled_for = most_needed;
        empty_rank_sum = most_needed == MOST_COUNTED ? sum_rank_points(self, &pool, NULL, 0) : 0;
    }
    for (int index = 0; index < count; index++) {
        const Held *line = &lines[index];
        int64_t sum =
            line->count ? sum_rank_points(self, &pool, line->cards, line->count) : empty_rank_sum;
        if (contains(line->set, setting->starter)) {
            sum += sum_hands_suits(self, &pool, line, setting->starter, &setting->points);
        } else {
            sum += sum_flushes(&pool, line, &setting->points);
        }
        sums[index] = sum * orders_for_each_way(&pool, MOST_COUNTED - line->count);
    }
}

static PyObject *new_list(const int64_t *numbers, int count)
{
    PyObject *list = PyList_New(count);
    for (int index = 0; list && index < count; index++) {
        PyObject *item = PyLong_FromLongLong(numbers[index]);
        if (item) {
            PyList_SET_ITEM(list, index, item);
        } else {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyObject *line_sums(PyObject *function, PyObject *const *args, size_t flagged_count,
                           PyObject *keywords)
{
    Twin *self = (Twin *)function;
    Call call = {args, flagged_count, keywords};
    PyObject *values[MOST_PARAMETERS];
    Setting setting;
    if (!bind_arguments(self, call, values) || !read_setting(self, values, &setting) ||
        !PyTuple_CheckExact(values[LINES_PLACE]) ||
        PyTuple_GET_SIZE(values[LINES_PLACE]) > MOST_LINES) {
        return ask_python(self, call);
    }
    int count = (int)PyTuple_GET_SIZE(values[LINES_PLACE]);
    Held lines[MOST_LINES];
    for (int index = 0; index < count; index++) {
        if (!read_line(&setting, PyTuple_GET_ITEM(values[LINES_PLACE], index), &lines[index])) {
            return ask_python(self, call);
        }
    }
    int64_t sums[MOST_LINES];
    sum_lines(self, &setting, lines, count, sums);
    return new_list(sums, count);
}

/* Read a table as five rows and then five columns. Rows that are five apart cannot both be in the
 * square, so the remainder of a row's number tells it from the others, and so for a column. */
static bool read_square(const Setting *setting, PyObject *cells, Held lines[2 * MOST_COUNTED])
{
    if (!PyBytes_CheckExact(cells) || PyBytes_GET_SIZE(cells) != TABLE_CELLS) {
        return false;
    }
    memset(lines, 0, 2 * MOST_COUNTED * sizeof *lines);
    for (int cell = 0; cell < TABLE_CELLS; cell++) {
        int card = (uint8_t)PyBytes_AS_STRING(cells)[cell];
        if (card == EMPTY_CELL) {
            continue;
        }
        Held *row = &lines[cell / TABLE_WIDTH % MOST_COUNTED];
        Held *column = &lines[MOST_COUNTED + cell % TABLE_WIDTH % MOST_COUNTED];
        if (!add_to_line(setting, row, card) || !add_to_line(setting, column, card)) {
            return false;
        }
    }
    return true;
}

static PyObject *side_sums(PyObject *function, PyObject *const *args, size_t flagged_count,
                           PyObject *keywords)
{
    Twin *self = (Twin *)function;
    Call call = {args, flagged_count, keywords};
    PyObject *values[MOST_PARAMETERS];
    Setting setting;
    Held lines[2 * MOST_COUNTED];
    if (!bind_arguments(self, call, values) || !read_setting(self, values, &setting) ||
        !read_square(&setting, values[LINES_PLACE], lines)) {
        return ask_python(self, call);
    }
    int64_t sums[2 * MOST_COUNTED];
    int64_t sides[2] = {0, 0};
    sum_lines(self, &setting, lines, 2 * MOST_COUNTED, sums);
    for (int line = 0; line < 2 * MOST_COUNTED; line++) {
        sides[line / MOST_COUNTED] += sums[line];
    }
    return new_list(sides, 2);
}

PyObject *make_line_sums(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){.call = line_sums}, args);
}

PyObject *make_side_sums(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){.call = side_sums}, args);
}
