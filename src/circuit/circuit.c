#include "circuit/circuit.h"

#include "base/number.h"

static bool wire_at(int wire, unsigned block) {
    if (wire < VIV_WIRE_LINE_ONES) {
        return (block >> wire & 1) != 0;
    }
    unsigned ones = 0;
    unsigned twos = 0;
    for (int line = 0; line < 3; line++) {
        unsigned count = (unsigned)viv_count_bits(block >> 3 * line & 7);
        ones |= (count & 1) << line;
        twos |= (count >> 1) << line;
    }
    unsigned wires = ones | twos << 3 | (unsigned)viv_count_bits(ones) << 6 |
                     (unsigned)viv_count_bits(twos) << 8;
    return (wires >> (wire - VIV_WIRE_LINE_ONES) & 1) != 0;
}

viv_truth viv_wire_truth(int wire) {
    viv_truth truth = {{0}};
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        viv_truth_set(&truth, block, wire_at(wire, block));
    }
    return truth;
}

static viv_truth gate_truth(viv_gate gate, const viv_truth *wires) {
    viv_truth result = {{0}};
    for (int row = 0; row < 8; row++) {
        for (int w = 0; w < VIV_TRUTH_WORDS && (gate.table >> row & 1) != 0; w++) {
            uint64_t matches = UINT64_MAX;
            for (int i = 0; i < 3; i++) {
                uint64_t input = wires[gate.inputs[i]].words[w];
                matches &= (row >> (2 - i) & 1) != 0 ? input : ~input;
            }
            result.words[w] |= matches;
        }
    }
    return result;
}

viv_truth viv_circuit_truth(const viv_circuit *circuit) {
    viv_truth wires[VIV_FIRST_GATE + VIV_MOST_GATES];
    for (int wire = 0; wire < VIV_FIRST_GATE; wire++) {
        wires[wire] = viv_wire_truth(wire);
    }
    for (int gate = 0; gate < circuit->gate_count; gate++) {
        wires[VIV_FIRST_GATE + gate] = gate_truth(circuit->gates[gate], wires);
    }
    return wires[circuit->output];
}

double viv_circuit_cost(const viv_circuit *circuit) {
    return circuit->gate_count + (circuit->gate_inputs == 2 ? 12 : 6);
}
