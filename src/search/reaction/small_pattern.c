#include "search/reaction/small_pattern.h"

#include <vivace/format.h>

#include "base/error.h"
#include "pattern/marks.h"

#include <inttypes.h>
#include <string.h>

static viv_status list_at(viv_cells *cells, const viv_pattern *pattern, viv_point corner,
                          const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_CELLS(found);
    VIV_TRY(viv_cells_of_pattern(&found, pattern, limits, error));
    viv_isometry move = viv_isometry_onto(viv_cells_bounds(&found), VIV_IDENTITY, corner);
    return viv_cells_map(cells, &found, move, error);
}

viv_status viv_check_small(viv_rect bounds, const char *what, viv_error *error) {
    if (bounds.width > VIV_SMALL_SIDE || bounds.height > VIV_SMALL_SIDE) {
        return VIV_FAIL(error, VIV_ERR_LIMIT,
                        "%s is too large: it reaches %" PRId64 "x%" PRId64
                        ", and a search takes up to %dx%d",
                        what, bounds.width, bounds.height, VIV_SMALL_SIDE, VIV_SMALL_SIDE);
    }
    return VIV_OK;
}

viv_status viv_check_search_rule(const viv_pattern *pattern, viv_rule life, const char *what,
                                 viv_error *error) {
    const viv_header *header = viv_pattern_header(pattern);
    if (!viv_rule_equal(viv_rule_with_marks(header->rule, VIV_NO_MARKS), life) ||
        header->grid.kind != VIV_GRID_PLANE) {
        char rule[VIV_RULE_TEXT_SIZE];
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "%s has the rule %s, and a search runs B3/S23 on the plane", what,
                        viv_rule_text(header->rule, header->grid, rule));
    }
    bool has_boundary = false;
    VIV_TRY(viv_pattern_has_boundary(&has_boundary, pattern, NULL, error));
    return has_boundary ? VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                                   "%s has cells in state 6, which kill their neighbours, and a "
                                   "search runs B3/S23",
                                   what)
                        : VIV_OK;
}

viv_status viv_check_searchable(const viv_pattern *pattern, viv_rule life, const char *what,
                                viv_error *error) {
    VIV_TRY(viv_check_search_rule(pattern, life, what, error));
    if (viv_rect_is_empty(viv_pattern_bounds(pattern))) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%s is empty", what);
    }
    return VIV_OK;
}

viv_status viv_small_pattern_cells(viv_cells *cells, const viv_analysis_setup *setup,
                                   const viv_pattern *pattern, const char *what, viv_error *error) {
    VIV_TRY(viv_check_searchable(pattern, setup->rule, what, error));
    VIV_TRY(viv_check_small(viv_pattern_bounds(pattern), what, error));
    return list_at(cells, pattern, (viv_point){0}, &setup->limits, error);
}

viv_status viv_cells_of_rle(viv_cells *cells, const char *rle, viv_point corner,
                            const viv_limits *limits, viv_error *error) {
    viv_pattern *pattern = NULL;
    VIV_TRY(viv_read_text(&pattern, rle, strlen(rle), "a reaction", limits, error));
    viv_status status = list_at(cells, pattern, corner, limits, error);
    viv_pattern_free(pattern);
    return status;
}

/* Under B12345678/S, every live cell dies and every cell beside one is born. */
viv_status viv_cells_border(viv_cells *border, const viv_cells *cells, viv_error *error) {
    return viv_cells_step(border, cells, (viv_rule){.birth = 0x1fe}, error);
}
