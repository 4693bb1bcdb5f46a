/* A round of some tiles. Compiled once for each instruction set.
 *
 * tile.h has the layout. Outside evolve.h a word is VIV_LANES consecutive rows. */

/* Shifts share the units here, so the fewest gates are fastest on Zen 5 too. */
#undef VIV_TUNE_ZEN5

#include "base/number.h"
#include "engine/sparse/evolve.h"

#define ALL_COLUMNS UINT64_MAX
#define WEST_COLUMNS UINT64_C(0x000000000000ff00)
#define EAST_COLUMNS UINT64_C(0x00ff000000000000)

enum {
    LEAST_PREFETCHED_TILES = 64, /* fewer stay in the first cache */
    PREFETCH_DISTANCE = 4
};

VIV_FN const viv_word *words_of(const viv_tile *tile, int side) {
    return (const viv_word *)tile->rows[side];
}

/* `count` words of a window, from word `first` of three tiles that lie side by side. */
VIV_FN void gather_rows(viv_word *to, const viv_tile *west, const viv_tile *middle,
                        const viv_tile *east, int side, int first, int count) {
#pragma GCC unroll 12
    for (int i = first; i < first + count; i++) {
        *to++ = words_of(west, side)[i] >> VIV_CORE_SIDE | words_of(middle, side)[i] |
                words_of(east, side)[i] << VIV_CORE_SIDE;
    }
}

VIV_FN void gather(viv_window *window, const viv_tile *tile, int side) {
    viv_tile *const *around = tile->neighbours;
    viv_word *core = window->words + VIV_HALO_WORDS;
    gather_rows(window->words, around[VIV_NORTH_WEST], around[VIV_NORTH], around[VIV_NORTH_EAST],
                side, VIV_CORE_WORDS - VIV_HALO_WORDS, VIV_HALO_WORDS);
    gather_rows(core, around[VIV_WEST], tile, around[VIV_EAST], side, 0, VIV_CORE_WORDS);
    gather_rows(core + VIV_CORE_WORDS, around[VIV_SOUTH_WEST], around[VIV_SOUTH],
                around[VIV_SOUTH_EAST], side, 0, VIV_HALO_WORDS);
}

VIV_FN viv_word or_words(const viv_word *words, int count) {
    viv_word any = {0};
#pragma GCC unroll 16
    for (int i = 0; i < count; i++) {
        any |= words[i];
    }
    return any;
}

/* Apart, so that each gets the registers to itself. */
__attribute__((noinline)) static void evolve_life(const viv_window *window, const viv_round *round,
                                                  viv_word *core) {
    viv_evolve(*window, round, true, core);
}

__attribute__((noinline)) static void evolve_any_rule(const viv_window *window,
                                                      const viv_round *round, viv_word *core) {
    viv_evolve(*window, round, false, core);
}

VIV_FN void evolve(const viv_window *window, const viv_round *round, viv_word *core) {
    (round->is_life ? evolve_life : evolve_any_rule)(window, round, core);
}

