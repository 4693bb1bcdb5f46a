/* Converting HashLife's branches of 64x64 cells to bytes or bit planes, and back. */
#ifndef VIV_ENGINE_BYTES_CONVERT_H
#define VIV_ENGINE_BYTES_CONVERT_H

#include "engine/bytes/nodes.h"

typedef uint8_t viv_tile_cells[VIV_TILE_SIDE * VIV_TILE_SIDE];

/* Plane i has bit i of each state. */
typedef struct viv_tile_planes {
    uint64_t rows[VIV_MOST_LEAF_PLANES][VIV_TILE_SIDE];
} viv_tile_planes;

static inline const viv_leaf_form *viv_leaf_form_in(const viv_hash *hash) {
    return hash->arena.other.context;
}

/* The states that this gives use `cells`. */
viv_states viv_read_state_tile(const viv_hash *hash, viv_hash_square tile, viv_tile_cells cells);
viv_status viv_add_state_tile(viv_hash *hash, const viv_tile_cells cells, viv_id *id,
                              viv_error *error);

/* These two are only for leaves of bit planes. */
void viv_read_plane_tile(const viv_leaf_form *form, const viv_hash_arena *arena, viv_id branch,
                         viv_tile_planes *planes);
viv_status viv_add_plane_tile(viv_hash *hash, const viv_tile_planes *planes, viv_id *id,
                              viv_error *error);

/* This is for viv_other_leaves. */
void viv_read_state_rows(const void *context, const viv_hash_arena *arena, viv_id branch,
                         bool with_marks, uint64_t rows[VIV_TILE_SIDE]);

#endif
