/* A round of some tiles. Compiled once for each instruction set.
 *
 * tile.h has the layout. Outside evolve.h a word is VIV_LANES consecutive rows. */
#include "base/number.h"
#include "engine/sparse/evolve.h"

#include <string.h>

#define WEST_COLUMNS UINT64_C(0x000000000000ff00)
#define EAST_COLUMNS UINT64_C(0x00ff000000000000)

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
    int x = viv_direction_x(direction);
    int y = viv_direction_y(direction);
    int cells = x != 0 && y != 0 ? VIV_ROUND / 4 : VIV_ROUND / 2;
#pragma GCC unroll 12
    for (int i = 0; i < VIV_CORE_WORDS; i++) {
        viv_word rows = viv_lanes_from(window->words, VIV_ROUND + i * VIV_LANES - y * cells);
        core[i] = (x > 0 ? rows << cells : rows >> -x * cells) & VIV_CORE_COLUMNS;
    }
}

#define SHIFT_CASE(direction)                                                                      \
    case direction:                                                                                \
        shift_towards(window, direction, core);                                                    \
        break;

/* The core after the first of these drifts. */
VIV_FN void shift(const viv_window *window, uint32_t drifts, viv_word *core) {
    switch (__builtin_ctz(drifts / VIV_FIRST_DRIFT)) {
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

/* Those of `drifts` that lead from the window to the core. */
VIV_FN uint32_t confirm_drifts(const viv_window *window, uint32_t drifts, const viv_word *core) {
    uint32_t confirmed = 0;
    for (; drifts != 0; drifts &= drifts - 1) {
        viv_word moved[VIV_CORE_WORDS];
        shift(window, drifts, moved);
        differences(core, moved, moved);
        confirmed |= viv_or_lanes(or_words(moved, VIV_CORE_WORDS)) == 0 ? drifts & -drifts : 0;
    }
    return confirmed;
}

VIV_FN uint32_t edge_if(uint64_t cells, int direction) {
    return (uint32_t)(cells != 0) << direction;
}

VIV_FN uint32_t report_changes(const viv_word *before, const viv_word *after) {
    viv_word changes[VIV_CORE_WORDS];
    differences(before, after, changes);
    uint64_t all = viv_or_lanes(or_words(changes, VIV_CORE_WORDS));
    uint64_t top = viv_or_lanes(or_words(changes, VIV_HALO_WORDS));
    uint64_t bottom =
        viv_or_lanes(or_words(changes + VIV_CORE_WORDS - VIV_HALO_WORDS, VIV_HALO_WORDS));
    return edge_if(top & WEST_COLUMNS, VIV_NORTH_WEST) | edge_if(top, VIV_NORTH) |
           edge_if(top & EAST_COLUMNS, VIV_NORTH_EAST) | edge_if(all & WEST_COLUMNS, VIV_WEST) |
           edge_if(all & EAST_COLUMNS, VIV_EAST) | edge_if(bottom & WEST_COLUMNS, VIV_SOUTH_WEST) |
           edge_if(bottom, VIV_SOUTH) | edge_if(bottom & EAST_COLUMNS, VIV_SOUTH_EAST) |
           (uint32_t)(all != 0) * VIV_CHANGED;
}

/* Returns the tile's request. */
VIV_FN uint32_t advance_tile(const viv_round *round, viv_tile *tile, int side) {
    viv_news news = viv_tile_news(tile, side);
    uint32_t report = tile->reports[side];
    if (!news.disturbed) {
        tile->reports[!side] = report;
        return VIV_WANTS_SLEEP;
    }
    viv_window window;
    viv_word *core = (viv_word *)tile->rows[!side];
    gather(&window, tile, side);
    if (viv_or_lanes(or_words(window.words, VIV_WINDOW_WORDS)) == 0) {
        memset(core, 0, sizeof tile->rows[0]);
        tile->reports[!side] = VIV_VACANT | VIV_DRIFTS;
        return 0;
    }
    if (news.drifts != 0) {
        shift(&window, news.drifts, core);
        report = news.drifts;
    } else {
        evolve(&window, round, core);
        report = confirm_drifts(&window, (report & VIV_DRIFTS) | round->drift_to_try, core);
    }
    report |= report_changes(words_of(tile, side), core);
    tile->reports[!side] = report;
    return report & news.sleepers;
}

static void advance(const viv_round *round, viv_tile *const *tiles, uint16_t *requests,
                    size_t count) {
    const int side = round->side;
    for (size_t i = 0; i < count; i++) {
        requests[i] = (uint16_t)advance_tile(round, tiles[i], side);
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
                                .right = (uint8_t)(63 - __builtin_clzll(columns)),
                                .bottom = VIV_CORE_SIDE - 1};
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
