/* A hunt's best finds: the best of each velocity, and then the runners-up.
 *
 * They are rerun on a long track as they are picked. One that breaks yields to the next of its
 * velocity, and a velocity that has no sound one yields to those that have. */
#ifndef VIV_JOBS_STANDINGS_H
#define VIV_JOBS_STANDINGS_H

#include "jobs/store.h"

typedef struct standing {
    stored_find find; /* its `cycles` are of VIV_LONG_TRACK_CYCLES, if it lasted the short track */
    char *texts;      /* what the find points into */
    uint64_t sharers; /* the finds of its velocity */
    size_t order;     /* in which it was picked */
} standing;

typedef struct standings {
    standing *rows;
    size_t count;
} standings;

typedef struct standings_options {
    size_t rows;
    bool runners_up;
    const char *speed; /* as the store spells it; if not NULL, all the rows are of this velocity */
    int threads;
    viv_limits limits;
} standings_options;

/* Free them even if this fails. */
viv_status standings_load(standings *best, job_store *store, const standings_options *options,
                          viv_error *error);
void standings_free(standings *best);

#endif
