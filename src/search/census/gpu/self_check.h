/* Trusting a GPU with a census only once it has agreed with the CPU. */
#ifndef VIV_SEARCH_CENSUS_GPU_SELF_CHECK_H
#define VIV_SEARCH_CENSUS_GPU_SELF_CHECK_H

#include "search/census/gpu/counter.h"

/* Runs the first few soups on both. The settler gives each of them so many generations. */
viv_status viv_gpu_counter_check(viv_gpu_counter *counter, viv_soups *soups, viv_settler *settler,
                                 uint64_t generations, viv_error *error);

#endif
