#include "engine/hash/store.h"

#include "base/error.h"

enum {
    LEAST_BITS = 6,
    MOST_BITS = 31,
    /* Up to here an index grows fourfold, as filling it again costs more than its memory. */
    SMALL_BITS = 16,
    /* Room comes in this many parts of the limit. */
    PARTS = 32,
    PREFETCHED = 16
};

static const uint64_t LARGEST_BUDGET = UINT64_C(1) << 38;
static const uint64_t LEAST_WORTH_RESERVING = 1 << 20;

static const struct {
    uint64_t item_size;
    uint32_t spare;
} kinds[VIV_POOLS] = {[VIV_LEAVES] = {sizeof(viv_hash_leaf), VIV_SPARE_LEAVES},
                      [VIV_BRANCHES] = {sizeof(viv_hash_branch), VIV_SPARE_BRANCHES}};

static bool reserve(viv_hash_store *store, uint64_t budget) {
    *store = (viv_hash_store){.budget = budget, .epoch = 1};
    for (int i = 0; i < VIV_POOLS; i++) {
        viv_hash_pool *pool = &store->pools[i];
        pool->count = 1;
        if (!viv_region_reserve(&pool->items, budget) ||
            !viv_region_reserve(&pool->slots, budget / 2)) {
            viv_store_close(store);
            return false;
        }
    }
    return true;
}

viv_status viv_store_open(viv_hash_store *store, uint64_t budget, viv_error *error) {
    for (budget = budget < LARGEST_BUDGET ? budget : LARGEST_BUDGET; !reserve(store, budget);
         budget /= 2) {
        if (budget < LEAST_WORTH_RESERVING) {
            return VIV_FAIL_MEMORY(error);
        }
    }
    return VIV_OK;
}

void viv_store_close(viv_hash_store *store) {
    for (int i = 0; i < VIV_POOLS; i++) {
        viv_region_free(&store->pools[i].items);
        viv_region_free(&store->pools[i].slots);
    }
}

static uint64_t pool_bytes(int kind, uint32_t count, int bits) {
    return (count + kinds[kind].spare) * kinds[kind].item_size + (sizeof(uint32_t) << bits);
}

/* The count at which an index has no room. */
static int64_t capacity(int kind, int bits) {
    return (INT64_C(1) << bits) / 2 - kinds[kind].spare;
}

static int least_bits(int kind, uint32_t count) {
    int bits = LEAST_BITS;
    while (capacity(kind, bits) <= count) {
        bits++;
    }
    return bits;
}

uint64_t viv_store_least_bytes(const viv_hash_store *store) {
    uint64_t bytes = 0;
    for (int i = 0; i < VIV_POOLS; i++) {
        bytes += pool_bytes(i, store->pools[i].count, least_bits(i, store->pools[i].count));
    }
    return bytes;
}

bool viv_store_add_room(viv_hash_store *store, uint64_t limit) {
    viv_hash_store grown = *store;
    uint64_t bytes = 0;
    for (int i = 0; i < VIV_POOLS; i++) {
        viv_hash_pool *pool = &grown.pools[i];
        if (pool->count >= pool->stop) {
            int bits = least_bits(i, pool->count);
            if (bits > pool->bits) {
                pool->bits = bits + (bits < SMALL_BITS && limit >> bits > PARTS * 8);
            }
            int64_t part = (int64_t)(limit / PARTS / kinds[i].item_size) + 1;
            pool->stop = (uint32_t)viv_min(pool->count + part, capacity(i, pool->bits));
        }
        if (pool->bits > MOST_BITS || sizeof(uint32_t) << pool->bits > pool->slots.bytes) {
            return false;
        }
        bytes += pool_bytes(i, pool->stop, pool->bits);
    }
    if (bytes > limit) {
        return false;
    }
    *store = grown;
    store->epoch++;
    return true;
}

void viv_store_shrink(viv_hash_store *store, bool indexes_too) {
    for (int i = 0; i < VIV_POOLS; i++) {
        viv_hash_pool *pool = &store->pools[i];
        pool->stop = 0;
        viv_region_shrink(&pool->items, pool->count * kinds[i].item_size);
        if (indexes_too) {
            pool->bits = (int)viv_min(pool->bits, least_bits(i, pool->count));
            viv_region_shrink(&pool->slots, sizeof(uint32_t) << pool->bits);
        }
    }
}

void viv_store_index(viv_hash_store *store, int kind, uint32_t first, uint32_t end) {
    const viv_hash_pool pool = store->pools[kind];
    uint32_t *slots = viv_pool_slots(&pool);
    uint32_t mask = (UINT32_C(1) << pool.bits) - 1;
    uint32_t hashes[PREFETCHED] = {0};
    for (uint32_t ahead = first; ahead < end + PREFETCHED; ahead++) {
        uint32_t *hash = &hashes[ahead % PREFETCHED];
        if (ahead >= first + PREFETCHED) {
            uint32_t at = viv_pool_home(&pool, *hash);
            while (slots[at] != 0) {
                at = (at + 1) & mask;
            }
            slots[at] = *hash << pool.bits | (ahead - PREFETCHED);
        }
        if (ahead < end) {
            *hash = kind == VIV_LEAVES ? viv_leaf_hash(viv_leaf_at(store, ahead))
                                       : viv_key_hash(viv_branch_at(store, ahead)->key);
            viv_pool_prefetch(&pool, *hash);
        }
    }
}

viv_id viv_store_branch(viv_hash_store *store, viv_hash_key key) {
    return viv_store_hashed_branch(store, key, viv_key_hash(key));
}

viv_id viv_store_hashed_leaf(viv_hash_store *store, const viv_hash_leaf *leaf, uint32_t hash) {
    uint64_t any = 0;
    for (int i = 0; i < 16; i++) {
        any |= leaf->words[i];
    }
    if (any == 0) {
        return 0;
    }
    viv_hash_pool *pool = &store->pools[VIV_LEAVES];
    uint32_t *vacant = NULL;
    uint32_t number = viv_pool_find(pool, hash, leaf, sizeof *leaf, sizeof *leaf, &vacant);
    if (vacant != NULL) {
        number = pool->count++;
        *vacant = hash << pool->bits | number;
        *viv_leaf_at(store, number) = *leaf;
    }
    return number | VIV_LEAF_FLAG;
}

void viv_store_read_tile(const viv_hash_store *store, viv_id tile, uint64_t rows[64]) {
    for (int south = 0; south < 2; south++) {
        const viv_hash_leaf *west = viv_leaf_at(store, viv_child(store, tile, 2 * south));
        const viv_hash_leaf *east = viv_leaf_at(store, viv_child(store, tile, 2 * south + 1));
        for (int y = 0; y < VIV_LEAF_SIDE; y++) {
            *rows++ = west->rows[y % 8][y / 8] | (uint64_t)east->rows[y % 8][y / 8]
                                                     << VIV_LEAF_SIDE;
        }
    }
}

viv_id viv_store_tile(viv_hash_store *store, const uint64_t rows[64]) {
    viv_hash_key key;
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_hash_leaf leaf;
        for (int y = 0; y < VIV_LEAF_SIDE; y++) {
            leaf.rows[y % 8][y / 8] =
                (uint32_t)(rows[quadrant / 2 * VIV_LEAF_SIDE + y] >> quadrant % 2 * VIV_LEAF_SIDE);
        }
        key.children[quadrant] = viv_store_hashed_leaf(store, &leaf, viv_leaf_hash(&leaf));
    }
    return viv_store_branch(store, key);
}
