/* HashLife's root, its tiles and its memory. */
#include "engine/bytes/tree.h"

viv_state_square viv_tree_square(const viv_state_tree *tree, viv_node_id id, int level) {
    const viv_i128 half = (viv_i128)1 << (level - 1);
    return (viv_state_square){tree->middle_x - half, tree->middle_y - half, id, level};
}

static viv_node_id child_of(const viv_state_tree *tree, viv_node_id id, int quadrant) {
    return viv_branch_of(&tree->nodes, id)->key.children[quadrant];
}

viv_state_square viv_tree_quadrant(const viv_state_tree *tree, viv_state_square square,
                                   int quadrant) {
    const int level = square.level - 1;
    return (viv_state_square){square.x + ((viv_i128)(quadrant & 1) << level),
                              square.y + ((viv_i128)(quadrant >> 1) << level),
                              child_of(tree, square.id, quadrant), level};
}

static int64_t clamp_to_span(viv_i128 at, int64_t first, int64_t length) {
    return at < first ? first : at > first + length ? first + length : (int64_t)at;
}

viv_rect viv_square_part(viv_state_square square, viv_rect rect) {
    const viv_i128 side = (viv_i128)1 << square.level;
    const int64_t x = clamp_to_span(square.x, rect.x, rect.width);
    const int64_t y = clamp_to_span(square.y, rect.y, rect.height);
    return (viv_rect){x, y, clamp_to_span(square.x + side, rect.x, rect.width) - x,
                      clamp_to_span(square.y + side, rect.y, rect.height) - y};
}

viv_state_square viv_tree_widen(viv_state_tree *tree, viv_state_square square) {
    viv_node_key wide;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_node_key corner = {{0}};
        corner.children[3 - quadrant] = child_of(tree, square.id, quadrant);
        wide.children[quadrant] = viv_find_branch(&tree->nodes, corner);
    }
    return viv_tree_square(tree, viv_find_branch(&tree->nodes, wide), square.level + 1);
}

viv_state_square viv_tree_trim(viv_state_tree *tree, viv_state_square square) {
    while (square.level > VIV_LOWEST_ROOT_LEVEL) {
        viv_node_key middle;
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            const viv_node_id child = child_of(tree, square.id, quadrant);
            for (int i = 0; i < 4; i++) {
                if (i != 3 - quadrant && child_of(tree, child, i) != 0) {
                    return square;
                }
            }
            middle.children[quadrant] = child_of(tree, child, 3 - quadrant);
        }
        square = viv_tree_square(tree, viv_find_branch(&tree->nodes, middle), square.level - 1);
    }
    return square;
}

void viv_tree_set_root(viv_state_tree *tree, viv_state_square root) {
    tree->held[0] = root.id;
    tree->held_count = 1;
    tree->level = root.level;
    tree->descent.generations = 0;
}

viv_status viv_tree_grow(viv_state_tree *tree, viv_error *error) {
    return viv_nodes_have_room(&tree->nodes) ? VIV_OK : viv_nodes_grow(&tree->nodes, 8, error);
}

void viv_tree_collect(viv_state_tree *tree, bool with_results) {
    viv_table_free(&tree->summaries);
    viv_nodes_collect(&tree->nodes, tree->held, tree->held_count, with_results);
}

viv_status viv_tree_make_room(viv_state_tree *tree, viv_error *error) {
    viv_nodes *nodes = &tree->nodes;
    if (viv_nodes_have_room(nodes) ||
        (nodes->account.used < tree->soft_limit && viv_tree_grow(tree, NULL) == VIV_OK)) {
        return VIV_OK;
    }
    viv_tree_collect(tree, true);
    if (viv_nodes_grow(nodes, 3, NULL) == VIV_OK || !viv_nodes_are_fuller(nodes, 5)) {
        return VIV_OK;
    }
    viv_tree_collect(tree, false);
    if (viv_nodes_grow(nodes, 7, NULL) == VIV_OK) {
        return VIV_OK;
    }
    /* One array may hold memory that the other needs. */
    viv_nodes_shrink(nodes);
    return viv_nodes_grow(nodes, 7, error);
}

static size_t quadrant_offset(int quadrant, int level) {
    return (size_t)(quadrant / 2 * VIV_TILE_SIDE + quadrant % 2) << (level - 1);
}

static void read_node(const viv_state_tree *tree, viv_node_id id, int level, uint8_t *cells) {
    if (id == 0) {
        return;
    }
    if (level == tree->form.level) {
        viv_leaf_to_cells(&tree->form, viv_leaf_of(&tree->nodes, id), cells);
        return;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        read_node(tree, child_of(tree, id, quadrant), level - 1,
                  cells + quadrant_offset(quadrant, level));
    }
}

viv_states viv_tree_read_tile(const viv_state_tree *tree, viv_state_square tile,
                              viv_tile_cells cells) {
    memset(cells, 0, sizeof(viv_tile_cells));
    read_node(tree, tile.id, VIV_TILE_LEVEL, cells);
    return (viv_states){
        {(int64_t)tile.x, (int64_t)tile.y, VIV_TILE_SIDE, VIV_TILE_SIDE}, VIV_TILE_SIDE, cells};
}

viv_status viv_tree_add_branch(viv_state_tree *tree, viv_node_key key, viv_node_id *id,
                               viv_error *error) {
    VIV_TRY(viv_tree_grow(tree, error));
    *id = viv_find_branch(&tree->nodes, key);
    return VIV_OK;
}

static viv_status add_node(viv_state_tree *tree, const uint8_t *cells, int level, viv_node_id *id,
                           viv_error *error) {
    if (level == tree->form.level) {
        viv_state_leaf leaf;
        viv_leaf_from_cells(&tree->form, &leaf, cells);
        VIV_TRY(viv_tree_grow(tree, error));
        *id = viv_find_leaf(&tree->nodes, &leaf);
        return VIV_OK;
    }
    viv_node_key key;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        VIV_TRY(add_node(tree, cells + quadrant_offset(quadrant, level), level - 1,
                         &key.children[quadrant], error));
    }
    return viv_tree_add_branch(tree, key, id, error);
}

viv_status viv_tree_add_tile(viv_state_tree *tree, const viv_tile_cells cells, viv_node_id *id,
                             viv_error *error) {
    VIV_TRY(viv_check_cancel(tree->limits.cancel, error));
    return add_node(tree, cells, VIV_TILE_LEVEL, id, error);
}
