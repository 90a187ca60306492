/* A learned estimate of what a Boardless position is worth. The twin is model.py.
 *
 * Each line gets a row of units. An empty cell adds up the units of its two lines. The first SUMS
 * units are then summed over the cells, and the other PEAKS keep their largest value. */
#include "boardless.h"

#include <math.h>

/* The features of an open line. */
enum {
    CONSTANT,
    PROMISE, /* how far its mean lies above its points so far */
    GAIN,    /* what the unseen ranks add to that mean */
    UPSIDE,
    FLUSH, /* the points that it can expect from a flush */
    KNOBS, /* the points for knobs, if it can still get them */
};
static_assert(KNOBS + 1 == FEATURES, "each feature has a name");

/* The mean points for a flush, if an open line were filled at random. */
static inline double expected_flush(const Problem *problem, const Line *line, bool has_starter)
{
    if (line->size == 0) {
        return 0;
    }
    int need = SIDE - line->size;
    double points = 0;
    for (int suit = 0; suit < SUITS; suit++) {
        bool has_other_suit = line->held_suits & ~(1 << suit);
        if (!has_other_suit) {
            int ways = combinations(line->unseen.suits[suit], need);
            points += problem->rules.flush_points[has_starter][suit] * ways;
        }
    }
    return points > 0 ? points / combinations(line->unseen.total, need) : 0;
}

static inline void find_features(const Problem *problem, const Line *line,
                                 double features[FEATURES])
{
    const Rules *rules = &problem->rules;
    const Shape *shape = &problem->shapes[line->shape];
    double gain = 0;
    double upside = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        gain += line->unseen.ranks[rank] * shape->gains[rank];
        upside += line->unseen.ranks[rank] * shape->upsides[rank];
    }
    bool has_starter = contains(line->cards, rules->starter);
    bool may_get_knobs = has_starter && contains(problem->unseen & ~line->cards, rules->knobs);

    /* The factors of 2 are those that the model was trained with. */
    features[CONSTANT] = 1;
    features[PROMISE] = (shape->mean - shape->points - (SIDE - line->size)) / 2;
    features[GAIN] = 2 * gain / line->unseen.total;
    features[UPSIDE] = 2 * upside / line->unseen.total;
    features[FLUSH] = expected_flush(problem, line, has_starter);
    features[KNOBS] = may_get_knobs ? rules->knobs_points : 0;
}

/* Fill a line's row: its units if it is open, and its points as side 0 sees them. */
static void embed_line(const Problem *problem, const Line *line, int side, int stage, Row row)
{
    int sign = side == 0 ? 1 : -1;
    if (line->size == SIDE) {
        row[POINTS] = sign * line_points(problem, line);
        return;
    }
    double features[FEATURES];
    find_features(problem, line, features);

    const double *by_shape = problem->weights->by_shape[side][line->shape];
    const Row *by_feature = problem->weights->by_feature[side][line->size];
    for (int unit = 0; unit < WIDTH; unit++) {
        row[unit] = by_shape[unit] + by_feature[CONSTANT][unit] +
                    features[PROMISE] * by_feature[PROMISE][unit] +
                    features[GAIN] * by_feature[GAIN][unit] +
                    features[UPSIDE] * by_feature[UPSIDE][unit];
    }
    for (int feature = FLUSH; feature < FEATURES; feature++) {
        if (features[feature] == 0) {
            continue; /* as these two often are */
        }
        for (int unit = 0; unit < WIDTH; unit++) {
            row[unit] += features[feature] * by_feature[feature][unit];
        }
    }

    const Shape *shape = &problem->shapes[line->shape];
    const double *to_points = problem->weights->points_by_feature[stage][side][line->size];
    double correction = 0;
    for (int feature = 0; feature < FEATURES; feature++) {
        correction += features[feature] * to_points[feature];
    }
    row[POINTS] += sign * (line_points(problem, line) + shape->mean - shape->points);
    row[POINTS] += correction;
}

