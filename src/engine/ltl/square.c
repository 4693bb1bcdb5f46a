#include "engine/ltl/square.h"

#include "base/memory.h"
#include "base/number.h"
#include "engine/ltl/kernel.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    TILE = VIV_LTL_TILE,
    HALF = TILE / 2,
    MARGIN = VIV_LTL_SQUARE_MARGIN,
    GROUP = VIV_LTL_GROUP,
    USUAL_ROWS = 24,
    CACHE_LINE = 64
};

/* A square is followed by its tile and its scratch. The tile is the second down in an otherwise
 * empty chunk, so the kernel looks for no other chunk. */
typedef struct square {
    _Alignas(CACHE_LINE) atomic_bool is_taken;
    viv_ltl_chunk chunk;
} square;

struct viv_ltl_squares {
    viv_ltl_plan plan;
    viv_ltl_kernel *kernel;
    viv_ltl_map map; /* is empty */
    viv_block block;
    size_t count, scratch_start, bytes_each;
};

static square *square_at(const viv_ltl_squares *self, size_t index) {
    return (square *)(void *)((char *)self->block.start + index * self->bytes_each);
}

viv_status viv_ltl_squares_new(viv_ltl_squares **squares, const viv_engine_setup *setup,
                               viv_error *error) {
    viv_ltl_squares *self = *squares = calloc(1, sizeof *self);
    if (self == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    self->kernel = viv_ltl_kernel_for(setup->options.cpu);
    VIV_TRY(viv_ltl_make_plan(&self->plan, &setup->rule, true, error));
    viv_ltl_map_start(&self->map, (viv_grid){0}, self->plan.planes, &setup->options.limits);
    self->count = (size_t)viv_max(setup->options.threads, 1);
    self->scratch_start =
        sizeof(square) +
        (size_t)viv_round_up((int64_t)viv_ltl_tile_bytes(self->plan.planes), CACHE_LINE);
    self->bytes_each = self->scratch_start + self->plan.scratch_bytes;
    const size_t bytes = self->count * self->bytes_each;
    VIV_TRY(viv_account_claim(&self->map.account, (double)bytes, "counting at this range", error));
    VIV_TRY(viv_block_new(&self->block, bytes, error));
    for (size_t i = 0; i < self->count; i++) {
        square *each = square_at(self, i);
        viv_ltl_tile *tile = (viv_ltl_tile *)(void *)(each + 1);
        tile->y = TILE;
        *viv_ltl_slot(&each->chunk, 0, TILE) = tile;
        each->chunk.awake[0] = UINT64_MAX;
    }
    return VIV_OK;
}

void viv_ltl_squares_free(viv_ltl_squares *squares) {
    if (squares != NULL) {
        viv_block_free(&squares->block);
        viv_ltl_map_free(&squares->map);
        viv_ltl_free_plan(&squares->plan);
        free(squares);
    }
}

/* The place of a thread's stack picks its first try, so it mostly gets the same square again. */
static square *take_square(const viv_ltl_squares *self) {
    const uint32_t stack = (uint32_t)((uintptr_t)__builtin_frame_address(0) >> 18);
    size_t index = (size_t)((uint32_t)(stack * 0x9e3779b9U) * (uint64_t)self->count >> 32);
    while (self->count > 1 && atomic_exchange_explicit(&square_at(self, index)->is_taken, true,
                                                       memory_order_acquire)) {
        index = (index + 1) % self->count;
    }
    return square_at(self, index);
}

/* A tile has the live cells, and then their states less one. */
static void write_tile(viv_ltl_tile *tile, int planes, const void *const quadrants[4], int bits) {
    uint64_t borrow[TILE];
    for (ptrdiff_t bit = 0; bit < bits; bit++) {
        uint64_t words[TILE];
        for (ptrdiff_t half = 0; half < 2; half++) {
            const uint32_t *west = (const uint32_t *)quadrants[2 * half] + bit * HALF;
            const uint32_t *east = (const uint32_t *)quadrants[2 * half + 1] + bit * HALF;
            for (ptrdiff_t y = 0; y < HALF; y++) {
                words[half * HALF + y] = west[y] | (uint64_t)east[y] << HALF;
            }
        }
        if (bit == 0) {
            memcpy(tile->words, words, sizeof words);
            memset(borrow, 0xff, planes > 1 ? sizeof borrow : 0);
        }
        uint64_t *ages = viv_ltl_plane(tile, (int)bit + 1);
        for (int y = 0; y < TILE && planes > 1; y++) {
            tile->words[y] |= words[y];
            ages[y] = bit + 1 < planes ? words[y] ^ borrow[y] : 0;
            borrow[y] &= ~words[y];
        }
    }
    for (int i = TILE; i < planes * TILE; i++) {
        tile->words[i] &= tile->words[i % TILE];
    }
}

static void read_middle(viv_ltl_tile *tile, int planes, int bits, uint32_t *middle) {
    uint32_t carry[HALF];
    for (int y = 0; y < HALF; y++) {
        middle[y] = carry[y] = (uint32_t)(tile->words[MARGIN + y] >> MARGIN);
    }
    for (int bit = 0; bit < bits && planes > 1; bit++, middle += HALF) {
        const uint64_t *ages = viv_ltl_plane(tile, bit + 1) + MARGIN;
        for (int y = 0; y < HALF; y++) {
            const uint32_t age = bit + 1 < planes ? (uint32_t)(ages[y] >> MARGIN) : 0;
            middle[y] = age ^ carry[y];
            carry[y] &= age;
        }
    }
}

/* Gives the chunk's groups of rows in which cells can change, at least `margin` from the sides. */
static uint64_t groups_to_step(const viv_ltl_tile *tile, int margin, int range) {
    int first = margin - range;
    int end = TILE - first;
    const uint64_t columns = viv_low_bits(end) & ~viv_low_bits(first);
    while (first < end && (tile->words[first] & columns) == 0) {
        first++;
    }
    if (first == end) {
        return 0;
    }
    while ((tile->words[end - 1] & columns) == 0) {
        end--;
    }
    return viv_low_bits(viv_divide_up(TILE + viv_min(end + range, TILE - margin), GROUP)) &
           ~viv_low_bits((TILE + viv_max(first - range, margin)) / GROUP);
}

void viv_ltl_advance_square(viv_ltl_squares *squares, const void *const quadrants[4], int bits,
                            int generations, uint32_t *middle) {
    const viv_ltl_plan *plan = &squares->plan;
    square *own = take_square(squares);
    viv_ltl_tile *tile = *viv_ltl_slot(&own->chunk, 0, TILE);
    write_tile(tile, plan->planes, quadrants, bits);
    while (generations-- > 0) {
        const uint64_t groups =
            groups_to_step(tile, MARGIN - generations * plan->rule.range, plan->rule.range);
        if (groups == 0) {
            break;
        }
        const viv_ltl_job job = {&own->chunk, 0, 1, groups};
        squares->kernel(plan, &squares->map, &job, false, (uint8_t *)own + squares->scratch_start);
        const viv_ltl_rows rows = viv_ltl_rows_of(groups);
        viv_ltl_keep_rows(tile, plan->planes, rows.first - TILE, rows.end - TILE);
    }
    read_middle(tile, plan->planes, bits, middle);
    atomic_store_explicit(&own->is_taken, false, memory_order_release);
}

unsigned viv_ltl_square_work(const viv_ltl_squares *squares) {
    return (unsigned)viv_ltl_work_of_rows(&squares->plan, USUAL_ROWS);
}
