/* The Boardless expert's functions, as Python calls them. They take only bytes, which no other
 * thread can change while the GIL is released. */
#include "boardless.h"

/* These limit the time of a call, which Ctrl-C cannot stop, and the stack that it needs. */
enum {
    MOST_EXACT_CELLS = 3,
    MOST_DEPTH = 2,
};

/* In the grid, a cell with no card. */
enum {
    NO_CARD = CARDS
};

/* The parts of the tuple that Python packs a problem into. */
enum {
    WEIGHTS_PART,
    SHAPES_PART,
    GROWN_SHAPES_PART,
    RULES_PART,
    GRID_PART, /* each cell's card, by the mover's line and then the other player's */
    CARD_PART,
    PARTS
};

static const size_t PART_SIZES[PARTS] = {
    [WEIGHTS_PART] = sizeof(Weights),
    [SHAPES_PART] = SHAPES * sizeof(Shape),
    [GROWN_SHAPES_PART] = SHAPES * RANKS * sizeof(uint16_t),
    [RULES_PART] = sizeof(Rules),
    [GRID_PART] = CELLS,
    [CARD_PART] = 1,
};

static PyObject *refuse(void)
{
    PyErr_SetString(PyExc_ValueError, "not a table or a move for the Boardless kernel");
    return NULL;
}

/* Point to the bytes of the first `count` parts. False if any is missing or has the wrong size. */
static bool read_parts(PyObject *packed, int count, const void *parts[PARTS])
{
    if (!PyTuple_Check(packed) || PyTuple_GET_SIZE(packed) != count) {
        return false;
    }
    for (int index = 0; index < count; index++) {
        PyObject *part = PyTuple_GET_ITEM(packed, index);
        if (!PyBytes_Check(part) || (size_t)PyBytes_GET_SIZE(part) != PART_SIZES[index]) {
            return false;
        }
        parts[index] = PyBytes_AS_STRING(part);
    }
    return true;
}

/* Note the cards that are neither in the grid nor to be laid. False for a bad or repeated card. */
static bool find_unseen(Problem *problem, const uint8_t grid[CELLS])
{
    CardSet unseen = WHOLE_DECK & ~only(problem->card);
    for (int cell = 0; cell < CELLS; cell++) {
        if (grid[cell] == NO_CARD) {
            continue;
        }
        if (grid[cell] >= CARDS || !contains(unseen, grid[cell])) {
            return false;
        }
        unseen &= ~only(grid[cell]);
    }
    problem->unseen = unseen;
    problem->unseen_tally.total = (uint8_t)count_cards(unseen);
    for (int rank = 0; rank < RANKS; rank++) {
        problem->unseen_tally.ranks[rank] = (uint8_t)count_rank(unseen, rank);
    }
    for (int suit = 0; suit < SUITS; suit++) {
        problem->unseen_tally.suits[suit] = (uint8_t)count_suit(unseen, suit);
    }
    return true;
}

/* Fill the first position. False unless each player's lines with cards come first. */
static bool lay_grid(Problem *problem, const uint8_t grid[CELLS])
{
    Position *start = &problem->start;
    for (int line = 0; line < LINES; line++) {
        start->lines[line].unseen = problem->unseen_tally;
    }
    for (int index = 0; index < CELLS; index++) {
        Cell cell = {{(uint8_t)(index / SIDE), (uint8_t)(SIDE + index % SIDE)}};
        if (grid[index] == NO_CARD) {
            start->empty[start->empty_size++] = cell;
        } else {
            add_to_line(problem, &start->lines[cell.lines[0]], grid[index]);
            add_to_line(problem, &start->lines[cell.lines[1]], grid[index]);
        }
    }
    for (int line = 0; line < LINES; line++) {
        if (start->lines[line].size > 0 && is_spare(start, line)) {
            return false;
        }
    }
    return true;
}

