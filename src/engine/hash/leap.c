/* HashLife waits for memory, not for sums. Tasks of one level and moment do not depend on each
 * other, so they go through each stage as a batch, and their cache misses overlap.
 *
 * A short step gives its nine parts their whole step or none at all, and the four what is left. So
 * any number of generations takes one descent, with at most one short size on each level. */
#include "engine/hash/leap.h"

enum {
    WORK_A_CALL = 256,
    TILES_AT_ONCE = 32
};

/* Saturates where no leap is that long. */
static uint64_t whole_step(int level) {
    return (unsigned)level - 2 < 64 ? UINT64_C(1) << ((unsigned)level - 2) : UINT64_MAX;
}

static viv_hash_key short_step_key(viv_id branch, uint64_t generations) {
    return branch == 0 ? (viv_hash_key){0}
                       : (viv_hash_key){.short_step = {generations, branch, VIV_UNKNOWN}};
}

static viv_id branch_of(const viv_hash_store *store, viv_id task) {
    const viv_hash_key *key = &viv_branch_at(store, task)->key;
    return viv_is_short_step(key) ? key->short_step.branch : task;
}

static void prefetch_children(const viv_hash_store *store, const viv_hash_key *key) {
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_prefetch_branch(store, key->children[quadrant]);
    }
}

static void advance_tiles(const viv_leap *leap, viv_hash_store *store, const viv_hash_key *tiles,
                          int count, uint64_t generations, viv_id *results) {
    for (int first = 0; first < count; first += TILES_AT_ONCE) {
        viv_hash_leaf middles[TILES_AT_ONCE];
        int group = (int)viv_min(count - first, TILES_AT_ONCE);
        for (int i = 0; i < group; i++) {
            const viv_hash_leaf *quadrants[4];
            for (int quadrant = 0; quadrant < 4; quadrant++) {
                quadrants[quadrant] = viv_leaf_at(store, tiles[first + i].children[quadrant]);
                if (first + i + 2 < count) {
                    viv_prefetch_leaf(store, tiles[first + i + 2].children[quadrant]);
                }
            }
            leap->kernel(quadrants, (int)generations, &leap->rule, &middles[i]);
        }
        viv_store_leaves(store, middles, group, results + first);
    }
}

static void finish_tiles(viv_leap *leap, viv_hash_store *store, uint64_t generations) {
    const viv_hash_frame *frame = &leap->frames[VIV_TILE_LEVEL];
    viv_hash_key *tiles = leap->keys;
    viv_id results[VIV_LARGEST_BATCH];
    const int count = frame->task_count;
    for (int i = 0; i < count; i++) {
        tiles[i] = viv_branch_at(store, branch_of(store, frame->tasks[i]))->key;
    }
    advance_tiles(leap, store, tiles, count, generations, results);
    for (int i = 0; i < count; i++) {
        viv_branch_at(store, frame->tasks[i])->result = results[i];
    }
}

static void enter_stage(viv_hash_frame *frame, viv_hash_stage stage) {
    frame->stage = stage;
    frame->part_count = (stage == VIV_FOUR_TASKS ? 4 : 9) * frame->task_count;
    frame->next_part = stage == VIV_NINE_MIDDLES ? frame->part_count : 0;
}

static void find_nine_middles(viv_leap *leap, viv_hash_store *store, int level) {
    viv_hash_frame *frame = &leap->frames[level];
    viv_hash_key *keys = leap->keys;
    int count = 0;
    for (int i = 0; i < frame->task_count; i++, count += 9) {
        viv_nine_keys(store, branch_of(store, frame->tasks[i]), &keys[count]);
    }
    if (level - 1 == VIV_TILE_LEVEL) {
        advance_tiles(leap, store, keys, count, 0, frame->parts);
        return;
    }
    for (int i = 0; i < count; i++) {
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            keys[i].children[quadrant] = viv_child(store, keys[i].children[quadrant], 3 - quadrant);
        }
    }
    viv_store_branches(store, keys, count, frame->parts);
}

/* The four at the corners are the branch's children, so only five must be sought. */
static void find_nine_tasks(viv_leap *leap, viv_hash_store *store, int level) {
    viv_hash_frame *frame = &leap->frames[level];
    static const int between[5] = {1, 3, 4, 5, 7};
    viv_hash_key *keys = leap->keys;
    viv_id found[5 * VIV_LARGEST_BATCH];
    const int count = frame->task_count;
    for (int i = 0; i < count; i++) {
        viv_id branch = branch_of(store, frame->tasks[i]);
        viv_hash_key nine[9];
        viv_nine_keys(store, branch, nine);
        for (int j = 0; j < 5; j++) {
            keys[5 * i + j] = nine[between[j]];
        }
        for (int j = 0; j < 4; j++) {
            frame->parts[9 * i + j / 2 * 6 + j % 2 * 2] = viv_child(store, branch, j);
        }
    }
    viv_store_branches(store, keys, 5 * count, found);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < 5; j++) {
            frame->parts[9 * i + between[j]] = found[5 * i + j];
        }
    }
}

