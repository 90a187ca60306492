/* The short cut for ranking the discards from six cards. The twin is `rank_checked` in discards.py,
 * and tests/kernel/test_discards.py holds the two together.
 *
 * A crib is our two cards, a pair from the opponent and a starter. Each pair has a weight that
 * depends on its ranks, and which is 1 if the opponent throws at random. What the three other cards
 * may be is the same for all 15 throws, so it is summed up once, as `Others`.
 *
 * All sums are whole numbers, and each mean is one division that is rounded once. So the results
 * equal the twin's to the last bit, although it adds in another order. */
#include "scoring.h"

#include <math.h>

enum {
    DEALT = 6,
    THROWN = DEALT - HAND_SIZE,
    THROWS = DEALT * (DEALT - 1) / 2,
    OTHERS = MOST_COUNTED - THROWN,
    MOST_UNSEEN = CARDS - DEALT,
    RANK_PAIRS = RANKS * (RANKS + 1) / 2,
    RANK_TRIPLES = RANKS * (RANKS + 1) * (RANKS + 2) / 6,
};

/* The weights of all pairs in a deck add up to about 2 to the 50th: see `_SCALE` in discards.py.
 * Each pair meets fewer than 64 starters, and no crib scores 32, so every sum fits in 62 bits. */
static const int64_t MOST_WEIGHT = (int64_t)1 << 51;
static_assert(MOST_UNSEEN < 64, "as argued above");

/* The parameters of the twin. */
enum {
    DEALT_ARGUMENT,
    UNSEEN_ARGUMENT,
    OWN_CRIB_ARGUMENT,
    RULES_ARGUMENT,
    WEIGHTS_ARGUMENT,
};

/* The fields of a Discard. */
enum {
    KEEP_FIELD,
    THROW_FIELD,
    HAND_MEAN_FIELD,
    HAND_MIN_FIELD,
    HAND_MAX_FIELD,
    CRIB_MEAN_FIELD,
    NET_FIELD,
    FIELDS,
};

/* What `_kernel_tables` in discards.py hands over. */
typedef struct {
    PyTypeObject *type;
    PyObject *field_names;
} DiscardClass;

/* All that one call from Python is given. */
typedef struct {
    int dealt[DEALT];
    int unseen[MOST_UNSEEN];       /* in any order */
    Pool pool;                     /* of the same cards */
    int64_t weights[RANKS][RANKS]; /* of one pair of cards, by its ranks in either order */
    int crib_sign;
    SuitPoints hand_points;
    SuitPoints crib_points;
} Problem;

/* The ways to finish a crib, each counted with the weight of its pair. */
typedef struct {
    int64_t all;
    int64_t by_ranks[RANK_TRIPLES]; /* by the three ranks, in the order AAA, AA2, ..., KKK */
    int64_t by_starter_suit[SUITS];
    int64_t flushes[SUITS]; /* those in which all three cards have this suit */
    int64_t knobs;          /* those in which the pair has the jack of the starter's suit */
} Others;

typedef struct {
    int keep[HAND_SIZE];
    int thrown[THROWN];
    int hand_sum;
    int hand_min;
    int hand_max;
    double crib_mean;
    double net;
} Discard;

/* ---- The other three cards of the crib ---- */

/* The weight of all unseen pairs that hold one unseen card of this rank. */
static int64_t weight_of_pairs_with(const Problem *problem, int rank)
{
    int64_t weight = -problem->weights[rank][rank]; /* the card does not pair with itself */
    for (int other = 0; other < RANKS; other++) {
        weight += problem->weights[rank][other] * problem->pool.by_rank[other];
    }
    return weight;
}

/* Any of three cards may be the starter, so a set of three has the weights of its three pairs. */
static void weigh_ranks(const Problem *problem, int64_t by_ranks[RANK_TRIPLES])
{
    const int16_t *ways = ways_to_draw(&problem->pool, OTHERS);
    int triple = 0;
    for (int low = 0; low < RANKS; low++) {
        for (int middle = low; middle < RANKS; middle++) {
            for (int high = middle; high < RANKS; high++) {
                int64_t weight = problem->weights[low][middle] + problem->weights[low][high] +
                                 problem->weights[middle][high];
                by_ranks[triple] = ways[triple] * weight;
                triple++;
            }
        }
    }
    assert(triple == RANK_TRIPLES);
}

/* Fill the parts of `others` that concern starters of one suit. `with_rank` is
 * `weight_of_pairs_with` for each rank, and `all_pairs` is the weight of every unseen pair. */
