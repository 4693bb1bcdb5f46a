/* A hunt's finds as lines of JSON. */
#ifndef VIV_JOBS_FIND_LINES_H
#define VIV_JOBS_FIND_LINES_H

#include "jobs/store.h"

#include <stdio.h>

/* In the order of the store's key. Only those of one velocity, unless `speed` is NULL. It stops
 * early, with no error, if the stream fails. */
viv_status find_lines_print(job_store *store, const char *speed, FILE *to, viv_error *error);

#endif
