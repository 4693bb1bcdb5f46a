/* Zoomed-out views. Close up, the window's cells are read and counted. Further out, the pixels are
 * the populations in a snapshot's tree. */
#include "engine/shade.h"

#include "base/error.h"
#include "engine/universe.h"
#include "pattern/bits.h"
#include "pattern/tree.h"

#include <string.h>

enum {
    FARTHEST_LEVEL = 62,
    FARTHEST_READ_LEVEL = 3
};

/* No sum passes 128 bits. */
uint8_t viv_live_share(viv_u128 population, int level) {
    if (level < 4) {
        population <<= 8 - 2 * level;
        level = 4;
    }
    return (uint8_t)(((population - (population >> 8) - 1) >> (2 * level - 8)) + 1);
}

static viv_i128 pixel_of(int64_t cell, int64_t origin, int level) {
    return ((viv_i128)cell - origin) >> level;
}

int64_t viv_shade_find_pixel(const viv_shading *shading, int64_t x, int64_t y) {
    viv_i128 column = pixel_of(x, shading->x, shading->level);
    viv_i128 row = pixel_of(y, shading->y, shading->level);
    return column >= 0 && column < shading->width && row >= 0 && row < shading->height
               ? (int64_t)(row * shading->width + column)
               : -1;
}

void viv_shade_pixel(viv_shading *shading, int64_t x, int64_t y, viv_u128 population) {
    int64_t pixel = viv_shade_find_pixel(shading, x, y);
    if (population != 0 && pixel >= 0) {
        shading->pixels[pixel] = viv_live_share(population, shading->level);
    }
}

