/* A move is a resubstitution: it takes a gate, finds the rows in which the output depends on it,
 * and makes it anew from other wires, as one gate or as two. Most moves cost nothing and gain
 * nothing, but they change the don't-cares of the other gates, until one of those is not needed. */
#include "circuit/anneal.h"

#include "circuit/support.h"

enum {
    /* A move chooses among this many supports. */
    SUPPORTS = 4,
    TWO_GATE_TRIES = 2,
    /* A support's score counts gates in these units, and breaks ties with the rest. */
    GATE_SCORE = 64
};

typedef struct annealer {
    viv_network *network;
    uint32_t given;
    uint16_t readers[VIV_NETWORK_WIRES];
    int needed_gates;
    uint32_t needed_given;

    /* The gate that is being replaced, and the gates that depend on it, in order. */
    int wire;
    int dependent_count;
    uint8_t dependents[VIV_NETWORK_WIRES];
    /* The wires that do not depend on it. */
    viv_wires divisors;
    viv_goal goal;
} annealer;

/* Counts one more reader of a wire. The first makes its gate needed, and so the gate's inputs. */
static void hold(annealer *self, int wire) {
    if (self->readers[wire]++ != 0) {
        return;
    }
    if (wire < VIV_FIRST_GATE) {
        self->needed_given |= 1U << wire;
        return;
    }
    self->needed_gates++;
    for (int input = 0; input < 3; input++) {
        hold(self, self->network->gates[wire].inputs[input]);
    }
}

static void release(annealer *self, int wire) {
    if (--self->readers[wire] != 0) {
        return;
    }
    if (wire < VIV_FIRST_GATE) {
        self->needed_given &= ~(1U << wire);
        return;
    }
    self->needed_gates--;
    for (int input = 0; input < 3; input++) {
        release(self, self->network->gates[wire].inputs[input]);
    }
}

static void hold_all(annealer *self, const viv_support *support) {
    for (int i = 0; i < support->count; i++) {
        hold(self, support->wires[i]);
    }
}

static void release_all(annealer *self, const viv_support *support) {
    for (int i = 0; i < support->count; i++) {
        release(self, support->wires[i]);
    }
}

static viv_support inputs_of(viv_gate gate) {
    return (viv_support){3, {gate.inputs[0], gate.inputs[1], gate.inputs[2]}};
}

static int cost(const annealer *self) {
    return self->needed_gates + viv_counting_cost(self->needed_given, self->network->gate_inputs);
}

/* Finds the gate's dependents, divisors and goal, by running the network with the gate inverted. */
static void open_gate(annealer *self, int place) {
    viv_network *network = self->network;
    const viv_rows *values[VIV_NETWORK_WIRES];
    self->wire = network->order[place];
    self->divisors = network->taken;
    self->divisors.words[0] &= ~viv_low_bits(VIV_FIRST_GATE) | self->given;
    for (int wire = 0; wire < VIV_FIRST_GATE; wire++) {
        values[wire] = &network->rows[wire];
    }
    for (int i = 0; i < network->gate_count; i++) {
        values[network->order[i]] = &network->rows[network->order[i]];
    }
    bool depends[VIV_NETWORK_WIRES] = {false};
    network->inverted[self->wire] = viv_rows_without(viv_all_rows(), network->rows[self->wire]);
    values[self->wire] = &network->inverted[self->wire];
    depends[self->wire] = true;
    viv_wires_remove(&self->divisors, self->wire);
    int count = 0;
    for (int i = place + 1; i < network->gate_count; i++) {
        int wire = network->order[i];
        const uint16_t *inputs = network->gates[wire].inputs;
        depends[wire] = (depends[inputs[0]] | depends[inputs[1]] | depends[inputs[2]]) != 0;
        self->dependents[count] = (uint8_t)wire;
        count += depends[wire];
    }
    self->dependent_count = count;
    for (int i = 0; i < count; i++) {
        int wire = self->dependents[i];
        viv_gate gate = network->gates[wire];
        network->inverted[wire] = viv_gate_rows(gate.table, values[gate.inputs[0]],
                                                values[gate.inputs[1]], values[gate.inputs[2]]);
        values[wire] = &network->inverted[wire];
        viv_wires_remove(&self->divisors, wire);
    }
    viv_rows cares = viv_rows_xor(*values[network->output], network->rows[network->output]);
    viv_truth_set(&cares.truth, 0, true);
    self->goal = viv_goal_of(network->rows[self->wire], cares);
    network->work += (uint64_t)(50 + 2 * network->gate_count + 12 * count);
}

