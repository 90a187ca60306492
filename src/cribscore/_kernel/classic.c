/* The classic expert's two searches. Their twins, in classic/_solver/throw.py and play.py, explain
   them, and add up every sum in the same order. Side 0 is ours. */
#include "kernel.h"
#include <stddef.h>

enum { RANKS = 13, JACK = 10, LIMIT = 31, HANDS = 1820, PEGS = 16, SHOWS = 30, CRIBS = 32,
       MOST = 128, THEIRS = 16, SCALE = 1024,
       ROOM = 1 << 15 }; /* entries along one line of play: 1,820 hands split 13 ways, and goes */

typedef struct { /* Model.packed */
    double keeps[HANDS], throws[RANKS][RANKS], gains[32], safeties[LIMIT + 1][RANKS + 1][RANKS];
    uint16_t pegs[HANDS][2][PEGS], numbers[RANKS][RANKS][RANKS][RANKS];
    uint8_t runs[1 << RANKS], counts[LIMIT + 1], pairs[4], pips[RANKS], last, shows[HANDS][RANKS];
} Model;
typedef struct { const double *later; Py_ssize_t size; int dealer, need[2], origin, step; double win; } Race;
typedef struct { double chance, lead; } Value;

static int refuse(void)
{
    PyErr_SetString(PyExc_ValueError, "arguments that the search cannot use");
    return 0;
}

static int all_below(const uint8_t *values, Py_ssize_t size, int limit)
{
    while (size--)
        if (values[size] >= limit) return 0;
    return 1;
}

static int read_model(PyObject *packed, const Model **model)
{
    if (!PyBytes_Check(packed) || PyBytes_GET_SIZE(packed) != offsetof(Model, shows) + HANDS * RANKS)
        return refuse();
    *model = (const Model *)PyBytes_AS_STRING(packed);
    return all_below((*model)->pips, RANKS, LIMIT + 1) || refuse();
}

static int read_race(PyObject *tuple, Race *race)
{
    PyObject *later;
    if (!PyTuple_Check(tuple)) return refuse();
    if (!PyArg_ParseTuple(tuple, "piiSiid", &race->dealer, race->need, race->need + 1, &later,
                          &race->origin, &race->step, &race->win)) return 0;
    race->later = (const double *)PyBytes_AS_STRING(later);
    race->size = PyBytes_GET_SIZE(later) / (Py_ssize_t)sizeof(double);
    return (race->need[0] > 0 && race->need[0] <= MOST && race->need[1] > 0 &&
            race->need[1] <= MOST) || refuse();
}

/* The limits here and below matter only if the tables are damaged. */
static int number(const Model *m, int a, int b, int c, int d) { return m->numbers[a][b][c][d] % HANDS; }
static int show(const Model *m, int hand, int starter) { return m->shows[hand][starter] % SHOWS; }

static double ending(const Race *race, int ours, int theirs)
{
    int64_t at = race->origin + (int64_t)race->step * ours - theirs;
    if (ours >= race->need[0]) return race->win - (race->dealer && theirs >= race->need[1]);
    return theirs >= race->need[1] || at < 0 || at >= race->size ? race->win - 1 : race->later[at];
}

static void crib_chances(const Model *m, int a, int b, int starter, const uint8_t *unseen,
                         double knobs, double *chances)
{
    double total = 0;
    memset(chances, 0, CRIBS * sizeof *chances);
    for (int low = 0; low < RANKS; low++)
        for (int high = low; high < RANKS; high++) {
            int ways = low == high ? unseen[low] * (unseen[low] - 1) / 2 : unseen[low] * unseen[high];
            int points = show(m, number(m, a, b, low, high), starter);
            double weight = ways * m->throws[low][high], lucky = low == JACK || high == JACK ? knobs : 0;
            chances[points] += weight * (1 - lucky);
            chances[points + 1] += weight * lucky;
            total += weight;
        }
    for (int points = 0; points < CRIBS; points++) chances[points] /= total;
}

/* The throw. */

enum { WIDE = 64 }; /* more than a crib and their pegging */
typedef struct {
    const Model *model;
    Race race;
    uint8_t hand_flush, full_flush, knobs, starter_jack, unseen[RANKS];
    uint64_t seen;
    double crib_flush, their_hand[SHOWS], after[MOST][WIDE], shown[MOST][WIDE];
    char known[MOST][WIDE];
} Throw;

