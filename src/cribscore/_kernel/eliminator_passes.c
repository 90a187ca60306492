/* The Eliminator solver's three passes. Each works up a layout from the last turn, so that every
 * take leads to a position that is already solved. */
#include "eliminator.h"

/* This goes before a loop over lanes, which is meant for vector instructions. Left alone, GCC
 * unrolls such a loop whole, and then uses none. */
#if defined(__GNUC__) && !defined(__clang__)
#define VECTOR_LOOP _Pragma("GCC unroll 4")
#else
#define VECTOR_LOOP
#endif

static inline const Take *takes_of(const Layout *layout, const Node *node)
{
    return layout->takes + node->first_take;
}

static inline int points_of(Take take)
{
    return take % GAINS;
}

static inline size_t slot_after(const Node *node, Take take)
{
    return (size_t)node->slot - take / GAINS;
}

/* Whether none of a node's rows is longer than in `here`. All four are compared at once: each byte
 * gets its top bit set, and loses it in the subtraction only if the node's row is longer.
 * With two rows, 0x8382 - 0x0203 = 0x817F shows that 3 is more than 2. */
static inline bool can_reach(Lengths here, const Node *node)
{
    const Lengths top_bits = 0x80808080u;
    return (((here | top_bits) - node->lengths) & top_bits) == top_bits;
}

/* ---- Margins: the lead that each seat can expect when all play for the greatest lead ---- */

/* The last turn's points are a mean over this many starters. Leads are kept whole by counting a
 * point as STARTERS for each opponent. */
enum {
    STARTERS = CARDS - HAND_SIZE
};

/* The take that leaves the mover the greatest lead. Among equals it is the lowest, which is the
 * twin's first. `leads` are the mover's, by slot, one level down. */
static inline Take best_take(const Layout *layout, const Node *node, const int32_t *leads,
                             int point_value)
{
    /* A key has the lead above its low 16 bits and the inverted take in them. One maximum then
     * finds both, with no branch to mispredict. */
    int64_t best_key = INT64_MIN;
    for (const Take *take = takes_of(layout, node); *take != END_OF_TAKES; take++) {
        int64_t lead = leads[slot_after(node, *take)] + points_of(*take) * point_value;
        int64_t key = lead * (UINT16_MAX + 1) + UINT16_MAX - *take;
        best_key = Py_MAX(best_key, key);
    }
    return (Take)(UINT16_MAX - (uint16_t)best_key);
}

/* `leads` gets a block of POSITIONS for each seat, and then one for the position after the best
 * take. Seat 0 is the one that would move at level 0. */
void find_margins(const Layout *layout, int players, int32_t *leads)
{
    int opponents = Py_MAX(players - 1, 1);
    int32_t *follows = leads + players * POSITIONS;
    for (int level = 1; level < LEVELS; level++) {
        int mover = level % players;
        int level_below = (level - 1) * SLOTS;
        const int32_t *movers_leads = leads + mover * POSITIONS + level_below;
        const Node *end = first_node(layout, level + 1);
        for (const Node *node = first_node(layout, level); node < end; node++) {
            Take take = best_take(layout, node, movers_leads, STARTERS * opponents);
            int position = level * SLOTS + node->slot;
            int next = level_below + (int)slot_after(node, take);
            int gain = level > 1 ? points_of(take) * STARTERS : node->last_turn_sum;
            for (int seat = 0; seat < players; seat++) {
                int32_t *seats_leads = leads + seat * POSITIONS;
                seats_leads[position] =
                    seats_leads[next] + (seat == mover ? gain * opponents : -gain);
            }
            follows[position] = next;
        }
    }
}

/* The other two passes solve only what can be reached from the position `here`, and stop at the
 * level below it. Their results have room for two levels, an even one and an odd one. */

static inline size_t first_kept_slot(int level)
{
    return (size_t)(level % 2) * SLOTS;
}

/* ---- Sure points: what a player can score by a certain turn, however the opponent blocks ---- */

/* Fill a node's lanes from those one level down. `is_own` has all bits set in the lanes whose
 * player moves now and takes the most. In the others the opponent moves, and leaves the least. */
static inline void solve_sure(const Layout *layout, const Node *node, const int16_t *below,
                              const int16_t is_own[HORIZONS], int16_t sure[HORIZONS])
{
    int16_t most[HORIZONS] = {0};
    int16_t least[HORIZONS];
    VECTOR_LOOP
    for (size_t lane = 0; lane < HORIZONS; lane++) {
        least[lane] = INT16_MAX;
    }
    for (const Take *take = takes_of(layout, node); *take != END_OF_TAKES; take++) {
        const int16_t *next = below + slot_after(node, *take) * HORIZONS;
        int16_t points = (int16_t)points_of(*take);
        VECTOR_LOOP
        for (size_t lane = 0; lane < HORIZONS; lane++) {
            int16_t later = next[lane];
            int16_t total = (int16_t)(later + points);
            most[lane] = Py_MAX(most[lane], total);
            least[lane] = Py_MIN(least[lane], later);
        }
    }
    VECTOR_LOOP
    for (size_t lane = 0; lane < HORIZONS; lane++) {
        sure[lane] = (most[lane] & is_own[lane]) | (least[lane] & ~is_own[lane]);
    }
}

