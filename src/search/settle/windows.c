#include "search/settle/windows.h"

#include <string.h>

static int last_line(viv_u128 lines) {
    uint64_t high = (uint64_t)(lines >> 64);
    return 127 - __builtin_clzll(high != 0 ? high : (uint64_t)lines) - 64 * (high == 0);
}

viv_rect viv_windows_used(const viv_windows *field) {
    viv_lines used = field->used;
    if (used.rows == 0) {
        return (viv_rect){0};
    }
    int64_t left = viv_first_line(used.columns);
    int64_t top = viv_first_line(used.rows);
    return (viv_rect){VIV_BLOCK * left, VIV_BLOCK * top,
                      VIV_BLOCK * (last_line(used.columns) - left + 1),
                      VIV_BLOCK * (last_line(used.rows) - top + 1)};
}

void viv_windows_clear(viv_windows *field, bool has_cells) {
    if (has_cells) {
        memset(field->cells.words, 0, sizeof field->cells.words);
    }
    if (field->awake_lines.rows != 0) {
        memset(field->awake, 0, sizeof field->awake);
    }
    field->awake_lines = field->used = (viv_lines){0};
}

uint64_t viv_windows_signature(const viv_windows *field) {
    uint64_t hash = 0;
    for (size_t i = 0; i < field->window_count; i++) {
        const viv_field_window *window = &field->windows[i];
        hash = 5 * hash + (uint64_t)(window->row * VIV_FIELD_BLOCKS + window->column);
        for (int row = 1; row <= VIV_CORE_BLOCKS; row++) {
            hash = 3 * hash + window->changes[row];
        }
    }
    return hash;
}

/* The lines of blocks that hold these cells, and one more on each side. */
static viv_u128 lines_around(int64_t first, int64_t count) {
    int64_t lines = (first + count - 1) / VIV_BLOCK - first / VIV_BLOCK + 3;
    return (viv_u128)viv_low_bits(lines) << (first / VIV_BLOCK - 1);
}

void viv_windows_wake(viv_windows *field, viv_rect cells) {
    viv_lines lines = {lines_around(cells.y, cells.height), lines_around(cells.x, cells.width)};
    for (viv_u128 rows = lines.rows; rows != 0; rows &= rows - 1) {
        field->awake[viv_first_line(rows)] |= lines.columns;
    }
    field->awake_lines.rows |= lines.rows;
    field->awake_lines.columns |= lines.columns;
    field->used.rows |= lines.rows;
    field->used.columns |= lines.columns;
}