static double after_their_hand(Throw *t, int ours, int theirs)
{
    if (!t->known[ours][theirs]) {
        double chance = 0;
        for (int n = 0; n < SHOWS; n++) chance += t->their_hand[n] * ending(&t->race, ours, theirs + n);
        t->after[ours][theirs] = chance, t->known[ours][theirs] = 1;
    }
    return t->after[ours][theirs];
}

/* Fills `shown`, which was all zeros. The cards are the four kept, then the two thrown. */
static void add_shows(Throw *t, const int *cards, int hand, int jack)
{
    for (int rank = 0; rank < RANKS; rank++) {
        double cribs[CRIBS];
        if (!t->unseen[rank] || (rank == JACK) != jack) continue;
        t->unseen[rank]--;
        crib_chances(t->model, cards[4] / 4, cards[5] / 4, rank, t->unseen, jack ? 0 : t->knobs / 4.0, cribs);
        t->unseen[rank]++;
        for (int suit = 0; suit < 4; suit++) {
            int points[2] = {show(t->model, hand, rank), 0}, suited = 0;
            double flush = cards[4] % 4 == suit && cards[5] % 4 == suit ? t->crib_flush : 0;
            if (t->seen >> (4 * rank + suit) & 1) continue;
            for (int n = 0; n < 6; n++) points[n / 4] += t->knobs * (cards[n] == 4 * JACK + suit);
            for (int n = 0; n < 4; n++) suited += cards[n] % 4 == cards[0] % 4;
            if (suited == 4) points[0] += cards[0] % 4 == suit ? t->full_flush : t->hand_flush;
            for (int full = 0; full <= (flush != 0); full++)
                for (int n = 0, crib = points[1] + full * t->full_flush; n < CRIBS; n++, crib++)
                    t->shown[points[0] + t->race.dealer * crib][!t->race.dealer * crib] +=
                        (full ? flush : 1 - flush) * cribs[n];
        }
    }
}

static Value weigh_throw(Throw *t, const int *cards)
{
    int hand = number(t->model, cards[0] / 4, cards[1] / 4, cards[2] / 4, cards[3] / 4);
    double pegs[2][PEGS];
    Value value = {0, 0};
    for (int n = 0; n < 2 * PEGS; n++)
        pegs[n / PEGS][n % PEGS] = t->model->pegs[hand][n / PEGS][n % PEGS] / (double)SCALE;
    for (int jack = 0; jack < 2; jack++) {
        int starters = jack ? t->unseen[JACK] : 46 - t->unseen[JACK], bonus[2], need[2], stay[2];
        double out[2] = {0, 0};
        for (int side = 0; side < 2; side++) {
            bonus[side] = jack * t->starter_jack * (side != t->race.dealer);
            need[side] = Py_MAX(t->race.need[side] - bonus[side], 0);
            stay[side] = Py_MIN(need[side], PEGS);
            for (int n = stay[side]; n < PEGS; n++) out[side] += pegs[side][n];
        }
        value.chance += starters * (out[0] * (1 - out[1] * need[0] / (need[0] + need[1])));
        value.lead += starters * (bonus[0] - bonus[1]);
        add_shows(t, cards, hand, jack);
        for (int us = 0, width = t->race.dealer ? 1 : WIDE - PEGS; us < MOST - 2 * PEGS; us++) {
            double pegged[WIDE];
            int top = 0;
            for (int them = 0; them < width; them++) {
                double likely = t->shown[us][them];
                if (!likely) continue;
                if (!top) memset(pegged, 0, sizeof pegged);
                value.lead += likely * (us - them), t->shown[us][them] = 0, top = them + stay[1];
                for (int n = 0; n < stay[1]; n++) pegged[them + n] += likely * pegs[1][n];
            }
            for (int them = 0; them < top; them++) {
                double then = 0;
                for (int n = 0; n < stay[0] && pegged[them]; n++)
                    then += pegs[0][n] * after_their_hand(t, us + bonus[0] + n, them + bonus[1]);
                value.chance += pegged[them] * then;
            }
        }
    }
    value.chance /= 46, value.lead /= 46;
    for (int n = 0; n < PEGS; n++) value.lead += n * (pegs[0][n] - pegs[1][n]);
    return value;
}

