/* The base case steps a tile of 64x64 cells, given as four leaves, and gives its middle. */
#ifndef VIV_ENGINE_HASH_BASE_CASE_H
#define VIV_ENGINE_HASH_BASE_CASE_H

#include "jit/loop.h"

enum {
    VIV_LEAF_LEVEL = 5,
    VIV_LEAF_SIDE = 1 << VIV_LEAF_LEVEL,
    VIV_TILE_GENERATIONS = VIV_LEAF_SIDE / 2,
    /* This is the period of the glider, and of the light, middle and heavy spaceships. */
    VIV_SHIP_PERIOD = 4
};

/* Bit i of a row is column i. */
typedef union viv_hash_leaf {
    _Alignas(64) uint32_t rows[VIV_LEAF_SIDE];
    uint64_t words[16];
} viv_hash_leaf;

typedef struct viv_hash_tile {
    const viv_hash_leaf *quadrants[4];
} viv_hash_tile;

static inline uint64_t viv_tile_row(const viv_hash_tile *tile, int y) {
    const viv_hash_leaf *const *west = tile->quadrants + (y < VIV_LEAF_SIDE ? 0 : 2);
    y &= VIV_LEAF_SIDE - 1;
    return west[0]->rows[y] | (uint64_t)west[1]->rows[y] << VIV_LEAF_SIDE;
}

static inline void viv_tile_rows(const viv_hash_tile *tile, uint64_t rows[2 * VIV_LEAF_SIDE]) {
    for (int y = 0; y < VIV_LEAF_SIDE; y++) {
        rows[y] = viv_tile_row(tile, y);
        rows[VIV_LEAF_SIDE + y] = viv_tile_row(tile, VIV_LEAF_SIDE + y);
    }
}

static inline void viv_prefetch_rows(const viv_hash_leaf *leaf) {
    __builtin_prefetch(leaf->words);
    __builtin_prefetch(leaf->words + 8);
}

typedef struct viv_tile_rule {
    const viv_loop *loops[2]; /* for a step's first generation and its second; NULL for B3/S23 */
    bool flips;               /* it is the same upside down */
} viv_tile_rule;

typedef struct viv_tile_kernel {
    /* Advances each tile by 0 to VIV_TILE_GENERATIONS. */
    void (*advance)(const viv_hash_tile *tiles, int count, int generations,
                    const viv_tile_rule *rule, viv_hash_leaf *middles);
    /* Gives all rows after VIV_SHIP_PERIOD generations. So many are wrong along each edge. */
    void (*advance_period)(const viv_hash_tile *tile, const viv_tile_rule *rule,
                           uint64_t rows[2 * VIV_LEAF_SIDE]);
} viv_tile_kernel;

#endif
