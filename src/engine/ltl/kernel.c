/* A tile's row is a word with a bit for each cell. While it is counted, it is 64 lanes.
 *
 *     tiles   --gather-->  words  --fill-->  layers of running sums, with the job's margin
 *     layers  --add up-->  counts --test-->  words of births and survivals  --apply-->  tiles
 *
 * All of these go down a column of 64 cells, so that a count stays in its register. */
#include "engine/ltl/kernel.h"

#include "base/number.h"
#include "engine/ltl/vectors.h"
#include "pattern/states.h"

#define UNROLL _Pragma("GCC unroll 16")

enum {
    TILE = VIV_LTL_TILE,
    GROUP = VIV_LTL_GROUP,
    BYTES = VIV_VECTOR_BYTES,
    WORDS = VIV_VECTOR_WORDS,
    SHARES = TILE / BYTES, /* vectors in a row of bytes */
    MOST_SHARES = 4 * SHARES,
    /* A job's rows, its margin, and room for a last vector. */
    MOST_ROWS = VIV_LTL_CHUNK + 2 * VIV_LTL_LONGEST_RANGE + 2 + WORDS,
    STATE_ONE = -1 /* stands for a plane of the cells in state 1 */
};

typedef struct task {
    const viv_ltl_plan *plan;
    const viv_ltl_map *map;
    const viv_ltl_job *job;
    const viv_ltl_test *tests;
    uint8_t *scratch;
} task;

/* Gives a coordinate's place on the grid, and shortens `*run` to end with its tile or the grid. */
VIV_INLINE int64_t locate(int64_t at, int64_t side, viv_grid_kind kind, int *run) {
    if (kind == VIV_GRID_TORUS) {
        at = (uint64_t)at < (uint64_t)side ? at : viv_modulo(at, side);
        *run = (int)viv_min(*run, side - at);
    }
    *run = (int)viv_min(*run, TILE - (at & (TILE - 1)));
    return at;
}

/* Reads a word of one plane for each row, from (x, y) down. */
static void gather(const task *self, int plane, int64_t x, int64_t y, int rows, uint64_t *words) {
    const viv_grid grid = self->map->grid;
    const int older_planes = plane == STATE_ONE ? self->plan->planes - 1 : 0;
    for (int row = 0, height = 0; row < rows; row += height) {
        height = rows - row;
        const int64_t top = locate(y + row, grid.height, grid.kind, &height);
        viv_vector keep = {0};
        for (int bit = 0, width = 0; bit < TILE; bit += width, keep = ~(viv_vector){0}) {
            static const uint64_t EMPTY[TILE];
            width = TILE - bit;
            const int64_t left = locate(x + bit, grid.width, grid.kind, &width);
            viv_ltl_tile *tile = viv_ltl_find_tile(self->map, self->job->chunk, left, top);
            const uint64_t *from =
                tile != NULL ? viv_ltl_plane(tile, plane < 0 ? 0 : plane) + (top - tile->y) : EMPTY;
            const int older = tile != NULL ? older_planes : 0;
            const int skipped = (int)(left & (TILE - 1));
            for (int i = 0; i < height; i += WORDS) {
                viv_vector cells = viv_vector_load(from + i);
                for (ptrdiff_t each = 1; each <= older; each++) {
                    cells &= ~viv_vector_load(from + each * TILE + i);
                }
                /* Cells past the grid's edge are dead, so nothing needs masking. */
                cells = cells >> skipped << bit;
                viv_vector_store(words + row + i,
                                 cells | (viv_vector_load(words + row + i) & keep));
            }
        }
    }
}

/* Stores signed bytes as lanes of `size`, with `base` added to each. */
VIV_INLINE void store_wide(uint8_t *to, viv_vector bytes, viv_vector base, int size) {
    UNROLL for (int part = 0; part < size; part++) {
        viv_vector wide =
            size == 1 ? bytes : viv_vector_widen(bytes, part / (size / 2 + (size == 1)), 1);
        wide = size == 4 ? viv_vector_widen(wide, part % 2, 2) : wide;
        viv_vector_store(to + (ptrdiff_t)part * BYTES, viv_vector_add(wide, base, size));
    }
}

