/* Counting soups on an NVIDIA GPU, which hands the rare ones back. See docs/internals/cuda.md. */
#ifndef VIV_SEARCH_CENSUS_GPU_COUNTER_H
#define VIV_SEARCH_CENSUS_GPU_COUNTER_H

#include "search/census/soups.h"
#include "search/census/tally.h"

typedef struct viv_gpu_counter viv_gpu_counter;
typedef VIV_LIST(uint64_t) viv_soup_numbers;

/* Fails with VIV_ERR_UNSUPPORTED, and says why, if no GPU can run these soups. */
viv_status viv_gpu_counter_takes(const viv_soups *soups, viv_error *error);
/* The soups must outlive the counter. */
viv_status viv_gpu_counter_open(viv_gpu_counter **counter, viv_soups *soups,
                                const viv_worker_options *options, viv_error *error);
void viv_gpu_counter_free(viv_gpu_counter *counter);
const char *viv_gpu_counter_device(const viv_gpu_counter *counter);
/* Fails, saying that the GPU's answers differ from the CPU's. */
viv_status viv_gpu_counter_fail_check(const viv_gpu_counter *counter, viv_error *error);

/* Adds `count` soups from number `first` on to the tally, but for those that it lists in `left`. */
viv_status viv_gpu_counter_run(viv_gpu_counter *counter, uint64_t first, uint64_t count,
                               viv_tally *tally, viv_soup_numbers *left, viv_error *error);

#endif
