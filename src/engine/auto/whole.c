#include "engine/auto/whole.h"

#include "base/number.h"
#include "engine/joined/joined.h"
#include "engine/states.h"
#include "pattern/bits.h"

#include <math.h>

/* Opening a GPU takes a few tenths of a second, so shorter work never waits for one. */
static const double GPU_START_SECONDS = 0.5;
/* Work that the slowest processor finishes in that time is not even timed. */
static const double SLOWEST_CELLS_PER_SECOND = 5e9;
enum {
    TRIAL_GENERATIONS = 16,
    TRIAL_CELLS = 1 << 24
};

/* CUDA beats GL on the same card, so it is tried first. */
static const viv_engine_table *const GPU_ENGINES[] = {&viv_cuda_engine, &viv_gl_engine, NULL};

/* Estimates, from a few rows, the time to move every cell in and out again. */
static viv_status time_transfers(const viv_backend *backend, const viv_engine_setup *setup,
                                 double *seconds, viv_error *error) {
    const viv_grid grid = setup->grid;
    viv_rect rows = {0, 0, grid.width, viv_clamp(TRIAL_CELLS / grid.width, 1, grid.height)};
    viv_bitmap dead;
    VIV_TRY(viv_bitmap_new(&dead, rows, error));
    double start = viv_now();
    viv_status status = viv_backend_blit(backend, &dead, rows, VIV_BLIT_OR, error);
    if (status == VIV_OK) {
        status = viv_backend_read(backend, setup->rule.source, &dead, rows, error);
    }
    *seconds = (viv_now() - start) * (double)grid.height / (double)rows.height;
    viv_bitmap_free(&dead);
    return status;
}

/* Gates take the same time whatever the cells, so the empty grid is a fair trial. */
static viv_status time_job(const viv_backend *backend, const viv_engine_setup *setup,
                           double *seconds, double *generation, viv_error *error) {
    /* This pays for page faults and thread starts. All counts are even, for a rule with B0. */
    VIV_TRY(viv_backend_step(backend, 2, error));
    VIV_TRY(time_transfers(backend, setup, seconds, error));
    const double long_enough = 0.002;
    double took = 0;
    uint64_t trial = TRIAL_GENERATIONS / 2;
    while (took < long_enough) {
        trial *= 2;
        double start = viv_now();
        VIV_TRY(viv_backend_step(backend, trial, error));
        took = viv_now() - start;
    }
    *generation = took / (double)trial;
    *seconds += *generation * (double)setup->options.expected_generations;
    return VIV_OK;
}

/* Replaces `best`, which may be closed, if a GPU engine works and would finish sooner. Only the
 * first that works is timed. */
static void try_gpus(viv_backend *best, const viv_engine_setup *setup, double *gpu_seconds,
                     viv_error *notice) {
    double generation = 0;
    double best_seconds = INFINITY;
    viv_status status = VIV_ERR_DEVICE;
    for (int i = 0; GPU_ENGINES[i] != NULL && status != VIV_OK; i++) {
        const viv_engine_table *table = GPU_ENGINES[i];
        if (table->may_have_gpu == NULL ||
            !viv_engine_runs(table, &setup->rule, setup->grid.kind) || !table->may_have_gpu()) {
            continue;
        }
        if (best->engine != NULL && isinf(best_seconds) &&
            time_job(best, setup, &best_seconds, &generation, NULL) == VIV_OK &&
            best_seconds < GPU_START_SECONDS) {
            return;
        }
        viv_backend gpu;
        viv_error problem;
        double seconds = INFINITY;
        status = viv_open_joined(&gpu, table, setup, &problem);
        status = status == VIV_OK ? time_job(&gpu, setup, &seconds, &generation, &problem) : status;
        bool wins = status == VIV_OK && seconds < best_seconds;
        viv_backend_close(wins ? best : &gpu);
        *best = wins ? gpu : *best;
        *gpu_seconds = wins ? generation : 0;
        if (status != VIV_OK && status != VIV_ERR_UNSUPPORTED && notice->code == VIV_OK) {
            viv_error_set(notice, status, "not using the %s engine: %s", table->name,
                          problem.message);
        }
    }
}

viv_status viv_open_whole_grid(viv_backend *backend, const viv_engine_setup *setup,
                               double *gpu_seconds, viv_error *notice, viv_error *error) {
    viv_status status = viv_open_joined(backend, &viv_dense_engine, setup, error);
    double work =
        viv_area_of(viv_grid_area(setup->grid)) * (double)setup->options.expected_generations;
    if (status != VIV_OK || work >= GPU_START_SECONDS * SLOWEST_CELLS_PER_SECOND) {
        try_gpus(backend, setup, gpu_seconds, notice);
    }
    return backend->engine != NULL ? VIV_OK : status;
}
