#include "jit/graph.h"

#include "base/error.h"
#include "base/number.h"

enum {
    ZERO = 0,
    PARITY = VIV_GATE_A ^ VIV_GATE_B ^ VIV_GATE_C,
    MAJORITY = (VIV_GATE_A & VIV_GATE_B) | (VIV_GATE_C & (VIV_GATE_A | VIV_GATE_B)),
    SELECT = (VIV_GATE_A & VIV_GATE_B) | (~VIV_GATE_A & VIV_GATE_C)
};

static uint16_t add_node(viv_graph *graph, viv_graph_node node) {
    uint64_t key[2] = {node.operation | (uint64_t)node.table << 8 |
                           (uint64_t)(uint8_t)node.row << 16 | (uint64_t)(uint8_t)node.column << 24,
                       node.inputs[0] | (uint64_t)node.inputs[1] << 16 |
                           (uint64_t)node.inputs[2] << 32};
    uint16_t number = (uint16_t)graph->nodes.count;
    if (!viv_table_find(&graph->numbers, key, 2, &number, sizeof number) &&
        (VIV_APPEND(&graph->nodes, node, NULL) != VIV_OK ||
         viv_table_add(&graph->numbers, key, 2, &number, NULL) != VIV_OK)) {
        graph->is_incomplete = true;
        return ZERO;
    }
    return number;
}

static uint16_t load(viv_graph *graph, int row, int column) {
    return add_node(graph, (viv_graph_node){VIV_OP_MOVE, 0, (int8_t)row, (int8_t)column});
}

static uint16_t operate(viv_graph *graph, int operation, int table, const uint16_t inputs[3]) {
    viv_graph_node node = {(uint8_t)operation, (uint8_t)table, 0, INT8_MIN};
    for (int i = 0; i < viv_input_count(operation); i++) {
        node.inputs[i] = inputs[i];
        node.column = (int8_t)viv_max(node.column, graph->nodes.at[inputs[i]].column);
    }
    return add_node(graph, node);
}

static uint16_t shift(viv_graph *graph, int operation, uint16_t word) {
    return operate(graph, operation, 0, (uint16_t[3]){word});
}

/* Gives a gate's table for other inputs. One that is not among those is taken to be zero. */
static int table_for(int table, const uint16_t inputs[3], const uint16_t others[3]) {
    uint8_t columns[3] = {0};
    for (int i = 0; i < 9; i++) {
        if (inputs[i / 3] == others[i % 3] && inputs[i / 3] != ZERO) {
            columns[i / 3] = viv_gate_column(i % 3);
        }
    }
    return viv_gate_apply(table, columns);
}

/* Lists the different nodes that a gate depends on, in rising order, and returns how many. */
static int list_support(int table, const uint16_t inputs[3], uint16_t support[3]) {
    int count = 0;
    int whole = table_for(table, inputs, inputs);
    for (uint16_t last = ZERO;;) {
        uint16_t next = UINT16_MAX;
        uint16_t without[3];
        for (int i = 0; i < 3; i++) {
            next = inputs[i] > last && inputs[i] < next ? inputs[i] : next;
        }
        if (next == UINT16_MAX) {
            return count;
        }
        for (int i = 0; i < 3; i++) {
            without[i] = inputs[i] == next ? ZERO : inputs[i];
        }
        if (table_for(table, inputs, without) != whole) {
            support[count++] = next;
        }
        last = next;
    }
}

/* Equal gates get the same node, however their inputs are ordered. */
static uint16_t gate(viv_graph *graph, int table, uint16_t a, uint16_t b, uint16_t c) {
    const uint16_t inputs[3] = {a, b, c};
    uint16_t support[3] = {ZERO, ZERO, ZERO};
    int count = list_support(table, inputs, support);
    table = table_for(table, inputs, support);
    if (count < 2) {
        return support[0];
    }
    switch (table) {
    case VIV_GATE_AND:
        return operate(graph, VIV_OP_AND, 0, support);
    case VIV_GATE_OR:
        return operate(graph, VIV_OP_OR, 0, support);
    case VIV_GATE_XOR:
        return operate(graph, VIV_OP_XOR, 0, support);
    case VIV_GATE_AND_NOT:
        return operate(graph, VIV_OP_NOT_AND, 0, (uint16_t[3]){support[1], support[0]});
    default:
        return count == 2 ? operate(graph, VIV_OP_NOT_AND, 0, support)
                          : operate(graph, VIV_OP_GATE3, table, support);
    }
}

/* One copy of the circuit steps the word at this row and column. */
typedef struct copy {
    viv_graph *graph;
    const viv_target *target;
    viv_loop_form form;
    int row, column;
    uint16_t gates[VIV_MOST_GATES];
} copy;

/* Here the three places of a line are in the order of the rows of words. */
static uint16_t cell_of(const copy *self, int line, int place) {
    if (self->form != VIV_SHIFTED_WORDS) {
        return load(self->graph, self->row + place, self->column + line - 1);
    }
    uint16_t word = load(self->graph, 0, self->column + line - 1);
    return place == 1 ? word
                      : shift(self->graph, place ? VIV_OP_SHIFT_RIGHT : VIV_OP_SHIFT_LEFT, word);
}

/* Gives the low or the high bit of the sum of three words. The next copy adds two of the same
 * words, which are the first two if `is_second`, and else the last two. */
