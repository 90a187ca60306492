/* The play, searched to its end over every set of ranks that the opponent may hold. The twin is in
 * classic/_solver/play.py.
 *
 * The search carries a list of candidates for their hand, each with a weight. At our turn we take
 * the card that is best over the whole list, since we cannot tell the candidates apart. At their
 * turn the list splits by the card that each candidate would play. Values are sums by weight.
 *
 * For speed, `points_for` and `position_after` repeat the rules of the play.
 * tests/kernel/test_classic.py holds them to the twin. */
#include "classic.h"

#include <math.h>

enum {
    GO = RANKS,  /* stands in for a rank when a side cannot play */
    THEIRS = 16, /* added to the rank of a card of theirs, among those played */
    PLAYED_CARDS = SIDES * KEPT,
};

/* Chances that differ by less than this share differ only by rounding. */
static const double TIE = 1e-12;

/* Ranks in a row, four bits each and from 1 for the ace, so that a zero ends the row. A hand has
 * its lowest rank in the lowest bits: A 5 5 K is 0xD551. A pile has its newest card there. */
typedef uint32_t Ranks;
enum {
    RANK_BITS = 4,
    RANK_MASK = 15
};
static_assert(PLAYED_CARDS * RANK_BITS <= 32, "a pile of all the cards fits in `Ranks`");

/* The first rank of a row, or -1 if it is empty. */
static inline int first_rank(Ranks ranks)
{
    return (int)(ranks & RANK_MASK) - 1;
}

static inline Ranks with_first(Ranks ranks, int rank)
{
    return ranks << RANK_BITS | (Ranks)(rank + 1);
}

/* The row without the rank that begins at the bit `shift`: 0xD551 and 4 give 0xD51. */
static inline Ranks without(Ranks ranks, int shift)
{
    Ranks before = ranks & ((1u << shift) - 1);
    return before | ranks >> (shift + RANK_BITS) << shift;
}

static inline bool at_most_one(Ranks ranks)
{
    return ranks <= RANK_MASK;
}

/* A hand that they may have kept. */
typedef struct Candidate {
    double weight;
    struct Candidate *next;
    unsigned number; /* of all four ranks */
    Ranks held;      /* those not yet played */
} Candidate;

/* Candidates, by the rank that they play next or GO. */
typedef struct {
    Candidate *lists[GO + 1];
    int moves[GO + 1]; /* the indexes of the lists that are not empty, in rising order */
    int size;          /* of `moves` */
} Split;

typedef struct {
    Ranks pile; /* since the count was last reset */
    Ranks our_cards;
    int count;
    int after_go;      /* whether the other side has just said go */
    int points[SIDES]; /* pegged since the search began */
    int pegged_out;    /* 1 if we were first to do so, -1 if they were, and 0 if nobody has */
} Position;

/* What we know at our turn. Python's record has the same fields in the same order. */
typedef struct {
    const uint8_t *kept; /* our four ranks, sorted */
    const uint8_t *thrown;
    uint8_t starter;
    const uint8_t *played;
    Py_ssize_t played_size;
    const uint8_t *unseen; /* how many of each rank */
    uint8_t pegged[SIDES]; /* so far in this play */
    uint8_t our_show;
    uint8_t crib_knobs;  /* for a jack that we threw */
    uint8_t their_knobs; /* for a jack that they have played */
    double knobs_chance; /* that a jack that we have not seen is knobs */
    uint8_t their_flush;
    double their_flush_chance; /* if they hold four different ranks */
    uint8_t crib_flush;
    double crib_flush_chance;
    double light_share; /* candidates with less than this share of the weight are sampled */
} Knowledge;

/* What suits may still add to their hand, as bits. */
enum {
    MAYBE_KNOBS = 1,
    MAYBE_FLUSH = 2,
    SUITS_COUNTED = 4, /* in place of the bits, once those points are added */
    PROSPECTS = 5,
};

/* Chances are remembered by our pegging, and by their pegging and hand. One card pegs at most 12
 * for four of a kind, 2 for the count and 1 for a go. Suits add at most 6 to a hand. */
enum {
    BEST_PEGGING = KEPT * (12 + 2 + 1),
    OUR_SCORES = 64,
    THEIR_SCORES = 128,
};
static_assert(BEST_PEGGING < OUR_SCORES, "all our points have a place");
static_assert(BEST_PEGGING + SHOWS + 6 < THEIR_SCORES, "all their points have a place");

