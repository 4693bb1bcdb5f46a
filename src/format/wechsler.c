/* Cells are cut into strips of five rows, with 'z' between strips. Each column of a strip is one
 * digit of base 32, with its top cell as the lowest bit. Runs of blank columns are abbreviated, and
 * are left out at the end of a strip. */
#include "base/error.h"
#include "base/number.h"
#include "format/apgcode.h"
#include "pattern/isometry.h"

#include <stdlib.h>
#include <string.h>

typedef struct shape {
    const viv_bitmap *cells;
    viv_rect bounds;
} shape;

static char *put_gap(char *text, int64_t columns) {
    while (columns >= VIV_WECHSLER_SHORTEST_Y) {
        int64_t taken = viv_min(columns, VIV_WECHSLER_LONGEST_Y);
        *text++ = 'y';
        *text++ = VIV_WECHSLER_DIGITS[taken - VIV_WECHSLER_SHORTEST_Y];
        columns -= taken;
    }
    if (columns > 0) {
        *text++ = "0wx"[columns - 1];
    }
    return text;
}

static void spell(const shape *object, int orientation, char *text) {
    int64_t width = orientation & VIV_SWAP_XY ? object->bounds.height : object->bounds.width;
    int64_t height = orientation & VIV_SWAP_XY ? object->bounds.width : object->bounds.height;
    /* This takes a column and row of the code to its cell. */
    viv_isometry to_cell = viv_isometry_onto(
        (viv_rect){0, 0, width, height}, (viv_symmetry)orientation, viv_corner_of(object->bounds));
    for (int64_t top = 0; top < height; top += VIV_WECHSLER_ROWS) {
        if (top > 0) {
            *text++ = 'z';
        }
        int64_t gap = 0;
        for (int64_t column = 0; column < width; column++) {
            unsigned digit = 0;
            for (int64_t row = viv_min(top + VIV_WECHSLER_ROWS, height) - 1; row >= top; row--) {
                viv_point cell = viv_isometry_apply(to_cell, (viv_point){column, row});
                int64_t x = cell.x - object->cells->area.x;
                digit =
                    digit << 1 | (viv_bitmap_row(object->cells, cell.y)[x >> 6] >> (x & 63) & 1);
            }
            if (digit != 0) {
                text = put_gap(text, gap);
                *text++ = VIV_WECHSLER_DIGITS[digit];
            }
            gap = digit != 0 ? 0 : gap + 1;
        }
    }
    memcpy(text, height == 0 ? "0" : "", height == 0 ? 2 : 1);
}

static bool beats(const char *text, const char *best) {
    return best == NULL || strlen(text) < strlen(best) ||
           (strlen(text) == strlen(best) && strcmp(text, best) < 0);
}

viv_status viv_wechsler_offer(const viv_bitmap *cells, unsigned symmetries, char **best,
                              viv_error *error) {
    shape object = {cells, viv_bitmap_bounds(cells)};
    /* This is enough room for the text in any orientation. */
    size_t size = (size_t)((object.bounds.width + VIV_WECHSLER_ROWS) *
                           (object.bounds.height + VIV_WECHSLER_ROWS) / VIV_WECHSLER_ROWS);
    char *trial = malloc(2 * size);
    if (trial == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    const char *winner = *best;
    for (unsigned left = symmetries; left != 0; left &= left - 1) {
        char *text = winner == trial ? trial + size : trial;
        spell(&object, __builtin_ctz(left), text);
        winner = beats(text, winner) ? text : winner;
    }
    if (winner == *best) {
        free(trial);
        return VIV_OK;
    }
    memmove(trial, winner, strlen(winner) + 1);
    free(*best);
    *best = trial;
    return VIV_OK;
}

viv_status viv_wechsler_text(const viv_bitmap *cells, char **text, viv_error *error) {
    *text = NULL;
    return viv_wechsler_offer(cells, 1U << VIV_IDENTITY, text, error);
}

viv_status viv_wechsler_canonical(const viv_bitmap *cells, char **best, viv_error *error) {
    return viv_wechsler_offer(cells, (1U << VIV_SYMMETRY_COUNT) - 1, best, error);
}
