/* Rows of a census, joined in memory. Most of a unit's codes are in the next unit too, so they are
 * summed before they reach SQLite. A lack of memory is noted in the link. */
#ifndef VIV_JOBS_KINDS_CENSUS_SUMS_H
#define VIV_JOBS_KINDS_CENSUS_SUMS_H

#include <vivace/census.h>

#include "base/table.h"
#include "jobs/store/sql.h"

/* Rows of the other kinds stand for one soup each, so they are never added up. */
static inline bool is_summed(viv_ash_kind kind) {
    return kind <= VIV_ASH_CONSTELLATION;
}

typedef struct ash_sum {
    viv_ash_kind kind;
    size_t code;            /* its offset in the codes */
    uint64_t count, sample; /* the count wraps around if more was taken away than added */
} ash_sum;

typedef struct ash_sums {
    sql_link *sql;
    viv_table table; /* of ash_sum, by kind and code */
    viv_buffer codes;
    VIV_LIST(uint64_t) key; /* the one that was last looked up */
    /* For each kind of record, a soup with a lower count than this is passed over. */
    uint64_t least[VIV_ASH_LARGE + 1];
} ash_sums;

void sums_free(ash_sums *sums);

/* Declares empty sums that are freed on leaving their scope. */
#define LOCAL_SUMS(name, link)                                                                     \
    __attribute__((cleanup(sums_free)))                                                            \
    ash_sums name = {link, .table = viv_table_of(0, sizeof(ash_sum), NULL)}

/* Gives NULL if there is none. */
ash_sum *sums_find(ash_sums *sums, viv_ash_kind kind, viv_span code);
/* The sign is 1 or -1. */
void sums_add(ash_sums *sums, const viv_ash_row *row, int sign);

/* A unit's rows are lines of "kind code count sample". This viv_ash_visitor appends one to a
 * viv_buffer. */
viv_status add_line(void *buffer, const viv_ash_row *row, viv_error *error);
/* Returns false if a line is not whole, or its sample is not one of the `soups` from `first` on. */
bool sums_add_lines(ash_sums *sums, viv_span lines, uint64_t first, uint64_t soups, int sign);

/* Reads a query's first four columns. The code lasts until its next step. */
viv_ash_row ash_row_of(sqlite3_stmt *query);

#endif
