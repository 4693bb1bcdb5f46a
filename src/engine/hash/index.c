/* Finding nodes by their contents.
 *
 * An index is probed linearly from the start of a bucket of four slots. A slot is 0, or holds a
 * node's number in its low bits and a tag, the rest of the hash, above them. So `slot ^ tag` is a
 * number only where the tag matches, and a search seldom looks at a wrong node.
 *
 * A batch makes three passes: it fetches the buckets, then the nodes that they suggest, and then
 * compares. The first two have no branches to mispredict.
 *
 * A thread writes a new node under an id of its own, and then puts that in an empty slot with a
 * compare-and-swap. If another thread was first, the search goes on and the id is used later. */
#include "engine/hash/arena.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    BUCKET = 4,
    INDEXED_AHEAD = 32
};

/* This copy of an index stays in registers, since no write to a slot or an id can change it. */
typedef struct node_index {
    uint32_t *slots;
    uint32_t mask;
} node_index;

INLINE node_index index_of(const viv_node_set *set) {
    return (node_index){viv_set_slots(set), (UINT32_C(1) << set->bits) - 1};
}

INLINE uint32_t key_hash(const viv_hash_key *key) {
    uint64_t sum =
        key->words[0] * UINT64_C(0x9e3779b97f4a7c15) + key->words[1] * UINT64_C(0xbf58476d1ce4e5b9);
    return (uint32_t)(sum >> 32);
}

