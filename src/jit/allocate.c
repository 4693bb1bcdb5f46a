/* The code is straight, so every later use of a value is known. When registers run out, the value
 * that is needed last gives up its own (Belady's rule). */
#include "jit/allocate.h"

#include "base/error.h"

#include <stdlib.h>

enum {
    NONE = -1,
    NEVER = INT32_MAX,
    SLOTS = VIV_SCRATCH_WORDS / 2
};

/* A value is the result of a node. */
typedef struct value {
    viv_operand home; /* a copy in memory, or VIV_IN_REGISTER if there is none */
    int reg;
    int wanted_reg; /* where the next turn expects it */
    int next_use;   /* an item of the schedule */
} value;

typedef struct allocator {
    viv_program *program;
    const viv_graph *graph;
    const viv_target *target;
    value *values;
    int (*later_uses)[3]; /* by item and input */
    int now;
    int holders[VIV_MOST_REGISTERS]; /* nodes */
    uint64_t locked;                 /* the registers that the present item reads */
    uint64_t filled;                 /* those that are ready for the next turn */
    bool slot_is_taken[SLOTS];
    int first_spill_slot;
    viv_status status;
} allocator;

static viv_operand in_register(int reg) {
    return (viv_operand){VIV_IN_REGISTER, (int16_t)reg};
}

static void emit(allocator *self, viv_instruction instruction) {
    if (VIV_APPEND(&self->program->instructions, instruction, NULL) != VIV_OK) {
        self->status = VIV_ERR_MEMORY;
    }
}

static void move(allocator *self, viv_operand to, viv_operand from) {
    emit(self, (viv_instruction){VIV_OP_MOVE, 0, to, {from}});
}

static viv_operand operand_of(const value *of) {
    return of->reg != NONE ? in_register(of->reg) : of->home;
}

static void spill(allocator *self, value *evicted) {
    int slot = self->first_spill_slot;
    while (slot < SLOTS && self->slot_is_taken[slot]) {
        slot++;
    }
    if (slot >= SLOTS) {
        self->status = VIV_ERR_LIMIT;
        slot = 0;
    }
    self->slot_is_taken[slot] = true;
    evicted->home = (viv_operand){VIV_IN_NEW_HALF, (int16_t)(2 * slot)};
    move(self, evicted->home, in_register(evicted->reg));
}

static bool is_free(const allocator *self, int reg) {
    return reg != NONE && self->holders[reg] == NONE && (self->locked >> reg & 1) == 0;
}

/* The lowest registers carry values, so they are taken last. */
static int find_free_register(const allocator *self) {
    for (int reg = self->target->registers - 1; reg >= 0; reg--) {
        if (is_free(self, reg)) {
            return reg;
        }
    }
    return NONE;
}

/* A value that is in memory already needs no store, so it goes sooner. */
static int take_register(allocator *self) {
    const int unused = find_free_register(self);
    if (unused != NONE) {
        return unused;
    }
    int best = 0;
    int farthest = NONE;
    for (int reg = 0; reg < self->target->registers; reg++) {
        if ((self->locked >> reg & 1) == 0) {
            const value *held = &self->values[self->holders[reg]];
            int wait = (held->next_use - self->now) * (held->home.base != VIV_IN_REGISTER ? 4 : 1);
            best = wait > farthest ? reg : best;
            farthest = wait > farthest ? wait : farthest;
        }
    }
    value *evicted = &self->values[self->holders[best]];
    if (evicted->home.base == VIV_IN_REGISTER) {
        spill(self, evicted);
    }
    evicted->reg = self->holders[best] = NONE;
    return best;
}

static int take_register_for(allocator *self, int node) {
    int wanted = self->values[node].wanted_reg;
    return is_free(self, wanted) ? wanted : take_register(self);
}

static void hold(allocator *self, int node, int reg) {
    self->values[node].reg = reg;
    self->holders[reg] = node;
}

static void load_and_lock(allocator *self, int node) {
    value *loaded = &self->values[node];
    int reg = loaded->reg;
    if (reg == NONE) {
        reg = take_register_for(self, node);
        hold(self, node, reg);
        move(self, in_register(reg), loaded->home);
    }
    self->locked |= UINT64_C(1) << reg;
}

