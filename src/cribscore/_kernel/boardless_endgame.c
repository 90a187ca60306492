/* Exact values for the last few cells, over every order of the cards. The twin is the class Endgame
 * in search.py. */
#include "boardless.h"

/* How much laying a card on a cell adds to the mover's lead. */
static ALWAYS_INLINE double gain_of(const Problem *problem, const Position *position, int cell,
                                    int card)
{
    double gain = 0;
    for (int player = 0; player < PLAYERS; player++) {
        const Line *line = &position->lines[position->empty[cell].lines[player]];
        Line grown = *line;
        add_to_line(problem, &grown, card);
        double points = line_points(problem, &grown) - line_points(problem, line);
        gain += player == position->mover ? points : -points;
    }
    return gain;
}

static FinalSums outcome_of_replies(const Problem *problem, const Position *position, double lead,
                                    CardSet unseen);

/* The outcome of laying a card on a cell. `lead` is the mover's before it is laid. */
static ALWAYS_INLINE FinalSums outcome_of_move(const Problem *problem, const Position *position,
                                               double lead, int cell, int card, CardSet unseen)
{
    lead += gain_of(problem, position, cell, card);
    if (position->empty_size == 1) {
        /* The dealer lays the last card, and wins a tie. */
        return (FinalSums){.wins = lead >= 0, .leads = lead, .draws = 1};
    }
    Position next = position_after(problem, position, cell, card);
    return outcome_of_replies(problem, &next, lead, unseen);
}

/* The outcome for the player who has just moved and has this lead, over each card to be drawn. */
static FinalSums outcome_of_replies(const Problem *problem, const Position *position, double lead,
                                    CardSet unseen)
{
    FinalSums sum = {0, 0, 0};
    for (int card = 0; card < CARDS; card++) {
        if (!contains(unseen, card)) {
            continue;
        }
        /* The most wins and the greatest lead may come from different cells. */
        CardSet rest = unseen & ~only(card);
        FinalSums best = outcome_of_move(problem, position, -lead, 0, card, rest);
        for (int cell = 1; cell < position->empty_size; cell++) {
            FinalSums reply = outcome_of_move(problem, position, -lead, cell, card, rest);
            best.wins = larger(best.wins, reply.wins);
            best.leads = larger(best.leads, reply.leads);
        }
        sum.wins += best.draws - best.wins;
        sum.leads -= best.leads;
        sum.draws += best.draws;
    }
    return sum;
}

/* The mover's lead in the cards that are laid. */
static double lead_at_start(const Problem *problem)
{
    const Position *start = &problem->start;
    bool mover_deals = start->empty_size % 2;
    double lead = (mover_deals ? 1 : -1) * problem->rules.starter_jack_points;
    for (int line = 0; line < LINES; line++) {
        lead += (line < SIDE ? 1 : -1) * line_points(problem, &start->lines[line]);
    }
    return lead;
}

/* The outcome of laying the problem's card on the cell at this place in `empty`. */
FinalSums exact_outcome(const Problem *problem, int cell)
{
    return outcome_of_move(problem, &problem->start, lead_at_start(problem), cell, problem->card,
                           problem->unseen);
}

/* The outcome for the player who is not the mover, before the mover's card is drawn. */
FinalSums exact_outcome_before_draw(const Problem *problem)
{
    return outcome_of_replies(problem, &problem->start, -lead_at_start(problem), problem->unseen);
}
