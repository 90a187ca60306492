#include "kernel.h"

int add_classic(PyObject *module)
{
    (void)module;
    return 0;
}
