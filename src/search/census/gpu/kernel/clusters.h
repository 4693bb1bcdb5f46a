/* Finding a cluster on the field, and its shape among those that the host has analysed. Device
 * code.
 *
 * A cluster's cells, of this generation and the next two, are linked by hops of at most two. So
 * clusters that each have a period of at most 3 when alone can never affect each other. */
#ifndef VIV_SEARCH_CENSUS_GPU_KERNEL_CLUSTERS_H
#define VIV_SEARCH_CENSUS_GPU_KERNEL_CLUSTERS_H

#include "search/census/gpu/kernel/windows.h"

typedef struct cluster {
    bool fits; /* in a shape; if not, the rest is not set */
    int x, y;
    viv_word cells; /* a patch with the bounding box at its corner */
} cluster;

VIV_FN viv_word step_patch(viv_word cells) {
    viv_sum own = viv_add3(cells << 1, cells, cells >> 1);
    return viv_life_next(viv_life_pair(sum_of_next_lane(own, true), own),
                         sum_of_next_lane(own, false), cells);
}

VIV_FN viv_word within_one(viv_word cells) {
    cells |= cells << 1 | cells >> 1;
    return cells | __shfl_up_sync(ALL_LANES, cells, 1) | __shfl_down_sync(ALL_LANES, cells, 1);
}

/* Starts from a live cell. While the cluster is too near the patch's edge, where the later
 * generations are not known, each further try centres the patch on what was found. */
VIV_FN cluster cluster_at(viv_gpu_sheet *sheet, int x, int y, int tries) {
    const viv_word inside = ((1U << VIV_GPU_SHAPE_SIDE) - 1) << (32 - VIV_GPU_SHAPE_SIDE) / 2;
    cluster found = {false, x - 16, y - 16, 0};
    VIV_ROLLED
    for (; tries > 0; tries--) {
        viv_word cells = read_patch(sheet, found.x, found.y);
        viv_word next = step_patch(cells);
        viv_word envelope = cells | next | step_patch(next);
        viv_word linked = LANE == y - found.y ? 1U << (x - found.x) : 0;
        for (viv_word before = 0; __any_sync(ALL_LANES, linked != before);) {
            before = linked;
            linked = within_one(within_one(linked)) & envelope;
        }
        viv_word rows = __ballot_sync(ALL_LANES, linked != 0);
        viv_word columns = or_of_lanes(linked);
        if (((rows | columns) & ~inside) == 0) {
            cells &= linked;
            int left = first_bit(or_of_lanes(cells));
            int top = first_bit(__ballot_sync(ALL_LANES, cells != 0));
            cluster whole = {true, found.x + left, found.y + top,
                             __shfl_sync(ALL_LANES, cells >> left, LANE + top)};
            return whole;
        }
        found.x += (first_bit(columns) - __clz((int)columns)) / 2;
        found.y += (first_bit(rows) - __clz((int)rows)) / 2;
    }
    return found;
}

VIV_FN viv_word patch_of(const viv_gpu_shape *shape) {
    return LANE < VIV_GPU_SHAPE_SIDE ? shape->rows.at[LANE] : 0;
}

/* Gives the shape's index, or -1. */
VIV_FN int find_shape(const viv_gpu_soups_job *job, viv_word cells) {
    viv_word sum = sum_of_lanes(VIV_GPU_ROW_HASH(cells, threadIdx.x));
    for (viv_word slot = VIV_GPU_SLOT(sum);; slot++) {
        int index = job->slots[slot % (1U << VIV_GPU_SLOT_BITS)] - 1;
        if (index < 0 || __all_sync(ALL_LANES, patch_of(&job->shapes[index]) == cells)) {
            return index;
        }
    }
}

#endif
