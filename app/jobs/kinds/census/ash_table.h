/* A census's totals, as they stood at one moment. */
#ifndef VIV_JOBS_KINDS_CENSUS_ASH_TABLE_H
#define VIV_JOBS_KINDS_CENSUS_ASH_TABLE_H

#include "jobs/kinds/census/request.h"
#include "jobs/store/store.h"

enum {
    ASH_KINDS = VIV_ASH_LARGE + 1,
    MOST_CONSTELLATIONS = 1000, /* the rest stay in the store */
    MOST_RECORDS = 10           /* of each kind */
};

/* It must not move, or outlive its store. */
typedef struct ash_table {
    const json_t *parameters;
    census_request request;
    uint64_t soups;             /* that have been counted */
    uint64_t soups_for_records; /* format 1 kept none */
    store_state state;
    VIV_LIST(viv_ash_row) rows;   /* by kind, and then the highest count first */
    size_t starts[ASH_KINDS + 1]; /* the index of each kind's first row */
} ash_table;

/* Fills an empty table. */
viv_status ash_table_load(ash_table *table, job_store *store, viv_error *error);
void ash_table_free(ash_table *table);

/* Declares an empty table that is freed on leaving its scope. */
#define LOCAL_ASH_TABLE(name) __attribute__((cleanup(ash_table_free))) ash_table name = {0}

static inline size_t ash_table_count(const ash_table *table, viv_ash_kind kind) {
    return table->starts[kind + 1] - table->starts[kind];
}

/* A store has only bounds for lifespans. This runs soups again until the first `wanted` rows of
 * each kind of record are the best, with their exact lifespans. */
viv_status ash_table_find_records(ash_table *table, size_t wanted, const viv_limits *limits,
                                  viv_error *error);

#endif
