/* What the classic expert's two searches share: classic_throw.c chooses the throw to the crib, and
 * classic_play.c the card to play. Their twins in classic/_solver/ explain the method.
 *
 * A rank is a number from 0 for the ace to 12 for the king. A card is 4 * rank + suit. */
#ifndef CRIBSCORE_CLASSIC_H
#define CRIBSCORE_CLASSIC_H

#include "kernel.h"

enum {
    JACK = 10,
    KEPT = 4,
    THROWN = 2,
    LIMIT = 31,   /* the highest count in the play */
    HANDS = 1820, /* the sets of four ranks; a hand's number is its place among them */
};

/* The lengths of lists that have an entry for each number of points, from 0. */
enum {
    PEGS = 16,  /* a side's pegging in one deal */
    SHOWS = 30, /* a hand */
    CRIBS = 32, /* a crib, before its flush and our own jack */
};

/* No side scores this much in a deal, so Python cuts a greater need down to it. */
enum {
    MOST_POINTS = 128
};

/* The two sides, as indexes. */
enum {
    US,
    THEM,
    SIDES
};

/* The zones of the score, as in zones.py. */
enum {
    BANDS = 12,
    FAR_NEED = 31, /* this need and all greater ones share the last band */
};

/* The sizes of the rule by which they peg. pegging_rule.py explains it. */
enum {
    STAGES = 4,
    MOST_GAIN = 6,
    PEGS_OUT = MOST_GAIN + 1,
    WIDE_GAP = 3,
};

/* What the score, in one zone, multiplies the odds of a card by. */
typedef struct {
    double gain[PEGS_OUT + 1]; /* by the points that it pegs */
    double count[LIMIT + 1];   /* by the count that it makes */
    double rank[RANKS];
    double gap[WIDE_GAP + 1]; /* by how far its rank is from the one on top */
} ScoreFactors;

/* What they keep and throw, in a deal that began at this deal's score. */
typedef struct {
    double keeps[HANDS];         /* how readily they keep each hand */
    double throws[RANKS][RANKS]; /* and throw each pair of cards, the lower rank first */
} Habits;

/* What we expect of the pegging in our role, and then the rules as tables. */
typedef struct {
    double by_pile[STAGES][LIMIT + 1][RANKS + 1][RANKS]; /* count, top card, and rank played */
    double by_hand[STAGES][LIMIT + 1][RANKS][RANKS];     /* count, rank played, and rank held */
    ScoreFactors by_score[BANDS][BANDS];                 /* their band, and ours */
    uint16_t pegs[HANDS][SIDES][PEGS]; /* chances in 1,024ths, by the hand that we keep */
    uint16_t hand_numbers[RANKS][RANKS][RANKS][RANKS];
    uint8_t run_points[1 << RANKS]; /* by a bit for each rank */
    uint8_t bands[FAR_NEED + 1];    /* by need */
    uint8_t count_points[LIMIT + 1];
    uint8_t pair_points[SUITS]; /* by the cards of the same rank that lie just before */
    uint8_t pips[RANKS];
    uint8_t last_card_points;
    uint8_t shows[HANDS][RANKS]; /* fifteens, pairs and runs, by the starter */
} Model;

/* Python's `Race`: the score, and what each outcome of this deal is worth. */
typedef struct {
    int dealer; /* whether we deal */
    int need[SIDES];
    const double *later; /* our chance if nobody goes out; see `chance_at_end` */
    int64_t later_size;
    int origin;
    int step;
    double baseline; /* taken off every chance */
} Race;

/* What a choice is worth to us: the chance to win, and the points that we gain on them. */
typedef struct {
    double chance;
    double lead;
} Value;

/* These are in classic.c. */
bool require(bool condition);
bool all_below(const uint8_t *values, Py_ssize_t size, int limit);
const Model *read_model(PyObject *packed);
const Habits *read_habits(PyObject *packed);
bool read_race(PyObject *tuple, Race *race);
PyObject *list_of_values(const Value *values, int size);
void crib_chances(const Model *model, const Habits *habits, int first_thrown, int second_thrown,
                  int starter, const uint8_t unseen[RANKS], double knobs_chance,
                  double chances[CRIBS]);

PyObject *weigh_throws(PyObject *module, PyObject *args);
PyObject *weigh_plays(PyObject *module, PyObject *args);

/* The next two results are used as indexes, so they stay in range even if the model is damaged. */

static inline int hand_number(const Model *model, int first, int second, int third, int fourth)
{
    return Py_MIN(model->hand_numbers[first][second][third][fourth], HANDS - 1);
}

static inline int show_points(const Model *model, int hand, int starter)
{
    return Py_MIN(model->shows[hand][starter], SHOWS - 1);
}

/* Our chance, less the baseline, after a deal in which the sides score these points and nobody
 * pegs out. */
static inline double chance_at_end(const Race *race, int ours, int theirs)
{
    double win = 1 - race->baseline;
    double loss = -race->baseline;
    if (ours >= race->need[US]) {
        /* If both sides have enough, the non-dealer wins by counting first. */
        return race->dealer && theirs >= race->need[THEM] ? loss : win;
    }
    if (theirs >= race->need[THEM]) {
        return loss;
    }
    int64_t index = race->origin + (int64_t)race->step * ours - theirs;
    bool in_range = index >= 0 && index < race->later_size;
    return in_range ? race->later[index] - race->baseline : loss;
}

#endif
