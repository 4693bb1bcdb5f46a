/* Opening an engine, and the choice that `auto` makes on a torus or box. */
#include "base/error.h"
#include "base/number.h"
#include "engine/engine.h"

#include <math.h>

/* Opening a GPU takes a few tenths of a second, so shorter work never waits for one. */
static const double GPU_START_SECONDS = 0.5;
/* Work that the slowest processor finishes in that time is not even timed. */
static const double SLOWEST_CELLS_PER_SECOND = 5e9;
enum {
    TRIAL_GENERATIONS = 16,
    TRIAL_CELLS = 1 << 24
};

const char *viv_engine_name(viv_engine engine) {
    static const char *const names[VIV_ENGINE_COUNT] = {"auto", "dense", "sparse",
                                                        "hash", "gl",    "cuda"};
    return (unsigned)engine < VIV_ENGINE_COUNT ? names[engine] : NULL;
}

/* NULL if the build left it out. */
static const viv_engine_table *table_of(viv_engine kind, viv_grid grid) {
    switch (kind) {
    case VIV_ENGINE_AUTO:
        return &viv_auto_engine;
    case VIV_ENGINE_DENSE:
        return grid.kind == VIV_GRID_PLANE ? &viv_dense_plane_engine : &viv_dense_engine;
    case VIV_ENGINE_HASH:
        return &viv_hash_engine;
    case VIV_ENGINE_SPARSE:
        return &viv_sparse_engine;
#ifdef VIV_HAVE_GL
    case VIV_ENGINE_GL:
        return &viv_gl_engine;
#endif
#ifdef VIV_HAVE_CUDA
    case VIV_ENGINE_CUDA:
        return &viv_cuda_engine;
#endif
    default:
        return NULL;
    }
}

void viv_backend_close(viv_backend *backend) {
    if (backend->engine != NULL) {
        backend->table->close(backend->engine);
        backend->engine = NULL;
    }
}

viv_status viv_backend_step(const viv_backend *backend, uint64_t generations, viv_error *error) {
    while (generations > 0) {
        uint64_t done = generations;
        VIV_TRY(backend->table->step(backend->engine, &done, error));
        generations -= done;
    }
    return VIV_OK;
}

static viv_status open_kind(viv_backend *backend, viv_engine kind, viv_rule rule, viv_grid grid,
                            const viv_universe_options *options, viv_error *error) {
    *backend = (viv_backend){.kind = kind, .table = table_of(kind, grid)};
    if (backend->table == NULL) {
        return VIV_FAIL(error, VIV_ERR_DEVICE, "this build has no %s engine, as %s missing",
                        kind == VIV_ENGINE_GL ? "gl" : "cuda",
                        kind == VIV_ENGINE_GL ? "the EGL and GL ES headers were" : "nvcc was");
    }
    bool on_gpu = backend->table->may_have_gpu != NULL;
    if (on_gpu && grid.kind == VIV_GRID_PLANE) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "the %s engine needs a torus or a box, not the plane",
                        viv_engine_name(kind));
    }
    if ((kind == VIV_ENGINE_SPARSE || kind == VIV_ENGINE_HASH) && grid.kind != VIV_GRID_PLANE) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "the %s engine runs only on the plane, not on a torus or box",
                        viv_engine_name(kind));
    }
    viv_status status = backend->table->open(&backend->engine, options, error);
    if (status == VIV_OK && on_gpu) {
        status = viv_backend_self_check(backend, rule, grid.kind, options, error);
    }
    if (status == VIV_OK) {
        status = backend->table->reset(backend->engine, rule, grid, error);
    }
    if (status != VIV_OK) {
        viv_backend_close(backend);
    }
    return status;
}

/* The time to move every cell in and out again, from a few rows. */
static viv_status time_transfers(const viv_backend *backend, viv_grid grid, double *seconds,
                                 viv_error *error) {
    viv_rect rows = {0, 0, grid.width, viv_clamp(TRIAL_CELLS / grid.width, 1, grid.height)};
    viv_bitmap dead;
    VIV_TRY(viv_bitmap_new(&dead, rows, error));
    double start = viv_now();
    viv_status status = backend->table->blit(backend->engine, &dead, rows, VIV_BLIT_OR, error);
    if (status == VIV_OK) {
        status = backend->table->read(backend->engine, &dead, rows, error);
    }
    *seconds = (viv_now() - start) * (double)grid.height / (double)rows.height;
    viv_bitmap_free(&dead);
    return status;
}

