/* Building a network for a truth table from the top down, as a decision diagram. */
#ifndef VIV_CIRCUIT_DECOMPOSE_H
#define VIV_CIRCUIT_DECOMPOSE_H

#include "circuit/network.h"

/* What a decomposition starts from. */
typedef struct viv_basis {
    viv_wires divisors;  /* Gates may read these, and new gates. */
    viv_wires splitters; /* The diagram may branch on these. */
    bool splits_on_gates;
} viv_basis;

/* Adds gates that meet the goal, which must have row 0 off, and sets the output. Gives false if
 * the network fills up, or if the basis cannot decide the goal. */
bool viv_decompose(viv_network *network, const viv_goal *goal, const viv_basis *basis);

#endif
