#include "algebra/places.h"

#include "algebra/parts.h"
#include "algebra/wrap.h"
#include "pattern/states.h"
#include "rule/grid.h"

/* Gives the dead cells within `margin` of the shape's live ones. */
static viv_status make_margin(viv_pattern **dead, const viv_pattern *shape, int margin,
                              const viv_limits *limits, viv_error *error) {
    viv_builder builder;
    viv_builder_start(&builder, -margin, -margin, limits);
    viv_status status = VIV_OK;
    for (int y = -margin; y <= margin && status == VIV_OK; y++) {
        status = viv_builder_add_run(&builder, -margin, y, 2 * margin + 1, error);
    }
    VIV_LOCAL_PATTERN(square);
    status = status == VIV_OK ? viv_builder_finish(&builder, NULL, &square, error) : status;
    viv_builder_discard(&builder);
    VIV_TRY(status);
    VIV_TRY(viv_pattern_convolve(dead, square, shape, limits, error));
    return viv_combine_into(dead, VIV_DIFFERENCE, shape, limits, error);
}

/* Gives the live cells that have this bit of their code set, or those that have it clear. */
static viv_status cells_by_bit(viv_pattern **cells, const viv_pattern *pattern, int plane, bool set,
                               const viv_limits *limits, viv_error *error) {
    const viv_tree bits = viv_pattern_tree(pattern)[plane];
    VIV_LOCAL_PATTERN(with_bit);
    viv_node_retain(bits.root);
    VIV_TRY(viv_pattern_from_tree(&with_bit, bits, NULL, error));
    VIV_TRY(viv_pattern_derive(cells, set ? with_bit : pattern, 0, 0, NULL, error));
    return set ? VIV_OK : viv_combine_into(cells, VIV_DIFFERENCE, with_bit, limits, error);
}

/* Keeps the places at which each bit of the states agrees. */
static viv_status match_states(viv_pattern **places, const viv_pattern *pattern,
                               const viv_pattern *shape, const viv_limits *limits,
                               viv_error *error) {
    const int64_t planes = viv_max(viv_planes_in_use(viv_pattern_tree(pattern)),
                                   viv_planes_in_use(viv_pattern_tree(shape)));
    for (int i = 2; i < 2 * planes && viv_has_live_cells(*places); i++) {
        VIV_LOCAL_PATTERN(part);
        VIV_LOCAL_PATTERN(whole);
        VIV_LOCAL_PATTERN(agreeing);
        VIV_TRY(cells_by_bit(&part, shape, i / 2, i % 2, limits, error));
        if (viv_has_live_cells(part)) {
            VIV_TRY(cells_by_bit(&whole, pattern, i / 2, i % 2, limits, error));
            VIV_TRY(viv_pattern_match(&agreeing, whole, part, NULL, limits, error));
            VIV_TRY(viv_combine_into(places, VIV_INTERSECTION, agreeing, limits, error));
        }
    }
    return VIV_OK;
}

viv_status viv_pattern_match_states(viv_pattern **places, const viv_pattern *pattern,
                                    const viv_pattern *live, const viv_pattern *dead,
                                    const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_PATTERN(found);
    VIV_TRY(viv_pattern_match(&found, pattern, live, dead, limits, error));
    if (viv_rule_marks(viv_pattern_header(pattern)->rule) == VIV_NO_MARKS &&
        viv_rule_marks(viv_pattern_header(live)->rule) == VIV_NO_MARKS) {
        VIV_TRY(match_states(&found, pattern, live, limits, error));
    }
    return viv_pattern_move(places, found, 0, 0, error);
}

viv_status viv_find_places(viv_pattern **places, const viv_pattern *pattern,
                           const viv_pattern *shape, int margin, const viv_limits *limits,
                           viv_error *error) {
    const viv_header *header = viv_pattern_header(pattern);
    const viv_rect size = viv_pattern_bounds(shape);
    if (!viv_fits_grid(size, header->grid)) {
        return viv_pattern_from_tree(places, (viv_tree){0}, NULL, error);
    }
    VIV_LOCAL_PATTERN(unwrapped);
    VIV_LOCAL_PATTERN(dead);
    VIV_LOCAL_PATTERN(found);
    VIV_TRY(viv_unwrap(&unwrapped, pattern, size.width / 2 + margin, size.height / 2 + margin,
                       limits, error));
    VIV_TRY(margin > 0 ? make_margin(&dead, shape, margin, limits, error) : VIV_OK);
    VIV_TRY(viv_pattern_match_states(&found, unwrapped, shape, dead, limits, error));
    /* A copy across an edge shows on both sides, and counts where its centre is. A centre between
     * cells is rounded left but down, since a sphere joins its top edge to its left. */
    const viv_point centre = {(size.width - 1) / 2, size.height / 2};
    const viv_rect centres =
        viv_grid_area_near(header->grid, viv_rect_moved(viv_pattern_bounds(found), centre));
    return viv_pattern_crop(places, found, viv_rect_moved(centres, viv_point_negate(centre)),
                            limits, error);
}

/* Adds the copies of the shape's cells in one state. */
static viv_status add_state(viv_pattern **all, const viv_pattern *shape, unsigned state,
                            const viv_pattern *places, const viv_limits *limits, viv_error *error) {
    const viv_header *header = viv_pattern_header(shape);
    const unsigned code = viv_code_of_state(state, viv_rule_marks(header->rule) != VIV_NO_MARKS);
    viv_tree tree;
    VIV_LOCAL_PATTERN(cells);
    VIV_LOCAL_PATTERN(copies);
    VIV_LOCAL_PATTERN(in_state);
    VIV_TRY(viv_cells_with_code(&tree, shape, code, limits, error));
    VIV_TRY(viv_pattern_from_tree(&cells, tree, NULL, error));
    VIV_TRY(viv_pattern_convolve(&copies, places, cells, limits, error));
    viv_tree planes[VIV_MOST_PLANES] = {{0}};
    for (unsigned bits = code; bits != 0; bits &= bits - 1) {
        planes[__builtin_ctz(bits)] = *viv_pattern_tree(copies);
        viv_node_retain(viv_pattern_tree(copies)->root);
    }
    VIV_TRY(viv_pattern_from_planes(&in_state, planes, state, header, error));
    return viv_combine_into(all, VIV_UNION, in_state, limits, error);
}

/* The states are copied one by one, since the bits of two that overlap would make a third. */
viv_status viv_add_at_places(viv_pattern **all, const viv_pattern *shape, const viv_pattern *places,
                             const viv_limits *limits, viv_error *error) {
    for (unsigned state = 1; state <= viv_pattern_top_state(shape); state++) {
        VIV_TRY(add_state(all, shape, state, places, limits, error));
    }
    return VIV_OK;
}
