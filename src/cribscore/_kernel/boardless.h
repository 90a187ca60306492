/* What the Boardless expert's three loops share. Each has a twin in boardless/_solver/:
 * boardless_model.c is model.py. boardless_search.c and boardless_endgame.c are the classes Search
 * and Endgame in search.py.
 *
 * A card is 4 * rank + suit. Each player has five lines, and a cell is where two of them cross. */
#ifndef CRIBSCORE_BOARDLESS_H
#define CRIBSCORE_BOARDLESS_H

#include "kernel.h"

enum {
    SIDE = 5, /* the cards in a full line, and the lines of one player */
    PLAYERS = 2,
    LINES = PLAYERS * SIDE,
    CELLS = SIDE * SIDE,
};

/* The model's sizes, as in weights.py. */
enum {
    SUMS = 16,  /* units that add up over the empty cells */
    PEAKS = 32, /* units that take their largest value over the empty cells */
    UNITS = SUMS + PEAKS,
    POINTS = UNITS, /* the place in a row, after the units, of a number of points */
    WIDTH = UNITS + 1,
    FEATURES = 6,
    SHAPES = 2380,      /* the sets of up to four ranks, which an open line can hold */
    STAGES = CELLS + 1, /* a stage is the number of cards laid */
};

typedef double Row[WIDTH];

/* The model's rows of weights. Side 0 is the player who has just moved. */
typedef struct {
    Row by_shape[PLAYERS][SHAPES];
    Row by_feature[PLAYERS][SIDE][FEATURES];      /* by side, the line's size and feature */
    Row points_by_feature[STAGES][PLAYERS][SIDE]; /* by stage, side and the line's size */
    Row bias[STAGES];
    Row to_lead[STAGES];
    Row to_certainty[STAGES];
} Weights;

/* What an open line's ranks decide. */
typedef struct {
    double points;         /* so far */
    double mean;           /* once the line is full */
    double gains[RANKS];   /* what a card of each rank adds to the mean */
    double upsides[RANKS]; /* the same with losses left out, centred on zero */
} Shape;

/* What suits and jacks are worth with this round's starter. */
typedef struct {
    uint8_t starter;
    uint8_t knobs; /* the jack of the starter's suit */
    uint8_t knobs_points;
    uint8_t starter_jack_points;
    uint8_t four_card_flush;
    uint8_t flush_points[2][SUITS]; /* by whether the line holds the starter */
} Rules;

/* How many cards are unseen: in all, of each rank and of each suit. */
typedef struct {
    uint8_t total;
    uint8_t ranks[RANKS];
    uint8_t suits[SUITS];
} Tally;

typedef struct {
    CardSet cards;
    int size;
    int shape;          /* a full line has its rank points here instead */
    uint8_t held_suits; /* a bit for each suit in it, the starter aside */
    Tally unseen;       /* the cards unseen when the search began, less the line's own */
} Line;

/* A cell, as the numbers of its two lines. */
typedef struct {
    uint8_t lines[PLAYERS];
} Cell;

/* Player 0 is the one who is to move when the search begins, and has lines 0 to 4. */
typedef struct {
    Line lines[LINES];
    int mover;
    int empty_size;
    Cell empty[CELLS];
} Position;

/* All that one call from Python is given. */
typedef struct {
    const Weights *weights;
    const Shape *shapes;
    const uint16_t *grown_shapes; /* by shape and rank, the shape with one more card */
    Rules rules;
    CardSet unseen;
    Tally unseen_tally;
    int card; /* to be laid now, if one is drawn */
    Position start;
} Problem;

/* An empty cell's part in an estimate. */
typedef struct {
    double lead;
    double certainty;
    double peaks[PEAKS]; /* its bid for each */
} CellUnits;

/* What the estimates of all moves from one position share: its lines and cells as the model sees
 * them a stage later, and the weight of each peak. */
typedef struct {
    int stage;
    int last_mover; /* the player who is side 0 */
    Row lines[LINES];
    CellUnits cells[CELLS];
    double peak_to_lead[PEAKS];
    double peak_to_certainty[PEAKS];
} Embedding;

/* The final lead that the mover can expect, and the chance to win. */
typedef struct {
    double lead;
    double chance;
} Estimate;

/* The mover's wins and final leads, each summed over all `draws` of the cards to come. They are
 * whole numbers, far too small for a double to round. */
typedef struct {
    double wins;
    double leads;
    double draws;
} FinalSums;

void embed_position(const Problem *problem, const Position *position, Embedding *embedding);
void estimate_moves(const Problem *problem, const Position *position, const Embedding *embedding,
                    int card, Estimate estimates[CELLS]);
Estimate estimate_before_draw(const Problem *problem, const Position *position);
double search_chance(const Problem *problem, const Position *position, CardSet unseen, int depth,
                     double close);
FinalSums exact_outcome(const Problem *problem, int cell);
FinalSums exact_outcome_before_draw(const Problem *problem);

/* `fmax` would be a call, and would keep loops from using vector instructions. */
static inline double larger(double first, double second)
{
    return first > second ? first : second;
}

static inline CardSet only(int card)
{
    return (CardSet)1 << card;
}

/* Empty lines are alike, so only a player's first is tried. Lines with cards come before them. */
static inline bool is_spare(const Position *position, int line)
{
    return line % SIDE != 0 && position->lines[line - 1].size == 0;
}

/* Whether the empty cell at this place in `empty` is worth trying. */
static inline bool is_choice(const Position *position, int cell)
{
    const uint8_t *lines = position->empty[cell].lines;
    return !is_spare(position, lines[0]) && !is_spare(position, lines[1]);
}

static inline void add_to_line(const Problem *problem, Line *line, int card)
{
    int rank = card / SUITS;
    int suit = card % SUITS;
    line->cards |= only(card);
    line->size++;
    /* The remainder keeps the shape in range even if the table is damaged. */
    line->shape = problem->grown_shapes[line->shape * RANKS + rank] % SHAPES;
    if (card != problem->rules.starter) {
        line->held_suits |= 1 << suit;
    }
    if (contains(problem->unseen, card)) {
        line->unseen.total--;
        line->unseen.ranks[rank]--;
        line->unseen.suits[suit]--;
    }
}

/* The position after the mover lays a card on the cell at this place in `empty`. */
static inline Position position_after(const Problem *problem, const Position *position, int cell,
                                      int card)
{
    Position next = *position;
    for (int player = 0; player < PLAYERS; player++) {
        add_to_line(problem, &next.lines[position->empty[cell].lines[player]], card);
    }
    next.empty_size--;
    memmove(next.empty + cell, next.empty + cell + 1,
            (size_t)(next.empty_size - cell) * sizeof(Cell));
    next.mover = !position->mover;
    return next;
}

/* What a line scores as it stands. Only a full line can have a flush. */
static inline double line_points(const Problem *problem, const Line *line)
{
    const Rules *rules = &problem->rules;
    bool has_starter = contains(line->cards, rules->starter);
    bool has_knobs =
        has_starter && rules->knobs != rules->starter && contains(line->cards, rules->knobs);
    int suit_points = has_knobs ? rules->knobs_points : 0;
    if (line->size < SIDE) {
        return problem->shapes[line->shape].points + suit_points;
    }
    for (int suit = 0; suit < SUITS; suit++) {
        if (line->held_suits == 1 << suit) {
            suit_points += rules->flush_points[has_starter][suit];
        }
    }
    return line->shape + suit_points;
}

#endif
