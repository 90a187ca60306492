#include "kernel.h"

int add_scoring(PyObject *module)
{
    (void)module;
    return 0;
}