VIV_FN void shift_towards(const viv_window *window, int direction, viv_word *core) {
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

/* The core after the first of these drifts. */
VIV_FN void shift(const viv_window *window, uint32_t drifts, viv_word *core) {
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

/* Not inlined, or gcc works out all eight shifts ahead of the loop that calls it. */
__attribute__((noinline)) static bool has_drifted(const viv_window *window, uint32_t drift,
                                                  const viv_word *core) {
    viv_word moved[VIV_CORE_WORDS];
    shift(window, drift, moved);
    differences(core, moved, moved);
    return !viv_any(or_words(moved, VIV_CORE_WORDS), ALL_COLUMNS);
}

/* Those of `drifts` that lead from the window to the core. */
VIV_FN uint32_t confirm_drifts(const viv_window *window, uint32_t drifts, const viv_word *core) {
    uint32_t confirmed = 0;
    for (; drifts != 0; drifts &= drifts - 1) {
        confirmed |= has_drifted(window, drifts, core) * (drifts & -drifts);
    }
    return confirmed;
}

VIV_FN uint32_t edge_if(viv_word changes, uint64_t columns, int direction) {
    return (uint32_t)viv_any(changes, columns) << direction;
}

VIV_FN uint32_t report_changes(const viv_word *before, const viv_word *after) {
    viv_word changes[VIV_CORE_WORDS];
    differences(before, after, changes);
    viv_word all = or_words(changes, VIV_CORE_WORDS);
    viv_word top = or_words(changes, VIV_HALO_WORDS);
    viv_word bottom = or_words(changes + VIV_CORE_WORDS - VIV_HALO_WORDS, VIV_HALO_WORDS);
    return edge_if(top, WEST_COLUMNS, VIV_NORTH_WEST) | edge_if(top, ALL_COLUMNS, VIV_NORTH) |
           edge_if(top, EAST_COLUMNS, VIV_NORTH_EAST) | edge_if(all, WEST_COLUMNS, VIV_WEST) |
           edge_if(all, EAST_COLUMNS, VIV_EAST) | edge_if(bottom, WEST_COLUMNS, VIV_SOUTH_WEST) |
           edge_if(bottom, ALL_COLUMNS, VIV_SOUTH) | edge_if(bottom, EAST_COLUMNS, VIV_SOUTH_EAST) |
           (uint32_t)viv_any(all, ALL_COLUMNS) * VIV_CHANGED;
}

/* Writes the tile's other side, and returns its report. */
VIV_FN uint32_t next_core(const viv_round *round, viv_tile *tile, int side, uint32_t drifts) {
    viv_window window;
    viv_word *core = (viv_word *)tile->rows[!side];
    gather(&window, tile, side);
    bool vacant = !viv_any(or_words(window.words, VIV_WINDOW_WORDS), ALL_COLUMNS);
    if (drifts != 0) {
        shift(&window, drifts, core);
    } else {
        /* Only this copy needs to be in memory. */
        const viv_window start = window;
        evolve(&start, round, core);
        drifts = (tile->reports[side] & VIV_DRIFTS) | round->drift_to_try;
        drifts = confirm_drifts(&start, drifts, core);
    }
    return drifts | (uint32_t)vacant * (VIV_VACANT | VIV_DRIFTS) |
           report_changes(words_of(tile, side), core);
}

VIV_FN void prefetch(const viv_tile *tile) {
#pragma GCC unroll 16
    for (size_t offset = 0; offset < offsetof(viv_tile, x); offset += 64) {
        __builtin_prefetch((const char *)tile + offset);
    }
}

VIV_FN void advance_from(const viv_round *round, viv_tile *const *tiles, uint16_t *requests,
                         size_t count, int side) {
    for (size_t i = 0; i < count; i++) {
        viv_tile *tile = tiles[i];
        if (count >= LEAST_PREFETCHED_TILES && i + PREFETCH_DISTANCE < count) {
            prefetch(tiles[i + PREFETCH_DISTANCE]);
        }
        viv_news news = viv_tile_news(tile, side);
        uint32_t report =
            news.disturbed ? next_core(round, tile, side, news.drifts) : tile->reports[side];
        tile->reports[!side] = report;
        requests[i] = news.disturbed ? (uint16_t)(report & news.sleepers) : VIV_WANTS_SLEEP;
    }
}

/* With the side known, each row is at a fixed offset from its tile. */
static void advance(const viv_round *round, viv_tile *const *tiles, uint16_t *requests,
                    size_t count) {
    if (round->side == 0) {
        advance_from(round, tiles, requests, count, 0);
    } else {
        advance_from(round, tiles, requests, count, 1);
    }
}

static void foresee(const viv_round *round, const viv_tile *tile, uint64_t *rows) {
    viv_window window;
    gather(&window, tile, round->side);
    evolve(&window, round, (viv_word *)rows);
}

static viv_core_summary summarise(const uint64_t *rows) {
    uint64_t columns = viv_or_lanes(or_words((const viv_word *)rows, VIV_CORE_WORDS)) >> VIV_ROUND;
    if (columns == 0) {
        return (viv_core_summary){0};
    }
    viv_core_summary summary = {.left = (uint8_t)__builtin_ctzll(columns),
                                .right = (uint8_t)(63 - __builtin_clzll(columns))};
    uint64_t population = 0;
    uint64_t occupied = 0;
    for (int y = 0; y < VIV_CORE_SIDE; y++) {
        population += viv_count_bits(rows[y]);
        occupied |= (uint64_t)(rows[y] != 0) << y;
    }
    summary.population = (uint16_t)population;
    summary.top = (uint8_t)__builtin_ctzll(occupied);
    summary.bottom = (uint8_t)(63 - __builtin_clzll(occupied));
    return summary;
}

static uint32_t compare(const uint64_t *before, const uint64_t *after) {
    return report_changes((const viv_word *)before, (const viv_word *)after);
}

const viv_sparse_kernel VIV_FOR_THIS_CPU(viv_sparse_kernel) = {advance, foresee, summarise,
                                                               compare};
