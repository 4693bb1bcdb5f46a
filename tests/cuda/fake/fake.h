/* A libcuda.so.1 with no GPU behind it. It runs the engine's own kernels on emulated warps.
 *
 * It is stricter than a real driver: it exits, saying why, if the host or a kernel breaks one of
 * CUDA's rules. Tests that link to it set its faults and read its counts here. It serves one thread
 * at a time. */
#ifndef VIV_TESTS_CUDA_FAKE_H
#define VIV_TESTS_CUDA_FAKE_H

#include <stdbool.h>
#include <stddef.h>

#define FAKE_EXPORT __attribute__((visibility("default")))

/* All zero is a sound machine with one recent GPU. */
typedef struct fake_faults {
    int driver_version; /* as cuDriverGetVersion gives it */
    bool no_gpu;
    int old_gpus;       /* listed before the recent one */
    bool no_recent_gpu; /* so only the old ones */
    int processors;     /* 0 is one */
    size_t memory;      /* bytes on the GPU */
    long failing_call;  /* when fake_counts.calls reaches this, that call fails */
    bool kernels_crash; /* as on a GPU, the launch succeeds and the calls after it fail */
    bool no_compiler;   /* for PTX */
    bool wrong_cells;
    /* A pass runs only its last so many tiles, which is right if the rest of the grid is empty. */
    unsigned most_tiles;
} fake_faults;

typedef struct fake_counts {
    long starts, calls, launches, allocations, compilations;
    unsigned life_passes; /* a bit for each that was launched, in the order of layout.h */
    unsigned rule_rows;   /* the rows of each other pass that was launched, as bits */
    size_t most_bytes;
    /* What is held now. */
    size_t bytes;
    int contexts, current_contexts, modules, streams;
} fake_counts;

extern FAKE_EXPORT fake_faults fake_fault;
extern FAKE_EXPORT fake_counts fake_count;

_Noreturn void fake_stop(const char *rule);

/* Ends the process unless the rule holds. */
static inline void fake_require(bool holds, const char *rule) {
    if (!holds) {
        fake_stop(rule);
    }
}

#endif
