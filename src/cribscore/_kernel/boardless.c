/* The Boardless expert's loops. The twins are model.py, search.py and endgame.py in
   boardless/_solver, and compiled.py there makes the tables. Floats are added in the twins' order,
   so that the results agree to the last bit. */
#include "kernel.h"
#include <math.h>

enum { SIDE = 5, CELLS = 25, RANKS = 13, SUITS = 4, CARDS = 52, EXACT_CELLS = 3, DEEPEST = 2 };
enum { /* as in weights.py */
    SUMS = 16, PEAKS = 32, UNITS = SUMS + PEAKS, WIDTH = UNITS + 1, FEATURES = 6, SHAPES = 2380,
    BY_FEATURE = 2 * SHAPES, POINTS_BY_FEATURE = BY_FEATURE + 2 * SIDE * FEATURES,
    STAGES = CELLS + 1, BIAS = POINTS_BY_FEATURE + STAGES * 2 * SIDE, TO_LEAD = BIAS + STAGES,
    TO_CERTAINTY = TO_LEAD + STAGES, ROWS = TO_CERTAINTY + STAGES
};
#define BIT(card) ((uint64_t)1 << (card))

typedef double Row[WIDTH];
typedef struct { double points, mean, gains[RANKS], upsides[RANKS]; } Shape;
typedef struct {
    uint8_t starter, knobs, knobs_points, jack_points, four_card_flush;
    uint8_t flush[2][SUITS]; /* by whether the line holds the starter */
} Rules;
typedef struct {
    uint64_t cards;
    int size, shape; /* a full line has its rank points for a shape */
    uint8_t held_suits; /* a bit for each suit in it, the starter aside */
    uint8_t unseen, ranks[RANKS], suits[SUITS]; /* the table's unseen cards, less its own */
} Line;
/* The first mover's lines come first. A cell is the numbers of its two lines. */
typedef struct { Line lines[2 * SIDE]; int mover, count; uint8_t empty[CELLS][2]; } Position;
typedef struct {
    const Row *weights;
    const Shape *shapes;
    const uint16_t *grown; /* by shape and rank, the shape with one more card */
    Rules rules;
    uint64_t unseen;
    int card;
    Line blank; /* an empty line */
    Position start;
} Table;

static int holds(const Line *line, int card) { return line->cards >> card & 1; }

static Line grow(const Table *t, Line line, int card)
{
    line.cards |= BIT(card);
    line.shape = t->grown[line.shape * RANKS + card / SUITS] % SHAPES; /* safe on any table */
    line.size++;
    if (card != t->rules.starter) line.held_suits |= 1 << card % SUITS;
    if (t->unseen & BIT(card))
        line.unseen--, line.ranks[card / SUITS]--, line.suits[card % SUITS]--;
    return line;
}

static Position after(const Table *t, const Position *at, int cell, int card)
{
    Position next = *at;
    for (int side = 0; side < 2; side++)
        next.lines[at->empty[cell][side]] = grow(t, at->lines[at->empty[cell][side]], card);
    memmove(next.empty + cell, next.empty + cell + 1, (--next.count - cell) * sizeof next.empty[0]);
    next.mover = !at->mover;
    return next;
}

static double points(const Table *t, const Line *line)
{
    const Rules *r = &t->rules;
    int starter = holds(line, r->starter);
    int extra = starter && r->knobs != r->starter && holds(line, r->knobs) ? r->knobs_points : 0;
    if (line->size < SIDE) return t->shapes[line->shape].points + extra;
    for (int suit = 0; suit < SUITS; suit++)
        if (line->held_suits == 1 << suit) extra += r->flush[starter][suit];
    return line->shape + extra;
}

/* The model. */

typedef struct { double lead, certainty, peaks[PEAKS]; } Cell;
typedef struct { double lead, chance; } Estimate;
/* What all moves from one position share: its lines and cells, as they stand a stage later. */
typedef struct {
    int stage;
    Row lines[2 * SIDE];
    Cell cells[CELLS];
    double to_lead[PEAKS], to_certainty[PEAKS];
} Node;