/* The arena is a stack, which holds the candidates made along one line of play from the deal on.
 * Each of the HANDS is copied into it:
 *
 * - once when it is dealt;
 * - at most 4 + 3 + 2 + 1 times at the turns when it can play, once for each card that it holds;
 * - once for each go. While it holds cards, it can play as soon as the count is reset, so it says
 *   go at most once in each of the 7 gaps between two cards.
 *
 * When all their cards are played, one candidate is left. It says go at most twice in a gap. */
enum {
    GAPS = PLAYED_CARDS - 1,
    COPIES_OF_A_HAND = 1 + KEPT * (KEPT + 1) / 2 + GAPS,
    ARENA_SIZE = HANDS * COPIES_OF_A_HAND + 2 * GAPS,
};

typedef struct {
    const Model *model;
    const Habits *habits;
    Race race;
    Knowledge known;
    double light_weight;      /* a candidate no heavier than this plays one card, by lot */
    uint8_t prospects[HANDS]; /* by a candidate's number */
    /* The scores that the crib may have, without a flush and then with one, and their chances. */
    int crib_size;
    int crib_points[2 * CRIBS];
    double crib_odds[2 * CRIBS];
    /* The results of `chance_at_show`. */
    bool is_remembered[PROSPECTS][OUR_SCORES][THEIR_SCORES];
    double remembered[PROSPECTS][OUR_SCORES][THEIR_SCORES];
    Candidate *arena_top;
    Candidate arena[ARENA_SIZE];
} Search;

/* ---- The rules of the play ---- */

static inline bool fits(const Search *search, const Position *position, int rank)
{
    return position->count + search->model->pips[rank] <= LIMIT;
}

/* The different ranks that a hand can play, lowest first, and what it holds after each. */
typedef struct {
    int ranks[KEPT];
    Ranks rests[KEPT];
} Choices;

/* Fill `choices`, and give their number. */
static ALWAYS_INLINE int list_choices(const Search *search, const Position *position, Ranks held,
                                      Choices *choices)
{
    int size = 0;
    int previous = -1;
    for (int shift = 0; held >> shift; shift += RANK_BITS) {
        int rank = first_rank(held >> shift);
        if (!fits(search, position, rank)) {
            break; /* nor will a higher rank fit */
        }
        if (rank != previous) {
            choices->ranks[size] = rank;
            choices->rests[size] = without(held, shift);
            size++;
        }
        previous = rank;
    }
    return size;
}

/* What a card that fits pegs for the count, pairs and a run. */
static inline int points_for(const Model *model, const Position *position, int rank)
{
    unsigned same = 0;
    for (Ranks tail = position->pile; first_rank(tail) == rank; tail >>= RANK_BITS) {
        same++;
    }

    /* Go back through the pile until a rank repeats. As in `Ranks`, the ace has bit 1. */
    unsigned seen = 2u << rank;
    unsigned run = 0;
    for (Ranks tail = position->pile; tail; tail >>= RANK_BITS) {
        if (seen >> (tail & RANK_MASK) & 1) {
            break;
        }
        seen |= 1u << (tail & RANK_MASK);
        run = Py_MAX(run, model->run_points[seen >> 1]);
    }

    int count = position->count + model->pips[rank];
    return model->count_points[count] + model->pair_points[same % SUITS] + (int)run;
}

/* The position after a side plays a rank or says GO. The caller takes the card from the hand. */
static ALWAYS_INLINE Position position_after(const Search *search, const Position *position,
                                             int side, int move, bool is_last_card)
{
    const Model *model = search->model;
    Position next = *position;
    int points = 0;
    bool nobody_can_play;
    if (move == GO) {
        nobody_can_play = position->after_go;
        next.after_go = !position->after_go;
    } else {
        nobody_can_play = is_last_card;
        next.after_go = false;
        next.pile = with_first(position->pile, move);
        next.count += model->pips[move];
        points = points_for(model, position, move);
    }
    if (next.count == LIMIT || nobody_can_play) {
        points += next.count == LIMIT ? 0 : model->last_card_points;
        next.pile = 0;
        next.count = 0;
    }
    next.points[side] += points;
    if (!next.pegged_out && next.points[side] >= search->race.need[side]) {
        next.pegged_out = side == US ? 1 : -1;
    }
    return next;
}

/* ---- What they will play ---- */