static void weigh_suit(const Twin *self, const Problem *problem, const int64_t with_rank[RANKS],
                       int64_t all_pairs, int suit, Others *others)
{
    int ranks[RANKS];
    int size = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        if (contains(problem->pool.cards, SUITS * rank + suit)) {
            ranks[size++] = rank;
        }
    }
    int jack = self->tables.knobs[suit];
    bool jack_is_unseen = contains(problem->pool.cards, jack);
    int64_t suited_pairs = 0;
    for (int index = 0; index < size; index++) {
        int rank = ranks[index];
        /* This card can be the starter with every pair that does not hold it. */
        others->by_starter_suit[suit] += all_pairs - with_rank[rank];
        if (jack_is_unseen && rank != rank_of(jack)) {
            others->knobs += with_rank[rank_of(jack)] - problem->weights[rank_of(jack)][rank];
        }
        for (int lower = 0; lower < index; lower++) {
            suited_pairs += problem->weights[ranks[lower]][rank];
        }
    }
    others->flushes[suit] = suited_pairs * (size - THROWN);
}

/* False if the weights are all zero, or so large that a sum might overflow. */
static bool weigh_others(const Twin *self, const Problem *problem, Others *others)
{
    int64_t with_rank[RANKS];
    int64_t all_pairs = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        with_rank[rank] = weight_of_pairs_with(problem, rank);
        all_pairs += with_rank[rank] * problem->pool.by_rank[rank];
    }
    all_pairs /= 2; /* each was met from both its cards */
    if (all_pairs == 0 || all_pairs > MOST_WEIGHT) {
        return false;
    }
    *others = (Others){.all = all_pairs * (problem->pool.size - THROWN)};
    weigh_ranks(problem, others->by_ranks);
    for (int suit = 0; suit < SUITS; suit++) {
        weigh_suit(self, problem, with_rank, all_pairs, suit, others);
    }
    return true;
}

/* ---- The sums for one throw ---- */

/* The weighted sum of the scores of every crib that holds these two cards. */
static int64_t sum_cribs(const Twin *self, const Problem *problem, const Others *others,
                         const int thrown[THROWN])
{
    const int16_t *points = points_when_filled(self, thrown, THROWN);
    int64_t sum = 0;
    for (int triple = 0; triple < RANK_TRIPLES; triple++) {
        sum += points[triple] * others->by_ranks[triple];
    }
    if (suit_of(thrown[0]) == suit_of(thrown[1])) {
        sum += others->flushes[suit_of(thrown[0])] * problem->crib_points.flush[true];
    }
    int64_t knobs = others->knobs;
    for (int place = 0; place < THROWN; place++) {
        int card = thrown[place];
        if (card == self->tables.knobs[card]) {
            knobs += others->by_starter_suit[suit_of(card)];
        }
    }
    return sum + knobs * problem->crib_points.knobs;
}

/* Fill the sum, the least and the most of the kept hand's scores over all starters. */
static void sum_hands(const Twin *self, const Problem *problem, Discard *discard)
{
    int cards[MOST_COUNTED];
    CardSet kept = 0;
    for (int place = 0; place < HAND_SIZE; place++) {
        cards[place] = discard->keep[place];
        kept |= self->bits[cards[place]];
    }
    int by_suit[SUITS] = {0};
    int first_suit = suit_of(cards[0]);
    for (int suit = 0; suit < SUITS; suit++) {
        if (are_all_of_suit(kept, first_suit)) {
            by_suit[suit] += problem->hand_points.flush[suit == first_suit];
        }
        if (contains(kept, self->tables.knobs[suit])) {
            by_suit[suit] += problem->hand_points.knobs;
        }
    }
    int by_rank[RANKS] = {0};
    for (int rank = 0; rank < RANKS; rank++) {
        if (problem->pool.by_rank[rank] > 0) {
            cards[HAND_SIZE] = first_free_card(kept, rank);
            by_rank[rank] = rank_points_of_five(self, cards);
        }
    }

    int sum = 0;
    int least = INT_MAX;
    int most = 0;
    for (int index = 0; index < problem->pool.size; index++) {
        int starter = problem->unseen[index];
        int points = by_rank[rank_of(starter)] + by_suit[suit_of(starter)];
        sum += points;
        least = Py_MIN(least, points);
        most = Py_MAX(most, points);
    }
    discard->hand_sum = sum;
    discard->hand_min = least;
    discard->hand_max = most;
}