/* Fill `problem`, which must not outlive the parts. False if they make no sense. */
static bool fill_problem(const void *parts[PARTS], const uint8_t grid[CELLS], int card,
                         Problem *problem)
{
    memset(problem, 0, sizeof *problem);
    problem->weights = parts[WEIGHTS_PART];
    problem->shapes = parts[SHAPES_PART];
    problem->grown_shapes = parts[GROWN_SHAPES_PART];
    problem->rules = *(const Rules *)parts[RULES_PART];
    problem->card = card;
    if (problem->rules.starter >= CARDS || problem->rules.knobs >= CARDS) {
        return false;
    }
    return find_unseen(problem, grid) && lay_grid(problem, grid);
}

/* Fill `problem` from Python's tuple for a position with a card to lay. */
static bool read_problem(PyObject *packed, Problem *problem)
{
    const void *parts[PARTS];
    if (!read_parts(packed, PARTS, parts)) {
        return false;
    }
    int card = *(const uint8_t *)parts[CARD_PART];
    return card < CARDS && fill_problem(parts, parts[GRID_PART], card, problem);
}

/* The twin of `grid_in_one_order` in table.py. `slots` has the card on each cell of the table.
 * False if they hold what is no card, or do not fit a square. */
static bool fill_grid(const uint8_t slots[TABLE_CELLS], bool by_rows, uint8_t grid[CELLS])
{
    uint8_t slot_of[UINT8_MAX + 1];
    CardSet laid = 0;
    for (int slot = 0; slot < TABLE_CELLS; slot++) {
        slot_of[slots[slot]] = (uint8_t)slot;
        laid |= only(Py_MIN(slots[slot], NO_CARD + 1));
    }
    if (contains(laid, NO_CARD + 1)) {
        return false;
    }
    int numbers[PLAYERS][TABLE_WIDTH];
    int taken[PLAYERS] = {0, 0};
    memset(numbers, -1, sizeof numbers);
    memset(grid, NO_CARD, CELLS);
    /* Each step takes the lowest card off. Its index is the number of zeros below it: for 10100,
     * 1 less is 10011, and the bits that this sets are 00011, which makes 2. */
    for (CardSet left = laid & WHOLE_DECK; left; left &= left - 1) {
        int card = count_cards(~left & (left - 1));
        int row = slot_of[card] / TABLE_WIDTH;
        int column = slot_of[card] % TABLE_WIDTH;
        int *own = &numbers[0][by_rows ? row : column];
        int *other = &numbers[1][by_rows ? column : row];
        *own = *own < 0 ? taken[0]++ : *own;
        *other = *other < 0 ? taken[1]++ : *other;
        if (*own >= SIDE || *other >= SIDE) {
            return false;
        }
        grid[*own * SIDE + *other] = (uint8_t)card;
    }
    return true;
}

/* The place in `empty` of the choice where the mover's line `own` crosses the other player's line
 * `other`, or -1. Python numbers each player's lines from 0. */
static int find_cell(const Position *position, int own, int other)
{
    for (int cell = 0; cell < position->empty_size; cell++) {
        const uint8_t *lines = position->empty[cell].lines;
        if (lines[0] == own && lines[1] - SIDE == other && is_choice(position, cell)) {
            return cell;
        }
    }
    return -1;
}

/* Do `found[own, other] = lead, chance`. False, with an error set, on failure. */
static bool store_estimate(PyObject *found, Cell cell, Estimate estimate)
{
    PyObject *key = Py_BuildValue("ii", cell.lines[0], cell.lines[1] - SIDE);
    PyObject *value = key ? Py_BuildValue("dd", estimate.lead, estimate.chance) : NULL;
    bool stored = value && PyDict_SetItem(found, key, value) == 0;
    Py_XDECREF(key);
    Py_XDECREF(value);
    return stored;
}

