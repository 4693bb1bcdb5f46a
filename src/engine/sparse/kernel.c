/* A round of some tiles. Compiled once for each instruction set.
 *
 * tile.h has the layout. Outside evolve.h a word is VIV_LANES consecutive rows. */

/* Shifts compete with gates here, so the circuit with the fewest gates is fastest on Zen 5 too. */
#undef VIV_TUNE_ZEN5

#include "engine/sparse/busy_rows.h"
#include "engine/sparse/planes.h"

#define ALL_COLUMNS UINT64_MAX

enum {
    LEAST_PREFETCHED_TILES = 64, /* fewer stay in the first cache */
    PREFETCH_DISTANCE = 4
};

/* These are compiled apart, so that each gets all of the registers. */
__attribute__((noinline)) static void evolve_life(const viv_tile_window *window,
                                                  const viv_round *round, viv_word *core) {
    viv_tile_window cells = *window;
    viv_evolve(cells.words, NULL, round, NULL, core);
}

__attribute__((noinline)) static void evolve_life_at_walls(const viv_tile_window *window,
                                                           const viv_tile_window *inside,
                                                           const viv_round *round, viv_word *core) {
    viv_tile_window cells = *window;
    viv_evolve(cells.words, inside, round, NULL, core);
}

__attribute__((noinline)) static void evolve_any_rule(const viv_tile_window *window,
                                                      const viv_tile_window *inside,
                                                      const viv_round *round, viv_word *core) {
    viv_word scratch[VIV_SCRATCH_WORDS];
    /* With eight rows in a word, a band saves less than it costs to cut out. */
    if (VIV_LANES < 8 && inside == NULL && round->generations == VIV_ROUND) {
        viv_evolve_busy_rows(window, round, scratch, core);
        return;
    }
    viv_word cells[1 + VIV_WINDOW_WORDS + 1];
    __builtin_memcpy(cells + 1, window, sizeof *window);
    viv_evolve(cells + 1, inside, round, scratch, core);
}

VIV_FN void evolve(const viv_tile_window *window, const viv_tile_window *inside,
                   const viv_round *round, viv_word *core) {
    if (round->loops[0] != NULL) {
        evolve_any_rule(window, inside, round, core);
    } else if (inside != NULL) {
        evolve_life_at_walls(window, inside, round, core);
    } else {
        evolve_life(window, round, core);
    }
}

/* Leaves a border tile's core in `rows`, and returns whether its window was empty. */
static bool evolve_border(const viv_round *round, const viv_tile *tile, uint64_t *rows) {
    viv_tile_window window;
    viv_tile_window inside;
    viv_gather_border(&window, tile, 0, round->buffer);
    if (tile->shape.walls != 0) {
        viv_mask_walls(&inside, tile->shape);
    }
    evolve(&window, tile->shape.walls != 0 ? &inside : NULL, round, (viv_word *)rows);
    viv_trim_core(rows, tile->shape);
    return !viv_any(viv_or_words(window.words, VIV_WINDOW_WORDS), ALL_COLUMNS);
}

VIV_FN void shift_towards(const viv_tile_window *window, int direction, viv_word *core) {
    int x = viv_drift_x(direction);
    int y = viv_drift_y(direction);
#pragma GCC unroll 12
    for (int i = 0; i < VIV_CORE_WORDS; i++) {
        viv_word rows = viv_lanes_from(window->words, VIV_ROUND + i * VIV_LANES - y);
        core[i] = (x > 0 ? rows << x : rows >> -x) & VIV_CORE_COLUMNS;
    }
}

#define SHIFT_CASE(direction)                                                                      \
    case direction:                                                                                \
        shift_towards(window, direction, core);                                                    \
        break;

/* Gives the core as the first of these drifts would leave it. */
VIV_FN void shift(const viv_tile_window *window, uint32_t drifts, viv_word *core) {
    switch (viv_first_drift(drifts)) {
        SHIFT_CASE(VIV_NORTH_WEST)
        SHIFT_CASE(VIV_NORTH)
        SHIFT_CASE(VIV_NORTH_EAST)
        SHIFT_CASE(VIV_WEST)
        SHIFT_CASE(VIV_EAST)
        SHIFT_CASE(VIV_SOUTH_WEST)
        SHIFT_CASE(VIV_SOUTH)
        SHIFT_CASE(VIV_SOUTH_EAST)
    default:
        __builtin_unreachable();
    }
}

