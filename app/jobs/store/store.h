/* A search's description, finished units and results, in SQLite. docs/searches.md has the schema.
 *
 * It uses the rollback journal, not WAL: a store is then one file, and safe on the network file
 * systems that clusters have. A reader holds up the writer, so only a merge reads for long. */
#ifndef VIV_JOBS_STORE_STORE_H
#define VIV_JOBS_STORE_STORE_H

#include "jobs/description.h"
#include "jobs/memory_shares.h"
#include "jobs/store/sql.h"
#include "jobs/units.h"

/* A store must not move while it is open. Close it even if opening fails. */
typedef struct job_store {
    sql_link sql;
    const job_kind *kind;
    int format; /* at most its kind's */
    json_t *description;
    memory_shares memory;
    void (*announce)(const char *text); /* if set, it is told of rare results as they are added */
} job_store;

/* Opens the store of this search, or makes it; in memory, if `path` is NULL. A damaged store and
 * any other file are refused, and left untouched. The limits must have been resolved. */
viv_status store_open_for(job_store *store, const char *path, json_t *description,
                          const job_kind *const *kinds, const viv_limits *limits, viv_error *error);
/* Does the same, and cuts the plan into as many units as the store has. */
viv_status store_open_to_run(job_store *store, const char *path, const job_plan *plan,
                             const job_kind *const *kinds, const viv_limits *limits,
                             viv_error *error);
/* Opens the store of a search of any of these kinds, to read it. It reads only the description, so
 * call store_check() before using its results. */
viv_status store_open(job_store *store, const char *path, const job_kind *const *kinds,
                      const viv_limits *limits, viv_error *error);
/* Reads the whole file, changes nothing, and fails if it finds damage. */
viv_status store_check(job_store *store, viv_error *error);
void store_close(job_store *store);
/* Whether a store in memory has passed its share of the budget. */
bool store_outgrows_memory(job_store *store);
/* Copies a store into an empty file, or a temporary one if `path` is "", and goes over to that. If
 * that fails, it stays where it was. */
viv_status store_move(job_store *store, const char *path, viv_error *error);

/* A store of an older format must be checked and then upgraded before its results are used or added
 * to. These do nothing to any other. The first changes the file, and the second goes over to a
 * temporary copy. */
viv_status store_upgrade(job_store *store, const upgrade_request *request, viv_error *error);
viv_status store_upgrade_copy(job_store *store, const upgrade_request *request, viv_error *error);
/* Fails if the file or its folder is read-only. */
viv_status store_check_writable(job_store *store, viv_error *error);

/* Checks that the store can be written, and records how many shards its search is cut into. */
viv_status store_join(job_store *store, job_shard shard, viv_error *error);
/* Adds all of the batch or nothing. Units that the store has already are left out. */
viv_status store_add(job_store *store, const viv_buffer *batch, viv_error *error);
/* Adds the units of a checked store of the same search likewise, and says how many were new. That
 * store's file is left as it is, whatever its format. */
viv_status store_merge(job_store *store, const char *path, const upgrade_request *request,
                       uint64_t *added, viv_error *error);

/* Lists the shard's units that are not finished. Free the list even if this fails. */
viv_status store_missing(job_store *store, job_shard shard, unit_list *missing, viv_error *error);

typedef struct store_state {
    uint64_t missing; /* units */
    char text[1024];  /* "Complete: 12 of 12 units.", or which units and shards are missing */
} store_state;

viv_status store_read_state(job_store *store, store_state *state, viv_error *error);

/* The statements that make the tables of every store. */
extern const char STORE_TABLES[];

#endif