VIV_INLINE void fill_cells(uint8_t *to, ptrdiff_t stride, const uint64_t *words, int rows,
                           int size) {
    for (int row = 0; row < rows; row++, to += stride) {
        UNROLL for (int share = 0; share < SHARES; share++) {
            store_wide(to + (ptrdiff_t)share * BYTES * size, viv_vector_of_bits(words[row], share),
                       (viv_vector){0}, size);
        }
    }
}

/* The sums go on from those of the column to the left. */
VIV_INLINE void fill_row_sums(uint8_t *to, ptrdiff_t stride, const uint64_t *words, int rows,
                              int size) {
    uint64_t earlier[MOST_ROWS]; /* each byte counts the bits in the bytes before it */
    for (int row = 0; row < rows; row += WORDS) {
        viv_vector counts = viv_vector_load(words + row) << 8;
        VIV_COUNT_BITS_BY_BYTE(counts);
        UNROLL for (int shift = 8; shift < 64; shift *= 2) {
            counts += counts << shift;
        }
        viv_vector_store(earlier + row, counts);
    }
    for (int row = 0; row < rows; row++, to += stride) {
        int32_t carried = 0;
        memcpy(&carried, to - size, (size_t)size);
        UNROLL for (int share = 0; share < SHARES; share++) {
            viv_vector sums = viv_vector_of_bits(words[row], share);
            UNROLL for (int shift = 8; shift < 64; shift *= 2) {
                sums += sums << shift;
            }
            store_wide(to + (ptrdiff_t)share * BYTES * size,
                       sums + viv_vector_spread(earlier[row], share), viv_vector_of(carried, size),
                       size);
        }
    }
}

/* Fills a column of the cells' layer under a rule that gives each state a weight. */
VIV_INLINE void fill_weighted_cells(const task *self, uint8_t *to, int64_t x, int64_t y, int rows,
                                    uint64_t *words, int size) {
    const viv_ltl_plan *plan = self->plan;
    const uint8_t *weights = plan->rule.state_weights;
    /* A state is its first plane plus the number in the others. It is added up in place. */
    for (int plane = 0; plane < plan->planes; plane++) {
        gather(self, plane, x, y, rows, words);
        for (int i = 0; i < rows * SHARES; i++) {
            uint8_t *at = to + i / SHARES * plan->stride + (ptrdiff_t)(i % SHARES) * BYTES;
            viv_vector bits = viv_vector_of_bits(words[i / SHARES], i % SHARES);
            viv_vector_store(at, plane == 0 ? bits : viv_vector_load(at) + (bits << (plane - 1)));
        }
    }
    for (int row = 0; row < rows; row++, to += plan->stride) {
        uint8_t bytes[TILE];
        for (int i = 0; i < TILE; i++) {
            bytes[i] = (uint8_t)(weights[to[i]] - weights[0]);
        }
        for (ptrdiff_t i = 0; i < TILE; i += BYTES) {
            store_wide(to + i * size, viv_vector_load(bytes + i), (viv_vector){0}, size);
        }
    }
}

VIV_INLINE void fill_sums_down(const viv_ltl_plan *plan, uint8_t *start, int columns, int rows,
                               int size) {
    const ptrdiff_t stride = plan->stride;
    const ptrdiff_t bytes = (ptrdiff_t)columns * TILE * size;
    for (ptrdiff_t row = 0; row < rows; row++) {
        const uint8_t *cells = start + plan->starts[VIV_LTL_CELLS] + row * stride;
        for (viv_ltl_layer layer = VIV_LTL_DOWN; layer < VIV_LTL_LAYERS; layer++) {
            if (plan->layers >> layer & 1) {
                uint8_t *sums = start + plan->starts[layer] + row * stride;
                const uint8_t *above = sums - stride - (ptrdiff_t)viv_ltl_step_x(layer) * size;
                for (ptrdiff_t i = 0; i < bytes; i += BYTES) {
                    viv_vector_store(sums + i, viv_vector_add(viv_vector_load(above + i),
                                                              viv_vector_load(cells + i), size));
                }
            }
        }
    }
}