static double larger(double a, double b) { return a > b ? a : b; } /* fmax would be a call */

static int comb(int n, int k)
{
    int ways = 1;
    for (int i = 0; i < k; i++) ways = ways * (n - i) / (i + 1);
    return ways;
}

static void embed_line(const Table *t, const Line *line, int side, int stage, double *units)
{
    const Rules *r = &t->rules;
    int sign = 1 - 2 * side, need = SIDE - line->size, starter = holds(line, r->starter);
    if (!need) { units[UNITS] = sign * points(t, line); return; }
    const Shape *shape = t->shapes + line->shape;
    double gain = 0, upside = 0, flushes = 0, extra = 0;
    for (int n = 0; n < RANKS; n++)
        gain += line->ranks[n] * shape->gains[n], upside += line->ranks[n] * shape->upsides[n];
    for (int suit = 0; suit < SUITS && line->size; suit++)
        if (!(line->held_suits & ~(1 << suit)))
            flushes += r->flush[starter][suit] * comb(line->suits[suit], need);
    const double x[FEATURES] = {
        1, (shape->mean - shape->points - need) / 2, 2 * gain / line->unseen,
        2 * upside / line->unseen, flushes > 0 ? flushes / comb(line->unseen, need) : 0,
        starter && t->unseen & ~line->cards & BIT(r->knobs) ? r->knobs_points : 0};
    const double *own = t->weights[side * SHAPES + line->shape];
    const Row *w = t->weights + BY_FEATURE + (side * SIDE + line->size) * FEATURES;
    for (int u = 0; u < WIDTH; u++)
        units[u] = own[u] + w[0][u] + x[1] * w[1][u] + x[2] * w[2][u] + x[3] * w[3][u];
    for (int f = 4; f < FEATURES; f++) /* these are often zero */
        for (int u = 0; x[f] != 0 && u < WIDTH; u++) units[u] += x[f] * w[f][u];
    w = t->weights + POINTS_BY_FEATURE + (stage * 2 + side) * SIDE;
    for (int f = 0; f < FEATURES; f++) extra += x[f] * w[line->size][f];
    units[UNITS] = units[UNITS] + sign * (points(t, line) + shape->mean - shape->points) + extra;
}

static void embed_cell(const Table *t, const double *a, const double *b, int stage, Cell *cell)
{
    const Row *w = t->weights + stage;
    double sums[SUMS], lead = 0, certainty = 0;
    for (int u = 0; u < SUMS; u++) sums[u] = larger(a[u] + b[u] + w[BIAS][u], 0);
    for (int u = 0; u < PEAKS; u++) cell->peaks[u] = a[SUMS + u] + b[SUMS + u];
    for (int u = 0; u < SUMS; u++)
        lead += sums[u] * w[TO_LEAD][u], certainty += sums[u] * w[TO_CERTAINTY][u];
    cell->lead = lead, cell->certainty = certainty / 10;
}

static void open_node(const Table *t, const Position *at, Node *node)
{
    int stage = node->stage = CELLS - at->count + 1;
    Row *lines = node->lines;
    for (int n = 0; n < 2 * SIDE; n++)
        embed_line(t, at->lines + n, n / SIDE != at->mover, stage, lines[n]);
    for (int c = 0; c < at->count; c++)
        embed_cell(t, lines[at->empty[c][0]], lines[at->empty[c][1]], stage, node->cells + c);
    for (int u = 0; u < PEAKS; u++) {
        double share = u < 2 * RANKS ? 3.0 * t->blank.ranks[u % RANKS] / t->blank.unseen : 0.25;
        node->to_lead[u] = share * t->weights[TO_LEAD + stage][SUMS + u];
        node->to_certainty[u] = share * t->weights[TO_CERTAINTY + stage][SUMS + u] / 10;
    }
}

/* Empty lines are alike, so only each side's first is tried. */
static int is_spare(const Position *at, int n) { return n % SIDE && !at->lines[n - 1].size; }

static int is_choice(const Position *at, int cell)
{
    return !is_spare(at, at->empty[cell][0]) && !is_spare(at, at->empty[cell][1]);
}

