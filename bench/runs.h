/* Running a pattern file in Vivace and in its peers. Each run is a process of its own, and its
 * seconds leave out the reading of the file. */
#ifndef VIV_BENCH_RUNS_H
#define VIV_BENCH_RUNS_H

#include "bench.h"

#include <limits.h>

#define BENCH_GOLLY "/usr/share/golly/"

typedef struct bench_job {
    char path[PATH_MAX], generations[24], label[64];
    const char *cpu; /* an option that follows the one for threads, or NULL */
} bench_job;

/* Writes a square soup, on a torus of its size or on the plane, over the last one. */
bench_job bench_soup_job(const bench_setup *setup, const char *rule, int side, bool on_plane,
                         int generations);

/* An engine that does not suit the work is stopped after `patience` seconds, and gives NAN. With no
 * `option` for the threads, it has all cores. */
bench_outcome bench_run_ours(const bench_setup *setup, const bench_job *ready, const char *engine,
                             const char *option, double patience);
/* Gives the least time of all rounds, on one thread. */
double bench_best_seconds(const bench_setup *setup, const bench_job *job, const char *engine);
/* These give NAN if the peer is not there. */
double bench_lifelib_seconds(const char *program, const bench_job *ready);
bench_outcome bench_run_bgolly(const bench_setup *setup, const bench_job *ready,
                               const char *algorithm);

#endif
