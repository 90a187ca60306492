/* The classic expert's two searches. Their twins, in classic/_solver/throw.py and play.py, explain
   them, and add up every sum in the same order. Side 0 is ours. */
#include "kernel.h"
#include <stddef.h>

enum { RANKS = 13, JACK = 10, LIMIT = 31, HANDS = 1820, PEGS = 16, SHOWS = 30, CRIBS = 32 };
enum { MOST = 128, HALF = MOST / 2, THEIRS = 16, SCALE = 1024 };

typedef struct { /* Model.packed */
    double keeps[HANDS], throws[RANKS][RANKS], gains[32], safeties[LIMIT + 1][RANKS + 1][RANKS];
    uint16_t pegs[HANDS][2][PEGS], numbers[RANKS][RANKS][RANKS][RANKS];
    uint8_t runs[1 << RANKS], counts[LIMIT + 1], pairs[4], pips[RANKS], last, shows[HANDS][RANKS];
} Model;
typedef struct { int dealer, need[2], origin, step; double win, loss, *later; int64_t size; } Race;
typedef struct { double chance, lead; } Value;

/* Indexes that come from tables are kept in range, in case the tables are damaged. */
#define NUMBER(model, a, b, c, d) Py_MIN((model)->numbers[a][b][c][d], HANDS - 1)
#define SHOW(model, hand, starter) Py_MIN((model)->shows[hand][starter], SHOWS - 1)

static int check(int fine)
{
    if (!fine) PyErr_SetString(PyExc_ValueError, "arguments that the search cannot use");
    return fine;
}

static int below(const uint8_t *values, Py_ssize_t size, int limit)
{
    while (size && values[size - 1] < limit) size--;
    return !size;
}

static int read_tables(PyObject *packed, const Model **model, PyObject *tuple, Race *race)
{
    PyObject *later;
    if (!PyArg_ParseTuple(tuple, "piiSiidd", &race->dealer, race->need, race->need + 1, &later,
                          &race->origin, &race->step, &race->win, &race->loss)) return 0;
    *model = (const Model *)PyBytes_AS_STRING(packed);
    race->later = (double *)PyBytes_AS_STRING(later);
    race->size = PyBytes_GET_SIZE(later) / (Py_ssize_t)sizeof(double);
    return check((size_t)PyBytes_GET_SIZE(packed) == offsetof(Model, shows) + HANDS * RANKS &&
                 below((*model)->pips, RANKS, LIMIT + 1) && race->need[0] > 0 &&
                 race->need[1] > 0 && race->need[0] <= MOST && race->need[1] <= MOST);
}

static PyObject *listed(const Value *values, int size)
{
    PyObject *list = PyList_New(size);
    for (int n = 0; list && n < size; n++) {
        PyObject *pair = Py_BuildValue("dd", values[n].chance, values[n].lead);
        if (!pair || PyList_SetItem(list, n, pair) < 0) Py_CLEAR(list);
    }
    return list;
}

static double ending(const Race *race, int ours, int theirs)
{
    int64_t at = race->origin + (int64_t)race->step * ours - theirs;
    if (ours >= race->need[0] && !(race->dealer && theirs >= race->need[1])) return race->win;
    return theirs >= race->need[1] || at < 0 || at >= race->size ? race->loss : race->later[at];
}

static void crib_chances(const Model *m, int a, int b, int starter, const uint8_t *unseen,
                         double knobs, double *chances)
{
    double total = 0;
    memset(chances, 0, CRIBS * sizeof *chances);
    for (int low = 0; low < RANKS; low++)
        for (int high = low; high < RANKS; high++) {
            int ways = unseen[low] * (unseen[high] - (low == high)) / (1 + (low == high));
            int hand = NUMBER(m, a, b, low, high), points = SHOW(m, hand, starter);
            double weight = ways * m->throws[low][high];
            total += weight;
            if (low == JACK || high == JACK)
                chances[points + 1] += weight * knobs, weight *= 1 - knobs;
            chances[points] += weight;
        }
    for (int points = 0; points < CRIBS; points++) chances[points] /= total;
}

/* The throw. Its cards are the four kept, then the two thrown. */

typedef struct {
    const Model *model;
    Race race;
    uint8_t hand_flush, full_flush, knobs, starter_jack, unseen[RANKS], seen[52];
    uint8_t widths[MOST], known[MOST][HALF]; /* how much of `shown` and `after` is filled */
    double crib_flush, their_hand[SHOWS], shown[MOST][HALF], after[MOST][HALF];
} Throw;

