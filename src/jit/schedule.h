/* A schedule lists what the prologue or the body of a loop computes and stores, in order. */
#ifndef VIV_JIT_SCHEDULE_H
#define VIV_JIT_SCHEDULE_H

#include "jit/graph.h"

typedef struct viv_schedule_item {
    uint16_t node;
    bool stores;       /* or else it computes the node */
    viv_operand place; /* where it stores; stores to registers come after all other items */
} viv_schedule_item;

typedef struct viv_schedule_source {
    bool is_given; /* the node is not computed, and lies in this place before the first item */
    viv_operand place;
} viv_schedule_source;

typedef struct viv_schedule {
    VIV_LIST(viv_schedule_item) items;
    VIV_LIST(viv_schedule_source) sources; /* by node */
    int carried_slots; /* these are the first words of each half of the scratch memory */
} viv_schedule;

/* Up to so many values are carried in registers, and the rest in memory. Free both schedules after
 * a failure too. */
viv_status viv_schedule_loop(viv_schedule *prologue, viv_schedule *body, const viv_graph *graph,
                             int registers, viv_error *error);
void viv_schedule_free(viv_schedule *schedule);

#endif
