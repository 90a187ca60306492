/* What all of the kernel's files share.
 *
 * Every function that the kernel offers has a twin in Python, which is its specification. The two
 * add up each sum of floats in the same order, so that they agree to the last bit.
 *
 * `static_assert` checks the size of each fixed array against the argument beside it. `assert`
 * checks the same argument at run time, in the build that .ci/sanitize makes. */
#ifndef CRIBSCORE_KERNEL_H
#define CRIBSCORE_KERNEL_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For the few small functions whose call would cost as much as their work. */
#define ALWAYS_INLINE inline Py_ALWAYS_INLINE

/* A condition that is false on the fastest path, which the compiler should lay out straight. */
#ifdef __GNUC__
#define SELDOM(condition) __builtin_expect(condition, 0)
#else
#define SELDOM(condition) (condition)
#endif

/* The deck. A card is SUITS * rank + suit. */
enum {
    RANKS = 13,
    SUITS = 4,
    CARDS = RANKS * SUITS,
};

/* A bit for each card. */
typedef uint64_t CardSet;

/* Every fourth card. */
static const CardSet FIRST_SUIT = 0x1111111111111;

static inline bool contains(CardSet cards, int card)
{
    return cards >> card & 1;
}

/* Each part adds its own functions to the module, and returns -1 if it fails. */
int add_scoring(PyObject *module);
int add_columns(PyObject *module);
int add_boardless(PyObject *module);
int add_eliminator(PyObject *module);
int add_classic(PyObject *module);

#endif
