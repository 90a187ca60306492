/* Looking a card or two ahead from the model's estimates. The twin is search.py. */
#include "boardless.h"

/* The cards that cannot stand for their whole rank: knobs, and the suits of likely flushes. */
static CardSet special_cards(const Problem *problem, const Position *position)
{
    const Rules *rules = &problem->rules;
    CardSet special = only(rules->knobs);
    for (int index = 0; index < LINES; index++) {
        const Line *line = &position->lines[index];
        if (line->size < SIDE - 2 || line->size == SIDE) {
            continue;
        }
        int suits = line->held_suits;
        if (contains(line->cards, rules->starter) && !rules->four_card_flush) {
            suits |= 1 << rules->starter % SUITS;
        }
        for (int suit = 0; suit < SUITS; suit++) {
            if (suits == 1 << suit) {
                special |= FIRST_SUIT << suit;
            }
        }
    }
    return special;
}

/* The two cells with the highest chances, as places in `empty`. The first of equals wins. */
typedef struct {
    int best;
    int second; /* -1 if there is only one choice */
} BestTwo;

static BestTwo best_two(const Position *position, const Estimate estimates[CELLS])
{
    BestTwo cells = {-1, -1};
    for (int cell = 0; cell < position->empty_size; cell++) {
        if (!is_choice(position, cell)) {
            continue;
        }
        double chance = estimates[cell].chance;
        if (cells.best < 0 || chance > estimates[cells.best].chance) {
            cells.second = cells.best;
            cells.best = cell;
        } else if (cells.second < 0 || chance > estimates[cells.second].chance) {
            cells.second = cell;
        }
    }
    return cells;
}

/* The mover's chance with the best reply that we find for a card. To look deeper we try the
 * model's best cell, and its second best if that is within `close` of it. */
static double best_reply(const Problem *problem, const Position *position,
                         const Embedding *embedding, int card, CardSet unseen, int depth,
                         double close)
{
    Estimate estimates[CELLS];
    estimate_moves(problem, position, embedding, card, estimates);
    BestTwo cells = best_two(position, estimates);
    double best_estimate = estimates[cells.best].chance;
    if (depth == 1) {
        return best_estimate;
    }

    unseen &= ~only(card);
    Position next = position_after(problem, position, cells.best, card);
    double chance = search_chance(problem, &next, unseen, depth - 1, close);
    if (cells.second >= 0 && estimates[cells.second].chance >= best_estimate - close) {
        next = position_after(problem, position, cells.second, card);
        chance = larger(search_chance(problem, &next, unseen, depth - 1, close), chance);
    }
    return chance;
}

/* The chance of the player who has just moved, over the next `depth` cards. */
double search_chance(const Problem *problem, const Position *position, CardSet unseen, int depth,
                     double close)
{
    Embedding embedding;
    embed_position(problem, position, &embedding);
    CardSet special = special_cards(problem, position);
    CardSet untried = unseen;
    double total = 0;
    int draws = 0;
    for (int card = 0; card < CARDS; card++) {
        if (!contains(untried, card)) {
            continue;
        }
        /* An ordinary card stands for the later ordinary cards of its rank too. */
        int alike = 1;
        if (!contains(special, card)) {
            for (int mate = card + 1; mate % SUITS != 0; mate++) {
                if (contains(untried & ~special, mate)) {
                    untried &= ~only(mate);
                    alike++;
                }
            }
        }
        total +=
            alike * (1 - best_reply(problem, position, &embedding, card, unseen, depth, close));
        draws += alike;
    }
    return total / draws;
}
