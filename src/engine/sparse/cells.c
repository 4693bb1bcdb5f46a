/* Moving cells between tiles and bitmaps or patterns. */
#include "engine/sparse/sparse.h"
#include "pattern/bits.h"
#include "pattern/builder.h"

#include <string.h>

/* A transfer is a rectangle of a bitmap, on its way to or from the tiles. */
typedef struct transfer {
    viv_sparse *sparse;
    const viv_bitmap *bitmap;
    viv_rect part;
    viv_blit_mode mode;
} transfer;

/* A piece is the part of a transfer that lies in one tile. */
typedef struct piece {
    int64_t tile_x, tile_y;
    viv_tile *tile;     /* NULL if there is none */
    uint64_t *words;    /* the bitmap's first row of it */
    int64_t bitmap_bit; /* its first column there */
    int64_t row, bit;   /* its corner in the tile's rows */
    int64_t width, height;
} piece;

typedef viv_status piece_visitor(const transfer *cells, const piece *at, viv_error *error);

static viv_status each_piece(const transfer *cells, piece_visitor *visit, viv_error *error) {
    viv_rect part = cells->part;
    const viv_tiling *tiling = &cells->sparse->map.tiling;
    viv_point last = {viv_tile_of(&tiling->x, part.x + part.width - 1),
                      viv_tile_of(&tiling->y, part.y + part.height - 1)};
    for (int64_t y = viv_tile_of(&tiling->y, part.y); y <= last.y; y++) {
        for (int64_t x = viv_tile_of(&tiling->x, part.x); x <= last.x; x++) {
            viv_rect area = viv_tile_area(tiling, x, y);
            viv_rect common = viv_rect_intersect(area, part);
            piece at = {.tile_x = x,
                        .tile_y = y,
                        .tile = viv_map_find(&cells->sparse->map, x, y),
                        .words = viv_bitmap_row(cells->bitmap, common.y),
                        .bitmap_bit = common.x - cells->bitmap->area.x,
                        .row = common.y - area.y,
                        .bit = common.x - area.x + VIV_ROUND,
                        .width = common.width,
                        .height = common.height};
            VIV_TRY(visit(cells, &at, error));
        }
    }
    return VIV_OK;
}

/* Touches only the words that hold the piece. */
static viv_status read_piece(const transfer *cells, const piece *at, viv_error *error) {
    (void)error;
    if (at->tile == NULL) {
        return VIV_OK;
    }
    viv_core scratch;
    const uint64_t *rows = viv_sparse_rows(cells->sparse, at->tile, &scratch) + at->row;
    uint64_t *words = at->words + at->bitmap_bit / 64;
    int64_t shift = at->bitmap_bit % 64;
    for (int64_t i = 0; i < at->height; i++, words += cells->bitmap->stride) {
        uint64_t bits = rows[i] >> at->bit & viv_low_bits(at->width);
        words[0] |= bits << shift;
        if (shift + at->width > 64) {
            words[1] |= bits >> (64 - shift);
        }
    }
    return VIV_OK;
}

viv_status viv_sparse_read(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    viv_bitmap_clear(bitmap);
    return each_piece(&(transfer){.sparse = engine, .bitmap = bitmap, .part = part}, read_piece,
                      error);
}

/* Leaves the tile's core as the edit makes it, and returns the report on that. */
static uint32_t edited_core(const transfer *cells, const piece *at, viv_core *after) {
    static const viv_core blank;
    const viv_sparse *sparse = cells->sparse;
    const uint64_t *before = at->tile != NULL ? at->tile->rows[sparse->present.buffer] : blank.rows;
    memcpy(after->rows, before, sizeof after->rows);
    const uint64_t *words = at->words + at->bitmap_bit / 64;
    int64_t shift = at->bitmap_bit % 64;
    uint64_t mask = viv_low_bits(at->width) << at->bit;
    uint64_t *rows = after->rows + at->row;
    for (int64_t i = 0; i < at->height; i++, words += cells->bitmap->stride) {
        uint64_t spill = shift + at->width > 64 ? words[1] << (64 - shift) : 0;
        uint64_t bits = (words[0] >> shift | spill) << at->bit & mask;
        rows[i] &= ~(cells->mode == VIV_BLIT_SET ? mask : bits);
        rows[i] |= cells->mode == VIV_BLIT_CLEAR ? 0 : bits;
    }
    viv_tile_shape shape = viv_tiling_shape(&sparse->map.tiling, at->tile_x, at->tile_y);
    return sparse->kernel->compare(shape, before, after->rows);
}

