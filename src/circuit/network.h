/* A network is a circuit under construction, which knows every wire's value in every row.
 *
 * The values are held twice: as the rows in which a wire is 1, and as the wires that are 1 in a
 * row. A gate keeps its wire's number while the gates around it change, so the numbers are in no
 * order. */
#ifndef VIV_CIRCUIT_NETWORK_H
#define VIV_CIRCUIT_NETWORK_H

#include "base/random.h"
#include "circuit/rows.h"

enum {
    VIV_NETWORK_WIRES = 256,
    VIV_NO_WIRE = -1,
    /* The given wires are the cells and those that count them. This has a bit for each. */
    VIV_ALL_GIVEN = (1 << VIV_WIRE_ZERO) - 1
};

typedef union viv_wires {
    viv_bits128 vectors[2];
    uint64_t words[4];
} viv_wires;

static inline bool viv_wires_have(const viv_wires *set, int wire) {
    return (set->words[(unsigned)wire / 64] >> (unsigned)wire % 64 & 1) != 0;
}

static inline void viv_wires_add(viv_wires *set, int wire) {
    set->words[(unsigned)wire / 64] |= UINT64_C(1) << (unsigned)wire % 64;
}

static inline void viv_wires_remove(viv_wires *set, int wire) {
    set->words[(unsigned)wire / 64] &= ~(UINT64_C(1) << (unsigned)wire % 64);
}

typedef struct viv_network {
    viv_rows rows[VIV_NETWORK_WIRES];
    viv_wires ones[VIV_BLOCKS];
    viv_rows inverted[VIV_NETWORK_WIRES]; /* room for the values with one gate inverted */
    viv_gate gates[VIV_NETWORK_WIRES];    /* by the wire that each drives */
    uint8_t order[VIV_NETWORK_WIRES];     /* the gates' wires, each after those that it reads */
    viv_wires taken;
    int gate_count;
    int gate_inputs;
    int output;
    viv_random random;
    uint64_t work; /* done so far, in about nanoseconds */
} viv_network;

/* The network must be all zeros. It is too large for the stack. */
void viv_network_init(viv_network *network, int gate_inputs, uint64_t seed);
/* Removes all gates. */
void viv_network_clear(viv_network *network);
/* Appends a gate and gives its wire, or VIV_NO_WIRE if the network is full. */
int viv_network_add(viv_network *network, viv_gate gate);
void viv_network_set_rows(viv_network *network, int wire, const viv_rows *rows);

/* Replaces the gates by the circuit's, with the same wires. Gives false if they do not fit. */
bool viv_network_load(viv_network *network, const viv_circuit *circuit);
/* Writes the gates that the output needs, in an order that keeps few values alive. */
void viv_network_store(const viv_network *network, viv_circuit *circuit);

/* Gives a random number below `limit`. */
static inline int viv_network_draw(viv_network *network, int limit) {
    return (int)((viv_random_next(&network->random) >> 32) * (uint64_t)limit >> 32);
}

/* Appends a two-input gate, as viv_network_add does. */
static inline int viv_network_join(viv_network *network, uint8_t table, int a, int b) {
    return viv_network_add(network, (viv_gate){{(uint16_t)a, (uint16_t)b, VIV_WIRE_ZERO}, table});
}

static inline viv_rows viv_network_gate_rows(const viv_network *network, viv_gate gate) {
    return viv_gate_rows(gate.table, &network->rows[gate.inputs[0]], &network->rows[gate.inputs[1]],
                         &network->rows[gate.inputs[2]]);
}

#endif