static uint16_t add_three(const copy *self, const uint16_t words[3], bool is_second, bool high) {
    viv_graph *graph = self->graph;
    uint16_t outer = words[is_second ? 2 : 0];
    uint16_t a = words[is_second ? 0 : 1];
    uint16_t b = words[is_second ? 1 : 2];
    bool has_gate3 = self->target->gate_inputs == 3;
    if (has_gate3 && (!self->target->splits_xor || self->form == VIV_SHIFTED_WORDS)) {
        return gate(graph, high ? MAJORITY : PARITY, outer, a, b);
    }
    uint16_t differ = gate(graph, VIV_GATE_XOR, a, b, ZERO);
    if (!high) {
        return gate(graph, VIV_GATE_XOR, differ, outer, ZERO);
    }
    if (has_gate3) {
        return gate(graph, SELECT, differ, outer, a);
    }
    uint16_t both = gate(graph, VIV_GATE_AND, a, b, ZERO);
    return gate(graph, VIV_GATE_OR, both, gate(graph, VIV_GATE_AND, differ, outer, ZERO), ZERO);
}

static uint16_t line_sum(const copy *self, int line, bool high) {
    uint16_t cells[3];
    for (int place = 0; place < 3; place++) {
        cells[place] = cell_of(self, line, place);
    }
    return add_three(self, cells, self->row % 2 == 1, high);
}

static uint16_t node_of_wire(const copy *self, int wire) {
    if (wire >= VIV_WIRE_ZERO) {
        return wire == VIV_WIRE_ZERO ? ZERO : self->gates[wire - VIV_FIRST_GATE];
    }
    if (wire < VIV_WIRE_LINE_ONES) {
        return cell_of(self, wire / 3, self->form == VIV_ROWS_UPWARDS ? 2 - wire % 3 : wire % 3);
    }
    if (wire < VIV_WIRE_ONES) {
        return line_sum(self, (wire - VIV_WIRE_LINE_ONES) % 3, wire >= VIV_WIRE_LINE_TWOS);
    }
    uint16_t sums[3];
    for (int line = 0; line < 3; line++) {
        sums[line] = line_sum(self, line, wire >= VIV_WIRE_TWOS);
    }
    return add_three(self, sums, self->column == 1,
                     wire == VIV_WIRE_CARRY || wire == VIV_WIRE_FOURS);
}

static void copy_gate(copy *self, const viv_circuit *circuit, int index) {
    uint16_t inputs[3];
    for (int i = 0; i < 3; i++) {
        inputs[i] = node_of_wire(self, circuit->gates[index].inputs[i]);
    }
    self->gates[index] =
        gate(self->graph, circuit->gates[index].table, inputs[0], inputs[1], inputs[2]);
}

/* Gives the node that does the same two columns further on, from the table of those before it. */
static uint16_t moved_on(viv_graph *graph, viv_graph_node node) {
    uint16_t inputs[3];
    for (int i = 0; i < 3; i++) {
        inputs[i] = graph->nodes.at[node.inputs[i]].successor;
    }
    static const uint8_t tables[] = {[VIV_OP_AND] = VIV_GATE_AND,
                                     [VIV_OP_OR] = VIV_GATE_OR,
                                     [VIV_OP_XOR] = VIV_GATE_XOR,
                                     [VIV_OP_NOT_AND] = (uint8_t)~VIV_GATE_A & VIV_GATE_B,
                                     [VIV_OP_GATE3] = 0};
    return node.operation == VIV_OP_MOVE ? load(graph, node.row, node.column + 2)
           : node.operation < VIV_OP_AND
               ? shift(graph, node.operation, inputs[0])
               : gate(graph, tables[node.operation] | node.table, inputs[0], inputs[1], inputs[2]);
}

/* A node is carried if the turn before has computed it anyway, or has overwritten its word. */
static void choose_carried(viv_graph *graph) {
    const size_t count = graph->nodes.count;
    for (size_t i = 1; i < count; i++) {
        if (graph->nodes.at[i].column <= 0) {
            uint16_t successor = moved_on(graph, graph->nodes.at[i]);
            graph->nodes.at[i].successor = successor;
        }
    }
    for (viv_graph_node *node = graph->nodes.at + 1; node < graph->nodes.at + count; node++) {
        bool is_carried = node->operation == VIV_OP_MOVE
                              ? node->column < 0 && node->row < graph->rows
                              : node->successor < count;
        node->successor = is_carried ? node->successor : ZERO;
    }
}

viv_status viv_graph_build(viv_graph *graph, const viv_circuit *circuit, viv_loop_form form,
                           const viv_target *target, viv_error *error) {
    *graph = (viv_graph){.numbers = viv_table_of(2, sizeof(uint16_t), NULL),
                         .rows = form == VIV_SHIFTED_WORDS ? 1 : VIV_LOOP_ROWS};
    VIV_TRY(VIV_APPEND(&graph->nodes, ((viv_graph_node){VIV_OP_ZERO}), error));
    for (int i = 0; i < 2 * graph->rows; i++) {
        copy word = {graph, target, form, i / 2, i % 2};
        for (int index = 0; index < circuit->gate_count; index++) {
            copy_gate(&word, circuit, index);
        }
        graph->results[word.row][word.column] = node_of_wire(&word, circuit->output);
    }
    choose_carried(graph);
    return graph->is_incomplete ? VIV_FAIL_MEMORY(error) : VIV_OK;
}

void viv_graph_free(viv_graph *graph) {
    VIV_FREE_LIST(&graph->nodes);
    viv_table_free(&graph->numbers);
}
