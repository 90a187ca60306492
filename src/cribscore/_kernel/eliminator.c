/* The passes of the Eliminator solver. Their twins are in eliminator/_solver/.
 *
 * A position is its level (the turns left) times SLOTS, plus a slot: the first three rows' lengths
 * as digits. A take leads one level down, and lowers the slot by its step. Each pass lasts a few
 * milliseconds at most, without the GIL, and writes only to its own result. */
#include "kernel.h"

enum { ROWS = 4, HAND = 4, SUITS = 4, RANKS = 13, CARDS = 52, SPLITS = 35, LENGTHS = 14 };
enum { LEVELS = 14, SLOTS = LENGTHS * LENGTHS * LENGTHS, POSITIONS = LEVELS * SLOTS };
enum { GAINS = 32, HORIZONS = 16, LANES = 32, WIDEST = 256, END = 0xFFFF };
#define NAME "cribscore.eliminator.layout"
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

typedef struct {
    uint32_t first; /* of its takes, which run up to an END: with a count, GCC makes slower loops */
    uint16_t slot;
    uint16_t sum; /* in turn 13, the points summed over all starters */
    uint32_t lengths; /* a byte for each row */
} Node;

typedef struct {
    int levels[LEVELS + 1]; /* where each level's nodes begin */
    Node nodes[POSITIONS / HAND];
    uint16_t takes[POSITIONS / HAND * (SPLITS + 1)]; /* step * GAINS + points */
} Layout;

typedef struct { const uint8_t *marks, *by_ranks, *by_marks; } Tables;

/* What a take does to two of the rows. Adding both halves' `ranks` gives the hand's line in
 * `by_ranks`, and the AND of their `marks` its line in `by_marks`. */
typedef struct {
    uint32_t ranks;
    uint16_t step;
    uint8_t marks, size, top[2], top_rank[2]; /* an empty row offers CARDS, a column of zeros */
} Half;

typedef struct { Half halves[15]; uint8_t first[HAND + 2]; } Halves; /* `first` of each size */

static void list_halves(Halves *list, const uint8_t **rows, const int lengths[2], int front, Tables tables)
{
    Half *half = list->halves;
    for (int size = 0; size <= HAND; size++) {
        for (int i = MAX(size - lengths[1], 0); i <= MIN(size, lengths[0]); i++, half++) {
            int counts[2] = {i, size - i}, step = front ? (i * LENGTHS + size - i) * LENGTHS : i;
            *half = (Half){0, (uint16_t)(step * GAINS), UINT8_MAX, (uint8_t)size, {0}, {0}};
            for (int r = 0; r < 2; r++) {
                int left = lengths[r] - counts[r];
                half->top[r] = left ? rows[r][left - 1] : CARDS, half->top_rank[r] = half->top[r] / SUITS;
                for (; left < lengths[r]; left++)
                    half->ranks = half->ranks * RANKS + rows[r][left] / SUITS, half->marks &= tables.marks[rows[r][left]];
            }
            for (int n = size; front && n < HAND; n++)
                half->ranks *= RANKS;
            half->ranks *= RANKS + 1;
        }
        list->first[0] = 0, list->first[size + 1] = (uint8_t)(half - list->halves);
    }
}