/* Each position in `values` has a lane for each horizon, which is the level of the player's last
 * turn that counts. */
void find_sure(const Layout *layout, Lengths here, int top_level, int players, int16_t *values)
{
    for (int level = 1; level < top_level; level++) {
        int16_t is_own[HORIZONS];
        for (int horizon = 0; horizon < HORIZONS; horizon++) {
            is_own[horizon] = horizon <= level && (level - horizon) % players == 0 ? -1 : 0;
        }
        const int16_t *below = values + first_kept_slot(level - 1) * HORIZONS;
        int16_t *solved = values + first_kept_slot(level) * HORIZONS;
        const Node *end = first_node(layout, level + 1);
        for (const Node *node = first_node(layout, level); node < end; node++) {
            if (can_reach(here, node)) {
                solve_sure(layout, node, below, is_own, solved + node->slot * HORIZONS);
            }
        }
    }
}

/* ---- Sure wins: the needs with which a player is sure to go out before the opponent ----
 *
 * Whoever wins with some need wins with a smaller one too. So the winning needs are known by their
 * edge: a byte for each need of the opponent, from 1, with the greatest need that the player can
 * meet. GAINS zeros come before each edge, for the opponent who has already gone out. */

/* With `memcpy`, GCC would keep the lanes in memory and not in registers. */
static inline void copy_lanes(uint8_t *edge, const uint8_t lanes[EDGE_LANES])
{
    VECTOR_LOOP
    for (size_t lane = 0; lane < EDGE_LANES; lane++) {
        edge[lane] = lanes[lane];
    }
}

/* Fill EDGE_LANES bytes of a node's edge when the player moves, and needs only one take to work.
 * `below` points to the same bytes of the first edge one level down. */
static inline void solve_own_turn(const Layout *layout, const Node *node, const uint8_t *below,
                                  size_t edge_size, uint8_t *edge)
{
    uint8_t most[EDGE_LANES] = {0};
    for (const Take *take = takes_of(layout, node); *take != END_OF_TAKES; take++) {
        const uint8_t *next = below + slot_after(node, *take) * edge_size;
        uint8_t points = (uint8_t)points_of(*take);
        VECTOR_LOOP
        for (size_t lane = 0; lane < EDGE_LANES; lane++) {
            uint8_t need = (uint8_t)(next[lane] + points);
            most[lane] = Py_MAX(most[lane], need);
        }
    }
    copy_lanes(edge, most);
}

/* The same when the opponent moves. The player must meet every take, and each lowers the
 * opponent's need by its points. */
static inline void solve_opponents_turn(const Layout *layout, const Node *node,
                                        const uint8_t *below, size_t edge_size, uint8_t *edge)
{
    uint8_t least[EDGE_LANES];
    VECTOR_LOOP
    for (size_t lane = 0; lane < EDGE_LANES; lane++) {
        least[lane] = UINT8_MAX;
    }
    for (const Take *take = takes_of(layout, node); *take != END_OF_TAKES; take++) {
        const uint8_t *next = below + slot_after(node, *take) * edge_size - points_of(*take);
        VECTOR_LOOP
        for (size_t lane = 0; lane < EDGE_LANES; lane++) {
            least[lane] = Py_MIN(least[lane], next[lane]);
        }
    }
    copy_lanes(edge, least);
}

static_assert(LEVELS / 2 * (GAINS - 1) <= UINT8_MAX,
              "the points of a player's turns fit in a byte");

/* `edges` has `edge_size` bytes for each position. The player's last turn is at `last_level`. */
void find_wins(const Layout *layout, Lengths here, int top_level, int last_level, size_t edge_size,
               uint8_t *edges)
{
    assert(edge_size % EDGE_LANES == GAINS);
    for (int level = last_level; level < top_level; level++) {
        bool is_own_turn = (level - last_level) % 2 == 0;
        const uint8_t *below = edges + first_kept_slot(level - 1) * edge_size;
        uint8_t *solved = edges + first_kept_slot(level) * edge_size;
        const Node *end = first_node(layout, level + 1);
        for (const Node *node = first_node(layout, level); node < end; node++) {
            if (!can_reach(here, node)) {
                continue;
            }
            uint8_t *edge = solved + node->slot * edge_size;
            for (size_t offset = GAINS; offset < edge_size; offset += EDGE_LANES) {
                if (is_own_turn) {
                    solve_own_turn(layout, node, below + offset, edge_size, edge + offset);
                } else {
                    solve_opponents_turn(layout, node, below + offset, edge_size, edge + offset);
                }
            }
        }
    }
}
