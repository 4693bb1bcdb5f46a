#include "engine/bytes/transition.h"

#include "rule/table/tree.h"

/* These are Super's states. Odd ones are live. */
enum {
    EMPTY,
    LIVE,
    ENVELOPE,
    MARKED_LIVE,
    MARKED_DEAD,
    FIRST_LIVE, /* becomes an ordinary marked cell once it has died */
    BOUNDARY,
    SECOND_MARKED_LIVE,
    SECOND_MARKED_DEAD,
    LAST_WITH_ENVELOPE = 11,
    PLAIN_LIVE = 13, /* it and the live states above it leave no envelope */
    BURNING = 14,
    FUSE = 16,
    CYCLE_A = 18,
    CYCLE_B = 20,
    CYCLE_C = 22,
    HIDDEN = 24
};

/* These sets have a bit for each state. */
enum {
    ALL_LIVE = 0x2aaaaaa,
    WITH_ENVELOPE = 1 << 9 | 1 << 11,
    WITHOUT_ENVELOPE = ALL_LIVE >> PLAIN_LIVE << PLAIN_LIVE
};

viv_status viv_transition_of(viv_transition *transition, const viv_compiled_rule *rule,
                             viv_error *error) {
    const viv_rule_tree *tree = viv_rule_tree_of(&rule->source);
    if (tree == NULL && rule->alternates) {
        return VIV_FAIL(error, VIV_ERR_UNSUPPORTED,
                        "a rule with more than two states cannot have a background that blinks");
    }
    const viv_neighbourhood shape = viv_rule_neighbourhood(rule->source);
    *transition = (viv_transition){.tree = tree,
                                   .truth = rule->truths[0],
                                   .states = (unsigned)rule->states,
                                   .neighbours = shape == VIV_HEXAGONAL     ? 0653
                                                 : shape == VIV_VON_NEUMANN ? 0252
                                                                            : 0757,
                                   .has_marks = viv_rule_marks(rule->source) != VIV_NO_MARKS,
                                   .cell_work = tree != NULL ? (tree->depth + 3) / 4 : 4};
    return VIV_OK;
}

/* `around` has a bit for each state among the neighbours. A newborn takes its parents' state if
 * they agree, and a marked parent of its own kind does not count. */
static unsigned newborn_state(unsigned around) {
    const unsigned parents = around & ALL_LIVE;
    const unsigned marked = parents & (1U << MARKED_LIVE | 1U << SECOND_MARKED_LIVE);
    const unsigned others = parents & ~marked;
    const unsigned heritable = marked == 0 ? WITH_ENVELOPE | WITHOUT_ENVELOPE
                               : marked == 1U << SECOND_MARKED_LIVE ? WITH_ENVELOPE
                               : marked == 1U << MARKED_LIVE        ? WITHOUT_ENVELOPE
                                                                    : 0;
    if ((others & heritable) != 0 && (others & (others - 1)) == 0) {
        return (unsigned)__builtin_ctz(others);
    }
    return parents != 0 && (parents & ~(WITHOUT_ENVELOPE | 1U << SECOND_MARKED_LIVE)) == 0
               ? PLAIN_LIVE
               : LIVE;
}

static unsigned state_after_death(unsigned state) {
    return state == FIRST_LIVE ? MARKED_DEAD : state <= LAST_WITH_ENVELOPE ? state + 1 : EMPTY;
}

static unsigned state_while_dead(unsigned state, unsigned around) {
    const unsigned hot = ALL_LIVE | 1U << BURNING;
    switch (state) {
    case BURNING:
        return EMPTY;
    case FUSE:
        return around & hot ? BURNING : state;
    case CYCLE_A:
        return around >> CYCLE_C & 1 ? CYCLE_C : state;
    case CYCLE_B:
        return around >> CYCLE_A & 1 ? CYCLE_A : state;
    case CYCLE_C:
        return around >> CYCLE_B & 1 ? CYCLE_B : state;
    case HIDDEN:
        return around & (hot | 1U << CYCLE_A) ? CYCLE_A : state;
    default:
        return state;
    }
}

