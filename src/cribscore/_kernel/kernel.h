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

/* The table of Boardless, on which its square floats: a byte for each cell, row by row. */
enum {
    TABLE_WIDTH = 9,
    TABLE_CELLS = TABLE_WIDTH * TABLE_WIDTH,
};

/* A bit for each card. */
typedef uint64_t CardSet;

/* Every card, and every fourth card. */
static const CardSet WHOLE_DECK = 0xFFFFFFFFFFFFF;
static const CardSet FIRST_SUIT = 0x1111111111111;

static inline bool contains(CardSet cards, int card)
{
    return cards >> card & 1;
}

/* Each rank has one hexadecimal digit of a set. This gives the number of its cards in that digit,
 * so 0xF3, which is four twos and two aces, gives 0x42. */
static inline uint64_t counts_by_rank(CardSet cards)
{
    return (cards & FIRST_SUIT) + (cards >> 1 & FIRST_SUIT) + (cards >> 2 & FIRST_SUIT) +
           (cards >> 3 & FIRST_SUIT);
}

static inline int count_rank(CardSet cards, int rank)
{
    return (int)(counts_by_rank(cards) >> SUITS * rank & 0xF);
}

/* Multiplying by FIRST_SUIT adds up all thirteen digits in the king's. */
static inline int count_suit(CardSet cards, int suit)
{
    return (int)((cards >> suit & FIRST_SUIT) * FIRST_SUIT >> SUITS * (RANKS - 1) & 0xF);
}

static inline int count_cards(CardSet cards)
{
    return count_suit(cards, 0) + count_suit(cards, 1) + count_suit(cards, 2) +
           count_suit(cards, 3);
}

/* The ways to pick up to five things from `size`, which is at most 52. Dividing by a constant is
 * far faster than by a variable, so each case is written out. */
static inline int combinations(int size, int picked)
{
    switch (picked) {
    case 0:
        return 1;
    case 1:
        return size;
    case 2:
        return size * (size - 1) / 2;
    case 3:
        return size * (size - 1) * (size - 2) / 6;
    case 4:
        return size * (size - 1) * (size - 2) * (size - 3) / 24;
    default:
        assert(picked == 5);
        return size * (size - 1) * (size - 2) * (size - 3) * (size - 4) / 120;
    }
}

/* Each part adds its own functions to the module, and returns -1 if it fails. */
int add_scoring(PyObject *module);
int add_columns(PyObject *module);
int add_boardless(PyObject *module);
int add_eliminator(PyObject *module);
int add_classic(PyObject *module);

#endif
