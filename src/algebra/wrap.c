#include "algebra/wrap.h"

#include "algebra/parts.h"
#include "base/number.h"
#include "engine/joined/edges.h"

bool viv_header_has_symmetry(const viv_header *header, viv_symmetry symmetry) {
    const viv_grid grid = viv_grid_transform(header->grid, symmetry);
    const bool flips_x = symmetry & VIV_FLIP_X;
    const bool flips_y = symmetry & VIV_FLIP_Y;
    if (grid.kind == VIV_GRID_SPHERE && flips_x != flips_y) {
        return false;
    }
    /* A flip along the twisted edges would negate their shift. */
    if (grid.kind == VIV_GRID_KLEIN_BOTTLE && (grid.sideways ? flips_y : flips_x) &&
        2 * grid.shift % viv_grid_shifted_side(grid) != 0) {
        return false;
    }
    return viv_rule_has_symmetry(header->rule, symmetry);
}

viv_rect viv_grid_area_near(viv_grid grid, viv_rect cells) {
    const viv_rect area = viv_grid_area(grid);
    const viv_rect across = viv_grid_has_width(grid) ? area : cells;
    const viv_rect down = viv_grid_has_height(grid) ? area : cells;
    return (viv_rect){across.x, down.y, across.width, down.height};
}

bool viv_fits_grid(viv_rect cells, viv_grid grid) {
    const viv_rect area = viv_grid_area(grid);
    return cells.width <= area.width && cells.height <= area.height;
}

typedef struct carrier {
    const viv_pattern *source; /* on the plane */
    bool inwards;
    viv_point corner; /* the grid's */
    viv_pattern *made;
    const viv_limits *limits;
} carrier;

static viv_status carry_piece(void *context, viv_piece piece, viv_error *error) {
    carrier *work = context;
    const viv_isometry from_grid = {.shift = work->corner};
    const viv_isometry inwards =
        viv_isometry_then(viv_isometry_then(viv_isometry_inverse(from_grid), piece.map), from_grid);
    const viv_rect outside = viv_rect_moved(piece.area, work->corner);
    VIV_LOCAL_PATTERN(part);
    VIV_LOCAL_PATTERN(mapped);
    VIV_TRY(viv_pattern_crop(&part, work->source,
                             work->inwards ? outside : viv_isometry_area(inwards, outside),
                             work->limits, error));
    VIV_TRY(viv_map_pattern(&mapped, part, work->inwards ? inwards : viv_isometry_inverse(inwards),
                            work->limits, error));
    return viv_combine_into(&work->made, VIV_UNION, mapped, work->limits, error);
}

/* Carries cells from the area onto the grid, or from the grid all over the area. */
static viv_status carry(viv_pattern **made, const viv_pattern *pattern, viv_grid grid,
                        viv_rect area, bool inwards, const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_PATTERN(source);
    VIV_TRY(viv_on_plane(&source, pattern, viv_pattern_header(pattern)->rule, error));
    if (!viv_grid_joins_edges(grid) || viv_rect_is_empty(viv_pattern_extent(pattern))) {
        return viv_pattern_move(made, source, 0, 0, error);
    }
    const viv_rect near = viv_grid_area_near(grid, area);
    if (grid.kind == VIV_GRID_TUBE) {
        grid = (viv_grid){VIV_GRID_TORUS, near.width, near.height};
    }
    carrier work = {source, inwards, viv_corner_of(near), NULL, limits};
    viv_status status = viv_each_piece(grid, viv_rect_moved(area, viv_point_negate(work.corner)),
                                       carry_piece, &work, error);
    if (status != VIV_OK) {
        viv_pattern_free(work.made);
        return status;
    }
    *made = work.made;
    return VIV_OK;
}

viv_status viv_unwrap(viv_pattern **unwrapped, const viv_pattern *pattern, int64_t reach_x,
                      int64_t reach_y, const viv_limits *limits, viv_error *error) {
    const viv_grid grid = viv_pattern_header(pattern)->grid;
    const viv_rect near = viv_grid_area_near(grid, viv_pattern_extent(pattern));
    reach_x = viv_grid_has_width(grid) ? reach_x : 0;
    reach_y = viv_grid_has_height(grid) ? reach_y : 0;
    const viv_rect area = {near.x - reach_x, near.y - reach_y, near.width + 2 * reach_x,
                           near.height + 2 * reach_y};
    return carry(unwrapped, pattern, grid, area, false, limits, error);
}

viv_status viv_wrap_near(viv_pattern **wrapped, const viv_pattern *pattern,
                         const viv_header *header, const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_PATTERN(inside);
    VIV_TRY(
        carry(&inside, pattern, header->grid, viv_pattern_extent(pattern), true, limits, error));
    return viv_pattern_derive(wrapped, inside, 0, 0, header, error);
}

/* Takes out of a move all that only goes around the grid, and so leaves `corner` near it. Twice
 * across any edge is no move at all, but for the shift of a torus. */
static viv_point shorten_move(viv_point move, viv_point corner, viv_grid grid) {
    const int first = grid.kind == VIV_GRID_SHIFTED_TORUS && grid.sideways ? 0 : 1;
    const viv_i128 sides[2] = {grid.width, grid.height};
    viv_i128 to[2] = {(viv_i128)corner.x + move.x, (viv_i128)corner.y + move.y};
    if (sides[first] != 0) {
        const viv_i128 crossings = to[first] / (2 * sides[first]) * 2;
        to[first] -= crossings * sides[first];
        to[!first] += grid.kind == VIV_GRID_SHIFTED_TORUS ? crossings * grid.shift : 0;
    }
    to[!first] = sides[!first] != 0 ? to[!first] % (2 * sides[!first]) : to[!first];
    return (viv_point){(int64_t)(to[0] - corner.x), (int64_t)(to[1] - corner.y)};
}

viv_status viv_pattern_wrap(viv_pattern **wrapped, const viv_pattern *pattern, int64_t dx,
                            int64_t dy, viv_grid grid, const viv_limits *limits, viv_error *error) {
    VIV_TRY(viv_check_grid(grid, error));
    const viv_rect extent = viv_pattern_extent(pattern);
    viv_header header = *viv_pattern_header(pattern);
    header.grid = grid;
    /* This also gives the message for cells that are larger than the grid. */
    if (!viv_grid_joins_edges(grid) || !viv_fits_grid(extent, grid)) {
        return viv_pattern_derive(wrapped, pattern, dx, dy, &header, error);
    }
    const viv_point move = shorten_move((viv_point){dx, dy}, viv_corner_of(extent), grid);
    VIV_LOCAL_PATTERN(moved);
    VIV_TRY(viv_pattern_derive(&moved, pattern, move.x, move.y, &(viv_header){header.rule}, error));
    return viv_wrap_near(wrapped, moved, &header, limits, error);
}
