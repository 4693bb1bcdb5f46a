/* Building a network for a truth table from the top down, as a decision diagram. */
#ifndef VIV_CIRCUIT_DECOMPOSE_H
#define VIV_CIRCUIT_DECOMPOSE_H

#include "circuit/network.h"

/* What a decomposition starts from. */
typedef struct viv_basis {
    viv_wires divisors;   /* Gates may read these, and new gates. */
    viv_wires splitters;  /* The diagram may branch on these. */
    bool splits_on_gates; /* It may branch on new gates too. */
    viv_rows counted;     /* These rows stand for all when branches are compared. */
} viv_basis;

/* Adds gates for a function that is 0 in row 0, and gives its wire. Gives VIV_NO_WIRE if the
 * network fills up, or if the basis cannot decide the function. */
int viv_decompose(viv_network *network, viv_rows function, const viv_basis *basis);

#endif
