/* Moving a soup that has spread to one side back to the middle of its field. Device code. */
#ifndef VIV_SEARCH_CENSUS_GPU_KERNEL_CENTRING_H
#define VIV_SEARCH_CENSUS_GPU_KERNEL_CENTRING_H

#include "search/census/gpu/kernel/windows.h"

VIV_FN void move_cells(viv_gpu_sheet *sheet, int words, int dy) {
    VIV_ROLLED
    for (int i = LANE; i < SIDE * SIDE / 32; i += LANES) {
        sheet->moved[i] = word_or_zero(sheet, i / SIDE - words, (unsigned)(i % SIDE - dy));
    }
    __syncwarp();
    VIV_ROLLED
    for (int i = LANE; i < SIDE * SIDE / 32; i += LANES) {
        *word_at(sheet, i / SIDE, (unsigned)(i % SIDE)) = sheet->moved[i];
    }
    __syncwarp();
}

/* No block may leave the field. */
VIV_FN block_set moved_blocks(block_set set, int columns, int rows) {
    int source = LANE - rows;
    uint64_t top = __shfl_sync(ALL_LANES, set.top_half, source);
    uint64_t bottom = __shfl_sync(ALL_LANES, set.bottom_half, source);
    bool crosses = (source & LANES) != 0;
    block_set moved = {(crosses ? bottom : top) << max(columns, 0) >> max(-columns, 0),
                       (crosses ? top : bottom) << max(columns, 0) >> max(-columns, 0)};
    return moved;
}

/* Call it just before a round. It moves the soup by whole words and blocks. */
VIV_FN void keep_off_the_edge(soup_run *run) {
    box used = run->used;
    if (min(used.left, used.top) >= 2 * BLOCK && max(used.right, used.bottom) < SIDE - 2 * BLOCK) {
        return;
    }
    int dx = (SIDE - 1 - used.right - used.left) / (2 * 32) * 32;
    int dy = (SIDE - 1 - used.bottom - used.top) / (2 * BLOCK) * BLOCK;
    if ((dx | dy) == 0) {
        return;
    }
    move_cells(run->sheet, dx / 32, dy);
    run->changed = moved_blocks(run->changed, dx / BLOCK, dy / BLOCK);
    run->used = box_moved(used, dx, dy);
    VIV_ROLLED
    for (int i = LANE; i < run->ship_count; i += LANES) {
        run->sheet->ships[i].path = box_moved(run->sheet->ships[i].path, dx, dy);
    }
    __syncwarp();
}

#endif