/* Make a candidate in the arena, at the head of a list. */
static inline Candidate *push_candidate(Search *search, Candidate *list, double weight,
                                        unsigned number, Ranks held)
{
    assert(search->arena_top < search->arena + ARENA_SIZE);
    Candidate *candidate = search->arena_top++;
    *candidate = (Candidate){.weight = weight, .next = list, .number = number, .held = held};
    return candidate;
}

static inline void add_to_split(Search *search, Split *split, int move, double weight,
                                unsigned number, Ranks held)
{
    if (!split->lists[move]) {
        int place = split->size++;
        while (place > 0 && split->moves[place - 1] > move) {
            split->moves[place] = split->moves[place - 1];
            place--;
        }
        split->moves[place] = move;
    }
    split->lists[move] = push_candidate(search, split->lists[move], weight, number, held);
}

/* The points that a side plays by as still needed, from 1 to FAR_NEED. Once the game is won, the
 * play goes on just for points. */
static inline int need_of(const Search *search, const Position *position, int side)
{
    int need = search->race.need[side] - position->points[side];
    return position->pegged_out ? FAR_NEED : Py_MAX(Py_MIN(need, FAR_NEED), 1);
}

/* The part of their odds of playing a rank that depends only on what both players can see. */
static inline double table_odds(const Search *search, const Position *position, int stage, int rank)
{
    const Model *model = search->model;
    int their_need = need_of(search, position, THEM);
    int their_band = model->bands[their_need] % BANDS;
    int our_band = model->bands[need_of(search, position, US)] % BANDS;
    const ScoreFactors *by_score = &model->by_score[their_band][our_band];

    int points = points_for(model, position, rank);
    int top = first_rank(position->pile);
    int gap = top < 0 ? WIDE_GAP : Py_MIN(abs(rank - top), WIDE_GAP);
    double odds = model->by_pile[stage][position->count][top + 1][rank];
    odds *= by_score->gain[points >= their_need ? PEGS_OUT : Py_MIN(points, MOST_GAIN)];
    odds *= by_score->count[position->count + model->pips[rank]];
    odds *= by_score->rank[rank];
    return odds * by_score->gap[gap];
}

/* The part that depends on the ranks that they would have left. */
static inline double hand_odds(const double by_rank_held[RANKS], Ranks rest)
{
    double odds = 1;
    for (; rest; rest >>= RANK_BITS) {
        odds *= by_rank_held[first_rank(rest)];
    }
    return odds;
}

/* How many cards a candidate holds, if that is at least two. */
static inline unsigned cards_held(const Candidate *candidate)
{
    return 2u + (candidate->held > 0xFF) + (candidate->held > 0xFFF);
}

/* A number from 0 up to `total` that stands in for a random one, for a candidate that holds two
 * cards or more. 40,503 is 65,536 over the golden ratio, so similar hands get unlike lots. */
static inline double draw_lot(const Candidate *candidate, double total)
{
    unsigned cards = cards_held(candidate);
    return total * (candidate->number * cards * cards * 40503 & 0xFFFF) / 0x10000;
}

/* Share out the candidates into an empty `split`, by what they do next. */
static void split_candidates(Search *search, const Position *position, const Candidate *candidates,
                             Split *split)
{
    const Model *model = search->model;
    double by_table[RANKS]; /* `table_odds` for each rank, worked out on first use */
    unsigned have_odds = 0; /* a bit for each rank */

    for (const Candidate *candidate = candidates; candidate; candidate = candidate->next) {
        double weight = candidate->weight;
        unsigned number = candidate->number;
        Choices choices;
        int size = list_choices(search, position, candidate->held, &choices);
        if (size == 0) {
            add_to_split(search, split, GO, weight, number, candidate->held);
            continue;
        }
        if (size == 1) {
            add_to_split(search, split, choices.ranks[0], weight, number, choices.rests[0]);
            continue;
        }

        /* All the candidates hold as many cards, so they are at one stage. */
        int stage = position->after_go ? 0 : (int)cards_held(candidate) - 1;
        double odds[KEPT]; /* of each choice */
        double total = 0;
        for (int index = 0; index < size; index++) {
            int rank = choices.ranks[index];
            if (!(have_odds >> rank & 1)) {
                by_table[rank] = table_odds(search, position, stage, rank);
                have_odds |= 1u << rank;
            }
            const double *by_rank_held = model->by_hand[stage][position->count][rank];
            odds[index] = hand_odds(by_rank_held, choices.rests[index]) * by_table[rank];
            total += odds[index];
        }

        if (weight > search->light_weight) {
            for (int index = 0; index < size; index++) {
                int rank = choices.ranks[index];
                add_to_split(search, split, rank, weight * odds[index] / total, number,
                             choices.rests[index]);
            }
        } else {
            double lot = draw_lot(candidate, total);
            int drawn = 0;
            for (; drawn < size - 1; drawn++) {
                lot -= odds[drawn];
                if (lot < 0) {
                    break;
                }
            }
            add_to_split(search, split, choices.ranks[drawn], weight, number, choices.rests[drawn]);
        }
    }
}

