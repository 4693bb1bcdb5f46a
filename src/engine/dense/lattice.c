#include "engine/dense/lattice.h"

#include "base/error.h"

#include <stdlib.h>

enum {
    /* With fewer words in a slab, a pass ends sooner than threads can reach a barrier. */
    LEAST_SHARED_WORDS = 4096,
    /* With more words in a whole pass, threads always pay. */
    MOST_BORDERLINE_WORDS = 1 << 19,
    GATES_A_NANOSECOND = 2240
};

static const double TRIAL_SECONDS = 0.0005, SECONDS_BETWEEN_TRIALS = 0.025;

typedef struct kernels {
    const viv_dense_stepper *stepper;
    const viv_dense_access *access, *strip_access;
} kernels;

#define KERNELS(cpu, suffix)                                                                       \
    [cpu] = {&viv_dense_stepper_##suffix, &viv_dense_access_##suffix, &viv_strip_access_##suffix},
static const kernels KERNELS_BY_CPU[VIV_CPU_COUNT] = {VIV_EACH_CPU(KERNELS)};

static viv_dense_layout plan(viv_grid grid, const viv_universe_options *options) {
    return viv_dense_plan(grid, KERNELS_BY_CPU[options->cpu].stepper->lanes, options->threads);
}

static double plane_bytes(viv_grid grid, const viv_universe_options *options) {
    double cell_bytes = (double)grid.width * (double)grid.height / 8;
    if (cell_bytes > 0x1p50) {
        return cell_bytes; /* too large to plan in integers */
    }
    viv_dense_layout layout = plan(grid, options);
    return (double)(viv_slab_words(&layout) * layout.slabs + 3 * layout.stride) * 8 * layout.lanes;
}

double viv_dense_lattice_bytes(const viv_engine_setup *setup, viv_grid grid) {
    return plane_bytes(grid, &setup->options) * viv_encoding_of(&setup->rule).planes;
}

/* The ends of a row cost as much as a word and a half, or as one word in strips. */
uint64_t viv_dense_generation_work(const viv_compiled_rule *rule, viv_grid grid) {
    const uint64_t fixed_work = 50;
    uint64_t cells_a_nanosecond = GATES_A_NANOSECOND / (uint64_t)viv_gates_of_all_planes(rule);
    int64_t cells = viv_is_cut_into_strips(grid)
                        ? (viv_round_up(viv_min(grid.width, grid.height), 2) + 1) *
                              viv_max(grid.width, grid.height)
                        : (viv_round_up(grid.width, 64) + 100) * grid.height;
    return fixed_work + (uint64_t)cells / cells_a_nanosecond;
}

static uint64_t all_if(bool condition) {
    return condition ? ~UINT64_C(0) : 0;
}

static void fill_strip_masks(viv_dense_masks *masks, const viv_dense_layout *layout, bool wraps) {
    for (int lane = 0; lane < layout->lanes; lane++) {
        int64_t overlapping = viv_clamp(layout->overlapping_lanes - INT64_C(64) * lane, 0, 64);
        masks->repeated_last_row.lanes[lane] = viv_low_bits(overlapping);
        masks->west_carry.lanes[lane] = masks->east_carry.lanes[lane] = all_if(wraps);
        masks->north_open.lanes[lane] = ~(uint64_t)(!wraps && lane == 0);
        masks->south_open.lanes[lane] = ~((uint64_t)(!wraps && lane + 1 == layout->lanes) << 63);
    }
}

static void fill_masks(viv_dense_masks *masks, const viv_dense_layout *layout, bool wraps) {
    bool beside = layout->order == VIV_LANES_BESIDE;
    bool stacked = layout->order == VIV_LANES_STACKED;
    uint64_t repeated = viv_low_bits(layout->overlapping_blocks);
    uint64_t last_block = UINT64_C(1) << (layout->blocks - 1);
    for (int lane = 0; lane < layout->lanes; lane++) {
        bool has_previous = lane > 0;
        bool has_next = lane + 1 < layout->lanes;
        bool overlaps_next = lane < layout->overlapping_lanes;
        bool overlaps_previous = has_previous && lane <= layout->overlapping_lanes;
        masks->repeated_last_column.lanes[lane] =
            repeated | (last_block & all_if(beside && overlaps_next));
        masks->repeated_first_column.lanes[lane] = repeated << 1 | (beside && overlaps_previous);
        masks->repeated_last_row.lanes[lane] = all_if(stacked && overlaps_next);
        masks->west_carry.lanes[lane] = wraps || (beside && has_previous);
        masks->east_carry.lanes[lane] = last_block & all_if(wraps || (beside && has_next));
        masks->north_open.lanes[lane] = all_if(wraps || (stacked && has_previous));
        masks->south_open.lanes[lane] = all_if(wraps || (stacked && has_next));
        masks->blocks.lanes[lane] = viv_low_bits(layout->blocks);
    }
}

/* A rule that is the same upside down runs both ways on one loop. */
static viv_status find_loops(viv_dense_lattice *lattice, const viv_engine_setup *setup,
                             viv_error *error) {
    bool turned = lattice->layout.turned;
    bool flips = (setup->rule.symmetries >> (turned ? VIV_FLIP_X : VIV_FLIP_Y) & 1) != 0;
    VIV_TRY(viv_find_loops(setup, flips ? VIV_ROWS_DOWNWARDS : VIV_ROWS_UPWARDS, turned,
                           lattice->loops[false], error));
    return viv_find_loops(setup, VIV_ROWS_DOWNWARDS, turned, lattice->loops[true], error);
}

static viv_status new_plane(viv_dense_lattice **lattice, const viv_universe_options *options,
                            viv_grid grid, viv_error *error) {
    double bytes = plane_bytes(grid, options);
    viv_dense_lattice *made =
        bytes < 0x1p50 ? aligned_alloc(alignof(viv_dense_lattice), sizeof *made) : NULL;
    if (made == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    const kernels *own = &KERNELS_BY_CPU[options->cpu];
    *made = (viv_dense_lattice){.layout = plan(grid, options),
                                .stepper = own->stepper,
                                .access =
                                    viv_is_cut_into_strips(grid) ? own->strip_access : own->access,
                                .wraps = grid.kind == VIV_GRID_TORUS};
    viv_status status = viv_block_new(&made->memory, (size_t)bytes, error);
    if (status != VIV_OK) {
        free(made);
        return status;
    }
    int64_t row_bytes = made->layout.stride * 8 * made->layout.lanes;
    made->scratch[0] = made->memory.start;
    made->scratch[1] = (char *)made->memory.start + row_bytes;
    made->scratch[2] = (char *)made->memory.start + 2 * row_bytes;
    made->slabs = (char *)made->memory.start + 3 * row_bytes;
    (made->layout.order == VIV_STRIPS ? fill_strip_masks : fill_masks)(&made->masks, &made->layout,
                                                                       made->wraps);
    *lattice = made;
    return VIV_OK;
}

viv_status viv_dense_lattice_new(viv_dense_lattice **lattice, const viv_engine_setup *setup,
                                 viv_grid grid, viv_error *error) {
    viv_dense_lattice *made = NULL;
    VIV_TRY(new_plane(&made, &setup->options, grid, error));
    made->encoding = viv_encoding_of(&setup->rule);
    made->planes[VIV_ACTIVE_PLANE] = made;
    made->filled = 1U << VIV_ACTIVE_PLANE;
    viv_status status = find_loops(made, setup, error);
    for (int plane = 1; plane < made->encoding.planes && status == VIV_OK; plane++) {
        status = new_plane(&made->planes[plane], &setup->options, grid, error);
        if (status == VIV_OK) { /* This puts the planes' rows in different cache sets. */
            made->planes[plane]->row_offset = (int)viv_min(plane, made->layout.depth);
        }
    }
    if (status != VIV_OK) {
        viv_dense_lattice_free(made);
        return status;
    }
    *lattice = made;
    return VIV_OK;
}

void viv_dense_lattice_free(viv_dense_lattice *lattice) {
    if (lattice != NULL) {
        for (int plane = 1; plane < lattice->encoding.planes; plane++) {
            viv_dense_lattice_free(lattice->planes[plane]);
        }
        viv_block_free(&lattice->memory);
        free(lattice);
    }
}

static void run_pass(viv_dense_lattice *lattice, viv_pool *pool) {
    viv_pool_run(pool, lattice->layout.slabs, lattice->stepper->copy_neighbours, lattice);
    viv_pool_run(pool, lattice->layout.slabs, lattice->stepper->advance, lattice);
    lattice->row_offset += viv_pass_runs_down(lattice) ? -lattice->pass : lattice->pass;
    lattice->is_odd ^= lattice->pass % 2 == 1;
}

static void run_borderline_pass(viv_dense_lattice *lattice, viv_pool *pool) {
    viv_thread_trial *trial = &lattice->trial;
    double start = viv_now();
    run_pass(lattice, trial->alone ? NULL : pool);
    trial->seconds += viv_now() - start;
    trial->generations += lattice->pass;
    if (trial->seconds >= (trial->on_trial ? TRIAL_SECONDS : SECONDS_BETWEEN_TRIALS)) {
        double rate = trial->generations / trial->seconds;
        bool stays = trial->on_trial && rate > trial->rate_to_beat;
        *trial = (viv_thread_trial){.alone = stays ? trial->alone : !trial->alone,
                                    .on_trial = !trial->on_trial,
                                    .rate_to_beat = rate};
    }
}

void viv_dense_lattice_step(viv_dense_lattice *lattice, bool from_odd, uint64_t generations,
                            viv_pool *pool) {
    const viv_dense_layout *layout = &lattice->layout;
    lattice->is_odd = from_odd;
    lattice->filled |= lattice->encoding.stepped;
    while (generations > 0) {
        lattice->pass = generations < (uint64_t)layout->depth ? (int)generations : layout->depth;
        int64_t slab_words = layout->slab_rows * layout->columns * lattice->pass;
        if (layout->slabs == 1 || slab_words < LEAST_SHARED_WORDS) {
            run_pass(lattice, NULL);
        } else if (slab_words * layout->slabs <= MOST_BORDERLINE_WORDS) {
            run_borderline_pass(lattice, pool);
        } else {
            run_pass(lattice, pool);
        }
        generations -= (uint64_t)lattice->pass;
    }
}
