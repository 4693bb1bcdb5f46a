#include "pattern/tree.h"

#include "base/budget.h"

#include <stdlib.h>

viv_node *viv_node_new(int level) {
    viv_node *node = calloc(1, level == VIV_TILE_LEVEL ? sizeof(viv_leaf) : sizeof(viv_branch));
    if (node != NULL) {
        atomic_init(&node->references, 1);
        node->level = level;
    }
    return node;
}

static void summarise_leaf(viv_leaf *leaf) {
    uint64_t population = 0;
    uint64_t columns = 0;
    uint64_t rows = 0;
    for (int y = 0; y < VIV_TILE_SIDE; y++) {
        population += viv_count_bits(leaf->rows[y]);
        columns |= leaf->rows[y];
        rows |= (uint64_t)(leaf->rows[y] != 0) << y;
    }
    leaf->node.population = population;
    leaf->node.tiles = 1;
    if (population != 0) {
        leaf->node.left = (uint64_t)__builtin_ctzll(columns);
        leaf->node.right = (uint64_t)(63 - __builtin_clzll(columns));
        leaf->node.top = (uint64_t)__builtin_ctzll(rows);
        leaf->node.bottom = (uint64_t)(63 - __builtin_clzll(rows));
    }
}

static void widen(uint64_t *low, uint64_t *high, uint64_t first, uint64_t last) {
    *low = first < *low ? first : *low;
    *high = last > *high ? last : *high;
}

static void summarise_branch(viv_node *node) {
    node->left = node->top = UINT64_MAX;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_tree child = viv_tree_child((viv_tree){.root = node}, quadrant);
        const viv_node *part = child.root;
        if (part != NULL) {
            node->population += part->population;
            node->tiles = (uint32_t)viv_min((int64_t)node->tiles + part->tiles, UINT32_MAX);
            widen(&node->left, &node->right, child.x + part->left, child.x + part->right);
            widen(&node->top, &node->bottom, child.y + part->top, child.y + part->bottom);
        }
    }
}

viv_node *viv_node_finish(viv_node *node) {
    if (node->level == VIV_TILE_LEVEL) {
        summarise_leaf((viv_leaf *)node);
    } else {
        summarise_branch(node);
    }
    if (node->population == 0) {
        viv_node_release(node);
        return NULL;
    }
    return node;
}

viv_node *viv_node_retain(viv_node *node) {
    if (node != NULL) {
        atomic_fetch_add_explicit(&node->references, 1, memory_order_relaxed);
    }
    return node;
}

void viv_node_release(viv_node *node) {
    if (node == NULL || atomic_fetch_sub_explicit(&node->references, 1, memory_order_acq_rel) > 1) {
        return;
    }
    for (int quadrant = 0; quadrant < 4 && node->level > VIV_TILE_LEVEL; quadrant++) {
        viv_node_release(((viv_branch *)node)->children[quadrant]);
    }
    viv_budget_release(node->budget, viv_node_bytes(node->level));
    free(node);
}

viv_tree viv_tree_child(viv_tree tree, int quadrant) {
    uint64_t half = UINT64_C(1) << (tree.root->level - 1);
    return (viv_tree){((viv_branch *)tree.root)->children[quadrant],
                      tree.x + (quadrant & 1 ? half : 0), tree.y + (quadrant & 2 ? half : 0)};
}

viv_rect viv_tree_bounds(viv_tree tree) {
    const viv_node *root = tree.root;
    if (root == NULL) {
        return (viv_rect){0};
    }
    return (viv_rect){(int64_t)(tree.x + root->left), (int64_t)(tree.y + root->top),
                      (int64_t)(root->right - root->left + 1),
                      (int64_t)(root->bottom - root->top + 1)};
}

viv_placed_node viv_tree_root(viv_tree tree) {
    viv_node *root = tree.root;
    viv_rect bounds = viv_tree_bounds(tree);
    return root == NULL ? (viv_placed_node){.level = VIV_TILE_LEVEL}
                        : (viv_placed_node){root, (viv_i128)bounds.x - root->left,
                                            (viv_i128)bounds.y - root->top, root->level};
}

int viv_planes_in_use(const viv_tree planes[VIV_MOST_PLANES]) {
    int count = VIV_MOST_PLANES;
    while (count > 1 && planes[count - 1].root == NULL) {
        count--;
    }
    return count;
}

viv_rect viv_planes_extent(const viv_tree planes[VIV_MOST_PLANES]) {
    viv_rect extent = viv_tree_bounds(planes[0]);
    for (int plane = 1; plane < VIV_MOST_PLANES; plane++) {
        if (planes[plane].root != NULL) {
            extent = viv_rect_join(extent, viv_tree_bounds(planes[plane]));
        }
    }
    return extent;
}

void viv_planes_move(viv_tree planes[VIV_MOST_PLANES], int64_t dx, int64_t dy) {
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        planes[plane].x += (uint64_t)dx;
        planes[plane].y += (uint64_t)dy;
    }
}

void viv_planes_release(const viv_tree planes[VIV_MOST_PLANES]) {
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        viv_node_release(planes[plane].root);
    }
}
