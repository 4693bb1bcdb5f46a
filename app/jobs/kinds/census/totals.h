/* The table `ash`, which has a census's totals and the soups that it keeps, and the checksum over
 * that table and `units`. Failures are noted in the store's link. */
#ifndef VIV_JOBS_KINDS_CENSUS_TOTALS_H
#define VIV_JOBS_KINDS_CENSUS_TOTALS_H

#include "jobs/kinds/census/sums.h"
#include "jobs/store/store.h"

/* The checksum is the sum of a hash of each row, so it is updated along with a few of them. */
uint64_t hash_of_unit(uint64_t unit, uint64_t trials, uint64_t hits);
/* Sums the hashes of the rows of `units` that a query gives. */
uint64_t hash_of_units(sql_link *sql, const char *query);
/* Works out the checksum from all rows. */
uint64_t totals_checksum(sql_link *sql);

/* How many soups that did not settle a store keeps. */
uint64_t most_unsettled(viv_census census);

/* Makes the sums pass over soups that can hold no record, given those in the store. */
void totals_set_least(ash_sums *sums);
/* Adds the sums to the table, and drops the soups for which it then has no room. `more_hashes` is
 * added to the checksum. */
void totals_add(job_store *store, const ash_sums *sums, uint64_t more_hashes);

#endif
