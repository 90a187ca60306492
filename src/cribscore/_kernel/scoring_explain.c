/* The short cut for explain_hand, whose twin is in explain.py. */
#include "scoring.h"

/* The kinds that are found here, as places in `Makings.kinds`. Pairs and runs follow them. */
enum {
    FIFTEEN_KIND,
    FLUSH_KIND,
    KNOBS_KIND,
    STARTER_JACK_KIND,
    KINDS_FOUND_HERE,
};

/* A combination in a hand. */
typedef struct {
    uint8_t kind;
    uint8_t places; /* a bit for each of the five sorted cards that is in it */
    uint8_t points;
} Found;
static_assert(sizeof(Found) == 3, "Python packs each into three bytes");

/* A subset of the cards is at most one fifteen, and at most one pair or run. The flush, knobs and
 * the starter jack add three more. */
enum {
    SUBSETS = (1 << MOST_COUNTED) - 1,
    MOST_FOUND = 2 * SUBSETS + 3,
};

/* What `_kernel_tables` in explain.py hands over, and where its two classes keep their fields. */
typedef struct {
    uint8_t subsets[SUBSETS]; /* as `Found.places`, in the order in which fifteens are listed */
    PyObject *patterns;       /* for each shape, the bytes of a `Found` for each pair and run */
    PyObject *kinds;
    PyTypeObject *combo_type;
    PyTypeObject *score_type;
    Py_ssize_t kind_slot;
    Py_ssize_t cards_slot;
    Py_ssize_t points_slot;
    Py_ssize_t total_slot;
    Py_ssize_t combos_slot;
} Makings;

/* Write a combination at `end`, and give the new end. One that scores nothing is written too, but
 * the end stays, so that no branch depends on the cards. */
static inline Found *note(Found *end, int kind, int places, int points)
{
    *end = (Found){(uint8_t)kind, (uint8_t)places, (uint8_t)points};
    return end + (points != 0);
}

/* List a hand's combinations in the order of a count, and return how many there are. */
static inline int find_combos(const Twin *self, const CountedHand *hand,
                              const int sorted[MOST_COUNTED], Found found[MOST_FOUND])
{
    const Makings *makings = self->own;
    const Tables *tables = &self->tables;
    int starter = hand->cards[HAND_SIZE];
    uint8_t pips_by_subset[SUBSETS + 1] = {0};
    int flush_places = 0;
    int knobs_place = 0;
    int starter_place = 0;
    for (int place = 0; place < MOST_COUNTED; place++) {
        int card = sorted[place];
        for (int lower = 0; lower < 1 << place; lower++) {
            pips_by_subset[lower | 1 << place] = pips_by_subset[lower] + tables->pips[card];
        }
        flush_places |= (suit_of(card) == suit_of(hand->cards[0])) << place;
        knobs_place |= (card == tables->knobs[starter]) << place;
        starter_place |= (card == starter) << place;
    }

    Found *end = found;
    for (int index = 0; index < SUBSETS; index++) {
        int subset = makings->subsets[index];
        /* As in `note`, each is written, and only a fifteen is kept. */
        *end = (Found){FIFTEEN_KIND, (uint8_t)subset, tables->fifteen_points};
        end += pips_by_subset[subset] == tables->fifteen;
    }
    PyObject *pattern = PyTuple_GET_ITEM(makings->patterns, shape_of(sorted));
    size_t pattern_size = (size_t)PyBytes_GET_SIZE(pattern);
    memcpy(end, PyBytes_AS_STRING(pattern), pattern_size);
    end += pattern_size / sizeof(Found);
    end = note(end, FLUSH_KIND, flush_places, hand->flush);
    end = note(end, KNOBS_KIND, knobs_place, hand->knobs);
    end = note(end, STARTER_JACK_KIND, starter_place, hand->starter_jack);
    assert(end <= found + MOST_FOUND);
    return (int)(end - found);
}

/* A tuple of the sorted cards that have their bit in `places`. */
static PyObject *new_cards(const Twin *self, const int sorted[MOST_COUNTED], int places)
{
    int picked[MOST_COUNTED];
    int count = 0;
    for (int place = 0; place < MOST_COUNTED; place++) {
        picked[count] = sorted[place];
        count += places >> place & 1;
    }
    return new_card_tuple(self, picked, count);
}

