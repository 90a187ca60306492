/* The chance to win after each throw to the crib. The twin is in classic/_solver/throw.py.
 *
 * For each throw we list the chances of what our hand and the crib will show. Then we add their
 * pegging, our pegging and their hand, each as if it were independent of the others. */
#include "classic.h"

enum {
    DEALT = KEPT + THROWN,
    THROWS = 15, /* the ways to pick two cards of six */
    STARTERS = CARDS - DEALT,
    PEGS_SCALE = 1024, /* `Model.pegs` holds chances times this */
};

/* The most that the caller may give for each rule. The sizes below rest on these. */
enum {
    MOST_FLUSH = 7,
    MOST_KNOBS = 1,
    MOST_STARTER_JACK = 3,
};

/* The tables of a search have a row for our points and a column for theirs. We score at most a
 * hand, a crib, the starter jack and the pegging. Their hand is summed over last, so the columns
 * need room only for the other three. */
enum {
    BEST_HAND = SHOWS - 1 + MOST_KNOBS + MOST_FLUSH,
    BEST_CRIB = CRIBS - 1 + MOST_KNOBS + MOST_FLUSH,
    BEST_PLAY = MOST_STARTER_JACK + PEGS - 1,
    ROWS = 128,
    COLUMNS = 64,
};
static_assert(BEST_HAND + BEST_CRIB + BEST_PLAY < ROWS, "all our points have a row");
static_assert(BEST_CRIB + BEST_PLAY < COLUMNS, "all their points have a column");

/* Python's `Suits`: what suits and jacks are worth under the rules. */
typedef struct {
    uint8_t hand_flush; /* without the starter */
    uint8_t full_flush;
    uint8_t knobs;
    uint8_t starter_jack;
    double crib_flush_chance; /* that their two cards match our two and the starter */
} Suits;

/* One way to part our six cards. */
typedef struct {
    int kept[KEPT];
    int thrown[THROWN];
    int hand; /* the number of the kept ranks */
} Throw;

typedef struct {
    const Model *model;
    const Habits *habits;
    Race race;
    Suits suits;
    double their_hand[SHOWS];          /* the chance of each score */
    double out_factors[THROWS][SIDES]; /* see `weigh_throw` */
    bool dealt[CARDS];
    uint8_t unseen[RANKS];
    /* The chances of the points in our hand and the crib, summed over starters. A row is zero
     * from `row_widths` on. `add_shows` fills the table, and `weigh_shows` empties it. */
    double shown[ROWS][COLUMNS];
    uint8_t row_widths[ROWS];
    /* The results of `chance_before_their_hand`, which all fifteen throws share. */
    double remembered[ROWS][COLUMNS];
    bool is_remembered[ROWS][COLUMNS];
} Search;

/* Our chance when the sides have these points, and only their hand is still to be counted. */
static inline double chance_before_their_hand(Search *search, int ours, int theirs)
{
    assert(ours < ROWS && theirs < COLUMNS);
    if (!search->is_remembered[ours][theirs]) {
        double chance = 0;
        for (int points = 0; points < SHOWS; points++) {
            chance +=
                search->their_hand[points] * chance_at_end(&search->race, ours, theirs + points);
        }
        search->remembered[ours][theirs] = chance;
        search->is_remembered[ours][theirs] = true;
    }
    return search->remembered[ours][theirs];
}

static inline bool holds(const int *cards, int size, int card)
{
    for (int index = 0; index < size; index++) {
        if (cards[index] == card) {
            return true;
        }
    }
    return false;
}

static inline bool all_of_suit(const int *cards, int size, int suit)
{
    for (int index = 0; index < size; index++) {
        if (cards[index] % SUITS != suit) {
            return false;
        }
    }
    return true;
}

/* Add to `shown`, with the weight `share`, our hand's points beside each score of the crib.
 * The crib has `crib_extra` points for suits, on top of those in `cribs`. */
static inline void add_cribs(Search *search, int hand_points, int crib_extra, double share,
                             const double cribs[CRIBS])
{
    assert(hand_points <= BEST_HAND && crib_extra + CRIBS - 1 <= BEST_CRIB);
    if (search->race.dealer) {
        for (int points = 0; points < CRIBS; points++) {
            int ours = hand_points + crib_extra + points;
            search->shown[ours][0] += share * cribs[points];
            search->row_widths[ours] = 1;
        }
    } else {
        double *row = &search->shown[hand_points][crib_extra];
        for (int points = 0; points < CRIBS; points++) {
            row[points] += share * cribs[points];
        }
        search->row_widths[hand_points] = BEST_CRIB + 1;
    }
}

