/* Allocating registers, which turns a schedule into instructions. */
#ifndef VIV_JIT_ALLOCATE_H
#define VIV_JIT_ALLOCATE_H

#include "jit/schedule.h"

/* Appends the instructions to the program. */
viv_status viv_allocate_registers(viv_program *program, const viv_graph *graph,
                                  const viv_schedule *schedule, const viv_target *target,
                                  viv_error *error);

#endif
