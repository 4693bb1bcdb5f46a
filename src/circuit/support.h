/* A support of a goal is a few wires whose values decide it, so that one gate can meet it. */
#ifndef VIV_CIRCUIT_SUPPORT_H
#define VIV_CIRCUIT_SUPPORT_H

#include "circuit/network.h"

typedef struct viv_support {
    int count;
    int wires[3];
} viv_support;

/* Finds up to `most` supports that add wires of `divisors` to `start`, and have at most `size`
 * wires. Gives how many, which is 0 only if there is none. */
int viv_find_supports(viv_network *network, const viv_goal *goal, const viv_wires *divisors,
                      viv_support start, int size, viv_support *found, int most);

/* Makes a gate that meets the goal from a support. It meets the goal's complement instead where
 * that is needed to give 0 for inputs of 0. The gate may turn out to read fewer wires. */
viv_gate viv_gate_for(viv_network *network, const viv_goal *goal, viv_support support);

/* Gives the wire that a gate merely copies, or VIV_NO_WIRE. */
static inline int viv_copied_wire(viv_gate gate) {
    return gate.inputs[1] == VIV_WIRE_ZERO ? gate.inputs[0] : VIV_NO_WIRE;
}

/* Gives a goal for one more wire that would make a support of `others`. Their values divide the
 * rows into classes, numbered with the first wire highest. The new wire is the complement of the
 * old goal in the classes that have a bit in `inverted`. */
viv_goal viv_remaining_goal(const viv_network *network, const viv_goal *goal, viv_support others,
                            unsigned inverted);

#endif