/* ---- The show ---- */

static inline double chance_at_show(Search *search, int prospects, int ours, int theirs);

static inline double knobs_chance_of(const Search *search, int prospects)
{
    return prospects & MAYBE_KNOBS ? search->known.knobs_chance : 0;
}

static inline double flush_chance_of(const Search *search, int prospects)
{
    return prospects & MAYBE_FLUSH ? search->known.their_flush_chance : 0;
}

/* The mean of our chance, with and without their flush and their knobs. */
static Py_NO_INLINE double chance_over_suits(Search *search, int prospects, int ours, int theirs)
{
    double knobs_chance = knobs_chance_of(search, prospects);
    double flush_chance = flush_chance_of(search, prospects);
    double chance = 0;
    for (int flush = 0; flush <= 1; flush++) {
        for (int knobs = 0; knobs <= 1; knobs++) {
            double odds = (flush ? flush_chance : 1 - flush_chance) *
                          (knobs ? knobs_chance : 1 - knobs_chance);
            if (odds != 0) {
                int points = flush * search->known.their_flush + knobs;
                chance += odds * chance_at_show(search, SUITS_COUNTED, ours, theirs + points);
            }
        }
    }
    return chance;
}

/* The mean of our chance over the scores of the crib, with our own hand added. */
static Py_NO_INLINE double chance_over_cribs(const Search *search, int ours, int theirs)
{
    const Race *race = &search->race;
    double chance = 0;
    ours += search->known.our_show;
    for (int index = 0; index < search->crib_size; index++) {
        int crib = search->crib_points[index];
        double ending = race->dealer ? chance_at_end(race, ours + crib, theirs)
                                     : chance_at_end(race, ours, theirs + crib);
        chance += search->crib_odds[index] * ending;
    }
    return chance;
}

/* Our chance when we have pegged `ours`, and they have `theirs` from the play and their hand. */
static inline double chance_at_show(Search *search, int prospects, int ours, int theirs)
{
    /* Only a damaged model gives points that are out of range. */
    ours &= OUR_SCORES - 1;
    theirs &= THEIR_SCORES - 1;
    if (!search->is_remembered[prospects][ours][theirs]) {
        double chance = prospects == SUITS_COUNTED
                            ? chance_over_cribs(search, ours, theirs)
                            : chance_over_suits(search, prospects, ours, theirs);
        search->remembered[prospects][ours][theirs] = chance;
        search->is_remembered[prospects][ours][theirs] = true;
    }
    return search->remembered[prospects][ours][theirs];
}

/* The value when all cards are played, so that only one candidate is left. The lead leaves out
 * our hand and the crib, which are the same on every line of play. */
static inline Value value_at_show(Search *search, const Position *position,
                                  const Candidate *candidate)
{
    const Knowledge *known = &search->known;
    int prospects = search->prospects[candidate->number];
    int ours = position->points[US];
    int theirs = position->points[THEM];
    int sure_points =
        show_points(search->model, (int)candidate->number, known->starter) + known->their_knobs;
    double mean_points = sure_points + knobs_chance_of(search, prospects) +
                         flush_chance_of(search, prospects) * known->their_flush;
    double chance;
    if (position->pegged_out) {
        chance = (position->pegged_out > 0) - search->race.baseline;
    } else {
        chance = chance_at_show(search, prospects, ours, theirs + sure_points);
    }
    return (Value){candidate->weight * chance, candidate->weight * (ours - theirs - mean_points)};
}

/* ---- The search ---- */

static Value their_turn(Search *search, const Position *position, const Candidate *candidates);

/* The value of our playing `rank`, and so keeping `rest`. */
static ALWAYS_INLINE Value we_play(Search *search, const Position *position, int rank, Ranks rest,
                                   const Candidate *candidates)
{
    bool is_last_card = !rest && !candidates->held;
    Position next = position_after(search, position, US, rank, is_last_card);
    next.our_cards = rest;
    return is_last_card ? value_at_show(search, &next, candidates)
                        : their_turn(search, &next, candidates);
}