static void free_slot(allocator *self, viv_operand home) {
    if (home.base == VIV_IN_NEW_HALF && home.index / 2 < SLOTS) {
        self->slot_is_taken[home.index / 2] = false;
    }
}

/* Frees the value's register if it is never used again. Its slot stays until the item is done. */
static void release_if_dead(allocator *self, int node) {
    value *used = &self->values[node];
    if (used->next_use == NEVER && used->reg != NONE) {
        self->locked &= ~(UINT64_C(1) << used->reg);
        used->reg = self->holders[used->reg] = NONE;
    }
}

/* A rule that only moves cells makes one word the result for another, and so may still need a word
 * that is about to be overwritten. */
static void release_place(allocator *self, viv_operand place) {
    for (int node = 0; node < (int)self->graph->nodes.count; node++) {
        value *old = &self->values[node];
        if (old->home.base == place.base && old->home.index == place.index &&
            old->next_use != NEVER) {
            load_and_lock(self, node);
            old->home = in_register(0);
        }
    }
}

static void store(allocator *self, viv_schedule_item item) {
    value *stored = &self->values[item.node];
    load_and_lock(self, item.node);
    if (item.place.base >= VIV_IN_ROW) {
        release_place(self, item.place);
    }
    move(self, item.place, in_register(stored->reg));
    stored->next_use = self->later_uses[self->now][0];
    if (stored->home.base == VIV_IN_REGISTER) {
        stored->home = item.place;
    }
    release_if_dead(self, item.node);
}

static void carry_in_register(allocator *self, viv_schedule_item item) {
    value *carried = &self->values[item.node];
    const int reg = item.place.index;
    const int other = self->holders[reg];
    self->locked |= UINT64_C(1) << reg;
    if (other != item.node && other != NONE) {
        hold(self, other, take_register_for(self, other));
        move(self, operand_of(&self->values[other]), item.place);
    }
    if (other != item.node) {
        move(self, item.place, operand_of(carried));
    }
    carried->next_use = NEVER;
    release_if_dead(self, item.node);
    self->holders[reg] = NONE;
    self->filled |= UINT64_C(1) << reg;
}

static void swap_inputs(viv_graph_node *node, int i, int j) {
    uint8_t columns[3] = {VIV_GATE_A, VIV_GATE_B, VIV_GATE_C};
    columns[i] = viv_gate_column(j);
    columns[j] = viv_gate_column(i);
    node->table = viv_gate_apply(node->table, columns);
    uint16_t input = node->inputs[i];
    node->inputs[i] = node->inputs[j];
    node->inputs[j] = input;
}

/* The last input should be one that is only in memory, and the first one that may be overwritten.
 */
static void order_inputs(const allocator *self, viv_graph_node *node, int count) {
    int ranks[3];
    for (int i = 0; i < count; i++) {
        const value *input = &self->values[node->inputs[i]];
        bool dies = input->next_use == NEVER;
        ranks[i] = input->reg != NONE ? !dies : 2 + dies;
    }
    for (int pass = 0; pass < 3 && node->operation != VIV_OP_NOT_AND; pass++) {
        int i = pass % 2;
        if (i + 1 < count && ranks[i] > ranks[i + 1]) {
            int rank = ranks[i];
            ranks[i] = ranks[i + 1];
            ranks[i + 1] = rank;
            swap_inputs(node, i, i + 1);
        }
    }
}

static bool stays_in_memory(const allocator *self, const value *last_input) {
    return self->target->reads_memory && last_input->reg == NONE &&
           (last_input->next_use == NEVER || find_free_register(self) == NONE);
}

