#include "rule/grid.h"

#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>

bool viv_grid_equal(viv_grid a, viv_grid b) {
    return a.kind == b.kind &&
           (a.kind == VIV_GRID_PLANE || (a.width == b.width && a.height == b.height)) &&
           (!viv_grid_has_shift(a) || (a.shift == b.shift && a.sideways == b.sideways));
}

viv_rect viv_grid_area(viv_grid grid) {
    const int64_t endless = 2 * VIV_MAX_COORDINATE + 1;
    int64_t width = viv_grid_has_width(grid) ? grid.width : endless;
    int64_t height = viv_grid_has_height(grid) ? grid.height : endless;
    return (viv_rect){-(width / 2), -(height / 2), width, height};
}

viv_grid viv_grid_transform(viv_grid grid, viv_symmetry symmetry) {
    if (grid.kind == VIV_GRID_SHIFTED_TORUS &&
        !(symmetry & VIV_FLIP_X) != !(symmetry & VIV_FLIP_Y)) {
        grid.shift = -grid.shift;
    }
    return symmetry & VIV_SWAP_XY ? (viv_grid){grid.kind, grid.height, grid.width, grid.shift,
                                               viv_grid_has_shift(grid) && !grid.sideways}
                                  : grid;
}

const char *viv_grid_kind_name(viv_grid_kind kind) {
    static const char *const names[] = {"the plane",       "a torus",         "a box",
                                        "a shifted torus", "a Klein bottle",  "a cross-surface",
                                        "a sphere",        "an endless tube", "an endless strip"};
    return (unsigned)kind < sizeof names / sizeof *names ? names[kind] : NULL;
}

const char *viv_grid_describe(viv_grid grid, char text[VIV_GRID_TEXT_SIZE]) {
    if (grid.kind == VIV_GRID_PLANE) {
        return "the plane";
    }
    const char *name = viv_grid_kind_name(grid.kind);
    if (viv_grid_is_finite(grid)) {
        snprintf(text, VIV_GRID_TEXT_SIZE, "a %" PRId64 "x%" PRId64 " %s", grid.width, grid.height,
                 name + sizeof "a");
    } else {
        snprintf(text, VIV_GRID_TEXT_SIZE, "%s of %s %" PRId64, name,
                 grid.width != 0 ? "width" : "height", grid.width + grid.height);
    }
    return text;
}

/* Says what is wrong with a grid of a known kind, or gives NULL. */
static const char *fault_in(viv_grid grid) {
    int64_t side = viv_grid_shifted_side(grid);
    if (grid.kind == VIV_GRID_TUBE || grid.kind == VIV_GRID_STRIP) {
        return (grid.width == 0 && grid.height > 0) || (grid.width > 0 && grid.height == 0)
                   ? NULL
                   : "a tube or strip has one side of 0, which is the endless one";
    }
    if (grid.width < 1 || grid.height < 1) {
        return "a grid must be at least 1x1";
    }
    if (grid.kind == VIV_GRID_SPHERE && grid.width != grid.height) {
        return "a sphere's width and height must be equal";
    }
    if (grid.kind == VIV_GRID_SHIFTED_TORUS &&
        (grid.shift == 0 || grid.shift <= -side || grid.shift >= side)) {
        return "a torus's shift must be less than its side, and not 0";
    }
    if (grid.kind == VIV_GRID_KLEIN_BOTTLE && grid.shift != 0 &&
        (grid.shift != 1 || side % 2 != 0)) {
        return "a Klein bottle's shift can only be 1, on an even side";
    }
    return NULL;
}

viv_status viv_check_grid(viv_grid grid, viv_error *error) {
    if (grid.kind == VIV_GRID_PLANE) {
        return VIV_OK;
    }
    if (viv_grid_kind_name(grid.kind) == NULL) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%d is not a kind of grid", (int)grid.kind);
    }
    const char *fault = fault_in(grid);
    if (fault != NULL) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%s", fault);
    }
    if (grid.width > VIV_MAX_GRID_SIDE || grid.height > VIV_MAX_GRID_SIDE) {
        return VIV_FAIL(error, VIV_ERR_LIMIT, "a grid's side can be at most %" PRId64 " cells",
                        VIV_MAX_GRID_SIDE);
    }
    return VIV_OK;
}

viv_status viv_check_within_grid(viv_rect bounds, viv_grid grid, viv_error *error) {
    viv_rect area = viv_grid_area(grid);
    char text[VIV_GRID_TEXT_SIZE];
    if (viv_rect_contains(area, bounds)) {
        return VIV_OK;
    }
    if (bounds.width > area.width || bounds.height > area.height) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "the pattern is %" PRId64 "x%" PRId64 ", which does not fit %s",
                        bounds.width, bounds.height, viv_grid_describe(grid, text));
    }
    return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                    "the %" PRId64 "x%" PRId64 " pattern at (%" PRId64 ", %" PRId64
                    ") reaches outside %s, whose corner is (%" PRId64 ", %" PRId64 ")",
                    bounds.width, bounds.height, bounds.x, bounds.y, viv_grid_describe(grid, text),
                    area.x, area.y);
}
