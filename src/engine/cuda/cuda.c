/* The cuda engine: a torus or box on an NVIDIA GPU. layout.h says how its cells lie. */
#include "base/number.h"
#include "engine/cuda/lattice.h"

static void close_engine(void *engine) {
    viv_cuda_lattice *lattice = engine;
    viv_cuda_lattice_drop(lattice);
    viv_cuda_close(lattice->gpu);
}

static viv_status open_gpu(void *engine, const viv_engine_setup *setup, viv_error *error) {
#define NAME(enumerator, function) [enumerator] = #function,
    static const char *const names[] = {VIV_EACH_CUDA_KERNEL(NAME)};
    viv_cuda_lattice *lattice = engine;
    lattice->budget = setup->options.limits.memory;
    VIV_TRY(viv_cuda_open(&lattice->gpu, VIV_CUDA_NEEDS(0), error));
    VIV_TRY(viv_cuda_load(lattice->gpu, viv_cuda_image, error));
    for (int i = 0; i < VIV_CUDA_PASS_RULE; i++) {
        VIV_TRY(viv_cuda_find(lattice->gpu, names[i], &lattice->kernels[i], error));
    }
    return viv_cuda_lattice_compile(lattice, setup, error);
}

static const char *gpu_name(const void *engine) {
    return viv_cuda_name(((const viv_cuda_lattice *)engine)->gpu);
}

static viv_status wrap_plane(viv_cuda_lattice *lattice, int plane, viv_error *error) {
    viv_cuda_layout layout = lattice->job.layout;
    int64_t border_words =
        ((int64_t)layout.strips * VIV_CUDA_HALO + layout.height) * 2 * VIV_CUDA_LINE_WORDS;
    return layout.wraps ? viv_cuda_lattice_launch(lattice, VIV_CUDA_WRAP, border_words, 0,
                                                  viv_cuda_lattice_plane(lattice, plane), error)
                        : VIV_OK;
}

static viv_status run_passes(viv_cuda_lattice *lattice, uint64_t generations, viv_error *error) {
    lattice->job.filled = lattice->planes.filled;
    if (lattice->planes.encoding.is_history &&
        viv_has_plane(lattice->job.filled, VIV_BOUNDARY_PLANE)) {
        VIV_TRY(wrap_plane(lattice, VIV_BOUNDARY_PLANE, error));
    }
    while (generations > 0) {
        lattice->job.generations =
            generations < VIV_CUDA_HALO ? (int32_t)generations : VIV_CUDA_HALO;
        generations -= (uint64_t)lattice->job.generations;
        viv_cu_address source = lattice->cells;
        for (int plane = 0; plane < lattice->moving_planes; plane++) {
            VIV_TRY(wrap_plane(lattice, plane, error));
        }
        VIV_TRY(viv_cuda_lattice_launch(lattice, lattice->pass, lattice->tiles, source,
                                        lattice->next_cells, error));
        lattice->cells = lattice->next_cells;
        lattice->next_cells = source;
        lattice->job.odd ^= lattice->job.generations & 1;
    }
    return viv_cuda_wait(lattice->gpu, error);
}

static viv_status run_measure(viv_cuda_lattice *lattice, viv_measure *measure, viv_error *error) {
    viv_cuda_layout layout = lattice->job.layout;
    viv_cuda_tally tally = {0, INT32_MAX, INT32_MAX, -1, -1};
    VIV_TRY(viv_cuda_upload(lattice->gpu, lattice->staging, &tally, sizeof tally, error));
    VIV_TRY(viv_cuda_lattice_launch(
        lattice, VIV_CUDA_MEASURE, (int64_t)layout.strips * layout.chunks,
        viv_cuda_lattice_plane(lattice, lattice->planes.encoding.live), lattice->staging, error));
    VIV_TRY(viv_cuda_download(lattice->gpu, &tally, lattice->staging, sizeof tally, error));
    *measure = (viv_measure){.population = viv_count_from(tally.population)};
    if (tally.population > 0) {
        measure->bounds = (viv_rect){tally.left, tally.top, tally.right - tally.left + 1,
                                     tally.bottom - tally.top + 1};
    }
    return VIV_OK;
}

static viv_status step(void *engine, uint64_t *generations, viv_error *error) {
    viv_cuda_lattice *lattice = engine;
    VIV_TRY(viv_check_fault(&lattice->fault, error));
    run_passes(lattice, *generations, &lattice->fault);
    return viv_check_fault(&lattice->fault, error);
}

static viv_status read_plane(void *engine, int plane, viv_bitmap *bitmap, viv_rect part,
                             viv_error *error) {
    viv_cuda_lattice *lattice = engine;
    VIV_TRY(viv_check_fault(&lattice->fault, error));
    viv_cuda_lattice_read(lattice, plane, bitmap, part, &lattice->fault);
    return viv_check_fault(&lattice->fault, error);
}

static viv_status blit_plane(void *engine, int plane, const viv_bitmap *bitmap, viv_rect part,
                             viv_blit_mode mode, viv_error *error) {
    viv_cuda_lattice *lattice = engine;
    VIV_TRY(viv_check_fault(&lattice->fault, error));
    viv_cuda_lattice_blit(lattice, plane, bitmap, part, mode, &lattice->fault);
    return viv_check_fault(&lattice->fault, error);
}

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    viv_cuda_lattice *lattice = engine;
    lattice->planes = viv_gpu_planes_of(&setup->rule, read_plane, blit_plane);
    return viv_cuda_lattice_start(lattice, setup, error);
}

static viv_status measure_cells(void *engine, viv_measure *measure, viv_error *error) {
    viv_cuda_lattice *lattice = engine;
    VIV_TRY(viv_check_fault(&lattice->fault, error));
    run_measure(lattice, measure, &lattice->fault);
    return viv_check_fault(&lattice->fault, error);
}

const viv_engine_table viv_cuda_engine = {.kind = VIV_ENGINE_CUDA,
                                          .name = "cuda",
                                          .families = VIV_PLANE_FAMILIES,
                                          .grids = 1U << VIV_GRID_TORUS | 1U << VIV_GRID_BOX,
                                          .state_bytes = sizeof(viv_cuda_lattice),
                                          .may_have_gpu = viv_cuda_may_exist,
                                          .open_gpu = open_gpu,
                                          .close = close_engine,
                                          .gpu_name = gpu_name,
                                          .start = start,
                                          .step = step,
                                          .read = viv_gpu_read,
                                          .blit = viv_gpu_blit,
                                          .read_states = viv_gpu_read_states,
                                          .blit_states = viv_gpu_blit_states,
                                          .measure = measure_cells};
