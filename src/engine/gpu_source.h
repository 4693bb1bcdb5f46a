/* The source text that a GPU's driver compiles for a rule. */
#ifndef VIV_ENGINE_GPU_SOURCE_H
#define VIV_ENGINE_GPU_SOURCE_H

#include "circuit/circuit.h"
#include "engine/engine.h"

#include <stdio.h>

/* Writes the circuits for even and odd generations. `odd` is NULL unless the rule alternates. */
typedef void viv_gpu_emitter(FILE *out, const void *context, const viv_circuit *even,
                             const viv_circuit *odd);

/* Makes the rule's circuits, and gives what `emit` writes for them. The caller frees that, even on
 * failure. Compiling for a GPU is too slow to do twice, so the circuits are improved at once, as
 * far as the expected length of the run pays for. */
viv_status viv_gpu_source_new(char **source, const viv_engine_setup *setup, int gate_inputs,
                              viv_gpu_emitter *emit, const void *context, viv_error *error);

#endif
