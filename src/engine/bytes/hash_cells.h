/* Moving states into and out of HashLife. Shared subtrees of a pattern stay shared. */
#ifndef VIV_ENGINE_BYTES_HASH_CELLS_H
#define VIV_ENGINE_BYTES_HASH_CELLS_H

#include "engine/engine.h"

/* These fill the engine's table. Loading replaces the cells, and keeps what has been learned. */
viv_status viv_state_hash_read(void *engine, viv_states *states, viv_rect part, viv_error *error);
viv_status viv_state_hash_blit(void *engine, const viv_states *states, viv_rect part,
                               viv_blit_mode mode, viv_error *error);
viv_status viv_state_hash_load(void *engine, const viv_pattern *pattern, viv_error *error);
viv_status viv_state_hash_save(void *engine, const viv_rect *area, const viv_header *header,
                               viv_pattern **pattern, viv_error *error);

#endif
