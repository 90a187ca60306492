#include "kernel.h"

int add_eliminator(PyObject *module)
{
    (void)module;
    return 0;
}
