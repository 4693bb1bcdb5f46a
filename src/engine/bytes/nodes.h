/* Keeping leaves of states among the two-state engine's nodes.
 *
 * A leaf is cut into parts the size of a two-state leaf: one for bytes, or one for each bit plane.
 * A leaf of one part is that part. Up to four are the children of a branch, and up to eight its
 * grandchildren. So leaves share the planes that they have in common, and an empty plane is free.
 */
#ifndef VIV_ENGINE_BYTES_NODES_H
#define VIV_ENGINE_BYTES_NODES_H

#include "engine/bytes/leaves.h"
#include "engine/hash/hash.h"

enum {
    /* So many tiles or leaves go through each stage together, so that their waits overlap. */
    VIV_LEAVES_AT_ONCE = 16
};

/* These are the parts of each of a tile's four leaves. */
typedef viv_id viv_tile_parts[4][VIV_MOST_LEAF_PLANES];

static inline int viv_count_parts(const viv_leaf_form *form) {
    return form->planes > 0 ? form->planes : 1;
}

static inline viv_hash_tile viv_plane_of_tile(const viv_hash_arena *arena, viv_tile_parts parts,
                                              int plane) {
    const viv_hash_key key = {{parts[0][plane], parts[1][plane], parts[2][plane], parts[3][plane]}};
    return viv_tile_of(arena, &key);
}

/* These three take up to VIV_LEAVES_AT_ONCE. The second finds or adds leaves, whose parts follow
 * each other. The third runs the form's base case. */
void viv_find_tile_parts(const viv_leaf_form *form, const viv_hash_arena *arena,
                         const viv_hash_key *tiles, int count, viv_tile_parts *parts);
void viv_add_leaves(const viv_leaf_form *form, viv_hash_arena *arena, const viv_hash_leaf *parts,
                    int count, viv_id *leaves);
void viv_advance_tiles(const viv_leaf_form *form, viv_hash_arena *arena, const viv_hash_key *tiles,
                       int count, int generations, viv_id *middles);

/* This is in history.c. It takes the place of viv_advance_tiles. */
void viv_advance_history_tiles(const viv_leaf_form *form, viv_hash_arena *arena,
                               const viv_hash_key *tiles, int count, int generations,
                               viv_id *middles);

#endif
