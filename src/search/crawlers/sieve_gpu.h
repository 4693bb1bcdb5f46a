/* Running the sieve's jobs on an NVIDIA GPU. */
#ifndef VIV_SEARCH_CRAWLERS_SIEVE_GPU_H
#define VIV_SEARCH_CRAWLERS_SIEVE_GPU_H

#include "gpu/cuda.h"
#include "search/crawlers/sieve.h"

/* Moves a prepared sieve to a GPU, if that gives the CPU's verdicts on a sample of the hunt's
 * placements. After a failure it is still on the CPU. */
viv_status viv_sieve_gpu_open(viv_sieve *sieve, unsigned which, viv_error *error);
/* The same with other kernels, and with no such check; for the benchmark's baseline. */
viv_status viv_sieve_gpu_open_image(viv_sieve *sieve, viv_cuda_needs needs, const void *image,
                                    viv_error *error);
void viv_sieve_gpu_close(viv_sieve *sieve);
viv_status viv_sieve_gpu_run(viv_sieve *sieve, viv_error *error);

#endif