static PyObject *boardless_estimates(PyObject *Py_UNUSED(module), PyObject *packed)
{
    Problem problem;
    const Position *start = &problem.start;
    /* The model judges a position by its empty cells, so one must be left after the move. */
    if (!read_problem(packed, &problem) || start->empty_size < 2) {
        return refuse();
    }
    Embedding embedding;
    Estimate estimates[CELLS];
    embed_position(&problem, start, &embedding);
    estimate_moves(&problem, start, &embedding, problem.card, estimates);

    PyObject *found = PyDict_New();
    if (!found) {
        return NULL;
    }
    for (int cell = 0; cell < start->empty_size; cell++) {
        if (is_choice(start, cell) && !store_estimate(found, start->empty[cell], estimates[cell])) {
            Py_DECREF(found);
            return NULL;
        }
    }
    return found;
}

static PyObject *boardless_chance(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *packed;
    int own;
    int other;
    int depth;
    double close;
    if (!PyArg_ParseTuple(args, "Oiiid", &packed, &own, &other, &depth, &close)) {
        return NULL;
    }
    Problem problem;
    int cell = read_problem(packed, &problem) ? find_cell(&problem.start, own, other) : -1;
    /* A cell must be left after this move and `depth` more. */
    if (cell < 0 || depth < 1 || depth > MOST_DEPTH || problem.start.empty_size < depth + 2) {
        return refuse();
    }
    Position next = position_after(&problem, &problem.start, cell, problem.card);
    PyThreadState *thread = PyEval_SaveThread();
    double chance = search_chance(&problem, &next, problem.unseen, depth, close);
    PyEval_RestoreThread(thread);
    return PyFloat_FromDouble(chance);
}

static PyObject *boardless_outcome(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *packed;
    int own;
    int other;
    if (!PyArg_ParseTuple(args, "Oii", &packed, &own, &other)) {
        return NULL;
    }
    Problem problem;
    int cell = read_problem(packed, &problem) ? find_cell(&problem.start, own, other) : -1;
    if (cell < 0 || problem.start.empty_size > MOST_EXACT_CELLS) {
        return refuse();
    }
    PyThreadState *thread = PyEval_SaveThread();
    FinalSums outcome = exact_outcome(&problem, cell);
    PyEval_RestoreThread(thread);
    return Py_BuildValue("ddd", outcome.wins, outcome.leads, outcome.draws);
}

/* It takes the parts before the grid, the table's cells, and whether the mover owns the rows. */
static PyObject *boardless_before_draw(PyObject *Py_UNUSED(module), PyObject *const *args,
                                       Py_ssize_t count)
{
    const void *parts[PARTS];
    uint8_t grid[CELLS];
    if (count != 3 || !read_parts(args[0], GRID_PART, parts) || !PyBytes_Check(args[1]) ||
        PyBytes_GET_SIZE(args[1]) != TABLE_CELLS ||
        !fill_grid((const uint8_t *)PyBytes_AS_STRING(args[1]), args[2] == Py_True, grid)) {
        return refuse();
    }
    Problem problem;
    if (!fill_problem(parts, grid, NO_CARD, &problem) || problem.start.empty_size == 0) {
        return refuse();
    }
    if (problem.start.empty_size < MOST_EXACT_CELLS) {
        FinalSums outcome = exact_outcome_before_draw(&problem);
        return PyFloat_FromDouble(outcome.wins / outcome.draws);
    }
    return PyFloat_FromDouble(estimate_before_draw(&problem, &problem.start).chance);
}

static PyMethodDef functions[] = {
    {"boardless_before_draw", (PyCFunction)(void (*)(void))boardless_before_draw, METH_FASTCALL,
     "The twin of before_draw."},
    {"boardless_estimates", boardless_estimates, METH_O, "The twin of Search.estimates."},
    {"boardless_chance", boardless_chance, METH_VARARGS, "The twin of Search.chance."},
    {"boardless_outcome", boardless_outcome, METH_VARARGS, "The twin of Search.outcome."},
    {NULL, NULL, 0, NULL},
};

int add_boardless(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