/* The two classes are frozen and their `__init__` is slow, so we fill their slots ourselves. */
static PyObject *new_combo(const Twin *self, const int sorted[MOST_COUNTED], Found found)
{
    const Makings *makings = self->own;
    PyObject *cards = new_cards(self, sorted, found.places);
    PyObject *points = cards ? PyLong_FromLong(found.points) : NULL;
    PyObject *combo = points ? makings->combo_type->tp_alloc(makings->combo_type, 0) : NULL;
    if (!combo) {
        Py_XDECREF(cards);
        Py_XDECREF(points);
        return NULL;
    }
    *slot_at(combo, makings->kind_slot) = Py_NewRef(PyTuple_GET_ITEM(makings->kinds, found.kind));
    *slot_at(combo, makings->cards_slot) = cards;
    *slot_at(combo, makings->points_slot) = points;
    return combo;
}

/* This takes over the reference to `combos`, even if it fails. */
static PyObject *new_score(const Makings *makings, int points, PyObject *combos)
{
    PyObject *total = PyLong_FromLong(points);
    PyObject *score = total ? makings->score_type->tp_alloc(makings->score_type, 0) : NULL;
    if (!score) {
        Py_XDECREF(total);
        Py_DECREF(combos);
        return NULL;
    }
    *slot_at(score, makings->total_slot) = total;
    *slot_at(score, makings->combos_slot) = combos;
    return score;
}

static PyObject *explain_hand(PyObject *function, PyObject *const *args, size_t flagged_count,
                              PyObject *keywords)
{
    Twin *self = (Twin *)function;
    Call call = {args, flagged_count, keywords};
    CountedHand hand;
    if (!read_hand(self, call, &hand)) {
        return ask_python(self, call);
    }
    int sorted[MOST_COUNTED];
    sort_cards(hand.cards, MOST_COUNTED, sorted);
    Found found[MOST_FOUND];
    int count = find_combos(self, &hand, sorted, found);

    PyObject *combos = PyTuple_New(count);
    if (!combos) {
        return NULL;
    }
    int total = 0;
    for (int index = 0; index < count; index++) {
        PyObject *combo = new_combo(self, sorted, found[index]);
        if (!combo) {
            Py_DECREF(combos);
            return NULL;
        }
        PyTuple_SET_ITEM(combos, index, combo);
        total += found[index].points;
    }
    return new_score(self->own, total, combos);
}

/* Whether there is a pattern for each shape, and none is longer than MOST_FOUND allows for. */
static bool patterns_fit(PyObject *patterns)
{
    if (PyTuple_GET_SIZE(patterns) != SHAPES) {
        return false;
    }
    for (int shape = 0; shape < SHAPES; shape++) {
        PyObject *pattern = PyTuple_GET_ITEM(patterns, shape);
        if (!PyBytes_Check(pattern) ||
            (size_t)PyBytes_GET_SIZE(pattern) > SUBSETS * sizeof(Found)) {
            return false;
        }
    }
    return true;
}

static bool read_makings(PyObject *tuple, void *own)
{
    Makings *makings = own;
    PyObject *subsets;
    if (!PyArg_ParseTuple(tuple, "SO!O!O!O!", &subsets, &PyTuple_Type, &makings->patterns,
                          &PyTuple_Type, &makings->kinds, &PyType_Type, &makings->combo_type,
                          &PyType_Type, &makings->score_type)) {
        return false;
    }
    if (PyBytes_GET_SIZE(subsets) != SUBSETS || !patterns_fit(makings->patterns) ||
        PyTuple_GET_SIZE(makings->kinds) < KINDS_FOUND_HERE) {
        return refuse_tables();
    }
    memcpy(makings->subsets, PyBytes_AS_STRING(subsets), SUBSETS);
    return find_slot(makings->combo_type, "kind", &makings->kind_slot) &&
           find_slot(makings->combo_type, "cards", &makings->cards_slot) &&
           find_slot(makings->combo_type, "points", &makings->points_slot) &&
           find_slot(makings->score_type, "total", &makings->total_slot) &&
           find_slot(makings->score_type, "combos", &makings->combos_slot);
}

PyObject *make_explain_hand(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){explain_hand, sizeof(Makings), read_makings}, args);
}
