/* The PTX of a pass under any rule, which the driver compiles when the engine opens.
 *
 * The build compiles kernels/rule_pass.cu to templates, in which kernels/rule_pass.h has left
 * marks. This puts a rule's circuits in their place. */
#ifndef VIV_ENGINE_CUDA_PTX_H
#define VIV_ENGINE_CUDA_PTX_H

#include "engine/engine.h"

#define VIV_CUDA_RULE_PASS_NAME "viv_pass_rule"
#define VIV_CUDA_GENERATIONS_PASS_NAME "viv_pass_generations"
#define VIV_CUDA_HISTORY_PASS_NAME "viv_pass_history"

/* A thread holds 8 or 4 rows, but with more than two states always VIV_CUDA_STATE_ROWS. The caller
 * frees the text, even on failure. */
viv_status viv_cuda_ptx_new(char **ptx, const viv_engine_setup *setup, int rows, viv_error *error);

#endif
