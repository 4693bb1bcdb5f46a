/* A warp's field, and boxes on it. Device code.
 *
 * All lanes call each function together, here and in the other files of this folder. A function
 * that writes to the sheet ends only when all lanes have written. */
#ifndef VIV_SEARCH_CENSUS_GPU_KERNEL_FIELD_H
#define VIV_SEARCH_CENSUS_GPU_KERNEL_FIELD_H

#include "search/census/gpu/job.h"

#include <stdbool.h>
#include <vivace/kernel/word_cuda.h>

#include <vivace/kernel/circuit.h>

#define ALL_LANES 0xffffffffU
#define LANE ((int)threadIdx.x)

enum {
    LANES = 32,
    SIDE = VIV_GPU_FIELD_SIDE
};

typedef viv_gpu_box box;

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800

VIV_FN viv_word or_of_lanes(viv_word word) {
    return __reduce_or_sync(ALL_LANES, word);
}

VIV_FN viv_word sum_of_lanes(viv_word word) {
    return __reduce_add_sync(ALL_LANES, word);
}

#else

VIV_FN viv_word or_of_lanes(viv_word word) {
    for (int distance = 1; distance < LANES; distance *= 2) {
        word |= __shfl_xor_sync(ALL_LANES, word, distance);
    }
    return word;
}

VIV_FN viv_word sum_of_lanes(viv_word word) {
    for (int distance = 1; distance < LANES; distance *= 2) {
        word += __shfl_xor_sync(ALL_LANES, word, distance);
    }
    return word;
}

#endif

VIV_FN int first_bit(viv_word word) {
    return __ffs((int)word) - 1;
}

/* Gives the counter's value, and adds one to it for the whole warp. */
VIV_FN uint32_t take_number(uint32_t *counter) {
    return __shfl_sync(ALL_LANES, LANE == 0 ? atomicAdd(counter, 1U) : 0, 0);
}

VIV_FN box box_moved(box a, int dx, int dy) {
    box moved = {a.left + dx, a.top + dy, a.right + dx, a.bottom + dy};
    return moved;
}

VIV_FN box box_widened(box a, int margin) {
    box wide = {a.left - margin, a.top - margin, a.right + margin, a.bottom + margin};
    return wide;
}

VIV_FN box box_joined(box a, box b) {
    box both = {min(a.left, b.left), min(a.top, b.top), max(a.right, b.right),
                max(a.bottom, b.bottom)};
    return both;
}

/* It is 1 for boxes that touch, and less if they overlap. */
VIV_FN int box_distance(box a, box b) {
    return max(max(a.left - b.right, b.left - a.right), max(a.top - b.bottom, b.top - a.bottom));
}

/* These take an unsigned y, for which halving is a shift. */
VIV_FN viv_word *word_at(viv_gpu_sheet *sheet, int column, unsigned y) {
    return &sheet->field[column][y / 2].rows[y % 2];
}

VIV_FN viv_word word_or_zero(viv_gpu_sheet *sheet, int column, unsigned y) {
    return (unsigned)column < SIDE / 32 && y < SIDE ? *word_at(sheet, column, y) : 0;
}

/* A patch is 32x32 cells, with a row in each lane. It may reach past the field. */
VIV_FN viv_word read_patch(viv_gpu_sheet *sheet, int x, int y) {
    unsigned row = (unsigned)(y + LANE);
    return __funnelshift_r(word_or_zero(sheet, x >> 5, row), word_or_zero(sheet, (x >> 5) + 1, row),
                           (unsigned)x);
}

/* The patch's live cells must lie on the field. */
VIV_FN void flip_patch(viv_gpu_sheet *sheet, int x, int y, viv_word cells) {
    uint64_t wide = (uint64_t)cells << (x & 31);
    __syncwarp();
    for (int half = 0; half < 2; half++) {
        viv_word part = (viv_word)(wide >> 32 * half);
        if (part != 0) {
            *word_at(sheet, (x >> 5) + half, (unsigned)(y + LANE)) ^= part;
        }
    }
    __syncwarp();
}

VIV_FN bool has_cells_in(viv_gpu_sheet *sheet, box area) {
    viv_word cells = 0;
    VIV_ROLLED
    for (int y = area.top; y <= area.bottom; y += 32) {
        VIV_ROLLED
        for (int x = area.left; x <= area.right; x += 32) {
            viv_word columns = y + LANE <= area.bottom ? ~0U >> max(x + 31 - area.right, 0) : 0;
            cells |= read_patch(sheet, x, y) & columns;
        }
    }
    return __any_sync(ALL_LANES, cells != 0);
}

VIV_FN void clear_field(viv_gpu_sheet *sheet, box used) {
    __syncwarp();
    for (int column = used.left / 32; column <= used.right / 32; column++) {
        VIV_ROLLED
        for (int y = used.top + LANE; y <= used.bottom; y += LANES) {
            *word_at(sheet, column, (unsigned)y) = 0;
        }
    }
    __syncwarp();
}

#endif