/* Fill the units of the empty cell where the lines with these two rows cross. */
static void embed_cell(const Weights *weights, const Row first, const Row second, int stage,
                       CellUnits *cell)
{
    double sums[SUMS];
    for (int unit = 0; unit < SUMS; unit++) {
        sums[unit] = larger(first[unit] + second[unit] + weights->bias[stage][unit], 0);
    }
    for (int peak = 0; peak < PEAKS; peak++) {
        cell->peaks[peak] = first[SUMS + peak] + second[SUMS + peak];
    }
    double lead = 0;
    double certainty = 0;
    for (int unit = 0; unit < SUMS; unit++) {
        lead += sums[unit] * weights->to_lead[stage][unit];
        certainty += sums[unit] * weights->to_certainty[stage][unit];
    }
    cell->lead = lead;
    cell->certainty = certainty / 10; /* its weights are stored ten times too large */
}

static inline int side_of(const Embedding *embedding, int line)
{
    return line / SIDE != embedding->last_mover;
}

/* Embed a position's lines and cells as they look once `last_mover` has laid card `stage`. */
static void embed(const Problem *problem, const Position *position, int stage, int last_mover,
                  Embedding *embedding)
{
    const Weights *weights = problem->weights;
    embedding->stage = stage;
    embedding->last_mover = last_mover;
    for (int line = 0; line < LINES; line++) {
        embed_line(problem, &position->lines[line], side_of(embedding, line), stage,
                   embedding->lines[line]);
    }
    for (int cell = 0; cell < position->empty_size; cell++) {
        const uint8_t *lines = position->empty[cell].lines;
        embed_cell(weights, embedding->lines[lines[0]], embedding->lines[lines[1]], stage,
                   &embedding->cells[cell]);
    }

    /* Each rank has two peaks, which count by how likely that rank is to be drawn. */
    const Tally *unseen = &problem->unseen_tally;
    for (int peak = 0; peak < PEAKS; peak++) {
        double share = peak < 2 * RANKS ? 3.0 * unseen->ranks[peak % RANKS] / unseen->total : 0.25;
        embedding->peak_to_lead[peak] = share * weights->to_lead[stage][SUMS + peak];
        embedding->peak_to_certainty[peak] = share * weights->to_certainty[stage][SUMS + peak] / 10;
    }
}

void embed_position(const Problem *problem, const Position *position, Embedding *embedding)
{
    embed(problem, position, CELLS - position->empty_size + 1, position->mover, embedding);
}

/* What one card would change. A move changes only its two lines and the cells in them, so these
 * are worked out once for the card, and all its moves share them. */
typedef struct {
    Row lines[LINES];                /* each line, with the card in it */
    CellUnits cells[CELLS][PLAYERS]; /* each cell, with the card elsewhere in that player's line */
} Changes;

static void find_changes(const Problem *problem, const Position *position,
                         const Embedding *embedding, int card, Changes *changes)
{
    int stage = embedding->stage;
    for (int line = 0; line < LINES; line++) {
        if (position->lines[line].size < SIDE && !is_spare(position, line)) {
            Line grown = position->lines[line];
            add_to_line(problem, &grown, card);
            embed_line(problem, &grown, side_of(embedding, line), stage, changes->lines[line]);
        }
    }
    for (int cell = 0; cell < position->empty_size; cell++) {
        for (int player = 0; player < PLAYERS; player++) {
            int line = position->empty[cell].lines[player];
            int crossing = position->empty[cell].lines[!player];
            bool has_other_cell = position->lines[line].size < SIDE - 1;
            if (has_other_cell && !is_spare(position, line)) {
                embed_cell(problem->weights, changes->lines[line], embedding->lines[crossing],
                           stage, &changes->cells[cell][player]);
            }
        }
    }
}

/* What an estimate is made of: the units of each empty cell, and the points of each line. */
typedef struct {
    const CellUnits *cells[CELLS];
    int empty_size;
    double points[LINES];
} Parts;

