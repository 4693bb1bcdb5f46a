#include "pattern/isometry.h"

#include "base/number.h"

const char *viv_symmetry_name(viv_symmetry symmetry) {
    static const char *const names[VIV_SYMMETRY_COUNT] = {
        "id", "flip_x", "flip_y", "rot180", "swap_xy", "rot90", "rot270", "swap_xy_flip"};
    return (unsigned)symmetry < VIV_SYMMETRY_COUNT ? names[symmetry] : NULL;
}

viv_isometry viv_isometry_then(viv_isometry first, viv_isometry second) {
    unsigned symmetry = first.symmetry;
    bool flips_one_axis = !(symmetry & VIV_FLIP_X) != !(symmetry & VIV_FLIP_Y);
    if (second.symmetry & VIV_SWAP_XY && flips_one_axis) {
        symmetry ^= VIV_ROTATE_180;
    }
    return (viv_isometry){(viv_symmetry)(symmetry ^ second.symmetry),
                          viv_isometry_apply(second, first.shift)};
}

viv_isometry viv_isometry_inverse(viv_isometry map) {
    viv_isometry back = {map.symmetry == VIV_ROTATE_90    ? VIV_ROTATE_270
                         : map.symmetry == VIV_ROTATE_270 ? VIV_ROTATE_90
                                                          : map.symmetry};
    back.shift = viv_point_negate(viv_isometry_apply(back, map.shift));
    return back;
}

viv_rect viv_isometry_area(viv_isometry map, viv_rect area) {
    viv_point a = viv_isometry_apply(map, viv_corner_of(area));
    viv_point b =
        viv_isometry_apply(map, (viv_point){area.x + area.width - 1, area.y + area.height - 1});
    return viv_rect_join((viv_rect){a.x, a.y, 1, 1}, (viv_rect){b.x, b.y, 1, 1});
}

viv_isometry viv_isometry_onto(viv_rect area, viv_symmetry symmetry, viv_point corner) {
    viv_rect turned = viv_isometry_area((viv_isometry){.symmetry = symmetry}, area);
    return (viv_isometry){symmetry, viv_point_subtract(corner, viv_corner_of(turned))};
}

viv_point viv_doubled_shift(viv_symmetry symmetry, viv_point centre) {
    return viv_point_subtract(centre,
                              viv_isometry_apply((viv_isometry){.symmetry = symmetry}, centre));
}

bool viv_is_centre_for(viv_symmetry symmetry, viv_point centre) {
    viv_point shift = viv_doubled_shift(symmetry, centre);
    return shift.x % 2 == 0 && shift.y % 2 == 0;
}

viv_isometry viv_isometry_about(viv_symmetry symmetry, viv_point centre) {
    viv_point shift = viv_doubled_shift(symmetry, centre);
    return (viv_isometry){symmetry, {shift.x / 2, shift.y / 2}};
}

/* This is a run of up to 64 cells in each of some rows of a bitmap. */
typedef struct word_column {
    const uint64_t *words;
    int64_t step, shift;
    bool spills; /* into the next word */
    uint64_t mask;
} word_column;

/* The rows of `area` are taken from the bottom up if `upwards`. */
static word_column column_of(const viv_bitmap *bitmap, viv_rect area, bool upwards) {
    int64_t x = area.x - bitmap->area.x;
    return (word_column){viv_bitmap_row(bitmap, area.y + (upwards ? area.height - 1 : 0)) +
                             (x >> 6),
                         (upwards ? -1 : 1) * (int64_t)bitmap->stride, x & 63,
                         (x & 63) + area.width > 64, viv_low_bits(area.width)};
}

static inline uint64_t run_in(word_column column, int64_t row) {
    const uint64_t *words = column.words + row * column.step;
    return (words[0] >> column.shift | (column.spills ? words[1] << (64 - column.shift) : 0)) &
           column.mask;
}

/* The part lies in one word of each row. If the map swaps x and y, it has up to 64 rows. */
static uint64_t add_mapped_words(viv_bitmap *target, viv_rect part, const viv_bitmap *source,
                                 viv_isometry map) {
    const word_column from =
        column_of(source, viv_isometry_area(map, part), map.symmetry & VIV_FLIP_Y);
    const bool flips = map.symmetry & VIV_FLIP_X;
    const size_t stride = target->stride;
    const int64_t shift = (part.x - target->area.x) & 63;
    uint64_t *to = viv_bitmap_row(target, part.y) + ((part.x - target->area.x) >> 6);
    uint64_t any = 0;
    if (map.symmetry & VIV_SWAP_XY) {
        uint64_t square[64] = {0};
        for (int64_t i = 0; i < part.width; i++) {
            square[shift + i] = run_in(from, i);
            any |= square[shift + i];
        }
        viv_transpose_bits(square);
        for (int64_t i = 0; i < part.height; i++, to += stride) {
            *to |= square[flips ? part.height - 1 - i : i];
        }
        return any;
    }
    for (int64_t i = 0; i < part.height; i++, to += stride) {
        uint64_t run = run_in(from, i);
        *to |= (flips ? viv_reverse_bits(run) >> (64 - part.width) : run) << shift;
        any |= run;
    }
    return any;
}

bool viv_bitmap_add_mapped(viv_bitmap *target, viv_rect part, const viv_bitmap *source,
                           viv_isometry map) {
    const int64_t rows = map.symmetry & VIV_SWAP_XY ? 64 : part.height;
    uint64_t any = 0;
    for (int64_t y = part.y; y < part.y + part.height; y += rows) {
        for (int64_t x = part.x, width = 0; x < part.x + part.width; x += width) {
            width = viv_min(64 - ((x - target->area.x) & 63), part.x + part.width - x);
            viv_rect words = {x, y, width, viv_min(rows, part.y + part.height - y)};
            any |= add_mapped_words(target, words, source, map);
        }
    }
    return any != 0;
}
