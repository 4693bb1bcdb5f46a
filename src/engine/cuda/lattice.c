#include "engine/cuda/lattice.h"

#include "base/budget.h"
#include "base/number.h"
#include "engine/cuda/ptx.h"

#include <stdlib.h>

enum {
    MOST_STAGING_BYTES = 4 << 20,
    STAGING_UNIT = 256,
    /* Kernels other than the passes get this many threads, which fill the largest GPU. */
    BLOCK_THREADS = 128,
    MOST_BLOCKS = 2048,
    SCHEDULERS = 4, /* in each multiprocessor; one warp keeps one busy */
    FEWEST_ROWS = 4,
    /* With 16 rows, other rules than B3/S23 run out of registers. */
    MOST_RULE_ROWS = 8,
    COUNTER_PLANE_BYTES = VIV_CUDA_LANES * VIV_CUDA_STATE_ROWS * VIV_CUDA_LINE_WORDS * 4
};

_Static_assert(VIV_MAX_GRID_SIDE < INT32_MAX - 4 * VIV_CUDA_TILE_ROWS(VIV_CUDA_CHUNK_ROWS),
               "kernels use 32 bits");
_Static_assert(sizeof(viv_cuda_tally) <= STAGING_UNIT, "the tally lies in the staging memory");

static viv_cuda_layout layout_of(viv_grid grid) {
    int64_t chunks =
        VIV_CUDA_CHUNKS_ABOVE + viv_divide_up(grid.height + VIV_CUDA_HALO, VIV_CUDA_CHUNK_ROWS);
    return (viv_cuda_layout){.width = (int32_t)grid.width,
                             .height = (int32_t)grid.height,
                             .strips = (int32_t)viv_divide_up(grid.width, VIV_CUDA_STRIP_COLUMNS),
                             .chunks = (int32_t)viv_round_up(chunks, VIV_CUDA_GROUP_CHUNKS),
                             .wraps = grid.kind == VIV_GRID_TORUS};
}

int64_t viv_cuda_plain_words(int64_t strips) {
    return viv_divide_up(strips * VIV_CUDA_STRIP_COLUMNS, 64);
}

void viv_cuda_lattice_drop(viv_cuda_lattice *lattice) {
    viv_cuda_free(lattice->gpu, lattice->memory);
    free(lattice->host_staging);
    lattice->memory = 0;
    lattice->host_staging = NULL;
}

static int64_t count_tiles(viv_cuda_layout layout, int rows) {
    return layout.strips * viv_divide_up(layout.height, VIV_CUDA_TILE_ROWS(rows));
}

/* Shorter tiles waste more on their halo, but there are more to share out. */
static int choose_rows(const viv_cuda *gpu, viv_cuda_layout layout, int most) {
    int64_t at_once = (int64_t)SCHEDULERS * viv_cuda_processors(gpu);
    int64_t least = INT64_MAX;
    int best = most;
    for (int rows = most; rows >= FEWEST_ROWS; rows /= 2) {
        int64_t cost = viv_divide_up(count_tiles(layout, rows), at_once) * rows;
        if (cost < least) {
            least = cost;
            best = rows;
        }
    }
    return best;
}

static bool has_built_in_pass(const viv_compiled_rule *rule) {
    return rule->is_life && rule->family != VIV_FAMILY_GENERATIONS;
}

static void choose_pass(viv_cuda_lattice *lattice, const viv_compiled_rule *rule) {
    int rows = VIV_CUDA_STATE_ROWS;
    if (!has_built_in_pass(rule)) {
        rows = lattice->rule_rows;
        lattice->pass = VIV_CUDA_PASS_RULE;
    } else if (rule->family == VIV_FAMILY_HISTORY) {
        lattice->pass = VIV_CUDA_PASS_LIFE_HISTORY;
    } else {
        rows = choose_rows(lattice->gpu, lattice->job.layout, VIV_CUDA_CHUNK_ROWS);
        lattice->pass = rows == 4   ? VIV_CUDA_PASS_LIFE_4
                        : rows == 8 ? VIV_CUDA_PASS_LIFE_8
                                    : VIV_CUDA_PASS_LIFE;
    }
    lattice->tiles = count_tiles(lattice->job.layout, rows);
}

