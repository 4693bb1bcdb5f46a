#include "circuit/synthesis.h"

#include "base/error.h"
#include "circuit/anneal.h"
#include "circuit/decompose.h"

#include <stdlib.h>

enum {
    ALL_GIVEN = (1 << VIV_WIRE_ZERO) - 1,
    CELLS = (1 << VIV_BLOCK_CELLS) - 1,
    COUNTS = VIV_BLOCK_CENTRE | 15 << VIV_WIRE_ONES
};

static bool is_life_like(const viv_truth *truth) {
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        unsigned low = (unsigned)viv_low_bits((int64_t)viv_count_bits(block & ~16U));
        unsigned packed = (low & 15) | (block & 16) | (low >> 4) << 5;
        if (viv_truth_at(truth, block) != viv_truth_at(truth, packed)) {
            return false;
        }
    }
    return true;
}

static bool start(viv_network *network, const viv_truth *truth, int kind, viv_circuit *circuit) {
    viv_network_clear(network);
    viv_goal goal = viv_goal_of((viv_rows){.truth = *truth}, viv_all_rows());
    viv_wires wires = {.words = {kind == 0 ? COUNTS : kind == 1 ? ALL_GIVEN : CELLS}};
    viv_basis basis = {wires, wires, true};
    if (kind == 3) {
        int pool[7] = {7, 8};
        static const uint8_t T[] = {VIV_GATE_AND, VIV_GATE_OR, VIV_GATE_XOR, VIV_GATE_AND_NOT,
                                    0x0c};
        for (int i = 0; i < 5; i++) {
            pool[2 + i] = viv_network_add(network, (viv_gate){{7, 8, VIV_WIRE_ZERO}, T[i]});
        }
        for (int i = 0; i < 7; i++) {
            viv_network_add(network,
                            (viv_gate){{6, (uint16_t)pool[i], VIV_WIRE_ZERO}, VIV_GATE_AND});
            viv_network_add(network,
                            (viv_gate){{6, (uint16_t)pool[i], VIV_WIRE_ZERO}, VIV_GATE_AND_NOT});
        }
        basis = (viv_basis){network->taken, {.words = {63}}, false};
    }
    if (!viv_decompose(network, &goal, &basis)) {
        return false;
    }
    viv_network_store(network, circuit);
    return true;
}

viv_status viv_circuit_first(viv_circuit *circuit, const viv_truth *truth, int gate_inputs,
                             viv_error *error) {
    viv_network *network = viv_network_new(gate_inputs, 0);
    if (network == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    bool life_like = is_life_like(truth);
    bool made =
        start(network, truth, life_like ? 0 : 1, circuit) || start(network, truth, 3, circuit);
    if (made) {
        viv_anneal(network, circuit, life_like ? COUNTS : ALL_GIVEN, life_like ? 150000 : 1000000);
        viv_truth result = viv_circuit_truth(circuit);
        made = viv_truth_equal(&result, truth);
    }
    free(network);
    return made ? VIV_OK : VIV_FAIL(error, VIV_ERR_ARGUMENT, "no circuit was found for the rule");
}

void viv_circuit_improve(viv_circuit *circuit, int attempt) {
    viv_network *network = viv_network_new(circuit->gate_inputs, (uint64_t)attempt + 1);
    if (network == NULL) {
        return;
    }
    viv_truth truth = viv_circuit_truth(circuit);
    viv_circuit better = *circuit;
    viv_anneal(network, &better, ALL_GIVEN, viv_improvement_work(circuit, attempt));
    viv_truth result = viv_circuit_truth(&better);
    if (viv_truth_equal(&result, &truth)) {
        *circuit = better;
    }
    free(network);
}

uint64_t viv_improvement_work(const viv_circuit *circuit, int attempt) {
    (void)circuit;
    return UINT64_C(2000000) << attempt;
}
