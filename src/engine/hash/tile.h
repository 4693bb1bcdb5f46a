/* The base case: a tile of 64x64 cells, given as four leaves, and what becomes of its middle. */
#ifndef VIV_ENGINE_HASH_TILE_H
#define VIV_ENGINE_HASH_TILE_H

#include <vivace/kernel/tables.h>

enum {
    VIV_LEAF_LEVEL = 5,
    VIV_LEAF_SIDE = 1 << VIV_LEAF_LEVEL,
    VIV_TILE_GENERATIONS = VIV_LEAF_SIDE / 2
};

/* Row y is rows[y % 8][y / 8], the order that the kernel wants. Bit i of it is column i. */
typedef union viv_hash_leaf {
    _Alignas(64) uint32_t rows[8][4];
    uint64_t words[16];
} viv_hash_leaf;

typedef struct viv_tile_rule {
    bool is_life;
    viv_rule_tables tables;
} viv_tile_rule;

/* Advances by 0 to VIV_TILE_GENERATIONS. */
typedef void viv_tile_kernel(const viv_hash_leaf *const quadrants[4], int generations,
                             const viv_tile_rule *rule, viv_hash_leaf *middle);

#endif