static PyObject *weigh_throws(PyObject *self, PyObject *args)
{
    Throw *t = PyMem_Calloc(1, sizeof *t);
    PyObject *list = NULL;
    const uint8_t *six;
    const char *their_hand;
    Py_ssize_t size, hand_size;
    Value values[15];
    (void)self;
    if (!t) return PyErr_NoMemory();
    if (!PyArg_ParseTuple(args, "O&O&(bbbbd)y#y#", read_model, &t->model, read_race, &t->race,
                          &t->hand_flush, &t->full_flush, &t->knobs, &t->starter_jack,
                          &t->crib_flush, &their_hand, &hand_size, &six, &size)) goto done;
    int fine = size == 6 && all_below(six, 6, 52) && hand_size == sizeof t->their_hand &&
               (t->hand_flush | t->full_flush) < 8 && t->knobs < 2 && t->starter_jack < 4;
    memset(t->unseen, 4, RANKS);
    for (int n = 0; fine && n < 6; n++) {
        fine = !n || six[n - 1] < six[n];
        t->seen |= (uint64_t)1 << six[n], t->unseen[six[n] / 4]--;
    }
    if (!fine && !refuse()) goto done;
    memcpy(t->their_hand, their_hand, sizeof t->their_hand);
    Py_BEGIN_ALLOW_THREADS
    for (int a = 0, at = 0; a < 6; a++)
        for (int b = a + 1; b < 6; b++) {
            int cards[6] = {0, 0, 0, 0, six[a], six[b]};
            for (int n = 0, kept = 0; n < 6; n++)
                if (n != a && n != b) cards[kept++] = six[n];
            values[at++] = weigh_throw(t, cards);
        }
    Py_END_ALLOW_THREADS
    list = PyList_New(15);
    for (int n = 0; list && n < 15; n++) {
        PyObject *pair = Py_BuildValue("dd", values[n].chance, values[n].lead);
        if (pair) PyList_SET_ITEM(list, n, pair);
        else Py_CLEAR(list);
    }
done:
    PyMem_Free(t);
    return list;
}

/* The play. Ranks are packed four bits each, plus one: the pile newest first, a hand lowest first. */

typedef struct Hand { double weight; struct Hand *next; unsigned number, held; } Hand;
typedef struct { uint32_t pile; uint16_t cards; uint8_t count, passed; int16_t points[2]; int out; } Position;
typedef struct {
    const Model *model;
    Race race;
    uint8_t starter, our_show, crib_knobs, their_knobs, their_flush, crib_flush, kinds[HANDS];
    double knobs_chance, flush_chance, light, crib_odds[2 * CRIBS], after[5][MOST / 2][MOST];
    int cribs, crib_points[2 * CRIBS];
    char known[5][MOST / 2][MOST];
    Hand hands[ROOM], *free;
} Search;

static int fits(const Search *s, Position at, int rank) { return at.count + s->model->pips[rank] <= LIMIT; }
static unsigned without(unsigned held, int at) { return (held & ((1u << at) - 1)) | held >> (at + 4) << at; }

/* Each different rank that fits, as `at`, the place of its bits in `held`. */
#define EACH_FITTING(held) \
    for (int at = 0, rank, before = -1; (rank = (int)((held) >> at & 15) - 1) >= 0 && fits(s, p, rank); \
         at += 4, before = rank) if (rank != before)

static int points_for(const Model *m, Position p, int rank)
{
    unsigned same = 0, run = 0, ranks = 2u << rank;
    for (uint32_t tail = p.pile; (int)(tail & 15) == rank + 1; tail >>= 4) same++;
    for (uint32_t tail = p.pile; tail && !(ranks >> (tail & 15) & 1); tail >>= 4) {
        ranks |= 1u << (tail & 15);
        run = m->runs[ranks >> 1] ? m->runs[ranks >> 1] : run;
    }
    return m->counts[p.count + m->pips[rank]] + m->pairs[same & 3] + run;
}

static Position score(const Search *s, Position p, int side, int points)
{
    p.points[side] = (int16_t)(p.points[side] + points);
    if (!p.out && p.points[side] >= s->race.need[side]) p.out = side ? -1 : 1;
    return p;
}

