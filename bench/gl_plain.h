/* The yardstick for the gl engine: Life as it is usually written for a GPU, with one cell in each
 * pixel and nine texture reads. */
#ifndef VIV_BENCH_GL_PLAIN_H
#define VIV_BENCH_GL_PLAIN_H

#include <vivace/base.h>

/* Times a soup on a torus, on the device that the gl engine takes, without start-up or transfers.
 * Fails if the cells then differ from the dense engine's. */
viv_status bench_gl_plain(int64_t width, int64_t height, uint64_t generations, double *seconds,
                          viv_error *error);

#endif
