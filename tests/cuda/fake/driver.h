/* What the parts of the fake driver share. */
#ifndef VIV_TESTS_CUDA_FAKE_DRIVER_H
#define VIV_TESTS_CUDA_FAKE_DRIVER_H

#include "cuda/fake/fake.h"
#include "gpu/cuda_api.h"

#define DECLARE(name, suffix, parameters) FAKE_EXPORT viv_cu_result name##suffix parameters;
VIV_EACH_CU_FUNCTION(DECLARE)

enum {
    FAKE_INVALID_IMAGE = 200,
    FAKE_NO_COMPILER = 221,
    FAKE_PTX_TOO_NEW = 222,
    FAKE_FILE_NOT_FOUND = 301,
    FAKE_NOT_FOUND = 500,
    FAKE_LAUNCH_FAILED = 719,
    FAKE_UNKNOWN = 999
};

/* Counts a call, and gives the error that it must fail with, if any. */
viv_cu_result fake_enter(bool needs_context);

#define FAKE_ENTER(needs_context)                                                                  \
    do {                                                                                           \
        viv_cu_result refusal = fake_enter(needs_context);                                         \
        if (refusal != VIV_CU_SUCCESS) {                                                           \
            return refusal;                                                                        \
        }                                                                                          \
    } while (0)

/* Every later call in this context fails, until it is released. */
void fake_crash(void);

void fake_check_stream(viv_cu_stream stream);

/* These launch the searches' kernels, which take one argument. */
typedef void fake_search_kernel(unsigned blocks, unsigned threads, const void *argument);
fake_search_kernel fake_run_sieve, fake_run_soups, fake_run_trials;

/* The bytes, which must lie in one allocation. */
void *fake_resolve(viv_cu_address address, size_t bytes);

#endif
