/* The totals of whole columns of hands. Its twins, in NumPy, are in _columns/points.py.
 *
 * Hands are taken a block at a time. Each loop does one simple thing to a whole block, with no
 * branch, so that the compiler can use vector instructions. */
#include "kernel.h"

enum {
    COLUMNS = 7, /* four cards, the starter, and two flags */
    HELD = 4,
    STARTER = 4,
    CRIB = 5,
    DEALER = 6,
    BLOCK = 256,
    FIRST_JACK = 10 * SUITS,
    RANK_ORDERS = RANKS * RANKS * RANKS * RANKS * RANKS,
    SUIT_CASES = 1 << 6, /* see `_SUIT_CASES` in points.py */
};

typedef struct {
    Py_buffer columns[COLUMNS];
    Py_buffer rank_points;
    Py_buffer suit_points;
    Py_buffer totals;
} Buffers;

typedef struct {
    uint8_t columns[COLUMNS][BLOCK];
    uint32_t ranks[BLOCK]; /* see `place_of_ranks` */
    uint8_t suit_case[BLOCK];
} Block;

/* Copy `count` bytes of a column. */
static ALWAYS_INLINE void gather(const Py_buffer *column, Py_ssize_t start, Py_ssize_t count,
                                 uint8_t *bytes)
{
    Py_ssize_t stride = column->ndim ? column->strides[0] : 0;
    const uint8_t *first = (const uint8_t *)column->buf + start * stride;
    if (stride == 0) {
        memset(bytes, *first, (size_t)count);
    } else if (stride == 1) {
        memcpy(bytes, first, (size_t)count);
    } else {
        for (Py_ssize_t row = 0; row < count; row++) {
            bytes[row] = first[row * stride];
        }
    }
}

/* Whether the four columns of a hand are those of one array with the shape (rows, 4). */
static bool are_side_by_side(const Py_buffer columns[HELD])
{
    for (int place = 0; place < HELD; place++) {
        if (!columns[place].ndim || columns[place].strides[0] != HELD ||
            (uintptr_t)columns[place].buf != (uintptr_t)columns[0].buf + (uintptr_t)place) {
            return false;
        }
    }
    return true;
}

/* `gather` for four such columns at once. */
static ALWAYS_INLINE void gather_hands(const uint8_t *hands, Py_ssize_t count, Block *block)
{
    for (Py_ssize_t row = 0; row < count; row++) {
        for (int place = 0; place < HELD; place++) {
            block->columns[place][row] = hands[HELD * row + place];
        }
    }
}

static ALWAYS_INLINE void order(uint8_t *low, uint8_t *high)
{
    uint8_t lower = Py_MIN(*low, *high);
    *high = Py_MAX(*low, *high);
    *low = lower;
}

/* Five ranks as a number in base 13. The table has them in every order, but with the first four
 * sorted we use only a fifteenth of it, and that stays in the processor's cache. */
static ALWAYS_INLINE uint32_t place_of_ranks(uint8_t a, uint8_t b, uint8_t c, uint8_t d, uint8_t e)
{
    order(&a, &b);
    order(&c, &d);
    order(&a, &c);
    order(&b, &d);
    order(&b, &c);
    /* Each step uses the narrowest integers that hold its result. */
    uint8_t first_two = (uint8_t)(a * RANKS + b);
    uint8_t next_two = (uint8_t)(c * RANKS + d);
    uint16_t four = (uint16_t)(first_two * RANKS * RANKS + next_two);
    return (uint32_t)four * RANKS + e;
}

/* Fill `ranks` and `suit_case`. False if any hand has a repeated card, or a number that is none. */
static ALWAYS_INLINE bool describe(Block *block, Py_ssize_t count)
{
    uint8_t is_bad = 0;
    for (Py_ssize_t row = 0; row < count; row++) {
        uint8_t a = block->columns[0][row];
        uint8_t b = block->columns[1][row];
        uint8_t c = block->columns[2][row];
        uint8_t d = block->columns[3][row];
        uint8_t s = block->columns[STARTER][row];
        is_bad |= (a >= CARDS) | (b >= CARDS) | (c >= CARDS) | (d >= CARDS) | (s >= CARDS);
        is_bad |= (a == b) | (a == c) | (a == d) | (a == s) | (b == c);
        is_bad |= (b == d) | (b == s) | (c == d) | (c == s) | (d == s);

        block->ranks[row] = place_of_ranks(a / SUITS, b / SUITS, c / SUITS, d / SUITS, s / SUITS);

        uint8_t jack = (uint8_t)(FIRST_JACK + s % SUITS);
        uint8_t has_flush = (uint8_t)((a ^ b) | (a ^ c) | (a ^ d)) % SUITS == 0;
        uint8_t starter_matches = (uint8_t)(a ^ s) % SUITS == 0;
        uint8_t has_knobs = (a == jack) | (b == jack) | (c == jack) | (d == jack);
        uint8_t is_crib = block->columns[CRIB][row] != 0;
        uint8_t is_dealer = block->columns[DEALER][row] != 0;
        block->suit_case[row] = (uint8_t)(has_flush << 5 | starter_matches << 4 | has_knobs << 3 |
                                          (s == jack) << 2 | is_crib << 1 | is_dealer);
    }
    return !is_bad;
}

