/* Making a circuit cheaper by simulated annealing. */
#ifndef VIV_CIRCUIT_ANNEAL_H
#define VIV_CIRCUIT_ANNEAL_H

#include "circuit/network.h"

/* Spends about `work` nanoseconds, and leaves a circuit that is no dearer. The network is only room
 * to work in. New gates read only those given wires that have a bit in `given`. */
void viv_anneal(viv_network *network, viv_circuit *circuit, uint32_t given, uint64_t work);

#endif
