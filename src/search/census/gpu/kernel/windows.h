/* Stepping what is awake on a field. Device code.
 *
 * The field is 64x64 blocks of 8x8 cells. A block sleeps unless it, or one next to it, differs from
 * two generations ago. A round of 8 generations covers the others with windows of 64x64 cells, each
 * of which decides its middle 6x6 blocks.
 *
 *     a set of blocks    lane n has rows n and n + 32, with a bit for each column
 *     a window           lane n has rows 2n and 2n + 1 */
#ifndef VIV_SEARCH_CENSUS_GPU_KERNEL_WINDOWS_H
#define VIV_SEARCH_CENSUS_GPU_KERNEL_WINDOWS_H

#include "search/census/gpu/kernel/field.h"

enum {
    BLOCK = VIV_GPU_ROUND,
    BLOCKS = SIDE / BLOCK,
    CORE_BLOCKS = 6,
    CORE_BITS = (1 << CORE_BLOCKS) - 1
};

typedef viv_gpu_strip strip;

typedef struct block_set {
    uint64_t top_half, bottom_half;
} block_set;

typedef struct soup_run {
    viv_gpu_sheet *sheet;
    block_set changed;
    box used; /* holds every cell that has lived on the field */
    int round, window_count, ship_count;
    viv_word signature; /* of this lane's part of the last round's windows */
} soup_run;

/* Fails if the box is too near the field's edge. */
VIV_FN bool wake(soup_run *run, box cells) {
    if (min(cells.left, cells.top) < BLOCK || max(cells.right, cells.bottom) >= SIDE - BLOCK) {
        return false;
    }
    uint64_t columns = (UINT64_C(2) << cells.right / BLOCK) - (UINT64_C(1) << cells.left / BLOCK);
    int first = cells.top / BLOCK;
    int last = cells.bottom / BLOCK;
    run->changed.top_half |= LANE >= first && LANE <= last ? columns : 0;
    run->changed.bottom_half |= LANE + LANES >= first && LANE + LANES <= last ? columns : 0;
    run->used = box_joined(run->used, cells);
    return true;
}

/* The set's first and last rows must be empty, as it wraps around. */
VIV_FN block_set with_neighbours(block_set set) {
    uint64_t top = set.top_half | set.top_half << 1 | set.top_half >> 1;
    uint64_t bottom = set.bottom_half | set.bottom_half << 1 | set.bottom_half >> 1;
    bool is_first = LANE == 0;
    bool is_last = LANE == LANES - 1;
    block_set wide = {top | __shfl_sync(ALL_LANES, is_last ? bottom : top, LANE - 1) |
                          __shfl_sync(ALL_LANES, is_first ? bottom : top, LANE + 1),
                      bottom | __shfl_sync(ALL_LANES, is_last ? top : bottom, LANE - 1) |
                          __shfl_sync(ALL_LANES, is_first ? top : bottom, LANE + 1)};
    return wide;
}

VIV_FN bool touches_edge(block_set set) {
    uint64_t sides = (set.top_half | set.bottom_half) & (UINT64_C(1) << (BLOCKS - 1) | 1);
    uint64_t ends = LANE == 0 ? set.top_half : LANE == LANES - 1 ? set.bottom_half : 0;
    return __any_sync(ALL_LANES, (sides | ends) != 0);
}

VIV_FN uint64_t joined(viv_word low, viv_word high) {
    return (uint64_t)high << 32 | low;
}

VIV_FN uint64_t core_cells(void) {
    bool is_inside = LANE >= BLOCK / 2 && LANE < LANES - BLOCK / 2;
    return is_inside ? ~UINT64_C(0) >> 2 * BLOCK << BLOCK : 0;
}

VIV_FN strip read_window(const viv_gpu_sheet *sheet, unsigned x, unsigned y) {
    viv_gpu_row_pair a = sheet->field[x / 32][y / 2 + threadIdx.x];
    viv_gpu_row_pair b = sheet->field[x / 32 + 1][y / 2 + threadIdx.x];
    viv_gpu_row_pair c = sheet->field[x / 32 + 2][y / 2 + threadIdx.x];
    strip cells = {
        joined(__funnelshift_r(a.rows[0], b.rows[0], x), __funnelshift_r(b.rows[0], c.rows[0], x)),
        joined(__funnelshift_r(a.rows[1], b.rows[1], x), __funnelshift_r(b.rows[1], c.rows[1], x))};
    return cells;
}

/* Gives one of the three words that 64 cells from column x lie in. */
VIV_FN viv_word part_of(uint64_t cells, unsigned x, unsigned part) {
    viv_word low = (viv_word)cells;
    viv_word high = (viv_word)(cells >> 32);
    return part == 0   ? __funnelshift_l(0, low, x)
           : part == 1 ? __funnelshift_l(low, high, x)
                       : __funnelshift_l(high, 0, x);
}

VIV_FN void write_core(viv_gpu_sheet *sheet, unsigned x, unsigned y, strip cells) {
    VIV_UNROLLED
    for (unsigned part = 0; part < 3; part++) {
        viv_gpu_row_pair *place = &sheet->field[x / 32 + part][y / 2 + threadIdx.x];
        viv_gpu_row_pair pair = *place;
        viv_word core = part_of(core_cells(), x, part);
        pair.rows[0] = viv_select(core, part_of(cells.upper, x, part), pair.rows[0]);
        pair.rows[1] = viv_select(core, part_of(cells.lower, x, part), pair.rows[1]);
        *place = pair;
    }
    __syncwarp();
}

/* Each cell is added to the two beside it. */
VIV_FN viv_sum sum_of_half(uint64_t row, int half) {
    return viv_add3((viv_word)(row << 1 >> 32 * half), (viv_word)(row >> 32 * half),
                    (viv_word)(row >> 1 >> 32 * half));
}

