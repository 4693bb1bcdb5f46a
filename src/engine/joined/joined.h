/* Running the grids that an engine does not know. */
#ifndef VIV_ENGINE_JOINED_JOINED_H
#define VIV_ENGINE_JOINED_JOINED_H

#include "engine/engine.h"

/* This is viv_backend_open for any grid but a tube or strip. If the engine does not know the grid,
 * it is wrapped in one that keeps a margin around the cells. */
viv_status viv_open_joined(viv_backend *backend, const viv_engine_table *table,
                           const viv_engine_setup *setup, viv_error *error);
/* This is the same for a tube or strip. The engine gets a torus or box that follows the cells. */
viv_status viv_open_endless(viv_backend *backend, const viv_engine_table *table,
                            const viv_engine_setup *setup, viv_error *error);

#endif
