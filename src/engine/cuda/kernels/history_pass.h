/* The pass under History. Device code.
 *
 * Beside its cells, a thread keeps one plane of those that have changed in the pass. Such a cell
 * has been alive, so it is occupied, and has been dead, so it is not in state 5. That updates those
 * two planes at the end, in place and with no halo.
 *
 * Only a tile that has state 6 or a wall runs the loop that obeys them. */
#ifndef VIV_ENGINE_CUDA_KERNELS_HISTORY_PASS_H
#define VIV_ENGINE_CUDA_KERNELS_HISTORY_PASS_H

#include <vivace/rule.h>

#include "engine/cuda/kernels/life_pass.h"
#include "engine/cuda/kernels/rule_pass.h"
#include "engine/planes/numbers.h"
#include "engine/planes/word_gates.h"

typedef struct boundary {
    chunk cells, beside;
} boundary;

VIV_FN quad *unmoving_plane(viv_cuda_job job, int plane) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the host has no pointers into a GPU. */
    return (quad *)job.unmoving_planes + (plane - VIV_OCCUPIED_PLANE) * plane_quads(job.layout);
}

/* Says whether the tile has a cell in state 6. */
VIV_FN bool load_boundary(chunk *cells, int rows, viv_cuda_job job, place at) {
    if ((job.filled >> VIV_BOUNDARY_PLANE & 1) == 0) {
        EACH_WORD(rows, row, j) {
            cells->rows[row].words[j] = 0;
        }
        return false;
    }
    load_chunk(cells, rows, unmoving_plane(job, VIV_BOUNDARY_PLANE) + at.part, job.layout, at.strip,
               at.index);
    viv_word found = 0;
    EACH_WORD(rows, row, j) {
        found |= cells->rows[row].words[j];
    }
    return __any_sync(ALL_LANES, found != 0);
}

VIV_FN void find_beside(boundary *edge, int rows, viv_neighbourhood neighbourhood) {
    const line *own = edge->cells.rows;
    const line first_above = cells_of_next_lane(own[rows - 1], true);
    const line last_below = cells_of_next_lane(own[0], false);
    EACH_WORD(rows, row, j) {
        const line above = row > 0 ? own[row - 1] : first_above;
        const line below = row + 1 < rows ? own[row + 1] : last_below;
        const viv_word block[9] = {west_of(&above, j),    above.words[j],    east_of(&above, j),
                                   west_of(&own[row], j), own[row].words[j], east_of(&own[row], j),
                                   west_of(&below, j),    below.words[j],    east_of(&below, j)};
        edge->beside.rows[row].words[j] = viv_any_neighbour(neighbourhood, block);
    }
}

/* Cells outside a box are like state 6 in that they are never born, but they kill no neighbour. */
VIV_FN void add_walls(chunk *cells, int rows, walls inside) {
    EACH_WORD(rows, row, j) {
        cells->rows[row].words[j] |= ~(inside.columns.words[j] & VIV_SPLAT(inside.rows >> row & 1));
    }
}

VIV_FN void run_history(chunk *cells, chunk *changed, int rows, int32_t generations, bool is_life,
                        bool obeys, const boundary *edge) {
    EACH_WORD(rows, row, j) {
        changed->rows[row].words[j] = 0;
    }
    VIV_ROLLED
    for (int32_t left = generations; left > 0; left--) {
        const chunk before = *cells;
        if (is_life) {
            step_life(cells, rows);
        } else {
            step_rule(cells, rows, false);
        }
        EACH_WORD(rows, row, j) {
            const viv_word was = before.rows[row].words[j];
            viv_word *next = &cells->rows[row].words[j];
            if (obeys) {
                *next = viv_obey_boundary(was, *next, edge->cells.rows[row].words[j],
                                          edge->beside.rows[row].words[j]);
            }
            changed->rows[row].words[j] |= was ^ *next;
        }
    }
}

/* Sets or clears the cells of a plane that have changed. */
VIV_FN void update_plane(viv_cuda_job job, int plane, bool sets, const chunk *changed, int rows,
                         place at) {
    quad *own = unmoving_plane(job, plane) + at.part +
                chunk_place(job.layout, at.strip, (uint32_t)at.index);
    chunk updated;
    VIV_UNROLLED
    for (int row = 0; row < rows; row++) {
        updated.rows[row] = load_line(own + place_in_chunk(row, 0));
    }
    EACH_WORD(rows, row, j) {
        viv_word *word = &updated.rows[row].words[j];
        *word = sets ? *word | changed->rows[row].words[j] : *word & ~changed->rows[row].words[j];
    }
    store_chunk(own, &updated, rows);
}

/* Unless `is_life`, the pass has the marks of rule_pass.h. */
VIV_FN void history_pass(const quad *source, quad *target, viv_cuda_job job, bool is_life) {
    const int rows = VIV_CUDA_STATE_ROWS;
    place at = place_of_thread(job.layout, rows);
    chunk cells, changed;
    boundary edge;
    load_chunk(&cells, rows, source + at.part, job.layout, at.strip, at.index);
    bool has_boundary = load_boundary(&edge.cells, rows, job, at);
    bool at_wall = meets_a_wall(job.layout, at.strip, at.tile_top, VIV_CUDA_TILE_ROWS(rows));
    if (!has_boundary && !at_wall) {
        run_history(&cells, &changed, rows, job.generations, is_life, false, &edge);
    } else {
        find_beside(&edge, rows, is_life ? VIV_MOORE : (viv_neighbourhood)job.neighbourhood);
        if (at_wall) {
            add_walls(&edge.cells, rows, walls_of(job.layout, at.strip, at.top));
        }
        run_history(&cells, &changed, rows, job.generations, is_life, true, &edge);
    }
    store_unless_halo(target, &cells, rows, job.layout, at);
    if (is_kept(job.layout, rows, at)) {
        update_plane(job, VIV_OCCUPIED_PLANE, true, &changed, rows, at);
        if ((job.filled >> VIV_START_PLANE & 1) != 0) {
            update_plane(job, VIV_START_PLANE, false, &changed, rows, at);
        }
    }
}

#endif
