/* Growing HashLife's arrays of nodes, and collecting their garbage. */
#include "engine/bytes/nodes.h"

#include "base/error.h"

enum {
    /* Each level of a descent can add a dozen branches after the last check. */
    SPARE_BRANCHES = 1024,
    SPARE_LEAVES = 16,
    MOST_NODES = 1 << 30,
    PREFETCHED = 16
};

static uint64_t bytes_for(const viv_node_set *set, uint32_t capacity) {
    return (uint64_t)capacity * (set->item_bytes + 2 * sizeof *set->slots);
}

/* The slots must be 0. */
static void fill_index(viv_node_set *set) {
    for (uint32_t first = 1; first < set->count; first += PREFETCHED) {
        const uint32_t count = set->count - first < PREFETCHED ? set->count - first : PREFETCHED;
        uint64_t hashes[PREFETCHED];
        for (uint32_t i = 0; i < count; i++) {
            hashes[i] = viv_hash_of_key(set->items + (first + i) * set->item_bytes, set->key_bytes);
            __builtin_prefetch(&set->slots[viv_first_slot(set, hashes[i])]);
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t at = viv_first_slot(set, hashes[i]);
            while (set->slots[at] != 0) {
                at = (at + 1) & (2 * set->capacity - 1);
            }
            set->slots[at] = viv_slot_tag(set, hashes[i]) | (first + i);
        }
    }
}

static viv_status resize(viv_nodes *nodes, viv_node_set *set, uint32_t capacity, viv_error *error) {
    const uint64_t bytes = bytes_for(set, capacity);
    if (capacity > MOST_NODES || bytes > SIZE_MAX / 2 ||
        !viv_account_take(&nodes->account, bytes)) {
        return viv_account_refuse_pattern(&nodes->account, error);
    }
    viv_block block;
    viv_status status = viv_block_new(&block, (size_t)bytes, error);
    viv_account_release(&nodes->account, status == VIV_OK ? bytes_for(set, set->capacity) : bytes);
    VIV_TRY(status);
    set->slots = block.start;
    uint8_t *items = (uint8_t *)(set->slots + 2 * (size_t)capacity);
    if (set->items != NULL) {
        memcpy(items, set->items, set->count * set->item_bytes);
    }
    viv_block_free(&set->block);
    set->block = block;
    set->items = items;
    set->capacity = capacity;
    fill_index(set);
    return VIV_OK;
}

viv_status viv_nodes_open(viv_nodes *nodes, size_t leaf_bytes, const viv_limits *limits,
                          viv_error *error) {
    nodes->account = viv_account_of(limits);
    nodes->branches = (viv_node_set){.item_bytes = sizeof(viv_state_branch),
                                     .key_bytes = sizeof(viv_node_key),
                                     .count = 1,
                                     .spare = SPARE_BRANCHES};
    nodes->leaves = (viv_node_set){
        .item_bytes = leaf_bytes, .key_bytes = leaf_bytes, .count = 1, .spare = SPARE_LEAVES};
    VIV_TRY(resize(nodes, &nodes->branches, 4 * SPARE_BRANCHES, error));
    return resize(nodes, &nodes->leaves, 4 * SPARE_LEAVES, error);
}

void viv_nodes_close(viv_nodes *nodes) {
    viv_block_free(&nodes->branches.block);
    viv_block_free(&nodes->leaves.block);
    viv_account_release(&nodes->account, nodes->account.used);
}

static bool is_fuller(const viv_node_set *set, unsigned eighths) {
    return set->count + set->spare > set->capacity / 8 * eighths;
}

bool viv_nodes_are_fuller(const viv_nodes *nodes, unsigned eighths) {
    return is_fuller(&nodes->branches, eighths) || is_fuller(&nodes->leaves, eighths);
}

viv_status viv_nodes_grow(viv_nodes *nodes, unsigned eighths, viv_error *error) {
    viv_node_set *const sets[] = {&nodes->branches, &nodes->leaves};
    for (int i = 0; i < 2; i++) {
        if (is_fuller(sets[i], eighths)) {
            VIV_TRY(resize(nodes, sets[i], 2 * sets[i]->capacity, error));
        }
    }
    return VIV_OK;
}

