/* A loop's data flow: the circuit, copied for each word that one turn of the loop steps. Equal
 * nodes are merged, which is how neighbouring words come to share their sums.
 *
 * A turn steps columns 0 and 1, and so needs columns -1 to 2. What it computes from columns 1 and 2
 * alone, the next turn needs from its columns -1 and 0, so that is carried over. */
#ifndef VIV_JIT_GRAPH_H
#define VIV_JIT_GRAPH_H

#include "base/table.h"
#include "circuit/circuit.h"
#include "jit/form.h"
#include "jit/program.h"

typedef struct viv_graph_node {
    uint8_t operation; /* a viv_operation_code; a load is VIV_OP_MOVE */
    uint8_t table;
    int8_t row, column; /* of a load. Other nodes have the last column that they depend on. */
    uint16_t inputs[3]; /* earlier nodes */
    uint16_t successor; /* if this is carried, the node that it was in the turn before */
} viv_graph_node;

/* Node 0 is the word of zeros, and so no node's successor. */
typedef struct viv_graph {
    VIV_LIST(viv_graph_node) nodes; /* in the order in which they should run */
    viv_table numbers;
    bool is_incomplete; /* memory ran out */
    int rows;
    uint16_t results[VIV_LOOP_ROWS][2]; /* by row and column */
} viv_graph;

/* Gives the table of a gate that only passes on one of its inputs. */
static inline uint8_t viv_gate_column(int input) {
    return input == 0 ? VIV_GATE_A : input == 1 ? VIV_GATE_B : VIV_GATE_C;
}

/* Runs a gate on inputs of eight bits. */
static inline uint8_t viv_gate_apply(int table, const uint8_t inputs[3]) {
    int result = 0;
    for (int bit = 0; bit < 8; bit++) {
        int row =
            (inputs[0] >> bit & 1) << 2 | (inputs[1] >> bit & 1) << 1 | (inputs[2] >> bit & 1);
        result |= (table >> row & 1) << bit;
    }
    return (uint8_t)result;
}

/* The circuit's lines are the lines of cells in a word, or else the columns of words. Free the
 * graph after a failure too. */
viv_status viv_graph_build(viv_graph *graph, const viv_circuit *circuit, viv_loop_form form,
                           const viv_target *target, viv_error *error);
void viv_graph_free(viv_graph *graph);

#endif