/* The estimate for the player who has just moved. */
static Estimate add_up(const Problem *problem, const Embedding *embedding, const Parts *parts)
{
    double lead = 0;
    double certainty = 0;
    double peaks[PEAKS];
    for (int peak = 0; peak < PEAKS; peak++) {
        peaks[peak] = -HUGE_VAL;
    }
    for (int cell = 0; cell < parts->empty_size; cell++) {
        const CellUnits *units = parts->cells[cell];
        lead += units->lead;
        certainty += units->certainty;
        for (int peak = 0; peak < PEAKS; peak++) {
            peaks[peak] = larger(peaks[peak], units->peaks[peak]);
        }
    }

    double peaks_lead = 0;
    double peaks_certainty = 0;
    for (int peak = 0; peak < PEAKS; peak++) {
        peaks_lead += peaks[peak] * embedding->peak_to_lead[peak];
        peaks_certainty += peaks[peak] * embedding->peak_to_certainty[peak];
    }
    int stage = embedding->stage;
    int dealer_sign = stage % 2 ? 1 : -1; /* the dealer lays the odd cards, the starter first */
    lead += peaks_lead + problem->weights->to_lead[stage][POINTS];
    lead += dealer_sign * problem->rules.starter_jack_points;
    certainty += peaks_certainty + problem->weights->to_certainty[stage][POINTS];

    for (int side = 0; side < PLAYERS; side++) {
        int player = embedding->last_mover ^ side;
        double points = 0;
        for (int line = player * SIDE; line < (player + 1) * SIDE; line++) {
            points += parts->points[line];
        }
        lead += points;
    }

    /* The dealer wins a tie, which is worth half a point. */
    double log_odds = (lead + dealer_sign / 2.0) * exp(certainty);
    return (Estimate){.lead = lead, .chance = (1 + tanh(log_odds / 2)) / 2};
}

/* The estimate after laying the card on the cell at the place `move` in `empty`. */
static Estimate estimate_move(const Problem *problem, const Position *position,
                              const Embedding *embedding, const Changes *changes, int move)
{
    const uint8_t *changed_lines = position->empty[move].lines;
    Parts parts;
    parts.empty_size = 0;
    for (int cell = 0; cell < position->empty_size; cell++) {
        if (cell == move) {
            continue;
        }
        const CellUnits *units = &embedding->cells[cell];
        for (int player = 0; player < PLAYERS; player++) {
            if (position->empty[cell].lines[player] == changed_lines[player]) {
                units = &changes->cells[cell][player];
            }
        }
        parts.cells[parts.empty_size++] = units;
    }
    for (int line = 0; line < LINES; line++) {
        parts.points[line] = embedding->lines[line][POINTS];
    }
    for (int player = 0; player < PLAYERS; player++) {
        parts.points[changed_lines[player]] = changes->lines[changed_lines[player]][POINTS];
    }
    return add_up(problem, embedding, &parts);
}

/* Fill `estimates` for laying a card on each empty cell that is a choice. */
void estimate_moves(const Problem *problem, const Position *position, const Embedding *embedding,
                    int card, Estimate estimates[CELLS])
{
    Changes changes;
    find_changes(problem, position, embedding, card, &changes);
    for (int move = 0; move < position->empty_size; move++) {
        if (is_choice(position, move)) {
            estimates[move] = estimate_move(problem, position, embedding, &changes, move);
        }
    }
}

/* The estimate of a position as it stands, for the player who is not its mover. */
Estimate estimate_before_draw(const Problem *problem, const Position *position)
{
    Embedding embedding;
    embed(problem, position, CELLS - position->empty_size, !position->mover, &embedding);
    Parts parts;
    parts.empty_size = position->empty_size;
    for (int cell = 0; cell < position->empty_size; cell++) {
        parts.cells[cell] = &embedding.cells[cell];
    }
    for (int line = 0; line < LINES; line++) {
        parts.points[line] = embedding.lines[line][POINTS];
    }
    return add_up(problem, &embedding, &parts);
}
