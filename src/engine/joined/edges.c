#include "engine/joined/edges.h"

#include "base/error.h"

/* These map the copy above or below the grid onto it, and then the copy at its left or right. */
static viv_isometry across_top_or_bottom(viv_grid grid, bool top) {
    int64_t down = top ? grid.height : -grid.height;
    int64_t shift = viv_grid_has_shift(grid) ? grid.shift : 0;
    switch (grid.kind) {
    case VIV_GRID_SPHERE:
        return (viv_isometry){VIV_ROTATE_90, {top ? -1 : 2 * grid.width - 1, 0}};
    case VIV_GRID_KLEIN_BOTTLE:
    case VIV_GRID_CROSS_SURFACE:
        return (viv_isometry){VIV_FLIP_X, {grid.width - 1 - shift, down}};
    default:
        return (viv_isometry){VIV_IDENTITY, {top ? -shift : shift, down}};
    }
}

static viv_isometry across_left_or_right(viv_grid grid, bool left) {
    int64_t across = left ? grid.width : -grid.width;
    switch (grid.kind) {
    case VIV_GRID_SPHERE:
        return (viv_isometry){VIV_ROTATE_270, {0, left ? -1 : 2 * grid.width - 1}};
    case VIV_GRID_CROSS_SURFACE:
        return (viv_isometry){VIV_FLIP_Y, {across, grid.height - 1}};
    default:
        return (viv_isometry){VIV_IDENTITY, {across, 0}};
    }
}

/* Crosses edges until the cell is on the grid. A sideways grid is the same with x and y swapped. */
static viv_isometry map_onto_grid(viv_grid grid, viv_point cell) {
    const viv_isometry swap = {viv_grid_has_shift(grid) && grid.sideways ? VIV_SWAP_XY
                                                                         : VIV_IDENTITY};
    grid = viv_grid_transform(grid, swap.symmetry);
    for (viv_isometry map = swap;;) {
        viv_point at = viv_isometry_apply(map, cell);
        if (at.y < 0 || at.y >= grid.height) {
            map = viv_isometry_then(map, across_top_or_bottom(grid, at.y < 0));
        } else if (at.x < 0 || at.x >= grid.width) {
            map = viv_isometry_then(map, across_left_or_right(grid, at.x < 0));
        } else {
            return viv_isometry_then(map, swap);
        }
    }
}

viv_status viv_each_piece(viv_grid grid, viv_rect area, viv_piece_visitor *visit, void *context,
                          viv_error *error) {
    while (!viv_rect_is_empty(area) && viv_grid_joins_edges(grid)) {
        viv_isometry map = map_onto_grid(grid, viv_corner_of(area));
        viv_rect original = viv_rect_intersect(viv_isometry_area(map, area),
                                               (viv_rect){0, 0, grid.width, grid.height});
        viv_rect piece = viv_isometry_area(viv_isometry_inverse(map), original);
        VIV_TRY(visit(context, (viv_piece){piece, map}, error));
        viv_rect beside = {area.x + piece.width, area.y, area.width - piece.width, piece.height};
        VIV_TRY(viv_each_piece(grid, beside, visit, context, error));
        area.y += piece.height;
        area.height -= piece.height;
    }
    return VIV_OK;
}

unsigned viv_edge_symmetries(viv_grid grid) {
    return 1U << map_onto_grid(grid, (viv_point){0, -1}).symmetry |
           1U << map_onto_grid(grid, (viv_point){-1, 0}).symmetry;
}
