/* A Python function with a short cut in C, and reading its usual arguments.
 *
 * A short cut takes only input that is plain and right. It passes anything else, untouched, to the
 * Python function, which alone raises errors. Reading runs no Python code, so a list cannot change
 * meanwhile. */
#ifndef CRIBSCORE_TWIN_H
#define CRIBSCORE_TWIN_H

#include "kernel.h"

/* A face is a card's index, or CARDS plus a bare rank's. */
enum { CARDS = 52, RANKS = 13, FACES = CARDS + RANKS };
enum { MOST_PARAMETERS = 6, LONGEST_TEXT = 100, HASH_BITS = 10, SHAPES = 81, SWITCHES = 3 };
enum { GAP = 254 }; /* in `rank_of`, what may stand between cards */

/* The points that depend on the options. */
typedef struct {
    uint8_t flush[2]; /* by whether the starter matches */
    uint8_t knobs, starter_jack;
    uint8_t plain_flush[6]; /* by the number of cards */
} SuitPoints;

/* What _scoring/kernel.py hands over, in the same order. */
typedef struct {
    uint8_t rank_of[128], suit_of[128]; /* by character */
    uint8_t pips[CARDS], knobs[CARDS];  /* by card */
    uint8_t fifteen, fifteen_points, shape_points[SHAPES];
    SuitPoints suits[1 << SWITCHES][2][2]; /* by the rules' switches, crib and dealer */
} Tables;

typedef struct {
    PyObject_HEAD
    vectorcallfunc call;
    PyObject *weak_references;
    PyObject *owner; /* a tuple that keeps alive every object below */
    PyObject *twin, *names, *defaults[MOST_PARAMETERS];
    Py_ssize_t positional;
    PyTypeObject *hand, *rules;
    PyObject *usual_rules;
    int usual_switches;
    PyObject *switches[SWITCHES], *faces[FACES + 1];
    Py_ssize_t hand_cards, hand_starter; /* offsets of slots */
    uint64_t multiplier;                 /* one for which no two faces have the same hash */
    uint8_t by_hash[1 << HASH_BITS];
    uint64_t bits[FACES + 1]; /* a card's own bit, and for all other faces the next one up */
    uint32_t keys[FACES + 1];
    Tables tables;
    /* For one short cut alone: a table, and the makings of a Score. */
    const uint8_t *own;
    PyObject *kinds, *patterns;
    PyTypeObject *combo, *score;
    Py_ssize_t combo_slots[3], score_slots[2];
} Twin;

#define HOT static inline Py_ALWAYS_INLINE
#define SLOT(object, offset) (*(PyObject **)((char *)(object) + (offset)))

int ready_twins(void);
Twin *new_twin(PyObject *args, vectorcallfunc call, PyObject **own);
int read_word(const Twin *self, PyObject *object);
int read_switches(const Twin *self, PyObject *rules);
Py_ssize_t slot_offset(PyTypeObject *type, const char *name);

static inline size_t hash_of(const Twin *self, const PyObject *object)
{
    return (size_t)((uint64_t)(uintptr_t)object * self->multiplier >> (64 - HASH_BITS));
}

/* Put the arguments in the order of the parameters. False if Python should judge the call. */
static inline int bind_arguments(const Twin *self, PyObject *const *args, size_t flagged,
                                 PyObject *keywords, PyObject **values)
{
    Py_ssize_t given = PyVectorcall_NARGS(flagged);
    for (Py_ssize_t at = 0; at < MOST_PARAMETERS; at++)
        values[at] = at < given ? args[at] : self->defaults[at];
    for (Py_ssize_t k = 0; keywords && k < PyTuple_GET_SIZE(keywords); k++) {
        Py_ssize_t at = PyTuple_GET_SIZE(self->names) - 1;
        while (at >= given && PyTuple_GET_ITEM(self->names, at) != PyTuple_GET_ITEM(keywords, k))
            at--;
        if (at < given)
            return 0;
        values[at] = args[given + k];
    }
    return given <= self->positional;
}

/* Read up to `most` faces from text such as "5H, 10d | J". Returns how many, or -1. With `bar`,
 * one "|" is allowed, and the number of faces before it goes there. */
HOT int read_text(const Twin *self, PyObject *text, int *faces, int most, int *bar)
{
    if (!PyUnicode_IS_COMPACT_ASCII(text) || PyUnicode_GET_LENGTH(text) > LONGEST_TEXT)
        return -1;
    const uint8_t *at = PyUnicode_1BYTE_DATA(text), *end = at + PyUnicode_GET_LENGTH(text);
    int count = 0;
    while (at < end) { /* a NUL follows the text, so it is safe to look one ahead */
        int sign = *at++, rank = self->tables.rank_of[sign];
        if (rank < RANKS) {
            if (count == most || (sign == '1' && *at++ != '0'))
                return -1;
            int suit = self->tables.suit_of[*at];
            faces[count++] = suit < 4 ? (at++, 4 * rank + suit) : CARDS + rank;
        } else if (sign == '|' && bar && *bar < 0)
            *bar = count;
        else if (rank != GAP)
            return -1;
    }
    return count;
}

/* The face of a Card, a Rank or the text of one, or else FACES. */
HOT int read_face(const Twin *self, PyObject *object)
{
    int face = self->by_hash[hash_of(self, object)];
    return self->faces[face] == object ? face : read_word(self, object);
}

/* `read_text` for text, a list or a tuple. A face that cannot be read is FACES. */
HOT int read_faces(const Twin *self, PyObject *object, int *faces, int most, int *bar)
{
    if (!PyList_CheckExact(object) && !PyTuple_CheckExact(object))
        return PyUnicode_CheckExact(object) ? read_text(self, object, faces, most, bar) : -1;
    Py_ssize_t count = Py_SIZE(object);
    PyObject **items = PySequence_Fast_ITEMS(object);
    for (int at = 0; at < most && at < count; at++)
        faces[at] = read_face(self, items[at]);
    return count > most ? -1 : (int)count;
}

#endif
