/* Finding a cluster on the field, and its shape among those that the host has analysed. Device
 * code.
 *
 * A cluster's cells, of this generation and the next two, are linked by hops of at most two. So
 * clusters that each have a period of at most 3 when alone can never affect each other. */
#ifndef VIV_SEARCH_CENSUS_GPU_KERNEL_CLUSTERS_H
#define VIV_SEARCH_CENSUS_GPU_KERNEL_CLUSTERS_H

#include "search/census/gpu/kernel/windows.h"

/* Its cells in this generation and the next two, as patches. */
typedef struct cluster {
    bool fits; /* in a shape; if not, it has no cells */
    int x, y;
    viv_word cells, next, after_next;
} cluster;

/* A patch with the bounding box at its corner. */
typedef struct cropped {
    int x, y;
    viv_word cells;
} cropped;

VIV_FN viv_word step_patch(viv_word cells) {
    viv_sum own = viv_add3(cells << 1, cells, cells >> 1);
    return viv_life_next(viv_life_pair(sum_of_next_lane(own, true), own),
                         sum_of_next_lane(own, false), cells);
}

VIV_FN viv_word within_one(viv_word cells) {
    cells |= cells << 1 | cells >> 1;
    return cells | __shfl_up_sync(ALL_LANES, cells, 1) | __shfl_down_sync(ALL_LANES, cells, 1);
}

/* Gives the cells that hops of at most `hop`, which is 1 or 2, link to the seed. */
VIV_FN viv_word linked_to(viv_word seed, viv_word cells, int hop) {
    viv_word linked = seed;
    for (viv_word before = 0; __any_sync(ALL_LANES, linked != before);) {
        before = linked;
        linked = within_one(hop == 2 ? within_one(linked) : linked) & cells;
    }
    return linked;
}

/* Starts from a live cell. While the cluster is too near the patch's edge, where the later
 * generations are not known, each further try centres the patch on what was found. */
VIV_FN cluster cluster_at(viv_gpu_sheet *sheet, int x, int y, int tries) {
    const viv_word inside = ((1U << VIV_GPU_SHAPE_SIDE) - 1) << (32 - VIV_GPU_SHAPE_SIDE) / 2;
    cluster none = {false, x - 16, y - 16, 0, 0, 0};
    VIV_ROLLED
    for (; tries > 0; tries--) {
        viv_word cells = read_patch(sheet, none.x, none.y);
        viv_word next = step_patch(cells);
        viv_word after_next = step_patch(next);
        viv_word own =
            linked_to(LANE == y - none.y ? 1U << (x - none.x) : 0, cells | next | after_next, 2);
        viv_word rows = __ballot_sync(ALL_LANES, own != 0);
        viv_word columns = or_of_lanes(own);
        if (((rows | columns) & ~inside) == 0) {
            cluster found = {true, none.x, none.y, cells & own, next & own, after_next & own};
            return found;
        }
        none.x += (first_bit(columns) - __clz((int)columns)) / 2;
        none.y += (first_bit(rows) - __clz((int)rows)) / 2;
    }
    return none;
}

/* Takes some of the cluster's cells, but not none. */
VIV_FN cropped crop(const cluster *whole, viv_word cells) {
    int left = first_bit(or_of_lanes(cells));
    int top = first_bit(__ballot_sync(ALL_LANES, cells != 0));
    cropped part = {whole->x + left, whole->y + top,
                    __shfl_sync(ALL_LANES, cells >> left, LANE + top)};
    return part;
}

/* An island's cells touch, in this generation or the next. Gives both generations of the one that
 * holds the first of `cells`. */
VIV_FN viv_word first_island(const cluster *whole, viv_word cells) {
    bool is_first = LANE == first_bit(__ballot_sync(ALL_LANES, cells != 0));
    return linked_to(is_first ? cells & (0 - cells) : 0, whole->cells | whole->next, 1);
}

/* Whether the cluster's period is 1 or 2, and each island would run just the same alone. Each is
 * then an object, as in src/analysis/split.c. That spares the host the countless ways in which
 * common objects lie side by side. */
VIV_FN bool islands_are_objects(const cluster *whole) {
    viv_word wrong = whole->cells ^ whole->after_next;
    for (viv_word rest = whole->cells; __any_sync(ALL_LANES, rest != 0);) {
        viv_word island = first_island(whole, rest);
        viv_word cells = whole->cells & island;
        viv_word next = whole->next & island;
        wrong |= step_patch(cells) ^ next;
        wrong |= step_patch(next) ^ cells;
        rest &= ~island;
    }
    return __all_sync(ALL_LANES, wrong == 0);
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
