/* The set operations on two patterns, and equality, which follows from them.
 *
 * Here and in the other rewrites, a function leaves a reference in `*node` even if it fails. */
#include <vivace/algebra.h>

#include "base/error.h"
#include "pattern/bits.h"
#include "pattern/rewrite.h"
#include "pattern/states.h"
#include "pattern/window.h"

/* Gives the node that covers exactly the window's square, if there is one. */
static viv_node *aligned_node(const viv_window *window) {
    viv_node *node = window->nodes[0];
    return window->x == 0 && window->y == 0 && node != NULL && node->references > 0 ? node : NULL;
}

static viv_status combine(viv_rewrite *rewrite, viv_operation operation, const viv_window *first,
                          const viv_window *second, viv_node **node) {
    uint64_t key[8];
    bool has_first = viv_window_key(first, key);
    bool has_second = viv_window_key(second, key + 4);
    viv_node *own = has_first ? aligned_node(first) : aligned_node(second);
    *node = NULL;
    /* No cells need combining if one side is empty, or if both sides are the same node. */
    if (!has_first || !has_second || (own != NULL && own == aligned_node(second))) {
        bool keeps_cells = viv_apply_operation(operation, has_first, has_second);
        if (!keeps_cells || own != NULL) {
            *node = keeps_cells ? viv_node_retain(own) : NULL;
            return VIV_OK;
        }
    }
    if (viv_rewrite_find(rewrite, key, node)) {
        return VIV_OK;
    }
    VIV_TRY(viv_builder_new_node(&rewrite->builder, first->level, node, rewrite->error));
    if (first->level == VIV_TILE_LEVEL) {
        uint64_t *rows = ((viv_leaf *)*node)->rows;
        uint64_t other[VIV_TILE_SIDE];
        viv_window_read(first, rows);
        viv_window_read(second, other);
        for (int y = 0; y < VIV_TILE_SIDE; y++) {
            rows[y] = viv_apply_operation(operation, rows[y], other[y]);
        }
    }
    for (int quadrant = 0; quadrant < 4 && first->level > VIV_TILE_LEVEL; quadrant++) {
        viv_window a = viv_window_quadrant(first, quadrant);
        viv_window b = viv_window_quadrant(second, quadrant);
        VIV_TRY(combine(rewrite, operation, &a, &b, &((viv_branch *)*node)->children[quadrant]));
    }
    return viv_rewrite_finish_node(rewrite, key, node);
}

/* `*made` is empty after a failure. */
static viv_status combine_trees(viv_tree *made, viv_tree first, viv_tree second,
                                viv_operation operation, const viv_limits *limits,
                                viv_error *error) {
    viv_rect area = viv_tree_bounds(first);
    if (operation == VIV_UNION || operation == VIV_XOR) {
        area = viv_rect_join(area, viv_tree_bounds(second));
    }
    /* The result's nodes line up with the first tree's, so that it can share them. */
    viv_placed_node anchor = viv_tree_root(first.root != NULL ? first : second);
    int level = VIV_TILE_LEVEL;
    while ((viv_i128)1 << (level - 1) < viv_max(area.width, area.height)) {
        level++;
    }
    viv_i128 x = viv_align(area.x, anchor.x, level - 1);
    viv_i128 y = viv_align(area.y, anchor.y, level - 1);
    viv_window_parents parents[2];
    viv_window a = viv_window_of_tree(first, x, y, level, &parents[0]);
    viv_window b = viv_window_of_tree(second, x, y, level, &parents[1]);
    viv_rewrite rewrite;
    viv_rewrite_start(&rewrite, 8, limits, error);
    *made = (viv_tree){NULL, (uint64_t)x, (uint64_t)y};
    viv_status status = combine(&rewrite, operation, &a, &b, &made->root);
    viv_table_free(&rewrite.made);
    if (status != VIV_OK) {
        viv_node_release(made->root);
        made->root = NULL;
    }
    return status;
}

/* This holds what a series of operations needs. Those after a failure give empty trees. */
typedef struct series {
    const viv_limits *limits;
    viv_error *error;
    viv_status status;
} series;

static viv_tree apply(series *work, viv_tree first, viv_operation operation, viv_tree second) {
    viv_tree made = {0};
    if (work->status == VIV_OK) {
        work->status = combine_trees(&made, first, second, operation, work->limits, work->error);
    }
    return made;
}

static void apply_in_place(series *work, viv_tree *tree, viv_operation operation, viv_tree second) {
    viv_tree made = apply(work, *tree, operation, second);
    viv_node_release(tree->root);
    *tree = made;
}

static bool has_marks(const viv_pattern *pattern) {
    return viv_rule_marks(viv_pattern_header(pattern)->rule) != VIV_NO_MARKS;
}

/* Only marks can lie outside the live cells. */
static viv_tree occupied_cells(series *work, const viv_pattern *pattern) {
    const viv_tree *planes = viv_pattern_tree(pattern);
    viv_tree all = {viv_node_retain(planes[0].root), planes[0].x, planes[0].y};
    for (int plane = 1; has_marks(pattern) && plane < viv_planes_in_use(planes); plane++) {
        apply_in_place(work, &all, VIV_UNION, planes[plane]);
    }
    return all;
}

