/* A census's totals, as they stood at one moment. */
#ifndef VIV_JOBS_ASH_TABLE_H
#define VIV_JOBS_ASH_TABLE_H

#include "jobs/store.h"

enum {
    ASH_KINDS = VIV_ASH_UNSETTLED + 1,
    MOST_CONSTELLATIONS = 1000 /* the store has the rest */
};

typedef struct ash_table {
    viv_census census;
    store_totals totals;
    viv_ash_row *rows;            /* by kind, and then commonest first */
    size_t starts[ASH_KINDS + 1]; /* of each kind; the last is the number of rows */
} ash_table;

/* Free it even if this fails. */
viv_status ash_table_load(ash_table *table, job_store *store, viv_error *error);
void ash_table_free(ash_table *table);
/* NULL if there is no memory. */
json_t *ash_table_json(const ash_table *table);

#endif