static void lay_out(Layout *layout, const uint8_t **rows, Py_ssize_t *sizes, Tables tables,
                    uint8_t *most)
{
    Halves lists[2][LENGTHS][LENGTHS];
    for (int r = 0; r < ROWS; r += 2)
        for (int a = 0; a <= sizes[r]; a++) for (int b = 0; b <= sizes[r + 1]; b++)
            list_halves(&lists[r / 2][a][b], rows + r, (int[]){a, b}, !r, tables);
    Node *node = layout->nodes;
    uint16_t *take = layout->takes;
    for (int level = 1; level < LEVELS; level++) {
        unsigned highest = 0;
        layout->levels[level] = (int)(node - layout->nodes);
        for (int a = 0; a <= sizes[0]; a++) for (int b = 0; b <= sizes[1]; b++)
        for (int c = 0, d = HAND * level - a - b; c <= sizes[2] && d >= 0; c++, d--) {
            if (d > sizes[3])
                continue;
            *node = (Node){(uint32_t)(take - layout->takes), (uint16_t)((a * LENGTHS + b) * LENGTHS + c),
                           0, (uint32_t)(a << 24 | b << 16 | c << 8 | d)};
            const Halves *front = &lists[0][a][b], *back = &lists[1][c][d];
            for (const Half *x = front->halves; x < front->halves + front->first[HAND + 1]; x++) {
                const Half one = *x, *end = back->halves + back->first[HAND - one.size + 1];
                for (const Half *y = back->halves + back->first[HAND - one.size]; y < end; y++) {
                    const uint8_t *ranks = tables.by_ranks + one.ranks + y->ranks;
                    const uint8_t *suits = tables.by_marks + (one.marks & y->marks) * (CARDS + 1);
#define POINTS(half, r) (unsigned)(ranks[(half).top_rank[r]] + suits[(half).top[r]])
                    unsigned p = POINTS(one, 0), q = POINTS(one, 1), r = POINTS(*y, 0), s = POINTS(*y, 1);
                    p = MAX(p, q), r = MAX(r, s), p = MAX(p, r) % GAINS;
                    if (level == 1) { /* any other card may be the starter, and the worst is sure */
                        p = GAINS - 1;
                        for (int card = 0; card < CARDS; card++)
                            if (!(memchr(rows[0], card, a) || memchr(rows[1], card, b) ||
                                  memchr(rows[2], card, c) || memchr(rows[3], card, d)))
                                q = ranks[card / SUITS] + suits[card], p = MIN(p, q), node->sum += (uint16_t)q;
                    }
                    highest = MAX(highest, p);
                    *take++ = (uint16_t)(one.step + y->step + p);
                }
            }
            *take++ = END, node++;
        }
        most[level] = (uint8_t)highest;
    }
    layout->levels[LEVELS] = (int)(node - layout->nodes);
}

#define EACH_NODE(level) \
    for (const Node *node = layout->nodes + layout->levels[level]; \
         node < layout->nodes + layout->levels[(level) + 1]; node++)
#define EACH_TAKE \
    for (const uint16_t *take = layout->takes + node->first; *take != END; take++)
#define NEXT(take) ((size_t)node->slot - (take) / GAINS)
#if defined(__GNUC__) && !defined(__clang__) /* GCC would unroll it whole, and then use no vectors */
#define EACH_LANE(count) _Pragma("GCC unroll 4") for (size_t n = 0; n < (count); n++)
#else
#define EACH_LANE(count) for (size_t n = 0; n < (count); n++)
#endif
/* No row is longer than it is in `here`: a byte that had to borrow would lose its top bit. */
#define WITHIN(here) (((((here) | 0x80808080u) - node->lengths) & 0x80808080u) == 0x80808080u)

static void find_margins(const Layout *layout, int players, int32_t *leads)
{
    const int starters = CARDS - HAND, unit = starters * MAX(players - 1, 1);
    for (int level = 1; level < LEVELS; level++) {
        const int mover = level % players, below = (level - 1) * SLOTS;
        const int32_t *mine = leads + mover * POSITIONS + below;
        EACH_NODE(level) {
            int64_t best = INT64_MIN; /* the lead, then the take inverted, so that the first wins ties */
            EACH_TAKE {
                int64_t key = (int64_t)(mine[NEXT(*take)] + *take % GAINS * unit) * 65536 + (65535 - *take);
                best = MAX(best, key);
            }
            int take = 65535 - (uint16_t)best, at = level * SLOTS + node->slot, next = below + NEXT(take);
            int gain = level == 1 ? node->sum : take % GAINS * starters;
            for (int seat = 0; seat < players; seat++)
                leads[seat * POSITIONS + at] =
                    leads[seat * POSITIONS + next] + (seat == mover ? gain * (unit / starters) : -gain);
            leads[players * POSITIONS + at] = next;
        }
    }
}

