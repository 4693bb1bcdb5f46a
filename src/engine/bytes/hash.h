/* HashLife for more states is the two-state engine with other leaves. */
#ifndef VIV_ENGINE_BYTES_HASH_H
#define VIV_ENGINE_BYTES_HASH_H

#include "engine/bytes/leaves.h"
#include "engine/hash/hash.h"

/* The two-state engine's functions take this too, since their state comes first. */
typedef struct viv_state_hash {
    viv_hash hash;
    viv_leaf_form form;
} viv_state_hash;

typedef uint8_t viv_tile_cells[VIV_TILE_SIDE * VIV_TILE_SIDE];

/* These are in nodes.c. The last two convert a branch of VIV_TILE_LEVEL. */
viv_other_leaves viv_other_leaves_of(const viv_leaf_form *form);
/* The states that this gives use `cells`. */
viv_states viv_state_hash_read_tile(const viv_state_hash *self, viv_hash_square tile,
                                    viv_tile_cells cells);
viv_status viv_state_hash_add_tile(viv_state_hash *self, const viv_tile_cells cells, viv_id *id,
                                   viv_error *error);

/* These are in hash_cells.c. Loading replaces the cells, and keeps what has been learned. */
viv_status viv_state_hash_read(void *engine, viv_states *states, viv_rect part, viv_error *error);
viv_status viv_state_hash_blit(void *engine, const viv_states *states, viv_rect part,
                               viv_blit_mode mode, viv_error *error);
viv_status viv_state_hash_load(void *engine, const viv_pattern *pattern, viv_error *error);
viv_status viv_state_hash_save(void *engine, const viv_rect *area, const viv_header *header,
                               viv_pattern **pattern, viv_error *error);

#endif