/* Gates take the same time whatever the cells, so the still empty grid is a fair trial. */
static viv_status time_job(const viv_backend *backend, viv_grid grid, uint64_t generations,
                           double *seconds, viv_error *error) {
    VIV_TRY(viv_backend_step(backend, 1, error)); /* pays for page faults and thread starts */
    VIV_TRY(time_transfers(backend, grid, seconds, error));
    const double long_enough = 0.002;
    double took = 0;
    uint64_t trial = TRIAL_GENERATIONS / 2;
    while (took < long_enough) {
        trial *= 2;
        double start = viv_now();
        VIV_TRY(viv_backend_step(backend, trial, error));
        took = viv_now() - start;
    }
    *seconds += took / (double)trial * (double)generations;
    return VIV_OK;
}

/* Replaces `best`, which may be closed, if this GPU engine works and would finish sooner. */
static viv_status try_gpu(viv_backend *best, double *best_seconds, viv_engine kind, viv_rule rule,
                          viv_grid grid, const viv_universe_options *options, viv_error *notice) {
    viv_backend gpu;
    viv_error problem = {0};
    double seconds = INFINITY;
    viv_status status = open_kind(&gpu, kind, rule, grid, options, &problem);
    if (status == VIV_OK) {
        status = time_job(&gpu, grid, options->expected_generations, &seconds, &problem);
    }
    if (status == VIV_OK && seconds < *best_seconds) {
        viv_backend_close(best);
        *best = gpu;
        *best_seconds = seconds;
        return VIV_OK;
    }
    viv_backend_close(&gpu);
    if (status != VIV_OK && status != VIV_ERR_UNSUPPORTED && notice->code == VIV_OK) {
        viv_error_set(notice, status, "not using the %s engine: %s", viv_engine_name(kind),
                      problem.message);
    }
    return status;
}

static bool may_have_gpu(viv_engine kind, viv_grid grid) {
    const viv_engine_table *table = table_of(kind, grid);
    return table != NULL && table->may_have_gpu();
}

static viv_status open_fastest(viv_backend *backend, viv_rule rule, viv_grid grid,
                               const viv_universe_options *options, viv_error *notice,
                               viv_error *error) {
    viv_status status = open_kind(backend, VIV_ENGINE_DENSE, rule, grid, options, error);
    double work = (double)grid.width * (double)grid.height * (double)options->expected_generations;
    if (status == VIV_OK && work < GPU_START_SECONDS * SLOWEST_CELLS_PER_SECOND) {
        return status;
    }
    bool cuda = may_have_gpu(VIV_ENGINE_CUDA, grid);
    bool gl = may_have_gpu(VIV_ENGINE_GL, grid);
    double seconds = INFINITY;
    if (status == VIV_OK && (cuda || gl) &&
        time_job(backend, grid, options->expected_generations, &seconds, NULL) == VIV_OK &&
        seconds < GPU_START_SECONDS) {
        return VIV_OK;
    }
    /* Where CUDA works it beats GL on the same card. */
    bool tried =
        cuda && try_gpu(backend, &seconds, VIV_ENGINE_CUDA, rule, grid, options, notice) == VIV_OK;
    if (gl && !tried) {
        try_gpu(backend, &seconds, VIV_ENGINE_GL, rule, grid, options, notice);
    }
    return backend->engine != NULL ? VIV_OK : status;
}

viv_status viv_backend_open(viv_backend *backend, viv_rule rule, viv_grid grid,
                            const viv_universe_options *options, viv_error *notice,
                            viv_error *error) {
    return options->engine == VIV_ENGINE_AUTO && grid.kind != VIV_GRID_PLANE
               ? open_fastest(backend, rule, grid, options, notice, error)
               : open_kind(backend, options->engine, rule, grid, options, error);
}
