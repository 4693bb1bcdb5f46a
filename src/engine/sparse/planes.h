/* A round of one tile under Generations or History. planes/encoding.h has the planes.
 *
 * Dying cells block births, so Generations steps a window of every plane. History needs windows
 * only of the live cells and of state 6. Its marks follow from the cells that were alive in any
 * generation of the round, and from those that were alive in all. */
#ifndef VIV_ENGINE_SPARSE_PLANES_H
#define VIV_ENGINE_SPARSE_PLANES_H

#include "engine/planes/gates.h"
#include "engine/sparse/border.h"
#include "engine/sparse/gather.h"

/* Gives one plane of the tile's window, interleaved. */
__attribute__((noinline)) static void viv_load_plane(viv_word *words, const viv_tile *tile,
                                                     int plane, int buffer) {
    viv_tile_window window;
    if (tile->shape.is_border) {
        viv_gather_border(&window, tile, plane, buffer);
    } else {
        viv_gather(&window, tile, plane, buffer);
    }
    viv_interleave_rows(window.words, VIV_WINDOW_WORDS, false);
    __builtin_memcpy(words, &window, sizeof window);
}

__attribute__((noinline)) static void viv_store_plane(uint64_t *rows, const viv_tile *tile,
                                                      const viv_word *words) {
    viv_tile_window window;
    __builtin_memcpy(&window, words, sizeof window);
    viv_take_core(window.words, (viv_word *)rows);
    if (tile->shape.is_border) {
        viv_trim_core(rows, tile->shape);
    }
}

/* Steps a window that has a spare word before it and one after, under any rule. */
__attribute__((noinline)) static void viv_step_any_window(viv_word *window,
                                                          const viv_tile_window *inside,
                                                          const viv_round *round, int done) {
    viv_word scratch[VIV_SCRATCH_WORDS];
    viv_step_window(window, inside, round, done, round->loops[0] != NULL ? scratch : NULL);
}

VIV_FN bool viv_is_empty(const viv_word *words, int count) {
    return !viv_any(viv_or_words(words, count), UINT64_MAX);
}

__attribute__((noinline)) static bool viv_evolve_generations(const viv_round *round,
                                                             const viv_tile *tile,
                                                             const viv_tile_window *inside,
                                                             uint64_t *const *next) {
    const viv_encoding encoding = *round->encoding;
    viv_word windows[VIV_MOST_ENGINE_PLANES][1 + VIV_WINDOW_WORDS + 1];
    viv_word *planes[VIV_MOST_ENGINE_PLANES];
    for (int plane = 0; plane < VIV_MOST_ENGINE_PLANES; plane++) {
        planes[plane] = windows[plane] + 1;
    }
    for (int plane = 0; plane < viv_max(encoding.planes, VIV_FIRST_COUNTER_PLANE); plane++) {
        viv_load_plane(planes[plane], tile, plane, round->buffer);
    }
    const bool is_empty = viv_is_empty(planes[VIV_OCCUPIED_PLANE], VIV_WINDOW_WORDS);
    for (int done = 0; done < round->generations && !is_empty; done++) {
        viv_tile_window before;
        __builtin_memcpy(&before, planes[VIV_ACTIVE_PLANE], sizeof before);
        viv_step_any_window(planes[VIV_ACTIVE_PLANE], inside, round, done);
        viv_age(&encoding, before.words, planes, VIV_WINDOW_WORDS);
    }
    for (int plane = 0; plane < encoding.planes; plane++) {
        viv_store_plane(next[plane], tile, planes[plane]);
    }
    return is_empty;
}

/* These are the cells in state 6, and those beside them. */
typedef struct viv_boundary {
    viv_word cells[1 + VIV_WINDOW_WORDS + 1];
    viv_word beside[VIV_WINDOW_WORDS];
} viv_boundary;

VIV_FN bool viv_is_near_boundary(const viv_tile *tile) {
    unsigned planes = tile->edited_planes;
#pragma GCC unroll 8
    for (int direction = 0; direction < VIV_DIRECTIONS; direction++) {
        planes |= tile->neighbours[direction]->edited_planes;
    }
    return viv_has_plane(planes, VIV_BOUNDARY_PLANE);
}

VIV_FN void viv_load_boundary(viv_boundary *boundary, const viv_round *round,
                              const viv_tile *tile) {
    viv_word *cells = boundary->cells + 1;
    viv_load_plane(cells, tile, VIV_BOUNDARY_PLANE, round->buffer);
    viv_fill_spare_words(cells);
    for (int i = 0; i < VIV_WINDOW_WORDS; i++) {
        const viv_word block[9] = {cells[i - 1] << 1, cells[i - 1], cells[i - 1] >> 1,
                                   cells[i] << 1,     cells[i],     cells[i] >> 1,
                                   cells[i + 1] << 1, cells[i + 1], cells[i + 1] >> 1};
        boundary->beside[i] = viv_any_neighbour(round->encoding->neighbourhood, block);
    }
}

/* These are the cores of the cells that were alive in any generation of a round, and in all. */
typedef struct viv_round_history {
    viv_core ever, always;
} viv_round_history;

