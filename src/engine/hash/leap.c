/* Time goes to cache misses, so each group of nodes is hashed and prefetched before any is sought.
 *
 * A short step gives the nine parts their whole step or none at all, and the four what is left. So
 * any number of generations takes one descent, and all but one step size on each level is whole. */
#include "engine/hash/leap.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    WORK_A_CALL = 128
};

static uint64_t whole_step(int level) {
    return level - 2 < 64 ? UINT64_C(1) << (level - 2) : UINT64_MAX;
}

INLINE void find_branches(viv_hash_store *store, const viv_hash_key *keys, int count, viv_id *ids) {
    uint32_t hashes[9];
#pragma GCC unroll 9
    for (int i = 0; i < count; i++) {
        hashes[i] = viv_key_hash(keys[i]);
        viv_pool_prefetch(&store->pools[VIV_BRANCHES], hashes[i]);
    }
#pragma GCC unroll 9
    for (int i = 0; i < count; i++) {
        ids[i] = viv_store_hashed_branch(store, keys[i], hashes[i]);
    }
}

static viv_hash_key short_step_key(viv_id branch, uint64_t generations) {
    return branch == 0 ? (viv_hash_key){0}
                       : (viv_hash_key){.short_step = {generations, branch, VIV_UNKNOWN}};
}

/* The branch that a task advances, and by how much. */
INLINE viv_id read_task(const viv_hash_store *store, viv_id task, int level,
                        uint64_t *generations) {
    const viv_hash_key *key = &viv_branch_at(store, task)->key;
    *generations = viv_is_short_step(key) ? key->short_step.generations : whole_step(level);
    return viv_is_short_step(key) ? key->short_step.branch : task;
}

INLINE void await_parts(viv_hash_store *store, viv_hash_frame *frame, int count) {
    uint32_t waiting = 0;
#pragma GCC unroll 9
    for (int i = 0; i < count; i++) {
        viv_hash_branch *part = viv_branch_at(store, frame->parts[i]);
        part->used = store->epoch;
        waiting |= (uint32_t)(part->result == VIV_UNKNOWN) << i;
    }
    frame->waiting = waiting;
    frame->count = (uint8_t)count;
}

/* Returns the leaf's hash. */
static uint32_t run_kernel(const viv_leap *leap, const viv_hash_store *store, viv_hash_key tile,
                           uint64_t generations, viv_hash_leaf *middle) {
    const viv_hash_leaf *quadrants[4];
    for (int i = 0; i < 4; i++) {
        quadrants[i] = viv_leaf_at(store, tile.children[i]);
    }
    leap->kernel(quadrants, (int)generations, &leap->rule, middle);
    uint32_t hash = viv_leaf_hash(middle);
    viv_pool_prefetch(&store->pools[VIV_LEAVES], hash);
    return hash;
}

static void take_middles(const viv_leap *leap, viv_hash_store *store, viv_hash_key keys[9],
                         int level, viv_id middles[9]) {
    for (int i = 0; i < 9; i++) {
        if (level > VIV_TILE_LEVEL) {
            for (int quadrant = 0; quadrant < 4; quadrant++) {
                keys[i].children[quadrant] =
                    viv_child(store, keys[i].children[quadrant], 3 - quadrant);
            }
        } else if ((keys[i].words[0] | keys[i].words[1]) == 0) {
            middles[i] = 0;
        } else {
            viv_hash_leaf leaf;
            middles[i] =
                viv_store_hashed_leaf(store, &leaf, run_kernel(leap, store, keys[i], 0, &leaf));
        }
    }
    if (level > VIV_TILE_LEVEL) {
        find_branches(store, keys, 9, middles);
    }
}

INLINE void begin_nine(viv_leap *leap, viv_hash_store *store, viv_id task, int level) {
    viv_hash_frame *frame = &leap->frames[level];
    uint64_t generations = 0;
    viv_id branch = read_task(store, task, level, &generations);
    uint64_t half = whole_step(level - 1);
    viv_hash_key keys[9];
    viv_nine_keys(store, branch, keys);
    leap->work++;
    leap->short_work += branch != task;
    frame->task = task;
    frame->only_middles = generations <= half;
    if (frame->only_middles) {
        viv_hash_key copies[9];
        memcpy(copies, keys, sizeof keys);
        take_middles(leap, store, copies, level - 1, frame->parts);
        frame->later_generations = generations;
        frame->waiting = 0;
        frame->count = 9;
        return;
    }
    frame->later_generations = generations - half;
    viv_id found[5];
    find_branches(store, (viv_hash_key[]){keys[1], keys[3], keys[4], keys[5], keys[7]}, 5, found);
    const viv_id *corners = viv_branch_at(store, branch)->key.children;
    const viv_id parts[9] = {corners[0], found[0],   corners[1], found[1],  found[2],
                             found[3],   corners[2], found[4],   corners[3]};
    memcpy(frame->parts, parts, sizeof parts);
    await_parts(store, frame, 9);
}

