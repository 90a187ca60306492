/* The type of a function with a short cut. To all but a call, it is the Python function. */
#include "twin.h"

#include <structmember.h>

/* Even `__class__` is the twin's, so `inspect`, `help` and `doctest` see a plain function. */
static PyObject *get_attribute(PyObject *self, PyObject *name)
{
    PyObject *twin = ((Twin *)self)->twin;
    if (PyUnicode_CompareWithASCIIString(name, "__wrapped__") == 0) {
        return Py_NewRef(twin);
    }
    if (PyUnicode_CompareWithASCIIString(name, "__reduce_ex__") == 0) {
        return PyObject_GenericGetAttr(self, name);
    }
    return PyObject_GetAttr(twin, name);
}

/* `help` asks the type for this one. */
static PyObject *get_doc(PyObject *self, void *Py_UNUSED(closure))
{
    return PyObject_GetAttrString(((Twin *)self)->twin, "__doc__");
}

static int set_attribute(PyObject *self, PyObject *name, PyObject *value)
{
    return PyObject_SetAttr(((Twin *)self)->twin, name, value);
}

static PyObject *get_repr(PyObject *self)
{
    return PyObject_Repr(((Twin *)self)->twin);
}

static PyObject *as_method(PyObject *self, PyObject *instance, PyObject *Py_UNUSED(type))
{
    return instance && instance != Py_None ? PyMethod_New(self, instance) : Py_NewRef(self);
}

static PyObject *pickle_by_name(PyObject *self, PyObject *Py_UNUSED(protocol))
{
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
    Py_XDECREF(((Twin *)self)->known[0].rules);
    Py_XDECREF(((Twin *)self)->known[1].rules);
    PyMem_Free(((Twin *)self)->own);
    PyObject_GC_Del(self);
}

static PyMethodDef methods[] = {{"__reduce_ex__", pickle_by_name, METH_O, NULL}, {0}};
static PyGetSetDef properties[] = {{"__doc__", get_doc, NULL, NULL, NULL}, {0}};

