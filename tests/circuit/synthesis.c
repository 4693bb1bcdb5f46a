/* Circuits are right for every kind of truth table, and small for the usual ones. */
#include "support/support.h"

#include "base/number.h"
#include "base/random.h"
#include "circuit/invariants.h"
#include "circuit/synthesis.h"

#include <stdlib.h>

enum {
    MOORE = VIV_FULL_BLOCK & ~VIV_BLOCK_CENTRE,
    HEXAGONAL = 0653,
    VON_NEUMANN = 0252
};

/* Runs the circuit on one block, as circuit.h describes it. */
static bool run(const viv_circuit *circuit, unsigned block) {
    unsigned wires[VIV_FIRST_GATE + VIV_MOST_GATES] = {0};
    unsigned ones = 0;
    unsigned twos = 0;
    for (int line = 0; line < 3; line++) {
        unsigned count = 0;
        for (int cell = 3 * line; cell < 3 * line + 3; cell++) {
            count += wires[cell] = block >> cell & 1;
        }
        ones += wires[VIV_WIRE_LINE_ONES + line] = count % 2;
        twos += wires[VIV_WIRE_LINE_TWOS + line] = count / 2;
    }
    wires[VIV_WIRE_ONES] = ones % 2;
    wires[VIV_WIRE_CARRY] = ones / 2;
    wires[VIV_WIRE_TWOS] = twos % 2;
    wires[VIV_WIRE_FOURS] = twos / 2;
    for (int g = 0; g < circuit->gate_count; g++) {
        const uint16_t *in = circuit->gates[g].inputs;
        unsigned row = 4 * wires[in[0]] + 2 * wires[in[1]] + wires[in[2]];
        wires[VIV_FIRST_GATE + g] = (unsigned)circuit->gates[g].table >> row & 1;
    }
    return wires[circuit->output] != 0;
}

static void check(const viv_circuit *circuit, const viv_truth *truth, int gate_inputs) {
    assert_int_equal(circuit->gate_inputs, gate_inputs);
    for (int g = 0; g < circuit->gate_count; g++) {
        viv_gate gate = circuit->gates[g];
        assert_int_equal(gate.table & 1, 0);
        for (int input = 0; input < 3; input++) {
            assert_true(gate.inputs[input] < VIV_FIRST_GATE + g);
        }
        if (gate_inputs == 2) {
            assert_int_equal(gate.inputs[2], VIV_WIRE_ZERO);
            assert_true(gate.table == VIV_GATE_AND || gate.table == VIV_GATE_OR ||
                        gate.table == VIV_GATE_XOR || gate.table == VIV_GATE_AND_NOT);
        }
    }
    for (unsigned block = 0; block < VIV_BLOCKS; block++) {
        assert_int_equal(run(circuit, block), viv_truth_at(truth, block));
    }
}

/* Checks the first circuit and each improvement, and gives the last. */
static viv_circuit made(viv_truth truth, int gate_inputs, int attempts) {
    viv_circuit circuit;
    viv_error error;
    assert_int_equal(viv_circuit_first(&circuit, &truth, gate_inputs, &error), VIV_OK);
    check(&circuit, &truth, gate_inputs);
    for (int attempt = 0; attempt < attempts; attempt++) {
        double before = viv_circuit_cost(&circuit);
        viv_circuit_improve(&circuit, attempt);
        check(&circuit, &truth, gate_inputs);
        assert_true(viv_circuit_cost(&circuit) <= before);
    }
    return circuit;
}

static void expect_costs(viv_truth truth, int attempts, int two_input, int three_input) {
    for (int inputs = 2; inputs <= 3; inputs++) {
        viv_circuit circuit = made(truth, inputs, attempts);
        assert_in_range((int)viv_circuit_cost(&circuit), 0, inputs == 2 ? two_input : three_input);
    }
}

/* Births and survivals have a bit for each count of neighbours. */
static viv_truth totalistic(unsigned neighbours, uint64_t births, uint64_t survivals) {
    viv_truth truth = {{0}};
    for (unsigned block = 1; block < VIV_BLOCKS; block++) {
        uint64_t counts = (block & VIV_BLOCK_CENTRE) != 0 ? survivals : births;
        viv_truth_set(&truth, block, (counts >> viv_count_bits(block & neighbours) & 1) != 0);
    }
    return truth;
}

static void set_all_images(viv_truth *truth, unsigned block, bool alive) {
    for (viv_symmetry symmetry = VIV_IDENTITY; symmetry < VIV_SYMMETRY_COUNT; symmetry++) {
        viv_truth_set(truth, viv_block_transformed(block, symmetry), alive);
    }
}

TEST(the_empty_table_and_single_cells_cost_nothing) {
    expect_costs((viv_truth){{0}}, 1, 0, 0);
    for (int cell = 0; cell < VIV_BLOCK_CELLS; cell++) {
        expect_costs(viv_wire_truth(cell), 1, 0, 0);
    }
}

