/* The type of a function with a short cut. To all but a call, it is the Python function. */
#include "twin.h"

#include <stddef.h>
#include <structmember.h>

/* Even `__class__` is the twin's, so `inspect`, `help` and `doctest` see a plain function. */
static PyObject *get_attribute(PyObject *self, PyObject *name)
{
    PyObject *twin = ((Twin *)self)->twin;
    if (!PyUnicode_CompareWithASCIIString(name, "__wrapped__"))
        return Py_NewRef(twin);
    if (!PyUnicode_CompareWithASCIIString(name, "__reduce_ex__"))
        return PyObject_GenericGetAttr(self, name);
    return PyObject_GetAttr(twin, name);
}

/* `help` asks the type for this one. */
static PyObject *get_doc(PyObject *self, void *closure)
{
    (void)closure;
    return PyObject_GetAttrString(((Twin *)self)->twin, "__doc__");
}

static int set_attribute(PyObject *self, PyObject *name, PyObject *value)
{
    return PyObject_SetAttr(((Twin *)self)->twin, name, value);
}

static PyObject *show(PyObject *self)
{
    return PyObject_Repr(((Twin *)self)->twin);
}

static PyObject *as_method(PyObject *self, PyObject *instance, PyObject *type)
{
    (void)type;
    return instance && instance != Py_None ? PyMethod_New(self, instance) : Py_NewRef(self);
}

static PyObject *pickle_by_name(PyObject *self, PyObject *protocol)
{
    (void)protocol;
    return PyObject_GetAttrString(self, "__qualname__");
}

static int traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(((Twin *)self)->owner);
    return 0;
}

static void release(PyObject *self)
{
    PyObject_GC_UnTrack(self);
    PyObject_ClearWeakRefs(self);
    Py_XDECREF(((Twin *)self)->owner);
    PyObject_GC_Del(self);
}

static PyMethodDef methods[] = {{"__reduce_ex__", pickle_by_name, METH_O, NULL}, {0}};
static PyGetSetDef properties[] = {{"__doc__", get_doc, NULL, NULL, NULL}, {0}};

static PyTypeObject twin_type = {
    .ob_base = PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "cribscore._kernel._native.function",
    .tp_basicsize = sizeof(Twin),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_HAVE_VECTORCALL,
    .tp_vectorcall_offset = offsetof(Twin, call),
    .tp_weaklistoffset = offsetof(Twin, weak_references),
    .tp_getattro = get_attribute,
    .tp_setattro = set_attribute,
    .tp_repr = show,
    .tp_descr_get = as_method,
    .tp_methods = methods,
    .tp_getset = properties,
    .tp_traverse = traverse,
    .tp_dealloc = release,
};

int ready_twins(void)
{
    twin_type.tp_call = PyVectorcall_Call; /* on Windows, its address is no constant */
    return PyType_Ready(&twin_type);
}

/* Where instances of a class keep one of its `__slots__`, or -1 with an error set. */
Py_ssize_t slot_offset(PyTypeObject *type, const char *name)
{
    PyObject *slot = PyDict_GetItemString(type->tp_dict, name);
    if (slot && Py_IS_TYPE(slot, &PyMemberDescr_Type))
        return ((PyMemberDescrObject *)slot)->d_member->offset;
    PyErr_BadInternalCall();
    return -1;
}

/* The face in the text of one card or rank, or else FACES. */
int read_word(const Twin *self, PyObject *object)
{
    int face;
    if (PyUnicode_CheckExact(object) && read_text(self, object, &face, 1, NULL) == 1)
        return face;
    return FACES;
}

/* The fields of a Rules as bits, or -1 if they are not all True or False. */
int read_switches(const Twin *self, PyObject *rules)
{
    int switches = 0;
    for (int at = 0; at < SWITCHES; at++) {
        PyObject *value = PyObject_GetAttr(rules, self->switches[at]);
        int on = value == Py_True, off = value == Py_False;
        Py_XDECREF(value);
        if (!on && !off) {
            PyErr_Clear();
            return -1;
        }
        switches = 2 * switches + on;
    }
    return switches;
}

/* There is one object for each card and rank, so its address tells which it is. About one
 * multiplier in eight gives every face a place of its own. */
static int hash_faces(Twin *self)
{
    for (int tries = 0; tries < 10000; tries++) {
        int face = 0;
        self->multiplier = self->multiplier * 6364136223846793005u + 1442695040888963407u;
        memset(self->by_hash, FACES, sizeof self->by_hash);
        for (; face < FACES && self->by_hash[hash_of(self, self->faces[face])] == FACES; face++)
            self->by_hash[hash_of(self, self->faces[face])] = (uint8_t)face;
        if (face == FACES)
            return 1;
    }
    return 0;
}

/* A key is a power of five, as in Python, times a number that was searched for to spread the sums
 * of five keys evenly. Even in these 27 bits, each set of up to five ranks has its own sum. */
static void number_faces(Twin *self)
{
    uint32_t key = 123491911u << 5;
    for (int face = 0; face <= FACES; face++) {
        self->bits[face] = (uint64_t)1 << Py_MIN(face, CARDS);
        self->keys[face] = key;
        key *= face % 4 == 3 ? 5 : 1;
    }
}

static int copy_items(PyObject *tuple, PyObject **items, Py_ssize_t count)
{
    if (PyTuple_GET_SIZE(tuple) != count)
        return 0;
    memcpy(items, PySequence_Fast_ITEMS(tuple), (size_t)count * sizeof *items);
    return 1;
}

/* A twin from the arguments that scoring.pyi lists. The last is for the caller, in `own`. */
Twin *new_twin(PyObject *args, vectorcallfunc call, PyObject **own)
{
    PyObject *defaults, *faces, *switches, *tables;
    PyTypeObject *tuple = &PyTuple_Type, *type = &PyType_Type;
    Twin *self = (Twin *)PyType_GenericAlloc(&twin_type, 0);
    if (!self)
        return NULL;
    number_faces(self);
    self->call = call;
    self->owner = Py_NewRef(args);
    if (PyArg_ParseTuple(args, "OO!O!nO!O!OO!SO!", &self->twin, tuple, &self->names, tuple,
                         &defaults, &self->positional, tuple, &faces, type, &self->hand,
                         &self->usual_rules, tuple, &switches, &tables, tuple, own)) {
        if (PyTuple_GET_SIZE(self->names) <= MOST_PARAMETERS &&
            copy_items(defaults, self->defaults, MOST_PARAMETERS) &&
            copy_items(switches, self->switches, SWITCHES) &&
            copy_items(faces, self->faces, FACES) && hash_faces(self) &&
            (self->hand_cards = slot_offset(self->hand, "cards")) >= 0 &&
            (self->hand_starter = slot_offset(self->hand, "starter")) >= 0 &&
            PyBytes_GET_SIZE(tables) == sizeof self->tables) {
            memcpy(&self->tables, PyBytes_AS_STRING(tables), sizeof self->tables);
            self->rules = Py_TYPE(self->usual_rules);
            self->usual_switches = read_switches(self, self->usual_rules);
            return self;
        }
        PyErr_BadInternalCall();
    }
    Py_DECREF(self);
    return NULL;
}
