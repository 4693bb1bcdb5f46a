/* Zoomed-out views, straight from the tiles. Pixels are moved to line up with the tiles, so each
 * square of 16x16 cells in a tile lies in one pixel, or holds whole pixels. */
#include "engine/pixels.h"

#include "engine/sparse/sparse.h"

#include <stdlib.h>

typedef struct shading_job {
    const viv_sparse *sparse;
    viv_shading *shading;
    viv_rect tiles; /* those in view */
    /* Past VIV_SQUARE_LEVEL, tiles share pixels and add to these counts. A pixel of 0 has none. */
    uint64_t *counts;
} shading_job;

static void add_cells(const shading_job *view, int64_t x, int64_t y, uint64_t count) {
    int64_t pixel = count != 0 ? viv_shade_find_pixel(view->shading, x, y) : -1;
    if (pixel >= 0) {
        view->counts[pixel] = count + (view->shading->pixels[pixel] != 0 ? view->counts[pixel] : 0);
        view->shading->pixels[pixel] = viv_live_share(view->counts[pixel], view->shading->level);
    }
}

static void add_squares(const shading_job *view, viv_rect area, const uint64_t *rows) {
    const uint64_t even_bytes = UINT64_C(0x00ff00ff00ff00ff);
    for (int y = 0; y < VIV_CORE_SIDE; y += VIV_SQUARE_SIDE) {
        uint64_t sums = 0;
        for (int row = 0; row < VIV_SQUARE_SIDE; row++) {
            uint64_t cells = rows[y + row];
            VIV_COUNT_BITS_BY_BYTE(cells);
            sums += cells;
        }
        sums = (sums >> VIV_ROUND & even_bytes) + (sums >> (VIV_ROUND + 8) & even_bytes);
        for (int x = 0; x < VIV_CORE_SIDE; x += VIV_SQUARE_SIDE) {
            add_cells(view, area.x + x, area.y + y, sums >> x & 0xffff);
        }
    }
}

/* Returns true if a sleeping tile's remembered count is all that the view needs of it. */
static bool add_summary(const shading_job *view, viv_tile *tile) {
    viv_core_summary summary = viv_sparse_summary(view->sparse, tile);
    viv_rect live = viv_summary_bounds(view->sparse, tile, summary);
    int64_t spread = (live.x ^ (live.x + live.width - 1)) | (live.y ^ (live.y + live.height - 1));
    bool in_one_pixel = view->counts != NULL && spread >> view->shading->level == 0;
    if (in_one_pixel) {
        add_cells(view, live.x, live.y, summary.population);
    }
    return in_one_pixel || summary.population == 0;
}

static void shade_tile(const shading_job *view, viv_tile *tile) {
    if (tile == NULL || (viv_tile_is_asleep(tile) && add_summary(view, tile))) {
        return;
    }
    viv_core scratch;
    const uint64_t *rows = viv_sparse_rows(view->sparse, tile, &scratch);
    viv_rect area = viv_tile_area(&view->sparse->map.tiling, tile->x, tile->y);
    if (view->counts != NULL) {
        add_squares(view, area, rows);
        return;
    }
    for (int y = 0; y < VIV_CORE_SIDE; y++) {
        scratch.rows[y] = rows[y] >> VIV_ROUND;
    }
    /* A narrow core goes square by square, so as not to blank its neighbour's pixels. */
    int side = area.width == VIV_CORE_SIDE ? VIV_CORE_SIDE : VIV_SQUARE_SIDE;
    for (int x = 0; x < area.width; x += side) {
        for (int y = 0; y < VIV_CORE_SIDE; y++) {
            scratch.rows[y] >>= x > 0 ? side : 0;
        }
        for (int y = 0; y < VIV_CORE_SIDE; y += side) {
            viv_shade_tile(view->shading, area.x + x, area.y + y, scratch.rows + y, 1, side);
        }
    }
}

/* Looks up each place in view, or goes through all tiles if those are fewer. */
static void shade_tiles(const shading_job *view) {
    const viv_tile_map *map = &view->sparse->map;
    viv_rect tiles = view->tiles;
    if ((double)tiles.width * (double)tiles.height < (double)map->capacity / 2) {
        for (int64_t i = 0; i < tiles.width * tiles.height; i++) {
            shade_tile(view,
                       viv_map_find(map, tiles.x + i % tiles.width, tiles.y + i / tiles.width));
        }
        return;
    }
    for (viv_tile *tile = NULL; (tile = viv_map_after(map, tile)) != NULL;) {
        if (viv_rect_contains(tiles, (viv_rect){tile->x, tile->y, 1, 1})) {
            shade_tile(view, tile);
        }
    }
}

/* Counts the tiles that a row or column of pixels reaches into. */
static int64_t tiles_under(const viv_tile_axis *axis, int64_t start, int pixels, int level) {
    viv_i128 last = start + ((viv_i128)pixels << level) - 1;
    return viv_tile_of(axis, last < VIV_MAX_COORDINATE ? (int64_t)last : VIV_MAX_COORDINATE) -
           viv_tile_of(axis, start) + 1;
}

viv_status viv_sparse_shade(void *engine, viv_shading *shading, viv_error *error) {
    const viv_tiling *tiling = &((const viv_sparse *)engine)->map.tiling;
    int level = shading->level;
    shading->x -= viv_modulo(shading->x - tiling->origin.x, INT64_C(1) << level);
    shading->y -= viv_modulo(shading->y - tiling->origin.y, INT64_C(1) << level);
    viv_shading moved = *shading;
    moved.x -= tiling->origin.x;
    moved.y -= tiling->origin.y;
    shading_job view = {.sparse = engine,
                        .shading = &moved,
                        .tiles = {viv_tile_of(&tiling->x, moved.x),
                                  viv_tile_of(&tiling->y, moved.y),
                                  tiles_under(&tiling->x, moved.x, moved.width, level),
                                  tiles_under(&tiling->y, moved.y, moved.height, level)}};
    if (level > VIV_SQUARE_LEVEL) {
        view.counts = malloc((size_t)shading->width * (size_t)shading->height * sizeof(uint64_t));
        if (view.counts == NULL) {
            return VIV_FAIL_MEMORY(error);
        }
    }
    shade_tiles(&view);
    free(view.counts);
    return VIV_OK;
}