/* Whether a value has the greater chance, or an equal chance and the greater lead. */
static inline bool is_better(Value value, Value other)
{
    double gain = value.chance - other.chance;
    return fabs(gain) > TIE * fabs(other.chance) ? gain > 0 : value.lead > other.lead;
}

static Value our_turn(Search *search, const Position *position, const Candidate *candidates)
{
    Choices choices;
    int size = list_choices(search, position, position->our_cards, &choices);
    if (size == 0) {
        Position next = position_after(search, position, US, GO, false);
        return their_turn(search, &next, candidates);
    }
    Value best = {0, 0};
    for (int index = 0; index < size; index++) {
        Value value =
            we_play(search, position, choices.ranks[index], choices.rests[index], candidates);
        if (index == 0 || is_better(value, best)) {
            best = value;
        }
    }
    return best;
}

/* The value of their playing a rank or saying GO. The candidates no longer hold the card. */
static ALWAYS_INLINE Value they_move(Search *search, const Position *position, int move,
                                     const Candidate *candidates)
{
    bool is_last_card = !position->our_cards && !candidates->held;
    Position next = position_after(search, position, THEM, move, is_last_card);
    return is_last_card ? value_at_show(search, &next, candidates)
                        : our_turn(search, &next, candidates);
}

static Value their_turn(Search *search, const Position *position, const Candidate *candidates)
{
    /* Most turns are near the end, where one candidate has no choice, and nothing need split. */
    if (!candidates->next && at_most_one(candidates->held)) {
        int rank = first_rank(candidates->held);
        if (rank < 0 || !fits(search, position, rank)) {
            return they_move(search, position, GO, candidates);
        }
        Candidate emptied = {.weight = candidates->weight, .number = candidates->number};
        return they_move(search, position, rank, &emptied);
    }

    Candidate *arena_top = search->arena_top;
    Split split = {0};
    split_candidates(search, position, candidates, &split);
    Value sum = {0, 0};
    for (int index = 0; index < split.size; index++) {
        int move = split.moves[index];
        Value value = they_move(search, position, move, split.lists[move]);
        sum.chance += value.chance;
        sum.lead += value.lead;
    }
    search->arena_top = arena_top; /* which frees the split's candidates */
    return sum;
}

/* ---- The candidates at our turn ---- */

/* A hand of theirs while it is being filled with unseen cards. */
typedef struct {
    int ranks[KEPT];
    int size;
    int ways;             /* to pick the unseen cards so far */
    bool has_unseen_jack; /* a jack that they have played is known to be knobs or not */
} PartHand;

/* Put a full hand at the head of a list, and note what suits may add to it. */
static Candidate *push_full_hand(Search *search, Candidate *list, const PartHand *hand)
{
    const int *ranks = hand->ranks;
    Ranks held = 0;
    bool all_differ = true;
    for (int index = 0; index < KEPT; index++) {
        int place = 0; /* in sorted order */
        for (int other = 0; other < KEPT; other++) {
            bool earlier_equal = other < index && ranks[other] == ranks[index];
            place += ranks[other] < ranks[index] || earlier_equal;
            all_differ &= !earlier_equal;
        }
        held |= (Ranks)(ranks[index] + 1) << RANK_BITS * place;
    }
    int number = hand_number(search->model, ranks[0], ranks[1], ranks[2], ranks[3]);
    search->prospects[number] =
        (all_differ ? MAYBE_FLUSH : 0) | (hand->has_unseen_jack ? MAYBE_KNOBS : 0);
    double weight = hand->ways * search->habits->keeps[number];
    return push_candidate(search, list, weight, (unsigned)number, held);
}

/* Add to a list each way to fill the hand with unseen ranks from `lowest` up. */
static Candidate *deal_candidates(Search *search, Candidate *list, const PartHand *hand, int lowest)
{
    if (hand->size == KEPT) {
        return push_full_hand(search, list, hand);
    }
    for (int rank = lowest; rank < RANKS; rank++) {
        int unseen = search->known.unseen[rank];
        PartHand longer = *hand;
        longer.has_unseen_jack |= rank == JACK;
        for (int taken = 1; taken <= unseen && longer.size < KEPT; taken++) {
            longer.ranks[longer.size++] = rank;
            longer.ways = longer.ways * (unseen - taken + 1) / taken; /* a binomial coefficient */
            list = deal_candidates(search, list, &longer, rank + 1);
        }
    }
    return list;
}

