/* The nodes of the quadtree, each kept once and known by a 32-bit id.
 *
 * Leaves of 32x32 cells lie in one array and branches in another, in the order they were made, so
 * a branch comes after its children. Id 0 is the empty node of every level. Each array has an index
 * with linear probing, at most half full. A slot holds a node's number in its low bits, and in the
 * others more of the hash, so that a search seldom looks at a wrong node.
 *
 * A branch of level n remembers its `result`: its middle, 2^(n-2) generations on. The result of
 * fewer generations is remembered by a "short step", an entry among the branches whose key is the
 * branch and that number. Either kind of entry is a "task". */
#ifndef VIV_ENGINE_HASH_STORE_H
#define VIV_ENGINE_HASH_STORE_H

#include "base/number.h"
#include "engine/hash/region.h"
#include "engine/hash/tile.h"

#include <string.h>

typedef uint32_t viv_id;

#define VIV_LEAF_FLAG UINT32_C(0x80000000)
#define VIV_UNKNOWN UINT32_MAX

typedef union viv_hash_key {
    viv_id children[4]; /* bit 0 of the index is east, and bit 1 south */
    struct {
        uint64_t generations;
        viv_id branch;
        viv_id mark; /* VIV_UNKNOWN, which no child is */
    } short_step;
    uint64_t words[2];
} viv_hash_key;

typedef struct viv_hash_branch {
    viv_hash_key key;
    viv_id result;
    uint32_t used; /* the epoch in which the result was last asked for */
} viv_hash_branch;

typedef struct viv_hash_pool {
    viv_region items, slots;
    uint32_t count;
    uint32_t stop; /* there is room while `count` is below this */
    int bits;      /* the index has 2^bits slots */
} viv_hash_pool;

enum {
    VIV_LEAVES,
    VIV_BRANCHES,
    VIV_POOLS
};

/* So many nodes can be added whenever there is room. */
enum {
    VIV_SPARE_LEAVES = 16,
    VIV_SPARE_BRANCHES = 384
};

typedef struct viv_hash_store {
    viv_hash_pool pools[VIV_POOLS];
    uint64_t budget;
    uint32_t epoch; /* counts the times that room was added */
} viv_hash_store;

/* Leaves the store without room. The budget shrinks if the address space is short. */
viv_status viv_store_open(viv_hash_store *store, uint64_t budget, viv_error *error);
void viv_store_close(viv_hash_store *store);
/* What the nodes would take with the smallest indexes that hold them. */
uint64_t viv_store_least_bytes(const viv_hash_store *store);
/* Adds room, unless all would then take more than `limit` bytes. An index whose `bits` this changes
 * must be filled again. */
bool viv_store_add_room(viv_hash_store *store, uint64_t limit);
/* After nodes were dropped: takes away all room, and gives back the memory. */
void viv_store_shrink(viv_hash_store *store, bool indexes_too);
/* Enters the nodes from `first` to before `end` in their index. */
void viv_store_index(viv_hash_store *store, int pool, uint32_t first, uint32_t end);

static inline bool viv_store_has_room(const viv_hash_store *store) {
    return store->pools[VIV_LEAVES].count < store->pools[VIV_LEAVES].stop &&
           store->pools[VIV_BRANCHES].count < store->pools[VIV_BRANCHES].stop;
}

static inline viv_hash_branch *viv_branch_at(const viv_hash_store *store, viv_id id) {
    return (viv_hash_branch *)store->pools[VIV_BRANCHES].items.start + id;
}

static inline viv_hash_leaf *viv_leaf_at(const viv_hash_store *store, viv_id id) {
    return (viv_hash_leaf *)store->pools[VIV_LEAVES].items.start + (id & ~VIV_LEAF_FLAG);
}

static inline viv_id viv_child(const viv_hash_store *store, viv_id branch, int quadrant) {
    return viv_branch_at(store, branch)->key.children[quadrant];
}

static inline bool viv_is_short_step(const viv_hash_key *key) {
    return key->short_step.mark == VIV_UNKNOWN;
}

static inline uint32_t *viv_pool_slots(const viv_hash_pool *pool) {
    return (uint32_t *)pool->slots.start;
}

/* Where the search for a hash starts. */
static inline uint32_t viv_pool_home(const viv_hash_pool *pool, uint32_t hash) {
    return hash >> (32 - pool->bits);
}

static inline void viv_pool_prefetch(const viv_hash_pool *pool, uint32_t hash) {
    __builtin_prefetch(viv_pool_slots(pool) + viv_pool_home(pool, hash));
}

static inline uint64_t viv_mix(uint64_t a, uint64_t b) {
    viv_u128 product =
        (viv_u128)(a ^ UINT64_C(0x9e3779b97f4a7c15)) * (b ^ UINT64_C(0xbf58476d1ce4e5b9));
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint32_t viv_key_hash(viv_hash_key key) {
    return (uint32_t)((key.words[0] * UINT64_C(0x9e3779b97f4a7c15) +
                       key.words[1] * UINT64_C(0xbf58476d1ce4e5b9)) >>
                      32);
}

static inline uint32_t viv_leaf_hash(const viv_hash_leaf *leaf) {
    uint64_t sum = 0;
    for (uint64_t i = 0; i < 16; i += 2) {
        sum += viv_mix(leaf->words[i] + i * UINT64_C(0x94d049bb133111eb), leaf->words[i + 1]);
    }
    return (uint32_t)(sum >> 32 ^ sum);
}

/* The number of the item that starts with these bytes, or else 0, with `*vacant` where its slot
 * would be. */
static inline __attribute__((always_inline)) uint32_t
viv_pool_find(const viv_hash_pool *pool, uint32_t hash, const void *key, size_t key_size,
              size_t item_size, uint32_t **vacant) {
    uint32_t *slots = viv_pool_slots(pool);
    uint32_t mask = (UINT32_C(1) << pool->bits) - 1;
    uint32_t tag = hash << pool->bits;
    uint32_t at = viv_pool_home(pool, hash);
    for (; slots[at] != 0; at = (at + 1) & mask) {
        uint32_t number = slots[at] ^ tag;
        if (number <= mask && memcmp(pool->items.start + number * item_size, key, key_size) == 0) {
            return number;
        }
    }
    *vacant = &slots[at];
    return 0;
}

/* These find a node or add it, for which there must be room. */
static inline __attribute__((always_inline)) viv_id
viv_store_hashed_branch(viv_hash_store *store, viv_hash_key key, uint32_t hash) {
    if ((key.words[0] | key.words[1]) == 0) {
        return 0;
    }
    viv_hash_pool *pool = &store->pools[VIV_BRANCHES];
    uint32_t *vacant = NULL;
    viv_id id = viv_pool_find(pool, hash, &key, sizeof key, sizeof(viv_hash_branch), &vacant);
    if (vacant != NULL) {
        id = pool->count++;
        *vacant = hash << pool->bits | id;
        *viv_branch_at(store, id) = (viv_hash_branch){.key = key, .result = VIV_UNKNOWN};
    }
    return id;
}

viv_id viv_store_branch(viv_hash_store *store, viv_hash_key key);
viv_id viv_store_hashed_leaf(viv_hash_store *store, const viv_hash_leaf *leaf, uint32_t hash);

/* A tile is a branch of four leaves. These turn one into plain rows and back. */
void viv_store_read_tile(const viv_hash_store *store, viv_id tile, uint64_t rows[64]);
viv_id viv_store_tile(viv_hash_store *store, const uint64_t rows[64]);

#endif
