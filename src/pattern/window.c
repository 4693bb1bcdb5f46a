#include "pattern/window.h"

/* Tells whether the window may overlap cells of `node`, if that is its node in this quadrant. */
static bool is_in_sight(const viv_node *node, int quadrant, const viv_window *window) {
    return node != NULL &&
           (quadrant & 1 ? node->left < window->x + window->overhang : node->right >= window->x) &&
           (quadrant & 2 ? node->top < window->y + window->overhang : node->bottom >= window->y);
}

viv_window viv_window_quadrant(const viv_window *window, int quadrant) {
    int level = window->level - 1;
    uint64_t mask = viv_low_bits(level);
    /* The window's nodes have 4x4 children. This finds the one in which the quadrant starts. */
    uint64_t column = (window->x >> level) + (quadrant & 1);
    uint64_t row = (window->y >> level) + (quadrant >> 1 & 1);
    viv_window inner = {
        .x = window->x & mask, .y = window->y & mask, .level = level, .overhang = window->overhang};
    for (int i = 0; i < 4; i++) {
        uint64_t x = column + (i & 1);
        uint64_t y = row + (i >> 1 & 1);
        const viv_branch *parent = (const viv_branch *)window->nodes[x / 2 + y / 2 * 2];
        viv_node *node = parent != NULL ? parent->children[x % 2 + y % 2 * 2] : NULL;
        inner.nodes[i] = is_in_sight(node, i, &inner) ? node : NULL;
    }
    return inner;
}

static viv_window open_window(viv_tree tree, viv_i128 x, viv_i128 y, int level, unsigned overhang,
                              viv_window_parents *parents) {
    viv_placed_node root = viv_tree_root(tree);
    viv_window window = {.level = (int)viv_max(level, root.level), .overhang = overhang};
    viv_i128 side = (viv_i128)1 << window.level;
    x -= root.x;
    y -= root.y;
    if (root.node == NULL || x + overhang <= -side || x >= side || y + overhang <= -side ||
        y >= side) {
        return (viv_window){.level = level};
    }
    viv_node *node = root.node;
    for (int below = root.level; below < window.level; below++) {
        parents->by_level[below] = (viv_branch){.node = {.left = node->left,
                                                         .top = node->top,
                                                         .right = node->right,
                                                         .bottom = node->bottom},
                                                .children = {node}};
        node = &parents->by_level[below].node;
    }
    window.x = (uint64_t)(x < 0 ? x + side : x);
    window.y = (uint64_t)(y < 0 ? y + side : y);
    window.nodes[(x < 0) + 2 * (y < 0)] = node;
    while (window.level > level) {
        window = viv_window_quadrant(&window, 0);
    }
    return window;
}

viv_window viv_window_of_tree(viv_tree tree, viv_i128 x, viv_i128 y, int level,
                              viv_window_parents *parents) {
    return open_window(tree, x, y, level, 0, parents);
}

viv_window viv_overhanging_window(viv_tree tree, viv_i128 x, viv_i128 y, int level,
                                  viv_window_parents *parents) {
    return open_window(tree, x, y, level, VIV_TILE_SIDE - 1, parents);
}

void viv_window_read(const viv_window *window, uint64_t rows[VIV_TILE_SIDE]) {
    for (uint64_t y = 0; y < VIV_TILE_SIDE; y++) {
        uint64_t row = window->y + y;
        const viv_leaf *west = (const viv_leaf *)window->nodes[row / VIV_TILE_SIDE * 2];
        const viv_leaf *east = (const viv_leaf *)window->nodes[row / VIV_TILE_SIDE * 2 + 1];
        /* The shift is in two steps, since one of 64 bits is not defined. */
        rows[y] = (west != NULL ? west->rows[row % VIV_TILE_SIDE] >> window->x : 0) |
                  (east != NULL ? east->rows[row % VIV_TILE_SIDE] << 1 << (63 - window->x) : 0);
    }
}
