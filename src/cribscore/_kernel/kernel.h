/* What the kernel's files share. */
#ifndef CRIBSCORE_KERNEL_H
#define CRIBSCORE_KERNEL_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdint.h>

/* Each file adds its own functions to the module, and returns -1 if it fails. */
int add_scoring(PyObject *module);
int add_boardless(PyObject *module);
int add_eliminator(PyObject *module);
int add_classic(PyObject *module);

#endif
