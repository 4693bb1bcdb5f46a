/* Reading the states of cells, and overwriting cells whatever their states. */
#include <vivace/editing.h>

#include "base/error.h"
#include "base/table.h"
#include "pattern/local.h"
#include "pattern/states.h"

static bool has_marks(const viv_pattern *pattern) {
    return viv_rule_marks(viv_pattern_header(pattern)->rule) != VIV_NO_MARKS;
}

viv_status viv_pattern_in_state(viv_pattern **cells, const viv_pattern *pattern, uint8_t state,
                                const viv_limits *limits, viv_error *error) {
    const viv_header *header = viv_pattern_header(pattern);
    if (state == 0) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "the cells in state 0 cannot be listed");
    }
    VIV_TRY(viv_check_top_state(state, header->rule, error));
    viv_tree found;
    VIV_TRY(viv_cells_with_code(&found, pattern, viv_code_of_state(state, has_marks(pattern)),
                                limits, error));
    return viv_pattern_from_tree(cells, found, header, error);
}

static bool covers(viv_tree tree, viv_point cell) {
    const uint64_t offsets = ((uint64_t)cell.x - tree.x) | ((uint64_t)cell.y - tree.y);
    return tree.root != NULL && offsets >> 1 >> (tree.root->level - 1) == 0;
}

/* `*near` is the last tile that was found, where the next cell often lies too. */
static unsigned bit_at(viv_tree tree, viv_tree *near, viv_point cell) {
    if (!covers(*near, cell)) {
        if (!covers(tree, cell)) {
            return 0;
        }
        while (tree.root != NULL && tree.root->level > VIV_TILE_LEVEL) {
            const int half = tree.root->level - 1;
            tree = viv_tree_child(tree, (int)(((uint64_t)cell.x - tree.x) >> half |
                                              ((uint64_t)cell.y - tree.y) >> half << 1));
        }
        if (tree.root == NULL) {
            return 0;
        }
        *near = tree;
    }
    const uint64_t row = ((const viv_leaf *)near->root)->rows[(uint64_t)cell.y - near->y];
    return row >> ((uint64_t)cell.x - near->x) & 1;
}

void viv_pattern_get_cells(const viv_pattern *pattern, const viv_point *cells, size_t count,
                           uint8_t *states) {
    const viv_tree *planes = viv_pattern_tree(pattern);
    const int used = viv_planes_in_use(planes);
    const bool marked = has_marks(pattern);
    viv_tree near[VIV_MOST_PLANES] = {{0}};
    for (size_t i = 0; i < count; i++) {
        unsigned code = 0;
        for (int plane = 0; plane < used; plane++) {
            code |= bit_at(planes[plane], &near[plane], cells[i]) << plane;
        }
        states[i] = viv_state_of_code(code, marked);
    }
}

/* Takes over the reference in `*tree`, and puts the result there. */
static viv_status combine_into(viv_tree *tree, viv_operation operation, viv_tree other,
                               const viv_limits *limits, viv_error *error) {
    VIV_LOCAL_PATTERN(first);
    VIV_LOCAL_PATTERN(second);
    VIV_LOCAL_PATTERN(made);
    const viv_tree old = *tree;
    tree->root = NULL;
    VIV_TRY(viv_pattern_from_tree(&first, old, NULL, error));
    viv_node_retain(other.root);
    VIV_TRY(viv_pattern_from_tree(&second, other, NULL, error));
    VIV_TRY(viv_pattern_combine(&made, first, second, operation, limits, error));
    *tree = *viv_pattern_tree(made);
    viv_node_retain(tree->root);
    return VIV_OK;
}

