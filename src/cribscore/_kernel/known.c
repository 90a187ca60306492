/* Other programs' cards that Python has read before. _cards/known.py is the twin, and explains the
 * trees that are walked here. The kernel never decides what such a card is. */
#include "twin.h"

/* A step that was taken lately, found by the addresses alone. It spares the hashing, which for an
 * enum member is a call of Python. A step in a tree never changes, and holding the three objects
 * keeps their addresses from being used again. */
typedef struct {
    PyObject *node;
    PyObject *key;
    PyObject *next;
} Step;

enum {
    STEP_BITS = 12,
};
static Step recent[1 << STEP_BITS]; /* the GIL guards it */

/* Whether a step is by the key alone, or by its type first. */
typedef enum {
    BY_KEY,
    BY_TYPE_AND_KEY,
} Way;

/* A new reference to `node[key]`, or NULL. It takes over the reference to `node`. */
static PyObject *look_up(PyObject *node, PyObject *key)
{
    PyObject *next = node && PyDict_CheckExact(node) ? PyDict_GetItemWithError(node, key) : NULL;
    Py_XINCREF(next);
    Py_XDECREF(node);
    return next;
}

/* It takes over the references in `step`. Dropping the old ones may run Python, so that is last. */
static void replace_step(Step *place, Step step)
{
    Step old = *place;
    *place = step;
    Py_XDECREF(old.node);
    Py_XDECREF(old.key);
    Py_XDECREF(old.next);
}

static Py_NO_INLINE PyObject *take_new_step(Step *place, PyObject *node, PyObject *key, Way way)
{
    Py_INCREF(key); /* hashing it may run Python */
    PyObject *next = Py_NewRef(node);
    if (way == BY_TYPE_AND_KEY) {
        next = look_up(next, (PyObject *)Py_TYPE(key));
    }
    next = look_up(next, key);
    if (next) {
        replace_step(place, (Step){node, key, Py_NewRef(next)});
    } else {
        Py_DECREF(node);
        Py_DECREF(key);
    }
    return next;
}

/* As `look_up`, for one step in a tree. */
static inline PyObject *take_step(PyObject *node, PyObject *key, Way way)
{
    if (!node) {
        return NULL;
    }
    /* Only the key is multiplied, since each step has to wait for its node. */
    size_t hash = (size_t)((uintptr_t)key * GOLDEN >> (64 - STEP_BITS)) ^ (uintptr_t)node / 64;
    Step *step = &recent[hash % Py_ARRAY_LENGTH(recent)];
    if (step->node != node || step->key != key) {
        return take_new_step(step, node, key, way);
    }
    Py_DECREF(node); /* which the step still holds */
    return Py_NewRef(step->next);
}

static inline PyObject *read_pair(const Twin *self, PyObject *pair)
{
    if (Py_SIZE(pair) != 2) {
        return NULL;
    }
    PyObject **items = PySequence_Fast_ITEMS(pair);
    PyObject *suit = Py_NewRef(items[1]); /* the first step might empty a list */
    PyObject *node = take_step(Py_NewRef(self->pairs), items[0], BY_TYPE_AND_KEY);
    node = take_step(node, suit, BY_TYPE_AND_KEY);
    Py_DECREF(suit);
    return node;
}

/* The form of a dict or an object, or NULL. */
static inline PyObject *find_form(const Twin *self, PyObject *card)
{
    PyObject *form = take_step(Py_NewRef(self->forms), (PyObject *)Py_TYPE(card), BY_KEY);
    if (!form || !PyDict_CheckExact(form)) {
        return form;
    }
    PyObject *keys =
        PyDict_CheckExact(card) ? Py_NewRef(card) : PyObject_GenericGetDict(card, NULL);
    if (!keys) {
        Py_DECREF(form);
        return NULL;
    }
    Py_ssize_t position = 0;
    PyObject *key;
    while (form && PyDict_Next(keys, &position, &key, NULL)) {
        form = take_step(form, key, BY_KEY);
    }
    Py_DECREF(keys);
    return take_step(form, self->end_of_keys, BY_KEY);
}

/* The places in a form. The first holds a function that only Python needs. */
enum {
    TREE = 1,
    NAMES,
    IS_PRINTED,
    FORM_SIZE,
};

static inline PyObject *read_fields(PyObject *card, PyObject *form)
{
    PyObject *names = PyTuple_GET_ITEM(form, NAMES);
    PyObject *node = Py_NewRef(PyTuple_GET_ITEM(form, TREE));
    for (Py_ssize_t place = 0; node && place < PyTuple_GET_SIZE(names); place++) {
        PyObject *name = PyTuple_GET_ITEM(names, place);
        PyObject *value = PyDict_CheckExact(card) ? Py_XNewRef(PyDict_GetItemWithError(card, name))
                                                  : PyObject_GetAttr(card, name);
        if (!value) {
            Py_DECREF(node);
            return NULL;
        }
        node = take_step(node, value, BY_TYPE_AND_KEY);
        Py_DECREF(value);
    }
    if (node && PyTuple_GET_ITEM(form, IS_PRINTED) == Py_True) {
        /* This is usually a new object, whose address would never come again. */
        PyObject *text = PyObject_Str(card);
        if (!text) {
            Py_DECREF(node);
            return NULL;
        }
        node = look_up(look_up(node, (PyObject *)Py_TYPE(text)), text);
        Py_DECREF(text);
    }
    return node;
}

static PyObject *read_by_form(const Twin *self, PyObject *card)
{
    PyObject *form = find_form(self, card);
    if (!form) {
        return NULL;
    }
    bool is_form = PyTuple_CheckExact(form) && PyTuple_GET_SIZE(form) == FORM_SIZE &&
                   PyTuple_CheckExact(PyTuple_GET_ITEM(form, NAMES));
    PyObject *ours = is_form ? read_fields(card, form) : NULL;
    Py_DECREF(form);
    return ours;
}

/* The face of another program's card, or else NO_FACE. This may run Python code. An ordinary error
 * from that is dropped, so that the twin can raise its own. */
int recall_face(const Twin *self, PyObject *card)
{
    Py_INCREF(card);
    bool is_pair = PyTuple_CheckExact(card) || PyList_CheckExact(card);
    PyObject *ours = is_pair ? read_pair(self, card) : read_by_form(self, card);
    Py_DECREF(card);
    if (!ours) {
        drop_ordinary_error();
        return NO_FACE;
    }
    int face = face_at(self, ours);
    Py_DECREF(ours);
    return face;
}

/* Python calls this when it starts the trees afresh, as the steps lead into the old ones. */
PyObject *forget_steps(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments))
{
    for (size_t place = 0; place < Py_ARRAY_LENGTH(recent); place++) {
        replace_step(&recent[place], (Step){NULL, NULL, NULL});
    }
    Py_RETURN_NONE;
}
