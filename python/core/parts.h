/* Each file's share of the module. These give -1 with an exception set. */
#ifndef VIV_PYTHON_PARTS_H
#define VIV_PYTHON_PARTS_H

#include "call.h"

int add_patterns(PyObject *module);
int add_editing(PyObject *module);
int add_files(PyObject *module);
int add_arrays(PyObject *module);
int add_analysis(PyObject *module);
int add_universes(PyObject *module);
int add_searches(PyObject *module);
int add_hunts(PyObject *module);
int add_catalyst_searches(PyObject *module);
int add_censuses(PyObject *module);

#endif
