/* A catalyst search's table, which has one row for each unit with solutions. A search may find a
 * million in a second, which a row for each could not keep up with. */
#ifndef VIV_JOBS_KINDS_CATALYSTS_STORE_H
#define VIV_JOBS_KINDS_CATALYSTS_STORE_H

#include "jobs/kinds/catalysts/solution.h"
#include "jobs/store/store.h"

#define SOLUTION_TABLE                                                                             \
    "CREATE TABLE solutions (unit INTEGER PRIMARY KEY, checksum INTEGER, packed BLOB);"

/* kind.h says what these do. */
void solutions_add(job_store *store, const unit_results *units, size_t count);
void solutions_merge(job_store *store, const upgrade_request *request);
void solutions_check(job_store *store);

typedef struct solution_row {
    uint64_t unit, number; /* the number counts within the unit */
    viv_span bytes;
    stored_solution solution;
} solution_row;

typedef viv_status solution_row_visitor(void *context, const solution_row *row, viv_error *error);

/* Visits all solutions in order. The store is not locked during a visit. */
viv_status solutions_visit(job_store *store, solution_row_visitor *visit, void *context,
                           viv_error *error);

#endif