VIV_FN viv_sum sum_of_next_lane(viv_sum own, bool above) {
    uint64_t both = joined(own.ones, own.twos);
    both = above ? __shfl_up_sync(ALL_LANES, both, 1) : __shfl_down_sync(ALL_LANES, both, 1);
    viv_sum sum = {(viv_word)both, (viv_word)(both >> 32)};
    return sum;
}

VIV_FN strip step_window(strip cells) {
    viv_two_words next[2];
    VIV_UNROLLED
    for (int half = 0; half < 2; half++) {
        viv_sum upper = sum_of_half(cells.upper, half);
        viv_sum lower = sum_of_half(cells.lower, half);
        next[half] = viv_life_two(
            sum_of_next_lane(lower, true), upper, lower, sum_of_next_lane(upper, false),
            (viv_word)(cells.upper >> 32 * half), (viv_word)(cells.lower >> 32 * half));
    }
    strip stepped = {joined(next[0].first, next[1].first), joined(next[0].second, next[1].second)};
    return stepped;
}

/* Gives a bit for each byte that is not 0. */
VIV_FN viv_word live_bytes(viv_word word) {
    viv_word tops = (((word & 0x7f7f7f7fU) + 0x7f7f7f7fU) | word) & 0x80808080U;
    return tops * 0x00204081U >> 28;
}

/* Steps the window whose core starts at that block, and keeps the result aside, since other windows
 * still need the old cells. Each lane gets the changed blocks in the core's row that it asks for.
 */
VIV_FN viv_word run_window(soup_run *run, int column, int row, int asked_row) {
    viv_gpu_sheet *sheet = run->sheet;
    int x = (column - 1) * BLOCK;
    int y = (row - 1) * BLOCK;
    strip before = read_window(sheet, (unsigned)x, (unsigned)y);
    VIV_UNROLLED
    for (int generation = 0; generation < VIV_GPU_ROUND - 2; generation++) {
        before = step_window(before);
    }
    strip cells = step_window(step_window(before));
    uint64_t core = core_cells();
    strip changes = {(cells.upper ^ before.upper) & core, (cells.lower ^ before.lower) & core};
    strip born = {changes.upper & cells.upper, changes.lower & cells.lower};
    int index = run->window_count++;
    sheet->stepped[index][LANE] = cells;
    sheet->born[index][LANE] = born;
    sheet->corners[index].x = x;
    sheet->corners[index].y = y;
    box decided = {x + BLOCK, y + BLOCK, x + 63 - BLOCK, y + 63 - BLOCK};
    run->used = box_joined(run->used, decided);

    uint64_t columns = changes.upper | changes.lower;
    viv_word left = (viv_word)columns;
    viv_word right = (viv_word)(columns >> 32);
    run->signature = (run->signature + left) * 0x9e3779b1U + right * 0x85ebca6bU +
                     (viv_word)(born.upper >> 16) + (viv_word)(column + BLOCKS * row);
    viv_word blocks = live_bytes(left) >> 1 | live_bytes(right) << 3;
    blocks |= __shfl_xor_sync(ALL_LANES, blocks, 1);
    blocks |= __shfl_xor_sync(ALL_LANES, blocks, 2);
    return __shfl_sync(ALL_LANES, blocks, (asked_row + 1) * (BLOCK / 2));
}

/* Each window takes the first block that is left, and as much to its left as is awake. Fails if the
 * soup has outgrown the field. */
VIV_FN bool run_round(soup_run *run) {
    const int last_start = BLOCKS - 1 - CORE_BLOCKS;
    block_set awake = with_neighbours(run->changed);
    run->changed.top_half = run->changed.bottom_half = 0;
    run->window_count = 0;
    run->signature = 0;
    run->round++;
    if (touches_edge(awake)) {
        return false;
    }
    for (;;) {
        viv_word top_rows = __ballot_sync(ALL_LANES, awake.top_half != 0);
        viv_word rows = top_rows != 0 ? top_rows : __ballot_sync(ALL_LANES, awake.bottom_half != 0);
        if (rows == 0) {
            break;
        }
        if (run->window_count == VIV_GPU_MOST_WINDOWS) {
            return false;
        }
        int row = min(first_bit(rows) + (top_rows != 0 ? 0 : LANES), last_start);
        int own_row = (LANE - row) & (LANES - 1); /* counted from the core's first */
        bool is_top = row + own_row < LANES;
        uint64_t own = own_row >= CORE_BLOCKS ? 0 : is_top ? awake.top_half : awake.bottom_half;
        int first = __shfl_sync(ALL_LANES, __ffsll((long long)own) - 1, first_bit(rows));
        int least = max(first - (CORE_BLOCKS - 1), 0);
        int column = min(least + first_bit(or_of_lanes((viv_word)(own >> least))), last_start);

        viv_word blocks = run_window(run, column, row, own_row);
        viv_word top_bits = own_row < CORE_BLOCKS && is_top ? CORE_BITS : 0;
        viv_word bottom_bits = own_row < CORE_BLOCKS && !is_top ? CORE_BITS : 0;
        awake.top_half &= ~((uint64_t)top_bits << column);
        awake.bottom_half &= ~((uint64_t)bottom_bits << column);
        run->changed.top_half |= (uint64_t)(blocks & top_bits) << column;
        run->changed.bottom_half |= (uint64_t)(blocks & bottom_bits) << column;
    }
    viv_gpu_sheet *sheet = run->sheet;
    __syncwarp();
    VIV_ROLLED
    for (int i = 0; i < run->window_count; i++) {
        write_core(sheet, (unsigned)sheet->corners[i].x, (unsigned)sheet->corners[i].y,
                   sheet->stepped[i][LANE]);
    }
    return true;
}

#endif
