/* Making, joining, changing and freeing the stepper's tiles. */
#include "engine/bytes/tiles.h"

#include "pattern/bits.h"

#include <stdlib.h>

static const int64_t CORNER_BITS = -VIV_TILE_SIDE;

viv_byte_tile *viv_byte_tile_at(const viv_byte_tiles *tiles, int64_t x, int64_t y) {
    const uint64_t key[] = {(uint64_t)(x & CORNER_BITS), (uint64_t)(y & CORNER_BITS)};
    viv_byte_tile *const *found = viv_table_lookup(&tiles->by_corner, key, 2);
    return found != NULL ? *found : NULL;
}

/* A tile that was swept away leaves NULL in the table. */
static viv_status enter(viv_table *table, viv_rect area, viv_byte_tile *tile, viv_error *error) {
    const uint64_t key[] = {(uint64_t)area.x, (uint64_t)area.y};
    viv_byte_tile **found = viv_table_lookup(table, key, 2);
    if (found == NULL) {
        return viv_table_add(table, key, 2, &tile, error);
    }
    *found = tile;
    return VIV_OK;
}

static void free_tile(viv_byte_tiles *tiles, viv_byte_tile *tile) {
    free(tile);
    viv_account_release(&tiles->account, sizeof *tile);
}

viv_status viv_byte_tile_make(viv_byte_tiles *tiles, int64_t x, int64_t y, viv_byte_tile **tile,
                              viv_error *error) {
    *tile = viv_byte_tile_at(tiles, x, y);
    if (*tile != NULL) {
        return VIV_OK;
    }
    viv_rect area = {x & CORNER_BITS, y & CORNER_BITS, VIV_TILE_SIDE, VIV_TILE_SIDE};
    if (tiles->grid.kind != VIV_GRID_PLANE) {
        area = viv_rect_intersect(area, (viv_rect){0, 0, tiles->grid.width, tiles->grid.height});
    }
    if (!viv_account_take(&tiles->account, sizeof **tile)) {
        return viv_account_refuse_pattern(&tiles->account, error);
    }
    viv_byte_tile *made = calloc(1, sizeof *made);
    viv_status status =
        made != NULL ? enter(&tiles->by_corner, area, made, error) : VIV_FAIL_MEMORY(error);
    if (status != VIV_OK) {
        free_tile(tiles, made);
        return status;
    }
    made->area = area;
    made->next = tiles->first;
    *tile = tiles->first = made;
    tiles->count++;
    return VIV_OK;
}

/* Gives the cells of a changed row that border on the tile `dx` across and `dy` down. */
static uint64_t changed_beside(const viv_row_change *change, int dx, int dy) {
    const viv_rect *area = &change->tile->area;
    if ((dy < 0 && change->y != 0) || (dy > 0 && change->y != area->height - 1)) {
        return 0;
    }
    return dx == 0 ? change->changed
                   : change->changed & UINT64_C(1) << (dx < 0 ? 0 : area->width - 1);
}

static bool reaches_a_border(const viv_row_change *change) {
    const viv_rect *area = &change->tile->area;
    return change->y == 0 || change->y == area->height - 1 ||
           ((change->changed | change->changed >> (area->width - 1)) & 1) != 0;
}

static viv_status make_neighbour(viv_byte_tiles *tiles, viv_byte_tile *tile, int dx, int dy,
                                 viv_error *error) {
    const viv_grid grid = tiles->grid;
    int64_t x = tile->area.x + (dx > 0 ? tile->area.width : dx);
    int64_t y = tile->area.y + (dy > 0 ? tile->area.height : dy);
    if (grid.kind == VIV_GRID_TORUS) {
        x = viv_modulo(x, grid.width);
        y = viv_modulo(y, grid.height);
    } else if (grid.kind == VIV_GRID_BOX &&
               (x < 0 || y < 0 || x >= grid.width || y >= grid.height)) {
        return VIV_OK;
    }
    return viv_byte_tile_make(tiles, x, y, &tile->around[3 * dy + dx + 4], error);
}

viv_status viv_prepare_change(viv_byte_tiles *tiles, const viv_row_change *change,
                              viv_error *error) {
    viv_byte_tile *tile = change->tile;
    if (llabs(tile->area.y + change->y) > VIV_MAX_COORDINATE ||
        tile->area.x + __builtin_ctzll(change->changed) < -VIV_MAX_COORDINATE ||
        tile->area.x + 63 - __builtin_clzll(change->changed) > VIV_MAX_COORDINATE) {
        return VIV_FAIL_AT_THE_EDGE(error);
    }
    if (!reaches_a_border(change)) {
        return VIV_OK;
    }
#pragma GCC unroll 9
    for (int i = 0; i < VIV_BLOCK_CELLS; i++) {
        if (i != 4 && changed_beside(change, i % 3 - 1, i / 3 - 1) != 0 &&
            tile->around[i] == NULL) {
            VIV_TRY(make_neighbour(tiles, tile, i % 3 - 1, i / 3 - 1, error));
        }
    }
    return VIV_OK;
}

