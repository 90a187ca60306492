/* The extension module, cribscore._kernel._native. */
#include "kernel.h"

static struct PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "cribscore._kernel._native",
    .m_doc = "The hot loops of cribscore.",
    .m_size = -1,
};

PyMODINIT_FUNC PyInit__native(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module &&
        (add_scoring(module) < 0 || add_columns(module) < 0 || add_boardless(module) < 0 ||
         add_eliminator(module) < 0 || add_classic(module) < 0)) {
        Py_CLEAR(module);
    }
    return module;
}