/* `whole + part / divisor`, rounded once to the nearest double, as Python divides its integers.
 * The divisor is below 2 to the 63rd, and `part` is below the divisor.
 *
 * It is long division in binary. We stop at 62 bits, and set the last if anything remains. The
 * conversion to a double's 53 bits then cannot take a number just above a half for a tie. */
static double divide_long(uint64_t whole, uint64_t part, uint64_t divisor)
{
    uint64_t digits = whole;
    int exponent = 0;
    while (part != 0 && digits >> 61 == 0) {
        part *= 2;
        bool digit = part >= divisor;
        part -= digit ? divisor : 0;
        digits = 2 * digits + digit;
        exponent--;
    }
    return ldexp((double)(int64_t)(digits | (part != 0)), exponent);
}

/* `hand_sum / starters + crib_sum / ways`, rounded once. `crib_sum` may be negative. */
static double add_means(int hand_sum, int starters, int64_t crib_sum, int64_t ways)
{
    /* `ways` is below MOST_WEIGHT * 44, and `starters` at most 46, so this is below 2 to the 62nd.
     */
    int64_t divisor = ways * starters;
    if (divisor < (int64_t)1 << 32) {
        /* So it is for a random opponent. Then doubles hold both numbers exactly. */
        return (double)(hand_sum * ways + crib_sum * starters) / (double)divisor;
    }
    /* The numerator would overflow, so the whole points are set aside first. */
    int64_t whole = hand_sum / starters + crib_sum / ways;
    int64_t part = hand_sum % starters * ways + crib_sum % ways * starters;
    whole += part / divisor;
    part %= divisor;

    bool is_negative = whole < 0 || (whole == 0 && part < 0);
    if (is_negative) {
        whole = -whole;
        part = -part;
    }
    if (part < 0) {
        whole--;
        part += divisor;
    }
    double size = divide_long((uint64_t)whole, (uint64_t)part, (uint64_t)divisor);
    return is_negative ? -size : size;
}

/* The discard that throws the dealt cards at these two places. */
static Discard judge_throw(const Twin *self, const Problem *problem, const Others *others,
                           int first, int second)
{
    Discard discard = {.thrown = {problem->dealt[first], problem->dealt[second]}};
    int kept = 0;
    for (int place = 0; place < DEALT; place++) {
        if (place != first && place != second) {
            discard.keep[kept++] = problem->dealt[place];
        }
    }
    sum_hands(self, problem, &discard);
    int64_t crib_sum = sum_cribs(self, problem, others, discard.thrown);
    discard.crib_mean = add_means(0, 1, crib_sum, others->all);
    discard.net =
        add_means(discard.hand_sum, problem->pool.size, problem->crib_sign * crib_sum, others->all);
    return discard;
}

/* Fill `ranked`, best first. Equals stay in the order of their throws. */
static void rank_throws(const Twin *self, const Problem *problem, const Others *others,
                        Discard ranked[THROWS])
{
    int count = 0;
    for (int first = 0; first < DEALT; first++) {
        for (int second = first + 1; second < DEALT; second++) {
            Discard discard = judge_throw(self, problem, others, first, second);
            int place = count;
            for (; place > 0 && ranked[place - 1].net < discard.net; place--) {
                ranked[place] = ranked[place - 1];
            }
            ranked[place] = discard;
            count++;
        }
    }
    assert(count == THROWS);
}

/* ---- From Python and back ---- */

/* Read None, or a tuple with a weight for each two ranks in the order AA, A2, ..., KK. */
static bool read_weights(PyObject *given, Problem *problem)
{
    bool is_random = given == Py_None;
    if (!is_random && (!PyTuple_CheckExact(given) || PyTuple_GET_SIZE(given) != RANK_PAIRS)) {
        return false;
    }
    int pair = 0;
    for (int low = 0; low < RANKS; low++) {
        for (int high = low; high < RANKS; high++) {
            int64_t weight = 1;
            if (!is_random) {
                PyObject *item = PyTuple_GET_ITEM(given, pair);
                int overflow; /* which gives -1 */
                weight = PyLong_Check(item) ? PyLong_AsLongLongAndOverflow(item, &overflow) : -1;
            }
            if (weight < 0 || weight > MOST_WEIGHT) {
                return false;
            }
            problem->weights[low][high] = weight;
            problem->weights[high][low] = weight;
            pair++;
        }
    }
    return true;
}