static unsigned states_around(const viv_transition *transition, const uint8_t *cell,
                              ptrdiff_t stride) {
    unsigned around = 0;
#pragma GCC unroll 9
    for (int i = 0; i < VIV_BLOCK_CELLS; i++) {
        around |= (transition->neighbours >> i & 1) << cell[(i / 3 - 1) * stride + i % 3 - 1];
    }
    return around;
}

static unsigned next_by_neighbours(unsigned state, bool lives, unsigned around) {
    const bool at_boundary = around >> BOUNDARY & 1;
    if (at_boundary &&
        (state == SECOND_MARKED_LIVE || state == SECOND_MARKED_DEAD || state >= PLAIN_LIVE)) {
        return EMPTY;
    }
    if (state % 2 == 1) {
        return lives && !at_boundary ? state : state_after_death(state);
    }
    if (!lives || state == BOUNDARY) {
        return state_while_dead(state, around);
    }
    return state == MARKED_DEAD || state == SECOND_MARKED_DEAD ? state - 1 : newborn_state(around);
}

static unsigned next_of_super(const viv_transition *transition, const uint8_t *cell,
                              ptrdiff_t stride) {
    const uint32_t ones = 0x010101;
    unsigned block = 0;
    uint32_t boundaries = 0;
#pragma GCC unroll 3
    for (int y = 0; y < 3; y++) {
        const uint8_t *west = cell + (y - 1) * stride - 1;
        const uint32_t row = west[0] | (uint32_t)west[1] << 8 | (uint32_t)west[2] << 16;
        /* The product has the three bytes' low bits side by side. */
        block |= ((row & ones) * 0x010204 >> 16 & 7) << 3 * y;
        /* States are below 128, so only a byte that was a boundary borrows. */
        boundaries |= (row ^ BOUNDARY * ones) - ones;
    }
    const unsigned state = *cell;
    const bool lives = viv_truth_at(&transition->truth, block);
    if ((boundaries & ones << 7) == 0 && lives == state % 2 && (lives || state < BURNING)) {
        return state;
    }
    return next_by_neighbours(state, lives, states_around(transition, cell, stride));
}

/* A constant depth unrolls the walk, so that the walks of several cells overlap. */
static inline __attribute__((always_inline)) uint64_t
walk_tree(const viv_rule_tree *tree, uint32_t depth, const uint8_t *cells, ptrdiff_t stride,
          uint64_t wanted, uint8_t *restrict next) {
    const uint8_t *asked[VIV_BLOCK_CELLS];
#pragma GCC unroll 9
    for (uint32_t level = 0; level < depth; level++) {
        const ptrdiff_t place = (ptrdiff_t)tree->cells[level];
        asked[level] = cells + (place / 3 - 1) * stride + place % 3 - 1;
    }
    uint64_t changed = 0;
    for (; wanted != 0; wanted &= wanted - 1) {
        const int x = __builtin_ctzll(wanted);
        uint32_t at = tree->root;
#pragma GCC unroll 9
        for (uint32_t level = 0; level < depth; level++) {
            at = tree->entries[at + asked[level][x]];
        }
        next[x] = (uint8_t)at;
        changed |= (uint64_t)(at != cells[x]) << x;
    }
    return changed;
}

uint64_t viv_next_states(const viv_transition *transition, const uint8_t *cells, ptrdiff_t stride,
                         uint64_t wanted, uint8_t *next) {
    const viv_rule_tree *tree = transition->tree;
    if (tree != NULL) {
        return tree->depth == 9   ? walk_tree(tree, 9, cells, stride, wanted, next)
               : tree->depth == 7 ? walk_tree(tree, 7, cells, stride, wanted, next)
               : tree->depth == 5 ? walk_tree(tree, 5, cells, stride, wanted, next)
                                  : walk_tree(tree, 3, cells, stride, wanted, next);
    }
    uint64_t changed = 0;
    for (; wanted != 0; wanted &= wanted - 1) {
        const int x = __builtin_ctzll(wanted);
        next[x] = (uint8_t)next_of_super(transition, cells + x, stride);
        changed |= (uint64_t)(next[x] != cells[x]) << x;
    }
    return changed;
}
