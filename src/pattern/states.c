/* Making a pattern from states, and reading its states. */
#include "pattern/states.h"

#include "base/error.h"

void viv_states_builder_start(viv_states_builder *builder, int64_t x, int64_t y, viv_rule rule,
                              const viv_limits *limits) {
    builder->rule = rule;
    builder->top_state = 0;
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        viv_builder_start(&builder->planes[plane], x, y, limits);
        builder->planes[plane].payer = &builder->planes[0].account;
    }
}

void viv_states_builder_discard(viv_states_builder *builder) {
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        viv_builder_discard(&builder->planes[plane]);
    }
}

viv_status viv_states_builder_add_run(viv_states_builder *builder, int64_t x, int64_t y,
                                      int64_t length, unsigned state, viv_error *error) {
    builder->top_state = (unsigned)viv_max(builder->top_state, state);
    unsigned code = viv_code_of_state(state, viv_rule_marks(builder->rule) != VIV_NO_MARKS);
    for (; code != 0; code &= code - 1) {
        VIV_TRY(viv_builder_add_run(&builder->planes[__builtin_ctz(code)], x, y, length, error));
    }
    return VIV_OK;
}

viv_status viv_states_builder_finish(viv_states_builder *builder, const viv_header *header,
                                     viv_pattern **pattern, viv_error *error) {
    viv_tree planes[VIV_MOST_PLANES];
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        planes[plane] = viv_builder_take_tree(&builder->planes[plane]);
    }
    return viv_pattern_from_planes(pattern, planes, builder->top_state, header, error);
}

viv_status viv_pattern_from_states(viv_pattern **pattern, const viv_states *states,
                                   const viv_header *header, viv_error *error) {
    viv_rule rule = header != NULL ? header->rule : viv_rule_life();
    VIV_TRY(viv_check_states(states, rule, error));
    viv_states_builder builder;
    viv_states_builder_start(&builder, states->area.x, states->area.y, rule, NULL);
    viv_status status = viv_states_builder_add(&builder, states, error);
    if (status == VIV_OK) {
        status = viv_states_builder_finish(&builder, header, pattern, error);
    }
    viv_states_builder_discard(&builder);
    return status;
}

static void add_tree(viv_states *states, viv_tree tree, int plane, bool has_marks) {
    viv_rect common = viv_rect_intersect(viv_tree_bounds(tree), states->area);
    if (viv_rect_is_empty(common)) {
        return;
    }
    if (tree.root->level == VIV_TILE_LEVEL) {
        viv_bitmap tile = {{(int64_t)tree.x, (int64_t)tree.y, VIV_TILE_SIDE, VIV_TILE_SIDE},
                           1,
                           ((viv_leaf *)tree.root)->rows};
        viv_states_add_plane(states, &tile, common, plane, has_marks);
        return;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        add_tree(states, viv_tree_child(tree, quadrant), plane, has_marks);
    }
}

void viv_pattern_read_states(const viv_pattern *pattern, viv_states *states) {
    const bool has_marks = viv_rule_marks(viv_pattern_header(pattern)->rule) != VIV_NO_MARKS;
    viv_states_clear(states);
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        add_tree(states, viv_pattern_tree(pattern)[plane], plane, has_marks);
    }
}