/* Read six cards, and enough others to finish a crib. */
static bool read_deal(const Twin *self, PyObject *dealt, PyObject *unseen, Problem *problem)
{
    CardSet dealt_set;
    CardSet unseen_set;
    if (read_set(self, dealt, problem->dealt, DEALT, &dealt_set) != DEALT ||
        read_set(self, unseen, problem->unseen, MOST_UNSEEN, &unseen_set) < OTHERS ||
        (dealt_set & unseen_set)) {
        return false;
    }
    fill_pool(&problem->pool, unseen_set, OTHERS);
    return true;
}

static bool read_problem(Twin *self, Call call, Problem *problem)
{
    PyObject *values[MOST_PARAMETERS];
    if (!bind_arguments(self, call, values) || !PyBool_Check(values[OWN_CRIB_ARGUMENT]) ||
        !Py_IS_TYPE(values[RULES_ARGUMENT], self->rules_type)) {
        return false;
    }
    PyObject *rules = values[RULES_ARGUMENT];
    problem->crib_sign = values[OWN_CRIB_ARGUMENT] == Py_True ? 1 : -1;
    return read_deal(self, values[DEALT_ARGUMENT], values[UNSEEN_ARGUMENT], problem) &&
           read_weights(values[WEIGHTS_ARGUMENT], problem) &&
           find_suit_points(self, rules, false, false, &problem->hand_points) &&
           find_suit_points(self, rules, true, false, &problem->crib_points);
}

/* Set a field as `object.__setattr__` does, since the class is frozen. This takes over the
 * reference to `value`, which is NULL if making it failed. */
static bool set_field(const Twin *self, PyObject *object, int field, PyObject *value)
{
    const DiscardClass *discard_class = self->own;
    PyObject *name = PyTuple_GET_ITEM(discard_class->field_names, field);
    bool is_set = value && PyObject_GenericSetAttr(object, name, value) == 0;
    Py_XDECREF(value);
    return is_set;
}

static PyObject *new_discard(const Twin *self, const Discard *discard, int starters)
{
    PyTypeObject *type = ((const DiscardClass *)self->own)->type;
    PyObject *no_arguments = PyTuple_New(0);
    PyObject *object = no_arguments ? type->tp_new(type, no_arguments, NULL) : NULL;
    Py_XDECREF(no_arguments);
    double hand_mean = (double)discard->hand_sum / starters;
    bool is_whole =
        object &&
        set_field(self, object, KEEP_FIELD, new_card_tuple(self, discard->keep, HAND_SIZE)) &&
        set_field(self, object, THROW_FIELD, new_card_tuple(self, discard->thrown, THROWN)) &&
        set_field(self, object, HAND_MEAN_FIELD, PyFloat_FromDouble(hand_mean)) &&
        set_field(self, object, HAND_MIN_FIELD, PyLong_FromLong(discard->hand_min)) &&
        set_field(self, object, HAND_MAX_FIELD, PyLong_FromLong(discard->hand_max)) &&
        set_field(self, object, CRIB_MEAN_FIELD, PyFloat_FromDouble(discard->crib_mean)) &&
        set_field(self, object, NET_FIELD, PyFloat_FromDouble(discard->net));
    if (!is_whole) {
        Py_CLEAR(object);
    }
    return object;
}

static PyObject *rank_discards(PyObject *function, PyObject *const *args, size_t flagged_count,
                               PyObject *keywords)
{
    Twin *self = (Twin *)function;
    Call call = {args, flagged_count, keywords};
    Problem problem;
    Others others;
    if (!read_problem(self, call, &problem) || !weigh_others(self, &problem, &others)) {
        return ask_python(self, call);
    }
    Discard ranked[THROWS];
    rank_throws(self, &problem, &others, ranked);

    PyObject *discards = PyTuple_New(THROWS);
    for (int place = 0; discards && place < THROWS; place++) {
        PyObject *discard = new_discard(self, &ranked[place], problem.pool.size);
        if (discard) {
            PyTuple_SET_ITEM(discards, place, discard);
        } else {
            Py_CLEAR(discards);
        }
    }
    return discards;
}

static bool read_discard_class(PyObject *tuple, void *own)
{
    DiscardClass *discard_class = own;
    if (!PyArg_ParseTuple(tuple, "O!O!", &PyType_Type, &discard_class->type, &PyTuple_Type,
                          &discard_class->field_names)) {
        return false;
    }
    return PyTuple_GET_SIZE(discard_class->field_names) == FIELDS || refuse_tables();
}

PyObject *make_rank_discards(PyObject *Py_UNUSED(module), PyObject *args)
{
    return new_twin(&(ShortCut){rank_discards, sizeof(DiscardClass), read_discard_class}, args);
}
