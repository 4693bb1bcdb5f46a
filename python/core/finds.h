/* The results of searches as dicts, with the keys of `vivace search --json`. */
#ifndef VIV_PYTHON_FINDS_H
#define VIV_PYTHON_FINDS_H

#include "call.h"

PyObject *find_dict(const viv_find *find);
/* Each placed catalyst has its index in the search's list for a name. */
PyObject *solution_dict(const viv_solution *solution);
PyObject *description_dict(const viv_description *it);
PyObject *ash_dict(const viv_ash_row *row);

#endif
