/* A Python function with a short cut in C, and how a short cut reads its arguments.
 *
 * A short cut takes only input that is plain and right. It passes anything else, untouched, to the
 * Python function, its twin, which alone raises errors. Reading our own cards, or text, runs no
 * Python code. Reading another program's may, so a list can change meanwhile. */
#ifndef CRIBSCORE_TWIN_H
#define CRIBSCORE_TWIN_H

#include "kernel.h"

/* A face is a card or a bare rank. A card is 4 * rank + suit, and a bare rank is CARDS + rank. */
enum {
    FACES = CARDS + RANKS,
    NO_FACE = FACES, /* for an object that the kernel cannot read */
};

enum {
    HAND_SIZE = 4,
    MOST_COUNTED = HAND_SIZE + 1, /* Python counts any more cards than these */
    SHAPES = 3 * 3 * 3 * 3,       /* see `shape_of` in scoring.h */
    MOST_PARAMETERS = 6,          /* those of score_hand */
    LONGEST_TEXT = 100,
    ASCII_CHARACTERS = 128,
    GAP = 254, /* in `Tables.rank_of`, a character that may stand between cards */
    ADDRESS_HASH_BITS = 10,
    RANK_POINTS_BITS = 5, /* no five cards make 32 points */
};
static_assert(NO_FACE <= UINT8_MAX, "a face fits in a byte");

/* 2 to the 64th, divided by the golden ratio. Multiplying by it spreads regular numbers evenly over
 * the top bits, which is known as Fibonacci hashing. It is the only constant in our hashes. */
static const uint64_t GOLDEN = 0x9E3779B97F4A7C15;

/* The points that depend on the rules, and on whether the cards are a crib or the dealer's. */
typedef struct {
    uint8_t flush[2]; /* by whether the starter matches */
    uint8_t knobs;
    uint8_t starter_jack;
    uint8_t plain_flush[MOST_COUNTED + 1]; /* with no starter, by the number of cards */
} SuitPoints;

typedef struct {
    PyObject *rules;
    SuitPoints points[2][2]; /* by crib and dealer */
} KnownRules;

/* What _scoring/kernel.py hands over, in the same order. */
typedef struct {
    uint8_t rank_of[ASCII_CHARACTERS];
    uint8_t suit_of[ASCII_CHARACTERS];
    uint8_t pips[CARDS];
    uint8_t knobs[CARDS]; /* the jack of each card's suit */
    uint8_t fifteen;
    uint8_t fifteen_points;
    uint8_t shape_points[SHAPES]; /* for pairs and runs */
} Tables;

typedef struct {
    PyObject ob_base;
    vectorcallfunc short_cut;
    PyObject *weak_references;
    PyObject *owner; /* a tuple that keeps alive every object below, but those in `known` */

    /* The Python function and its parameters. */
    PyObject *twin;
    PyObject *names;
    PyObject *defaults[MOST_PARAMETERS];
    Py_ssize_t most_positional;

    /* The rules. */
    PyTypeObject *rules_type;
    PyObject *usual_rules;
    PyObject *get_rule_values;
    PyObject *make_suit_table;
    KnownRules known[2]; /* the usual rules, and the latest others */

    /* The cards. */
    PyTypeObject *hand_type;
    Py_ssize_t hand_cards_slot;
    Py_ssize_t hand_starter_slot;
    PyObject *faces[FACES + 1]; /* NO_FACE has NULL */
    uint64_t address_multiplier;
    uint8_t face_by_hash[1 << ADDRESS_HASH_BITS];
    CardSet bits[FACES + 1];  /* a card's own bit; all other faces share the next one up */
    uint64_t keys[FACES + 1]; /* see `rank_points` in scoring.c */
    Tables tables;

    /* Other programs' cards: PAIRS, FORMS and END in _cards/known.py. */
    PyObject *pairs;
    PyObject *forms;
    PyObject *end_of_keys;

    void *own; /* what only this short cut needs */
} Twin;

/* A kind of short cut. `read_own` fills `own_size` bytes from the last argument of its maker. It
 * returns false, with an error set, if that is not as expected. */
typedef struct {
    vectorcallfunc call;
    size_t own_size;
    bool (*read_own)(PyObject *tuple, void *own);
} ShortCut;

/* The arguments of a call, as Python's vectorcall gives them. */
typedef struct {
    PyObject *const *args;
    size_t flagged_count;
    PyObject *keywords;
} Call;

int ready_twins(void);
PyObject *new_twin(const ShortCut *short_cut, PyObject *args);
bool find_slot(PyTypeObject *type, const char *name, Py_ssize_t *offset);
bool refuse_tables(void);
void drop_ordinary_error(void);
int read_word(const Twin *self, PyObject *text);
bool read_other_faces(const Twin *self, PyObject *sequence, int *faces, int first);
int recall_face(const Twin *self, PyObject *card);
PyObject *forget_steps(PyObject *module, PyObject *arguments);
bool learn_rules(Twin *self, PyObject *rules, bool crib, bool dealer, SuitPoints *points);

/* The place in an object of the slot that `find_slot` found. */
static inline PyObject **slot_at(PyObject *object, Py_ssize_t offset)
{
    return (PyObject **)((char *)object + offset);
}