/* This is the common case: B3/S23 with no wall, and no cell in state 5 or 6. */
__attribute__((noinline)) static bool viv_trace_life(const viv_round *round, const viv_tile *tile,
                                                     uint64_t *core, viv_round_history *history) {
    viv_tile_window cells;
    viv_gather(&cells, tile, VIV_ACTIVE_PLANE, round->buffer);
    const bool is_empty = viv_is_empty(cells.words, VIV_WINDOW_WORDS);
    viv_interleave_rows(cells.words, VIV_WINDOW_WORDS, false);
    viv_tile_window ever = cells;
    for (int done = 0, generations = is_empty ? 0 : round->generations; done < generations;
         done++) {
        viv_life_generation(cells.words);
#pragma GCC unroll 16
        for (int i = 0; i < VIV_WINDOW_WORDS; i++) {
            ever.words[i] |= cells.words[i];
        }
    }
    viv_take_core(cells.words, (viv_word *)core);
    viv_take_core(ever.words, (viv_word *)history->ever.rows);
    return is_empty;
}

__attribute__((noinline)) static bool
viv_trace_any_rule(const viv_round *round, const viv_tile *tile, const viv_tile_window *inside,
                   uint64_t *core, viv_round_history *history) {
    viv_word window[1 + VIV_WINDOW_WORDS + 1];
    viv_word *cells = window + 1;
    viv_boundary boundary;
    const bool has_boundary = viv_is_near_boundary(tile);
    if (has_boundary) {
        viv_load_boundary(&boundary, round, tile);
    }
    viv_load_plane(cells, tile, VIV_ACTIVE_PLANE, round->buffer);
    const bool is_empty = viv_is_empty(cells, VIV_WINDOW_WORDS);
    viv_tile_window ever;
    __builtin_memcpy(&ever, cells, sizeof ever);
    viv_tile_window always = ever;
    for (int done = 0; done < round->generations && !is_empty; done++) {
        viv_tile_window before;
        __builtin_memcpy(&before, cells, sizeof before);
        viv_step_any_window(cells, inside, round, done);
        for (int i = 0; i < VIV_WINDOW_WORDS && has_boundary; i++) {
            cells[i] = viv_obey_boundary(before.words[i], cells[i], boundary.cells[i + 1],
                                         boundary.beside[i]);
        }
#pragma GCC unroll 16
        for (int i = 0; i < VIV_WINDOW_WORDS; i++) {
            ever.words[i] |= cells[i];
            always.words[i] &= cells[i];
        }
    }
    viv_store_plane(core, tile, cells);
    viv_store_plane(history->ever.rows, tile, ever.words);
    viv_store_plane(history->always.rows, tile, always.words);
    return is_empty;
}

VIV_FN bool viv_evolve_history(const viv_round *round, const viv_tile *tile,
                               const viv_tile_window *inside, uint64_t *const *next) {
    const unsigned edited = tile->edited_planes;
    const bool is_common = round->loops[0] == NULL && !tile->shape.is_border &&
                           !viv_has_plane(edited, VIV_START_PLANE) && !viv_is_near_boundary(tile);
    viv_round_history history;
    const bool is_dead =
        is_common ? viv_trace_life(round, tile, next[VIV_ACTIVE_PLANE], &history)
                  : viv_trace_any_rule(round, tile, inside, next[VIV_ACTIVE_PLANE], &history);
    const viv_word *occupied = viv_words_of(tile, VIV_OCCUPIED_PLANE, round->buffer);
#pragma GCC unroll 12
    for (int i = 0; i < VIV_CORE_WORDS; i++) {
        ((viv_word *)next[VIV_OCCUPIED_PLANE])[i] =
            occupied[i] | ((const viv_word *)history.ever.rows)[i];
    }
    for (int plane = VIV_MARKED_PLANE; edited >> plane != 0; plane++) {
        if (viv_has_plane(edited, plane)) {
            __builtin_memcpy(next[plane], viv_tile_rows(tile, plane, round->buffer),
                             sizeof(viv_core));
        }
    }
    for (int i = 0; i < VIV_CORE_WORDS && viv_has_plane(edited, VIV_START_PLANE); i++) {
        ((viv_word *)next[VIV_START_PLANE])[i] &= ((const viv_word *)history.always.rows)[i];
    }
    return is_dead && viv_is_empty(occupied, VIV_CORE_WORDS);
}

/* Leaves the core of each filled plane in `next`, as it is after the round's generations. Returns
 * true if the tile is not needed: it holds nothing, and nothing can be born in it. */
VIV_FN bool viv_evolve_planes(const viv_round *round, const viv_tile *tile, uint64_t *const *next) {
    viv_tile_window walls;
    const viv_tile_window *inside = tile->shape.walls != 0 ? &walls : NULL;
    if (inside != NULL) {
        viv_mask_walls(&walls, tile->shape);
    }
    return round->encoding->is_history ? viv_evolve_history(round, tile, inside, next)
                                       : viv_evolve_generations(round, tile, inside, next);
}

#endif
