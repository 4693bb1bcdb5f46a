#include "circuit/network.h"

void viv_network_init(viv_network *network, int gate_inputs, uint64_t seed) {
    network->gate_inputs = gate_inputs;
    network->random.seed = seed;
    for (int wire = 0; wire < VIV_FIRST_GATE; wire++) {
        viv_network_set_rows(network, wire, &(viv_rows){.truth = viv_wire_truth(wire)});
    }
    viv_network_clear(network);
}

void viv_network_clear(viv_network *network) {
    network->taken = (viv_wires){.words = {viv_low_bits(VIV_FIRST_GATE)}};
    network->gate_count = 0;
    network->output = VIV_WIRE_ZERO;
}

void viv_network_set_rows(viv_network *network, int wire, const viv_rows *rows) {
    uint64_t bit = UINT64_C(1) << wire % 64;
    uint64_t flips = 0;
    for (int word = 0; word < VIV_TRUTH_WORDS; word++) {
        uint64_t changed = network->rows[wire].truth.words[word] ^ rows->truth.words[word];
        for (; changed != 0; changed &= changed - 1) {
            network->ones[64 * word + __builtin_ctzll(changed)].words[wire / 64] ^= bit;
            flips++;
        }
    }
    network->rows[wire] = *rows;
    network->work += 30 + flips;
}

int viv_network_add(viv_network *network, viv_gate gate) {
    if (VIV_FIRST_GATE + network->gate_count == VIV_NETWORK_WIRES) {
        return VIV_NO_WIRE;
    }
    int word = 0;
    while (network->taken.words[word] == UINT64_MAX) {
        word++;
    }
    int wire = 64 * word + __builtin_ctzll(~network->taken.words[word]);
    viv_wires_add(&network->taken, wire);
    network->gates[wire] = gate;
    network->order[network->gate_count++] = (uint8_t)wire;
    viv_rows rows = viv_network_gate_rows(network, gate);
    viv_network_set_rows(network, wire, &rows);
    return wire;
}

bool viv_network_load(viv_network *network, const viv_circuit *circuit) {
    viv_network_clear(network);
    for (int gate = 0; gate < circuit->gate_count; gate++) {
        if (viv_network_add(network, circuit->gates[gate]) == VIV_NO_WIRE) {
            return false;
        }
    }
    network->output = circuit->output;
    return true;
}

typedef struct storing {
    const viv_network *network;
    viv_circuit *circuit;
    uint16_t stored[VIV_NETWORK_WIRES]; /* a gate's wire in the circuit, or 0 */
    uint8_t depths[VIV_NETWORK_WIRES];
} storing;

/* Stores the deepest input first, so that the others need not wait in registers for it. */
static uint16_t store_wire(storing *self, int wire) {
    if (wire < VIV_FIRST_GATE) {
        return (uint16_t)wire;
    }
    if (self->stored[wire] != 0) {
        return self->stored[wire];
    }
    viv_gate gate = self->network->gates[wire];
    for (int input = 0; input < 3; input++) {
        if (self->depths[gate.inputs[input]] + 1 == self->depths[wire]) {
            store_wire(self, gate.inputs[input]);
        }
    }
    for (int input = 0; input < 3; input++) {
        gate.inputs[input] = store_wire(self, gate.inputs[input]);
    }
    if (gate.table == (VIV_GATE_B & ~VIV_GATE_A)) {
        gate = (viv_gate){{gate.inputs[1], gate.inputs[0], VIV_WIRE_ZERO}, VIV_GATE_AND_NOT};
    }
    self->stored[wire] = (uint16_t)(VIV_FIRST_GATE + self->circuit->gate_count);
    self->circuit->gates[self->circuit->gate_count++] = gate;
    return self->stored[wire];
}

void viv_network_store(const viv_network *network, viv_circuit *circuit) {
    storing self = {network, circuit};
    for (int place = 0; place < network->gate_count; place++) {
        int wire = network->order[place];
        for (int input = 0; input < 3; input++) {
            int depth = self.depths[network->gates[wire].inputs[input]] + 1;
            self.depths[wire] = (uint8_t)viv_max(self.depths[wire], depth);
        }
    }
    circuit->gate_inputs = network->gate_inputs;
    circuit->gate_count = 0;
    circuit->output = store_wire(&self, network->output);
}