/* The value of laying a card on each choice. A move changes only the cells in its two lines, so
   each cell is worked out twice for the card, once for each of its lines, and moves share those. */
static void estimate(const Table *t, const Position *at, const Node *node, int card, Estimate *out)
{
    Row grown[2 * SIDE];
    Cell changed[CELLS][2];
    int stage = node->stage, deals = stage % 2 ? 1 : -1;
    for (int n = 0; n < 2 * SIDE; n++)
        if (at->lines[n].size < SIDE && !is_spare(at, n)) {
            Line line = grow(t, at->lines[n], card);
            embed_line(t, &line, n / SIDE != at->mover, stage, grown[n]);
        }
    for (int c = 0; c < at->count; c++)
        for (int side = 0; side < 2; side++) {
            int n = at->empty[c][side];
            if (at->lines[n].size < SIDE - 1 && !is_spare(at, n))
                embed_cell(t, grown[n], node->lines[at->empty[c][!side]], stage, &changed[c][side]);
        }
    for (int move = 0; move < at->count; move++) {
        if (!is_choice(at, move)) continue;
        const uint8_t *laid = at->empty[move];
        double peaks[PEAKS], lead = 0, certainty = 0, by_peaks = 0, surer = 0;
        for (int u = 0; u < PEAKS; u++) peaks[u] = -HUGE_VAL;
        for (int c = 0; c < at->count; c++) {
            if (c == move) continue;
            const Cell *cell = node->cells + c;
            for (int side = 0; side < 2; side++)
                if (at->empty[c][side] == laid[side]) cell = &changed[c][side];
            lead += cell->lead, certainty += cell->certainty;
            for (int u = 0; u < PEAKS; u++) peaks[u] = larger(peaks[u], cell->peaks[u]);
        }
        for (int u = 0; u < PEAKS; u++)
            by_peaks += peaks[u] * node->to_lead[u], surer += peaks[u] * node->to_certainty[u];
        lead += by_peaks + t->weights[TO_LEAD + stage][UNITS];
        lead += deals * t->rules.jack_points;
        certainty += surer + t->weights[TO_CERTAINTY + stage][UNITS];
        for (int turn = 0; turn < 2; turn++) {
            int side = at->mover ^ turn;
            double total = 0;
            for (int n = side * SIDE; n < (side + 1) * SIDE; n++)
                total += n == laid[side] ? grown[n][UNITS] : node->lines[n][UNITS];
            lead += total;
        }
        out[move].lead = lead;
        out[move].chance = (1 + tanh((lead + deals / 2.0) * exp(certainty) / 2)) / 2;
    }
}

/* The search. */

/* The cards that do not stand for their whole rank: knobs, and the suits of likely flushes. */
static uint64_t set_apart(const Table *t, const Position *at)
{
    const uint64_t first_suit = 0x1111111111111; /* every fourth card */
    const Rules *r = &t->rules;
    uint64_t cards = BIT(r->knobs);
    for (const Line *line = at->lines; line < at->lines + 2 * SIDE; line++) {
        int suits = line->held_suits;
        if (holds(line, r->starter) && !r->four_card_flush) suits |= 1 << r->starter % SUITS;
        for (int suit = 0; suit < SUITS && line->size >= SIDE - 2 && line->size < SIDE; suit++)
            if (suits == 1 << suit) cards |= first_suit << suit;
    }
    return cards;
}

