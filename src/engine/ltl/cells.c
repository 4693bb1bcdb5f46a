#include "engine/ltl/cells.h"

#include "base/number.h"
#include "engine/ltl/map.h"
#include "pattern/bits.h"
#include "pattern/states.h"
#include "rule/grid.h"

enum {
    TILE = VIV_LTL_TILE
};

static viv_bitmap bitmap_of(int64_t x, int64_t y, uint64_t *rows) {
    return (viv_bitmap){{x & -TILE, y & -TILE, TILE, TILE}, 1, rows};
}

/* Moves `*piece` on to the next tile's part of the area. It starts as zeros. */
static bool next_piece(viv_rect area, viv_rect *piece) {
    int64_t x = piece->width == 0 ? area.x : piece->x + piece->width;
    int64_t y = piece->width == 0 ? area.y : piece->y;
    if (x == area.x + area.width) {
        x = area.x;
        y += piece->height;
    }
    *piece = viv_rect_intersect(area, bitmap_of(x, y, NULL).area);
    return y < area.y + area.height;
}

viv_status viv_ltl_read(void *map, viv_bitmap *bitmap, viv_rect part, viv_error *error) {
    (void)error;
    uint64_t empty[TILE] = {0};
    for (viv_rect piece = {0}; next_piece(part, &piece);) {
        viv_ltl_tile *tile = viv_ltl_find_tile(map, NULL, piece.x, piece.y);
        const viv_bitmap live = bitmap_of(piece.x, piece.y, tile != NULL ? tile->words : empty);
        viv_bitmap_blit_part(bitmap, &live, piece, VIV_BLIT_SET);
    }
    return VIV_OK;
}

viv_status viv_ltl_read_states(void *map, viv_states *states, viv_rect part, viv_error *error) {
    (void)error;
    const viv_ltl_map *self = map;
    viv_states_clear(&(viv_states){part, states->stride, viv_state_at(states, part.x, part.y)});
    for (viv_rect piece = {0}; next_piece(part, &piece);) {
        viv_ltl_tile *tile = viv_ltl_find_tile(self, NULL, piece.x, piece.y);
        for (int plane = 0; tile != NULL && plane < self->planes; plane++) {
            const viv_bitmap bits = bitmap_of(tile->x, tile->y, viv_ltl_plane(tile, plane));
            viv_states_add_plane(states, &bits, piece, plane, false);
        }
    }
    return VIV_OK;
}

/* An edit comes from one of the bitmap and the states. The bitmap may add to a higher plane. */
typedef struct edit {
    const viv_bitmap *bitmap;
    const viv_states *states;
    viv_blit_mode mode;
    int plane;
} edit;

/* Fills the planes that the map has, for the piece's tile. Returns true if any cell is set. */
static bool read_edit(const viv_ltl_map *map, edit from, viv_rect piece, uint64_t planes[][TILE]) {
    memset(planes, 0, (size_t)map->planes * sizeof *planes);
    for (int plane = 0; plane < map->planes; plane++) {
        viv_bitmap bits = bitmap_of(piece.x, piece.y, planes[plane]);
        if (from.states != NULL) {
            viv_plane_from_states(&bits, from.states, piece, plane, false);
        } else if (plane == from.plane) {
            viv_bitmap_blit_part(&bits, from.bitmap, piece, VIV_BLIT_SET);
        }
    }
    uint64_t any = 0;
    for (int row = 0; row < TILE; row++) {
        any |= planes[from.plane][row];
    }
    return any != 0;
}

static void edit_tile(viv_ltl_map *map, viv_ltl_tile *tile, edit from, viv_rect piece,
                      uint64_t planes[][TILE]) {
    const bool was_changed = tile->changed_rows != 0;
    const uint64_t columns = viv_low_bits(piece.width) << (piece.x - tile->x);
    for (int64_t row = piece.y - tile->y; row < piece.y - tile->y + piece.height; row++) {
        const uint64_t replaced = from.mode == VIV_BLIT_SET ? columns : planes[0][row];
        for (int plane = 0; plane < map->planes; plane++) {
            uint64_t *word = viv_ltl_plane(tile, plane) + row;
            const uint64_t written = from.mode == VIV_BLIT_CLEAR ? 0 : planes[plane][row];
            const uint64_t changed = *word ^ ((*word & ~replaced) | written);
            *word ^= changed;
            tile->changed_columns |= changed;
            tile->changed_rows |= (uint64_t)(changed != 0) << row;
        }
    }
    if (!was_changed && tile->changed_rows != 0) {
        tile->next_changed = map->first_changed;
        map->first_changed = tile;
    }
}

static viv_status apply_edit(viv_ltl_map *map, edit from, viv_rect part, viv_error *error) {
    viv_ltl_chunk *chunk = NULL;
    for (viv_rect piece = {0}; next_piece(part, &piece);) {
        uint64_t planes[VIV_MOST_PLANES][TILE];
        if (read_edit(map, from, piece, planes) && from.mode != VIV_BLIT_CLEAR) {
            VIV_TRY(viv_ltl_need_chunk(map, piece.x, piece.y, &chunk, error));
            VIV_TRY(viv_ltl_need_tile(map, chunk, piece.x, piece.y, error));
        }
        viv_ltl_tile *tile = viv_ltl_find_tile(map, chunk, piece.x, piece.y);
        if (tile != NULL) {
            edit_tile(map, tile, from, piece, planes);
        }
    }
    return VIV_OK;
}