static PyTypeObject twin_type = {
    /* clang-format off */
    .ob_base = PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "cribscore._kernel._native.function",
    /* clang-format on */
    .tp_basicsize = sizeof(Twin),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_HAVE_VECTORCALL,
    .tp_vectorcall_offset = offsetof(Twin, short_cut),
    .tp_weaklistoffset = offsetof(Twin, weak_references),
    .tp_getattro = get_attribute,
    .tp_setattro = set_attribute,
    .tp_repr = get_repr,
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

/* Set the error for tables that Python should never have sent, and return false. */
bool refuse_tables(void)
{
    PyErr_BadInternalCall();
    return false;
}

/* Find where instances of a class keep one of its `__slots__`. False, with an error set, if not. */
bool find_slot(PyTypeObject *type, const char *name, Py_ssize_t *offset)
{
    PyObject *slot = PyDict_GetItemString(type->tp_dict, name);
    if (!slot || !Py_IS_TYPE(slot, &PyMemberDescr_Type)) {
        return refuse_tables();
    }
    *offset = ((PyMemberDescrObject *)slot)->d_member->offset;
    return true;
}

/* Clear any error but one such as KeyboardInterrupt. */
void drop_ordinary_error(void)
{
    if (PyErr_Occurred() && PyErr_ExceptionMatches(PyExc_Exception)) {
        PyErr_Clear();
    }
}

/* The face in the text of one card or rank, or else NO_FACE. */
int read_word(const Twin *self, PyObject *text)
{
    int face;
    return read_text(self, text, &face, 1, NULL) == 1 ? face : NO_FACE;
}

/* Read a list or a tuple from `first`, a foreign card, on. False if an item cannot be read, or if
 * reading one changes the length of the list. */
bool read_other_faces(const Twin *self, PyObject *sequence, int *faces, int first)
{
    Py_ssize_t count = Py_SIZE(sequence);
    bool is_read = !PyErr_Occurred(); /* as it has if Ctrl-C came while the starter was read */
    Py_INCREF(sequence);
    for (int place = first; is_read && place < count; place++) {
        faces[place] = read_face(self, PySequence_Fast_GET_ITEM(sequence, place));
        is_read = faces[place] != NO_FACE && Py_SIZE(sequence) == count;
    }
    Py_DECREF(sequence);
    return is_read;
}

/* Ask Python what suits are worth under these rules, and remember it. If that raises an ordinary
 * error, it is dropped, so that the twin can raise its own. */
bool learn_rules(Twin *self, PyObject *rules, bool crib, bool dealer, SuitPoints *points)
{
    KnownRules *known = &self->known[rules != self->usual_rules];
    PyObject *values = PyObject_CallOneArg(self->get_rule_values, rules);
    PyObject *table = values ? PyObject_CallObject(self->make_suit_table, values) : NULL;
    Py_XDECREF(values);
    if (!table || !PyBytes_Check(table) || PyBytes_GET_SIZE(table) != sizeof known->points) {
        Py_XDECREF(table);
        drop_ordinary_error();
        return false;
    }
    memcpy(known->points, PyBytes_AS_STRING(table), sizeof known->points);
    Py_DECREF(table);
    *points = known->points[crib][dealer];
    Py_XSETREF(known->rules, Py_NewRef(rules));
    return true;
}

/* Fill `face_by_hash` with the present multiplier. False if two faces have the same hash. */
static bool hash_faces(Twin *self)
{
    memset(self->face_by_hash, NO_FACE, sizeof self->face_by_hash);
    for (int face = 0; face < FACES; face++) {
        uint8_t *entry = &self->face_by_hash[hash_address(self, self->faces[face])];
        if (*entry != NO_FACE) {
            return false;
        }
        *entry = (uint8_t)face;
    }
    return true;
}

/* Addresses differ from run to run, so try the powers of GOLDEN until one gives each face a hash of
 * its own. With 65 faces and 1,024 hashes about one in eight does, so the limit is met only if an
 * object is listed twice. */
static bool find_address_multiplier(Twin *self)
{
    self->address_multiplier = 1;
    for (int tries = 0; tries < 10000; tries++) {
        self->address_multiplier *= GOLDEN;
        if (hash_faces(self)) {
            return true;
        }
    }
    return false;
}

/* Give each face its bit and its key.
 *
 * A key starts as 1 for an ace, 8 for a two, 64 for a three and so on, so that a sum of keys has
 * the count of each rank as an octal digit. It is then multiplied by the top 59 bits of GOLDEN,
 * made odd, and moved up to leave room for points. An odd multiplier never makes two numbers equal,
 * so different ranks still have different sums. */
static void number_faces(Twin *self)
{
    static_assert(3 * RANKS + RANK_POINTS_BITS <= 64, "a sum of keys loses no digit");
    uint64_t multiplier = GOLDEN >> RANK_POINTS_BITS | 1;
    for (int face = 0; face <= NO_FACE; face++) {
        self->bits[face] = (CardSet)1 << Py_MIN(face, CARDS);
    }
    for (int card = 0; card < CARDS; card++) {
        uint64_t digit = (uint64_t)1 << 3 * (card / SUITS);
        self->keys[card] = digit * multiplier << RANK_POINTS_BITS;
    }
}

/* Copy a tuple's items without new references. False unless it has exactly `count`. */
static bool copy_items(PyObject *tuple, PyObject **items, Py_ssize_t count)
{
    if (PyTuple_GET_SIZE(tuple) != count) {
        return false;
    }
    memcpy(items, PySequence_Fast_ITEMS(tuple), (size_t)count * sizeof *items);
    return true;
}

/* Fill a twin from the arguments that scoring.pyi lists. False, with an error set, on failure. */
static bool fill_twin(Twin *self, const ShortCut *short_cut, PyObject *args)
{
    PyObject *defaults;
    PyObject *faces;
    PyObject *tables;
    PyObject *own;
    if (!PyArg_ParseTuple(args, "OO!O!nO!O!OOOOOOSO!", &self->twin, &PyTuple_Type, &self->names,
                          &PyTuple_Type, &defaults, &self->most_positional, &PyTuple_Type, &faces,
                          &PyType_Type, &self->hand_type, &self->pairs, &self->forms,
                          &self->end_of_keys, &self->usual_rules, &self->get_rule_values,
                          &self->make_suit_table, &tables, &PyTuple_Type, &own)) {
        return false;
    }
    if (PyTuple_GET_SIZE(self->names) > MOST_PARAMETERS ||
        PyBytes_GET_SIZE(tables) != sizeof self->tables ||
        !copy_items(defaults, self->defaults, MOST_PARAMETERS) ||
        !copy_items(faces, self->faces, FACES) || !find_address_multiplier(self)) {
        return refuse_tables();
    }
    if (!find_slot(self->hand_type, "cards", &self->hand_cards_slot) ||
        !find_slot(self->hand_type, "starter", &self->hand_starter_slot)) {
        return false;
    }
    memcpy(&self->tables, PyBytes_AS_STRING(tables), sizeof self->tables);
    self->rules_type = Py_TYPE(self->usual_rules);
    number_faces(self);

    if (!short_cut->read_own) {
        return true;
    }
    self->own = PyMem_Calloc(1, short_cut->own_size);
    if (!self->own) {
        PyErr_NoMemory();
        return false;
    }
    return short_cut->read_own(own, self->own);
}

PyObject *new_twin(const ShortCut *short_cut, PyObject *args)
{
    Twin *self = (Twin *)PyType_GenericAlloc(&twin_type, 0);
    if (!self) {
        return NULL;
    }
    self->short_cut = short_cut->call;
    self->owner = Py_NewRef(args);
    if (!fill_twin(self, short_cut, args)) {
        Py_DECREF(self);
        return NULL;
    }
    return (PyObject *)self;
}
