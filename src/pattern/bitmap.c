#include "base/error.h"
#include "base/number.h"
#include "pattern/bits.h"

#include <stdlib.h>
#include <string.h>

bool viv_rect_is_empty(viv_rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

bool viv_rect_contains(viv_rect outer, viv_rect inner) {
    return viv_rect_is_empty(inner) ||
           (inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
            inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height);
}

viv_rect viv_rect_intersect(viv_rect a, viv_rect b) {
    int64_t x = viv_max(a.x, b.x);
    int64_t y = viv_max(a.y, b.y);
    viv_rect common = {x, y, viv_min(a.x + a.width, b.x + b.width) - x,
                       viv_min(a.y + a.height, b.y + b.height) - y};
    return viv_rect_is_empty(common) ? (viv_rect){0} : common;
}

viv_rect viv_rect_join(viv_rect a, viv_rect b) {
    if (viv_rect_is_empty(a) || viv_rect_is_empty(b)) {
        return viv_rect_is_empty(a) ? b : a;
    }
    int64_t x = viv_min(a.x, b.x);
    int64_t y = viv_min(a.y, b.y);
    return (viv_rect){x, y, viv_max(a.x + a.width, b.x + b.width) - x,
                      viv_max(a.y + a.height, b.y + b.height) - y};
}

static bool span_is_valid(int64_t start, int64_t length) {
    return start >= -VIV_MAX_COORDINATE && start <= VIV_MAX_COORDINATE && length >= 0 &&
           length - 1 <= VIV_MAX_COORDINATE - start;
}

viv_status viv_check_rect(viv_rect rect, viv_error *error) {
    if (rect.width < 0 || rect.height < 0) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "a rectangle cannot have a negative size");
    }
    if (!span_is_valid(rect.x, rect.width) || !span_is_valid(rect.y, rect.height)) {
        return VIV_FAIL_OFF_THE_PLANE(error);
    }
    return VIV_OK;
}

viv_status viv_bitmap_new(viv_bitmap *bitmap, viv_rect area, viv_error *error) {
    VIV_TRY(viv_check_rect(area, error));
    size_t stride = (size_t)viv_divide_up(area.width, 64);
    uint64_t *words = calloc((size_t)viv_max(area.height, 1), (stride + !stride) * sizeof *words);
    if (words == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *bitmap = (viv_bitmap){area, stride, words};
    return VIV_OK;
}

void viv_bitmap_free(viv_bitmap *bitmap) {
    free(bitmap->words);
    *bitmap = (viv_bitmap){0};
}

void viv_bitmap_clear(viv_bitmap *bitmap) {
    size_t bytes = (size_t)viv_divide_up(bitmap->area.width, 64) * sizeof(uint64_t);
    for (int64_t row = 0; row < bitmap->area.height && bytes > 0; row++) {
        memset(viv_bitmap_row(bitmap, bitmap->area.y + row), 0, bytes);
    }
}

static bool covers(viv_rect area, int64_t x, int64_t y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

bool viv_bitmap_get(const viv_bitmap *bitmap, int64_t x, int64_t y) {
    if (!covers(bitmap->area, x, y)) {
        return false;
    }
    int64_t column = x - bitmap->area.x;
    return viv_bitmap_row(bitmap, y)[column / 64] >> (column % 64) & 1;
}

void viv_bitmap_set(viv_bitmap *bitmap, int64_t x, int64_t y, bool alive) {
    if (covers(bitmap->area, x, y)) {
        int64_t column = x - bitmap->area.x;
        uint64_t *word = &viv_bitmap_row(bitmap, y)[column / 64];
        uint64_t bit = UINT64_C(1) << (column % 64);
        *word = alive ? *word | bit : *word & ~bit;
    }
}

void viv_bitmap_blit_part(viv_bitmap *target, const viv_bitmap *source, viv_rect part,
                          viv_blit_mode mode) {
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        viv_bits_copy(viv_bitmap_row(target, y), part.x - target->area.x, viv_bitmap_row(source, y),
                      part.x - source->area.x, part.width, mode);
    }
}

void viv_bitmap_blit(viv_bitmap *target, const viv_bitmap *source, viv_blit_mode mode) {
    viv_bitmap_blit_part(target, source, viv_rect_intersect(target->area, source->area), mode);
}

uint64_t viv_bitmap_population(const viv_bitmap *bitmap) {
    viv_rect area = bitmap->area;
    uint64_t population = 0;
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        const uint64_t *row = viv_bitmap_row(bitmap, y);
        for (int64_t column = 0; column < area.width; column += 64) {
            population += viv_count_bits(row[column / 64] & viv_low_bits(area.width - column));
        }
    }
    return population;
}

viv_rect viv_bitmap_bounds(const viv_bitmap *bitmap) {
    viv_rect area = bitmap->area;
    viv_rect bounds = {0};
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        int64_t first = 0;
        int64_t last = 0;
        if (viv_bits_extent(viv_bitmap_row(bitmap, y), area.width, &first, &last)) {
            bounds = viv_rect_join(bounds, (viv_rect){area.x + first, y, last - first + 1, 1});
        }
    }
    return bounds;
}
