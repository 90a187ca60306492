/* Short cuts for score_hand, score_cards, explain_hand and score_pegging. */
#include "twin.h"

enum { HELD = 4, FIVE = 5, SUBSETS = 31, LONGEST_PLAY = 13 };
enum { FIFTEEN, FLUSH, KNOBS, STARTER_JACK }; /* the first of `kinds` */

#define SHORT_CUT(name) \
    static PyObject *name(PyObject *function, PyObject *const *args, size_t given, \
                          PyObject *keywords)
#define BOUND(values) bind_arguments(self, args, given, keywords, values)
#define ASK_PYTHON() PyObject_Vectorcall(self->twin, args, given, keywords)

typedef struct {
    int cards[FIVE]; /* the starter last */
    uint32_t key;
    int flush, knobs, starter_jack;
} Counted;

/* Sort up to five cards. Cards that can make no pair or run fill the places left. */
static inline void sort_cards(const int *cards, int count, int *sorted)
{
    for (int at = 0; at < FIVE; at++) {
        int place = at < count ? 0 : at;
        for (int other = 0; at < count && other < count; other++)
            place += cards[other] < cards[at];
        sorted[place] = at < count ? cards[at] : CARDS + 8 * (at + 1);
    }
}

/* Pairs and runs depend only on whether each step up in rank is 0, 1 or more. Those are the digits
 * of a shape, in base three: 4 5 5 6 K has the steps 1 0 1 7, and the shape 1012. */
static inline int shape_of(const int *sorted)
{
    int shape = 0;
    for (int at = 1; at < FIVE; at++) {
        int step = (sorted[at] >> 2) - (sorted[at - 1] >> 2);
        shape = 3 * shape + (step < 2 ? step : 2);
    }
    return shape;
}

static Py_NO_INLINE uint32_t count_ranks(const Tables *tables, const int *cards, int count)
{
    /* As count_fifteens in Python. No sum is made in more than ten ways, so four bits do. */
    uint64_t ways = 1;
    for (int at = 0; at < count; at++)
        ways += ways << 4 * tables->pips[cards[at]];
    int sorted[FIVE], fifteens = (int)(ways >> 4 * tables->fifteen & 15);
    sort_cards(cards, count, sorted);
    return (uint32_t)(tables->fifteen_points * fifteens + tables->shape_points[shape_of(sorted)]);
}

/* The points for ranks, remembered by the sum of the cards' keys. An entry is that sum, with the
 * points in its low five bits. There are 8,554 sums, so the table never fills. */
HOT int rank_points(const Tables *tables, const int *cards, int count, uint32_t key)
{
    static uint32_t known[1 << 14];
    uint32_t at = key >> 18;
    while ((known[at] ^ key) > 31)
        if (known[at])
            at = (at + 1) % Py_ARRAY_LENGTH(known);
        else
            known[at] = key | count_ranks(tables, cards, count);
    return known[at] & 31;
}

/* A bit for each card, and the sum of their keys. 0 unless all are cards, and distinct. */
HOT uint64_t add_up(const Twin *self, const int *faces, int count, uint32_t *key)
{
    uint64_t seen = 0, sum = 0;
    *key = 0;
    for (int at = 0; at < count; at++)
        seen |= self->bits[faces[at]], sum += self->bits[faces[at]], *key += self->keys[faces[at]];
    return seen == sum && !(seen >> CARDS) ? seen : 0;
}

static inline int one_suit(uint64_t cards, int first)
{
    return !(cards & ~((uint64_t)0x1111111111111 << (first & 3)));
}

/* A Hand's cards, with its starter in `own`. Anything else stands for itself. */
static inline PyObject *open_hand(const Twin *self, PyObject *hand, PyObject **own)
{
    *own = Py_None;
    if (!Py_IS_TYPE(hand, self->hand) || !SLOT(hand, self->hand_cards) ||
        !SLOT(hand, self->hand_starter))
        return hand;
    *own = SLOT(hand, self->hand_starter);
    return SLOT(hand, self->hand_cards);
}