TEST(a_table_that_fills_empty_space_is_refused) {
    viv_truth truth = totalistic(MOORE, 0x8, 0xc);
    viv_truth_set(&truth, 0, true);
    viv_circuit circuit;
    viv_error error;
    assert_int_equal(viv_circuit_first(&circuit, &truth, 2, &error), VIV_ERR_ARGUMENT);
}

TEST(life_like_rules_are_small_at_once) {
    expect_costs(totalistic(MOORE, 0x48, 0xc), 1, 19, 10);    /* HighLife */
    expect_costs(totalistic(MOORE, 0x1c8, 0x1d8), 1, 22, 10); /* Day & Night */
    for (uint64_t seed = 0; seed < 100; seed++) {
        expect_costs(totalistic(MOORE, viv_random_at(seed, 0), viv_random_at(seed, 1)), 0, 27, 13);
    }
}

TEST(random_tables_fit) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        viv_truth truth;
        for (uint64_t word = 0; word < VIV_TRUTH_WORDS; word++) {
            truth.words[word] = viv_random_at(seed, word);
        }
        viv_truth_set(&truth, 0, false);
        expect_costs(truth, 1, 200, 110);
    }
}

TEST(isotropic_rules_are_smaller_than_random_tables) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        viv_truth truth = {{0}};
        for (unsigned block = 1; block < VIV_BLOCKS; block++) {
            set_all_images(&truth, block, (viv_random_at(seed, block) & 1) != 0);
        }
        expect_costs(truth, 1, 85, 46);
    }
}

TEST(rules_near_life_are_soon_small) {
    viv_truth tlife = totalistic(MOORE, 0x8, 0xc);
    set_all_images(&tlife, 0070, false); /* S2i */
    set_all_images(&tlife, 0166, true);  /* S4q */
    expect_costs(tlife, 4, 34, 17);
}

TEST(the_same_calls_give_the_same_circuit) {
    viv_truth truth = totalistic(MOORE, 0x8, 0xc);
    viv_truth_set(&truth, 0123, true);
    viv_circuit one = made(truth, 3, 2);
    viv_circuit other = made(truth, 3, 2);
    assert_int_equal(one.gate_count, other.gate_count);
    for (int g = 0; g < one.gate_count; g++) {
        assert_int_equal(one.gates[g].table, other.gates[g].table);
        assert_memory_equal(one.gates[g].inputs, other.gates[g].inputs, sizeof one.gates[g].inputs);
    }
}

TEST(the_square_invariants_tell_all_isotropic_cases_apart) {
    for (int inputs = 2; inputs <= 3; inputs++) {
        viv_network *network = calloc(1, sizeof *network);
        assert_non_null(network);
        viv_network_init(network, inputs, 0);
        viv_wires invariants = viv_add_square_invariants(network);
        for (unsigned a = 0; a < VIV_BLOCKS; a++) {
            viv_truth images = {{0}};
            set_all_images(&images, a, true);
            for (unsigned b = 0; b < VIV_BLOCKS; b++) {
                uint64_t differ = network->ones[a].words[0] ^ network->ones[b].words[0];
                assert_int_equal((differ & invariants.words[0]) == 0, viv_truth_at(&images, b));
            }
        }
        free(network);
    }
}

TEST(isotropic_hexagonal_rules_are_small_at_once) {
    static const int RING[] = {0, 1, 5, 8, 7, 3};
    for (uint64_t seed = 0; seed < 6; seed++) {
        viv_truth truth = {{0}};
        for (unsigned block = 0; block < VIV_BLOCKS; block++) {
            /* The least of the ring's turns and flips names its case. */
            int64_t least = 64;
            for (int image = 0; image < 12; image++) {
                unsigned ring = 0;
                for (int i = 0; i < 6; i++) {
                    ring |= (block >> RING[(image + (image < 6 ? i : 6 - i)) % 6] & 1) << i;
                }
                least = viv_min(least, ring);
            }
            uint64_t name = 2 * (uint64_t)least + ((block & VIV_BLOCK_CENTRE) != 0);
            viv_truth_set(&truth, block, name != 0 && (viv_random_at(seed, name) & 1) != 0);
        }
        expect_costs(truth, 0, 38, 19);
    }
}

TEST(smaller_neighbourhoods_are_cheap) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        uint64_t births = viv_random_at(seed, 0) << 1;
        uint64_t survivals = viv_random_at(seed, 1);
        expect_costs(totalistic(HEXAGONAL, births, survivals), 1, 25, 12);
        expect_costs(totalistic(viv_block_transformed(HEXAGONAL, VIV_FLIP_X), births, survivals), 1,
                     25, 12);
        expect_costs(totalistic(VON_NEUMANN, births, survivals), 1, 15, 7);
    }
}
