/* An invariant is a wire that turning or flipping the block leaves as it is. A few of them decide
 * every isotropic rule, and a rule has far fewer cases in those than in the cells. */
#ifndef VIV_CIRCUIT_INVARIANTS_H
#define VIV_CIRCUIT_INVARIANTS_H

#include "circuit/network.h"

/* Both add gates to an empty network and give the invariants, of which the centre is one. */
viv_wires viv_add_square_invariants(viv_network *network);
/* The hexagon leaves out cells 2 and 6, or cells 0 and 8 if it is mirrored. */
viv_wires viv_add_hexagon_invariants(viv_network *network, bool mirrored);

#endif
