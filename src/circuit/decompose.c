#include "circuit/decompose.h"

#include "circuit/support.h"

#include <math.h>

enum {
    /* This bounds the stack. */
    MOST_DEPTH = 32
};

typedef struct builder {
    viv_network *network;
    viv_basis basis;
} builder;

static int add_gate(builder *self, const viv_goal *goal, viv_support support) {
    for (int i = 0; i < support.count; i++) {
        if (support.wires[i] == VIV_NO_WIRE) {
            return VIV_NO_WIRE;
        }
    }
    viv_gate gate = viv_gate_for(self->network, goal, support);
    if (viv_copied_wire(gate) != VIV_NO_WIRE) {
        return viv_copied_wire(gate);
    }
    int wire = viv_network_add(self->network, gate);
    if (wire != VIV_NO_WIRE) {
        viv_wires_add(&self->basis.divisors, wire);
        if (self->basis.splits_on_gates) {
            viv_wires_add(&self->basis.splitters, wire);
        }
    }
    return wire;
}

/* Estimates how hard a goal is that has so many rows on and off. */
static float impurity(int on, int off) {
    return sqrtf((float)(on * off));
}

static float goal_impurity(const builder *self, const viv_goal *goal) {
    viv_goal counted = viv_goal_within(goal, self->basis.counted);
    return impurity(viv_rows_count(counted.on), viv_rows_count(counted.off));
}

/* Chooses the wire that best separates on from off, and gives the rows of its easier side. */
static int choose_splitter(viv_network *network, const viv_goal *goal, const viv_wires *splitters,
                           viv_rows *easier) {
    int on = viv_rows_count(goal->on);
    int off = viv_rows_count(goal->off);
    int best = VIV_NO_WIRE;
    float least = INFINITY;
    for (int wire = 0; wire < VIV_FIRST_GATE + network->gate_count; wire++) {
        if (!viv_wires_have(splitters, wire)) {
            continue;
        }
        viv_rows rows = network->rows[wire];
        int high_on = viv_rows_count(viv_rows_and(goal->on, rows));
        int high_off = viv_rows_count(viv_rows_and(goal->off, rows));
        float high = impurity(high_on, high_off);
        float low = impurity(on - high_on, off - high_off);
        /* The noise makes each diagram different. */
        float score = (high + low) * (float)(1000 + viv_network_draw(network, 200));
        network->work += 25;
        if (high_on + high_off > 0 && high_on + high_off < on + off && score < least) {
            least = score;
            best = wire;
            *easier = high < low ? rows : viv_rows_without(viv_all_rows(), rows);
        }
    }
    return best;
}

static int build(builder *self, const viv_goal *goal, int depth);

/* `side` meets the goal on one side of the splitter. This corrects it on the other. */
static int correct(builder *self, const viv_goal *goal, int splitter, int side, int depth) {
    viv_network *network = self->network;
    if (network->gate_inputs == 3) {
        viv_support both = {2, {splitter, side}};
        viv_goal chosen = viv_remaining_goal(network, goal, both, 0);
        /* The gate either chooses between `side` and the rest, or takes the rest as changes to it.
         */
        viv_goal xored = viv_remaining_goal(network, goal, both, 0xa);
        int rest = build(
            self, goal_impurity(self, &xored) < goal_impurity(self, &chosen) ? &xored : &chosen,
            depth);
        return add_gate(self, goal, (viv_support){3, {splitter, side, rest}});
    }
    viv_goal change = viv_remaining_goal(network, goal, (viv_support){1, {side}}, 0x2);
    viv_goal inner = viv_remaining_goal(network, &change, (viv_support){1, {splitter}}, 0);
    int masked = add_gate(self, &change, (viv_support){2, {splitter, build(self, &inner, depth)}});
    return add_gate(self, goal, (viv_support){2, {side, masked}});
}

/* Gives a wire that meets the goal or its complement, or VIV_NO_WIRE. */
static int build(builder *self, const viv_goal *goal, int depth) {
    viv_network *network = self->network;
    for (int size = 1; size <= network->gate_inputs; size++) {
        viv_support support = {0};
        if (viv_find_supports(network, goal, &self->basis.divisors, support, size, &support, 1) >
            0) {
            return add_gate(self, goal, support);
        }
    }
    viv_rows easier;
    viv_goal counted = viv_goal_within(goal, self->basis.counted);
    int splitter = choose_splitter(network, viv_goal_varies(&counted) ? &counted : goal,
                                   &self->basis.splitters, &easier);
    if (splitter == VIV_NO_WIRE || depth == MOST_DEPTH) {
        return VIV_NO_WIRE;
    }
    viv_goal part = viv_goal_within(goal, easier);
    int side = build(self, &part, depth + 1);
    return side == VIV_NO_WIRE ? side : correct(self, goal, splitter, side, depth + 1);
}

int viv_decompose(viv_network *network, viv_rows function, const viv_basis *basis) {
    builder self = {network, *basis};
    viv_goal goal = viv_goal_of(function, viv_all_rows());
    return build(&self, &goal, 0);
}
