/* The benchmarks: each row is a figure beside its yardstick, both from this run. */
#ifndef VIV_BENCH_BENCH_H
#define VIV_BENCH_BENCH_H

#include <vivace/vivace.h>

/* Paths of programs and files from elsewhere; NULL leaves their rows without a yardstick. */
typedef struct bench_setup {
    const char *vivace, *bgolly, *lifealg, *binary_banter, *lifelib_tiles, *lifelib_hash;
    const char *lifeapi, *apgluxe;
    const char *folder; /* for temporary files; it is emptied at the end */
    int rounds;         /* each figure is the best of these, taken in turn with its yardstick */
} bench_setup;

void bench_dense(const bench_setup *setup);
void bench_ltl(const bench_setup *setup);
void bench_rules(const bench_setup *setup);
void bench_generations(const bench_setup *setup);
void bench_states(const bench_setup *setup);
void bench_grids(const bench_setup *setup);
void bench_gl(const bench_setup *setup);
void bench_cuda(const bench_setup *setup);
void bench_plane(const bench_setup *setup);
void bench_auto(const bench_setup *setup);
void bench_process(const bench_setup *setup);
void bench_growth(const bench_setup *setup);
void bench_board(const bench_setup *setup);
void bench_crawlers(const bench_setup *setup);
void bench_cuda_crawlers(const bench_setup *setup);
void bench_catalysts(const bench_setup *setup);
void bench_cuda_catalysts(const bench_setup *setup);
void bench_census(const bench_setup *setup);
void bench_cuda_census(const bench_setup *setup);
void bench_shows(const bench_setup *setup);

/* A figure of NAN was not measured. `target` is the least ratio wanted, or 0. */
void bench_heading(const char *title, const char *unit, const char *yardstick);
void bench_rate_row(const char *work, double rate, double yardstick, double target);
void bench_cost_row(const char *work, double cost, double yardstick, double target);

/* Ends the program unless the call succeeded. */
void bench_require(viv_status status, const viv_error *error);

/* Billions of cells a second, stepping a fresh soup. */
double bench_soup_rate(viv_rule rule, viv_grid grid, const viv_universe_options *options,
                       uint64_t generations);

typedef struct bench_outcome {
    double seconds, peak_bytes;
    bool succeeded;
    char output[4096]; /* the end of its standard output */
} bench_outcome;

/* Runs a program with no shell, and kills it after `patience` seconds. */
bench_outcome bench_try(const char *const *arguments, double patience);
/* Waits for it, and ends this program if it fails. */
bench_outcome bench_run(const char *const *arguments);

#endif