/* Add to `shown` what our hand and the crib score with each unseen starter of this rank. */
static void add_shows(Search *search, const Throw *option, int rank)
{
    const Suits *suits = &search->suits;
    double knobs_chance = rank == JACK ? 0 : suits->knobs / (double)SUITS;
    double cribs[CRIBS];
    search->unseen[rank]--; /* they cannot have thrown the starter */
    crib_chances(search->model, search->habits, option->thrown[0] / SUITS,
                 option->thrown[1] / SUITS, rank, search->unseen, knobs_chance, cribs);
    search->unseen[rank]++;

    int first_suit = option->kept[0] % SUITS;
    bool hand_is_flush = all_of_suit(option->kept, KEPT, first_suit);
    for (int suit = 0; suit < SUITS; suit++) {
        if (search->dealt[SUITS * rank + suit]) {
            continue;
        }
        int jack = SUITS * JACK + suit;
        int hand_points = show_points(search->model, option->hand, rank);
        if (holds(option->kept, KEPT, jack)) {
            hand_points += suits->knobs;
        }
        if (hand_is_flush) {
            hand_points += suit == first_suit ? suits->full_flush : suits->hand_flush;
        }
        int crib_knobs = holds(option->thrown, THROWN, jack) ? suits->knobs : 0;
        double flush_chance =
            all_of_suit(option->thrown, THROWN, suit) ? suits->crib_flush_chance : 0;
        add_cribs(search, hand_points, crib_knobs, 1 - flush_chance, cribs);
        if (flush_chance != 0) {
            add_cribs(search, hand_points, crib_knobs + suits->full_flush, flush_chance, cribs);
        }
    }
}

/* One side's prospects in the play, once the starter is known to be a jack or not. */
typedef struct {
    const double *chances; /* by the points pegged */
    int head_start;        /* for a jack as starter */
    int need;              /* after the head start */
    int short_of_home;     /* how many of `chances` leave the side still in the game */
    double out_chance;     /* the sum of the others */
} Pegging;

static Pegging pegging_of(const double chances[PEGS], int need, int head_start)
{
    Pegging pegging = {.chances = chances, .head_start = head_start};
    pegging.need = Py_MAX(need - head_start, 0);
    pegging.short_of_home = Py_MIN(pegging.need, PEGS);
    for (int points = pegging.short_of_home; points < PEGS; points++) {
        pegging.out_chance += chances[points];
    }
    return pegging;
}

/* Add to `value` the deals in `shown` in which nobody pegs out, and leave `shown` empty. */
static Value weigh_shows(Search *search, Pegging us, Pegging them, Value value)
{
    for (int ours = 0; ours < ROWS; ours++) {
        int width = search->row_widths[ours];
        if (width == 0) {
            continue;
        }
        search->row_widths[ours] = 0;

        /* The same row, with their pegging added. */
        double pegged[COLUMNS] = {0};
        int pegged_width = 0;
        for (int theirs = 0; theirs < width; theirs++) {
            double likelihood = search->shown[ours][theirs];
            if (likelihood == 0) {
                continue;
            }
            search->shown[ours][theirs] = 0;
            value.lead += likelihood * (ours - theirs);
            for (int points = 0; points < them.short_of_home; points++) {
                pegged[theirs + points] += likelihood * them.chances[points];
            }
            pegged_width = theirs + them.short_of_home;
        }

        for (int theirs = 0; theirs < pegged_width; theirs++) {
            if (pegged[theirs] == 0) {
                continue;
            }
            double chance = 0;
            for (int points = 0; points < us.short_of_home; points++) {
                chance += us.chances[points] *
                          chance_before_their_hand(search, ours + us.head_start + points,
                                                   theirs + them.head_start);
            }
            value.chance += pegged[theirs] * chance;
        }
    }
    return value;
}

