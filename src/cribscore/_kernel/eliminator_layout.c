/* Every position of an Eliminator deal, and every take from it with its points.
 *
 * A full deal has some 9,600 positions with up to 35 takes each. To score those quickly, a take is
 * put together from two halves: what it does to the first two rows, and to the last two. There
 * are few different halves, so each is worked out once. */
#include "eliminator.h"

enum {
    HALF_ROWS = ROWS / 2,
    NO_STARTER = CARDS, /* what an empty row offers */
    /* Two rows give up 0 cards in one way, 1 card in two ways, and so on up to 4. */
    MOST_HALVES = (HAND_SIZE + 1) * (HAND_SIZE + 2) / 2,
};

/* What a take does to two of the rows. For a whole take, the two halves' offsets are added, and so
 * are their steps. Their marks are joined with AND. */
typedef struct {
    uint32_t ranks_offset; /* where the hand's line in `by_ranks` begins */
    Take step;             /* times GAINS */
    uint8_t marks;
    uint8_t size;                /* the cards taken */
    uint8_t starters[HALF_ROWS]; /* the card that is left on top of each row */
    uint8_t starter_ranks[HALF_ROWS];
} Half;

/* The halves that two rows of certain lengths allow, in order of size. */
typedef struct {
    Half halves[MOST_HALVES];
    uint8_t size_starts[HAND_SIZE + 2]; /* where each size begins, and last where they all end */
} HalfList;

/* A list for each pair of lengths. */
typedef struct {
    HalfList front[LENGTHS][LENGTHS];
    HalfList back[LENGTHS][LENGTHS];
} HalfLists;

/* The half that takes `taken` cards from the two rows that begin with `first_row`. */
static inline Half make_half(const DealtRows *deal, int first_row, const int lengths[HALF_ROWS],
                             const int taken[HALF_ROWS])
{
    bool is_front = first_row == 0;
    /* The last row's length is no digit of the slot. */
    int step = is_front ? (taken[0] * LENGTHS + taken[1]) * LENGTHS : taken[0];
    Half half = {
        .step = (Take)(step * GAINS),
        .marks = UINT8_MAX,
        .size = (uint8_t)(taken[0] + taken[1]),
    };
    uint32_t digits = 0;
    for (int row = 0; row < HALF_ROWS; row++) {
        const uint8_t *cards = deal->rows[first_row + row];
        int left = lengths[row] - taken[row];
        half.starters[row] = left > 0 ? cards[left - 1] : NO_STARTER;
        half.starter_ranks[row] = half.starters[row] / SUITS;
        for (int place = left; place < lengths[row]; place++) {
            digits = digits * RANKS + cards[place] / SUITS;
            half.marks &= deal->marks[cards[place]];
        }
    }
    if (is_front) {
        for (int size = half.size; size < HAND_SIZE; size++) {
            digits *= RANKS; /* to leave room for the back half's digits */
        }
    }
    half.ranks_offset = digits * RANKS_LINE;
    return half;
}

static void list_halves(const DealtRows *deal, int first_row, const int lengths[HALF_ROWS],
                        HalfList *list)
{
    int listed = 0;
    for (int size = 0; size <= HAND_SIZE; size++) {
        list->size_starts[size] = (uint8_t)listed;
        int fewest = Py_MAX(size - lengths[1], 0);
        int most = Py_MIN(size, lengths[0]);
        for (int from_first = fewest; from_first <= most; from_first++) {
            int taken[HALF_ROWS] = {from_first, size - from_first};
            assert(listed < MOST_HALVES);
            list->halves[listed++] = make_half(deal, first_row, lengths, taken);
        }
    }
    list->size_starts[HAND_SIZE + 1] = (uint8_t)listed;
}

static void list_all_halves(const DealtRows *deal, int first_row, HalfList lists[LENGTHS][LENGTHS])
{
    for (int first = 0; first <= deal->lengths[first_row]; first++) {
        for (int second = 0; second <= deal->lengths[first_row + 1]; second++) {
            int lengths[HALF_ROWS] = {first, second};
            list_halves(deal, first_row, lengths, &lists[first][second]);
        }
    }
}

/* A hand's lines in the two tables of points. */
typedef struct {
    const uint8_t *by_rank; /* by the starter's rank */
    const uint8_t *by_card; /* by the starter */
} HandPoints;

/* The points with the better of the two starters that a half leaves on offer. */
static inline unsigned best_points(HandPoints hand, const Half *half)
{
    unsigned first = hand.by_rank[half->starter_ranks[0]] + hand.by_card[half->starters[0]];
    unsigned second = hand.by_rank[half->starter_ranks[1]] + hand.by_card[half->starters[1]];
    return Py_MAX(first, second);
}

