/* Running a search's units into its store. */
#ifndef VIV_JOBS_COORDINATOR_H
#define VIV_JOBS_COORDINATOR_H

#include "jobs/desk.h"
#include "jobs/store.h"

typedef struct job_headway {
    uint64_t units, trials, handed_back; /* finished in this run */
    double seconds;
} job_headway;

typedef struct job_watcher {
    /* Called some times a second, between writes. A failure stops the search. */
    viv_status (*tick)(void *context, const job_headway *headway, viv_error *error);
    void *context;
    const viv_cancel *cancel;
} job_watcher;

/* Stores what the desk's hands bring, until they are gone. What was finished before a cancel or a
 * hand's failure is stored too. */
viv_status coordinate(job_desk *desk, job_store *store, const job_watcher *watcher,
                      job_headway *headway, viv_error *error);

#endif
