/* Reading and editing a map's cells. These are an engine's calls, and each takes a viv_ltl_map. */
#ifndef VIV_ENGINE_LTL_CELLS_H
#define VIV_ENGINE_LTL_CELLS_H

#include "engine/engine.h"

viv_status viv_ltl_read(void *map, viv_bitmap *bitmap, viv_rect part, viv_error *error);
viv_status viv_ltl_read_states(void *map, viv_states *states, viv_rect part, viv_error *error);
viv_status viv_ltl_blit(void *map, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                        viv_error *error);
viv_status viv_ltl_blit_states(void *map, const viv_states *states, viv_rect part,
                               viv_blit_mode mode, viv_error *error);
viv_status viv_ltl_reserve(void *map, viv_rect area, viv_error *error);
viv_status viv_ltl_load(void *map, const viv_pattern *pattern, viv_error *error);
viv_status viv_ltl_save(void *map, const viv_rect *area, const viv_header *header,
                        viv_pattern **pattern, viv_error *error);
viv_status viv_ltl_measure(void *map, viv_measure *measure, viv_error *error);

#endif
