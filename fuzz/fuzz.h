/* What the libFuzzer targets share. */
#ifndef VIV_FUZZ_FUZZ_H
#define VIV_FUZZ_FUZZ_H

#include <vivace/vivace.h>

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "broken promise: %s\n", what);
        abort();
    }
}

#endif
