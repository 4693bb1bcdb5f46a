/* The kernels' entry points. They and all that they include are C as well as CUDA, so that the
 * tests can run them on emulated warps. */
#include "engine/cuda/kernels/border.h"
#include "engine/cuda/kernels/history_pass.h"
#include "engine/cuda/kernels/life_pass.h"
#include "engine/cuda/kernels/measure.h"
#include "engine/cuda/kernels/window.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PASS(name, rows)                                                                           \
    __global__ void __launch_bounds__(VIV_CUDA_LANES) name(PARAMETERS) {                           \
        life_pass((const quad *)source, (quad *)target, job, rows);                                \
    }

PASS(viv_pass_life, 16)
PASS(viv_pass_life_8, 8)
PASS(viv_pass_life_4, 4)

__global__ void __launch_bounds__(VIV_CUDA_LANES) viv_pass_life_history(PARAMETERS) {
    history_pass((const quad *)source, (quad *)target, job, true);
}

__global__ void viv_wrap_border(PARAMETERS) {
    (void)source;
    wrap_border((quad *)target, job.layout);
}

__global__ void viv_blit_window(PARAMETERS) {
    blit_window((const viv_word *)source, (quad *)target, job);
}

__global__ void viv_read_window(PARAMETERS) {
    read_window((const quad *)source, (viv_word *)target, job);
}

__global__ void viv_measure_chunks(PARAMETERS) {
    measure_chunks((const quad *)source, (viv_cuda_tally *)target, job.layout);
}

#ifdef __cplusplus
}
#endif