static double after_their_hand(Throw *t, int ours, int theirs)
{
    double chance = 0;
    if (t->known[ours][theirs]) return t->after[ours][theirs];
    for (int n = 0; n < SHOWS; n++) chance += t->their_hand[n] * ending(&t->race, ours, theirs + n);
    t->known[ours][theirs] = 1;
    return t->after[ours][theirs] = chance;
}

static void add_shows(Throw *t, const int *cards, int hand, int rank)
{
    double cribs[CRIBS], knobs = rank == JACK ? 0 : t->knobs / 4.0;
    t->unseen[rank]--;
    crib_chances(t->model, cards[4] / 4, cards[5] / 4, rank, t->unseen, knobs, cribs);
    t->unseen[rank]++;
    for (int suit = 0; suit < 4; suit++) {
        int points[2] = {SHOW(t->model, hand, rank), 0}, suited = 0;
        double flush = cards[4] % 4 == suit && cards[5] % 4 == suit ? t->crib_flush : 0;
        if (t->seen[4 * rank + suit]) continue;
        for (int n = 0; n < 6; n++) points[n / 4] += t->knobs * (cards[n] == 4 * JACK + suit);
        for (int n = 0; n < 4; n++) suited += cards[n] % 4 == cards[0] % 4;
        if (suited == 4) points[0] += cards[0] % 4 == suit ? t->full_flush : t->hand_flush;
        for (int full = 0; full <= (flush != 0); full++, points[1] += t->full_flush) {
            double share = full ? flush : 1 - flush, *row = t->shown[points[0]] + points[1];
            if (t->race.dealer)
                for (int n = 0, us = points[0] + points[1]; n < CRIBS; n++, us++)
                    t->shown[us][0] += share * cribs[n], t->widths[us] = 1;
            else
                for (int n = 0; n < CRIBS; n++) row[n] += share * cribs[n];
            t->widths[points[0]] = t->race.dealer ? 1 : HALF - PEGS;
        }
    }
}

