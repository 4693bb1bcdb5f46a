/* The PTX of a pass under any rule, which the driver compiles when the engine opens.
 *
 * The build compiles kernels/rule_pass.cu to a template, in which kernels/rule_pass.h has left
 * marks. This puts a rule's circuits in their place. */
#ifndef VIV_ENGINE_CUDA_PTX_H
#define VIV_ENGINE_CUDA_PTX_H

#include "circuit/circuit.h"

#define VIV_CUDA_RULE_PASS_NAME "viv_pass_rule"

/* Takes circuits of three-input gates for even and odd generations, and the 8 or 4 rows that a
 * thread holds. Gives text that the caller frees, or NULL if there is no memory. */
char *viv_cuda_ptx_new(const viv_circuit circuits[2], bool alternates, int rows);

#endif
