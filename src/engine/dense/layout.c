/* Picking a layout by a model of its cost. The unit is the time to step one word once. */
#include "engine/dense/layout.h"

#include <math.h>

enum {
    DEEPEST_PASS = 16,
    /* Less work than this is not worth a thread. */
    LEAST_SLAB_WORDS = 1024,
    LEAST_SLAB_ROWS = 8
};

/* Nearly every processor has caches of at least these sizes. */
static const double LEVEL1_BYTES = 32 << 10;
static const double LEVEL2_BYTES = 512 << 10;
static const double LEVEL3_BYTES = 8 << 20;

static const double ROW_END_WORDS[] = {
    [VIV_LANES_STACKED] = 1.5, [VIV_LANES_BESIDE] = 3, [VIV_LANE_ALONE] = 1.5, [VIV_STRIPS] = 1};
static const double BARRIER_WORDS = 600;

static viv_dense_layout arrange(viv_grid grid, viv_lane_order order, int lanes, int threads) {
    viv_dense_layout layout = {
        .order = order, .lanes = lanes, .lane_width = grid.width, .rows = grid.height};
    if (order == VIV_LANES_STACKED) {
        layout.rows = viv_divide_up(grid.height, lanes);
        layout.overlapping_lanes = layout.rows * lanes - grid.height;
    } else if (order == VIV_LANES_BESIDE) {
        layout.lane_width = viv_divide_up(grid.width, lanes);
        layout.overlapping_lanes = layout.lane_width * lanes - grid.width;
    } else if (order == VIV_STRIPS) {
        int64_t length = viv_max(grid.width, grid.height);
        int64_t strips = INT64_C(64) * lanes;
        layout.turned = grid.width > grid.height;
        layout.lane_width = viv_min(grid.width, grid.height);
        layout.rows = viv_divide_up(length, strips);
        layout.overlapping_lanes = layout.rows * strips - length;
    }
    layout.blocks = order == VIV_STRIPS ? 1 : viv_min(64, layout.lane_width);
    layout.columns = viv_divide_up(layout.lane_width, layout.blocks);
    layout.overlapping_blocks = layout.blocks * layout.columns - layout.lane_width;
    layout.stride = (layout.columns + 2) | 1; /* odd, so that rows fall in different cache sets */

    int64_t worthwhile =
        viv_min(layout.rows * layout.columns / LEAST_SLAB_WORDS, layout.rows / LEAST_SLAB_ROWS);
    layout.slab_rows = viv_divide_up(layout.rows, viv_clamp(worthwhile, 1, threads));
    layout.slabs = (int)viv_divide_up(layout.rows, layout.slab_rows);
    layout.streams = (double)layout.rows * (double)layout.stride * 8 * lanes > LEVEL3_BYTES;
    return layout;
}

static bool is_possible(const viv_dense_layout *layout) {
    /* Ghost words and spare rows must come from the very next lane, even past an overlap. */
    switch (layout->order) {
    case VIV_LANES_STACKED:
        return layout->lanes > 1 && layout->depth < layout->rows;
    case VIV_LANES_BESIDE:
        return layout->lanes > 1 && layout->columns > 1;
    case VIV_STRIPS:
        return layout->depth < layout->rows;
    default:
        return true;
    }
}

static double generation_cost(const viv_dense_layout *layout) {
    double depth = layout->depth;
    double row_bytes = (double)layout->stride * 8 * layout->lanes;
    double row_words = (double)viv_round_up(layout->columns, 2) + ROW_END_WORDS[layout->order];
    double words = row_words * ((double)layout->slab_rows + depth + 1);

    double window = row_bytes * (depth * VIV_MOST_SWEEP_ROWS + 2);
    double stepping = window <= LEVEL1_BYTES ? 1 : window <= LEVEL2_BYTES ? 1.02 : 1.3;
    double slab = row_bytes * (double)layout->slab_rows;
    double streaming = layout->streams ? 1.5 : slab > LEVEL2_BYTES ? 0.3 : 0.05;
    double barrier = layout->slabs > 1 ? BARRIER_WORDS : 10;
    return words * stepping + (words * streaming + barrier) / depth;
}

viv_dense_layout viv_dense_plan(viv_grid grid, int lanes, int threads) {
    viv_dense_layout best = {0};
    double least = INFINITY;
    int first = viv_is_cut_into_strips(grid) ? VIV_STRIPS : VIV_LANES_STACKED;
    int last = viv_is_cut_into_strips(grid) ? VIV_STRIPS : VIV_LANE_ALONE;
    for (int order = first; order <= last; order++) {
        viv_dense_layout layout = arrange(grid, (viv_lane_order)order, lanes, threads);
        for (layout.depth = 1; layout.depth <= DEEPEST_PASS; layout.depth *= 2) {
            if (is_possible(&layout) && generation_cost(&layout) < least) {
                least = generation_cost(&layout);
                best = layout;
            }
        }
    }
    return best;
}
