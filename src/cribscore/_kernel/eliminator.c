/* The passes of the Eliminator solver. Their twins are in eliminator/_solver/passes.py.
 *
 * A position is its level (the turns left) times SLOTS, plus a slot: the first three rows' lengths
 * as digits. A take leads one level down, and lowers the slot by its step. A pass lasts a few
 * milliseconds at most, without the GIL, and writes only to its own result. */
#include "kernel.h"

enum { ROWS = 4, HAND = 4, SUITS = 4, RANKS = 13, CARDS = 52, SPLITS = 35, LENGTHS = 14 };
enum { LEVELS = 14, SLOTS = LENGTHS * LENGTHS * LENGTHS, POSITIONS = LEVELS * SLOTS };
enum { GAINS = 32, HORIZONS = 16, LANES = 64, WIDEST = 256, END = 0xFFFF };

typedef struct { const uint8_t *rows[ROWS], *marks, *by_ranks, *by_marks; int sizes[ROWS]; } Given;

/* What a take does to two of the rows. The sum of both halves' `ranks` is the hand's line in
 * `by_ranks`, and the AND of their `marks` its line in `by_marks`. `top` has the starters left on
 * offer; an empty row offers CARDS, for which the tables have a column of zeros. */
typedef struct { uint32_t ranks; uint16_t step; uint8_t marks, size, top[2], top_rank[2]; } Half;
typedef struct { Half all[15]; uint8_t first[HAND + 2]; } Halves; /* in order of size */

/* A position: its first take, a byte for each row's length, and turn 13's sum over all starters. */
typedef struct { uint32_t first, lengths; uint16_t slot, sum; } Node;

typedef struct {
    int levels[LEVELS + 1]; /* where each level's nodes begin */
    uint8_t most[LEVELS];
    Halves halves[2][LENGTHS][LENGTHS];
    Node nodes[POSITIONS / HAND];
    uint16_t takes[POSITIONS / HAND * (SPLITS + 1)]; /* step * GAINS + points */
} Layout;

/* The lanes are meant for vector instructions. GCC uses none if it can count a node's takes, or
 * if it first unrolls the lanes whole: hence END, and the pragma. */
#define EACH_NODE(level) for (const Node *node = layout->nodes + layout->levels[level]; \
                              node < layout->nodes + layout->levels[(level) + 1]; node++)
#define EACH_TAKE for (const uint16_t *take = layout->takes + node->first; *take != END; take++)
#if defined(__GNUC__) && !defined(__clang__)
#define EACH_LANE(count) _Pragma("GCC unroll 4") for (size_t n = 0; n < (count); n++)
#else
#define EACH_LANE(count) for (size_t n = 0; n < (count); n++)
#endif
#define NEXT(take) ((size_t)node->slot - (take) / GAINS)
/* No row is longer than in `here`. In 0x8382 - 0x0203 = 0x817F the last is, and loses its top bit. */
#define WITHIN(here) (((((here) | 0x80808080u) - node->lengths) & 0x80808080u) == 0x80808080u)
#define POINTS(half, r) (unsigned)(ranks[(half).top_rank[r]] + suits[(half).top[r]])

static void list_halves(Halves *list, const Given *given, int row, const int lengths[2])
{
    Half *half = list->all;
    for (int size = list->first[0] = 0; size <= HAND; size++) {
        for (int i = Py_MAX(size - lengths[1], 0); i <= Py_MIN(size, lengths[0]); i++, half++) {
            int step = row ? i : (i * LENGTHS + size - i) * LENGTHS;
            *half = (Half){0, (uint16_t)(step * GAINS), UINT8_MAX, (uint8_t)size, {0}, {0}};
            for (int r = 0; r < 2; r++) {
                const uint8_t *cards = given->rows[row + r];
                int n = lengths[r] - (r ? size - i : i);
                half->top[r] = n ? cards[n - 1] : CARDS;
                half->top_rank[r] = half->top[r] / SUITS;
                for (; n < lengths[r]; n++) {
                    half->ranks = half->ranks * RANKS + cards[n] / SUITS;
                    half->marks &= given->marks[cards[n]];
                }
            }
            for (int n = size; !row && n < HAND; n++) /* room for the other half's digits */
                half->ranks *= RANKS;
            half->ranks *= RANKS + 1;
        }
        list->first[size + 1] = (uint8_t)(half - list->all);
    }
}