/* Every hand that has the cards that they have played, or NULL if those make no sense. */
static Candidate *first_candidates(Search *search)
{
    const Knowledge *known = &search->known;
    PartHand hand = {.ways = 1};
    for (int index = 0; index < known->played_size; index++) {
        int rank = known->played[index] % THEIRS;
        bool is_theirs = known->played[index] >= THEIRS;
        if (rank >= RANKS || (is_theirs && hand.size == KEPT)) {
            return NULL;
        }
        if (is_theirs) {
            hand.ranks[hand.size++] = rank;
        }
    }
    return deal_candidates(search, NULL, &hand, 0);
}

/* Take a rank from our cards. False if we could not have played it. */
static bool take_our_card(const Search *search, Position *position, int rank)
{
    Choices choices;
    int size = list_choices(search, position, position->our_cards, &choices);
    for (int index = 0; index < size; index++) {
        if (choices.ranks[index] == rank) {
            position->our_cards = choices.rests[index];
            return true;
        }
    }
    return false;
}

/* Follow the play from its start to our turn, since each card and go of theirs tells us something.
 * Give the candidates that are left, or NULL if the play could not have gone so. */
static Candidate *replay(Search *search, Position *position)
{
    const Knowledge *known = &search->known;
    Candidate *candidates = first_candidates(search);
    int side = search->race.dealer ? THEM : US;
    int followed = 0;
    /* The search counts points from now, so at the start of the play each side had fewer than 0. */
    position->points[US] = -known->pegged[US];
    position->points[THEM] = -known->pegged[THEM];
    while (candidates && position->our_cards) {
        /* Goes are not recorded. A side said go if the next card is not its own, or does not fit.
         * After the last card played, our lowest stands for the one that we are about to play. */
        bool caught_up = followed == known->played_size;
        int card = caught_up ? first_rank(position->our_cards) : known->played[followed];
        int owner = card >= THEIRS ? THEM : US;
        int rank = card % THEIRS;
        int move = side == owner && fits(search, position, rank) ? rank : GO;
        if (move != GO) {
            if (caught_up) {
                position->points[US] = 0; /* as they already are, unless `pegged` was wrong */
                position->points[THEM] = 0;
                return candidates;
            }
            followed++;
        }

        if (side == THEM) {
            Split split = {0};
            split_candidates(search, position, candidates, &split);
            candidates = split.lists[move];
        } else if (move != GO && !take_our_card(search, position, move)) {
            return NULL;
        }
        *position = position_after(search, position, side, move, false);
        position->pegged_out = 0;
        side = side == US ? THEM : US;
    }
    return NULL;
}

/* Keep the heavy candidates, and an evenly spaced sample of the light ones, each of which then
 * stands for `light_weight`. Give the new list, and put its weight in `kept_weight`. */
static Candidate *thin_candidates(Search *search, Candidate *candidates, double *kept_weight)
{
    /* The twin goes through the hands in the order of their numbers. */
    Candidate *sorted[HANDS] = {0};
    for (Candidate *candidate = candidates; candidate; candidate = candidate->next) {
        sorted[candidate->number] = candidate;
    }
    int size = 0;
    double total = 0;
    for (int number = 0; number < HANDS; number++) {
        if (sorted[number]) {
            total += sorted[number]->weight;
            sorted[size++] = sorted[number];
        }
    }

    double light_weight = search->known.light_share * total;
    double owed = light_weight / 2; /* the weight passed over since the last sample */
    Candidate *kept = NULL;
    *kept_weight = 0;
    for (int index = 0; index < size; index++) {
        Candidate *candidate = sorted[index];
        if (candidate->weight < light_weight) {
            owed += candidate->weight;
            if (owed < light_weight) {
                continue;
            }
            owed -= light_weight;
            candidate->weight = light_weight;
        }
        *kept_weight += candidate->weight;
        candidate->next = kept;
        kept = candidate;
    }
    search->light_weight = light_weight;
    return kept;
}

/* ---- The call from Python ---- */