/* In the last turn the starter is drawn from the cards that have left the table, so only the worst
 * of them is sure. Give its points, and note the sum over all of them in the node. */
static unsigned last_turn_points(const DealtRows *deal, HandPoints hand, Node *node)
{
    bool in_hand[CARDS] = {false};
    for (int row = 0; row < ROWS; row++) {
        unsigned length = node->lengths >> 8 * row & 0xFF;
        for (unsigned place = 0; place < length; place++) {
            in_hand[deal->rows[row][place]] = true;
        }
    }
    unsigned worst = GAINS - 1;
    for (int card = 0; card < CARDS; card++) {
        if (!in_hand[card]) {
            unsigned points = hand.by_rank[card / SUITS] + hand.by_card[card];
            worst = Py_MIN(worst, points);
            node->last_turn_sum += (uint16_t)points;
        }
    }
    return worst;
}

/* Where the next node and take go, and the most points so far at the level being listed. */
typedef struct {
    Node *node;
    Take *take;
    unsigned most_points;
} Cursor;

/* Write the takes of the cursor's node: each front half with each back half that makes a hand. */
static ALWAYS_INLINE void list_takes(const DealtRows *deal, const HalfList *fronts,
                                     const HalfList *backs, bool is_last_turn, Cursor *cursor)
{
    for (int index = 0; index < fronts->size_starts[HAND_SIZE + 1]; index++) {
        const Half front = fronts->halves[index];
        int back_size = HAND_SIZE - front.size;
        const Half *back = backs->halves + backs->size_starts[back_size];
        const Half *end = backs->halves + backs->size_starts[back_size + 1];
        for (; back < end; back++) {
            HandPoints hand = {
                .by_rank = deal->by_ranks + front.ranks_offset + back->ranks_offset,
                .by_card = deal->by_marks + (front.marks & back->marks) * MARKS_LINE,
            };
            unsigned points;
            if (is_last_turn) {
                points = last_turn_points(deal, hand, cursor->node);
            } else {
                unsigned with_front = best_points(hand, &front);
                unsigned with_back = best_points(hand, back);
                /* The remainder keeps the step intact even if the tables are damaged. */
                points = Py_MAX(with_front, with_back) % GAINS;
            }
            cursor->most_points = Py_MAX(cursor->most_points, points);
            *cursor->take++ = (Take)(front.step + back->step + points);
        }
    }
    *cursor->take++ = END_OF_TAKES;
}

/* Write the nodes of one level with their takes, and give the cursor that follows them. */
static Cursor list_level(const DealtRows *deal, const HalfLists *lists, int level, Layout *layout,
                         Cursor cursor)
{
    cursor.most_points = 0;
    for (int first = 0; first <= deal->lengths[0]; first++) {
        for (int second = 0; second <= deal->lengths[1]; second++) {
            int in_back = HAND_SIZE * level - first - second;
            int fewest = Py_MAX(in_back - deal->lengths[3], 0);
            int most = Py_MIN(in_back, deal->lengths[2]);
            for (int third = fewest; third <= most; third++) {
                int fourth = in_back - third;
                assert(cursor.node < layout->nodes + MOST_NODES);
                assert(cursor.take + MOST_TAKES_OF_A_NODE < layout->takes + MOST_TAKES);
                *cursor.node = (Node){
                    .first_take = (uint32_t)(cursor.take - layout->takes),
                    .lengths = (Lengths)(first | second << 8 | third << 16 | fourth << 24),
                    .slot = (uint16_t)((first * LENGTHS + second) * LENGTHS + third),
                };
                list_takes(deal, &lists->front[first][second], &lists->back[third][fourth],
                           level == 1, &cursor);
                cursor.node++;
            }
        }
    }
    return cursor;
}

/* Fill a layout. False if there is no memory. */
bool lay_out(const DealtRows *deal, Layout *layout)
{
    HalfLists *lists = PyMem_RawMalloc(sizeof *lists); /* too large for some threads' stacks */
    if (!lists) {
        return false;
    }
    list_all_halves(deal, 0, lists->front);
    list_all_halves(deal, HALF_ROWS, lists->back);

    Cursor cursor = {.node = layout->nodes, .take = layout->takes};
    layout->most_points[0] = 0;
    layout->level_starts[0] = 0;
    layout->level_starts[1] = 0;
    for (int level = 1; level < LEVELS; level++) {
        cursor = list_level(deal, lists, level, layout, cursor);
        layout->most_points[level] = (uint8_t)cursor.most_points;
        layout->level_starts[level + 1] = (int)(cursor.node - layout->nodes);
    }
    PyMem_RawFree(lists);
    return true;
}