static void compute(allocator *self, uint16_t number) {
    viv_graph_node node = self->graph->nodes.at[number];
    const int count = viv_input_count(node.operation);
    const bool overwrites =
        count > 0 && (self->target->overwrites || node.operation == VIV_OP_GATE3);
    for (int i = 0; i < count; i++) {
        value *input = &self->values[node.inputs[i]];
        input->next_use = self->later_uses[self->now][i];
        self->locked |= input->reg != NONE ? UINT64_C(1) << input->reg : 0;
    }
    order_inputs(self, &node, count);
    viv_instruction instruction = {node.operation, node.table};
    for (int i = 0; i < count; i++) {
        const value *input = &self->values[node.inputs[i]];
        if (!(i == 0 ? overwrites : i == count - 1 && stays_in_memory(self, input))) {
            load_and_lock(self, node.inputs[i]);
        }
        instruction.from[i] = operand_of(input);
    }
    for (int i = 0; i < (overwrites ? 1 : count); i++) {
        release_if_dead(self, node.inputs[i]);
    }
    viv_operand first = instruction.from[0];
    bool reuses_first =
        count > 0 && first.base == VIV_IN_REGISTER && self->holders[first.index] == NONE;
    reuses_first &= overwrites || !is_free(self, self->values[number].wanted_reg);
    instruction.to = reuses_first ? first : in_register(take_register_for(self, number));
    if (overwrites && !reuses_first) {
        move(self, instruction.to, first);
        instruction.from[0] = instruction.to;
    }
    emit(self, instruction);
    for (int i = 0; i < count; i++) {
        release_if_dead(self, node.inputs[i]);
        if (self->values[node.inputs[i]].next_use == NEVER) {
            free_slot(self, self->values[node.inputs[i]].home);
        }
    }
    hold(self, number, instruction.to.index);
}

/* Leaves each value with its first use. */
static void find_uses(allocator *self, const viv_schedule *schedule) {
    for (size_t node = 0; node < self->graph->nodes.count; node++) {
        viv_schedule_source source = schedule->sources.at[node];
        self->values[node] =
            (value){source.is_given ? source.place : in_register(0), NONE, NONE, NEVER};
        if (source.is_given && source.place.base == VIV_IN_REGISTER) {
            hold(self, (int)node, source.place.index);
        }
    }
    for (int now = (int)schedule->items.count - 1; now >= 0; now--) {
        const viv_schedule_item *item = &schedule->items.at[now];
        const viv_graph_node *node = &self->graph->nodes.at[item->node];
        const bool stores = item->stores;
        if (stores && item->place.base == VIV_IN_REGISTER) {
            self->values[item->node].wanted_reg = item->place.index;
        }
        for (int i = 0; i < (stores ? 1 : viv_input_count(node->operation)); i++) {
            value *used = &self->values[stores ? item->node : node->inputs[i]];
            self->later_uses[now][i] = used->next_use;
            used->next_use = now;
        }
    }
}

viv_status viv_allocate_registers(viv_program *program, const viv_graph *graph,
                                  const viv_schedule *schedule, const viv_target *target,
                                  viv_error *error) {
    allocator self = {program,
                      graph,
                      target,
                      calloc(graph->nodes.count, sizeof *self.values),
                      calloc(schedule->items.count + 1, sizeof *self.later_uses),
                      .first_spill_slot = schedule->carried_slots};
    memset(self.holders, NONE, sizeof self.holders);
    if (self.values == NULL || self.later_uses == NULL) {
        self.status = VIV_ERR_MEMORY;
    } else if (schedule->carried_slots > SLOTS) {
        self.status = VIV_ERR_LIMIT;
    } else {
        find_uses(&self, schedule);
    }
    for (; self.now < (int)schedule->items.count && self.status == VIV_OK; self.now++) {
        viv_schedule_item item = schedule->items.at[self.now];
        self.locked = self.filled;
        if (!item.stores) {
            compute(&self, item.node);
        } else if (item.place.base == VIV_IN_REGISTER) {
            carry_in_register(&self, item);
        } else {
            store(&self, item);
        }
    }
    free(self.values);
    free(self.later_uses);
    return self.status == VIV_ERR_LIMIT
               ? VIV_FAIL(error, VIV_ERR_LIMIT, "the rule's circuit is too large to compile")
           : self.status == VIV_OK ? VIV_OK
                                   : VIV_FAIL_MEMORY(error);
}
