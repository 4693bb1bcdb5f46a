#include "engine/hash/arena.h"

#include "base/error.h"

enum {
    LEAST_BITS = 6,
    BLOCK_IDS = 256,
    /* Up to this size an index grows fourfold, since refilling it costs more than its memory. */
    SMALL_BITS = 16,
    /* The arena grows by the limit divided by this. */
    PARTS = 32,
    BUDGET_FOR_EACH_OF_A_BATCH = 128 << 10,
    /* Widening a square adds five branches for each level, and a few more follow. */
    BRANCHES_OF_A_WALK = 340
};

static const uint64_t LARGEST_BUDGET = UINT64_C(1) << 38;

static const int most_bits[VIV_NODE_KINDS] = {
    [VIV_LEAVES] = VIV_LEAF_NUMBER_BITS + 1, [VIV_BRANCHES] = 31};

static const uint64_t item_sizes[VIV_NODE_KINDS] = {
    [VIV_LEAVES] = sizeof(viv_hash_leaf), [VIV_BRANCHES] = sizeof(viv_hash_branch)};

viv_status viv_arena_open(viv_hash_arena *arena, uint64_t budget, viv_error *error) {
    budget = budget < LARGEST_BUDGET ? budget : LARGEST_BUDGET;
    int64_t batch = viv_clamp((int64_t)budget / BUDGET_FOR_EACH_OF_A_BATCH, 1, VIV_LARGEST_BATCH);
    *arena = (viv_hash_arena){.budget = budget,
                              .threads = 1,
                              .batch = (int)batch,
                              .epoch = 1,
                              .other = {VIV_LEAF_LEVEL + 1, .nodes = 1}};
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        arena->sets[i].count = 1;
        if (!viv_region_new(&arena->sets[i].items) || !viv_region_new(&arena->sets[i].slots)) {
            return VIV_FAIL_MEMORY(error);
        }
    }
    return VIV_OK;
}

void viv_arena_close(viv_hash_arena *arena) {
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        viv_region_free(&arena->sets[i].items);
        viv_region_free(&arena->sets[i].slots);
    }
}

/* Gives how many nodes may be added after the last check for room. */
static uint32_t spare(const viv_hash_arena *arena, int kind) {
    int each =
        9 * arena->batch * arena->other.nodes + (kind == VIV_BRANCHES ? BRANCHES_OF_A_WALK : 1);
    return (uint32_t)(arena->threads > 1 ? arena->threads * (each + 2 * BLOCK_IDS) : each);
}

static uint64_t set_bytes(const viv_hash_arena *arena, int kind, uint32_t count, int bits) {
    return (count + spare(arena, kind)) * item_sizes[kind] + (sizeof(uint32_t) << bits);
}

/* Gives the count of nodes at which an index of that size is full. */
static int64_t capacity(const viv_hash_arena *arena, int kind, int bits) {
    return (INT64_C(1) << bits) / 2 - spare(arena, kind);
}

static int least_bits(const viv_hash_arena *arena, int kind) {
    int bits = LEAST_BITS;
    while (capacity(arena, kind, bits) <= arena->sets[kind].count) {
        bits++;
    }
    return bits;
}

uint64_t viv_arena_least_bytes(const viv_hash_arena *arena) {
    uint64_t bytes = 0;
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        bytes += set_bytes(arena, i, arena->sets[i].count, least_bits(arena, i));
    }
    return bytes;
}

uint64_t viv_arena_bytes(const viv_hash_arena *arena) {
    uint64_t bytes = 0;
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        bytes += set_bytes(arena, i, arena->sets[i].touched, arena->sets[i].bits);
    }
    return bytes;
}

void viv_arena_give_back_pages(viv_hash_arena *arena) {
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        viv_node_set *set = &arena->sets[i];
        set->touched = (uint32_t)viv_max(set->stop, set->count);
        viv_region_shrink(&set->items, (size_t)(set->touched * item_sizes[i]));
    }
}

