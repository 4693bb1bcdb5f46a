/* A schedule lists what the prologue or the body of a loop computes and stores, in order. */
#ifndef VIV_JIT_SCHEDULE_H
#define VIV_JIT_SCHEDULE_H

#include "jit/graph.h"

typedef struct viv_schedule_item {
    uint16_t node;
    viv_operand place; /* where to store the node, or VIV_IN_REGISTER to compute it */
} viv_schedule_item;

typedef struct viv_schedule {
    VIV_LIST(viv_schedule_item) items;
    /* By node, where it lies before the first item, or VIV_IN_REGISTER if it is computed. */
    VIV_LIST(viv_operand) sources;
    int carried; /* these have the first words of each half of the scratch memory */
} viv_schedule;

/* Free both after a failure too. */
viv_status viv_schedule_loop(viv_schedule *prologue, viv_schedule *body, const viv_graph *graph,
                             viv_error *error);
void viv_schedule_free(viv_schedule *schedule);

#endif