VIV_INLINE void fill_layers(const task *self, int size) {
    const viv_ltl_plan *plan = self->plan;
    const viv_ltl_job *job = self->job;
    const viv_ltl_rows span = viv_ltl_rows_of(job->groups);
    const int rows = plan->top + span.end - span.first + plan->rule.range;
    const int columns =
        plan->is_for_squares ? 1 : job->end_column - job->first_column + plan->spare_columns;
    const int left = plan->is_for_squares ? 0 : plan->left;
    uint8_t *start = self->scratch + (ptrdiff_t)(plan->left - left) * size;
    const int64_t y = job->chunk->y + span.first - plan->top;
    uint64_t words[MOST_ROWS];
    memset(words, 0, (size_t)(rows + WORDS) * sizeof *words);
    for (int column = 0; column < columns; column++) {
        const int64_t x = job->chunk->x + (int64_t)(job->first_column + column) * TILE - left;
        uint8_t *to = start + (ptrdiff_t)column * TILE * size;
        if (plan->rule.has_state_weights) {
            fill_weighted_cells(self, to + plan->starts[VIV_LTL_CELLS], x, y, rows, words, size);
            continue;
        }
        gather(self, STATE_ONE, x, y, rows, words);
        if (plan->layers >> VIV_LTL_CELLS & 1) {
            fill_cells(to + plan->starts[VIV_LTL_CELLS], plan->stride, words, rows, size);
        }
        if (plan->layers >> VIV_LTL_RIGHT & 1) {
            fill_row_sums(to + plan->starts[VIV_LTL_RIGHT], plan->stride, words, rows, size);
        }
    }
    if (plan->layers >> VIV_LTL_DOWN != 0) {
        fill_sums_down(plan, start, columns, rows, size);
    }
}

/* In these functions `size` is that of a sum, and `wide` that of a count. */
VIV_INLINE viv_vector as_count(viv_vector sum, int half, int size, int wide) {
    return wide == size ? sum : viv_vector_widen(sum, half, size);
}

/* Counts one row from nothing. */
VIV_INLINE void count_row(const viv_ltl_plan *plan, const uint8_t *at, viv_vector *counts, int size,
                          int wide) {
    const int halves = wide / size;
    for (int share = 0; share < SHARES * size; share++, at += BYTES, counts += halves) {
        viv_vector totals[2] = {{0}};
        for (size_t i = 0; i < plan->whole.count; i++) {
            const viv_ltl_line line = plan->whole.at[i];
            viv_vector sum = viv_vector_load(at + line.last);
            if (line.before != line.last) {
                sum = viv_vector_subtract(sum, viv_vector_load(at + line.before), size);
            }
            UNROLL for (int half = 0; half < halves; half++) {
                viv_vector part = as_count(sum, half, size, wide);
                if (line.weight != 1) {
                    part = viv_vector_multiply(part, viv_vector_of(line.weight, wide), wide);
                }
                totals[half] = viv_vector_add(totals[half], part, wide);
            }
        }
        UNROLL for (int half = 0; half < halves; half++) {
            counts[half] = totals[half];
        }
    }
}