static double chance(const Table *t, const Position *at, uint64_t unseen, int depth, double close)
{
    Node node;
    Estimate replies[CELLS];
    uint64_t apart = set_apart(t, at), waiting = unseen;
    double total = 0;
    int draws = 0;
    open_node(t, at, &node);
    for (int card = 0; card < CARDS; card++) {
        if (!(waiting & BIT(card))) continue;
        int alike = 1, first = -1, second = -1;
        for (int mate = card + 1; mate % SUITS && !(apart & BIT(card)); mate++)
            if (waiting & ~apart & BIT(mate)) waiting ^= BIT(mate), alike++;
        estimate(t, at, &node, card, replies);
        for (int c = 0; c < at->count; c++) {
            if (!is_choice(at, c)) continue;
            if (first < 0 || replies[c].chance > replies[first].chance) second = first, first = c;
            else if (second < 0 || replies[c].chance > replies[second].chance) second = c;
        }
        double best = replies[first].chance;
        if (depth > 1) {
            int tries = second >= 0 && replies[second].chance >= best - close ? 2 : 1;
            for (int n = 0; n < tries; n++) {
                Position next = after(t, at, n ? second : first, card);
                double value = chance(t, &next, unseen ^ BIT(card), depth - 1, close);
                if (!n || value > best) best = value;
            }
        }
        total += alike * (1 - best), draws += alike;
    }
    return total / draws;
}

/* The endgame. Its sums are whole numbers, far too small for a double to round. */

typedef struct { double wins, leads, draws; } Outcome;

/* `lead` is the mover's before the card is laid, with the starter jack. */
static Outcome outcome(const Table *t, const Position *at, double lead, int cell, int card,
                       uint64_t unseen)
{
    for (int side = 0; side < 2; side++) {
        const Line *line = at->lines + at->empty[cell][side], grown = grow(t, *line, card);
        lead += (side == at->mover ? 1 : -1) * (points(t, &grown) - points(t, line));
    }
    Outcome sum = {lead >= 0, lead, 1}; /* the dealer lays the last card, and wins a tie */
    if (at->count == 1) return sum;
    sum.wins = sum.leads = sum.draws = 0;
    Position next = after(t, at, cell, card);
    for (card = 0; card < CARDS; card++) {
        if (!(unseen & BIT(card))) continue;
        Outcome best = outcome(t, &next, -lead, 0, card, unseen ^ BIT(card));
        for (cell = 1; cell < next.count; cell++) {
            Outcome reply = outcome(t, &next, -lead, cell, card, unseen ^ BIT(card));
            best.wins = larger(best.wins, reply.wins);
            best.leads = larger(best.leads, reply.leads);
        }
        sum.wins += best.draws - best.wins, sum.leads -= best.leads, sum.draws += best.draws;
    }
    return sum;
}

/* The functions. They take only bytes, which cannot change while the GIL is released. */

static PyObject *refuse(void)
{
    return PyErr_Format(PyExc_ValueError, "not a table or a move for the Boardless kernel");
}

/* Read the three tables, the rules, each crossing's card and the card to lay, or return 0. */
static int read_table(PyObject *given, Table *t)
{
    static const size_t sizes[] = {ROWS * sizeof(Row), SHAPES * sizeof(Shape),
                                   SHAPES * RANKS * sizeof(uint16_t), sizeof(Rules), CELLS, 1};
    const void *parts[6];
    memset(t, 0, sizeof *t);
    if (!PyTuple_Check(given) || PyTuple_GET_SIZE(given) != 6) return 0;
    for (int n = 0; n < 6; n++) {
        PyObject *part = PyTuple_GET_ITEM(given, n);
        if (!PyBytes_Check(part) || (size_t)PyBytes_GET_SIZE(part) != sizes[n]) return 0;
        parts[n] = PyBytes_AS_STRING(part);
    }
    const uint8_t *grid = parts[4];
    t->weights = (const Row *)parts[0], t->shapes = parts[1], t->grown = parts[2];
    t->rules = *(const Rules *)parts[3], t->card = *(const uint8_t *)parts[5];
    if (t->card >= CARDS || t->rules.starter >= CARDS || t->rules.knobs >= CARDS) return 0;
    t->unseen = (BIT(CARDS) - 1) ^ BIT(t->card);
    for (int c = 0; c < CELLS; c++) {
        if (grid[c] == CARDS) continue;
        if (grid[c] > CARDS || !(t->unseen & BIT(grid[c]))) return 0;
        t->unseen ^= BIT(grid[c]);
    }
    for (int n = 0; n < CARDS; n++)
        if (t->unseen & BIT(n))
            t->blank.unseen++, t->blank.ranks[n / SUITS]++, t->blank.suits[n % SUITS]++;
    Position *at = &t->start;
    for (int n = 0; n < 2 * SIDE; n++) at->lines[n] = t->blank;
    for (int c = 0; c < CELLS; c++) {
        const uint8_t cell[2] = {(uint8_t)(c / SIDE), (uint8_t)(SIDE + c % SIDE)};
        if (grid[c] == CARDS) memcpy(at->empty[at->count++], cell, sizeof cell);
        for (int side = 0; side < 2 && grid[c] < CARDS; side++)
            at->lines[cell[side]] = grow(t, at->lines[cell[side]], grid[c]);
    }
    for (int n = 0; n < 2 * SIDE; n++)
        if (at->lines[n].size && is_spare(at, n)) return 0; /* lines with cards come first */
    return 1;
}