static Value weigh_throw(Throw *t, const int *cards)
{
    int hand = NUMBER(t->model, cards[0] / 4, cards[1] / 4, cards[2] / 4, cards[3] / 4);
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
        for (int rank = 0; rank < RANKS; rank++)
            if (t->unseen[rank] && (rank == JACK) == jack) add_shows(t, cards, hand, rank);
        for (int us = 0; us < MOST; t->widths[us++] = 0) {
            if (!t->widths[us]) continue;
            double pegged[HALF] = {0};
            int top = 0;
            for (int them = 0; them < t->widths[us]; them++) {
                double likely = t->shown[us][them];
                if (!likely) continue;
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

static PyObject *run_throws(Throw *t, PyObject *args)
{
    PyObject *packed, *race;
    const uint8_t *six, *hand;
    Py_ssize_t size, hand_size;
    Value values[15];
    if (!PyArg_ParseTuple(args, "SO!(bbbbd)y#y#", &packed, &PyTuple_Type, &race, &t->hand_flush,
                          &t->full_flush, &t->knobs, &t->starter_jack, &t->crib_flush, &hand,
                          &hand_size, &six, &size) ||
        !read_tables(packed, &t->model, race, &t->race) ||
        !check(size == 6 && below(six, 6, 52) && hand_size == sizeof t->their_hand &&
               (t->hand_flush | t->full_flush) < 8 && t->knobs < 2 && t->starter_jack < 4))
        return NULL;
    memcpy(t->their_hand, hand, sizeof t->their_hand);
    memset(t->unseen, 4, RANKS);
    for (int n = 0; n < 6; t->unseen[six[n++] / 4]--)
        if (!check(!t->seen[six[n]]++)) return NULL;
    Py_BEGIN_ALLOW_THREADS
    for (int a = 0, at = 0; a < 6; a++)
        for (int b = a + 1; b < 6; b++) {
            int cards[6] = {0, 0, 0, 0, six[a], six[b]};
            for (int n = 0, kept = 0; n < 6; n++)
                if (n != a && n != b) cards[kept++] = six[n];
            values[at++] = weigh_throw(t, cards);
        }
    Py_END_ALLOW_THREADS
    return listed(values, 15);
}

/* The play. Ranks take four bits each, plus one: a pile has its newest lowest, a hand its least. */

typedef struct Hand { double weight; struct Hand *next; unsigned number, held; } Hand;
typedef struct { Hand *lists[RANKS + 1]; int used[RANKS + 1], size; } Split; /* last, the goes */
typedef struct { unsigned pile, cards; int count, passed, points[2], out; } Position;
typedef struct {
    const Model *model;
    Race race;
    uint8_t starter, our_show, crib_knobs, their_knobs, their_flush, crib_flush;
    uint8_t kinds[HANDS], known[5][HALF][MOST];
    int cribs, crib_points[2 * CRIBS];
    double knobs_chance, flush_chance, light, crib_odds[2 * CRIBS], after[5][HALF][MOST];
    Hand *free, hands[18 * HANDS]; /* enough for all the splits and goes along one line of play */
} Search;

#define FITS(rank) (p->count + s->model->pips[rank] <= LIMIT)
#define WITHOUT(held, at) (((held) & ((1u << (at)) - 1)) | (held) >> ((at) + 4) << (at))
/* Each different `rank` that fits, and the place `at` of its bits. */
#define EACH_FITTING(held) \
    for (int at = 0, rank, last = -1; (rank = (int)((held) >> at & 15) - 1) >= 0 && FITS(rank); \
         at += 4, last = rank) if (rank != last)

static inline int points_for(const Model *m, const Position *p, int rank)
{
    unsigned same = 0, run = 0, ranks = 2u << rank;
    for (unsigned tail = p->pile; (int)(tail & 15) == rank + 1; tail >>= 4) same++;
    for (unsigned tail = p->pile; tail && !(ranks >> (tail & 15) & 1); tail >>= 4) {
        ranks |= 1u << (tail & 15);
        run = Py_MAX(run, m->runs[ranks >> 1]);
    }
    return m->counts[p->count + m->pips[rank]] + m->pairs[same & 3] + run;
}

/* The position after a card, or after a go if `rank` is RANKS. `over`: it is the last card. */
static inline Position after(const Search *s, const Position *p, int side, int rank, int over)
{
    Position next = *p;
    int points = rank < RANKS ? points_for(s->model, p, rank) : 0;
    next.passed = rank == RANKS && !p->passed;
    if (rank < RANKS) next.pile = p->pile << 4 | (rank + 1), next.count += s->model->pips[rank];
    if (next.count == LIMIT || (rank < RANKS ? over : p->passed)) {
        points += next.count == LIMIT ? 0 : s->model->last;
        next.pile = 0, next.count = 0;
    }
    if (side) next.points[1] += points;
    else next.points[0] += points;
    if (!next.out && p->points[side] + points >= s->race.need[side]) next.out = side ? -1 : 1;
    return next;
}

static inline void add(Search *s, Split *to, int rank, double weight, int number, unsigned held)
{
    if (!to->lists[rank]) { /* `used` stays sorted */
        int at = to->size++;
        for (; at && to->used[at - 1] > rank; at--) to->used[at] = to->used[at - 1];
        to->used[at] = rank;
    }
    *s->free = (Hand){weight, to->lists[rank], number, held};
    to->lists[rank] = s->free++;
}

static void split(Search *s, const Position *p, const Hand *hand, Split *to)
{
    const double *safeties = s->model->safeties[p->count][p->pile & 15];
    double odds[RANKS];
    for (unsigned known = 0; hand; hand = hand->next) {
        unsigned held = hand->held, size = 2 + (held > 0xFF) + (held > 0xFFF), rests[4] = {held};
        int ranks[4] = {RANKS}, count = 0, n = 0;
        double total = 0;
        EACH_FITTING(held) rests[count] = WITHOUT(held, at), ranks[count++] = rank;
        for (int i = 0; count > 1 && i < count; total += odds[ranks[i++]])
            if (!(known >> ranks[i] & 1)) {
                int rank = ranks[i];
                odds[rank] = safeties[rank] * s->model->gains[points_for(s->model, p, rank) & 31];
                known |= 1u << rank;
            }
        if (count > 1 && hand->weight > s->light) {
            for (; n < count; n++)
                add(s, to, ranks[n], hand->weight * odds[ranks[n]] / total, hand->number, rests[n]);
            continue;
        }
        double lot = total * (hand->number * size * size * 40503 & 0xFFFF) / 0x10000;
        while (n < count - 1 && (lot -= odds[ranks[n]]) >= 0) n++;
        add(s, to, ranks[n], hand->weight, hand->number, rests[n]);
    }
}

/* Kinds 0 to 3 say whether their hand may have knobs (1) and a flush (2). In 4 it is counted. */
static double after_show(Search *s, int kind, int ours, int theirs)
{
    ours &= HALF - 1, theirs &= MOST - 1;
    if (s->known[kind][ours][theirs]) return s->after[kind][ours][theirs];
    double chance = 0, knobs = (kind & 1) * s->knobs_chance, flush = kind / 2 * s->flush_chance;
    for (int n = 0; kind < 4 && n < 4; n++) {
        double odds = (n & 2 ? flush : 1 - flush) * (n & 1 ? knobs : 1 - knobs);
        if (odds) chance += odds * after_show(s, 4, ours, theirs + n / 2 * s->their_flush + n % 2);
    }
    for (int n = 0, us = ours + s->our_show; kind == 4 && n < s->cribs; n++) {
        int crib = s->crib_points[n], dealer = s->race.dealer;
        chance += s->crib_odds[n] * ending(&s->race, us + dealer * crib, theirs + !dealer * crib);
    }
    s->known[kind][ours][theirs] = 1;
    return s->after[kind][ours][theirs] = chance;
}

static Value count_hands(Search *s, const Position *p, const Hand *hand)
{
    int kind = s->kinds[hand->number], ours = p->points[0], theirs = p->points[1];
    int show = SHOW(s->model, hand->number, s->starter) + s->their_knobs;
    double mean = show + kind % 2 * s->knobs_chance + kind / 2 * s->flush_chance * s->their_flush;
    double chance = p->out > 0 ? s->race.win : s->race.loss;
    if (!p->out) chance = after_show(s, kind, ours, theirs + show);
    return (Value){hand->weight * chance, hand->weight * (ours - theirs - mean)};
}

static Value their_turn(Search *s, const Position *p, const Hand *hands);

/* If `values` is given, it gets the value of each rank in turn. */
static Value our_turn(Search *s, const Position *p, const Hand *hands, Value *values, int *size)
{
    Value best = {0, 0};
    Position next;
    int tried = 0;
    EACH_FITTING(p->cards) {
        int over = p->cards < 16 && !hands->held;
        next = after(s, p, 0, rank, over), next.cards = WITHOUT(p->cards, at);
        Value value = over ? count_hands(s, &next, hands) : their_turn(s, &next, hands);
        if (values) values[(*size)++] = value;
        if (!tried++ || value.chance + 1e-9 * value.lead > best.chance + 1e-9 * best.lead)
            best = value;
    }
    return tried ? best : (next = after(s, p, 0, RANKS, 0), their_turn(s, &next, hands));
}

static Value they_lay(Search *s, const Position *p, int rank, const Hand *hands)
{
    int over = !p->cards && !hands->held;
    Position next = after(s, p, 1, rank, over);
    return over ? count_hands(s, &next, hands) : our_turn(s, &next, hands, NULL, NULL);
}

static Value their_turn(Search *s, const Position *p, const Hand *hands)
{
    if (!hands->next && hands->held < 16) { /* the commonest case has nothing to split */
        Hand laid = {hands->weight, NULL, hands->number, 0};
        int rank = (int)hands->held - 1;
        return rank >= 0 && FITS(rank) ? they_lay(s, p, rank, &laid) : they_lay(s, p, RANKS, hands);
    }
    Hand *free = s->free;
    Split by = {0};
    Value sum = {0, 0};
    split(s, p, hands, &by);
    for (int n = 0; n < by.size; n++) {
        Value value = they_lay(s, p, by.used[n], by.lists[by.used[n]]);
        sum.chance += value.chance, sum.lead += value.lead;
    }
    s->free = free;
    return sum;
}

/* Lists each hand that adds to `size` ranks from `low` on. `jack` says that a jack was added. */
static void deal(Search *s, Split *to, int *ranks, int size, int low, int ways,
                 const uint8_t *unseen, int jack)
{
    if (size == 4) {
        int hand = NUMBER(s->model, ranks[0], ranks[1], ranks[2], ranks[3]), different = 1;
        unsigned held = 0;
        for (int n = 0; n < 4; n++) {
            int place = 0;
            for (int other = 0; other < 4; other++) place += ranks[other] < ranks[n] + (other < n);
            for (int other = 0; other < n; other++) different &= ranks[other] != ranks[n];
            held |= (ranks[n] + 1u) << 4 * place;
        }
        s->kinds[hand] = (uint8_t)(2 * different + jack);
        add(s, to, 0, ways * s->model->keeps[hand], hand, held);
    }
    for (int rank = low; rank < RANKS && size < 4; rank++)
        for (int n = 1, picks = 1; n <= unseen[rank] && size + n <= 4; n++) {
            ranks[size + n - 1] = rank, picks = picks * (unseen[rank] - n + 1) / n;
            deal(s, to, ranks, size + n, rank + 1, ways * picks, unseen, jack || rank == JACK);
        }
}

/* Follows the cards played, and gives their hands at our turn, or NULL if none could be there. */
static Hand *replay(Search *s, Position *p, const uint8_t *played, int size, const uint8_t *unseen)
{
    Split by = {0};
    int shown[4], count = 0;
    for (int n = 0; n < size; n++) {
        if (played[n] % THEIRS >= RANKS || (played[n] >= THEIRS && count == 4)) return NULL;
        if (played[n] >= THEIRS) shown[count++] = played[n] % THEIRS;
    }
    deal(s, &by, shown, count, 0, 1, unseen, 0);
    Hand *hands = by.lists[0];
    for (int n = 0, side = s->race.dealer; hands && p->cards; side = !side) {
        int card = n < size ? played[n] : (int)(p->cards & 15) - 1, place = -1;
        int next = side == card / THEIRS && FITS(card % THEIRS) ? card % THEIRS : RANKS;
        if (next < RANKS && n++ == size) return hands;
        if (side) {
            by = (Split){0};
            split(s, p, hands, &by);
            hands = by.lists[next];
        } else if (next < RANKS) {
            EACH_FITTING(p->cards) place = rank == next ? at : place;
            if (place < 0) return NULL;
            p->cards = WITHOUT(p->cards, place);
        }
        *p = after(s, p, side, next, 0), p->points[side] = p->out = 0;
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

static PyObject *run_plays(Search *s, PyObject *args)
{
    PyObject *packed, *race, *table;
    const uint8_t *kept, *thrown, *played, *unseen;
    Py_ssize_t sizes[4];
    double flush, light, cribs[CRIBS], crib_mean = 0, total = 0;
    Position p = {0};
    Value values[4];
    int size = 0;
    if (!PyArg_ParseTuple(args, "SO!O!", &packed, &PyTuple_Type, &race, &PyTuple_Type, &table) ||
        !read_tables(packed, &s->model, race, &s->race) ||
        !PyArg_ParseTuple(table, "y#y#by#y#bbbdbdbdd", &kept, sizes, &thrown, sizes + 1,
                          &s->starter, &played, sizes + 2, &unseen, sizes + 3, &s->our_show,
                          &s->crib_knobs, &s->their_knobs, &s->knobs_chance, &s->their_flush,
                          &s->flush_chance, &s->crib_flush, &flush, &light) ||
        !check(sizes[0] == 4 && sizes[1] == 2 && sizes[2] < 8 && sizes[3] == RANKS &&
               s->starter < RANKS && below(kept, 4, RANKS) && below(thrown, 2, RANKS) &&
               below(played, sizes[2], 2 * THEIRS) && below(unseen, RANKS, 5))) return NULL;
    Py_BEGIN_ALLOW_THREADS
    memset(s->known, 0, sizeof s->known);
    s->free = s->hands, s->light = 0, s->cribs = 0;
    crib_chances(s->model, thrown[0], thrown[1], s->starter, unseen, s->knobs_chance, cribs);
    for (int n = 0; n < 2 * CRIBS; n++) {
        int points = n % CRIBS + s->crib_knobs + n / CRIBS * s->crib_flush;
        double likely = (n < CRIBS ? 1 - flush : flush) * cribs[n % CRIBS];
        if (likely) s->crib_points[s->cribs] = points, s->crib_odds[s->cribs++] = likely;
        crib_mean += points * likely;
    }
    for (int n = 0; n < 4; n++) p.cards |= (kept[n] + 1u) << 4 * n;
    Hand *hands = thin(s, replay(s, &p, played, (int)sizes[2], unseen), light, &total);
    if (hands) our_turn(s, &p, hands, values, &size);
    double known = s->our_show + (s->race.dealer ? crib_mean : -crib_mean);
    for (int n = 0; n < size; n++)
        values[n] = (Value){values[n].chance / total, values[n].lead / total + known};
    Py_END_ALLOW_THREADS
    return check(size) ? listed(values, size) : NULL;
}

/* Both searches need more memory than a thread's stack may have. */

static PyObject *weigh_throws(PyObject *Py_UNUSED(module), PyObject *args)
{
    Throw *t = PyMem_Calloc(1, sizeof *t);
    PyObject *list = t ? run_throws(t, args) : PyErr_NoMemory();
    PyMem_Free(t);
    return list;
}

static PyObject *weigh_plays(PyObject *Py_UNUSED(module), PyObject *args)
{
    Search *s = PyMem_Malloc(sizeof *s);
    PyObject *list = s ? run_plays(s, args) : PyErr_NoMemory();
    PyMem_Free(s);
    return list;
}

static PyMethodDef functions[] = {
    {"weigh_throws", weigh_throws, METH_VARARGS, "The chance and lead after each of 15 throws."},
    {"weigh_plays", weigh_plays, METH_VARARGS, "The chance and lead after each rank that fits."},
    {NULL, NULL, 0, NULL},
};

int add_classic(PyObject *module) { return PyModule_AddFunctions(module, functions); }
