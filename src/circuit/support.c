/* A conflict is a pair of rows of which the goal has one on and one off. A support must have a wire
 * that differs between them. So the search branches on the wires that resolve one conflict, and
 * the conflicts that ruled out earlier tries rule out most later ones without a look at the rows.
 */
#include "circuit/support.h"

enum {
    MOST_CONFLICTS = 64
};

typedef struct search {
    viv_network *network;
    const viv_goal *goal;
    viv_wires divisors;
    int size;
    viv_support *found;
    int count, most;
    int conflict_count;
    viv_wires resolvers[MOST_CONFLICTS]; /* by conflict */
    int resolver_counts[MOST_CONFLICTS];
    uint64_t resolved[VIV_NETWORK_WIRES]; /* by wire, with a bit for each conflict */
} search;

/* Divides rows into the classes in which the support's wires are constant. */
static inline void divide(const viv_network *network, viv_rows rows, const viv_support *support,
                          viv_rows classes[8]) {
    classes[0] = rows;
    for (int i = support->count - 1, count = 1; i >= 0; i--, count *= 2) {
        viv_rows wire = network->rows[support->wires[i]];
        for (int number = 0; number < count; number++) {
            classes[count + number] = viv_rows_and(classes[number], wire);
            classes[number] = viv_rows_without(classes[number], wire);
        }
    }
}

/* Gives the first of some rows from a random one on. */
static int some_row(const viv_rows *rows, unsigned random) {
    unsigned words = 0;
    for (unsigned word = 0; word < VIV_TRUTH_WORDS; word++) {
        words |= (unsigned)(rows->truth.words[word] != 0) << word;
    }
    unsigned word = random % VIV_TRUTH_WORDS;
    word = (word + (unsigned)__builtin_ctz(words * 0x101 >> word)) % VIV_TRUTH_WORDS;
    unsigned turn = random / VIV_TRUTH_WORDS % 64;
    uint64_t bits = rows->truth.words[word];
    bits = bits >> turn | bits << (64 - turn) % 64;
    return (int)(64 * word + (turn + (unsigned)__builtin_ctzll(bits)) % 64);
}

static inline viv_wires common(viv_wires a, viv_wires b) {
    return (viv_wires){{a.vectors[0] & b.vectors[0], a.vectors[1] & b.vectors[1]}};
}

static inline bool any(viv_wires set) {
    viv_bits128 both = set.vectors[0] | set.vectors[1];
    return (both[0] | both[1]) != 0;
}

static void remember(search *self, viv_wires resolvers) {
    if (self->conflict_count == MOST_CONFLICTS) {
        return;
    }
    uint64_t bit = UINT64_C(1) << self->conflict_count;
    int count = 0;
    for (int word = 0; word < 4; word++) {
        for (uint64_t bits = resolvers.words[word]; bits != 0; bits &= bits - 1) {
            self->resolved[64 * word + __builtin_ctzll(bits)] |= bit;
            count++;
        }
    }
    self->resolver_counts[self->conflict_count] = count;
    self->resolvers[self->conflict_count++] = resolvers;
}

/* Looks for a conflict that the wires leave, and gives the divisors that resolve it. */
static bool find_conflict(search *self, const viv_support *support, viv_wires *resolvers) {
    viv_network *network = self->network;
    viv_rows classes[8];
    divide(network, viv_all_rows(), support, classes);
    unsigned random = (unsigned)viv_random_next(&network->random);
    unsigned count = 1U << support->count;
    network->work += 60;
    for (unsigned i = 0; i < count; i++) {
        viv_goal part = viv_goal_within(self->goal, classes[(i + (random >> 16)) & (count - 1)]);
        if (viv_goal_varies(&part)) {
            /* Rows that are close together have few resolvers. */
            const viv_wires *on = &network->ones[some_row(&part.on, random)];
            const viv_wires *off = &network->ones[some_row(&part.off, random)];
            viv_wires differ = {
                {on->vectors[0] ^ off->vectors[0], on->vectors[1] ^ off->vectors[1]}};
            *resolvers = common(differ, self->divisors);
            remember(self, *resolvers);
            return true;
        }
    }
    return false;
}

static inline uint64_t open_conflicts(const search *self, const viv_support *support) {
    uint64_t open = viv_low_bits(self->conflict_count);
    for (int i = 0; i < support->count; i++) {
        open &= ~self->resolved[support->wires[i]];
    }
    return open;
}

/* Removes a wire from a set that is not empty: the first from `from` on, in a circle. */
static inline int take(viv_wires *set, unsigned from) {
    unsigned word = from / 64;
    uint64_t bits = set->words[word] & UINT64_MAX << from % 64;
    while (bits == 0) {
        word = (word + 1) % 4;
        bits = set->words[word];
    }
    set->words[word] ^= bits & (0 - bits);
    return (int)(64 * word) + __builtin_ctzll(bits);
}

