/* Choosing among the engines that step a whole torus or box: dense, and those for GPUs. */
#ifndef VIV_ENGINE_AUTO_WHOLE_H
#define VIV_ENGINE_AUTO_WHOLE_H

#include "engine/engine.h"

/* Opens the one that would finish the expected generations first. For a GPU, it also gives the
 * seconds of one generation. If it passes over a GPU, `notice` says why. */
viv_status viv_open_whole_grid(viv_backend *backend, const viv_engine_setup *setup,
                               double *gpu_seconds, viv_error *notice, viv_error *error);

#endif