/* This pass and the next keep two levels, the even and the odd, and end a level below `here`.
 * Here a position has a lane for each horizon: the level of the player's last turn. */
static void find_sure(const Layout *layout, uint32_t here, int top, int players, int16_t *values)
{
    for (int level = 1; level < top; level++) {
        const int16_t *below = values + (level - 1) % 2 * SLOTS * HORIZONS;
        int16_t own[HORIZONS]; /* all bits set for the horizons whose player moves now */
        for (int last = 0; last < HORIZONS; last++)
            own[last] = last <= level && (level - last) % players == 0 ? -1 : 0;
        EACH_NODE(level) if (WITHIN(here)) {
            int16_t high[HORIZONS] = {0}, low[HORIZONS];
            EACH_LANE(HORIZONS) low[n] = INT16_MAX;
            EACH_TAKE {
                const int16_t *next = below + NEXT(*take) * HORIZONS, gain = *take % GAINS;
                EACH_LANE(HORIZONS) {
                    int16_t value = next[n], more = (int16_t)(value + gain);
                    high[n] = MAX(high[n], more), low[n] = MIN(low[n], value);
                }
            }
            int16_t *value = values + (level % 2 * SLOTS + node->slot) * HORIZONS;
            EACH_LANE(HORIZONS) value[n] = (high[n] & own[n]) | (low[n] & ~own[n]);
        }
    }
}

/* A smaller need wins too, so a set of needs is known by its edge: for each need of the opponent,
 * the player's greatest. GAINS zeros go before each edge, for the needs that a take has met. */
static void find_wins(const Layout *layout, uint32_t here, int top, int last, size_t size, uint8_t *edges)
{
    for (int level = last; level < top; level++) {
        const uint8_t *below = edges + (level - 1) % 2 * SLOTS * size;
        EACH_NODE(level) if (WITHIN(here))
            for (size_t from = GAINS; from < size; from += LANES) {
                uint8_t *edge = edges + (level % 2 * SLOTS + node->slot) * size + from;
                uint8_t high[LANES] = {0}, low[LANES];
                if ((level - last) % 2) {
                    EACH_LANE(LANES) low[n] = UINT8_MAX;
                    EACH_TAKE {
                        const uint8_t *next = below + from + NEXT(*take) * size - *take % GAINS;
                        EACH_LANE(LANES) low[n] = MIN(low[n], next[n]);
                    }
                    EACH_LANE(LANES) edge[n] = low[n];
                    continue;
                }
                EACH_TAKE {
                    const uint8_t *next = below + from + NEXT(*take) * size, gain = *take % GAINS;
                    EACH_LANE(LANES) high[n] = MAX(high[n], (uint8_t)(next[n] + gain));
                }
                EACH_LANE(LANES) edge[n] = high[n];
            }
    }
}

static PyObject *refuse(void)
{
    PyErr_SetString(PyExc_ValueError, "an argument of the Eliminator kernel is out of range");
    return NULL;
}

static PyObject *zeros(Py_ssize_t size)
{
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, size);
    if (bytes)
        memset(PyBytes_AS_STRING(bytes), 0, size);
    return bytes;
}

static int read_layout(PyObject *capsule, void *layout)
{
    return (*(Layout **)layout = PyCapsule_GetPointer(capsule, NAME)) != NULL;
}

/* A position's row lengths, or 0 if the layout does not have it. */
static uint32_t lengths_at(const Layout *layout, int position)
{
    if (position >= SLOTS && position < POSITIONS)
        EACH_NODE(position / SLOTS) if (node->slot == position % SLOTS)
            return node->lengths;
    return 0;
}

static void free_layout(PyObject *capsule) { PyMem_Free(PyCapsule_GetPointer(capsule, NAME)); }