void viv_nodes_shrink(viv_nodes *nodes) {
    viv_node_set *const sets[] = {&nodes->branches, &nodes->leaves};
    for (int i = 0; i < 2; i++) {
        uint32_t capacity = 4 * sets[i]->spare;
        while (capacity < sets[i]->count + sets[i]->spare) {
            capacity *= 2;
        }
        if (capacity < sets[i]->capacity) {
            (void)resize(nodes, sets[i], capacity, NULL);
        }
    }
}

viv_node_id viv_find_leaf(viv_nodes *nodes, const void *leaf) {
    viv_node_set *set = &nodes->leaves;
    const size_t bytes = set->item_bytes;
    bool is_new = false;
    /* The smallest leaves get code of their own, without calls. */
    if (bytes == 16 ? memcmp(leaf, set->items, 16) == 0 : memcmp(leaf, set->items, bytes) == 0) {
        return 0;
    }
    return VIV_LEAF_BIT |
           (bytes == 16
                ? viv_set_find(set, leaf, viv_hash_of_key(leaf, 16), 16, 16, &is_new)
                : viv_set_find(set, leaf, viv_hash_of_key(leaf, bytes), bytes, bytes, &is_new));
}

/* During a collection, the slot with a node's number is 0 if it is garbage. Otherwise it is 1 at
 * first, and then the node's new id. */
static uint32_t *mark_of(const viv_nodes *nodes, viv_node_id id) {
    return (id & VIV_LEAF_BIT ? nodes->leaves.slots : nodes->branches.slots) + (id & ~VIV_LEAF_BIT);
}

static bool is_kept(const viv_nodes *nodes, viv_node_id id) {
    return id == 0 || (id != VIV_NO_NODE && *mark_of(nodes, id) != 0);
}

static void mark(viv_nodes *nodes, viv_node_id id, bool with_results) {
    if (id == VIV_NO_NODE || is_kept(nodes, id)) {
        return;
    }
    *mark_of(nodes, id) = 1;
    if ((id & VIV_LEAF_BIT) == 0) {
        const viv_state_branch *branch = viv_branch_of(nodes, id);
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            mark(nodes, branch->key.children[quadrant], with_results);
        }
        mark(nodes, with_results ? branch->result : VIV_NO_NODE, true);
    }
}

static bool is_note(const viv_state_branch *branch) {
    return branch->key.children[3] == VIV_NO_NODE;
}

static void compact(viv_node_set *set, uint32_t id_bit) {
    uint32_t count = 1;
    for (uint32_t number = 1; number < set->count; number++) {
        if (set->slots[number] != 0) {
            memmove(set->items + count * set->item_bytes, set->items + number * set->item_bytes,
                    set->item_bytes);
            set->slots[number] = id_bit | count++;
        }
    }
    set->count = count;
}

static viv_node_id renumbered(const viv_nodes *nodes, viv_node_id id) {
    return is_kept(nodes, id) ? *mark_of(nodes, id) : VIV_NO_NODE;
}

static void clear_index(viv_node_set *set) {
    memset(set->slots, 0, 2 * (size_t)set->capacity * sizeof *set->slots);
}

void viv_nodes_collect(viv_nodes *nodes, viv_node_id *roots, size_t count, bool with_results) {
    clear_index(&nodes->branches);
    clear_index(&nodes->leaves);
    for (size_t i = 0; i < count; i++) {
        mark(nodes, roots[i], with_results);
    }
    for (viv_node_id id = 1; id < nodes->branches.count; id++) {
        const viv_state_branch *note = viv_branch_of(nodes, id);
        if (is_note(note) && is_kept(nodes, note->key.children[0]) &&
            is_kept(nodes, note->result)) {
            *mark_of(nodes, id) = 1;
        }
    }
    compact(&nodes->branches, 0);
    compact(&nodes->leaves, VIV_LEAF_BIT);
    for (viv_node_id id = 1; id < nodes->branches.count; id++) {
        viv_state_branch *branch = viv_branch_of(nodes, id);
        for (int i = 0; i < (is_note(branch) ? 1 : 4); i++) {
            branch->key.children[i] = *mark_of(nodes, branch->key.children[i]);
        }
        branch->result = renumbered(nodes, branch->result);
    }
    for (size_t i = 0; i < count; i++) {
        roots[i] = renumbered(nodes, roots[i]);
    }
    clear_index(&nodes->branches);
    clear_index(&nodes->leaves);
    fill_index(&nodes->branches);
    fill_index(&nodes->leaves);
}
