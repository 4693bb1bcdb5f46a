#include "search/crawlers/shape.h"

#include <vivace/format.h>

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *viv_symmetry_name(viv_symmetry symmetry) {
    static const char *const names[VIV_SYMMETRY_COUNT] = {
        "id", "flip_x", "flip_y", "rot180", "swap_xy", "rot90", "rot270", "swap_xy_flip"};
    return (unsigned)symmetry < VIV_SYMMETRY_COUNT ? names[symmetry] : NULL;
}

viv_point viv_isometry_apply(viv_isometry map, viv_point point) {
    viv_point swapped = map.symmetry & VIV_SWAP_XY ? (viv_point){point.y, point.x} : point;
    return (viv_point){map.shift.x + (map.symmetry & VIV_FLIP_X ? -swapped.x : swapped.x),
                       map.shift.y + (map.symmetry & VIV_FLIP_Y ? -swapped.y : swapped.y)};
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

viv_status viv_shape_map(viv_cells *shape, const viv_cells *cells, viv_isometry map,
                         viv_error *error) {
    shape->count = 0;
    for (size_t i = 0; i < cells->count; i++) {
        VIV_TRY(viv_cells_add(shape, viv_isometry_apply(map, cells->at[i]), error));
    }
    if (map.symmetry != VIV_IDENTITY) {
        viv_cells_sort(shape);
    }
    return VIV_OK;
}

viv_status viv_shape_turn(viv_cells *shape, const viv_cells *cells, viv_symmetry symmetry,
                          viv_error *error) {
    viv_isometry map = viv_isometry_onto(viv_cells_bounds(cells), symmetry, (viv_point){0});
    return viv_shape_map(shape, cells, map, error);
}

viv_status viv_shape_border(viv_cells *shape, const viv_cells *cells, viv_error *error) {
    return viv_cells_step(shape, cells, (viv_rule){.birth = 0x1fe}, error);
}

viv_status viv_shape_read(viv_cells *shape, const char *rle, viv_point corner,
                          const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    viv_pattern *pattern = NULL;
    VIV_TRY(viv_read_text(&pattern, rle, strlen(rle), "a reaction", limits, error));
    viv_status status = viv_cells_of_pattern(&cells, pattern, limits, error);
    viv_pattern_free(pattern);
    VIV_TRY(status);
    viv_isometry move = viv_isometry_onto(viv_cells_bounds(&cells), VIV_IDENTITY, corner);
    return viv_shape_map(shape, &cells, move, error);
}

static char *spell_run(char *text, int64_t length, char letter) {
    if (length > 1) {
        text += sprintf(text, "%" PRId64, length);
    }
    *text = letter;
    return text + (length > 0);
}

viv_status viv_shape_spell(const viv_cells *cells, char **rle, viv_error *error) {
    const size_t longest_run = sizeof "9223372036854775807$";
    char *text = malloc(3 * longest_run * cells->count + sizeof "!");
    if (text == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    *rle = text;
    viv_point corner = viv_corner_of(viv_cells_bounds(cells));
    viv_point pen = corner;
    for (size_t i = 0; i < cells->count;) {
        viv_point first = cells->at[i];
        text = spell_run(text, first.y - pen.y, '$');
        text = spell_run(text, first.x - (first.y > pen.y ? corner.x : pen.x), 'b');
        for (pen = first; i < cells->count && !viv_point_before(pen, cells->at[i]); i++) {
            pen.x++;
        }
        text = spell_run(text, pen.x - first.x, 'o');
    }
    memcpy(text, "!", sizeof "!");
    return VIV_OK;
}

viv_status viv_shape_spell_pattern(const viv_pattern *pattern, char **rle, viv_error *error) {
    VIV_LOCAL_CELLS(cells);
    VIV_TRY(viv_cells_of_pattern(&cells, pattern, &(viv_limits){.memory = UINT64_MAX}, error));
    return viv_shape_spell(&cells, rle, error);
}
