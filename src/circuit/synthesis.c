#include "circuit/synthesis.h"

#include "base/error.h"
#include "circuit/anneal.h"
#include "circuit/recipes.h"

#include <stdlib.h>

/* Work is counted in about nanoseconds. */
enum {
    FIRST_LIFE_LIKE_WORK = 150000,
    FIRST_WORK = 1000000,
    LEAST_ATTEMPT_WORK = 1250000,
    DOUBLINGS = 5
};

/* A start that is so many times dearer than the best seldom catches up. */
static const double HOPELESS = 1.3;

typedef struct synthesis {
    viv_network network;
    viv_recipes recipes;
    /* The best circuit of each recipe so far, cheapest first. */
    int count;
    viv_circuit starts[VIV_MOST_RECIPES];
    viv_circuit trial;
} synthesis;

static synthesis *synthesis_new(const viv_truth *truth, int gate_inputs, uint64_t seed) {
    synthesis *self = calloc(1, sizeof *self);
    if (self != NULL) {
        viv_network_init(&self->network, gate_inputs, seed);
        self->recipes = viv_recipes_for(truth);
    }
    return self;
}

static bool cheaper(const viv_circuit *a, const viv_circuit *b) {
    return viv_circuit_cost(a) < viv_circuit_cost(b);
}

static bool is_right(const viv_circuit *circuit, const viv_truth *truth) {
    viv_truth result = viv_circuit_truth(circuit);
    return viv_truth_equal(&result, truth);
}

/* qsort is not used, as its order of ties differs between systems. */
static void sort_starts(synthesis *self) {
    for (int i = 1; i < self->count; i++) {
        for (int j = i; j > 0 && cheaper(&self->starts[j], &self->starts[j - 1]); j--) {
            self->trial = self->starts[j];
            self->starts[j] = self->starts[j - 1];
            self->starts[j - 1] = self->trial;
        }
    }
}

/* Follows each recipe at least once, and again while its share of the work lasts. */
static void make_starts(synthesis *self, uint64_t work) {
    viv_network *network = &self->network;
    self->count = self->recipes.count;
    for (int recipe = 0; recipe < self->count; recipe++) {
        uint64_t end = network->work + work / (uint64_t)self->count;
        viv_circuit *best = &self->starts[recipe];
        viv_follow_recipe(network, &self->recipes, recipe, best);
        while (network->work < end) {
            viv_follow_recipe(network, &self->recipes, recipe, &self->trial);
            if (cheaper(&self->trial, best)) {
                *best = self->trial;
            }
        }
    }
    sort_starts(self);
}

/* Makes starts and anneals them in rounds, each of which drops the dearest. Gives the winner. */
static const viv_circuit *start_afresh(synthesis *self, uint64_t work) {
    make_starts(self, work / 3);
    while (self->count > 1 && viv_circuit_cost(&self->starts[self->count - 1]) >
                                  HOPELESS * viv_circuit_cost(&self->starts[0])) {
        self->count--;
    }
    uint64_t round = (work - work / 3) / (uint64_t)viv_max(self->count, 1);
    for (; self->count > 0; self->count--) {
        for (int i = 0; i < self->count; i++) {
            viv_anneal(&self->network, &self->starts[i], self->recipes.useful,
                       round / (uint64_t)self->count);
        }
        sort_starts(self);
    }
    return &self->starts[0];
}

viv_status viv_circuit_first(viv_circuit *circuit, const viv_truth *truth, int gate_inputs,
                             viv_error *error) {
    if (viv_truth_at(truth, 0)) {
        return VIV_FAIL(error, VIV_ERR_ARGUMENT, "a circuit cannot bring empty space to life");
    }
    synthesis *self = synthesis_new(truth, gate_inputs, 0);
    if (self == NULL) {
        return VIV_FAIL_MEMORY(error);
    }
    const viv_circuit *made = start_afresh(
        self, self->recipes.useful == VIV_ALL_GIVEN ? FIRST_WORK : FIRST_LIFE_LIKE_WORK);
    bool right = is_right(made, truth);
    if (right) {
        *circuit = *made;
    }
    free(self);
    return right ? VIV_OK
                 : VIV_FAIL(error, VIV_ERR_UNSUPPORTED, "no right circuit was found for the rule");
}

void viv_circuit_improve(viv_circuit *circuit, int attempt) {
    uint64_t work = viv_improvement_work(circuit, attempt);
    if (work == 0) {
        return;
    }
    viv_truth truth = viv_circuit_truth(circuit);
    synthesis *self = synthesis_new(&truth, circuit->gate_inputs, (uint64_t)attempt + 1);
    if (self == NULL) {
        return;
    }
    /* Annealing cannot change a circuit's outline, so a new start gets a chance to win. */
    uint64_t fresh = attempt <= DOUBLINGS ? work / 2 : work / 4;
    const viv_circuit *rival = start_afresh(self, fresh);
    self->trial = cheaper(circuit, rival) ? *circuit : *rival;
    viv_anneal(&self->network, &self->trial, VIV_ALL_GIVEN, work - fresh);
    if (is_right(&self->trial, &truth)) {
        *circuit = self->trial;
    }
    free(self);
}

uint64_t viv_improvement_work(const viv_circuit *circuit, int attempt) {
    /* A small circuit is soon as good as it gets. */
    int worthwhile = 1 + circuit->gate_count * (circuit->gate_inputs - 1) / 2;
    return attempt < worthwhile ? (uint64_t)LEAST_ATTEMPT_WORK << viv_min(attempt, DOUBLINGS) : 0;
}
