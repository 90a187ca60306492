/* What the Eliminator solver's files share. eliminator_layout.c lists every position and take that
 * a deal allows, and eliminator_passes.c solves them. The twins are layout.py and passes.py in
 * eliminator/_solver/.
 *
 * A position is told by the lengths of the four rows. Its level is the number of turns left, which
 * is a quarter of their sum. Its slot has the first three lengths as digits in base 14, and its
 * number is level * SLOTS + slot. A take leads one level down, and lowers the slot by its step. */
#ifndef CRIBSCORE_ELIMINATOR_H
#define CRIBSCORE_ELIMINATOR_H

#include "kernel.h"

enum {
    ROWS = 4,
    HAND_SIZE = 4,
    MOST_PLAYERS = 4,
    LENGTHS = 14, /* a row has from 0 to 13 cards */
    LEVELS = 14,
    SLOTS = LENGTHS * LENGTHS * LENGTHS,
    POSITIONS = LEVELS * SLOTS,
    GAINS = 32, /* a turn scores less than this */
};

/* The lines in Python's tables of points have an entry for each starter, and then a zero, which is
 * what an empty row offers. */
enum {
    RANKS_LINE = RANKS + 1,
    RANKS_LINES = RANKS * RANKS * RANKS * RANKS,
    MARKS_LINE = CARDS + 1,
    MARKS_LINES = 256,
};

/* The rows, and all that the kernel knows of scoring. A card is 4 * rank + suit. */
typedef struct {
    const uint8_t *rows[ROWS]; /* each with its top card last */
    int lengths[ROWS];
    const uint8_t *marks;    /* by card; the AND of a hand's marks shows its flush and its jacks */
    const uint8_t *by_ranks; /* the points for ranks, by the hand's four as digits */
    const uint8_t *by_marks; /* the other points, by the hand's marks */
} DealtRows;

/* A take is its step times GAINS, plus the points that it is sure of. */
typedef uint16_t Take;

/* This ends a position's takes. The passes are written for vector instructions, and GCC uses none
 * for their lanes if it can count the takes beforehand. */
enum {
    END_OF_TAKES = UINT16_MAX
};
static_assert((HAND_SIZE * LENGTHS * LENGTHS + 1) * GAINS <= END_OF_TAKES,
              "the longest step, four cards from the first row, fits in a `Take`");

/* The lengths of the rows, a byte each, with the first row's lowest. */
typedef uint32_t Lengths;

/* A position that the deal allows. */
typedef struct {
    uint32_t first_take; /* an index into `Layout.takes` */
    Lengths lengths;
    uint16_t slot;
    uint16_t last_turn_sum; /* at level 1, the hand's points summed over all starters */
} Node;

/* The four lengths of a position add up to a multiple of 4. For any three of them, at most 4 of
 * the 14 values of the last do that. There are 35 ways to take four cards from four rows. */
enum {
    MOST_NODES = SLOTS * ((LENGTHS + HAND_SIZE - 1) / HAND_SIZE),
    MOST_TAKES_OF_A_NODE = 35,
    MOST_TAKES = MOST_NODES * (MOST_TAKES_OF_A_NODE + 1), /* with each END_OF_TAKES */
};

typedef struct {
    int level_starts[LEVELS + 1]; /* indexes into `nodes`; level 0 has none */
    uint8_t most_points[LEVELS];  /* that any take at each level is sure of */
    Node nodes[MOST_NODES];
    Take takes[MOST_TAKES];
} Layout;

/* The lanes of the passes' results. */
enum {
    HORIZONS = 16,   /* LEVELS, rounded up to fill whole vectors */
    EDGE_LANES = 64, /* the bytes of an edge that are worked on together */
};
static_assert((int)HORIZONS >= (int)LEVELS, "each level has a lane");

/* None of these needs the GIL, and each lasts a few milliseconds at most. A pass writes only to
 * its result, which must be zero to begin with. */
bool lay_out(const DealtRows *deal, Layout *layout);
void find_margins(const Layout *layout, int players, int32_t *leads);
void find_sure(const Layout *layout, Lengths here, int top_level, int players, int16_t *values);
void find_wins(const Layout *layout, Lengths here, int top_level, int last_level, size_t edge_size,
               uint8_t *edges);

static inline const Node *first_node(const Layout *layout, int level)
{
    return layout->nodes + layout->level_starts[level];
}

#endif