/* Gives the gate its new value, which its dependents follow in the rows that change. */
static void update_rows(annealer *self, viv_gate gate) {
    viv_network *network = self->network;
    viv_rows rows = viv_network_gate_rows(network, gate);
    viv_rows changed = viv_rows_xor(rows, network->rows[self->wire]);
    if (!viv_rows_any(changed)) {
        return;
    }
    viv_network_set_rows(network, self->wire, &rows);
    for (int i = 0; i < self->dependent_count; i++) {
        int wire = self->dependents[i];
        viv_rows flips =
            viv_rows_and(changed, viv_rows_xor(network->rows[wire], network->inverted[wire]));
        if (viv_rows_any(flips)) {
            rows = viv_rows_xor(network->rows[wire], flips);
            viv_network_set_rows(network, wire, &rows);
        }
    }
}

/* Drops the gates that nothing reads, and puts the new gate and its dependents last. */
static void update_order(annealer *self) {
    viv_network *network = self->network;
    bool moves[VIV_NETWORK_WIRES] = {false};
    moves[self->wire] = true;
    for (int i = 0; i < self->dependent_count; i++) {
        moves[self->dependents[i]] = true;
    }
    int count = 0;
    for (int i = 0, end = network->gate_count; i < end; i++) {
        int wire = network->order[i];
        if (self->readers[wire] == 0) {
            viv_wires_remove(&network->taken, wire);
            continue;
        }
        network->order[count] = (uint8_t)wire;
        count += !moves[wire];
    }
    if (self->readers[self->wire] != 0) {
        network->order[count++] = (uint8_t)self->wire;
    }
    memcpy(&network->order[count], self->dependents, (size_t)self->dependent_count);
    network->gate_count = count + self->dependent_count;
    network->work += (uint64_t)(30 + 2 * count);
}

/* Moves one reader of the open gate to another wire. */
static void redirect(annealer *self, int to) {
    hold(self, to);
    release(self, self->wire);
}

/* Puts a gate in the place of the open one, whose inputs have been released. */
static void replace(annealer *self, viv_gate gate) {
    viv_network *network = self->network;
    viv_support inputs = inputs_of(gate);
    hold_all(self, &inputs);
    network->gates[self->wire] = gate;
    update_rows(self, gate);
    int copied = viv_copied_wire(gate);
    if (copied != VIV_NO_WIRE) {
        for (int i = 0; i < self->dependent_count; i++) {
            uint16_t *read = network->gates[self->dependents[i]].inputs;
            for (int input = 0; input < 3; input++) {
                if (read[input] == self->wire) {
                    read[input] = (uint16_t)copied;
                    redirect(self, copied);
                }
            }
        }
        if (network->output == self->wire) {
            network->output = copied;
            redirect(self, copied);
        }
    }
    update_order(self);
}

static bool happens(viv_network *network, int percent) {
    return viv_network_draw(network, 100) < percent;
}

static int random_input(viv_network *network, int wire) {
    const uint16_t *inputs = network->gates[wire].inputs;
    return inputs[viv_network_draw(network, inputs[2] == VIV_WIRE_ZERO ? 2 : 3)];
}

/* Gives an input of the open gate, or an input of that, mostly where it has no other reader. */
static int nearby_wire(annealer *self) {
    viv_network *network = self->network;
    int wire = random_input(network, self->wire);
    bool deeper = wire >= VIV_FIRST_GATE && happens(network, self->readers[wire] == 0 ? 80 : 30);
    return deeper ? random_input(network, wire) : wire;
}

static int random_divisor(annealer *self) {
    int wire = viv_network_draw(self->network, VIV_FIRST_GATE + self->network->gate_count);
    return viv_wires_have(&self->divisors, wire) ? wire : nearby_wire(self);
}

static bool same_wires(const viv_support *support, viv_gate gate) {
    bool same = true;
    for (int i = 0; i < support->count; i++) {
        int wire = support->wires[i];
        same &= wire == gate.inputs[0] || wire == gate.inputs[1] || wire == gate.inputs[2];
    }
    return same;
}

