/* A decision diagram over the cells. */
#include "circuit/synthesis.h"

typedef struct diagram {
    viv_circuit *circuit;
    viv_truth wires[VIV_FIRST_GATE + VIV_MOST_GATES];
} diagram;

static uint16_t add(diagram *self, uint8_t table, int a, int b) {
    viv_circuit *circuit = self->circuit;
    if (b == VIV_WIRE_ZERO) {
        return (uint16_t)(table == VIV_GATE_AND ? b : a);
    }
    int wire = VIV_FIRST_GATE + circuit->gate_count;
    circuit->gates[circuit->gate_count++] =
        (viv_gate){{(uint16_t)a, (uint16_t)b, VIV_WIRE_ZERO}, table};
    for (int w = 0; w < VIV_TRUTH_WORDS; w++) {
        uint64_t x = self->wires[a].words[w], y = self->wires[b].words[w];
        self->wires[wire].words[w] = table == VIV_GATE_XOR   ? x ^ y
                                     : table == VIV_GATE_AND ? x & y
                                                             : x & ~y;
    }
    return (uint16_t)wire;
}

static uint16_t build(diagram *self, const viv_truth *truth, int cell) {
    for (int wire = 0; wire < VIV_FIRST_GATE + self->circuit->gate_count; wire++) {
        if (viv_truth_equal(truth, &self->wires[wire])) {
            return (uint16_t)wire;
        }
    }
    viv_truth low = {{0}};
    viv_truth change = {{0}};
    unsigned bit = 1U << cell;
    bool inverted = viv_truth_at(truth, bit);
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        bool dead = viv_truth_at(truth, block & ~bit);
        viv_truth_set(&low, block, dead);
        viv_truth_set(&change, block, (dead != viv_truth_at(truth, block | bit)) != inverted);
    }
    int base = build(self, &low, cell + 1);
    int rest = build(self, &change, cell + 1);
    return add(self, VIV_GATE_XOR, base,
               add(self, inverted ? VIV_GATE_AND_NOT : VIV_GATE_AND, cell, rest));
}

viv_status viv_circuit_first(viv_circuit *circuit, const viv_truth *truth, int gate_inputs,
                             viv_error *error) {
    (void)error;
    diagram self = {circuit};
    *circuit = (viv_circuit){.gate_inputs = gate_inputs};
    for (int wire = 0; wire < VIV_FIRST_GATE; wire++) {
        self.wires[wire] = viv_wire_truth(wire);
    }
    circuit->output = build(&self, truth, 0);
    return VIV_OK;
}

void viv_circuit_improve(viv_circuit *circuit, int attempt) {
    (void)circuit;
    (void)attempt;
}

uint64_t viv_improvement_work(const viv_circuit *circuit, int attempt) {
    (void)circuit;
    return UINT64_C(2000000) << attempt;
}
