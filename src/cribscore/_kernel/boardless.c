#include "kernel.h"

int add_boardless(PyObject *module)
{
    (void)module;
    return 0;
}