viv_status viv_ltl_blit(void *map, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                        viv_error *error) {
    return apply_edit(map, (edit){.bitmap = bitmap, .mode = mode}, part, error);
}

viv_status viv_ltl_blit_states(void *map, const viv_states *states, viv_rect part,
                               viv_blit_mode mode, viv_error *error) {
    return apply_edit(map, (edit){.states = states, .mode = mode}, part, error);
}

viv_status viv_ltl_reserve(void *map, viv_rect area, viv_error *error) {
    return viv_ltl_check_room(map, viv_area_of(area) / (TILE * TILE), "the pattern", error);
}

/* Gives the universe's coordinates of the map's cell (0, 0). */
static viv_point origin_of(const viv_ltl_map *map) {
    const viv_rect area =
        map->grid.kind == VIV_GRID_PLANE ? (viv_rect){0} : viv_grid_area(map->grid);
    return (viv_point){area.x, area.y};
}

static viv_status load_tree(viv_ltl_map *map, viv_tree tree, int plane, viv_error *error) {
    if (tree.root == NULL) {
        return VIV_OK;
    }
    VIV_TRY(viv_check_cancel(map->limits.cancel, error));
    if (tree.root->level == VIV_TILE_LEVEL) {
        const viv_bitmap leaf = {{(int64_t)tree.x, (int64_t)tree.y, VIV_TILE_SIDE, VIV_TILE_SIDE},
                                 1,
                                 ((viv_leaf *)tree.root)->rows};
        return apply_edit(map, (edit){&leaf, NULL, VIV_BLIT_OR, plane}, viv_tree_bounds(tree),
                          error);
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        VIV_TRY(load_tree(map, viv_tree_child(tree, quadrant), plane, error));
    }
    return VIV_OK;
}

viv_status viv_ltl_load(void *map, const viv_pattern *pattern, viv_error *error) {
    viv_ltl_map *self = map;
    const viv_tree *trees = viv_pattern_tree(pattern);
    if (trees->root != NULL) {
        VIV_TRY(viv_ltl_check_room(self, (double)trees->root->tiles, "the pattern", error));
    }
    for (int plane = 0; plane < self->planes; plane++) {
        viv_tree tree = trees[plane];
        tree.x -= (uint64_t)origin_of(self).x;
        tree.y -= (uint64_t)origin_of(self).y;
        VIV_TRY(load_tree(self, tree, plane, error));
    }
    return VIV_OK;
}

static viv_status save_tile(viv_ltl_map *map, const viv_ltl_tile *tile, const viv_rect *wanted,
                            viv_states_builder *builder, viv_error *error) {
    const viv_point origin = origin_of(map);
    viv_rect area = {tile->x + origin.x, tile->y + origin.y, TILE, TILE};
    area = viv_rect_intersect(area, wanted != NULL ? *wanted : viv_grid_area(map->grid));
    if (viv_rect_is_empty(area)) {
        return VIV_OK;
    }
    const viv_rect piece = {area.x - origin.x, area.y - origin.y, area.width, area.height};
    if (map->planes == 1) {
        uint64_t rows[TILE] = {0};
        VIV_TRY(viv_ltl_read(map, &(viv_bitmap){piece, 1, rows}, piece, error));
        builder->top_state = 1;
        return viv_builder_add_bitmap(builder->planes, &(viv_bitmap){area, 1, rows}, error);
    }
    uint8_t cells[TILE * TILE];
    VIV_TRY(viv_ltl_read_states(map, &(viv_states){piece, TILE, cells}, piece, error));
    return viv_states_builder_add(builder, &(viv_states){area, TILE, cells}, error);
}

viv_status viv_ltl_save(void *map, const viv_rect *area, const viv_header *header,
                        viv_pattern **pattern, viv_error *error) {
    viv_ltl_map *self = map;
    viv_states_builder builder;
    viv_states_builder_start(&builder, origin_of(self).x, origin_of(self).y, header->rule,
                             &self->limits);
    viv_status status = VIV_OK;
    viv_ltl_cursor cursor = {0};
    for (viv_ltl_tile *tile;
         status == VIV_OK && (tile = viv_ltl_next_tile(self, &cursor)) != NULL;) {
        status = save_tile(self, tile, area, &builder, error);
    }
    if (status == VIV_OK) {
        status = viv_states_builder_finish(&builder, header, pattern, error);
    }
    viv_states_builder_discard(&builder);
    return status;
}

viv_status viv_ltl_measure(void *map, viv_measure *measure, viv_error *error) {
    (void)error;
    *measure = (viv_measure){0};
    viv_ltl_cursor cursor = {0};
    for (viv_ltl_tile *tile; (tile = viv_ltl_next_tile(map, &cursor)) != NULL;) {
        const viv_bitmap live = bitmap_of(tile->x, tile->y, tile->words);
        measure->population.low += viv_bitmap_population(&live);
        measure->bounds = viv_rect_join(measure->bounds, viv_bitmap_bounds(&live));
    }
    return VIV_OK;
}