/* Read four cards and the starter, which is given once: apart, in a Hand, or after a bar. */
HOT int read_five(const Twin *self, PyObject *hand, PyObject *starter, int *faces)
{
    PyObject *own, *held = open_hand(self, hand, &own);
    int bar = -1;
    if (own == Py_None && starter == Py_None)
        return read_faces(self, held, faces, FIVE, &bar) == FIVE && bar == HELD;
    faces[HELD] = read_face(self, own == Py_None ? starter : own);
    return (own == Py_None || starter == Py_None) &&
           read_faces(self, held, faces, HELD, NULL) == HELD;
}

/* Read the arguments of score_hand, and count all that suits decide. */
HOT int read_hand(const Twin *self, PyObject *const *args, size_t given, PyObject *keywords,
                  Counted *hand)
{
    PyObject *values[MOST_PARAMETERS], *rules = self->defaults[4];
    int crib = 0, dealer = 0, switches = self->usual_switches;
    if (keywords || PyVectorcall_NARGS(given) != 2 || rules != self->usual_rules) {
        if (!BOUND(values) || !PyBool_Check(values[2]) || !PyBool_Check(values[3]) ||
            !Py_IS_TYPE(values[4], self->rules) || !PyBool_Check(values[5]))
            return 0;
        args = values, crib = args[2] == Py_True, dealer = args[3] == Py_True, rules = args[4];
    }
    uint64_t cards;
    if (!read_five(self, args[0], args[1], hand->cards) ||
        !(cards = add_up(self, hand->cards, FIVE, &hand->key)))
        return 0;
    int first = hand->cards[0], starter = hand->cards[HELD], jack = self->tables.knobs[starter];
    cards ^= self->bits[starter];
    int flush = one_suit(cards, first), knobs = cards >> jack & 1;
    /* Reading rules other than the default takes time, so only hands that need them do it. */
    if (rules != self->usual_rules && (flush | knobs | (starter == jack)) &&
        (switches = read_switches(self, rules)) < 0)
        return 0;
    const SuitPoints *row = &self->tables.suits[switches][crib][dealer];
    hand->flush = flush ? row->flush[!((starter ^ first) & 3)] : 0;
    hand->knobs = knobs * row->knobs;
    hand->starter_jack = (starter == jack) * row->starter_jack;
    return 1;
}

SHORT_CUT(score_hand)
{
    const Twin *self = (Twin *)function;
    Counted hand;
    if (!read_hand(self, args, given, keywords, &hand))
        return ASK_PYTHON();
    int points = rank_points(&self->tables, hand.cards, FIVE, hand.key);
    return PyLong_FromLong(points + hand.flush + hand.knobs + hand.starter_jack);
}

SHORT_CUT(score_cards)
{
    const Twin *self = (Twin *)function;
    PyObject *values[MOST_PARAMETERS], *own;
    int cards[FIVE];
    uint32_t key;
    if (!BOUND(values) || !Py_IS_TYPE(values[1], self->rules))
        return ASK_PYTHON();
    int count = read_faces(self, open_hand(self, values[0], &own), cards, FIVE, NULL);
    uint64_t seen = add_up(self, cards, count, &key);
    if (!seen || own != Py_None)
        return ASK_PYTHON();
    int points = rank_points(&self->tables, cards, count, key);
    if (!one_suit(seen, cards[0]))
        return PyLong_FromLong(points);
    int switches = read_switches(self, values[1]);
    if (switches < 0)
        return ASK_PYTHON();
    return PyLong_FromLong(points + self->tables.suits[switches][0][0].plain_flush[count]);
}

