/* The first pass: ruling out placements on a 64x64 board, on the CPU or on a GPU. */
#ifndef VIV_SEARCH_CRAWLERS_SIEVE_H
#define VIV_SEARCH_CRAWLERS_SIEVE_H

#include "search/crawlers/hunt.h"
#include "search/crawlers/sheet.h"
#include "search/crawlers/sieve_job.h"

typedef void viv_sieve_kernel(const viv_sieve_job *job);

#define VIV_DECLARE_SIEVE_KERNEL(cpu, suffix) viv_sieve_kernel viv_sift_##suffix;
VIV_EACH_CPU(VIV_DECLARE_SIEVE_KERNEL)

typedef struct viv_sieve {
    const viv_hunt *hunt;
    viv_sieve_kernel *kernel;
    struct viv_sieve_gpu *gpu; /* NULL on the CPU */
    const char *device;
    viv_error notice; /* why `auto` is not on the GPU */
    const viv_cancel *cancel;
    viv_sieve_job job; /* which points to the arrays below */

    viv_board *variants;
    viv_sieve_goal *goals;
    viv_sieve_moment *reaction;
    int generations; /* in that */
    viv_trial *trials;
    viv_verdict *verdicts;
    size_t capacity;
} viv_sieve;

/* The options are resolved ones. Free it even after a failure. */
viv_status viv_sieve_open(viv_sieve *sieve, const viv_hunt *hunt, const viv_worker_options *options,
                          viv_error *error);
void viv_sieve_free(viv_sieve *sieve);

/* Sets the reaction that the next placements meet. The two sheets are room to work in. */
viv_status viv_sieve_prepare(viv_sieve *sieve, const viv_scenario *scenario, viv_sheet sheets[2],
                             viv_error *error);
/* Moves it to a GPU if the options ask for one, or it would pay. Prepare it first, as the GPU
 * proves itself on that reaction. */
viv_status viv_sieve_choose_device(viv_sieve *sieve, const viv_worker_options *options,
                                   viv_error *error);

/* Fills `trials`, and then `verdicts`. */
viv_status viv_sieve_load(viv_sieve *sieve, const viv_placement *placements, size_t count,
                          viv_error *error);
viv_status viv_sieve_run(viv_sieve *sieve, viv_error *error);

#endif
