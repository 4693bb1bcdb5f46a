/* Writing finds, and their velocities' totals, within a store's transaction. */
#ifndef VIV_JOBS_STORE_FINDS_H
#define VIV_JOBS_STORE_FINDS_H

#include "jobs/store.h"

/* Starts with only `sql` set. It points into the rows that were added, until it is written. */
typedef struct find_batch {
    sql_link *sql;
    stored_find *finds;
    size_t count, capacity;
} find_batch;

void find_batch_add(find_batch *batch, pile_part rows);
/* Also frees it. */
void find_batch_write(find_batch *batch);

/* The rows of a query for FIND_COLUMNS. It is quickest if they come in order of speed. */
void find_query_write(sql_link *sql, sqlite3_stmt *query);

#endif
