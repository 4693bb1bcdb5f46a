#include "jit/schedule.h"

#include "base/error.h"
#include "base/number.h"

#include <stdlib.h>

typedef struct store {
    viv_schedule_item item;
    size_t after; /* the node after which it may happen */
} store;

typedef struct scheduler {
    const viv_graph *graph;
    uint16_t *last_readers; /* by node; 0 if it is not needed */
    VIV_LIST(store) stores;
    int registers;
} scheduler;

static void need(scheduler *self, uint16_t node, uint16_t reader, bool carries) {
    const viv_graph_node *needed = &self->graph->nodes.at[node];
    bool is_new = self->last_readers[node] == 0;
    self->last_readers[node] = (uint16_t)viv_max(self->last_readers[node], viv_max(reader, 1));
    if (is_new && needed->operation != VIV_OP_MOVE && !(carries && needed->successor != 0)) {
        for (int i = 0; i < viv_input_count(needed->operation); i++) {
            need(self, needed->inputs[i], node, carries);
        }
    }
}

static viv_status add_store(scheduler *self, uint16_t node, viv_operand place, size_t after,
                            viv_error *error) {
    after = place.base == VIV_IN_REGISTER ? self->graph->nodes.count : after;
    return VIV_APPEND(&self->stores, ((store){{node, true, place}, after}), error);
}

static viv_status list_sources(viv_schedule *schedule, const viv_graph *graph, viv_error *error) {
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const viv_graph_node *node = &graph->nodes.at[i];
        viv_schedule_source source = {node->operation == VIV_OP_MOVE,
                                      {(uint8_t)(VIV_IN_ROW + node->row), node->column}};
        VIV_TRY(VIV_APPEND(&schedule->sources, source, error));
    }
    return VIV_OK;
}

static viv_status list_items(const scheduler *self, viv_schedule *schedule, viv_error *error) {
    const size_t count = self->graph->nodes.count;
    for (size_t node = 0; node <= count; node++) {
        if (node < count && self->last_readers[node] != 0 && !schedule->sources.at[node].is_given) {
            VIV_TRY(VIV_APPEND(&schedule->items, ((viv_schedule_item){(uint16_t)node}), error));
        }
        for (size_t i = 0; i < self->stores.count; i++) {
            if (self->stores.at[i].after == node) {
                VIV_TRY(VIV_APPEND(&schedule->items, self->stores.at[i].item, error));
            }
        }
    }
    return VIV_OK;
}

/* A result waits for the last gate that reads the word which it overwrites. */
static size_t earliest_store(const scheduler *self, int row, int column) {
    const viv_graph *graph = self->graph;
    size_t after = graph->results[row][column];
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const viv_graph_node *node = &graph->nodes.at[i];
        if (node->operation == VIV_OP_MOVE && node->row == row && node->column == column) {
            after = (size_t)viv_max((int64_t)after, self->last_readers[i]);
        }
    }
    return after;
}

/* Gives where to put a value that the next turn finds at `source`. */
static viv_operand place_for_next_turn(viv_operand source) {
    return source.base == VIV_IN_OLD_HALF ? (viv_operand){VIV_IN_NEW_HALF, source.index} : source;
}

static viv_status schedule_body(scheduler *self, viv_schedule *body, viv_error *error) {
    const viv_graph *graph = self->graph;
    VIV_TRY(list_sources(body, graph, error));
    for (int i = 0; i < 2 * graph->rows; i++) {
        need(self, graph->results[i / 2][i % 2], graph->results[i / 2][i % 2], true);
    }
    int taken = 0;
    for (size_t node = 0; node < graph->nodes.count; node++) {
        uint16_t successor = graph->nodes.at[node].successor;
        if (successor != 0 && self->last_readers[node] != 0) {
            viv_operand source =
                taken < self->registers
                    ? (viv_operand){VIV_IN_REGISTER, (int16_t)taken++}
                    : (viv_operand){VIV_IN_OLD_HALF, (int16_t)(2 * body->carried_slots++)};
            body->sources.at[node] = (viv_schedule_source){true, source};
            need(self, successor, successor, true);
            VIV_TRY(add_store(self, successor, place_for_next_turn(source), successor, error));
        }
    }
    for (int i = 0; i < 2 * graph->rows; i++) {
        viv_operand place = {(uint8_t)(VIV_IN_ROW + i / 2), (int16_t)(i % 2)};
        VIV_TRY(add_store(self, graph->results[i / 2][i % 2], place,
                          earliest_store(self, i / 2, i % 2), error));
    }
    return list_items(self, body, error);
}

static viv_status schedule_prologue(scheduler *self, viv_schedule *prologue,
                                    const viv_schedule *body, viv_error *error) {
    memset(self->last_readers, 0, self->graph->nodes.count * sizeof *self->last_readers);
    self->stores.count = 0;
    prologue->carried_slots = body->carried_slots;
    VIV_TRY(list_sources(prologue, self->graph, error));
    for (uint16_t node = 0; node < self->graph->nodes.count; node++) {
        viv_schedule_source source = body->sources.at[node];
        if (source.is_given && source.place.base < VIV_IN_ROW) {
            need(self, node, node, false);
            VIV_TRY(add_store(self, node, place_for_next_turn(source.place), node, error));
        }
    }
    return list_items(self, prologue, error);
}

viv_status viv_schedule_loop(viv_schedule *prologue, viv_schedule *body, const viv_graph *graph,
                             int registers, viv_error *error) {
    scheduler self = {graph, calloc(graph->nodes.count, sizeof *self.last_readers),
                      .registers = registers};
    viv_status status =
        self.last_readers != NULL ? schedule_body(&self, body, error) : VIV_FAIL_MEMORY(error);
    if (status == VIV_OK) {
        status = schedule_prologue(&self, prologue, body, error);
    }
    free(self.last_readers);
    VIV_FREE_LIST(&self.stores);
    return status;
}

void viv_schedule_free(viv_schedule *schedule) {
    VIV_FREE_LIST(&schedule->items);
    VIV_FREE_LIST(&schedule->sources);
}
