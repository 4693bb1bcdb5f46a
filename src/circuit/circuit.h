/* A circuit is a truth table as a list of logic gates.
 *
 * It sees a block as three lines of three cells. Cell 3 l + p is place p of line l, so the lines
 * are the rows of the truth table. Besides the cells it may read wires that count them, which are
 * cheap because neighbouring blocks share most of that work.
 *
 * Empty space stays empty under every table that is compiled, so no gate gives 1 for inputs of 0.
 */
#ifndef VIV_CIRCUIT_CIRCUIT_H
#define VIV_CIRCUIT_CIRCUIT_H

#include "rule/truth.h"

/* The wires that a circuit starts with. Gate g drives wire VIV_FIRST_GATE + g. */
enum {
    VIV_WIRE_CELLS = 0,
    /* Line l holds ones + 2 twos live cells. These two wires are at VIV_WIRE_LINE_... + l. */
    VIV_WIRE_LINE_ONES = VIV_BLOCK_CELLS,
    VIV_WIRE_LINE_TWOS = VIV_WIRE_LINE_ONES + 3,
    /* The three `ones` add up to ONES + 2 CARRY, and the three `twos` to TWOS + 2 FOURS. So the
     * block holds ONES + 2 CARRY + 2 TWOS + 4 FOURS live cells, its centre included. */
    VIV_WIRE_ONES = VIV_WIRE_LINE_TWOS + 3,
    VIV_WIRE_CARRY,
    VIV_WIRE_TWOS,
    VIV_WIRE_FOURS,
    VIV_WIRE_ZERO,
    VIV_FIRST_GATE,

    VIV_MOST_GATES = 512
};

/* A gate's result is bit 4 a + 2 b + c of its table, as for vpternlog and lop3. */
enum {
    VIV_GATE_A = 0xf0,
    VIV_GATE_B = 0xcc,
    VIV_GATE_C = 0xaa,

    /* A target without three-input gates gets only these, which ignore c. */
    VIV_GATE_AND = VIV_GATE_A & VIV_GATE_B,
    VIV_GATE_OR = VIV_GATE_A | VIV_GATE_B,
    VIV_GATE_XOR = VIV_GATE_A ^ VIV_GATE_B,
    VIV_GATE_AND_NOT = VIV_GATE_A & ~VIV_GATE_B
};

typedef struct viv_gate {
    uint16_t inputs[3]; /* earlier wires; one that the table ignores is VIV_WIRE_ZERO */
    uint8_t table;
} viv_gate;

typedef struct viv_circuit {
    int gate_inputs; /* 2 or 3 */
    int gate_count;
    uint16_t output; /* a wire */
    viv_gate gates[VIV_MOST_GATES];
} viv_circuit;

/* Gives what a wire before VIV_FIRST_GATE holds for each block. */
viv_truth viv_wire_truth(int wire);
/* Runs the circuit on all 512 blocks. */
viv_truth viv_circuit_truth(const viv_circuit *circuit);
/* Gives a word's share of the gates behind some counting wires, which have a bit each in `wires`.
 */
int viv_counting_cost(uint32_t wires, int gate_inputs);
/* Gives the gates that a word costs, with its share of those behind the counting wires. */
double viv_circuit_cost(const viv_circuit *circuit);

#endif
