/* Making a circuit cheaper by simulated annealing. */
#ifndef VIV_CIRCUIT_ANNEAL_H
#define VIV_CIRCUIT_ANNEAL_H

#include "circuit/network.h"

/* Spends about `work` nanoseconds, and leaves the last of the cheapest circuits that it met.
 * The network is only room to work in. Gates read no given wire that lacks a bit in `given`. */
void viv_anneal(viv_network *network, viv_circuit *circuit, uint32_t given, uint64_t work);

#endif
