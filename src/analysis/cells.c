#include "analysis/cells.h"

#include "base/error.h"
#include "base/memory.h"
#include "pattern/tree.h"

#include <stdlib.h>

void viv_cells_free(viv_cells *cells) {
    free(cells->at);
    *cells = (viv_cells){0};
}

viv_status viv_cells_add(viv_cells *cells, viv_point point, viv_error *error) {
    viv_point *roomy = viv_with_room(cells->at, cells->count, &cells->capacity, sizeof *roomy);
    if (roomy == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    cells->at = roomy;
    cells->at[cells->count++] = point;
    return VIV_OK;
}

viv_status viv_cells_add_all(viv_cells *cells, const viv_cells *more, viv_point shift,
                             viv_error *error) {
    for (size_t i = 0; i < more->count; i++) {
        viv_point moved = {more->at[i].x + shift.x, more->at[i].y + shift.y};
        VIV_TRY(viv_cells_add(cells, moved, error));
    }
    return VIV_OK;
}

static int compare_points(const void *first, const void *second) {
    const viv_point *a = first;
    const viv_point *b = second;
    return viv_point_before(*b, *a) - viv_point_before(*a, *b);
}

void viv_cells_sort(viv_cells *cells) {
    if (cells->count == 0) {
        return;
    }
    qsort(cells->at, cells->count, sizeof *cells->at, compare_points);
    size_t last = 0;
    for (size_t i = 1; i < cells->count; i++) {
        if (viv_point_before(cells->at[last], cells->at[i])) {
            cells->at[++last] = cells->at[i];
        }
    }
    cells->count = last + 1;
}

static viv_status add_band(void *cells, const viv_band *band, viv_error *error) {
    for (int row = 0; row < VIV_TILE_SIDE; row++) {
        for (const viv_band_tile *tile = band->tiles; tile < band->tiles + band->count; tile++) {
            for (uint64_t bits = tile->leaf->rows[row]; bits != 0; bits &= bits - 1) {
                viv_point point = {tile->x + __builtin_ctzll(bits), band->y + row};
                VIV_TRY(viv_cells_add(cells, point, error));
            }
        }
    }
    return VIV_OK;
}

viv_status viv_cells_of_pattern(viv_cells *cells, const viv_pattern *pattern,
                                const viv_limits *limits, viv_error *error) {
    cells->count = 0;
    return viv_pattern_each_band(pattern, limits, add_band, cells, error);
}

/* The cells of one row, and among them those within a column of the one being worked out. */
typedef struct row_window {
    const viv_point *first, *past, *end;
} row_window;

static viv_status step_row(viv_cells *cells, row_window rows[3], int64_t y, viv_rule rule,
                           viv_error *error) {
    for (int64_t x = INT64_MIN + 1;;) {
        int64_t count = 0;
        int64_t next = INT64_MAX;
        for (row_window *row = rows; row < rows + 3; row++) {
            while (row->past < row->end && row->past->x <= x + 1) {
                row->past++;
            }
            while (row->first < row->past && row->first->x < x - 1) {
                row->first++;
            }
            count += row->past - row->first;
            next = row->past < row->end ? viv_min(next, row->past->x - 1) : next;
        }
        if (count == 0 && next == INT64_MAX) {
            return VIV_OK;
        }
        bool alive = false;
        for (const viv_point *cell = rows[1].first; cell < rows[1].past; cell++) {
            alive |= cell->x == x;
        }
        if (count > 0 && (alive ? rule.survival >> (count - 1) : rule.birth >> count) & 1) {
            VIV_TRY(viv_cells_add(cells, (viv_point){x, y}, error));
        }
        x = count > 0 ? x + 1 : next;
    }
}

viv_status viv_cells_step(viv_cells *cells, const viv_cells *before, viv_rule rule,
                          viv_error *error) {
    cells->count = 0;
    const viv_point *top = before->at;
    for (int64_t y = INT64_MIN; before->count > 0 && top < before->at + before->count; y++) {
        y = viv_max(y, top->y - 1);
        row_window rows[3];
        const viv_point *end = top;
        for (int i = 0; i < 3; i++) {
            rows[i].first = rows[i].past = end;
            while (end < before->at + before->count && end->y == y + i - 1) {
                end++;
            }
            rows[i].end = end;
        }
        top = rows[0].end;
        VIV_TRY(step_row(cells, rows, y, rule, error));
    }
    return VIV_OK;
}

viv_status viv_cells_union(viv_cells *cells, const viv_cells *a, const viv_cells *b,
                           viv_error *error) {
    cells->count = 0;
    for (size_t i = 0, k = 0; i < a->count || k < b->count;) {
        bool take_a = i < a->count && (k == b->count || !viv_point_before(b->at[k], a->at[i]));
        bool take_b = k < b->count && (i == a->count || !viv_point_before(a->at[i], b->at[k]));
        VIV_TRY(viv_cells_add(cells, take_a ? a->at[i] : b->at[k], error));
        i += take_a;
        k += take_b;
    }
    return VIV_OK;
}

void viv_cells_draw(viv_bitmap *bitmap, const viv_cells *cells, bool alive) {
    for (size_t i = 0; i < cells->count; i++) {
        viv_bitmap_set(bitmap, cells->at[i].x, cells->at[i].y, alive);
    }
}

viv_status viv_cells_to_bitmap(viv_bitmap *bitmap, const viv_cells *cells, viv_error *error) {
    VIV_TRY(viv_bitmap_new(bitmap, viv_cells_bounds(cells), error));
    viv_cells_draw(bitmap, cells, true);
    return VIV_OK;
}

size_t viv_cells_seek(const viv_cells *cells, viv_point point) {
    size_t low = 0;
    for (size_t high = cells->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (viv_point_before(cells->at[middle], point)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

viv_rect viv_cells_bounds(const viv_cells *cells) {
    if (cells->count == 0) {
        return (viv_rect){0};
    }
    int64_t left = INT64_MAX;
    int64_t right = INT64_MIN;
    for (size_t i = 0; i < cells->count; i++) {
        left = viv_min(left, cells->at[i].x);
        right = viv_max(right, cells->at[i].x);
    }
    int64_t top = cells->at[0].y;
    return (viv_rect){left, top, right - left + 1, cells->at[cells->count - 1].y - top + 1};
}

bool viv_cells_match(const viv_cells *a, const viv_cells *b, viv_point *shift) {
    *shift = (viv_point){0};
    if (a->count != b->count || a->count == 0) {
        return a->count == b->count;
    }
    *shift = (viv_point){b->at[0].x - a->at[0].x, b->at[0].y - a->at[0].y};
    for (size_t i = 1; i < a->count; i++) {
        if (b->at[i].x - a->at[i].x != shift->x || b->at[i].y - a->at[i].y != shift->y) {
            return false;
        }
    }
    return true;
}
