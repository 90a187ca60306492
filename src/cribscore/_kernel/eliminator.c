/* The Eliminator solver's functions, as Python calls them. Each releases the GIL for its work. That
 * is safe because they read only bytes and a finished layout, which no thread can change. */
#include "eliminator.h"

enum {
    MOST_RACERS = 2, /* the players for whom sure points and wins are solved */
    MOST_OPPONENTS_NEED = 256,
};

static const char CAPSULE_NAME[] = "cribscore.eliminator.layout";

static PyObject *refuse(void)
{
    PyErr_SetString(PyExc_ValueError, "an argument is out of range");
    return NULL;
}

static void *bytes_of(PyObject *bytes)
{
    return PyBytes_AS_STRING(bytes);
}

/* A new bytes object, for a pass to fill. */
static PyObject *new_zeros(size_t size)
{
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)size);
    if (bytes) {
        memset(bytes_of(bytes), 0, size);
    }
    return bytes;
}

static void free_layout(PyObject *capsule)
{
    PyMem_Free(PyCapsule_GetPointer(capsule, CAPSULE_NAME));
}

/* A converter for "O&" in PyArg_ParseTuple. */
static int read_layout(PyObject *capsule, void *destination)
{
    const Layout **layout = destination;
    *layout = PyCapsule_GetPointer(capsule, CAPSULE_NAME);
    return *layout != NULL;
}

/* A position's lengths, or 0 if it has no take or the layout does not have it. */
static Lengths lengths_at(const Layout *layout, int position)
{
    if (position < SLOTS || position >= POSITIONS) {
        return 0;
    }
    int level = position / SLOTS;
    const Node *end = first_node(layout, level + 1);
    for (const Node *node = first_node(layout, level); node < end; node++) {
        if (node->slot == position % SLOTS) {
            return node->lengths;
        }
    }
    return 0;
}

/* Put a row into the deal. False if it is too long, or holds what is no card. */
static bool read_row(PyObject *bytes, DealtRows *deal, int row)
{
    if (PyBytes_GET_SIZE(bytes) >= LENGTHS) {
        return false;
    }
    deal->rows[row] = bytes_of(bytes);
    deal->lengths[row] = (int)PyBytes_GET_SIZE(bytes);
    for (int place = 0; place < deal->lengths[row]; place++) {
        if (deal->rows[row][place] >= CARDS) {
            return false;
        }
    }
    return true;
}

static PyObject *eliminator_layout(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *rows[ROWS];
    PyObject *marks;
    PyObject *by_ranks;
    PyObject *by_marks;
    if (!PyArg_ParseTuple(args, "SSSSSSS", &rows[0], &rows[1], &rows[2], &rows[3], &marks,
                          &by_ranks, &by_marks)) {
        return NULL;
    }
    if (PyBytes_GET_SIZE(marks) != CARDS ||
        PyBytes_GET_SIZE(by_ranks) != RANKS_LINES * RANKS_LINE ||
        PyBytes_GET_SIZE(by_marks) != MARKS_LINES * MARKS_LINE) {
        return refuse();
    }
    DealtRows deal = {
        .marks = bytes_of(marks),
        .by_ranks = bytes_of(by_ranks),
        .by_marks = bytes_of(by_marks),
    };
    for (int row = 0; row < ROWS; row++) {
        if (!read_row(rows[row], &deal, row)) {
            return refuse();
        }
    }

    Layout *layout = PyMem_Malloc(sizeof *layout);
    if (!layout) {
        return PyErr_NoMemory();
    }
    PyThreadState *thread = PyEval_SaveThread();
    bool is_laid_out = lay_out(&deal, layout);
    PyEval_RestoreThread(thread);
    PyObject *capsule =
        is_laid_out ? PyCapsule_New(layout, CAPSULE_NAME, free_layout) : PyErr_NoMemory();
    if (!capsule) {
        PyMem_Free(layout);
        return NULL;
    }
    return Py_BuildValue("Ny#", capsule, layout->most_points, (Py_ssize_t)LEVELS);
}

static PyObject *eliminator_margins(PyObject *Py_UNUSED(module), PyObject *args)
{
    const Layout *layout;
    int players;
    if (!PyArg_ParseTuple(args, "O&i", read_layout, &layout, &players)) {
        return NULL;
    }
    if (players < 1 || players > MOST_PLAYERS) {
        return refuse();
    }
    PyObject *leads = new_zeros((size_t)(players + 1) * POSITIONS * sizeof(int32_t));
    if (!leads) {
        return NULL;
    }
    PyThreadState *thread = PyEval_SaveThread();
    find_margins(layout, players, bytes_of(leads));
    PyEval_RestoreThread(thread);
    return leads;
}

static PyObject *eliminator_sure(PyObject *Py_UNUSED(module), PyObject *args)
{
    const Layout *layout;
    int position;
    int players;
    if (!PyArg_ParseTuple(args, "O&ii", read_layout, &layout, &position, &players)) {
        return NULL;
    }
    Lengths here = lengths_at(layout, position);
    if (!here || players < 1 || players > MOST_RACERS) {
        return refuse();
    }
    PyObject *values = new_zeros(2 * SLOTS * HORIZONS * sizeof(int16_t));
    if (!values) {
        return NULL;
    }
    PyThreadState *thread = PyEval_SaveThread();
    find_sure(layout, here, position / SLOTS, players, bytes_of(values));
    PyEval_RestoreThread(thread);
    return values;
}

static PyObject *eliminator_wins(PyObject *Py_UNUSED(module), PyObject *args)
{
    const Layout *layout;
    int position;
    int last_level;
    int opponents_need;
    if (!PyArg_ParseTuple(args, "O&iii", read_layout, &layout, &position, &last_level,
                          &opponents_need)) {
        return NULL;
    }
    Lengths here = lengths_at(layout, position);
    if (!here || last_level < 1 || last_level >= LEVELS || opponents_need < 1 ||
        opponents_need > MOST_OPPONENTS_NEED) {
        return refuse();
    }
    size_t blocks = (size_t)(opponents_need + EDGE_LANES - 1) / EDGE_LANES;
    size_t edge_size = GAINS + blocks * EDGE_LANES;
    PyObject *edges = new_zeros(2 * SLOTS * edge_size);
    if (!edges) {
        return NULL;
    }
    PyThreadState *thread = PyEval_SaveThread();
    find_wins(layout, here, position / SLOTS, last_level, edge_size, bytes_of(edges));
    PyEval_RestoreThread(thread);
    return edges;
}

static PyMethodDef functions[] = {
    {"eliminator_layout", eliminator_layout, METH_VARARGS, "A deal's positions and takes."},
    {"eliminator_margins", eliminator_margins, METH_VARARGS, "The twin of Passes.margins."},
    {"eliminator_sure", eliminator_sure, METH_VARARGS, "The twin of Passes.sure."},
    {"eliminator_wins", eliminator_wins, METH_VARARGS, "The twin of Passes.wins."},
    {NULL, NULL, 0, NULL},
};

int add_eliminator(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