static ALWAYS_INLINE bool fill_totals(const Buffers *buffers, Py_ssize_t rows)
{
    const uint8_t *rank_points = buffers->rank_points.buf;
    const uint8_t *suit_points = buffers->suit_points.buf;
    int16_t *totals = buffers->totals.buf;
    const uint8_t *hands = are_side_by_side(buffers->columns) ? buffers->columns[0].buf : NULL;
    Block block;
    for (Py_ssize_t start = 0; start < rows; start += BLOCK) {
        Py_ssize_t count = Py_MIN(rows - start, BLOCK);
        if (hands) {
            gather_hands(hands + HELD * start, count, &block);
        }
        for (int place = hands ? HELD : 0; place < COLUMNS; place++) {
            gather(&buffers->columns[place], start, count, block.columns[place]);
        }
        if (!describe(&block, count)) {
            return false;
        }
        for (Py_ssize_t row = 0; row < count; row++) {
            totals[start + row] = rank_points[block.ranks[row]] + suit_points[block.suit_case[row]];
        }
    }
    return true;
}

/* The same loops, compiled again for the wider vectors that most x86 processors have. */
#if defined(__GNUC__) && defined(__x86_64__)
__attribute__((target("avx2"))) static bool fill_with_avx2(const Buffers *buffers, Py_ssize_t rows)
{
    return fill_totals(buffers, rows);
}
#endif

static bool fill_quickly(const Buffers *buffers, Py_ssize_t rows)
{
#if defined(__GNUC__) && defined(__x86_64__)
    if (__builtin_cpu_supports("avx2")) {
        return fill_with_avx2(buffers, rows);
    }
#endif
    return fill_totals(buffers, rows);
}

/* Open each column, which is one byte for all the rows, or one for each with any stride. False,
 * with an error set, if not.
 */
static bool open_columns(PyObject *columns, Py_ssize_t rows, Buffers *buffers)
{
    for (int place = 0; place < COLUMNS; place++) {
        Py_buffer *column = &buffers->columns[place];
        if (PyObject_GetBuffer(PyTuple_GET_ITEM(columns, place), column, PyBUF_STRIDES) < 0) {
            return false;
        }
        bool fits = column->ndim == 0 || (column->ndim == 1 && column->shape[0] == rows);
        if (!fits || column->itemsize != 1) {
            PyErr_BadInternalCall();
            return false;
        }
    }
    return true;
}

static PyObject *total_columns(PyObject *Py_UNUSED(module), PyObject *args)
{
    Buffers buffers = {0};
    PyObject *columns;
    if (!PyArg_ParseTuple(args, "O!y*y*w*", &PyTuple_Type, &columns, &buffers.rank_points,
                          &buffers.suit_points, &buffers.totals)) {
        return NULL;
    }
    PyObject *result = NULL;
    Py_ssize_t rows = buffers.totals.len / (Py_ssize_t)sizeof(int16_t);
    if (PyTuple_GET_SIZE(columns) != COLUMNS || buffers.rank_points.len != RANK_ORDERS ||
        buffers.suit_points.len != SUIT_CASES) {
        PyErr_BadInternalCall();
    } else if (open_columns(columns, rows, &buffers)) {
        /* Another thread may change the cards, but each is checked after it has been copied. */
        PyThreadState *thread = PyEval_SaveThread();
        bool is_right = fill_quickly(&buffers, rows);
        PyEval_RestoreThread(thread);
        result = PyBool_FromLong(is_right);
    }
    for (int place = 0; place < COLUMNS; place++) {
        PyBuffer_Release(&buffers.columns[place]);
    }
    PyBuffer_Release(&buffers.rank_points);
    PyBuffer_Release(&buffers.suit_points);
    PyBuffer_Release(&buffers.totals);
    return result;
}

static PyMethodDef functions[] = {
    {"total_columns", total_columns, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

int add_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