static viv_status wake_piece(const transfer *cells, const piece *at, viv_error *error) {
    viv_tile_map *map = &cells->sparse->map;
    viv_core after;
    uint32_t report = edited_core(cells, at, &after);
    if (report == 0) {
        return VIV_OK;
    }
    viv_tile *tile = NULL;
    VIV_TRY(viv_map_wake_at(map, at->tile_x, at->tile_y, &tile, error));
    return viv_map_wake_neighbours(map, tile, report & VIV_EDGES, error);
}

static viv_status write_piece(const transfer *cells, const piece *at, viv_error *error) {
    (void)error;
    int buffer = cells->sparse->present.buffer;
    viv_core after;
    uint32_t report = at->tile != NULL ? edited_core(cells, at, &after) : 0;
    if (report != 0) {
        memcpy(at->tile->rows[buffer], after.rows, sizeof after.rows);
        at->tile->reports[buffer] = (at->tile->reports[buffer] & VIV_EDGES) | report;
    }
    return VIV_OK;
}

/* Every tile is made before any cell changes, so that an edit that fails leaves no part of it. */
viv_status viv_sparse_blit(void *engine, const viv_bitmap *bitmap, viv_rect part,
                           viv_blit_mode mode, viv_error *error) {
    transfer cells = {engine, bitmap, part, mode};
    VIV_TRY(viv_sparse_catch_up(engine, error));
    VIV_TRY(each_piece(&cells, wake_piece, error));
    return each_piece(&cells, write_piece, error);
}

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

viv_status viv_sparse_load(void *engine, const viv_pattern *pattern, viv_error *error) {
    viv_sparse *sparse = engine;
    viv_tree tree = *viv_pattern_tree(pattern);
    if (tree.root != NULL) {
        /* A pattern's leaf is larger than a tile, so it seldom needs less than one tile here. */
        double tiles = tree.root->tiles;
        double full_tiles = (double)tree.root->population / (VIV_CORE_SIDE * VIV_CORE_SIDE);
        VIV_TRY(viv_map_check_budget(&sparse->map, tiles > full_tiles ? tiles : full_tiles,
                                     "in the sparse engine, the pattern", error));
    }
    tree.x -= (uint64_t)sparse->map.tiling.origin.x;
    tree.y -= (uint64_t)sparse->map.tiling.origin.y;
    return load_tree(sparse, tree, error);
}

static viv_status save_tile(const viv_sparse *sparse, const viv_tile *tile, viv_rect wanted,
                            viv_builder *builder, viv_error *error) {
    const viv_tiling *tiling = &sparse->map.tiling;
    viv_rect area = viv_tile_area(tiling, tile->x, tile->y);
    area.x += tiling->origin.x;
    area.y += tiling->origin.y;
    viv_rect inside = viv_rect_intersect(area, wanted);
    if (viv_rect_is_empty(inside)) {
        return VIV_OK;
    }
    viv_core scratch;
    const uint64_t *rows = viv_sparse_rows(sparse, tile, &scratch);
    uint64_t words[VIV_CORE_SIDE];
    for (int64_t i = 0; i < inside.height; i++) {
        words[i] = rows[inside.y - area.y + i] >> (inside.x - area.x + VIV_ROUND);
    }
    return viv_builder_add_bitmap(builder, &(viv_bitmap){inside, 1, words}, error);
}

static viv_status save_tiles(const viv_sparse *sparse, viv_rect wanted, viv_builder *builder,
                             viv_error *error) {
    for (viv_tile *tile = NULL; (tile = viv_map_after(&sparse->map, tile)) != NULL;) {
        VIV_TRY(save_tile(sparse, tile, wanted, builder, error));
    }
    return VIV_OK;
}

viv_status viv_sparse_save(void *engine, const viv_rect *area, const viv_header *header,
                           viv_pattern **pattern, viv_error *error) {
    const viv_sparse *sparse = engine;
    viv_builder builder;
    viv_point origin = sparse->map.tiling.origin;
    viv_builder_start(&builder, origin.x, origin.y, &sparse->options.limits);
    viv_rect wanted = area != NULL ? *area : viv_grid_area((viv_grid){0});
    viv_status status = save_tiles(sparse, wanted, &builder, error);
    if (status == VIV_OK) {
        status = viv_builder_finish(&builder, header, pattern, error);
    }
    viv_builder_discard(&builder);
    return status;
}
