#include "circuit/circuit.h"

static uint64_t cell_word(int cell, int word) {
    static const uint64_t WITHIN_WORD[] = {
        UINT64_C(0xaaaaaaaaaaaaaaaa), UINT64_C(0xcccccccccccccccc), UINT64_C(0xf0f0f0f0f0f0f0f0),
        UINT64_C(0xff00ff00ff00ff00), UINT64_C(0xffff0000ffff0000), UINT64_C(0xffffffff00000000)};
    return cell < 6 ? WITHIN_WORD[cell] : 0 - (uint64_t)(word >> (cell - 6) & 1);
}

/* Gives one word of a wire's truth table. */
static uint64_t wire_word(int wire, int word) {
    if (wire < VIV_WIRE_LINE_ONES) {
        return cell_word(wire, word);
    }
    if (wire == VIV_WIRE_ZERO) {
        return 0;
    }
    /* Each counting wire is the low or the high bit of the sum of three wires in a row. */
    int first = wire < VIV_WIRE_ONES   ? 3 * ((wire - VIV_WIRE_LINE_ONES) % 3)
                : wire < VIV_WIRE_TWOS ? VIV_WIRE_LINE_ONES
                                       : VIV_WIRE_LINE_TWOS;
    bool low = wire < VIV_WIRE_LINE_TWOS || wire == VIV_WIRE_ONES || wire == VIV_WIRE_TWOS;
    uint64_t a = wire_word(first, word);
    uint64_t b = wire_word(first + 1, word);
    uint64_t c = wire_word(first + 2, word);
    return low ? a ^ b ^ c : (a & b) | (c & (a | b));
}

viv_truth viv_wire_truth(int wire) {
    viv_truth truth;
    for (int word = 0; word < VIV_TRUTH_WORDS; word++) {
        truth.words[word] = wire_word(wire, word);
    }
    return truth;
}

static uint64_t choose(uint64_t choice, uint64_t one, uint64_t zero) {
    return zero ^ (choice & (one ^ zero));
}

/* This shares no code with the synthesis that it checks. */
static uint64_t gate_word(viv_gate gate, const uint64_t *wires) {
    uint64_t results[8];
    for (int row = 0; row < 8; row++) {
        results[row] = 0 - (uint64_t)(gate.table >> row & 1);
    }
    for (size_t input = 0, half = 4; input < 3; input++, half /= 2) {
        for (size_t row = 0; row < half; row++) {
            results[row] = choose(wires[gate.inputs[input]], results[half + row], results[row]);
        }
    }
    return results[0];
}

viv_truth viv_circuit_truth(const viv_circuit *circuit) {
    viv_truth truth;
    uint64_t wires[VIV_FIRST_GATE + VIV_MOST_GATES];
    for (int word = 0; word < VIV_TRUTH_WORDS; word++) {
        for (int wire = 0; wire < VIV_FIRST_GATE; wire++) {
            wires[wire] = wire_word(wire, word);
        }
        for (int gate = 0; gate < circuit->gate_count; gate++) {
            wires[VIV_FIRST_GATE + gate] = gate_word(circuit->gates[gate], wires);
        }
        truth.words[word] = wires[circuit->output];
    }
    return truth;
}

int viv_counting_cost(uint32_t wires, int gate_inputs) {
    int sums = ((wires & (7U << VIV_WIRE_LINE_ONES | 3U << VIV_WIRE_ONES)) != 0) +
               ((wires & (7U << VIV_WIRE_LINE_TWOS | 3U << VIV_WIRE_TWOS)) != 0);
    for (int wire = VIV_WIRE_ONES; wire <= VIV_WIRE_FOURS; wire++) {
        sums += (int)(wires >> wire & 1);
    }
    return gate_inputs == 2 ? 2 * sums : sums;
}

static uint32_t bit_if_given(int wire) {
    return wire < VIV_FIRST_GATE ? 1U << wire : 0;
}

double viv_circuit_cost(const viv_circuit *circuit) {
    uint32_t read = bit_if_given(circuit->output);
    for (int gate = 0; gate < circuit->gate_count; gate++) {
        for (int input = 0; input < 3; input++) {
            read |= bit_if_given(circuit->gates[gate].inputs[input]);
        }
    }
    return circuit->gate_count + viv_counting_cost(read, circuit->gate_inputs);
}
