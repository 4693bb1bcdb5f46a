/* HashLife's recursion. A branch is cut into nine overlapping squares, whose results make four
 * squares, whose results make its own. The squares of each stage are looked up together, so that
 * their waits for memory overlap. */
#include "engine/bytes/tree.h"

enum {
    BRANCH_WORK = 130
};

static viv_node_id work_out(viv_state_tree *tree, viv_node_id id, int level, uint64_t generations);

static bool is_whole_step(int level, uint64_t generations) {
    return level <= VIV_TOP_LEVEL && generations == UINT64_C(1) << (level - 2);
}

static inline __attribute__((always_inline)) void
find_branches(viv_nodes *nodes, const viv_node_key *keys, int count, viv_node_id *ids) {
    const viv_node_set *set = &nodes->branches;
    uint64_t hashes[5];
#pragma GCC unroll 5
    for (int i = 0; i < count; i++) {
        hashes[i] = viv_hash_of_key(&keys[i], sizeof *keys);
        const uint32_t slot = set->slots[viv_first_slot(set, hashes[i])];
        __builtin_prefetch(viv_branch_of(nodes, slot & (set->capacity - 1)));
    }
#pragma GCC unroll 5
    for (int i = 0; i < count; i++) {
        ids[i] = viv_find_hashed(nodes, &keys[i], hashes[i]);
    }
}

static inline viv_node_id advance(viv_state_tree *tree, viv_node_id id, int level,
                                  uint64_t generations) {
    viv_node_id keeper = id;
    if (id != 0 && !is_whole_step(level, generations)) {
        const viv_node_key note = {
            {id, (uint32_t)generations, (uint32_t)(generations >> 32), VIV_NO_NODE}};
        keeper = viv_find_branch(&tree->nodes, note);
    }
    viv_state_branch *branch = viv_branch_of(&tree->nodes, keeper);
    if (branch->result == VIV_NO_NODE) {
        const uint64_t cost = level == tree->form.level + 1 ? tree->form.work : BRANCH_WORK;
        tree->descent.short_work += keeper != id ? cost : 0;
        tree->work += cost;
        branch->result = work_out(tree, id, level, generations);
    }
    return branch->result;
}

static viv_node_id run_base_case(viv_state_tree *tree, viv_node_key key, int generations) {
    const void *quadrants[4];
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        quadrants[quadrant] = viv_leaf_of(&tree->nodes, key.children[quadrant]);
    }
    viv_state_leaf middle;
    tree->form.advance(&tree->form, quadrants, generations, &middle);
    return viv_find_leaf(&tree->nodes, &middle);
}

/* Gives the middle half of a square, as it is now. */
static viv_node_id middle_of(viv_state_tree *tree, viv_node_key key, int level) {
    if (level == tree->form.level + 1) {
        const bool is_empty =
            (key.children[0] | key.children[1] | key.children[2] | key.children[3]) == 0;
        return is_empty ? 0 : run_base_case(tree, key, 0);
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        key.children[quadrant] =
            viv_branch_of(&tree->nodes, key.children[quadrant])->key.children[3 - quadrant];
    }
    return viv_find_branch(&tree->nodes, key);
}

static inline viv_node_key across(viv_node_key west, viv_node_key east) {
    return (viv_node_key){{west.children[1], east.children[0], west.children[3], east.children[2]}};
}

static inline viv_node_key down(viv_node_key north, viv_node_key south) {
    return (viv_node_key){
        {north.children[2], north.children[3], south.children[0], south.children[1]}};
}

/* A stage's squares are in this order, with the branch's own children first.
 *
 *     0 4 1
 *     5 6 7
 *     2 8 3 */
typedef struct stages {
    viv_node_id nine[9], nine_results[9], four[4];
    viv_node_key result;
} stages;

static viv_node_id hold(viv_state_tree *tree, viv_node_id id, const stages *found) {
    tree->held[tree->held_count++] = id;
    memcpy(tree->held + tree->held_count, found, sizeof *found);
    tree->held_count += sizeof *found / sizeof id;
    return VIV_NO_NODE;
}

static viv_node_id work_out(viv_state_tree *tree, viv_node_id id, int level, uint64_t generations) {
    viv_nodes *nodes = &tree->nodes;
    if (tree->work > tree->last_work || !viv_nodes_have_room(nodes)) {
        return VIV_NO_NODE;
    }
    const viv_node_key own = viv_branch_of(nodes, id)->key;
    if (level == tree->form.level + 1) {
        return run_base_case(tree, own, (int)generations);
    }
    stages found = {0};
    viv_node_key keys[9];
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        found.nine[quadrant] = own.children[quadrant];
        keys[quadrant] = viv_branch_of(nodes, own.children[quadrant])->key;
    }
    keys[4] = across(keys[0], keys[1]);
    keys[8] = across(keys[2], keys[3]);
    keys[5] = down(keys[0], keys[2]);
    keys[6] = down(keys[4], keys[8]);
    keys[7] = down(keys[1], keys[3]);

    viv_node_id *half = found.nine_results;
    if (level - 3 < 64 && generations > UINT64_C(1) << (level - 3)) {
        const uint64_t whole = UINT64_C(1) << (level - 3);
        find_branches(nodes, keys + 4, 5, found.nine + 4);
        for (int i = 0; i < 9; i++) {
            half[i] = advance(tree, found.nine[i], level - 1, whole);
            if (half[i] == VIV_NO_NODE) {
                return hold(tree, id, &found);
            }
        }
        generations -= whole;
    } else {
        for (int i = 0; i < 9; i++) {
            half[i] = middle_of(tree, keys[i], level - 1);
        }
    }

    const viv_node_key four[4] = {{{half[0], half[4], half[5], half[6]}},
                                  {{half[4], half[1], half[6], half[7]}},
                                  {{half[5], half[6], half[2], half[8]}},
                                  {{half[6], half[7], half[8], half[3]}}};
    find_branches(nodes, four, 4, found.four);
    for (int i = 0; i < 4; i++) {
        found.result.children[i] = advance(tree, found.four[i], level - 1, generations);
        if (found.result.children[i] == VIV_NO_NODE) {
            return hold(tree, id, &found);
        }
    }
    return viv_find_branch(nodes, found.result);
}

viv_node_id viv_tree_advance(viv_state_tree *tree, viv_node_id id, int level,
                             uint64_t generations) {
    tree->held_count = 1;
    return advance(tree, id, level, generations);
}
