/* HashLife's nodes, each kept once. Leaves and branches are two arrays in the order of their
 * making, so children come before their parents. Each array has an index of twice as many slots.
 * A slot is 0, or a node's number with bits of its hash above it. */
#ifndef VIV_ENGINE_BYTES_NODES_H
#define VIV_ENGINE_BYTES_NODES_H

#include "base/budget.h"
#include "base/memory.h"

#include <string.h>

/* Id 0 is an empty node of any level. Other leaves have VIV_LEAF_BIT above their number. */
typedef uint32_t viv_node_id;
#define VIV_LEAF_BIT UINT32_C(0x80000000)
#define VIV_NO_NODE UINT32_MAX

/* The children are in the order of a pattern's. A note remembers a step that is shorter than a
 * branch's own. Its key is the branch, the two halves of the generations, and VIV_NO_NODE. */
typedef struct viv_node_key {
    viv_node_id children[4];
} viv_node_key;

typedef struct viv_state_branch {
    viv_node_key key;
    viv_node_id result; /* the middle after a quarter of the side in generations, or VIV_NO_NODE */
} viv_state_branch;

typedef struct viv_node_set {
    viv_block block;
    uint32_t *slots;
    uint8_t *items;
    size_t item_bytes, key_bytes;
    uint32_t count, capacity; /* the capacity is a power of two */
    uint32_t spare;           /* so many can be added after each check for room */
} viv_node_set;

typedef struct viv_nodes {
    viv_node_set branches, leaves;
    viv_account account;
} viv_nodes;

viv_status viv_nodes_open(viv_nodes *nodes, size_t leaf_bytes, const viv_limits *limits,
                          viv_error *error);
void viv_nodes_close(viv_nodes *nodes);

static inline bool viv_nodes_have_room(const viv_nodes *nodes) {
    return nodes->branches.count + nodes->branches.spare <= nodes->branches.capacity &&
           nodes->leaves.count + nodes->leaves.spare <= nodes->leaves.capacity;
}

/* Doubles each array that is more than so many eighths full, or has no room. Ids stay the same. */
viv_status viv_nodes_grow(viv_nodes *nodes, unsigned eighths, viv_error *error);
/* Tells whether viv_nodes_grow would have anything to do. */
bool viv_nodes_are_fuller(const viv_nodes *nodes, unsigned eighths);
/* Gives back the memory of arrays that are mostly unused. */
void viv_nodes_shrink(viv_nodes *nodes);
/* Keeps only what the roots reach, through results too if `with_results`, and renumbers them. */
void viv_nodes_collect(viv_nodes *nodes, viv_node_id *roots, size_t count, bool with_results);

static inline viv_state_branch *viv_branch_of(const viv_nodes *nodes, viv_node_id id) {
    return (viv_state_branch *)(void *)nodes->branches.items + id;
}

static inline const void *viv_leaf_of(const viv_nodes *nodes, viv_node_id id) {
    return nodes->leaves.items + (id & ~VIV_LEAF_BIT) * nodes->leaves.item_bytes;
}

/* The size is a multiple of 16. */
static inline uint64_t viv_hash_of_key(const void *key, size_t bytes) {
    uint64_t hash = 0;
    for (size_t at = 0; at < bytes; at += 16) {
        uint64_t words[2];
        memcpy(words, (const uint8_t *)key + at, sizeof words);
        hash = (hash << 23 | hash >> 41) + (words[0] ^ words[0] >> 29) * 0x9e3779b97f4a7c15U +
               (words[1] ^ words[1] >> 31) * 0xc2b2ae3d27d4eb4fU;
        hash ^= hash >> 7;
    }
    return (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
}

static inline uint32_t viv_first_slot(const viv_node_set *set, uint64_t hash) {
    return (uint32_t)((hash >> 32) * set->capacity >> 31);
}

static inline uint32_t viv_slot_tag(const viv_node_set *set, uint64_t hash) {
    return (uint32_t)hash & -set->capacity;
}

/* Gives the number of the item with this key. One that is added has only its key filled in. */
static inline __attribute__((always_inline)) uint32_t
viv_set_find(viv_node_set *set, const void *key, uint64_t hash, size_t key_bytes, size_t item_bytes,
             bool *is_new) {
    const uint32_t tag = viv_slot_tag(set, hash);
    uint32_t at = viv_first_slot(set, hash);
    for (; set->slots[at] != 0; at = (at + 1) & (2 * set->capacity - 1)) {
        const uint32_t number = set->slots[at] ^ tag;
        if (number < set->capacity &&
            memcmp(set->items + number * item_bytes, key, key_bytes) == 0) {
            *is_new = false;
            return number;
        }
    }
    memcpy(set->items + set->count * item_bytes, key, key_bytes);
    set->slots[at] = tag | set->count;
    *is_new = true;
    return set->count++;
}

/* These find a node, or add it, for which there must be room. */
viv_node_id viv_find_leaf(viv_nodes *nodes, const void *leaf);

static inline viv_node_id viv_find_hashed(viv_nodes *nodes, const viv_node_key *key,
                                          uint64_t hash) {
    if ((key->children[0] | key->children[1] | key->children[2] | key->children[3]) == 0) {
        return 0;
    }
    bool is_new = false;
    const viv_node_id id =
        viv_set_find(&nodes->branches, key, hash, sizeof *key, sizeof(viv_state_branch), &is_new);
    if (is_new) {
        viv_branch_of(nodes, id)->result = VIV_NO_NODE;
    }
    return id;
}

static inline viv_node_id viv_find_branch(viv_nodes *nodes, viv_node_key key) {
    return viv_find_hashed(nodes, &key, viv_hash_of_key(&key, sizeof key));
}

#endif
