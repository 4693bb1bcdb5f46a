/* Stepping a rectangle of cells, for each instruction set. */
#ifndef VIV_ENGINE_LTL_KERNEL_H
#define VIV_ENGINE_LTL_KERNEL_H

#include "base/cpu.h"
#include "engine/ltl/map.h"

/* A job is the awake rows of some adjacent columns of tiles, within one band of a chunk. */
typedef struct viv_ltl_job {
    viv_ltl_chunk *chunk;
    int first_column, end_column;
    uint64_t groups; /* a bit for each group of rows that is awake in any of them */
} viv_ltl_job;

typedef struct viv_ltl_rows {
    int first, end; /* from the chunk's top */
} viv_ltl_rows;

/* Gives the rows from the first of these groups to the last. There must be one. */
static inline viv_ltl_rows viv_ltl_rows_of(uint64_t groups) {
    return (viv_ltl_rows){__builtin_ctzll(groups) * VIV_LTL_GROUP,
                          (64 - __builtin_clzll(groups)) * VIV_LTL_GROUP};
}

static inline viv_ltl_rows viv_ltl_rows_in_column(const viv_ltl_job *job, int column) {
    return viv_ltl_rows_of(job->chunk->awake[column] & job->groups);
}

/* Writes the job's rows of the next generation, and notes in each tile which of them differ. The
 * tiles must exist. */
typedef void viv_ltl_kernel(const viv_ltl_plan *plan, const viv_ltl_map *map,
                            const viv_ltl_job *job, bool is_odd, uint8_t *scratch);

#define VIV_DECLARE_LTL_KERNEL(cpu, suffix) viv_ltl_kernel viv_ltl_kernel_##suffix;
VIV_EACH_CPU(VIV_DECLARE_LTL_KERNEL)

static inline viv_ltl_kernel *viv_ltl_kernel_for(viv_cpu cpu) {
#define VIV_LIST_LTL_KERNEL(set, suffix) [set] = viv_ltl_kernel_##suffix,
    static viv_ltl_kernel *const kernels[VIV_CPU_COUNT] = {VIV_EACH_CPU(VIV_LIST_LTL_KERNEL)};
    return kernels[viv_cpu_for_narrow_lanes(cpu)];
}

#endif