/* In turn 13 any card off the table may be the starter, and only the worst is sure. */
static unsigned draw(Node *node, const Given *given, const uint8_t *ranks, const uint8_t *suits)
{
    unsigned worst = GAINS - 1;
    for (int card = 0; card < CARDS; card++) {
        unsigned points = ranks[card / SUITS] + suits[card], held = 0;
        for (int r = 0; r < ROWS; r++)
            held |= memchr(given->rows[r], card, node->lengths >> 8 * r & 255) != NULL;
        if (!held)
            worst = Py_MIN(worst, points), node->sum += (uint16_t)points;
    }
    return worst;
}

static void lay_out(Layout *layout, const Given given)
{
    for (int r = 0; r < ROWS; r += 2)
        for (int a = 0; a <= given.sizes[r]; a++) for (int b = 0; b <= given.sizes[r + 1]; b++)
            list_halves(&layout->halves[r / 2][a][b], &given, r, (int[]){a, b});
    Node *node = layout->nodes;
    uint16_t *take = layout->takes;
    layout->most[0] = 0, layout->levels[1] = 0;
    for (int level = 1; level < LEVELS; level++) {
        unsigned most = 0;
        for (int a = 0; a <= given.sizes[0]; a++) for (int b = 0; b <= given.sizes[1]; b++)
        for (int c = 0, d = HAND * level - a - b; c <= given.sizes[2] && d >= 0; c++, d--) {
            if (d > given.sizes[3])
                continue;
            *node = (Node){(uint32_t)(take - layout->takes), a | b << 8 | c << 16 | d << 24,
                           (uint16_t)((a * LENGTHS + b) * LENGTHS + c), 0};
            const Halves *front = &layout->halves[0][a][b], *back = &layout->halves[1][c][d];
            for (int n = 0; n < front->first[HAND + 1]; n++) {
                const Half x = front->all[n], *end = back->all + back->first[HAND - x.size + 1];
                for (const Half *y = back->all + back->first[HAND - x.size]; y < end; y++) {
                    const uint8_t *ranks = given.by_ranks + x.ranks + y->ranks;
                    const uint8_t *suits = given.by_marks + (x.marks & y->marks) * (CARDS + 1);
                    unsigned p = POINTS(x, 0), q = POINTS(x, 1), r = POINTS(*y, 0), s = POINTS(*y, 1);
                    p = Py_MAX(p, q), r = Py_MAX(r, s);
                    p = level > 1 ? Py_MAX(p, r) % GAINS : draw(node, &given, ranks, suits);
                    most = Py_MAX(most, p);
                    *take++ = (uint16_t)(x.step + y->step + p);
                }
            }
            *take++ = END, node++;
        }
        layout->most[level] = (uint8_t)most, layout->levels[level + 1] = (int)(node - layout->nodes);
    }
}

/* `leads` has each seat's lead by position, and then the position that follows each. */
static void find_margins(const Layout *layout, int players, int32_t *leads)
{
    const int others = Py_MAX(players - 1, 1), unit = (CARDS - HAND) * others;
    for (int level = 1; level < LEVELS; level++) {
        const int mover = level % players, below = (level - 1) * SLOTS;
        const int32_t *mine = leads + mover * POSITIONS + below;
        EACH_NODE(level) {
            int64_t best = INT64_MIN; /* the lead, then the take inverted: the first wins a tie */
            EACH_TAKE {
                int64_t key = (int64_t)(mine[NEXT(*take)] + *take % GAINS * unit) * (END + 1) + END - *take;
                best = Py_MAX(best, key);
            }
            int take = END - (uint16_t)best, next = below + (int)NEXT(take);
            int gain = level > 1 ? take % GAINS * (CARDS - HAND) : node->sum;
            int32_t *lead = leads + level * SLOTS + node->slot;
            for (int seat = 0; seat < players; seat++, lead += POSITIONS)
                *lead = leads[seat * POSITIONS + next] + (seat == mover ? gain * others : -gain);
            *lead = next;
        }
    }
}

