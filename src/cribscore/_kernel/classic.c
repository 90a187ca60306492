/* The arguments and results of the classic expert's searches, and the crib, which both weigh. */
#include "classic.h"

/* Give back the condition, and set an error if it is false. */
bool require(bool condition)
{
    if (!condition) {
        PyErr_SetString(PyExc_ValueError, "arguments that the search cannot use");
    }
    return condition;
}

bool all_below(const uint8_t *values, Py_ssize_t size, int limit)
{
    for (Py_ssize_t index = 0; index < size; index++) {
        if (values[index] >= limit) {
            return false;
        }
    }
    return true;
}

/* The model in a bytes object, or NULL with an error set. */
const Model *read_model(PyObject *packed)
{
    const Model *model = (const Model *)PyBytes_AS_STRING(packed);
    /* Python leaves out the padding that C puts at the end of the struct. */
    size_t size = offsetof(Model, shows) + sizeof model->shows;
    /* The play ends only because every card fits on an empty pile. */
    bool usable =
        (size_t)PyBytes_GET_SIZE(packed) == size && all_below(model->pips, RANKS, LIMIT + 1);
    return require(usable) ? model : NULL;
}

/* The habits in a bytes object, or NULL with an error set. */
const Habits *read_habits(PyObject *packed)
{
    bool usable = (size_t)PyBytes_GET_SIZE(packed) == sizeof(Habits);
    return require(usable) ? (const Habits *)PyBytes_AS_STRING(packed) : NULL;
}

/* Fill `race` from Python's tuple, which must outlive it. False, with an error set, on failure. */
bool read_race(PyObject *tuple, Race *race)
{
    PyObject *later;
    if (!PyArg_ParseTuple(tuple, "piiSiid", &race->dealer, &race->need[US], &race->need[THEM],
                          &later, &race->origin, &race->step, &race->baseline)) {
        return false;
    }
    race->later = (const double *)PyBytes_AS_STRING(later);
    race->later_size = PyBytes_GET_SIZE(later) / (Py_ssize_t)sizeof(double);
    return require(race->need[US] > 0 && race->need[US] <= MOST_POINTS && race->need[THEM] > 0 &&
                   race->need[THEM] <= MOST_POINTS);
}

/* A new list of (chance, lead) tuples. */
PyObject *list_of_values(const Value *values, int size)
{
    PyObject *list = PyList_New(size);
    if (!list) {
        return NULL;
    }
    for (int index = 0; index < size; index++) {
        PyObject *pair = Py_BuildValue("dd", values[index].chance, values[index].lead);
        if (!pair) {
            Py_DECREF(list);
            return NULL;
        }
        PyList_SET_ITEM(list, index, pair);
    }
    return list;
}

static_assert(SHOWS + 1 <= CRIBS, "the best crib, with knobs, has a place among the chances");

/* The chance of each score in the crib, over all pairs of ranks that they may throw. A jack of
 * theirs is knobs with the chance `knobs_chance`. */
void crib_chances(const Model *model, const Habits *habits, int first_thrown, int second_thrown,
                  int starter, const uint8_t unseen[RANKS], double knobs_chance,
                  double chances[CRIBS])
{
    double total = 0;
    memset(chances, 0, CRIBS * sizeof *chances);
    for (int low = 0; low < RANKS; low++) {
        for (int high = low; high < RANKS; high++) {
            int ways =
                low == high ? unseen[low] * (unseen[low] - 1) / 2 : unseen[low] * unseen[high];
            int crib = hand_number(model, first_thrown, second_thrown, low, high);
            int points = show_points(model, crib, starter);
            double weight = ways * habits->throws[low][high];
            total += weight;
            if (low == JACK || high == JACK) {
                chances[points + 1] += weight * knobs_chance;
                weight *= 1 - knobs_chance;
            }
            chances[points] += weight;
        }
    }
    for (int points = 0; points < CRIBS; points++) {
        chances[points] /= total;
    }
}

static PyMethodDef functions[] = {
    {"weigh_throws", weigh_throws, METH_VARARGS, "The chance and lead after each of 15 throws."},
    {"weigh_plays", weigh_plays, METH_VARARGS, "The chance and lead after each rank that fits."},
    {NULL, NULL, 0, NULL},
};

int add_classic(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
