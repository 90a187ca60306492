/* Summing the points for ranks over every way to fill up five cards from a pool of unseen ones.
 *
 * Fifteens, pairs and runs depend only on the ranks. So the sum is that of two rows multiplied
 * item by item, each with an item for each set of ranks that could be drawn: the ways to draw it,
 * and the points that the five cards then make. For two cards the sets are AA, A2, ..., AK, 22, and
 * so on to KK. Other sizes have the same order.
 *
 * The twin, `Pool.rank_sum` in pool.py, gets the same whole number by another method, which suits
 * Python better. tests/kernel/test_odds.py holds the two together. */
#include "scoring.h"

/* By size, how many sets of ranks there are. Five of a kind is one, with no way to draw it. */
static const int SETS[MOST_COUNTED + 1] = {1, 13, 91, 455, 1820, 6188};

/* By size, where its sets begin in `Pool.ways`. */
static const int FIRST_SET[MOST_COUNTED + 1] = {0, 1, 14, 105, 560, 2380};
static_assert(2380 + 6188 == SETS_OF_ALL_SIZES, "the last size ends the array");

/* ---- The ways ---- */

/* Fill the ways to draw each set of `size` ranks, from those for the smaller sizes.
 *
 * A set is some cards of its lowest rank, and a smaller set of higher ranks. The sets of three that
 * begin with one 5 are a 5 with 66, 67, ..., KK, and those are the end of the row for two cards.
 * `begins[size][rank]` notes where each such end begins. */
static void count_ways(Pool *pool, int size, int begins[MOST_COUNTED + 1][RANKS + 1])
{
    int next = FIRST_SET[size];
    for (int rank = 0; rank < RANKS; rank++) {
        begins[size][rank] = next;
        for (int repeats = size; repeats > 0; repeats--) {
            int16_t picks = (int16_t)combinations(pool->by_rank[rank], repeats);
            int rest = size - repeats;
            int first = begins[rest][rank + 1];
            int count = FIRST_SET[rest] + SETS[rest] - first;
            const int16_t *higher = pool->ways + first;
            int16_t *ways = pool->ways + next;
            for (int set = 0; set < count; set++) {
                ways[set] = (int16_t)(picks * higher[set]); /* at most 4 * 4 * 4 * 4 * 4 */
            }
            next += count;
        }
    }
    begins[size][RANKS] = next;
    assert(next == FIRST_SET[size] + SETS[size]);
}

/* Make the pool of these cards, from which up to `most_drawn` will be drawn at once. */
void fill_pool(Pool *pool, CardSet cards, int most_drawn)
{
    pool->cards = cards;
    pool->size = count_cards(cards);
    for (int rank = 0; rank < RANKS; rank++) {
        pool->by_rank[rank] = count_rank(cards, rank);
    }
    int begins[MOST_COUNTED + 1][RANKS + 1] = {{0}};
    pool->ways[0] = 1; /* to draw nothing */
    for (int size = 1; size <= most_drawn; size++) {
        count_ways(pool, size, begins);
    }
}

/* The ways to draw each set of `size` ranks. */
const int16_t *ways_to_draw(const Pool *pool, int size)
{
    return pool->ways + FIRST_SET[size];
}

/* ---- The points ---- */

/* The points for five ranks. Five of a kind gets 0. */
static int points_of_ranks(const Twin *self, const int ranks[MOST_COUNTED])
{
    int cards[MOST_COUNTED];
    int used[RANKS] = {0};
    for (int place = 0; place < MOST_COUNTED; place++) {
        int rank = ranks[place];
        if (used[rank] == SUITS) {
            return 0;
        }
        cards[place] = SUITS * rank + used[rank];
        used[rank]++;
    }
    return rank_points_of_five(self, cards);
}

/* Write the points for each way to go on from `size` ranks with ranks from `lowest` up. Returns
 * where the next item goes. */
static int16_t *write_points(const Twin *self, int ranks[MOST_COUNTED], int size, int lowest,
                             int16_t *next)
{
    if (size == MOST_COUNTED) {
        *next = (int16_t)points_of_ranks(self, ranks);
        return next + 1;
    }
    for (int rank = lowest; rank < RANKS; rank++) {
        ranks[size] = rank;
        next = write_points(self, ranks, size + 1, rank, next);
    }
    return next;
}

/* The points that up to four distinct cards make with each set of ranks that fills them up to five.
 * A row is written when it is first needed. The GIL guards the rows. */
const int16_t *points_when_filled(const Twin *self, const int *cards, int count)
{
    /* One row for no cards, 13 for one card, 91 for two, and so on. */
    static int16_t rows[1 * 6188 + 13 * 1820 + 91 * 455 + 455 * 91 + 1820 * 13];
    static bool is_written[1 + 13 + 91 + 455 + 1820];
    assert(count < MOST_COUNTED);

    /* Each set of ranks has its own number in the combinatorial number system. AA, A2, 22, A3 and
     * 23 are 0 to 4. */
    int sorted[MOST_COUNTED];
    sort_cards(cards, count, sorted);
    int ranks[MOST_COUNTED];
    int number = 0;
    int16_t *row = rows;
    for (int place = 0; place < count; place++) {
        ranks[place] = rank_of(sorted[place]);
        number += combinations(ranks[place] + place, place + 1);
        row += SETS[place] * SETS[MOST_COUNTED - place]; /* past the rows for fewer cards */
    }
    row += number * SETS[MOST_COUNTED - count];

    if (!is_written[FIRST_SET[count] + number]) {
        write_points(self, ranks, count, 0, row);
        is_written[FIRST_SET[count] + number] = true;
    }
    return row;
}

/* ---- Their sum ---- */

/* The points for fifteens, pairs and runs, summed over the ways to fill distinct cards up to five.
 * No five cards make 32 points, and there are 2,598,960 ways at most, so 32 bits hold the sum. */
int32_t sum_rank_points(const Twin *self, const Pool *pool, const int *cards, int count)
{
    if (count == MOST_COUNTED) {
        return rank_points_of_five(self, cards);
    }
    int need = MOST_COUNTED - count;
    const int16_t *ways = ways_to_draw(pool, need);
    const int16_t *points = points_when_filled(self, cards, count);
    int32_t sum = 0;
    for (int set = 0; set < SETS[need]; set++) {
        sum += ways[set] * points[set];
    }
    return sum;
}
