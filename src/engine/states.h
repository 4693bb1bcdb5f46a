/* The parts of a universe's calls that are for engines with more than two states. */
#ifndef VIV_ENGINE_STATES_H
#define VIV_ENGINE_STATES_H

#include "engine/engine.h"

/* These are an engine's `read`, `blit`, `read_states` and `blit_states`. Where the engine lacks
 * one, they go through the other kind of cells. */
viv_status viv_backend_read(const viv_backend *backend, viv_rule rule, viv_bitmap *bitmap,
                            viv_rect part, viv_error *error);
viv_status viv_backend_blit(const viv_backend *backend, const viv_bitmap *bitmap, viv_rect part,
                            viv_blit_mode mode, viv_error *error);
viv_status viv_backend_read_states(const viv_backend *backend, viv_states *states, viv_rect part,
                                   viv_error *error);
viv_status viv_backend_blit_states(const viv_backend *backend, const viv_states *states,
                                   viv_rect part, viv_blit_mode mode, viv_error *error);

/* This is viv_move_bands for states. */
typedef viv_status viv_states_source(void *source, viv_states *band, viv_error *error);
typedef viv_status viv_states_sink(void *sink, const viv_states *band, viv_error *error);
viv_status viv_move_state_bands(viv_rect area, viv_states_source *fill, void *source,
                                viv_states_sink *take, void *sink, const viv_cancel *cancel,
                                viv_error *error);
/* Gives `take` all cells of a pattern that are not in state 0, some of them more than once, in
 * pieces of up to 64x64. In these, the pattern's cell `origin` is (0, 0). */
viv_status viv_each_square_of_states(const viv_pattern *pattern, viv_point origin,
                                     viv_states_sink *take, void *sink, const viv_cancel *cancel,
                                     viv_error *error);

#endif