/* Gives the change of count in each of a group's rows. */
VIV_INLINE void add_terms(const viv_ltl_plan *plan, const uint8_t *at, viv_vector changes[GROUP],
                          int size) {
    const ptrdiff_t stride = plan->stride;
    const viv_ltl_term *terms = plan->change.at;
    size_t i = 0;
    UNROLL for (int row = 0; row < GROUP; row++) {
        changes[row] = (viv_vector){0};
    }
    for (; i < plan->added; i++) {
        UNROLL for (int row = 0; row < GROUP; row++) {
            viv_vector term = viv_vector_load(at + terms[i].offset + row * stride);
            changes[row] = viv_vector_add(changes[row], term, size);
        }
    }
    for (; i < plan->added + plan->subtracted; i++) {
        UNROLL for (int row = 0; row < GROUP; row++) {
            viv_vector term = viv_vector_load(at + terms[i].offset + row * stride);
            changes[row] = viv_vector_subtract(changes[row], term, size);
        }
    }
    for (; i < plan->change.count; i++) {
        const viv_vector weight = viv_vector_of(terms[i].weight, size);
        UNROLL for (int row = 0; row < GROUP; row++) {
            viv_vector term = viv_vector_load(at + terms[i].offset + row * stride);
            changes[row] =
                viv_vector_add(changes[row], viv_vector_multiply(term, weight, size), size);
        }
    }
}

/* Counts a group of rows. `above` has the counts of the row before, and gets those of the last. */
VIV_INLINE void count_group(const viv_ltl_plan *plan, const uint8_t *at, viv_vector *above,
                            viv_vector counts[GROUP][MOST_SHARES], int size, int wide) {
    const int halves = wide / size;
    UNROLL for (int share = 0; share < SHARES * size; share++) {
        viv_vector changes[GROUP];
        add_terms(plan, at + (ptrdiff_t)share * BYTES, changes, size);
        UNROLL for (int half = 0; half < halves; half++) {
            const int i = share * halves + half;
            UNROLL for (int row = 0; row < GROUP; row++) {
                above[i] = viv_vector_add(above[i], as_count(changes[row], half, size, wide), wide);
                counts[row][i] = above[i];
            }
        }
    }
}

/* Gives a word for each row, of the cells whose counts are in the intervals. */
VIV_INLINE void test_group(const viv_ltl_counts *intervals, viv_vector counts[GROUP][MOST_SHARES],
                           uint64_t *passed, int wide) {
    UNROLL for (int row = 0; row < GROUP; row++) {
        passed[row] = 0;
    }
    for (int i = 0; i < intervals->count; i++) {
        const viv_ltl_interval interval = intervals->at[i];
        const viv_vector first = viv_vector_of(interval.first, wide);
        const viv_vector spread = viv_vector_of(interval.last - interval.first, wide);
        UNROLL for (int row = 0; row < GROUP; row++) {
            uint64_t word = 0;
            UNROLL for (int share = 0; share < SHARES * wide; share++) {
                viv_vector excess = viv_vector_subtract(counts[row][share], first, wide);
                word |= viv_vector_at_most(excess, spread, wide) << share * (BYTES / wide);
            }
            passed[row] |= word;
        }
    }
}

/* Moves the ages in `next` on by one for the `ageing` cells. Returns those that die of it. */
VIV_INLINE viv_vector grow_older(const viv_ltl_plan *plan, const uint64_t *cells, uint64_t *next,
                                 viv_vector ageing) {
    const int last_age = plan->rule.states - 2;
    viv_vector dying = ageing;
    for (ptrdiff_t plane = 1; plane < plan->planes; plane++) {
        const viv_vector bits = viv_vector_load(cells + plane * TILE);
        dying &= last_age >> (plane - 1) & 1 ? bits : ~bits;
    }
    viv_vector carry = ageing;
    for (ptrdiff_t plane = 1; plane < plan->planes; plane++) {
        const viv_vector bits = viv_vector_load(cells + plane * TILE);
        viv_vector_store(next + plane * TILE, (bits ^ carry) & ~dying);
        carry &= bits;
    }
    return dying;
}