/* Makes these columns pending in the rows next to `y`, which may be in the border. */
static inline void wake(viv_byte_tiles *tiles, viv_byte_tile *tile, int64_t y, uint64_t columns) {
    if (tile->pending_rows == 0) {
        tile->next_awake = tiles->first_awake;
        tiles->first_awake = tile;
    }
    columns &= UINT64_MAX >> (VIV_TILE_SIDE - tile->area.width);
#pragma GCC unroll 3
    for (int dy = -1; dy <= 1; dy++) {
        const int64_t row = viv_clamp(y + dy, 0, tile->area.height - 1);
        tile->pending[row] |= columns;
        tile->pending_rows |= UINT64_C(1) << row;
    }
}

static inline void copy_to_tile(viv_byte_tiles *tiles, const viv_row_change *change,
                                viv_byte_tile *other, int dx, int dy, uint64_t columns) {
    const int64_t width = change->tile->area.width;
    const int64_t y = dy < 0 ? other->area.height : dy > 0 ? -1 : change->y;
    uint8_t *row = viv_byte_row(other, y);
    if (dx < 0) {
        row[other->area.width] = change->cells[0];
        columns = UINT64_C(1) << (other->area.width - 1);
    } else if (dx > 0) {
        row[-1] = change->cells[width - 1];
        columns = 1;
    } else if (width == VIV_TILE_SIDE) {
        memcpy(row, change->cells, VIV_TILE_SIDE);
    } else {
        memcpy(row, change->cells, (size_t)width);
    }
    wake(tiles, other, y, columns);
}

void viv_apply_change(viv_byte_tiles *tiles, const viv_row_change *change) {
    viv_byte_tile *tile = change->tile;
    const uint64_t columns = change->changed | change->changed << 1 | change->changed >> 1;
    copy_to_tile(tiles, change, tile, 0, 0, columns);
    if (!reaches_a_border(change)) {
        return;
    }
#pragma GCC unroll 9
    for (int i = 0; i < VIV_BLOCK_CELLS; i++) {
        if (i != 4 && changed_beside(change, i % 3 - 1, i / 3 - 1) != 0 &&
            tile->around[i] != NULL) {
            copy_to_tile(tiles, change, tile->around[i], i % 3 - 1, i / 3 - 1, columns);
        }
    }
}

static bool is_unused(const viv_byte_tile *tile) {
    return tile->pending_rows == 0 && tile->cells[0] == 0 &&
           memcmp(tile->cells, tile->cells + 1, sizeof tile->cells - 1) == 0;
}

/* Drops the entries of tiles that are gone, if there is room for a second table. */
static void renew_table(viv_byte_tiles *tiles) {
    viv_table fresh = viv_table_of(2, sizeof(viv_byte_tile *), &tiles->account);
    for (viv_byte_tile *tile = tiles->first; tile != NULL; tile = tile->next) {
        if (enter(&fresh, tile->area, tile, NULL) != VIV_OK) {
            viv_table_free(&fresh);
            return;
        }
    }
    viv_table_free(&tiles->by_corner);
    tiles->by_corner = fresh;
}

void viv_sweep_byte_tiles(viv_byte_tiles *tiles) {
    for (viv_byte_tile **link = &tiles->first; *link != NULL;) {
        viv_byte_tile *tile = *link;
        if (is_unused(tile)) {
            *link = tile->next;
            (void)enter(&tiles->by_corner, tile->area, NULL, NULL);
            free_tile(tiles, tile);
            tiles->count--;
        } else {
            memset(tile->around, 0, sizeof tile->around);
            link = &tile->next;
        }
    }
    tiles->count_after_sweep = tiles->count;
    if (tiles->by_corner.count > 2 * tiles->count) {
        renew_table(tiles);
    }
}

void viv_free_byte_tiles(viv_byte_tiles *tiles) {
    while (tiles->first != NULL) {
        viv_byte_tile *tile = tiles->first;
        tiles->first = tile->next;
        free_tile(tiles, tile);
    }
    viv_table_free(&tiles->by_corner);
    VIV_FREE_LIST(&tiles->changes);
}
