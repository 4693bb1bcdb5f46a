/* Spreading a search over MPI ranks.
 *
 * Rank 0 has the store, and serves its desk to the others. Each of those relays between that and
 * a desk of its own, which it keeps a little ahead of its threads. Only cluster.c calls MPI, and
 * only the helper programs link it. */
#ifndef VIV_JOBS_CLUSTER_H
#define VIV_JOBS_CLUSTER_H

#include "jobs/desk.h"

typedef struct cluster_seat {
    int rank, ranks;
    int on_host; /* its index among the ranks of its host */
    int cores;   /* its share of those that it may use */
} cluster_seat;

typedef struct cluster_calls {
    void (*join)(cluster_seat *seat);
    /* Waits for all ranks, and gives each rank 0's exit code. */
    int (*leave)(int code);
    /* Rank 0's text, or NULL, goes to all. The others release theirs with free(). */
    void (*share)(char **text);
    /* For rank 0. It ends once every other rank's relay has. */
    desk_hand *serve;
    /* Ends once the desk's hands, of which there are `threads`, are gone. */
    void (*relay)(job_desk *desk, int threads, const viv_cancel *cancel);
} cluster_calls;

/* NULL in a program without MPI. */
extern const cluster_calls *const job_cluster;

#endif
