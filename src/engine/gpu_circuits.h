/* The circuits that a GPU engine compiles for a rule. */
#ifndef VIV_ENGINE_GPU_CIRCUITS_H
#define VIV_ENGINE_GPU_CIRCUITS_H

#include "circuit/circuit.h"
#include "engine/engine.h"

/* Makes the circuits for even and odd generations. Compiling for a GPU is too slow to do twice, so
 * they are improved at once, as far as the expected length of the run pays for. */
viv_status viv_gpu_circuits(viv_circuit circuits[2], const viv_engine_setup *setup, int gate_inputs,
                            viv_error *error);

#endif
