/* A pass of several generations over one slab. Compiled once for each instruction set.
 *
 * layout.h says what a word holds. The slab starts with `pass` rows of its neighbours at each end,
 * and each generation has two good rows fewer. The generations run as a wavefront, each one sweep
 * behind the last, so rows come from memory once a pass and only the wavefront must stay cached. */
#include "engine/dense/planes.h"
#include "engine/dense/sweep.h"

/* These give each stacked lane or strip the word of the one above it, or below it. */
VIV_FN viv_word from_above(const viv_dense_layout *layout, viv_word word) {
    return layout->order == VIV_STRIPS ? word << 1 | viv_lanes_up(word) >> 63 : viv_lanes_up(word);
}

VIV_FN viv_word from_below(const viv_dense_layout *layout, viv_word word) {
    return layout->order == VIV_STRIPS ? word >> 1 | viv_lanes_down(word) << 63
                                       : viv_lanes_down(word);
}

/* Fills a spare row with what lies at `row` of the lanes, which may be past either end of them. */
static void copy_row(const viv_dense_lattice *lattice, viv_word *to, int64_t row) {
    const viv_dense_layout *layout = &lattice->layout;
    const viv_dense_masks *masks = &lattice->masks;
    int64_t rows = layout->rows;
    int64_t columns = layout->columns;
    bool inside = row >= 0 && row < rows;
    viv_word open =
        inside ? VIV_SPLAT(1) : viv_mask_word(row < 0 ? &masks->north_open : &masks->south_open);
    if (inside || layout->order == VIV_LANES_BESIDE || layout->order == VIV_LANE_ALONE) {
        const viv_word *from = viv_dense_lattice_row(lattice, inside ? row : viv_modulo(row, rows));
        for (int64_t x = -1; x <= columns; x++) {
            to[x] = from[x] & open;
        }
        return;
    }
    viv_word repeated = viv_mask_word(&masks->repeated_last_row);
    const viv_word *near = viv_dense_lattice_row(lattice, row < 0 ? row + rows : row - rows);
    const viv_word *far = viv_dense_lattice_row(lattice, row < 0 ? row + rows - 1 : row - rows + 1);
    if (row < 0) {
        for (int64_t x = -1; x <= columns; x++) {
            to[x] = from_above(layout, viv_select(repeated, far[x], near[x])) & open;
        }
    } else {
        viv_word repeated_above = from_above(layout, repeated);
        for (int64_t x = -1; x <= columns; x++) {
            to[x] = from_below(layout, viv_select(repeated_above, far[x], near[x])) & open;
        }
    }
}

static void copy_neighbours(void *context, int slab) {
    const viv_dense_lattice *lattice = context;
    int64_t first = slab * lattice->layout.slab_rows;
    int64_t rows = viv_rows_in_slab(&lattice->layout, slab);
    for (unsigned left = lattice->filled; left != 0; left &= left - 1) {
        const viv_dense_lattice *plane = lattice->planes[__builtin_ctz(left)];
        for (int i = 0; i < lattice->pass; i++) {
            copy_row(plane, viv_slab_row(plane, slab, -1 - i), first - 1 - i);
            copy_row(plane, viv_slab_row(plane, slab, rows + i), first + rows + i);
        }
    }
}

/* A wall is the row just outside a box, where cells must never be born. */
typedef struct wall {
    int64_t row; /* counted in the pass's direction, from the slab's first row in it */
    const viv_lane_mask *open;
} wall;

static void clear_wall(viv_word *row, int64_t columns, const viv_lane_mask *open) {
    viv_word mask = viv_mask_word(open);
    for (int64_t x = -1; x <= columns; x++) {
        row[x] &= mask;
    }
}

