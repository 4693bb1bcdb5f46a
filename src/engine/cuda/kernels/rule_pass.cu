/* The entry points of the templates that ../ptx.h fills in. The build defines HISTORY, GENERATIONS,
 * or ROWS for two states. */
#include "engine/cuda/kernels/generations_pass.h"
#include "engine/cuda/kernels/history_pass.h"

#define PASS(name) extern "C" __global__ void __launch_bounds__(VIV_CUDA_LANES) name(PARAMETERS)

#if defined(HISTORY)
PASS(viv_pass_history) {
    history_pass((const quad *)source, (quad *)target, job, false);
}
#elif defined(GENERATIONS)
PASS(viv_pass_generations) {
    extern __shared__ quad shared[];
    generations_pass((const quad *)source, (quad *)target, job, shared);
}
#else
PASS(viv_pass_rule) {
    rule_pass((const quad *)source, (quad *)target, job, ROWS);
}
#endif