static Position lay(const Search *s, Position p, int side, int rank, int over)
{
    int points = points_for(s->model, p, rank);
    p.pile = p.pile << 4 | (rank + 1), p.count += s->model->pips[rank], p.passed = 0;
    if (p.count == LIMIT) p.pile = p.count = 0;
    else if (over) points += s->model->last;
    return score(s, p, side, points);
}

static Position go(const Search *s, Position p, int side)
{
    if ((p.passed = !p.passed) != 0) return p;
    p.pile = p.count = 0;
    return score(s, p, side, s->model->last);
}

static void add_hand(Search *s, Hand **list, double weight, unsigned number, unsigned held)
{
    *s->free = (Hand){weight, *list, number, held};
    *list = s->free++;
}

/* Lists their hands by the rank that they play next, and after those the hands that say go. */
static void split(Search *s, Position p, const Hand *hand, Hand **lists)
{
    double odds[RANKS];
    unsigned known = 0;
    for (; hand; hand = hand->next) {
        unsigned held = hand->held;
        int places[4], ranks[4], count = 0, n = 0;
        double total = 0;
        EACH_FITTING(held) places[count] = at, ranks[count++] = rank;
        if (!count) {
            add_hand(s, lists + RANKS, hand->weight, hand->number, held);
            continue;
        }
        for (int i = 0; count > 1 && i < count; total += odds[ranks[i++]])
            if (!(known >> ranks[i] & 1)) {
                odds[ranks[i]] = s->model->safeties[p.count][p.pile & 15][ranks[i]] *
                                 s->model->gains[points_for(s->model, p, ranks[i]) & 31];
                known |= 1u << ranks[i];
            }
        if (count > 1 && hand->weight > s->light) {
            for (; n < count; n++)
                add_hand(s, lists + ranks[n], hand->weight * odds[ranks[n]] / total, hand->number,
                         without(held, places[n]));
            continue;
        }
        unsigned size = 2 + (held > 0xFF) + (held > 0xFFF);
        double lot = total * (hand->number * size * size * 40503 & 0xFFFF) / 0x10000;
        while (n < count - 1 && (lot -= odds[ranks[n]]) >= 0) n++;
        add_hand(s, lists + ranks[n], hand->weight, hand->number, without(held, places[n]));
    }
}

/* Kinds 0 to 3 come before their hand's knobs (1) and flush (2) are known, and kind 4 after. */
static double after_show(Search *s, int kind, int ours, int theirs)
{
    double chance = 0, knobs = kind & 1 ? s->knobs_chance : 0, flush = kind & 2 ? s->flush_chance : 0;
    ours %= MOST / 2, theirs %= MOST;
    if (s->known[kind][ours][theirs]) return s->after[kind][ours][theirs];
    for (int n = 0; kind < 4 && n < 4; n++) {
        double likely = (n & 2 ? flush : 1 - flush) * (n & 1 ? knobs : 1 - knobs);
        if (likely) chance += likely * after_show(s, 4, ours, theirs + n / 2 * s->their_flush + n % 2);
    }
    for (int n = 0, dealer = s->race.dealer; kind == 4 && n < s->cribs; n++)
        chance += s->crib_odds[n] * ending(&s->race, ours + s->our_show + dealer * s->crib_points[n],
                                           theirs + !dealer * s->crib_points[n]);
    s->known[kind][ours][theirs] = 1;
    return s->after[kind][ours][theirs] = chance;
}

static Value count_hands(Search *s, Position p, const Hand *hand)
{
    int kind = s->kinds[hand->number], points = show(s->model, hand->number, s->starter) + s->their_knobs;
    double mean = points + (kind & 1 ? s->knobs_chance : 0) + (kind & 2 ? s->flush_chance : 0) * s->their_flush;
    double chance = p.out ? s->race.win - (p.out < 0) : after_show(s, kind, p.points[0], p.points[1] + points);
    return (Value){hand->weight * chance, hand->weight * (p.points[0] - p.points[1] - mean)};
}

static Value their_turn(Search *s, Position p, const Hand *hands);

static Value we_lay(Search *s, Position p, int at, int rank, const Hand *hands)
{
    p.cards = (uint16_t)without(p.cards, at);
    int over = !p.cards && !hands->held;
    p = lay(s, p, 0, rank, over);
    return over ? count_hands(s, p, hands) : their_turn(s, p, hands);
}