/* This pass and the next keep two levels, the even and the odd, and end at the one below `top`.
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
                    high[n] = Py_MAX(high[n], more), low[n] = Py_MIN(low[n], value);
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
    for (int level = last; level < top; level++)
        EACH_NODE(level) if (WITHIN(here))
            for (size_t from = GAINS; from < size; from += LANES) {
                const uint8_t *below = edges + (level - 1) % 2 * SLOTS * size + from;
                uint8_t *edge = edges + (level % 2 * SLOTS + node->slot) * size + from;
                uint8_t high[LANES] = {0}, low[LANES];
                if ((level - last) % 2) {
                    EACH_LANE(LANES) low[n] = UINT8_MAX;
                    EACH_TAKE {
                        const uint8_t *next = below + NEXT(*take) * size - *take % GAINS;
                        EACH_LANE(LANES) low[n] = Py_MIN(low[n], next[n]);
                    }
                    EACH_LANE(LANES) edge[n] = low[n];
                } else {
                    EACH_TAKE {
                        const uint8_t *next = below + NEXT(*take) * size, gain = *take % GAINS;
                        EACH_LANE(LANES) high[n] = Py_MAX(high[n], (uint8_t)(next[n] + gain));
                    }
                    EACH_LANE(LANES) edge[n] = high[n];
                }
            }
}

#define NAME "cribscore.eliminator.layout"
#define DATA(bytes) ((void *)PyBytes_AS_STRING(bytes))
#define WITHOUT_GIL(call) do { Py_BEGIN_ALLOW_THREADS call; Py_END_ALLOW_THREADS } while (0)

static PyObject *refuse(void) { return PyErr_Format(PyExc_ValueError, "an argument is out of range"); }

static void free_layout(PyObject *capsule) { PyMem_Free(PyCapsule_GetPointer(capsule, NAME)); }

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

static PyObject *zeros(size_t size)
{
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
    if (bytes)
        memset(DATA(bytes), 0, size);
    return bytes;
}

static PyObject *eliminator_layout(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *rows[ROWS], *marks, *ranks, *suits; /* bytes, which no other thread can change */
    if (!PyArg_ParseTuple(args, "SSSSSSS", rows, rows + 1, rows + 2, rows + 3, &marks, &ranks, &suits))
        return NULL;
    if (PyBytes_GET_SIZE(marks) != CARDS || PyBytes_GET_SIZE(suits) != 256 * (CARDS + 1) ||
        PyBytes_GET_SIZE(ranks) != RANKS * RANKS * RANKS * RANKS * (RANKS + 1))
        return refuse();
    Given given = {{NULL}, DATA(marks), DATA(ranks), DATA(suits), {0}};
    for (int r = 0; r < ROWS; r++)
        for (given.rows[r] = DATA(rows[r]); given.sizes[r] < PyBytes_GET_SIZE(rows[r]); given.sizes[r]++)
            if (given.sizes[r] == LENGTHS - 1 || given.rows[r][given.sizes[r]] >= CARDS)
                return refuse();
    Layout *layout = PyMem_Malloc(sizeof *layout);
    PyObject *capsule = layout ? PyCapsule_New(layout, NAME, free_layout) : PyErr_NoMemory();
    if (!capsule) {
        PyMem_Free(layout);
        return NULL;
    }
    WITHOUT_GIL(lay_out(layout, given));
    return Py_BuildValue("Ny#", capsule, layout->most, (Py_ssize_t)LEVELS);
}

static PyObject *eliminator_margins(PyObject *Py_UNUSED(module), PyObject *args)
{
    Layout *layout;
    int players;
    if (!PyArg_ParseTuple(args, "O&i", read_layout, &layout, &players))
        return NULL;
    PyObject *result = players < 1 || players > 4 ? refuse() : zeros(sizeof(int32_t[POSITIONS]) * (players + 1));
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
    PyObject *result = !here || players < 1 || players > 2 ? refuse() : zeros(sizeof(int16_t[2][SLOTS][HORIZONS]));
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
    size_t size = GAINS + (width + LANES - 1) / LANES * LANES;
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
