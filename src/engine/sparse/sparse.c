/* Starting and closing the sparse engine. */
#include "engine/sparse/sparse.h"

#include "engine/fingerprint.h"

#include <inttypes.h>
#include <stdio.h>

#define KERNELS(cpu, suffix)                                                                       \
    [cpu] = {&viv_sparse_kernel_##suffix, &viv_sparse_planes_kernel_##suffix},
static const viv_sparse_kernel *const KERNELS_BY_CPU[VIV_CPU_COUNT][2] = {VIV_EACH_CPU(KERNELS)};

static viv_status start(void *engine, const viv_engine_setup *setup, viv_error *error) {
    viv_sparse *sparse = engine;
    const viv_encoding encoding = viv_encoding_of(&setup->rule);
    *sparse = (viv_sparse){.options = setup->options,
                           .encoding = encoding,
                           .tile_work = viv_sparse_tile_work(&setup->rule),
                           .code = setup->code,
                           .kernel = KERNELS_BY_CPU[setup->options.cpu][encoding.planes > 1],
                           .map.account = viv_account_of(&setup->options.limits),
                           .map.tiling = viv_tiling_of(setup->grid),
                           .map.more_cores = 2 * (size_t)(encoding.planes - 1),
                           .present.encoding = &sparse->encoding,
                           .present.is_odd = setup->starts_odd};
    return viv_find_loops(setup, VIV_SHIFTED_WORDS, false, sparse->present.loops, error);
}

static void close_sparse(void *engine) {
    viv_sparse *sparse = engine;
    viv_pool_free(sparse->pool);
    viv_map_free(&sparse->map);
}

static viv_status reserve(void *engine, viv_rect area, viv_error *error) {
    const viv_sparse *sparse = engine;
    char what[96];
    snprintf(what, sizeof what, "an area of %" PRId64 "x%" PRId64 " cells", area.width,
             area.height);
    return viv_map_check_budget(&sparse->map, viv_tiles_in(area), what, error);
}

static uint64_t bytes_held(const void *engine) {
    return ((const viv_sparse *)engine)->map.account.used;
}

static uint64_t work(const void *engine) {
    return ((const viv_sparse *)engine)->work;
}

/* In a cycle the sleepers never change, so they are left out. */
static uint64_t fingerprint(const void *engine) {
    const viv_sparse *sparse = engine;
    uint64_t sum = 0;
    for (size_t i = 0; i < sparse->map.awake_count; i++) {
        const viv_tile *tile = sparse->map.awake[i];
        uint64_t hash = viv_random_at((uint64_t)tile->x, (uint64_t)tile->y);
        for (unsigned left = sparse->encoding.stepped; left != 0; left &= left - 1) {
            hash = viv_hash_words(hash,
                                  viv_tile_rows(tile, __builtin_ctz(left), sparse->present.buffer),
                                  VIV_CORE_SIDE);
        }
        sum += hash;
    }
    return sum;
}

const viv_engine_table viv_sparse_engine = {.kind = VIV_ENGINE_SPARSE,
                                            .name = "sparse",
                                            .families = VIV_PLANE_FAMILIES,
                                            .grids = 1U << VIV_GRID_PLANE | 1U << VIV_GRID_TORUS |
                                                     1U << VIV_GRID_BOX,
                                            .state_bytes = sizeof(viv_sparse),
                                            .close = close_sparse,
                                            .start = start,
                                            .reserve = reserve,
                                            .step = viv_sparse_step,
                                            .work = work,
                                            .fingerprint = fingerprint,
                                            .bytes = bytes_held,
                                            .load = viv_sparse_load,
                                            .save = viv_sparse_save,
                                            .read = viv_sparse_read,
                                            .blit = viv_sparse_blit,
                                            .read_states = viv_sparse_read_states,
                                            .blit_states = viv_sparse_blit_states,
                                            .measure = viv_sparse_measure,
                                            .shade = viv_sparse_shade};