static void begin_frame(viv_leap *leap, viv_hash_store *store, int level, uint64_t generations) {
    viv_hash_frame *frame = &leap->frames[level];
    for (int i = 0; i < frame->task_count; i++) {
        prefetch_children(store, &viv_branch_at(store, branch_of(store, frame->tasks[i]))->key);
    }
    uint64_t half = whole_step(level - 1);
    if (generations > half) {
        find_nine_tasks(leap, store, level);
    } else {
        find_nine_middles(leap, store, level);
    }
    frame->later_generations = generations > half ? generations - half : generations;
    enter_stage(frame, generations > half ? VIV_NINE_TASKS : VIV_NINE_MIDDLES);
}

static void replace_parts_by_results(const viv_hash_store *store, viv_hash_frame *frame) {
    const int count = frame->part_count;
    for (int i = 0; i < count; i++) {
        frame->parts[i] = viv_branch_at(store, frame->parts[i])->result;
    }
}

static void find_four_tasks(viv_leap *leap, viv_hash_store *store, int level) {
    viv_hash_frame *frame = &leap->frames[level];
    if (frame->stage == VIV_NINE_TASKS) {
        replace_parts_by_results(store, frame);
    }
    viv_hash_key *keys = leap->keys;
    int count = 0;
    for (int i = 0; i < frame->task_count; i++) {
        for (int j = 0; j < 4; j++) {
            const viv_id *corner = &frame->parts[9 * i + j / 2 * 3 + j % 2];
            keys[count++] = (viv_hash_key){{corner[0], corner[1], corner[3], corner[4]}};
        }
    }
    viv_store_branches(store, keys, count, frame->parts);
    if (frame->later_generations != whole_step(level - 1)) {
        for (int i = 0; i < count; i++) {
            keys[i] = short_step_key(frame->parts[i], frame->later_generations);
        }
        viv_store_branches(store, keys, count, frame->parts);
    }
    enter_stage(frame, VIV_FOUR_TASKS);
}

static void end_frame(viv_leap *leap, viv_hash_store *store, int level) {
    viv_hash_frame *frame = &leap->frames[level];
    viv_hash_key *keys = leap->keys;
    const int count = frame->task_count;
    replace_parts_by_results(store, frame);
    memcpy(keys, frame->parts, (size_t)count * sizeof *keys);
    viv_store_branches(store, keys, count, frame->parts);
    for (int i = 0; i < count; i++) {
        viv_hash_branch *task = viv_branch_at(store, frame->tasks[i]);
        task->result = frame->parts[i];
        task->used = store->epoch;
    }
}

/* Fills `below` with the next parts that have no result, each only once. */
static int gather_tasks(const viv_hash_store *store, viv_hash_frame *frame, viv_hash_frame *below) {
    const int part_count = frame->part_count;
    const int batch = store->batch;
    const uint32_t epoch = store->epoch;
    int next = frame->next_part;
    int count = 0;
    for (; next < part_count && count < batch; next++) {
        viv_hash_branch *part = viv_branch_at(store, frame->parts[next]);
        bool unknown = part->result == VIV_UNKNOWN;
        below->tasks[count] = frame->parts[next];
        count += unknown;
        part->result += unknown; /* a second copy does not look unknown */
        part->used = epoch;
    }
    for (int i = 0; i < count; i++) {
        viv_branch_at(store, below->tasks[i])->result = VIV_UNKNOWN;
    }
    frame->next_part = next;
    below->task_count = count;
    return count;
}

void viv_leap_continue(viv_leap *leap, viv_hash_store *store) {
    const uint64_t enough = leap->work + WORK_A_CALL;
    int level = leap->level;
    while (level <= leap->top.level && leap->work < enough && viv_store_has_room(store)) {
        viv_hash_frame *frame = &leap->frames[level];
        int count = gather_tasks(store, frame, frame - 1);
        if (count > 0) {
            uint64_t whole = whole_step(level - 1);
            uint64_t generations =
                frame->stage == VIV_FOUR_TASKS ? frame->later_generations : whole;
            leap->work += (uint64_t)count;
            leap->short_work += generations != whole ? (uint64_t)count : 0;
            if (level - 1 == VIV_TILE_LEVEL) {
                finish_tiles(leap, store, generations);
            } else {
                begin_frame(leap, store, --level, generations);
            }
        } else if (frame->stage != VIV_FOUR_TASKS) {
            find_four_tasks(leap, store, level);
        } else {
            end_frame(leap, store, level++);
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
        viv_hash_frame *frame = &leap->frames[--leap->level];
        frame->tasks[0] = leap->top.id;
        frame->task_count = 1;
        begin_frame(leap, store, leap->level, generations);
    }
}

viv_hash_square viv_leap_result(const viv_leap *leap, viv_hash_store *store) {
    viv_hash_square top = leap->top;
    viv_i128 quarter = viv_level_side(top.level - 2);
    return viv_square_trim(store,
                           (viv_hash_square){top.x + quarter, top.y + quarter,
                                             viv_branch_at(store, top.id)->result, top.level - 1});
}