VIV_FN void differences(const viv_word *before, const viv_word *after, viv_word *changes) {
#pragma GCC unroll 12
    for (int i = 0; i < VIV_CORE_WORDS; i++) {
        changes[i] = before[i] ^ after[i];
    }
}

/* If this were inlined, gcc would work out all eight shifts ahead of the loop that calls it. */
__attribute__((noinline)) static bool has_drifted(const viv_tile_window *window, uint32_t drift,
                                                  const viv_word *core) {
    viv_word moved[VIV_CORE_WORDS];
    shift(window, drift, moved);
    differences(core, moved, moved);
    return viv_is_empty(moved, VIV_CORE_WORDS);
}

/* Gives those of `drifts` that lead from the window to the core. */
VIV_FN uint32_t confirm_drifts(const viv_tile_window *window, uint32_t drifts,
                               const viv_word *core) {
    uint32_t confirmed = 0;
    for (; drifts != 0; drifts &= drifts - 1) {
        confirmed |= has_drifted(window, drifts, core) * (drifts & -drifts);
    }
    return confirmed;
}

VIV_FN uint32_t edge_if(viv_word changes, uint64_t columns, int direction) {
    return (uint32_t)viv_any(changes, columns) << direction;
}

VIV_FN uint32_t report_edges(const viv_word *changes, viv_word bottom, int width) {
    const uint64_t west = VIV_WEST_COLUMNS;
    const uint64_t east = VIV_WEST_COLUMNS >> VIV_ROUND << width;
    viv_word all = viv_or_words(changes, VIV_CORE_WORDS);
    viv_word top = viv_or_words(changes, VIV_HALO_WORDS);
    return edge_if(top, west, VIV_NORTH_WEST) | edge_if(top, ALL_COLUMNS, VIV_NORTH) |
           edge_if(top, east, VIV_NORTH_EAST) | edge_if(all, west, VIV_WEST) |
           edge_if(all, east, VIV_EAST) | edge_if(bottom, west, VIV_SOUTH_WEST) |
           edge_if(bottom, ALL_COLUMNS, VIV_SOUTH) | edge_if(bottom, east, VIV_SOUTH_EAST) |
           (uint32_t)viv_any(all, ALL_COLUMNS) * VIV_CHANGED;
}

VIV_FN uint32_t report_changes(const viv_word *before, const viv_word *after) {
    viv_word changes[VIV_CORE_WORDS];
    differences(before, after, changes);
    viv_word bottom = viv_or_words(changes + VIV_CORE_WORDS - VIV_HALO_WORDS, VIV_HALO_WORDS);
    return report_edges(changes, bottom, VIV_CORE_SIDE);
}

static uint32_t compare(viv_tile_shape shape, const uint64_t *before, const uint64_t *after) {
    viv_word changes[VIV_CORE_WORDS];
    differences((const viv_word *)before, (const viv_word *)after, changes);
    uint64_t bottom = 0;
    for (int64_t y = viv_max(shape.height - VIV_ROUND, 0); y < shape.height; y++) {
        bottom |= before[y] ^ after[y];
    }
    return report_edges(changes, viv_broadcast(bottom), shape.width) & ~(uint32_t)shape.walls;
}

__attribute__((noinline)) static uint32_t next_border_core(const viv_round *round, viv_tile *tile) {
    uint64_t *core = tile->rows[!round->buffer];
    uint32_t empty = evolve_border(round, tile, core);
    return empty * (VIV_WINDOW_EMPTY | VIV_DRIFTS) |
           compare(tile->shape, tile->rows[round->buffer], core);
}

/* Writes the tile's other buffer, and returns its report. */
VIV_FN uint32_t next_core(const viv_round *round, viv_tile *tile, int buffer, uint32_t drifts) {
    if (tile->shape.is_border) {
        return next_border_core(round, tile);
    }
    viv_tile_window window;
    viv_word *core = (viv_word *)tile->rows[!buffer];
    viv_gather(&window, tile, 0, buffer);
    bool empty = !viv_any(viv_or_words(window.words, VIV_WINDOW_WORDS), ALL_COLUMNS);
    if (drifts != 0) {
        shift(&window, drifts, core);
    } else {
        /* Only this copy needs to be in memory. */
        const viv_tile_window start = window;
        evolve(&start, NULL, round, core);
        drifts = (tile->reports[buffer] & VIV_DRIFTS) | round->drift_to_try;
        drifts = confirm_drifts(&start, drifts, core);
    }
    return drifts | (uint32_t)empty * (VIV_WINDOW_EMPTY | VIV_DRIFTS) |
           report_changes(viv_words_of(tile, 0, buffer), core);
}