INLINE void begin_four(viv_hash_store *store, viv_hash_frame *frame, int level) {
    uint64_t results[9];
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        results[i] =
            frame->only_middles ? frame->parts[i] : viv_branch_at(store, frame->parts[i])->result;
    }
    viv_hash_key keys[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const uint64_t *corner = &results[i / 2 * 3 + i % 2];
        keys[i] =
            (viv_hash_key){.words = {corner[0] | corner[1] << 32, corner[3] | corner[4] << 32}};
    }
    find_branches(store, keys, 4, frame->parts);
    if (frame->later_generations != whole_step(level - 1)) {
        for (int i = 0; i < 4; i++) {
            keys[i] = short_step_key(frame->parts[i], frame->later_generations);
        }
        find_branches(store, keys, 4, frame->parts);
    }
    frame->only_middles = false;
    await_parts(store, frame, 4);
}

INLINE void end_frame(viv_hash_store *store, const viv_hash_frame *frame) {
    uint64_t results[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        results[i] = viv_branch_at(store, frame->parts[i])->result;
    }
    viv_hash_key key = {.words = {results[0] | results[1] << 32, results[2] | results[3] << 32}};
    viv_id result = viv_store_hashed_branch(store, key, viv_key_hash(key));
    viv_hash_branch *task = viv_branch_at(store, frame->task);
    task->result = result;
    task->used = store->epoch;
}

/* For a frame whose parts are tiles. */
static void run_tiles(viv_leap *leap, viv_hash_store *store, viv_hash_frame *frame) {
    viv_hash_leaf middles[9];
    uint32_t hashes[9];
    viv_id tasks[9];
    int count = 0;
    for (; frame->waiting != 0; frame->waiting &= frame->waiting - 1, count++) {
        uint64_t generations = 0;
        tasks[count] = frame->parts[__builtin_ctz(frame->waiting)];
        viv_id tile = read_task(store, tasks[count], VIV_TILE_LEVEL, &generations);
        hashes[count] =
            run_kernel(leap, store, viv_branch_at(store, tile)->key, generations, &middles[count]);
    }
    for (int i = 0; i < count; i++) {
        viv_branch_at(store, tasks[i])->result =
            viv_store_hashed_leaf(store, &middles[i], hashes[i]);
    }
    leap->work += (uint64_t)count;
}

void viv_leap_continue(viv_leap *leap, viv_hash_store *store) {
    const uint64_t enough = leap->work + WORK_A_CALL;
    int level = leap->level;
    while (level <= leap->top.level && leap->work < enough && viv_store_has_room(store)) {
        viv_hash_frame *frame = &leap->frames[level];
        if (frame->waiting == 0) {
            if (frame->count == 9) {
                begin_four(store, frame, level);
            } else {
                end_frame(store, frame);
                level++;
            }
        } else if (level == VIV_TILE_LEVEL + 1) {
            run_tiles(leap, store, frame);
        } else {
            viv_id task = frame->parts[__builtin_ctz(frame->waiting)];
            frame->waiting &= frame->waiting - 1;
            if (viv_branch_at(store, task)->result == VIV_UNKNOWN) {
                begin_nine(leap, store, task, --level);
            }
        }
    }
    leap->level = level;
}

void viv_leap_start(viv_leap *leap, viv_hash_store *store, viv_hash_square cells,
                    uint64_t generations) {
    while (viv_level_side(cells.level - 1) < generations) {
        cells = viv_square_widen(store, cells);
    }
    /* The result is the top's middle, and must hold all that the cells can reach. */
    leap->top = viv_square_widen(store, viv_square_widen(store, cells));
    leap->top.id = viv_store_branch(store, short_step_key(leap->top.id, generations));
    leap->generations = generations;
    leap->work = leap->short_work = 0;
    leap->level = leap->top.level + 1;
    viv_hash_branch *task = viv_branch_at(store, leap->top.id);
    task->used = store->epoch;
    if (task->result == VIV_UNKNOWN) {
        begin_nine(leap, store, leap->top.id, --leap->level);
    }
}

viv_hash_square viv_leap_result(const viv_leap *leap, viv_hash_store *store) {
    viv_hash_square top = leap->top;
    viv_i128 quarter = viv_level_side(top.level - 2);
    return viv_square_trim(store,
                           (viv_hash_square){top.x + quarter, top.y + quarter,
                                             viv_branch_at(store, top.id)->result, top.level - 1});
}
