/* The entry point of the template that ../ptx.h fills in. The build defines ROWS. */
#include "engine/cuda/kernels/rule_pass.h"

extern "C" __global__ void __launch_bounds__(VIV_CUDA_LANES) viv_pass_rule(PARAMETERS) {
    rule_pass((const quad *)source, (quad *)target, job, ROWS);
}