/* Empties the cells of the mask in every plane, and then adds those of `source`. */
static viv_status overwrite(viv_pattern **edited, const viv_pattern *pattern, viv_tree mask,
                            const viv_tree source[VIV_MOST_PLANES], unsigned top_state,
                            const viv_limits *limits, viv_error *error) {
    viv_tree planes[VIV_MOST_PLANES] = {{0}};
    viv_status status = VIV_OK;
    for (int plane = 0; plane < VIV_MOST_PLANES && status == VIV_OK; plane++) {
        planes[plane] = viv_pattern_tree(pattern)[plane];
        viv_node_retain(planes[plane].root);
        if (planes[plane].root != NULL) {
            status = combine_into(&planes[plane], VIV_DIFFERENCE, mask, limits, error);
        }
        if (status == VIV_OK && source[plane].root != NULL) {
            status = combine_into(&planes[plane], VIV_UNION, source[plane], limits, error);
        }
    }
    if (status != VIV_OK) {
        viv_planes_release(planes);
        return status;
    }
    top_state = (unsigned)viv_max(top_state, viv_pattern_top_state(pattern));
    return viv_pattern_from_planes(edited, planes, top_state, viv_pattern_header(pattern), error);
}

viv_status viv_pattern_overwrite(viv_pattern **edited, const viv_pattern *pattern,
                                 const viv_pattern *source, viv_rect area, const viv_limits *limits,
                                 viv_error *error) {
    VIV_LOCAL_PATTERN(cropped);
    VIV_LOCAL_PATTERN(added);
    VIV_LOCAL_PATTERN(old);
    VIV_LOCAL_PATTERN(mask);
    VIV_TRY(viv_pattern_crop(&cropped, source, area, limits, error));
    VIV_TRY(viv_pattern_derive(&added, cropped, 0, 0, viv_pattern_header(pattern), error));
    VIV_TRY(viv_pattern_crop(&old, pattern, area, limits, error));
    VIV_TRY(viv_pattern_occupied(&mask, old, limits, error));
    return overwrite(edited, pattern, *viv_pattern_tree(mask), viv_pattern_tree(added),
                     viv_pattern_top_state(added), limits, error);
}

/* If `seen` is not NULL, only the last mention of each cell is drawn. */
static viv_status draw_states(viv_states_builder *builder, const viv_point *cells, size_t count,
                              const uint8_t *states, viv_table *seen, viv_error *error) {
    for (size_t i = count; i-- > 0;) {
        const uint64_t key[] = {(uint64_t)cells[i].x, (uint64_t)cells[i].y};
        if (seen != NULL) {
            if (viv_table_lookup(seen, key, 2) != NULL) {
                continue;
            }
            VIV_TRY(viv_table_add(seen, key, 2, &states[i], error));
        }
        if (states[i] != 0) {
            VIV_TRY(
                viv_states_builder_add_run(builder, cells[i].x, cells[i].y, 1, states[i], error));
        }
    }
    return VIV_OK;
}

viv_status viv_pattern_set_cells(viv_pattern **edited, const viv_pattern *pattern,
                                 const viv_point *cells, size_t count, const uint8_t *states,
                                 const viv_limits *limits, viv_error *error) {
    const viv_limits resolved = viv_limits_resolve(limits);
    const viv_header *header = viv_pattern_header(pattern);
    uint8_t least = UINT8_MAX;
    uint8_t most = 0;
    for (size_t i = 0; i < count; i++) {
        least = states[i] < least ? states[i] : least;
        most = states[i] > most ? states[i] : most;
    }
    VIV_TRY(viv_check_top_state(most, header->rule, error));
    VIV_LOCAL_PATTERN(mask);
    VIV_LOCAL_PATTERN(added);
    VIV_TRY(viv_pattern_from_cells(&mask, cells, count, NULL, &resolved, error));
    const viv_tree *listed = viv_pattern_tree(mask);
    if (least == 1 && most == 1) {
        return overwrite(edited, pattern, *listed, listed, 1, &resolved, error);
    }
    viv_account account = viv_account_of(&resolved);
    __attribute__((cleanup(viv_table_free))) viv_table seen = viv_table_of(2, 1, &account);
    __attribute__((cleanup(viv_states_builder_discard))) viv_states_builder builder;
    viv_states_builder_start(&builder, 0, 0, header->rule, &resolved);
    const bool has_repeats = viv_pattern_population(mask).low < count;
    VIV_TRY(draw_states(&builder, cells, count, states, has_repeats ? &seen : NULL, error));
    VIV_TRY(viv_states_builder_finish(&builder, header, &added, error));
    return overwrite(edited, pattern, *listed, viv_pattern_tree(added), most, &resolved, error);
}