/* Adds neighbouring fields of 1, 2, 4... bits, until each field is 2^level wide. */
static inline uint64_t count_in_fields(uint64_t word, int level) {
    static const uint64_t lower[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                     0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
#pragma GCC unroll 6
    for (int i = 0; i < level; i++) {
        word = (word & lower[i]) + (word >> (1 << i) & lower[i]);
    }
    return word;
}

/* The pixels over 2^level rows of 64 cells. False, and no pixels, if all are dead. */
static inline __attribute__((always_inline)) bool
shade_strip(const uint64_t *rows, size_t stride, int level, uint8_t pixels[VIV_TILE_SIDE]) {
    const int side = 1 << level;
    const int across = VIV_TILE_SIDE >> level;
    const uint64_t field = viv_low_bits(side);
    /* Below level 3 a field is too narrow for its sum, so its rows are kept apart. */
    uint64_t sums[4] = {0};
    for (int row = 0; row < side; row++) {
        sums[level < 3 ? row : 0] += count_in_fields(rows[(size_t)row * stride], level);
    }
    if ((sums[0] | sums[1] | sums[2] | sums[3]) == 0) {
        return false;
    }
#pragma GCC unroll 32
    for (int k = 0; k < across; k++) {
        int shift = k << level;
        uint64_t count = (sums[0] >> shift & field) + (sums[1] >> shift & field) +
                         (sums[2] >> shift & field) + (sums[3] >> shift & field);
        pixels[k] = (uint8_t)((count * 255 + viv_low_bits(2 * (int64_t)level)) >> 2 * level);
    }
    return true;
}

static inline __attribute__((always_inline)) void shade_tile(viv_shading *shading, int64_t x,
                                                             int64_t y, const uint64_t *rows,
                                                             size_t stride, int side, int level) {
    const int64_t left = (int64_t)pixel_of(x, shading->x, level);
    const int64_t top = (int64_t)pixel_of(y, shading->y, level);
    const int64_t first = viv_max(-left, 0);
    const int64_t count = viv_min(side >> level, shading->width - left) - first;
    const int64_t end = count > 0 ? viv_min(side >> level, shading->height - top) : 0;
    for (int64_t i = viv_max(-top, 0); i < end; i++) {
        uint8_t spare[VIV_TILE_SIDE];
        uint8_t *pixels = shading->pixels + (top + i) * shading->width + (left + first);
        bool whole = count == VIV_TILE_SIDE >> level;
        if (shade_strip(rows + (size_t)(i << level) * stride, stride, level,
                        whole ? pixels : spare) &&
            !whole) {
            memcpy(pixels, spare + first, (size_t)count);
        }
    }
}

/* Each level gets code of its own, with constant shifts and masks. */
void viv_shade_tile(viv_shading *shading, int64_t x, int64_t y, const uint64_t *rows, size_t stride,
                    int tile_side) {
#pragma GCC unroll 7
    for (int level = 0; level <= VIV_TILE_LEVEL; level++) {
        if (level == shading->level) {
            shade_tile(shading, x, y, rows, stride, tile_side, level);
        }
    }
}

static viv_status shade_by_reading(viv_universe *universe, viv_shading *shading, viv_error *error) {
    viv_rect plane = viv_grid_area((viv_grid){0});
    viv_rect live = viv_rect_intersect(viv_universe_reach(universe),
                                       (viv_rect){shading->x, shading->y,
                                                  (int64_t)shading->width << shading->level,
                                                  (int64_t)shading->height << shading->level});
    if (viv_rect_is_empty(live)) {
        return VIV_OK;
    }
    int64_t left = live.x - (live.x - shading->x) % VIV_TILE_SIDE;
    int64_t top = live.y - (live.y - shading->y) % VIV_TILE_SIDE;
    int64_t width = viv_round_up(live.x + live.width - left, VIV_TILE_SIDE);
    viv_bitmap strip;
    VIV_TRY(viv_bitmap_new(&strip, (viv_rect){0, 0, width, VIV_TILE_SIDE}, error));
    viv_status status = VIV_OK;
    for (int64_t y = top; y < live.y + live.height && status == VIV_OK; y += VIV_TILE_SIDE) {
        viv_rect whole = {left, y, width, VIV_TILE_SIDE};
        strip.area = whole;
        if (!viv_rect_contains(plane, whole)) {
            viv_bitmap_clear(&strip);
            strip.area = viv_rect_intersect(whole, plane);
        }
        status = viv_universe_read(universe, &strip, error);
        for (size_t word = 0; word < strip.stride; word++) {
            viv_shade_tile(shading, whole.x + (int64_t)word * 64, y, strip.words + word,
                           strip.stride, VIV_TILE_SIDE);
        }
    }
    viv_bitmap_free(&strip);
    return status;
}

static bool is_in_view(int64_t start, int64_t length, int64_t origin, int level, int pixels) {
    return pixel_of(start + length - 1, origin, level) >= 0 &&
           pixel_of(start, origin, level) < pixels;
}

static void shade_tree(viv_tree tree, viv_shading *shading) {
    viv_rect live = viv_tree_bounds(tree);
    if (tree.root == NULL ||
        !is_in_view(live.x, live.width, shading->x, shading->level, shading->width) ||
        !is_in_view(live.y, live.height, shading->y, shading->level, shading->height)) {
        return;
    }
    if (tree.root->level <= shading->level) {
        viv_shade_pixel(shading, live.x, live.y, tree.root->population);
    } else if (tree.root->level == VIV_TILE_LEVEL) {
        viv_shade_tile(shading, (int64_t)tree.x, (int64_t)tree.y, ((viv_leaf *)tree.root)->rows, 1,
                       VIV_TILE_SIDE);
    } else {
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            shade_tree(viv_tree_child(tree, quadrant), shading);
        }
    }
}

viv_status viv_universe_shade(viv_universe *universe, viv_shading *shading, viv_error *error) {
    VIV_TRY(viv_check_rect((viv_rect){shading->x, shading->y, 0, 0}, error));
    if (shading->level < 0 || shading->level > FARTHEST_LEVEL || shading->width < 1 ||
        shading->height < 1) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "a view needs a level of 0 to 62, and a pixel");
    }
    memset(shading->pixels, 0, (size_t)shading->width * (size_t)shading->height);
    const viv_backend *backend = &universe->backend;
    if (shading->level > 0 && backend->table->shade != NULL) {
        return backend->table->shade(backend->engine, shading, error);
    }
    if (shading->level <= FARTHEST_READ_LEVEL) {
        return shade_by_reading(universe, shading, error);
    }
    VIV_TRY(viv_universe_keep_cells(universe, error));
    viv_tree tree = *viv_pattern_tree(universe->kept);
    shading->x -= (int64_t)(((uint64_t)shading->x - tree.x) & viv_low_bits(shading->level));
    shading->y -= (int64_t)(((uint64_t)shading->y - tree.y) & viv_low_bits(shading->level));
    shade_tree(tree, shading);
    return VIV_OK;
}