/* An instance with these values in its slots, whose references it takes over. */
static PyObject *filled(PyTypeObject *type, const Py_ssize_t *slots, PyObject **values, int count)
{
    int whole = 1;
    for (int at = 0; at < count; at++)
        whole &= values[at] != NULL;
    PyObject *object = whole ? type->tp_alloc(type, 0) : NULL;
    for (int at = 0; at < count; at++)
        if (object)
            SLOT(object, slots[at]) = values[at];
        else
            Py_XDECREF(values[at]);
    return object;
}

/* A combination is three bytes: its kind, a bit for each of the sorted cards in it, its points. */
static PyObject *new_combo(const Twin *self, const int *sorted, const uint8_t *found)
{
    int picked[FIVE], count = 0;
    for (int at = 0; at < FIVE; at++) {
        picked[count] = sorted[at];
        count += found[1] >> at & 1;
    }
    PyObject *cards = PyTuple_New(count);
    for (int at = 0; cards && at < count; at++)
        PyTuple_SET_ITEM(cards, at, Py_NewRef(self->faces[picked[at]]));
    PyObject *kind = Py_NewRef(PyTuple_GET_ITEM(self->kinds, found[0]));
    PyObject *values[] = {kind, cards, PyLong_FromLong(found[2])};
    return filled(self->combo, self->combo_slots, values, 3);
}

/* Write a combination at `end`, and keep it if it scores. */
static inline uint8_t *note(uint8_t *end, int kind, int places, int points)
{
    end[0] = (uint8_t)kind, end[1] = (uint8_t)places, end[2] = (uint8_t)points;
    return end + 3 * (points != 0);
}

SHORT_CUT(explain_hand)
{
    const Twin *self = (Twin *)function;
    const Tables *tables = &self->tables;
    Counted hand;
    if (!read_hand(self, args, given, keywords, &hand))
        return ASK_PYTHON();
    uint8_t found[3 * (2 * SUBSETS + 3)], *end = found, sums[SUBSETS + 1] = {0};
    int sorted[FIVE], suited = 0, jack = 0, starter = 0, total = 0;
    sort_cards(hand.cards, FIVE, sorted);
    for (int at = 0; at < FIVE; at++) {
        int card = sorted[at];
        for (int below = 0; below < 1 << at; below++)
            sums[below | 1 << at] = (uint8_t)(sums[below] + tables->pips[card]);
        suited |= !((card ^ hand.cards[0]) & 3) << at;
        jack |= (card == tables->knobs[hand.cards[HELD]]) << at;
        starter |= (card == hand.cards[HELD]) << at;
    }
    for (const uint8_t *set = self->own; set < self->own + SUBSETS; set++)
        end = note(end, FIFTEEN, *set, tables->fifteen_points * (sums[*set] == tables->fifteen));
    PyObject *pattern = PyTuple_GET_ITEM(self->patterns, shape_of(sorted));
    memcpy(end, PyBytes_AS_STRING(pattern), (size_t)PyBytes_GET_SIZE(pattern));
    end = note(end + PyBytes_GET_SIZE(pattern), FLUSH, suited, hand.flush);
    end = note(note(end, KNOBS, jack, hand.knobs), STARTER_JACK, starter, hand.starter_jack);

    Py_ssize_t count = (end - found) / 3;
    PyObject *combos = PyTuple_New(count);
    for (Py_ssize_t at = 0; combos && at < count; at++) {
        PyObject *combo = new_combo(self, sorted, found + 3 * at);
        total += found[3 * at + 2];
        if (combo)
            PyTuple_SET_ITEM(combos, at, combo);
        else
            Py_CLEAR(combos);
    }
    PyObject *parts[] = {PyLong_FromLong(total), combos};
    return filled(self->score, self->score_slots, parts, 2);
}

/* What _scoring/pegging.py hands over. */
typedef struct {
    uint8_t by_count[2][32]; /* by last_card, then by the count */
    uint8_t by_same[5];      /* by how many of a rank end the play */
    uint8_t by_run[LONGEST_PLAY + 1];
} PlayPoints;