/* The `out_factors` correct each side's odds of pegging out, for the score and the cards kept. */
static Value weigh_throw(Search *search, const Throw *option, const double out_factors[SIDES])
{
    const Race *race = &search->race;
    double pegs[SIDES][PEGS];
    for (int side = 0; side < SIDES; side++) {
        for (int points = 0; points < PEGS; points++) {
            pegs[side][points] =
                search->model->pegs[option->hand][side][points] / (double)PEGS_SCALE;
        }
    }

    /* A jack as starter brings the dealer nearer home before the play, so it is a case apart. */
    Value value = {0, 0};
    for (int is_jack = 0; is_jack <= 1; is_jack++) {
        int starters = is_jack ? search->unseen[JACK] : STARTERS - search->unseen[JACK];
        int jack_points = is_jack ? search->suits.starter_jack : 0;
        Pegging us = pegging_of(pegs[US], race->need[US], race->dealer ? jack_points : 0);
        Pegging them = pegging_of(pegs[THEM], race->need[THEM], race->dealer ? 0 : jack_points);

        /* If both sides could peg out, the nearer one is the likelier to be first. */
        double both = us.out_chance * them.out_chance;
        double they_are_first = both * us.need / (us.need + them.need);
        double we_win = (us.out_chance - they_are_first) * out_factors[US];
        double they_win = (them.out_chance - both + they_are_first) * out_factors[THEM];
        double total = we_win + they_win + (1 - us.out_chance) * (1 - them.out_chance);

        for (int rank = 0; rank < RANKS; rank++) {
            if (search->unseen[rank] && (rank == JACK) == is_jack) {
                add_shows(search, option, rank);
            }
        }
        Value sum = {starters * we_win, value.lead + starters * (us.head_start - them.head_start)};
        sum = weigh_shows(search, us, them, sum);
        value.chance += sum.chance / total;
        value.lead = sum.lead;
    }
    value.chance /= STARTERS;
    value.lead /= STARTERS;
    for (int points = 0; points < PEGS; points++) {
        value.lead += points * (pegs[US][points] - pegs[THEM][points]);
    }
    return value;
}

/* The throw of the cards at the places `first` and `second`. */
static Throw throw_of(const Model *model, const uint8_t cards[DEALT], int first, int second)
{
    Throw option = {.thrown = {cards[first], cards[second]}};
    int size = 0;
    for (int place = 0; place < DEALT; place++) {
        if (place != first && place != second) {
            option.kept[size++] = cards[place];
        }
    }
    option.hand = hand_number(model, option.kept[0] / SUITS, option.kept[1] / SUITS,
                              option.kept[2] / SUITS, option.kept[3] / SUITS);
    return option;
}

/* Fill a zeroed search, and point `cards` at our six. False, with an error set, on failure. */
static bool read_arguments(PyObject *args, Search *search, const uint8_t **cards)
{
    Suits *suits = &search->suits;
    PyObject *packed;
    PyObject *habits;
    PyObject *race;
    const char *their_hand;
    Py_ssize_t their_hand_size;
    const char *out_factors;
    Py_ssize_t out_factors_size;
    Py_ssize_t cards_size;
    if (!PyArg_ParseTuple(args, "SSO!(bbbbd)y#y#y#", &packed, &habits, &PyTuple_Type, &race,
                          &suits->hand_flush, &suits->full_flush, &suits->knobs,
                          &suits->starter_jack, &suits->crib_flush_chance, &their_hand,
                          &their_hand_size, &out_factors, &out_factors_size, cards, &cards_size)) {
        return false;
    }
    search->model = read_model(packed);
    search->habits = read_habits(habits);
    if (!search->model || !search->habits || !read_race(race, &search->race) ||
        !require(cards_size == DEALT && all_below(*cards, DEALT, CARDS)) ||
        !require(their_hand_size == sizeof search->their_hand) ||
        !require(out_factors_size == sizeof search->out_factors) ||
        !require(suits->hand_flush <= MOST_FLUSH && suits->full_flush <= MOST_FLUSH) ||
        !require(suits->knobs <= MOST_KNOBS && suits->starter_jack <= MOST_STARTER_JACK)) {
        return false;
    }
    memcpy(search->their_hand, their_hand, sizeof search->their_hand);
    memcpy(search->out_factors, out_factors, sizeof search->out_factors);
    memset(search->unseen, SUITS, sizeof search->unseen);
    for (int place = 0; place < DEALT; place++) {
        int card = (*cards)[place];
        if (!require(!search->dealt[card])) {
            return false;
        }
        search->dealt[card] = true;
        search->unseen[card / SUITS]--;
    }
    return true;
}

PyObject *weigh_throws(PyObject *Py_UNUSED(module), PyObject *args)
{
    Search *search = PyMem_Calloc(1, sizeof *search); /* too large for some threads' stacks */
    if (!search) {
        return PyErr_NoMemory();
    }
    const uint8_t *cards;
    if (!read_arguments(args, search, &cards)) {
        PyMem_Free(search);
        return NULL;
    }

    Value values[THROWS];
    int size = 0;
    PyThreadState *thread = PyEval_SaveThread(); /* other threads may run meanwhile */
    for (int first = 0; first < DEALT; first++) {
        for (int second = first + 1; second < DEALT; second++) {
            Throw option = throw_of(search->model, cards, first, second);
            values[size] = weigh_throw(search, &option, search->out_factors[size]);
            size++;
        }
    }
    PyEval_RestoreThread(thread);
    PyMem_Free(search);
    return list_of_values(values, size);
}
