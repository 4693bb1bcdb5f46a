/* What the crawler hunt (crawlers.h), the catalyst search (catalysts.h) and the soup census
 * (census.h) share.
 *
 * A search is an immutable plan of work units, numbered from 0. A unit gives the same results on
 * any machine and engine, whatever ran before it. A worker runs one unit at a time, so make one for
 * each thread. Only a census runs rules other than B3/S23. */
#ifndef VIVACE_SEARCH_H
#define VIVACE_SEARCH_H

#include <vivace/universe.h>

typedef enum viv_search_engine {
    VIV_SEARCH_AUTO, /* a GPU if there is one and the search is long enough to pay for it */
    VIV_SEARCH_CPU,
    VIV_SEARCH_CUDA,
    VIV_SEARCH_ENGINE_COUNT
} viv_search_engine;

typedef struct viv_worker_options {
    viv_search_engine engine;
    viv_cpu cpu;
    unsigned gpu;      /* which to take, counting round those that can run the kernels */
    viv_limits limits; /* the cancel token must outlive the worker */
} viv_worker_options;

#endif