/* The number of an empty crossing that is a choice, or -1. */
static int find_cell(const Position *at, int own, int other)
{
    for (int c = 0; c < at->count; c++)
        if (at->empty[c][0] == own && at->empty[c][1] - SIDE == other && is_choice(at, c)) return c;
    return -1;
}

static PyObject *boardless_estimates(PyObject *Py_UNUSED(module), PyObject *table)
{
    Table t;
    Node node;
    Estimate values[CELLS];
    const Position *at = &t.start;
    if (!read_table(table, &t) || at->count < 2) return refuse();
    open_node(&t, at, &node);
    estimate(&t, at, &node, t.card, values);
    PyObject *found = PyDict_New();
    for (int c = 0; found && c < at->count; c++) {
        if (!is_choice(at, c)) continue;
        PyObject *key = Py_BuildValue("ii", at->empty[c][0], at->empty[c][1] - SIDE);
        PyObject *value = key ? Py_BuildValue("dd", values[c].lead, values[c].chance) : NULL;
        if (!value || PyDict_SetItem(found, key, value) < 0) Py_CLEAR(found);
        Py_XDECREF(key);
        Py_XDECREF(value);
    }
    return found;
}

static PyObject *boardless_chance(PyObject *Py_UNUSED(module), PyObject *args)
{
    Table t;
    PyObject *table;
    int own, other, depth;
    double close, value;
    if (!PyArg_ParseTuple(args, "Oiiid", &table, &own, &other, &depth, &close)) return NULL;
    int cell = read_table(table, &t) ? find_cell(&t.start, own, other) : -1;
    if (cell < 0 || depth < 1 || depth > DEEPEST || t.start.count < depth + 2) return refuse();
    Position next = after(&t, &t.start, cell, t.card);
    Py_BEGIN_ALLOW_THREADS
    value = chance(&t, &next, t.unseen, depth, close);
    Py_END_ALLOW_THREADS
    return PyFloat_FromDouble(value);
}

static PyObject *boardless_outcome(PyObject *Py_UNUSED(module), PyObject *args)
{
    Table t;
    Outcome sum;
    PyObject *table;
    int own, other;
    if (!PyArg_ParseTuple(args, "Oii", &table, &own, &other)) return NULL;
    int cell = read_table(table, &t) ? find_cell(&t.start, own, other) : -1;
    if (cell < 0 || t.start.count > EXACT_CELLS) return refuse();
    double lead = (t.start.count % 2 ? 1 : -1) * t.rules.jack_points;
    for (int n = 0; n < 2 * SIDE; n++) lead += (n < SIDE ? 1 : -1) * points(&t, t.start.lines + n);
    Py_BEGIN_ALLOW_THREADS
    sum = outcome(&t, &t.start, lead, cell, t.card, t.unseen);
    Py_END_ALLOW_THREADS
    return Py_BuildValue("ddd", sum.wins, sum.leads, sum.draws);
}

int add_boardless(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"boardless_estimates", boardless_estimates, METH_O, "The twin of Search.estimates."},
        {"boardless_chance", boardless_chance, METH_VARARGS, "The twin of Search.chance."},
        {"boardless_outcome", boardless_outcome, METH_VARARGS, "The twin of Search.outcome."},
        {NULL, NULL, 0, NULL},
    };
    return PyModule_AddFunctions(module, functions);
}