viv_status viv_pattern_occupied(viv_pattern **occupied, const viv_pattern *pattern,
                                const viv_limits *limits, viv_error *error) {
    series work = {limits, error, VIV_OK};
    viv_tree all = occupied_cells(&work, pattern);
    VIV_TRY(work.status);
    return viv_pattern_from_tree(occupied, all, NULL, error);
}

viv_status viv_cells_with_code(viv_tree *found, const viv_pattern *pattern, unsigned code,
                               const viv_limits *limits, viv_error *error) {
    series work = {limits, error, VIV_OK};
    const viv_tree *planes = viv_pattern_tree(pattern);
    viv_tree cells = planes[__builtin_ctz(code)];
    viv_node_retain(cells.root);
    for (int plane = 0; plane < VIV_MOST_PLANES && cells.root != NULL; plane++) {
        apply_in_place(&work, &cells, code >> plane & 1 ? VIV_INTERSECTION : VIV_DIFFERENCE,
                       planes[plane]);
    }
    *found = cells;
    return work.status;
}

viv_status viv_pattern_has_code(bool *found, const viv_pattern *pattern, unsigned code,
                                const viv_limits *limits, viv_error *error) {
    viv_tree cells;
    viv_status status = viv_cells_with_code(&cells, pattern, code, limits, error);
    *found = cells.root != NULL;
    viv_node_release(cells.root);
    return status;
}

/* Fills the planes after the first. A cell that lives or is dead as it was in `first` keeps its
 * state. One that comes to life, or was in state 0, takes its state in `second` if that is given.
 */
static void combine_states(series *work, viv_tree made[VIV_MOST_PLANES], const viv_pattern *first,
                           const viv_pattern *second) {
    const viv_tree *own = viv_pattern_tree(first);
    viv_tree changed = apply(work, own[0], VIV_XOR, made[0]);
    viv_tree taken = {0};
    if (second != NULL) {
        taken = occupied_cells(work, first);
        apply_in_place(work, &taken, VIV_DIFFERENCE, made[0]);
        apply_in_place(work, &taken, VIV_UNION, own[0]);
    }
    for (int plane = 1; plane < VIV_MOST_PLANES; plane++) {
        made[plane] = apply(work, own[plane], VIV_DIFFERENCE, changed);
        if (second != NULL) {
            viv_tree added = apply(work, viv_pattern_tree(second)[plane], VIV_DIFFERENCE, taken);
            apply_in_place(work, &made[plane], VIV_UNION, added);
            viv_node_release(added.root);
        }
    }
    viv_node_release(changed.root);
    viv_node_release(taken.root);
}

viv_status viv_pattern_combine(viv_pattern **combined, const viv_pattern *first,
                               const viv_pattern *second, viv_operation operation,
                               const viv_limits *limits, viv_error *error) {
    if ((unsigned)operation > VIV_XOR) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%d is not an operation", (int)operation);
    }
    const viv_header *header = viv_pattern_header(first);
    bool adds_states = (operation == VIV_UNION || operation == VIV_XOR) &&
                       viv_pattern_has_states(second) && viv_rule_states(header->rule) > 2;
    if (adds_states && has_marks(first) != has_marks(second)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT,
                        "the marks of a History or Super rule cannot be combined with the states "
                        "of other rules");
    }
    series work = {limits, error, VIV_OK};
    viv_tree made[VIV_MOST_PLANES] = {
        apply(&work, *viv_pattern_tree(first), operation, *viv_pattern_tree(second))};
    if (adds_states || viv_pattern_has_states(first)) {
        combine_states(&work, made, first, adds_states ? second : NULL);
    }
    if (work.status != VIV_OK) {
        viv_planes_release(made);
        return work.status;
    }
    int64_t top_state =
        viv_max(viv_pattern_top_state(first), adds_states ? viv_pattern_top_state(second) : 1);
    return viv_pattern_from_planes(combined, made, (unsigned)top_state, header, error);
}

static bool are_equal(series *work, viv_tree first, viv_tree second) {
    if (first.root == NULL || second.root == NULL) {
        return first.root == second.root;
    }
    if (first.root->population != second.root->population ||
        !viv_rect_contains(viv_tree_bounds(first), viv_tree_bounds(second))) {
        return false;
    }
    viv_tree unmatched = apply(work, first, VIV_DIFFERENCE, second);
    bool equal = unmatched.root == NULL && work->status == VIV_OK;
    viv_node_release(unmatched.root);
    return equal;
}

viv_status viv_pattern_equal(bool *equal, const viv_pattern *first, const viv_pattern *second,
                             const viv_limits *limits, viv_error *error) {
    series work = {limits, error, VIV_OK};
    *equal = !viv_pattern_has_states(first) || has_marks(first) == has_marks(second);
    for (int plane = 0; plane < VIV_MOST_PLANES && *equal; plane++) {
        *equal = are_equal(&work, viv_pattern_tree(first)[plane], viv_pattern_tree(second)[plane]);
    }
    return work.status;
}