/* List in the search the scores that the crib may have, and give their mean. */
static double list_cribs(Search *search)
{
    const Knowledge *known = &search->known;
    double chances[CRIBS];
    crib_chances(search->model, search->habits, known->thrown[0], known->thrown[1], known->starter,
                 known->unseen, known->knobs_chance, chances);
    double mean = 0;
    search->crib_size = 0;
    for (int flush = 0; flush <= 1; flush++) {
        double share = flush ? known->crib_flush_chance : 1 - known->crib_flush_chance;
        int extra = known->crib_knobs + flush * known->crib_flush;
        for (int points = 0; points < CRIBS; points++) {
            double odds = share * chances[points];
            if (odds != 0) {
                search->crib_points[search->crib_size] = points + extra;
                search->crib_odds[search->crib_size] = odds;
                search->crib_size++;
                mean += (points + extra) * odds;
            }
        }
    }
    return mean;
}

/* Fill `values` for each rank that we can play, lowest first. Give how many there are, which is 0
 * if the play could not have reached our turn. */
static int search_plays(Search *search, Value values[KEPT])
{
    /* The large arrays are written before they are read, and clearing them would take time. */
    memset(search->is_remembered, 0, sizeof search->is_remembered);
    search->arena_top = search->arena;
    search->light_weight = 0; /* the replay samples nothing */
    double crib_mean = list_cribs(search);
    double shown_lead = search->known.our_show + (search->race.dealer ? crib_mean : -crib_mean);

    Position position = {0};
    for (int index = KEPT - 1; index >= 0; index--) {
        position.our_cards = with_first(position.our_cards, search->known.kept[index]);
    }
    double weight;
    Candidate *candidates = thin_candidates(search, replay(search, &position), &weight);
    if (!candidates) {
        return 0;
    }

    Choices choices;
    int size = list_choices(search, &position, position.our_cards, &choices);
    for (int index = 0; index < size; index++) {
        Value sum =
            we_play(search, &position, choices.ranks[index], choices.rests[index], candidates);
        values[index].chance = sum.chance / weight;
        values[index].lead = sum.lead / weight + shown_lead;
    }
    return size;
}

/* Fill `known` from Python's tuple, which must outlive it. False, with an error set, on failure. */
static bool read_knowledge(PyObject *tuple, Knowledge *known)
{
    Py_ssize_t kept_size;
    Py_ssize_t thrown_size;
    Py_ssize_t unseen_size;
    if (!PyArg_ParseTuple(tuple, "y#y#by#y#bbbbbdbdbdd", &known->kept, &kept_size, &known->thrown,
                          &thrown_size, &known->starter, &known->played, &known->played_size,
                          &known->unseen, &unseen_size, &known->pegged[US], &known->pegged[THEM],
                          &known->our_show, &known->crib_knobs, &known->their_knobs,
                          &known->knobs_chance, &known->their_flush, &known->their_flush_chance,
                          &known->crib_flush, &known->crib_flush_chance, &known->light_share)) {
        return false;
    }
    return require(kept_size == KEPT && all_below(known->kept, KEPT, RANKS)) &&
           require(thrown_size == THROWN && all_below(known->thrown, THROWN, RANKS)) &&
           require(known->starter < RANKS) && require(known->played_size < PLAYED_CARDS) &&
           require(all_below(known->played, known->played_size, THEIRS + RANKS)) &&
           require(unseen_size == RANKS && all_below(known->unseen, RANKS, SUITS + 1));
}

static bool read_arguments(PyObject *args, Search *search)
{
    PyObject *packed;
    PyObject *habits;
    PyObject *race;
    PyObject *known;
    if (!PyArg_ParseTuple(args, "SSO!O!", &packed, &habits, &PyTuple_Type, &race, &PyTuple_Type,
                          &known)) {
        return false;
    }
    search->model = read_model(packed);
    search->habits = read_habits(habits);
    return search->model && search->habits && read_race(race, &search->race) &&
           read_knowledge(known, &search->known);
}

PyObject *weigh_plays(PyObject *Py_UNUSED(module), PyObject *args)
{
    Search *search = PyMem_Malloc(sizeof *search); /* too large for some threads' stacks */
    if (!search) {
        return PyErr_NoMemory();
    }
    if (!read_arguments(args, search)) {
        PyMem_Free(search);
        return NULL;
    }

    Value values[KEPT];
    PyThreadState *thread = PyEval_SaveThread(); /* other threads may run meanwhile */
    int size = search_plays(search, values);
    PyEval_RestoreThread(thread);
    PyMem_Free(search);
    return require(size > 0) ? list_of_values(values, size) : NULL;
}
