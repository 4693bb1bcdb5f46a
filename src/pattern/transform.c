/* Moving, turning, flipping and cropping a pattern. */
#include <vivace/algebra.h>

#include "base/error.h"
#include "pattern/isometry.h"
#include "pattern/rewrite.h"
#include "rule/grid.h"

viv_status viv_pattern_move(viv_pattern **moved, const viv_pattern *pattern, int64_t dx, int64_t dy,
                            viv_error *error) {
    return viv_pattern_derive(moved, pattern, dx, dy, viv_pattern_header(pattern), error);
}

static void transform_tile(const viv_leaf *tile, viv_symmetry symmetry, uint64_t *rows) {
    viv_leaf swapped = {0};
    memcpy(swapped.rows, tile->rows, sizeof swapped.rows);
    if (symmetry & VIV_SWAP_XY) {
        viv_transpose_bits(swapped.rows);
    }
    for (int y = 0; y < VIV_TILE_SIDE; y++) {
        uint64_t row = swapped.rows[symmetry & VIV_FLIP_Y ? VIV_TILE_SIDE - 1 - y : y];
        rows[y] = symmetry & VIV_FLIP_X ? viv_reverse_bits(row) : row;
    }
}

static viv_status transform(viv_rewrite *rewrite, const viv_node *old, viv_symmetry symmetry,
                            viv_node **node) {
    uint64_t key = (uintptr_t)old;
    if (old == NULL || viv_rewrite_find(rewrite, &key, node)) {
        return VIV_OK;
    }
    VIV_TRY(viv_builder_new_node(&rewrite->builder, old->level, node, rewrite->error));
    if (old->level == VIV_TILE_LEVEL) {
        transform_tile((const viv_leaf *)old, symmetry, ((viv_leaf *)*node)->rows);
    }
    viv_isometry of_quadrants = viv_isometry_onto((viv_rect){0, 0, 2, 2}, symmetry, (viv_point){0});
    for (int quadrant = 0; quadrant < 4 && old->level > VIV_TILE_LEVEL; quadrant++) {
        viv_point to = viv_isometry_apply(of_quadrants, (viv_point){quadrant % 2, quadrant / 2});
        VIV_TRY(transform(rewrite, ((const viv_branch *)old)->children[quadrant], symmetry,
                          &((viv_branch *)*node)->children[to.x + 2 * to.y]));
    }
    return viv_rewrite_finish_node(rewrite, &key, node);
}

viv_status viv_pattern_transform(viv_pattern **transformed, const viv_pattern *pattern,
                                 viv_symmetry symmetry, const viv_limits *limits,
                                 viv_error *error) {
    if (viv_symmetry_name(symmetry) == NULL) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "%d is not a symmetry", (int)symmetry);
    }
    viv_header header = *viv_pattern_header(pattern);
    viv_isometry map = {.symmetry = symmetry};
    if (header.grid.kind != VIV_GRID_PLANE) {
        viv_rect area = viv_grid_area(header.grid);
        header.grid = viv_grid_transform(header.grid, symmetry);
        map = viv_isometry_onto(area, symmetry, viv_corner_of(viv_grid_area(header.grid)));
    }
    viv_rewrite rewrite;
    viv_rewrite_start(&rewrite, 1, limits, error);
    viv_tree planes[VIV_MOST_PLANES] = {{0}};
    viv_status status = VIV_OK;
    for (int plane = 0; plane < VIV_MOST_PLANES && status == VIV_OK; plane++) {
        viv_tree old = viv_pattern_tree(pattern)[plane];
        viv_tree *tree = &planes[plane];
        status = transform(&rewrite, old.root, symmetry, &tree->root);
        if (status == VIV_OK && tree->root != NULL) {
            viv_rect bounds = viv_isometry_area(map, viv_tree_bounds(old));
            tree->x = (uint64_t)bounds.x - tree->root->left;
            tree->y = (uint64_t)bounds.y - tree->root->top;
        }
    }
    return viv_rewrite_end_planes(&rewrite, status, planes, pattern, &header, transformed);
}

static viv_status crop(viv_rewrite *rewrite, viv_tree old, viv_rect area, viv_node **node) {
    viv_rect bounds = viv_tree_bounds(old);
    viv_rect kept = viv_rect_intersect(bounds, area);
    if (viv_rect_is_empty(kept) || viv_rect_contains(area, bounds)) {
        *node = viv_rect_is_empty(kept) ? NULL : viv_node_retain(old.root);
        return VIV_OK;
    }
    uint64_t left = (uint64_t)kept.x - old.x;
    uint64_t top = (uint64_t)kept.y - old.y;
    uint64_t key[] = {(uintptr_t)old.root, left, top, (uint64_t)kept.width, (uint64_t)kept.height};
    if (viv_rewrite_find(rewrite, key, node)) {
        return VIV_OK;
    }
    int level = old.root->level;
    VIV_TRY(viv_builder_new_node(&rewrite->builder, level, node, rewrite->error));
    for (uint64_t y = top; y < top + (uint64_t)kept.height && level == VIV_TILE_LEVEL; y++) {
        ((viv_leaf *)*node)->rows[y] =
            ((const viv_leaf *)old.root)->rows[y] & viv_low_bits(kept.width) << left;
    }
    for (int quadrant = 0; quadrant < 4 && level > VIV_TILE_LEVEL; quadrant++) {
        VIV_TRY(crop(rewrite, viv_tree_child(old, quadrant), area,
                     &((viv_branch *)*node)->children[quadrant]));
    }
    return viv_rewrite_finish_node(rewrite, key, node);
}

viv_status viv_pattern_crop(viv_pattern **cropped, const viv_pattern *pattern, viv_rect area,
                            const viv_limits *limits, viv_error *error) {
    VIV_TRY(viv_check_rect(area, error));
    viv_rewrite rewrite;
    viv_rewrite_start(&rewrite, 5, limits, error);
    viv_tree planes[VIV_MOST_PLANES] = {{0}};
    viv_status status = VIV_OK;
    for (int plane = 0; plane < VIV_MOST_PLANES && status == VIV_OK; plane++) {
        viv_tree old = viv_pattern_tree(pattern)[plane];
        planes[plane] = (viv_tree){NULL, old.x, old.y};
        status = crop(&rewrite, old, area, &planes[plane].root);
    }
    return viv_rewrite_end_planes(&rewrite, status, planes, pattern, viv_pattern_header(pattern),
                                  cropped);
}