/* Under History the live cells and their trail can drift together, away from all other marks. */
VIV_FN bool may_drift_with_trail(const viv_round *round, const viv_tile *tile) {
    return round->encoding->is_history && !tile->shape.is_border &&
           tile->edited_planes >> VIV_MARKED_PLANE == 0;
}

/* Writes the tile's other buffers, and returns whether it is not needed. */
VIV_FN bool shift_with_trail(const viv_tile *tile, int buffer, uint32_t drifts,
                             uint64_t *const *next) {
    viv_tile_window window;
    for (int plane = VIV_OCCUPIED_PLANE; plane >= VIV_ACTIVE_PLANE; plane--) {
        viv_gather(&window, tile, plane, buffer);
        shift(&window, drifts, (viv_word *)next[plane]);
    }
    return viv_is_empty(window.words, VIV_WINDOW_WORDS) &&
           viv_is_empty((const viv_word *)next[VIV_OCCUPIED_PLANE], VIV_CORE_WORDS);
}

VIV_FN uint32_t confirm_with_trail(const viv_tile *tile, int buffer, uint32_t drifts,
                                   uint64_t *const *next) {
    for (int plane = VIV_ACTIVE_PLANE; plane <= VIV_OCCUPIED_PLANE && drifts != 0; plane++) {
        viv_tile_window window;
        viv_gather(&window, tile, plane, buffer);
        drifts = confirm_drifts(&window, drifts, (const viv_word *)next[plane]);
    }
    return drifts;
}

/* This is next_core for Generations and History. */
VIV_FN uint32_t next_planes(const viv_round *round, viv_tile *tile, int buffer, uint32_t drifts) {
    uint64_t *next[VIV_MOST_ENGINE_PLANES] = {tile->rows[!buffer],
                                              viv_tile_rows(tile, VIV_OCCUPIED_PLANE, !buffer)};
    for (int plane = VIV_OCCUPIED_PLANE + 1; plane < round->encoding->planes; plane++) {
        next[plane] = viv_tile_rows(tile, plane, !buffer);
    }
    const uint32_t last = tile->reports[buffer];
    const bool may_drift = may_drift_with_trail(round, tile);
    /* An empty tile's drifts are only those of the live cells, since a trail may end beside it. */
    const bool shifts = may_drift && drifts != 0 && (last & VIV_WINDOW_EMPTY) == 0;
    const bool is_empty = shifts ? shift_with_trail(tile, buffer, drifts, next)
                                 : viv_evolve_planes(round, tile, next);
    uint32_t report =
        is_empty ? VIV_WINDOW_EMPTY | (may_drift ? VIV_DRIFTS : 0)
        : shifts ? drifts
        : may_drift
            ? confirm_with_trail(tile, buffer, (last & VIV_DRIFTS) | round->drift_to_try, next)
            : 0;
    for (unsigned left = viv_filled_planes(round, tile); left != 0; left &= left - 1) {
        const int plane = __builtin_ctz(left);
        const uint64_t *before = viv_tile_rows(tile, plane, buffer);
        report |= tile->shape.is_border
                      ? compare(tile->shape, before, next[plane])
                      : report_changes((const viv_word *)before, (const viv_word *)next[plane]);
    }
    return report;
}

VIV_FN void prefetch(const viv_tile *tile) {
#pragma GCC unroll 16
    for (size_t offset = 0; offset < offsetof(viv_tile, x); offset += 64) {
        __builtin_prefetch((const char *)tile + offset);
    }
}

/* A tile reads one buffer of each plane, and writes the other. */
VIV_FN void prefetch_more_planes(const viv_round *round, const viv_tile *tile) {
    const int cores = 2 * (viv_count_stepped(round->encoding) - 1);
    for (int i = 0; i < cores; i++) {
#pragma GCC unroll 6
        for (size_t offset = 0; offset < sizeof(viv_core); offset += 64) {
            __builtin_prefetch((const char *)&tile->more_planes[i] + offset);
        }
    }
}