INLINE uint32_t leaf_hash(const viv_hash_leaf *leaf) {
    uint64_t sum = 0;
    for (uint64_t i = 0; i < 16; i += 2) {
        viv_u128 product = (viv_u128)(leaf->words[i] ^ (i + 1) * UINT64_C(0x9e3779b97f4a7c15)) *
                           (leaf->words[i + 1] ^ UINT64_C(0xbf58476d1ce4e5b9));
        sum += (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    return (uint32_t)(sum >> 32 ^ sum);
}

INLINE uint32_t first_slot(node_index index, uint32_t hash) {
    return hash & index.mask & ~(uint32_t)(BUCKET - 1);
}

INLINE uint32_t tag_of(node_index index, uint32_t hash) {
    return hash & ~index.mask;
}

INLINE uint32_t read_slot(node_index index, uint32_t at) {
    return __atomic_load_n(index.slots + at, __ATOMIC_ACQUIRE);
}

/* Gives false if another thread has filled the slot. */
INLINE bool fill_slot(node_index index, uint32_t at, uint32_t slot, bool shared) {
    if (!shared) {
        index.slots[at] = slot;
        return true;
    }
    return __atomic_compare_exchange_n(index.slots + at, &(uint32_t){0}, slot, false,
                                       __ATOMIC_RELEASE, __ATOMIC_RELAXED);
}

/* Gives the number of the node that most likely has this hash, or 0. */
INLINE uint32_t likely_number(node_index index, uint32_t hash) {
    uint32_t least = UINT32_MAX;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < BUCKET; i++) {
        uint32_t number = read_slot(index, first_slot(index, hash) + i) ^ tag_of(index, hash);
        least = number < least ? number : least;
    }
    return least & (0 - (uint32_t)(least <= index.mask));
}

INLINE bool same_words(const uint64_t *a, const uint64_t *b, int count) {
    uint64_t difference = 0;
    for (int i = 0; i < count; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0;
}

INLINE const uint64_t *words_of(const viv_hash_arena *arena, int kind, uint32_t number) {
    return kind == VIV_LEAVES ? viv_leaf_at(arena, number)->words
                              : viv_branch_at(arena, number)->key.words;
}

INLINE bool node_is(const viv_hash_arena *arena, int kind, uint32_t number, const uint64_t *words) {
    return same_words(words_of(arena, kind, number), words, kind == VIV_LEAVES ? 16 : 2);
}

/* Gives the number of the leaf with these words, or of the branch with this key. */
INLINE uint32_t find_or_add(viv_hash_arena *arena, int kind, uint32_t hash, const uint64_t *words) {
    viv_node_set *set = &arena->sets[kind];
    const node_index index = index_of(set);
    const bool shared = arena->original != NULL;
    if (node_is(arena, kind, 0, words)) {
        return 0;
    }
    for (uint32_t at = first_slot(index, hash);;) {
        for (uint32_t slot; (slot = read_slot(index, at)) != 0; at = (at + 1) & index.mask) {
            uint32_t number = slot ^ tag_of(index, hash);
            if (number <= index.mask && node_is(arena, kind, number, words)) {
                return number;
            }
        }
        if (shared && set->count == set->block_end) {
            viv_arena_take_block(arena, kind);
        }
        const uint32_t number = set->count;
        if (kind == VIV_LEAVES) {
            memcpy(viv_leaf_at(arena, number), words, sizeof(viv_hash_leaf));
        } else {
            *viv_branch_at(arena, number) =
                (viv_hash_branch){.key.words = {words[0], words[1]}, .result = VIV_UNKNOWN};
        }
        if (fill_slot(index, at, tag_of(index, hash) | number, shared)) {
            set->count = number + 1;
            return number;
        }
    }
}

viv_id viv_arena_branch(viv_hash_arena *arena, viv_hash_key key) {
    return find_or_add(arena, VIV_BRANCHES, key_hash(&key), key.words);
}

void viv_arena_branches(viv_hash_arena *arena, const viv_hash_key *keys, int count, viv_id *ids) {
    const node_index index = index_of(&arena->sets[VIV_BRANCHES]);
    uint32_t hashes[9 * VIV_LARGEST_BATCH];
    for (int i = 0; i < count; i++) {
        hashes[i] = key_hash(&keys[i]);
        __builtin_prefetch(index.slots + first_slot(index, hashes[i]));
    }
    for (int i = 0; i < count; i++) {
        ids[i] = likely_number(index, hashes[i]);
        viv_prefetch_branch(arena, ids[i]);
    }
    for (int i = 0; i < count; i++) {
        if (!node_is(arena, VIV_BRANCHES, ids[i], keys[i].words)) {
            ids[i] = find_or_add(arena, VIV_BRANCHES, hashes[i], keys[i].words);
        }
    }
}

void viv_arena_leaves(viv_hash_arena *arena, const viv_hash_leaf *leaves, int count, viv_id *ids) {
    const node_index index = index_of(&arena->sets[VIV_LEAVES]);
    uint32_t hashes[9 * VIV_LARGEST_BATCH];
    for (int i = 0; i < count; i++) {
        hashes[i] = leaf_hash(&leaves[i]);
        __builtin_prefetch(index.slots + first_slot(index, hashes[i]));
    }
    for (int i = 0; i < count; i++) {
        viv_prefetch_rows(viv_leaf_at(arena, likely_number(index, hashes[i])));
    }
    for (int i = 0; i < count; i++) {
        uint32_t number = find_or_add(arena, VIV_LEAVES, hashes[i], leaves[i].words);
        ids[i] = number != 0 ? number | VIV_LEAF_FLAG : 0;
    }
}

viv_id viv_arena_tile(viv_hash_arena *arena, const uint64_t rows[64]) {
    viv_hash_leaf leaves[4];
    for (int i = 0; i < 4; i++) {
        for (int y = 0; y < VIV_LEAF_SIDE; y++) {
            leaves[i].rows[y] =
                (uint32_t)(rows[i / 2 * VIV_LEAF_SIDE + y] >> i % 2 * VIV_LEAF_SIDE);
        }
    }
    viv_hash_key key;
    viv_arena_leaves(arena, leaves, 4, key.children);
    return viv_arena_branch(arena, key);
}

INLINE uint32_t hash_of_node(const viv_hash_arena *arena, int kind, uint32_t number) {
    return kind == VIV_LEAVES ? leaf_hash(viv_leaf_at(arena, number))
                              : key_hash(&viv_branch_at(arena, number)->key);
}

void viv_arena_index(const viv_hash_arena *arena, int kind, uint32_t first, uint32_t end) {
    const node_index index = index_of(&arena->sets[kind]);
    const bool shared = arena->threads > 1;
    const uint32_t empty_hash = hash_of_node(arena, kind, 0);
    uint32_t hashes[INDEXED_AHEAD] = {0};
    for (uint32_t ahead = first; ahead < end + INDEXED_AHEAD; ahead++) {
        uint32_t *hash = &hashes[ahead % INDEXED_AHEAD];
        const uint32_t number = ahead - INDEXED_AHEAD;
        if (ahead >= first + INDEXED_AHEAD &&
            (*hash != empty_hash || !node_is(arena, kind, number, words_of(arena, kind, 0)))) {
            uint32_t at = first_slot(index, *hash);
            while (read_slot(index, at) != 0 ||
                   !fill_slot(index, at, tag_of(index, *hash) | number, shared)) {
                at = (at + 1) & index.mask;
            }
        }
        if (ahead < end) {
            *hash = hash_of_node(arena, kind, ahead);
            __builtin_prefetch(index.slots + first_slot(index, *hash));
        }
    }
}