viv_status viv_cuda_lattice_compile(viv_cuda_lattice *lattice, const viv_engine_setup *setup,
                                    viv_error *error) {
    if (has_built_in_pass(&setup->rule)) {
        return VIV_OK;
    }
    const viv_family family = setup->rule.family;
    const char *name = family == VIV_FAMILY_GENERATIONS ? VIV_CUDA_GENERATIONS_PASS_NAME
                       : family == VIV_FAMILY_HISTORY   ? VIV_CUDA_HISTORY_PASS_NAME
                                                        : VIV_CUDA_RULE_PASS_NAME;
    lattice->rule_rows = setup->rule.states > 2
                             ? VIV_CUDA_STATE_ROWS
                             : choose_rows(lattice->gpu, layout_of(setup->grid), MOST_RULE_ROWS);
    char *ptx = NULL;
    viv_status status = viv_cuda_ptx_new(&ptx, setup, lattice->rule_rows, error);
    if (status == VIV_OK) {
        status = viv_cuda_load(lattice->gpu, ptx, error);
    }
    free(ptx);
    VIV_TRY(status);
    return viv_cuda_find(lattice->gpu, name, &lattice->kernels[VIV_CUDA_PASS_RULE], error);
}

viv_status viv_cuda_lattice_start(viv_cuda_lattice *lattice, const viv_engine_setup *setup,
                                  viv_error *error) {
    const viv_encoding *encoding = &lattice->planes.encoding;
    viv_grid grid = setup->grid;
    viv_cuda_lattice_drop(lattice);
    viv_cuda_layout layout = layout_of(grid);
    lattice->job = (viv_cuda_job){.layout = layout,
                                  .odd = setup->starts_odd,
                                  .first_count = encoding->first_count,
                                  .neighbourhood = (int32_t)encoding->neighbourhood};
    if (setup->rule.family == VIV_FAMILY_GENERATIONS) {
        lattice->job.counter_planes = encoding->planes - VIV_FIRST_COUNTER_PLANE;
    }
    choose_pass(lattice, &setup->rule);

    /* This is under 2^60 even for the largest grid. */
    lattice->plane_bytes = (size_t)layout.strips * (size_t)layout.chunks * VIV_CUDA_CHUNK_BYTES;
    lattice->moving_planes = encoding->is_history ? 1 : encoding->planes;
    size_t moving_bytes = (size_t)lattice->moving_planes * lattice->plane_bytes;
    int64_t plain_bytes = 8 * viv_cuda_plain_words(layout.strips) * grid.height;
    lattice->staging_bytes =
        (size_t)viv_min(viv_round_up(plain_bytes, STAGING_UNIT), MOST_STAGING_BYTES);
    size_t device_bytes =
        (size_t)encoding->planes * lattice->plane_bytes + moving_bytes + lattice->staging_bytes;

    char text[VIV_GRID_TEXT_SIZE];
    const char *what = viv_grid_describe(grid, text);
    VIV_TRY(viv_check_budget((double)(device_bytes + lattice->staging_bytes), lattice->budget, what,
                             error));
    VIV_TRY(viv_cuda_alloc(lattice->gpu, device_bytes, what, &lattice->memory, error));
    lattice->staging = lattice->memory;
    lattice->cells = lattice->staging + lattice->staging_bytes;
    lattice->next_cells = lattice->cells + moving_bytes;
    lattice->job.unmoving_planes = lattice->next_cells + moving_bytes;
    lattice->host_staging = calloc(lattice->staging_bytes, 1);
    return lattice->host_staging != NULL ? VIV_OK : VIV_FAIL_MEMORY(error);
}

viv_cu_address viv_cuda_lattice_plane(const viv_cuda_lattice *lattice, int plane) {
    return plane < lattice->moving_planes
               ? lattice->cells + (size_t)plane * lattice->plane_bytes
               : lattice->job.unmoving_planes +
                     (size_t)(plane - lattice->moving_planes) * lattice->plane_bytes;
}

viv_status viv_cuda_lattice_launch(viv_cuda_lattice *lattice, viv_cuda_kernel kernel, int64_t items,
                                   viv_cu_address source, viv_cu_address target, viv_error *error) {
    /* A launch takes up to 2^31 - 1 blocks along x, and more tiles would need 7 TiB on the GPU. */
    viv_cuda_shape shape = {{(unsigned)items, 1}, {VIV_CUDA_LANES, 1}};
    if (kernel != lattice->pass) {
        shape.blocks[0] = (unsigned)viv_min(viv_divide_up(items, BLOCK_THREADS), MOST_BLOCKS);
        shape.threads[0] = BLOCK_THREADS;
    } else {
        shape.shared_bytes = (unsigned)lattice->job.counter_planes * COUNTER_PLANE_BYTES;
    }
    void *arguments[] = {&source, &target, &lattice->job};
    return viv_cuda_launch(lattice->gpu, lattice->kernels[kernel], shape, arguments, error);
}
