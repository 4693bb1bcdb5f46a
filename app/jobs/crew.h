/* The threads that run a plan's units. */
#ifndef VIV_JOBS_CREW_H
#define VIV_JOBS_CREW_H

#include "jobs/desk.h"
#include "jobs/plan.h"

#include <stdatomic.h>

typedef struct job_crew {
    const job_plan *plan;
    viv_worker_options options; /* but for the cancel token, which is the desk's */
    int threads;

    atomic_bool named;
    char device[256]; /* what a hunt ran on; read it once the desk has finished */
} job_crew;

/* The crew must outlive the desk. */
void crew_start(job_crew *crew, job_desk *desk);

#endif