SHORT_CUT(score_pegging)
{
    const Twin *self = (Twin *)function;
    const PlayPoints *points = (const PlayPoints *)self->own;
    PyObject *values[MOST_PARAMETERS];
    int faces[LONGEST_PLAY], count;
    if (!BOUND(values) || !PyBool_Check(values[1]) ||
        (count = read_faces(self, values[0], faces, LONGEST_PLAY, NULL)) < 1)
        return ASK_PYTHON();
    int bare = faces[0] >= CARDS, pips = 0, same = 0, run = 0, length = 0, repeats = 0, newest = 0;
    unsigned ranks = 0;
    uint64_t seen = 0;
    while (count--) { /* from the newest card back, so that each step sees a longer tail */
        int card = faces[count];
        if (card == FACES || (card >= CARDS) != bare)
            return ASK_PYTHON();
        if (bare) /* it stands for the first card of its rank that is not yet seen */
            for (card = 4 * (card - CARDS); (card & 3) < 3 && seen >> card & 1;)
                card++;
        if (seen >> card & 1)
            return ASK_PYTHON();
        seen |= (uint64_t)1 << card;
        pips += self->tables.pips[card];
        unsigned rank = 1u << (card >> 2);
        newest = length ? newest : card >> 2;
        same += (same == length++) & (card >> 2 == newest);
        repeats |= (ranks & rank) != 0;
        ranks |= rank;
        /* Adding its lowest bit clears an unbroken stretch: 01110 + 00010 = 10000. */
        run = (repeats | ((ranks + (ranks & (0u - ranks))) & ranks)) ? run : length;
    }
    if (pips >= (int)sizeof points->by_count[0])
        return ASK_PYTHON();
    return PyLong_FromLong(points->by_count[values[1] == Py_True][pips] + points->by_same[same] +
                           points->by_run[run]);
}

/* Take what only this short cut needs. False, with an error set, if it is not as expected. */
static int take_own(Twin *self, PyObject *own)
{
    Py_ssize_t size = 0, wanted = self->call == score_pegging ? (Py_ssize_t)sizeof(PlayPoints) : 0;
    PyTypeObject *tuple = &PyTuple_Type, *type = &PyType_Type;
    if (!PyArg_ParseTuple(own, "|y#O!O!O!O!", &self->own, &size, tuple, &self->patterns, tuple,
                          &self->kinds, type, &self->combo, type, &self->score))
        return 0;
    if (self->call == explain_hand) {
        static const char *names[] = {"kind", "cards", "points", "total", "combos"};
        wanted = self->score && PyTuple_GET_SIZE(self->patterns) == SHAPES ? SUBSETS : -1;
        for (int at = 0; size == wanted && at < 5; at++) {
            Py_ssize_t *slot = at < 3 ? self->combo_slots + at : self->score_slots + at - 3;
            if ((*slot = slot_offset(at < 3 ? self->combo : self->score, names[at])) < 0)
                return 0;
        }
    }
    if (size != wanted)
        PyErr_BadInternalCall();
    return size == wanted;
}

#define MAKER(name) \
    static PyObject *make_##name(PyObject *module, PyObject *args) \
    { \
        PyObject *own; \
        Twin *self = new_twin(args, name, &own); \
        (void)module; \
        if (self && !take_own(self, own)) \
            Py_CLEAR(self); \
        return (PyObject *)self; \
    }
MAKER(score_hand)
MAKER(score_cards)
MAKER(explain_hand)
MAKER(score_pegging)

static PyMethodDef functions[] = {
    {"make_score_hand", make_score_hand, METH_VARARGS, NULL},
    {"make_score_cards", make_score_cards, METH_VARARGS, NULL},
    {"make_explain_hand", make_explain_hand, METH_VARARGS, NULL},
    {"make_score_pegging", make_score_pegging, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

int add_scoring(PyObject *module)
{
    return ready_twins() < 0 ? -1 : PyModule_AddFunctions(module, functions);
}