VIV_FN void advance_from(const viv_round *round, viv_tile *const *tiles, uint16_t *requests,
                         size_t count, int buffer, bool has_planes) {
    for (size_t i = 0; i < count; i++) {
        viv_tile *tile = tiles[i];
        if (count >= LEAST_PREFETCHED_TILES && i + PREFETCH_DISTANCE < count) {
            prefetch(tiles[i + PREFETCH_DISTANCE]);
            if (has_planes) {
                prefetch_more_planes(round, tiles[i + PREFETCH_DISTANCE / 2]);
            }
        }
        viv_joined_reports around = viv_join_reports(tile, buffer);
        uint32_t report = !around.window_changed ? tile->reports[buffer]
                          : has_planes           ? next_planes(round, tile, buffer, around.drifts)
                                                 : next_core(round, tile, buffer, around.drifts);
        tile->reports[!buffer] = report;
        uint32_t request = (report & around.sleepers) | (around.drifts == 0 ? VIV_RAN_CIRCUIT : 0);
        requests[i] = around.window_changed ? (uint16_t)request : VIV_WANTS_SLEEP;
    }
}

/* With the buffer known, each row is at a fixed offset from its tile. */
static void advance(const viv_round *round, viv_tile *const *tiles, uint16_t *requests,
                    size_t count) {
    if (round->buffer == 0) {
        advance_from(round, tiles, requests, count, 0, false);
    } else {
        advance_from(round, tiles, requests, count, 1, false);
    }
}

static void step_copy(const viv_round *round, const viv_tile *tile, uint64_t *rows) {
    if (tile->shape.is_border) {
        evolve_border(round, tile, rows);
        return;
    }
    viv_tile_window window;
    viv_gather(&window, tile, 0, round->buffer);
    evolve(&window, NULL, round, (viv_word *)rows);
}

static void step_only_plane(const viv_round *round, const viv_tile *tile, viv_core *cores) {
    step_copy(round, tile, cores->rows);
}

static void advance_planes(const viv_round *round, viv_tile *const *tiles, uint16_t *requests,
                           size_t count) {
    advance_from(round, tiles, requests, count, round->buffer, true);
}

static void step_planes(const viv_round *round, const viv_tile *tile, viv_core *cores) {
    uint64_t *next[VIV_MOST_ENGINE_PLANES];
    for (int plane = 0; plane < VIV_MOST_ENGINE_PLANES; plane++) {
        next[plane] = cores[plane].rows;
    }
    viv_evolve_planes(round, tile, next);
}

static void step_live_plane(const viv_round *round, const viv_tile *tile, uint64_t *rows) {
    viv_core cores[VIV_MOST_ENGINE_PLANES];
    step_planes(round, tile, cores);
    __builtin_memcpy(rows, &cores[round->encoding->live], sizeof *cores);
}

static viv_core_summary summarise(const uint64_t *rows) {
    uint64_t columns =
        viv_or_lanes(viv_or_words((const viv_word *)rows, VIV_CORE_WORDS)) >> VIV_ROUND;
    if (columns == 0) {
        return (viv_core_summary){0};
    }
    viv_core_summary summary = {.left = (uint8_t)__builtin_ctzll(columns),
                                .right = (uint8_t)(63 - __builtin_clzll(columns))};
    uint64_t population = 0;
    uint64_t occupied = 0;
#pragma GCC unroll 48
    for (int y = VIV_CORE_SIDE - 1; y >= 0; y--) {
        population += viv_count_bits(rows[y]);
        occupied += occupied + (rows[y] != 0);
    }
    summary.population = (uint16_t)population;
    summary.top = (uint8_t)__builtin_ctzll(occupied);
    summary.bottom = (uint8_t)(63 - __builtin_clzll(occupied));
    return summary;
}

const viv_sparse_kernel VIV_FOR_THIS_CPU(viv_sparse_kernel) = {advance, step_copy, step_only_plane,
                                                               summarise, compare};
const viv_sparse_kernel VIV_FOR_THIS_CPU(viv_sparse_planes_kernel) = {
    advance_planes, step_live_plane, step_planes, summarise, compare};