/* `passed` has the results of both tests, for the tile's rows from `first` to `end`. */
static void apply_rule(const task *self, viv_ltl_tile *tile, uint64_t passed[2][TILE], int first,
                       int end) {
    const viv_ltl_plan *plan = self->plan;
    const viv_grid grid = self->map->grid;
    const uint64_t inverse = self->tests->is_inverted ? UINT64_MAX : 0;
    uint64_t inside = UINT64_MAX;
    if (grid.kind != VIV_GRID_PLANE) {
        inside = viv_low_bits(grid.width - tile->x);
        for (int64_t row = grid.height - tile->y; row < end; row++) {
            passed[0][row] = inverse;
        }
    }
    viv_vector columns = {0};
    uint64_t rows = 0;
    for (int row = first; row < end; row += WORDS) {
        const uint64_t *cells = tile->words + row;
        uint64_t *next = viv_ltl_next_plane(tile, plan->planes, 0) + row;
        const viv_vector live = viv_vector_load(cells);
        const viv_vector born = (viv_vector_load(passed[0] + row) ^ inverse) & ~live & inside;
        viv_vector staying = viv_vector_load(passed[1] + row) ^ inverse;
        for (ptrdiff_t plane = 1; plane < plan->planes; plane++) {
            staying &= ~viv_vector_load(cells + plane * TILE);
        }
        const viv_vector ageing = live & ~staying;
        viv_vector_store(next, born | (live & ~grow_older(plan, cells, next, ageing)));
        /* If the rule alternates, a cell that stays now may not in the next generation. */
        const viv_vector changed = born | (plan->alternates ? live : ageing);
        columns |= changed;
        rows |= viv_vector_nonzero_words(changed) << row;
    }
    tile->next_rows = rows;
    tile->next_columns = 0;
    UNROLL for (int i = 0; i < WORDS; i++) {
        tile->next_columns |= columns[i];
    }
}

VIV_INLINE void step_columns(const task *self, int size, int wide) {
    const viv_ltl_plan *plan = self->plan;
    const viv_ltl_job *job = self->job;
    for (int column = job->first_column; column < job->end_column; column++) {
        const viv_ltl_rows rows = viv_ltl_rows_in_column(job, column);
        const uint8_t *at = self->scratch + (ptrdiff_t)(column - job->first_column) * TILE * size;
        ptrdiff_t down = (rows.first - viv_ltl_rows_of(job->groups).first) * plan->stride;
        viv_vector above[MOST_SHARES];
        count_row(plan, at + down - plan->stride, above, size, wide);
        for (int top = rows.first & -TILE; top < rows.end; top += TILE) {
            const int first = (int)viv_max(rows.first - top, 0);
            const int end = (int)viv_min(rows.end - top, TILE);
            uint64_t passed[2][TILE];
            for (int row = first; row < end; row += GROUP, down += GROUP * plan->stride) {
                viv_vector counts[GROUP][MOST_SHARES];
                count_group(plan, at + down, above, counts, size, wide);
                test_group(&self->tests[0].counts, counts, passed[0] + row, wide);
                test_group(&self->tests[1].counts, counts, passed[1] + row, wide);
            }
            apply_rule(self, job->chunk->tiles[top / TILE * VIV_LTL_CHUNK_TILES + column], passed,
                       first, end);
        }
    }
}

void VIV_FOR_THIS_CPU(viv_ltl_kernel)(const viv_ltl_plan *plan, const viv_ltl_map *map,
                                      const viv_ltl_job *job, bool is_odd, uint8_t *scratch) {
    /* The first row that is counted lies above the job's, so the scratch starts a row later. */
    task self = {plan, map, job, plan->tests[is_odd]};
    self.scratch = scratch + plan->stride;
    const bool widens = plan->count_bytes > plan->sum_bytes;
    if (plan->sum_bytes == 1) {
        fill_layers(&self, 1);
        widens ? step_columns(&self, 1, 2) : step_columns(&self, 1, 1);
    } else if (plan->sum_bytes == 2) {
        fill_layers(&self, 2);
        widens ? step_columns(&self, 2, 4) : step_columns(&self, 2, 2);
    } else {
        fill_layers(&self, 4);
        step_columns(&self, 4, 4);
    }
}