/* Leave a call to the twin, unless an error such as KeyboardInterrupt is on its way out. */
static inline PyObject *ask_python(const Twin *self, Call call)
{
    if (PyErr_Occurred()) {
        return NULL;
    }
    return PyObject_Vectorcall(self->twin, call.args, call.flagged_count, call.keywords);
}

/* Put the arguments in the order of the parameters. False if Python should judge the call. */
static inline bool bind_arguments(const Twin *self, Call call, PyObject *values[MOST_PARAMETERS])
{
    Py_ssize_t positional = PyVectorcall_NARGS(call.flagged_count);
    for (Py_ssize_t place = 0; place < MOST_PARAMETERS; place++) {
        values[place] = place < positional ? call.args[place] : self->defaults[place];
    }
    Py_ssize_t named = call.keywords ? PyTuple_GET_SIZE(call.keywords) : 0;
    for (Py_ssize_t index = 0; index < named; index++) {
        /* Names written in a program are interned, so comparing addresses is enough. */
        PyObject *keyword = PyTuple_GET_ITEM(call.keywords, index);
        Py_ssize_t place = PyTuple_GET_SIZE(self->names) - 1;
        while (place >= positional && PyTuple_GET_ITEM(self->names, place) != keyword) {
            place--;
        }
        if (place < positional) {
            return false;
        }
        values[place] = call.args[positional + index];
    }
    return positional <= self->most_positional;
}

/* Fill `points` for these rules. False if Python should judge them. This may run Python code. */
static inline bool find_suit_points(Twin *self, PyObject *rules, bool crib, bool dealer,
                                    SuitPoints *points)
{
    const KnownRules *known = &self->known[rules != self->usual_rules];
    if (known->rules != rules) {
        return learn_rules(self, rules, crib, dealer, points);
    }
    *points = known->points[crib][dealer];
    return true;
}

/* Read up to `most` faces from text such as "5H, 10d | J". Returns how many, or -1.
 *
 * If `bar` points to -1, one "|" is allowed, and the number of faces before it goes there. */
static ALWAYS_INLINE int read_text(const Twin *self, PyObject *text, int *faces, int most, int *bar)
{
    if (!PyUnicode_IS_COMPACT_ASCII(text) || PyUnicode_GET_LENGTH(text) > LONGEST_TEXT) {
        return -1;
    }
    /* A NUL follows the text, so it is safe to look one character ahead. */
    const uint8_t *next = PyUnicode_1BYTE_DATA(text);
    const uint8_t *end = next + PyUnicode_GET_LENGTH(text);
    int count = 0;
    while (next < end) {
        int character = *next++;
        int rank = self->tables.rank_of[character];
        if (rank < RANKS) {
            if (count == most) {
                return -1;
            }
            if (character == '1') {
                if (*next != '0') {
                    return -1;
                }
                next++;
            }
            int suit = self->tables.suit_of[*next];
            if (suit < SUITS) {
                faces[count++] = SUITS * rank + suit;
                next++;
            } else {
                faces[count++] = CARDS + rank;
            }
        } else if (character == '|' && bar && *bar < 0) {
            *bar = count;
        } else if (rank != GAP) {
            return -1;
        }
    }
    return count;
}

static inline size_t hash_address(const Twin *self, const PyObject *object)
{
    uint64_t address = (uintptr_t)object;
    return (size_t)(address * self->address_multiplier >> (64 - ADDRESS_HASH_BITS));
}

/* The face of a Card or a Rank, or else NO_FACE. There is one object for each card and rank, so its
 * address tells which it is. */
static ALWAYS_INLINE int face_at(const Twin *self, PyObject *object)
{
    int face = self->face_by_hash[hash_address(self, object)];
    return self->faces[face] == object ? face : NO_FACE;
}

/* The face of a Card, a Rank, the text of one or another program's card, or else NO_FACE. */
static ALWAYS_INLINE int read_face(const Twin *self, PyObject *object)
{
    int face = self->face_by_hash[hash_address(self, object)];
    if (self->faces[face] == object) {
        return face;
    }
    return PyUnicode_CheckExact(object) ? read_word(self, object) : recall_face(self, object);
}

/* `read_text` for text, a list or a tuple. An item that cannot be read may give NO_FACE. */
static ALWAYS_INLINE int read_faces(const Twin *self, PyObject *object, int *faces, int most,
                                    int *bar)
{
    if (!PyList_CheckExact(object) && !PyTuple_CheckExact(object)) {
        return PyUnicode_CheckExact(object) ? read_text(self, object, faces, most, bar) : -1;
    }
    Py_ssize_t count = Py_SIZE(object);
    if (count > most) {
        return -1;
    }
    PyObject **items = PySequence_Fast_ITEMS(object);
    /* The test of `most`, a constant, lets the compiler unroll this loop. */
    for (int place = 0; place < most && place < count; place++) {
        PyObject *item = items[place];
        int face = self->face_by_hash[hash_address(self, item)];
        if (SELDOM(self->faces[face] != item)) {
            if (!PyUnicode_CheckExact(item)) {
                return read_other_faces(self, object, faces, place) ? (int)count : -1;
            }
            face = read_word(self, item);
        }
        faces[place] = face;
    }
    return (int)count;
}

#endif
