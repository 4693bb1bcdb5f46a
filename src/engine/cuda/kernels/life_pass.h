/* The pass under B3/S23, with its hand-made circuit. Device code. */
#ifndef VIV_ENGINE_CUDA_KERNELS_LIFE_PASS_H
#define VIV_ENGINE_CUDA_KERNELS_LIFE_PASS_H

#include "engine/cuda/kernels/pass.h"

/* Steps in place, which works because a line is overwritten only once its sums are taken. */
VIV_FN void step_life(chunk *cells, int rows) {
    line_sums upper = add_line(cells->rows[0]);
    line_sums last = add_line(cells->rows[rows - 1]);
    line_sums above = sums_of_next_lane(last, true);
    line_sums after_last = sums_of_next_lane(upper, false);
    VIV_UNROLLED
    for (int row = 0; row < rows; row += 2) {
        bool at_end = row + 2 == rows;
        line_sums lower = at_end ? last : add_line(cells->rows[row + 1]);
        line_sums below = at_end ? after_last : add_line(cells->rows[row + 2]);
        VIV_UNROLLED
        for (int j = 0; j < LINE_WORDS; j++) {
            viv_word *top = &cells->rows[row].words[j];
            viv_word *bottom = &cells->rows[row + 1].words[j];
            viv_life_shared pair = viv_life_pair(upper.words[j], lower.words[j]);
            *top = viv_life_next(pair, above.words[j], *top);
            *bottom = viv_life_next(pair, below.words[j], *bottom);
        }
        above = lower;
        upper = below;
    }
}

VIV_FN void life_pass(const quad *source, quad *target, viv_cuda_job job, int rows) {
    place at = place_of_thread(job.layout, rows);
    chunk cells;
    load_chunk(&cells, rows, source + at.part, job.layout, at.strip, at.index);
    if (!meets_a_wall(job.layout, at.strip, at.tile_top, VIV_CUDA_TILE_ROWS(rows))) {
        VIV_ROLLED
        for (int32_t left = job.generations; left > 0; left--) {
            step_life(&cells, rows);
        }
    } else {
        walls inside = walls_of(job.layout, at.strip, at.top);
        VIV_ROLLED
        for (int32_t left = job.generations; left > 0; left--) {
            step_life(&cells, rows);
            clip_chunk(&cells, rows, &inside);
        }
    }
    store_unless_halo(target, &cells, rows, job.layout, at);
}

#endif
