/* What CUDA gives a kernel, for kernels that are compiled as C. */
#ifndef VIV_TESTS_CUDA_FAKE_WARP_H
#define VIV_TESTS_CUDA_FAKE_WARP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct fake_index {
    unsigned x, y;
} fake_index;

extern fake_index gridDim, blockDim, blockIdx, threadIdx;

/* Calls `thread` for each thread of the launch. A warp's lanes take turns from one shuffle to the
 * next. Warps run one after another, forwards or `backwards`, but for the first `skipped`. */
void fake_run_warps(fake_index blocks, fake_index threads, unsigned skipped, bool backwards,
                    void (*thread)(void));

/* The value of the lane that is `offset` further on, or the caller's own if there is none. */
uint32_t fake_shuffle(uint32_t lanes, uint32_t value, int offset);

#define __global__
#define __launch_bounds__(threads)
#define __shfl_up_sync(lanes, value, distance) fake_shuffle(lanes, value, -(distance))
#define __shfl_down_sync(lanes, value, distance) fake_shuffle(lanes, value, distance)
#define __popc __builtin_popcount
#define __ffs __builtin_ffs
#define __clz(bits) __builtin_clz((unsigned)(bits))

static inline int min(int a, int b) {
    return a < b ? a : b;
}

static inline int max(int a, int b) {
    return a > b ? a : b;
}

#define atomicAdd(target, value) (*(target) += (value))
#define atomicMin(target, value) (*(target) = min(*(target), value))
#define atomicMax(target, value) (*(target) = max(*(target), value))

#endif
