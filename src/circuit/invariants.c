#include "circuit/invariants.h"

enum {
    INVARIANTS = 8,
    MOST_GATES = 34
};

/* Three invariants give the corners up to turns and flips, and three give the edges. Two more say
 * how these lie to each other. Both circuits were shrunk by long annealing, so that the other wires
 * have no simple meaning. */
typedef struct invariant_circuit {
    int gate_count;
    int outputs[INVARIANTS];
    viv_gate gates[MOST_GATES];
} invariant_circuit;

_Static_assert(VIV_WIRE_ZERO == 19 && VIV_FIRST_GATE == 20, "the circuits below number wires so");

static const invariant_circuit TWO_INPUT = {
    34,
    {38, 51, 35, 49, 26, 29, 46, 53},
    {{{5, 3, 19}, 0x3c},   {{2, 8, 19}, 0x3c},   {{3, 7, 19}, 0x3c},   {{2, 6, 19}, 0x3c},
     {{1, 7, 19}, 0x3c},   {{21, 22, 19}, 0xc0}, {{24, 20, 19}, 0x3c}, {{3, 20, 19}, 0xfc},
     {{7, 1, 19}, 0xfc},   {{28, 27, 19}, 0xc0}, {{0, 8, 19}, 0x3c},   {{0, 30, 19}, 0xfc},
     {{30, 21, 19}, 0x3c}, {{31, 6, 19}, 0x30},  {{33, 23, 19}, 0x30}, {{31, 34, 19}, 0x3c},
     {{30, 20, 19}, 0x30}, {{26, 32, 19}, 0x30}, {{30, 23, 19}, 0x3c}, {{38, 22, 19}, 0xc0},
     {{23, 39, 19}, 0x3c}, {{40, 3, 19}, 0xc0},  {{41, 25, 19}, 0x3c}, {{36, 37, 19}, 0x3c},
     {{2, 43, 19}, 0x30},  {{44, 42, 19}, 0x3c}, {{43, 40, 19}, 0x3c}, {{20, 26, 19}, 0x30},
     {{22, 47, 19}, 0xfc}, {{48, 26, 19}, 0x30}, {{2, 33, 19}, 0x3c},  {{38, 50, 19}, 0xfc},
     {{51, 47, 19}, 0x30}, {{45, 52, 19}, 0x30}}};

static const invariant_circuit THREE_INPUT = {
    20,
    {25, 24, 26, 29, 30, 31, 35, 39},
    {{{1, 3, 2}, 0xe4},    {{5, 3, 19}, 0x3c},  {{8, 0, 19}, 0x3c},   {{22, 6, 0}, 0x36},
     {{2, 23, 6}, 0x62},   {{2, 22, 6}, 0x96},  {{25, 23, 22}, 0x0e}, {{3, 7, 19}, 0x3c},
     {{3, 5, 27}, 0xe4},   {{5, 1, 27}, 0x96},  {{7, 28, 29}, 0x14},  {{28, 30, 21}, 0x9a},
     {{2, 0, 29}, 0x28},   {{27, 32, 0}, 0x14}, {{21, 32, 22}, 0x6c}, {{34, 27, 25}, 0x78},
     {{22, 25, 35}, 0x74}, {{7, 36, 33}, 0x56}, {{26, 36, 30}, 0xe8}, {{20, 38, 37}, 0x84}}};

viv_wires viv_add_square_invariants(viv_network *network) {
    const invariant_circuit *circuit = network->gate_inputs == 2 ? &TWO_INPUT : &THREE_INPUT;
    for (int gate = 0; gate < circuit->gate_count; gate++) {
        viv_network_add(network, circuit->gates[gate]);
    }
    viv_wires invariants = {.words = {VIV_BLOCK_CENTRE}};
    for (int i = 0; i < INVARIANTS; i++) {
        viv_wires_add(&invariants, circuit->outputs[i]);
    }
    return invariants;
}

typedef struct sum {
    int ones, twos;
} sum;

static sum add_three(viv_network *network, int a, int b, int c) {
    if (network->gate_inputs == 3) {
        viv_gate gate = {{(uint16_t)a, (uint16_t)b, (uint16_t)c}, VIV_GATE_XOR ^ VIV_GATE_C};
        int ones = viv_network_add(network, gate);
        gate.table = VIV_GATE_AND | (VIV_GATE_OR & VIV_GATE_C);
        return (sum){ones, viv_network_add(network, gate)};
    }
    int first = viv_network_join(network, VIV_GATE_XOR, a, b);
    int second = viv_network_join(network, VIV_GATE_XOR, a, c);
    int mixed = viv_network_join(network, VIV_GATE_OR, first, second);
    int ones = viv_network_join(network, VIV_GATE_XOR, first, c);
    return (sum){ones, viv_network_join(network, VIV_GATE_XOR, ones, mixed)};
}

viv_wires viv_add_hexagon_invariants(viv_network *network, bool mirrored) {
    static const int RINGS[2][6] = {{0, 1, 5, 8, 7, 3}, {2, 1, 3, 6, 7, 5}};
    const int *ring = RINGS[mirrored];
    /* Turns and flips at most swap the two triangles of alternate neighbours. */
    sum even = add_three(network, ring[0], ring[2], ring[4]);
    sum odd = add_three(network, ring[1], ring[3], ring[5]);
    int carry = viv_network_join(network, VIV_GATE_AND, even.ones, odd.ones);
    sum high = add_three(network, even.twos, odd.twos, carry);

    int even_mixed = viv_network_join(network, VIV_GATE_XOR, even.ones, even.twos);
    int odd_mixed = viv_network_join(network, VIV_GATE_XOR, odd.ones, odd.twos);

    int across[3];
    for (int i = 0; i < 3; i++) {
        across[i] = viv_network_join(network, VIV_GATE_XOR, ring[i], ring[i + 3]);
    }
    sum differing = add_three(network, across[0], across[1], across[2]);

    viv_wires invariants = {.words = {VIV_BLOCK_CENTRE}};
    viv_wires_add(&invariants, carry);
    viv_wires_add(&invariants, high.ones);
    viv_wires_add(&invariants, high.twos);
    viv_wires_add(&invariants, differing.twos);
    viv_wires_add(&invariants, viv_network_join(network, VIV_GATE_XOR, even.ones, odd.ones));
    viv_wires_add(&invariants, viv_network_join(network, VIV_GATE_XOR, even.twos, odd.twos));
    viv_wires_add(&invariants, viv_network_join(network, VIV_GATE_OR, even_mixed, odd_mixed));
    return invariants;
}
