/* Counting some of a store's soups again, on all threads. */
#ifndef VIV_JOBS_KINDS_CENSUS_RERUN_H
#define VIV_JOBS_KINDS_CENSUS_RERUN_H

#include "jobs/kinds/census/sums.h"
#include "jobs/store/store.h"

typedef struct rerun_order {
    const char *query;  /* gives runs of soups, each as its first soup and their number */
    const char *reason; /* is told to the user */
    int sign;           /* with which their rows are added to the sums */
} rerun_order;

/* A failure is noted in the store's link. */
void census_rerun(job_store *store, rerun_order order, const upgrade_request *request,
                  ash_sums *sums);

#endif