/* Tries each candidate as the support's last wire. */
static void finish(search *self, viv_support support, viv_wires candidates, unsigned from) {
    support.count++;
    while (any(candidates) && self->count < self->most) {
        support.wires[support.count - 1] = take(&candidates, from);
        viv_wires resolvers;
        if (find_conflict(self, &support, &resolvers)) {
            candidates = common(candidates, resolvers);
        } else {
            self->found[self->count++] = support;
        }
    }
}

static inline viv_wires resolving_all(const search *self, viv_wires candidates, uint64_t open) {
    for (; open != 0 && any(candidates); open &= open - 1) {
        candidates = common(candidates, self->resolvers[__builtin_ctzll(open)]);
    }
    return candidates;
}

/* Gives the conflict with the fewest resolvers. */
static int hardest(const search *self, uint64_t conflicts) {
    int least = VIV_NETWORK_WIRES * MOST_CONFLICTS;
    for (; conflicts != 0; conflicts &= conflicts - 1) {
        int conflict = __builtin_ctzll(conflicts);
        least = (int)viv_min(least, self->resolver_counts[conflict] * MOST_CONFLICTS + conflict);
    }
    return least % MOST_CONFLICTS;
}

/* Tries the allowed wires that resolve one conflict as the next. `from` is where each set starts.
 */
static void extend(search *self, viv_support support, viv_wires allowed, unsigned from) {
    uint64_t open = open_conflicts(self, &support);
    viv_wires branches;
    if (open != 0) {
        branches = self->resolvers[hardest(self, open)];
    } else if (!find_conflict(self, &support, &branches)) {
        self->found[self->count++] = support;
        return;
    }
    branches = common(branches, allowed);
    if (support.count + 1 == self->size) {
        finish(self, support, resolving_all(self, branches, open), from);
        return;
    }
    support.count++;
    while (any(branches) && self->count < self->most) {
        int wire = take(&branches, from);
        support.wires[support.count - 1] = wire;
        viv_wires_remove(&allowed, wire);
        self->network->work += 20;
        open = open_conflicts(self, &support);
        if (support.count + 1 < self->size || any(resolving_all(self, allowed, open)) ||
            open == 0) {
            extend(self, support, allowed, from);
        }
    }
}

int viv_find_supports(viv_network *network, const viv_goal *goal, const viv_wires *divisors,
                      viv_support start, int size, viv_support *found, int most) {
    /* An initialiser would clear the large arrays, which costs as much as a short search. */
    search self;
    self.network = network;
    self.goal = goal;
    self.divisors = *divisors;
    self.size = size;
    self.found = found;
    self.count = 0;
    self.most = most;
    self.conflict_count = 0;
    memset(self.resolved, 0, sizeof self.resolved);
    network->work += 50;
    extend(&self, start, *divisors,
           (unsigned)viv_network_draw(network, VIV_FIRST_GATE + network->gate_count));
    return self.count;
}

static viv_support without(viv_support support, int place) {
    support.wires[place] = support.wires[--support.count];
    return support;
}

viv_gate viv_gate_for(viv_network *network, const viv_goal *goal, viv_support support) {
    viv_rows classes[8];
    divide(network, viv_all_rows(), &support, classes);
    unsigned on = 0;
    unsigned off = 0;
    int spare = 3 - support.count;
    for (int number = 0; number < 1 << support.count; number++) {
        unsigned entries = (unsigned)viv_low_bits(1 << spare) << (number << spare);
        on |= viv_rows_any(viv_rows_and(classes[number], goal->on)) ? entries : 0;
        off |= viv_rows_any(viv_rows_and(classes[number], goal->off)) ? entries : 0;
    }
    network->work += 50;

    static const unsigned INPUTS[] = {VIV_GATE_A, VIV_GATE_B, VIV_GATE_C};
    viv_gate gate = {{VIV_WIRE_ZERO, VIV_WIRE_ZERO, VIV_WIRE_ZERO}};
    for (int i = 0; i < support.count && i < 3; i++) {
        int distance = 4 >> i;
        if ((((on & off << distance) | (off & on << distance)) & INPUTS[i]) == 0) {
            return viv_gate_for(network, goal, without(support, i));
        }
        gate.inputs[i] = (uint16_t)support.wires[i];
    }
    /* Don't-cares are filled at random, but alike for both values of an unused input. */
    unsigned random = (unsigned)viv_network_draw(network, 256);
    unsigned table = on | (~off & (spare == 0 ? random : spare == 1 ? (random & 0x55) * 3 : 0));
    gate.table = (uint8_t)((table & 1) != 0 ? ~table : table);
    return gate;
}

viv_goal viv_remaining_goal(const viv_network *network, const viv_goal *goal, viv_support others,
                            unsigned inverted) {
    viv_rows classes[8];
    divide(network, viv_all_rows(), &others, classes);
    viv_goal remaining = {0};
    for (int number = 0; number < 1 << others.count; number++) {
        viv_goal part = viv_goal_within(goal, classes[number]);
        if (viv_goal_varies(&part)) {
            bool invert = (inverted >> number & 1) != 0;
            remaining.on = viv_rows_or(remaining.on, invert ? part.off : part.on);
            remaining.off = viv_rows_or(remaining.off, invert ? part.on : part.off);
        }
    }
    return remaining;
}
