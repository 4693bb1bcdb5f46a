/* The base of vivace.Pattern, which has the calls whose cost matters. */
#ifndef VIV_PYTHON_PATTERN_H
#define VIV_PYTHON_PATTERN_H

#include "call.h"

typedef struct pattern_object {
    PyObject head;
    viv_pattern *cells;
    bool is_hashed;
} pattern_object;

extern PyTypeObject *pattern_type;

/* Any Python code may edit a Pattern, so take its cells only after all arguments are converted. */
static inline const viv_pattern *cells_of(PyObject *pattern) {
    return ((pattern_object *)pattern)->cells;
}

/* Takes over the cells, and makes an object of the same class as `like`. */
PyObject *pattern_like(PyObject *like, viv_pattern *cells);
/* Runs the work, and wraps what it made. */
PyObject *pattern_from_call(PyObject *like, call *self, call_work *work, bool is_quick);

/* These tell whether any one pass over the cells is quick. */
bool area_is_small(viv_rect area);
bool pattern_is_small(const viv_pattern *pattern);

/* An array that owns its patterns, so they stay the same while the GIL is free. */
typedef struct pattern_copies {
    viv_pattern **at;
    size_t count;
} pattern_copies;

#define LOCAL_COPIES(name) __attribute__((cleanup(pattern_copies_free))) pattern_copies name = {0}
/* Gives an empty array room for so many patterns, or else sets an exception. */
bool pattern_copies_reserve(pattern_copies *copies, size_t count);
/* A converter for "O&". */
int to_pattern_copies(PyObject *tuple, void *copies);
void pattern_copies_free(pattern_copies *copies);
/* Moves the patterns into a list. */
PyObject *pattern_list(PyObject *like, pattern_copies *patterns);

/* lifelib's rot90 turns the other way from the library's, so this says "rcw" or "rccw". */
const char *symmetry_name(viv_symmetry symmetry);
/* A converter for "O&", which takes lifelib's names. */
int to_symmetry(PyObject *name, void *symmetry);

#endif