/* Gives a copy of the set, with more room if it was full. */
static viv_node_set plan_room(const viv_hash_arena *arena, int kind, uint64_t limit) {
    viv_node_set plan = arena->sets[kind];
    if (plan.count >= plan.stop) {
        int bits = least_bits(arena, kind);
        if (bits > plan.bits) {
            bool cheap = bits < SMALL_BITS && sizeof(uint32_t) << (bits + 1) < limit / PARTS;
            plan.bits = bits + cheap;
        }
        int64_t part = (int64_t)(limit / PARTS / item_sizes[kind]) + 1;
        plan.stop = (uint32_t)viv_min(plan.count + part, capacity(arena, kind, plan.bits));
    }
    return plan;
}

bool viv_arena_add_room(viv_hash_arena *arena, uint64_t limit) {
    viv_node_set plans[VIV_NODE_KINDS];
    uint64_t bytes = 0;
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        viv_node_set *set = &arena->sets[i];
        plans[i] = plan_room(arena, i, limit);
        uint64_t item_bytes = (plans[i].stop + spare(arena, i)) * item_sizes[i];
        uint64_t slot_bytes = (uint64_t)sizeof(uint32_t) << plans[i].bits;
        bytes += item_bytes + slot_bytes;
        if (bytes > limit || plans[i].bits > most_bits[i] ||
            !viv_region_fit(&set->items, item_bytes, arena->budget) ||
            !viv_region_fit(&set->slots, slot_bytes, arena->budget / 2)) {
            return false;
        }
    }
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        arena->sets[i].stop = plans[i].stop;
        arena->sets[i].bits = plans[i].bits;
        arena->sets[i].touched = (uint32_t)viv_max(arena->sets[i].touched, plans[i].stop);
    }
    arena->epoch = (uint16_t)((arena->epoch + 1) % UINT16_MAX);
    /* The pages of dropped nodes are kept until they are in the way, since new pages are slow. */
    if (viv_arena_bytes(arena) > limit) {
        viv_arena_give_back_pages(arena);
    }
    return true;
}

void viv_arena_shrink(viv_hash_arena *arena, bool indexes_too) {
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        viv_node_set *set = &arena->sets[i];
        set->stop = 0;
        if (indexes_too) {
            set->bits = (int)viv_min(set->bits, least_bits(arena, i));
            viv_region_shrink(&set->slots, sizeof(uint32_t) << set->bits);
        }
    }
}

void viv_arena_expect_threads(viv_hash_arena *arena, int threads) {
    arena->threads = threads;
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        arena->sets[i].stop = (uint32_t)viv_min(arena->sets[i].stop, arena->sets[i].count);
    }
}

viv_hash_arena viv_arena_copy(viv_hash_arena *arena) {
    viv_hash_arena copy = *arena;
    copy.original = arena;
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        copy.sets[i].block_end = copy.sets[i].count;
    }
    return copy;
}

void viv_arena_take_block(viv_hash_arena *copy, int kind) {
    viv_node_set *set = &copy->sets[kind];
    set->count = __atomic_fetch_add(&copy->original->sets[kind].count, BLOCK_IDS, __ATOMIC_RELAXED);
    set->block_end = set->count + BLOCK_IDS;
}

void viv_arena_end_copy(viv_hash_arena *copy) {
    for (int i = 0; i < VIV_NODE_KINDS; i++) {
        const viv_node_set *set = &copy->sets[i];
        memset(set->items.start + (size_t)(set->count * item_sizes[i]), 0,
               (size_t)((set->block_end - set->count) * item_sizes[i]));
    }
}

void viv_arena_read_tile(const viv_hash_arena *arena, viv_id tile, uint64_t rows[64]) {
    if (arena->other.read_rows != NULL) {
        arena->other.read_rows(arena->other.context, arena, tile, false, rows);
        return;
    }
    viv_hash_tile leaves = viv_tile_of(arena, &viv_branch_at(arena, tile)->key);
    viv_tile_rows(&leaves, rows);
}