/* Finds the support that leaves the network cheapest, if that is at most `limit`. A gate for the
 * support is counted unless it would be a copy. The open gate's own inputs lose every tie. */
static bool best_support(annealer *self, const viv_goal *goal, int limit, viv_support *best) {
    viv_network *network = self->network;
    viv_support start = {0};
    /* A search through all triples takes long, so most keep one wire fixed. */
    if (network->gate_inputs == 3 && happens(network, 70)) {
        start = (viv_support){1, {nearby_wire(self)}};
    }
    viv_support found[SUPPORTS];
    int count = viv_find_supports(network, goal, &self->divisors, start, network->gate_inputs,
                                  found, SUPPORTS);
    int least = GATE_SCORE * (limit + 1);
    for (int i = 0; i < count; i++) {
        hold_all(self, &found[i]);
        int score = GATE_SCORE * (cost(self) + (found[i].count > 1));
        release_all(self, &found[i]);
        score += same_wires(&found[i], network->gates[self->wire])
                     ? GATE_SCORE - 1
                     : viv_network_draw(network, GATE_SCORE - 1);
        if (score < least) {
            least = score;
            *best = found[i];
        }
    }
    network->work += 30 * (uint64_t)count;
    return least < GATE_SCORE * (limit + 1);
}

static bool try_one_gate(annealer *self, int limit) {
    viv_support support;
    /* The open gate is still counted, and the new one takes its place. */
    if (!best_support(self, &self->goal, limit + 1, &support)) {
        return false;
    }
    replace(self, viv_gate_for(self->network, &self->goal, support));
    return true;
}

/* Chooses all but one input of the new gate, and looks for an inner gate to be the last. */
static bool try_two_gates(annealer *self, int limit) {
    viv_network *network = self->network;
    viv_support outer = {network->gate_inputs - 1};
    for (int i = 0; i < outer.count; i++) {
        outer.wires[i] = happens(network, 70) ? nearby_wire(self) : random_divisor(self);
    }
    hold_all(self, &outer);
    viv_support inner;
    viv_goal rest;
    bool found = cost(self) < limit;
    if (found) {
        rest = viv_remaining_goal(network, &self->goal, outer,
                                  (unsigned)viv_network_draw(network, 16));
        network->work += 50;
        found = best_support(self, &rest, limit, &inner);
    }
    release_all(self, &outer);
    if (!found) {
        return false;
    }
    viv_gate gate = viv_gate_for(network, &rest, inner);
    int wire = viv_copied_wire(gate);
    wire = wire != VIV_NO_WIRE ? wire : viv_network_add(network, gate);
    if (wire == VIV_NO_WIRE) {
        return false;
    }
    outer.wires[outer.count++] = wire;
    replace(self, viv_gate_for(network, &self->goal, outer));
    return true;
}

/* Makes one random move that leaves the cost at most `limit`, if it finds one. */
static void move(annealer *self, int limit) {
    viv_network *network = self->network;
    open_gate(self, viv_network_draw(network, network->gate_count));
    viv_support inputs = inputs_of(network->gates[self->wire]);
    release_all(self, &inputs);
    for (int tries = 0; tries < TWO_GATE_TRIES; tries++) {
        if (try_two_gates(self, limit)) {
            return;
        }
    }
    if (!try_one_gate(self, limit)) {
        hold_all(self, &inputs);
    }
}

void viv_anneal(viv_network *network, viv_circuit *circuit, uint32_t given, uint64_t work) {
    uint64_t end = network->work + work;
    if (!viv_network_load(network, circuit)) {
        return;
    }
    annealer self = {.network = network, .given = given};
    hold(&self, network->output);
    int least = cost(&self);
    /* So many moves in a thousand may add a gate, at first. A three-input gate is far easier to
     * add, and harder to get rid of. */
    uint64_t heat = network->gate_inputs == 2 ? 500 : 20;
    while (network->work < end && network->gate_count > 0) {
        int now = cost(&self);
        bool uphill =
            (uint64_t)viv_network_draw(network, 1000) * work < heat * (end - network->work);
        move(&self, now + uphill);
        if (cost(&self) < least || (cost(&self) == least && now > least)) {
            least = cost(&self);
            viv_network_store(network, circuit);
            network->work += 10 * (uint64_t)network->gate_count;
        }
    }
}