/* `scratch` is for the compiled loops, and is NULL for B3/S23. `planes` is NULL for two states. */
VIV_FN void advance_slab(const viv_dense_lattice *lattice, int slab, viv_word *scratch,
                         const viv_slab_planes *planes) {
    const viv_dense_layout *layout = &lattice->layout;
    const int64_t sweep_rows = scratch == NULL ? VIV_LIFE_SWEEP_ROWS : VIV_LOOP_ROWS;
    const int64_t pass = lattice->pass;
    const int64_t columns = layout->columns;
    const int64_t rows = viv_rows_in_slab(layout, slab);
    const bool down = viv_pass_runs_down(lattice);
    const bool wraps = lattice->wraps;
    const int64_t step = down ? layout->stride : -layout->stride;
    viv_word *const start = viv_slab_row(lattice, slab, down ? -pass : rows + pass - 1);

    /* Only the first generation waits for memory, so the others each prefetch some of its rows. */
    const int64_t line_step = down ? 64 : -64;
    const int64_t lines_a_sweep = viv_divide_up(sweep_rows * layout->stride * VIV_LANES, 8 * pass);

    int64_t north = -1 - slab * layout->slab_rows;
    int64_t south = north + layout->rows + 1;
    const wall walls[2] = {{down ? north : rows - 1 - north, &lattice->masks.north_open},
                           {down ? south : rows - 1 - south, &lattice->masks.south_open}};

    /* With `left` generations to go, place p holds row p - left, and rows + 2 left are needed. */
    for (int64_t front = 0; front < rows + (pass - 1) * sweep_rows; front += sweep_rows) {
        int64_t place = front;
        const char *ahead = (const char *)(start + (front + 2 * sweep_rows + 2) * step);
        bool prefetches = layout->streams && front + 4 * sweep_rows < rows;
        for (int64_t left = pass - 1; left >= 0 && place >= 0; left--, place -= sweep_rows) {
            if (place >= rows + 2 * left) {
                continue;
            }
            for (int64_t i = 0; prefetches && i < lines_a_sweep; i++, ahead += line_step) {
                __builtin_prefetch(ahead, 1, 2);
            }
            viv_word *row = start + place * step;
            viv_word *first_word = down ? row : row + (sweep_rows - 1) * step;
            if (planes != NULL) {
                viv_keep_sweep(planes, first_word + step);
            }
            if (scratch == NULL) {
                viv_sweep(row, step, columns);
            } else {
                viv_loop_run(lattice->loops[down][(lattice->is_odd + pass - 1 - left) & 1], row,
                             (ptrdiff_t)step * (ptrdiff_t)sizeof *row, (size_t)(columns + 1) / 2,
                             scratch);
            }
            if (planes != NULL) {
                viv_finish_sweep(planes, first_word,
                                 down ? place - left : rows - sweep_rows - (place - left));
            }
            viv_fill_ghosts(lattice, row, step, (int)sweep_rows);
            for (int i = 0; i < 2 && !wraps; i++) {
                int64_t offset = walls[i].row - (place - left);
                if ((uint64_t)offset < (uint64_t)sweep_rows) {
                    clear_wall(row + offset * step, columns, walls[i].open);
                }
            }
        }
    }
}

/* These are compiled apart, so that B3/S23 gets all of the registers. */
__attribute__((noinline)) static void advance_life(const viv_dense_lattice *lattice, int slab) {
    advance_slab(lattice, slab, NULL, NULL);
}

__attribute__((noinline)) static void advance_any_rule(const viv_dense_lattice *lattice, int slab) {
    viv_word scratch[VIV_SCRATCH_WORDS];
    advance_slab(lattice, slab, scratch, NULL);
}

__attribute__((noinline)) static void advance_planes(const viv_dense_lattice *lattice, int slab) {
    viv_word scratch[VIV_SCRATCH_WORDS];
    if (lattice->loops[0][0] == NULL) {
        const viv_slab_planes planes = viv_find_slab_planes(lattice, slab, VIV_LIFE_SWEEP_ROWS);
        advance_slab(lattice, slab, NULL, &planes);
    } else {
        const viv_slab_planes planes = viv_find_slab_planes(lattice, slab, VIV_LOOP_ROWS);
        advance_slab(lattice, slab, scratch, &planes);
    }
}

static void advance(void *context, int slab) {
    const viv_dense_lattice *lattice = context;
    (lattice->encoding.planes > 1   ? advance_planes
     : lattice->loops[0][0] == NULL ? advance_life
                                    : advance_any_rule)(lattice, slab);
}

const viv_dense_stepper VIV_FOR_THIS_CPU(viv_dense_stepper) = {VIV_LANES, copy_neighbours, advance};