static Value our_turn(Search *s, Position p, const Hand *hands)
{
    Value best = {0, 0};
    int any = 0;
    EACH_FITTING(p.cards) {
        Value value = we_lay(s, p, at, rank, hands);
        if (!any++ || value.chance + 1e-9 * value.lead > best.chance + 1e-9 * best.lead) best = value;
    }
    return any ? best : their_turn(s, go(s, p, 0), hands);
}

static Value their_turn(Search *s, Position p, const Hand *hands)
{
    Hand *lists[RANKS + 1] = {0}, *free = s->free;
    Value sum = {0, 0};
    int over = !p.cards && hands->held < 16;
    if (!hands->held) return our_turn(s, go(s, p, 1), hands);
    split(s, p, hands, lists);
    for (int rank = 0; rank <= RANKS; rank++) {
        if (!lists[rank]) continue;
        Position next = rank == RANKS ? go(s, p, 1) : lay(s, p, 1, rank, over);
        Value value = over && rank < RANKS ? count_hands(s, next, lists[rank]) : our_turn(s, next, lists[rank]);
        sum.chance += value.chance, sum.lead += value.lead;
    }
    s->free = free;
    return sum;
}

/* Lists every hand with the ranks `shown`, filled up from `low` on. `jack`: one is among those added. */
static void deal(Search *s, Hand **list, int *ranks, int size, int low, int ways, const uint8_t *unseen, int jack)
{
    if (size == 4) {
        int hand = number(s->model, ranks[0], ranks[1], ranks[2], ranks[3]), kind = 2;
        unsigned held = 0;
        for (int n = 0; n < 4; n++) {
            int below = 0;
            for (int other = 0; other < 4; other++) below += ranks[other] < ranks[n] + (other < n);
            for (int other = 0; other < n; other++) kind = ranks[other] == ranks[n] ? 0 : kind;
            held |= (ranks[n] + 1u) << 4 * below;
        }
        s->kinds[hand] = (uint8_t)(kind + jack);
        add_hand(s, list, ways * s->model->keeps[hand], hand, held);
    }
    for (int rank = low; rank < RANKS && size < 4; rank++)
        for (int n = 1, picks = 1; n <= unseen[rank] && size + n <= 4; n++) {
            ranks[size + n - 1] = rank, picks = picks * (unseen[rank] - n + 1) / n;
            deal(s, list, ranks, size + n, rank + 1, ways * picks, unseen, jack || rank == JACK);
        }
}

/* Follows the cards played, and gives their hands at our turn, or NULL if none could be there. */
static Hand *replay(Search *s, Position *now, const uint8_t *played, int size, const uint8_t *unseen)
{
    Position p = *now;
    Hand *hands = NULL;
    int shown[4], count = 0, side = s->race.dealer;
    for (int n = 0; n < size; n++) {
        if (played[n] >= 2 * THEIRS || played[n] % THEIRS >= RANKS || (played[n] >= THEIRS && count == 4)) return NULL;
        if (played[n] >= THEIRS) shown[count++] = played[n] % THEIRS;
    }
    deal(s, &hands, shown, count, 0, 1, unseen, 0);
    for (int n = 0; hands && p.cards; side = !side) {
        int card = n < size ? played[n] : (p.cards & 15) - 1, place = -1;
        int next = side == card / THEIRS && fits(s, p, card % THEIRS) ? card % THEIRS : RANKS;
        if (next < RANKS && n++ == size) {
            *now = (Position){p.pile, p.cards, p.count, 0, {0, 0}, 0};
            return hands;
        }
        if (side) {
            Hand *lists[RANKS + 1] = {0};
            split(s, p, hands, lists);
            hands = lists[next];
        } else if (next < RANKS) {
            EACH_FITTING(p.cards) place = rank == next ? at : place;
            if (place < 0) return NULL;
            p.cards = (uint16_t)without(p.cards, place);
        }
        if (hands) p = next < RANKS ? lay(s, p, side, next, 0) : go(s, p, side);
    }
    return NULL;
}

