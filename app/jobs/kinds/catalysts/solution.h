/* A solution as the few bytes that batches and stores hold. docs/catalysts.md has their layout. */
#ifndef VIV_JOBS_KINDS_CATALYSTS_SOLUTION_H
#define VIV_JOBS_KINDS_CATALYSTS_SOLUTION_H

#include <vivace/catalysts.h>

#include "base/span.h"

/* The fields are those of viv_solution. */
typedef struct stored_solution {
    uint64_t outcome;
    int32_t population, recovered, seen, centre_x, centre_y;
    size_t count;
    viv_placed_catalyst placed[VIV_CATALYST_MAX_COUNT];
} stored_solution;

/* Its context is the batch. */
viv_solution_visitor solution_add_to_batch;

/* Takes a solution from the front of the bytes. Returns false at their end, and if they do not hold
 * a solution of a search with so many catalysts in its list. */
bool solution_take(viv_span *bytes, size_t listed, stored_solution *solution);

bool solution_eats_glider(const stored_solution *solution);

#endif