#define DATA(bytes) ((void *)PyBytes_AS_STRING(bytes))
#define WITHOUT_GIL(call) do { Py_BEGIN_ALLOW_THREADS call; Py_END_ALLOW_THREADS } while (0)

static PyObject *eliminator_layout(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *given[ROWS], *marks, *by_ranks, *by_marks;
    const uint8_t *rows[ROWS];
    Py_ssize_t sizes[ROWS];
    uint8_t most[LEVELS] = {0};
    if (!PyArg_ParseTuple(args, "SSSSSSS", given, given + 1, given + 2, given + 3, &marks, &by_ranks, &by_marks))
        return NULL;
    if (PyBytes_GET_SIZE(marks) != CARDS || PyBytes_GET_SIZE(by_marks) != 256 * (CARDS + 1) ||
        PyBytes_GET_SIZE(by_ranks) != RANKS * RANKS * RANKS * RANKS * (RANKS + 1))
        return refuse();
    for (int r = 0; r < ROWS; r++) {
        rows[r] = DATA(given[r]), sizes[r] = PyBytes_GET_SIZE(given[r]);
        for (int n = 0; n < sizes[r]; n++)
            if (n == LENGTHS - 1 || rows[r][n] >= CARDS)
                return refuse();
    }
    Layout *layout = PyMem_Malloc(sizeof *layout);
    if (!layout)
        return PyErr_NoMemory();
    Tables tables = {DATA(marks), DATA(by_ranks), DATA(by_marks)};
    WITHOUT_GIL(lay_out(layout, rows, sizes, tables, most));
    PyObject *capsule = PyCapsule_New(layout, NAME, free_layout);
    if (!capsule)
        PyMem_Free(layout);
    return Py_BuildValue("Ny#", capsule, most, (Py_ssize_t)LEVELS);
}

static PyObject *eliminator_margins(PyObject *Py_UNUSED(module), PyObject *args)
{
    Layout *layout;
    int players;
    if (!PyArg_ParseTuple(args, "O&i", read_layout, &layout, &players))
        return NULL;
    PyObject *result = players < 1 || players > 4 ? refuse() : zeros((players + 1) * POSITIONS * sizeof(int32_t));
    if (result)
        WITHOUT_GIL(find_margins(layout, players, DATA(result)));
    return result;
}

static PyObject *eliminator_sure(PyObject *Py_UNUSED(module), PyObject *args)
{
    Layout *layout;
    int position, players;
    if (!PyArg_ParseTuple(args, "O&ii", read_layout, &layout, &position, &players))
        return NULL;
    uint32_t here = lengths_at(layout, position);
    PyObject *result = !here || players < 1 || players > 2 ? refuse() : zeros(2 * SLOTS * HORIZONS * sizeof(int16_t));
    if (result)
        WITHOUT_GIL(find_sure(layout, here, position / SLOTS, players, DATA(result)));
    return result;
}

static PyObject *eliminator_wins(PyObject *Py_UNUSED(module), PyObject *args)
{
    Layout *layout;
    int position, last, width;
    if (!PyArg_ParseTuple(args, "O&iii", read_layout, &layout, &position, &last, &width))
        return NULL;
    uint32_t here = lengths_at(layout, position);
    if (!here || last < 1 || last >= LEVELS || width < 1 || width > WIDEST)
        return refuse();
    int size = GAINS + (width + LANES - 1) / LANES * LANES;
    PyObject *result = zeros(2 * SLOTS * size);
    if (result)
        WITHOUT_GIL(find_wins(layout, here, position / SLOTS, last, size, DATA(result)));
    return result;
}

int add_eliminator(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"eliminator_layout", eliminator_layout, METH_VARARGS, NULL},
        {"eliminator_margins", eliminator_margins, METH_VARARGS, NULL},
        {"eliminator_sure", eliminator_sure, METH_VARARGS, NULL},
        {"eliminator_wins", eliminator_wins, METH_VARARGS, NULL},
        {NULL, NULL, 0, NULL},
    };
    return PyModule_AddFunctions(module, functions);
}