/* The heavy hands, and one light hand for each `light` of their weight, in order of number. */
static Hand *thin(Search *s, Hand *hands, double share, double *total)
{
    Hand *sorted[HANDS] = {0};
    double all = 0;
    int size = 0;
    for (; hands; hands = hands->next) sorted[hands->number] = hands;
    for (int n = 0; n < HANDS; n++)
        if (sorted[n]) all += (sorted[size++] = sorted[n])->weight;
    double light = s->light = share * all, owed = light / 2;
    for (Hand **hand = sorted; hand < sorted + size; hand++) {
        if ((*hand)->weight < light) {
            if ((owed += (*hand)->weight) < light) continue;
            owed -= light, (*hand)->weight = light;
        }
        *total += (*hand)->weight, (*hand)->next = hands, hands = *hand;
    }
    return hands;
}

static PyObject *weigh_plays(PyObject *self, PyObject *args)
{
    Search *s = PyMem_Malloc(sizeof *s);
    PyObject *dict = NULL, *table;
    const uint8_t *kept, *thrown, *played, *unseen;
    Py_ssize_t sizes[4];
    double crib_flush, light, cribs[CRIBS], crib_mean = 0, total = 0;
    Position p = {0};
    Value values[RANKS];
    Hand *hands;
    (void)self;
    if (!s) return PyErr_NoMemory();
    if (!PyArg_ParseTuple(args, "O&O&O!", read_model, &s->model, read_race, &s->race, &PyTuple_Type, &table) ||
        !PyArg_ParseTuple(table, "y#y#by#y#bbbdbdbdd", &kept, sizes, &thrown, sizes + 1, &s->starter,
                          &played, sizes + 2, &unseen, sizes + 3, &s->our_show, &s->crib_knobs,
                          &s->their_knobs, &s->knobs_chance, &s->their_flush, &s->flush_chance,
                          &s->crib_flush, &crib_flush, &light)) goto done;
    if ((sizes[0] != 4 || sizes[1] != 2 || sizes[2] > 7 || sizes[3] != RANKS || s->starter >= RANKS ||
         !all_below(kept, 4, RANKS) || !all_below(thrown, 2, RANKS) || !all_below(unseen, RANKS, 5)) &&
        !refuse()) goto done;
    Py_BEGIN_ALLOW_THREADS
    memset(s->known, 0, sizeof s->known);
    s->free = s->hands, s->light = 0, s->cribs = 0;
    crib_chances(s->model, thrown[0], thrown[1], s->starter, unseen, s->knobs_chance, cribs);
    for (int n = 0; n < 2 * CRIBS; n++) {
        int points = n % CRIBS + s->crib_knobs + n / CRIBS * s->crib_flush;
        double likely = (n < CRIBS ? 1 - crib_flush : crib_flush) * cribs[n % CRIBS];
        if (likely) s->crib_points[s->cribs] = points, s->crib_odds[s->cribs++] = likely;
        crib_mean += points * likely;
    }
    for (int n = 0; n < 4; n++) p.cards |= (uint16_t)((kept[n] + 1) << 4 * n);
    hands = replay(s, &p, played, (int)sizes[2], unseen);
    hands = thin(s, hands, light, &total);
    if (hands) EACH_FITTING(p.cards) values[rank] = we_lay(s, p, at, rank, hands);
    Py_END_ALLOW_THREADS
    if (!hands && !refuse()) goto done;
    dict = PyDict_New();
    EACH_FITTING(p.cards) {
        double known = s->our_show + (s->race.dealer ? crib_mean : -crib_mean);
        PyObject *key = PyLong_FromLong(rank);
        PyObject *pair = Py_BuildValue("dd", values[rank].chance / total, values[rank].lead / total + known);
        if (!dict || !key || !pair || PyDict_SetItem(dict, key, pair) < 0) Py_CLEAR(dict);
        Py_XDECREF(key);
        Py_XDECREF(pair);
    }
done:
    PyMem_Free(s);
    return dict;
}

static PyMethodDef functions[] = {
    {"weigh_throws", weigh_throws, METH_VARARGS, "The chance and lead after each of 15 throws."},
    {"weigh_plays", weigh_plays, METH_VARARGS, "The chance and lead after each rank that fits."},
    {NULL, NULL, 0, NULL},
};

int add_classic(PyObject *module) { return PyModule_AddFunctions(module, functions); }
