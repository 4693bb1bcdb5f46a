/* Moving cells between tiles and patterns. */
#include "engine/planes/transfer.h"
#include "engine/sparse/sparse.h"
#include "engine/states.h"
#include "pattern/states.h"

static viv_status load_tree(viv_sparse *sparse, viv_tree tree, viv_error *error) {
    if (tree.root == NULL) {
        return VIV_OK;
    }
    if (tree.root->level == VIV_TILE_LEVEL) {
        viv_bitmap leaf = {{(int64_t)tree.x, (int64_t)tree.y, VIV_TILE_SIDE, VIV_TILE_SIDE},
                           1,
                           ((viv_leaf *)tree.root)->rows};
        return viv_sparse_blit(sparse, &leaf, viv_tree_bounds(tree), VIV_BLIT_OR, error);
    }
    VIV_TRY(viv_check_cancel(sparse->options.limits.cancel, error));
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        VIV_TRY(load_tree(sparse, viv_tree_child(tree, quadrant), error));
    }
    return VIV_OK;
}

static viv_status load_square(void *sparse, const viv_states *square, viv_error *error) {
    return viv_sparse_blit_states(sparse, square, square->area, VIV_BLIT_OR, error);
}

viv_status viv_sparse_load(void *engine, const viv_pattern *pattern, viv_error *error) {
    viv_sparse *sparse = engine;
    viv_tree tree = *viv_pattern_tree(pattern);
    /* A pattern's leaf is larger than a tile, so it seldom needs less than one tile here. */
    double tiles = viv_most_tiles_in_a_plane(pattern);
    double full_tiles =
        tree.root != NULL ? (double)tree.root->population / (VIV_CORE_SIDE * VIV_CORE_SIDE) : 0;
    if (tiles > 0) {
        VIV_TRY(viv_map_check_budget(&sparse->map, tiles > full_tiles ? tiles : full_tiles,
                                     "in the sparse engine, the pattern", error));
    }
    if (viv_pattern_has_states(pattern)) {
        return viv_each_square_of_states(pattern, sparse->map.tiling.origin, load_square, sparse,
                                         sparse->options.limits.cancel, error);
    }
    tree.x -= (uint64_t)sparse->map.tiling.origin.x;
    tree.y -= (uint64_t)sparse->map.tiling.origin.y;
    return load_tree(sparse, tree, error);
}

/* Gives the cells of a tile's rows that lie `inside` its area, as a bitmap on `words`. */
static viv_bitmap cut_rows(const uint64_t *rows, viv_rect area, viv_rect inside, uint64_t *words) {
    for (int64_t i = 0; i < inside.height; i++) {
        words[i] = rows[inside.y - area.y + i] >> (inside.x - area.x + VIV_ROUND);
    }
    return (viv_bitmap){inside, 1, words};
}

static viv_status save_states(const viv_sparse *sparse, const viv_tile *tile, viv_rect area,
                              viv_rect inside, viv_states_builder *builder, viv_error *error) {
    viv_core scratch[VIV_MOST_ENGINE_PLANES];
    viv_core cut[VIV_MOST_ENGINE_PLANES];
    const uint64_t *rows[VIV_MOST_ENGINE_PLANES];
    viv_plane_bitmaps cells;
    viv_sparse_planes(sparse, tile, scratch, rows);
    for (int plane = 0; plane < sparse->encoding.planes; plane++) {
        cells.planes[plane] = cut_rows(rows[plane], area, inside, cut[plane].rows);
    }
    uint8_t bytes[VIV_CORE_SIDE * VIV_CORE_SIDE];
    const viv_states states = {inside, VIV_CORE_SIDE, bytes};
    viv_decode_planes(&sparse->encoding, &cells, &states);
    return viv_states_builder_add(builder, &states, error);
}

static viv_status save_tile(const viv_sparse *sparse, const viv_tile *tile, viv_rect wanted,
                            viv_states_builder *builder, viv_error *error) {
    const viv_tiling *tiling = &sparse->map.tiling;
    viv_rect area = viv_tile_area(tiling, tile->x, tile->y);
    area.x += tiling->origin.x;
    area.y += tiling->origin.y;
    viv_rect inside = viv_rect_intersect(area, wanted);
    if (viv_rect_is_empty(inside)) {
        return VIV_OK;
    }
    if (sparse->encoding.planes > 1) {
        return save_states(sparse, tile, area, inside, builder, error);
    }
    viv_core scratch;
    uint64_t words[VIV_CORE_SIDE];
    const viv_bitmap cells = cut_rows(viv_sparse_rows(sparse, tile, &scratch), area, inside, words);
    return viv_builder_add_bitmap(&builder->planes[0], &cells, error);
}

static viv_status save_tiles(const viv_sparse *sparse, viv_rect wanted, viv_states_builder *builder,
                             viv_error *error) {
    for (viv_tile *tile = NULL; (tile = viv_map_after(&sparse->map, tile)) != NULL;) {
        VIV_TRY(save_tile(sparse, tile, wanted, builder, error));
    }
    return VIV_OK;
}

viv_status viv_sparse_save(void *engine, const viv_rect *area, const viv_header *header,
                           viv_pattern **pattern, viv_error *error) {
    const viv_sparse *sparse = engine;
    viv_states_builder builder;
    viv_point origin = sparse->map.tiling.origin;
    viv_states_builder_start(&builder, origin.x, origin.y, header->rule, &sparse->options.limits);
    viv_rect wanted = area != NULL ? *area : viv_grid_area((viv_grid){0});
    viv_status status = save_tiles(sparse, wanted, &builder, error);
    if (status == VIV_OK) {
        status = viv_states_builder_finish(&builder, header, pattern, error);
    }
    viv_states_builder_discard(&builder);
    return status;
}
