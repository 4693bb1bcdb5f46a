/* Zoomed-out views. Pixels are moved to line up with the nodes, so each is one node's population.
 */
#include "base/error.h"
#include "engine/hash/hash.h"

/* 255 population / 4^level, rounded up, without passing 128 bits. */
static uint8_t live_share(viv_u128 population, int level) {
    if (level < 4) {
        population <<= 8 - 2 * level;
        level = 4;
    }
    return (uint8_t)(((population - (population >> 8) - 1) >> (2 * level - 8)) + 1);
}

/* In pixels from the window's corner. */
typedef struct place {
    viv_i128 column, row;
} place;

static void set_pixel(viv_shading *shading, place at, viv_u128 population) {
    if (population != 0 && at.column >= 0 && at.column < shading->width && at.row >= 0 &&
        at.row < shading->height) {
        shading->pixels[at.row * shading->width + at.column] =
            live_share(population, shading->level);
    }
}

static void shade_tile(const viv_hash_store *store, viv_id tile, place corner,
                       viv_shading *shading) {
    uint64_t rows[VIV_TILE_SIDE];
    viv_store_read_tile(store, tile, rows);
    int side = 1 << shading->level;
    for (int top = 0; top < VIV_TILE_SIDE; top += side) {
        for (int left = 0; left < VIV_TILE_SIDE; left += side) {
            uint64_t population = 0;
            for (int y = top; y < top + side; y++) {
                population += viv_count_bits(rows[y] >> left & viv_low_bits(side));
            }
            set_pixel(shading,
                      (place){corner.column + (left >> shading->level),
                              corner.row + (top >> shading->level)},
                      population);
        }
    }
}

static viv_status shade_square(viv_hash *hash, viv_hash_square square, viv_shading *shading,
                               viv_error *error) {
    place corner = {(square.x - shading->x) >> shading->level,
                    (square.y - shading->y) >> shading->level};
    viv_i128 pixels = viv_level_side((int)viv_max(square.level - shading->level, 0));
    if (square.id == 0 || corner.column >= shading->width || corner.column + pixels <= 0 ||
        corner.row >= shading->height || corner.row + pixels <= 0) {
        return VIV_OK;
    }
    if (pixels == 1) {
        viv_node summary;
        VIV_TRY(viv_hash_summarise(hash, square.id, square.level, &summary, error));
        set_pixel(shading, corner, summary.population);
    } else if (square.level == VIV_TILE_LEVEL) {
        shade_tile(&hash->store, square.id, corner, shading);
    } else {
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            VIV_TRY(shade_square(hash, viv_square_child(&hash->store, square, quadrant), shading,
                                 error));
        }
    }
    return VIV_OK;
}

viv_status viv_hash_shade(void *engine, viv_shading *shading, viv_error *error) {
    viv_hash *hash = engine;
    viv_hash_settle(hash);
    viv_i128 within_pixel = viv_level_side(shading->level) - 1;
    shading->x -= (int64_t)((shading->x - hash->root.x) & within_pixel);
    shading->y -= (int64_t)((shading->y - hash->root.y) & within_pixel);
    return shade_square(hash, hash->root, shading, error);
}
