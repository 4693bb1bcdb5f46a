/* Moving cells into and out of the stepper's tiles. */
#include "engine/bytes/tiles.h"
#include "engine/states.h"
#include "pattern/states.h"

static int64_t next_corner(int64_t at) {
    return (at | (VIV_TILE_SIDE - 1)) + 1;
}

/* Gives the part of an area that lies in the same tile as (x, y), from there on. */
static viv_rect piece_at(viv_rect area, int64_t x, int64_t y) {
    return viv_rect_intersect(area, (viv_rect){x, y, next_corner(x) - x, next_corner(y) - y});
}

viv_status viv_byte_tiles_read(void *engine, viv_states *states, viv_rect part, viv_error *error) {
    (void)error;
    viv_states_clear(&(viv_states){part, states->stride, viv_state_at(states, part.x, part.y)});
    for (int64_t y = part.y; y < part.y + part.height; y = next_corner(y)) {
        for (int64_t x = part.x; x < part.x + part.width; x = next_corner(x)) {
            viv_byte_tile *tile = viv_byte_tile_at(engine, x, y);
            if (tile != NULL) {
                viv_states cells = viv_byte_tile_states(tile);
                viv_states_blit(states, &cells, piece_at(part, x, y), VIV_BLIT_SET);
            }
        }
    }
    return VIV_OK;
}

static viv_status blit_piece(viv_byte_tiles *tiles, const viv_states *states, viv_rect piece,
                             viv_blit_mode mode, viv_error *error) {
    static const uint8_t blank[VIV_TILE_SIDE];
    viv_row_change change = {viv_byte_tile_at(tiles, piece.x, piece.y)};
    for (int64_t y = piece.y; y < piece.y + piece.height; y++) {
        change.y = (int)(y & (VIV_TILE_SIDE - 1));
        const uint8_t *old = change.tile != NULL ? viv_byte_row(change.tile, change.y) : blank;
        memcpy(change.cells, old, VIV_TILE_SIDE);
        viv_states row = {{piece.x, y, piece.width, 1},
                          VIV_TILE_SIDE,
                          change.cells + (piece.x & (VIV_TILE_SIDE - 1))};
        viv_states_blit(&row, states, row.area, mode);
        if (memcmp(change.cells, old, VIV_TILE_SIDE) == 0) {
            continue;
        }
        change.changed = 0;
        for (int x = 0; x < VIV_TILE_SIDE; x++) {
            change.changed |= (uint64_t)(change.cells[x] != old[x]) << x;
        }
        if (change.tile == NULL) {
            VIV_TRY(viv_byte_tile_make(tiles, piece.x, y, &change.tile, error));
        }
        VIV_TRY(viv_prepare_change(tiles, &change, error));
        viv_apply_change(tiles, &change);
    }
    return VIV_OK;
}

viv_status viv_byte_tiles_blit(void *engine, const viv_states *states, viv_rect part,
                               viv_blit_mode mode, viv_error *error) {
    for (int64_t y = part.y; y < part.y + part.height; y = next_corner(y)) {
        for (int64_t x = part.x; x < part.x + part.width; x = next_corner(x)) {
            VIV_TRY(blit_piece(engine, states, piece_at(part, x, y), mode, error));
        }
    }
    return VIV_OK;
}

static viv_status load_square(void *engine, const viv_states *square, viv_error *error) {
    return viv_byte_tiles_blit(engine, square, square->area, VIV_BLIT_SET, error);
}

viv_status viv_byte_tiles_load(void *engine, const viv_pattern *pattern, viv_error *error) {
    viv_byte_tiles *tiles = engine;
    for (int plane = 0; plane < VIV_MOST_PLANES; plane++) {
        const viv_node *root = viv_pattern_tree(pattern)[plane].root;
        if (root != NULL && root->tiles > tiles->account.limit / sizeof(viv_byte_tile)) {
            return viv_account_refuse_pattern(&tiles->account, error);
        }
    }
    return viv_each_square_of_states(pattern, (viv_point){tiles->origin_x, tiles->origin_y},
                                     load_square, tiles, tiles->limits.cancel, error);
}

viv_status viv_byte_tiles_save(void *engine, const viv_rect *area, const viv_header *header,
                               viv_pattern **pattern, viv_error *error) {
    const viv_byte_tiles *tiles = engine;
    const viv_rect kept = area != NULL ? *area : viv_grid_area(tiles->grid);
    viv_states_builder builder;
    viv_states_builder_start(&builder, tiles->origin_x, tiles->origin_y, header->rule,
                             &tiles->limits);
    viv_status status = VIV_OK;
    for (viv_byte_tile *tile = tiles->first; tile != NULL && status == VIV_OK; tile = tile->next) {
        viv_states cells = viv_byte_tile_states(tile);
        cells.area.x += tiles->origin_x;
        cells.area.y += tiles->origin_y;
        const viv_rect part = viv_rect_intersect(cells.area, kept);
        if (!viv_rect_is_empty(part)) {
            cells = (viv_states){part, cells.stride, viv_state_at(&cells, part.x, part.y)};
            status = viv_states_builder_add(&builder, &cells, error);
        }
    }
    if (status == VIV_OK) {
        status = viv_states_builder_finish(&builder, header, pattern, error);
    }
    viv_states_builder_discard(&builder);
    return status;
}

viv_status viv_byte_tiles_measure(void *engine, viv_measure *measure, viv_error *error) {
    (void)error;
    const viv_byte_tiles *tiles = engine;
    *measure = (viv_measure){0};
    for (viv_byte_tile *tile = tiles->first; tile != NULL; tile = tile->next) {
        uint64_t rows[VIV_TILE_SIDE] = {0};
        viv_bitmap live = {tile->area, 1, rows};
        viv_states cells = viv_byte_tile_states(tile);
        viv_plane_from_states(&live, &cells, tile->area, 0, tiles->transition.has_marks);
        measure->population.low += viv_bitmap_population(&live);
        measure->bounds = viv_rect_join(measure->bounds, viv_bitmap_bounds(&live));
    }
    return VIV_OK;
}
