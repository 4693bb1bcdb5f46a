/* A planned search, whose units Python's threads run. */
#ifndef VIV_PYTHON_SEARCH_H
#define VIV_PYTHON_SEARCH_H

#include "call.h"

/* Collects a unit's results while the GIL is free. */
typedef struct results {
    PyThreadState *state;
    PyObject *list;
} results;

/* In a visitor, call the first, make the result, and return what the second gives. */
void results_lock(results *found);
viv_status results_add(results *found, PyObject *result);

/* A worker is NULL until its first unit. */
typedef struct search_kind {
    viv_status (*run)(const void *plan, void **worker, const viv_worker_options *options,
                      uint64_t unit, results *found, viv_error *error);
    void (*free_worker)(void *worker);
    void (*free_plan)(void *plan);
} search_kind;

/* Takes over the plan. */
PyObject *search_new(const search_kind *kind, void *plan, uint64_t units);

#endif
