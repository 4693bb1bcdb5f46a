/* A square is a branch with its size and place. */
#ifndef VIV_ENGINE_HASH_SQUARE_H
#define VIV_ENGINE_HASH_SQUARE_H

#include "engine/hash/arena.h"
#include "pattern/tree.h"

enum {
    /* These are enough for the widest pattern, its margins, and a frame above the top. */
    VIV_HASH_LEVELS = VIV_TOP_LEVEL + VIV_MOST_LAG + 4
};

/* The margins around a pattern reach past 64 bits. */
typedef struct viv_hash_square {
    viv_i128 x, y;
    viv_id id;
    int level; /* VIV_TILE_LEVEL or more */
} viv_hash_square;

static inline viv_i128 viv_level_side(int level) {
    return (viv_i128)1 << level;
}

viv_hash_square viv_square_child(const viv_hash_arena *arena, viv_hash_square square, int quadrant);
bool viv_square_meets(viv_hash_square square, viv_rect rect);
bool viv_square_contains(viv_hash_square square, viv_rect rect);
/* Gives the cells of a square of VIV_TILE_LEVEL, as a bitmap that uses `rows`. */
viv_bitmap viv_square_bitmap(const viv_hash_arena *arena, viv_hash_square tile,
                             uint64_t rows[VIV_TILE_SIDE]);

/* Puts the cells in the middle of a square twice as wide. It adds up to five branches. */
viv_hash_square viv_square_widen(viv_hash_arena *arena, viv_hash_square square);
/* Puts the cells in a square less than four times their extent, or in a tile. It adds up to one
 * branch for each level. */
viv_hash_square viv_square_trim(viv_hash_arena *arena, viv_hash_square square);

/* Cuts a branch into 4x4 grandchildren, and gives the nine ways to pick 2x2 of them, row by row. */
static inline void viv_nine_keys(const viv_hash_arena *arena, viv_id branch, viv_hash_key keys[9]) {
    viv_hash_key parent = viv_branch_at(arena, branch)->key;
    for (int i = 0; i < 4; i++) {
        keys[i / 2 * 6 + i % 2 * 2] = viv_branch_at(arena, parent.children[i])->key;
    }
    for (int i = 1; i < 9; i += 6) {
        for (int row = 0; row < 2; row++) {
            keys[i].words[row] = keys[i - 1].words[row] >> 32 | keys[i + 1].words[row] << 32;
        }
    }
    for (int i = 3; i < 6; i++) {
        keys[i] = (viv_hash_key){.words = {keys[i - 3].words[1], keys[i + 3].words[0]}};
    }
}

/* Of the nine, the corners are the branch's own children. These are the others. */
static const int viv_between_corners[5] = {1, 3, 4, 5, 7};

#endif
