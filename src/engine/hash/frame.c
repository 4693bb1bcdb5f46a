/* HashLife spends its time waiting for memory. Tasks of one level and moment do not depend on each
 * other, so they go through each stage as a batch, and their cache misses overlap.
 *
 * A short step advances its nine parts by their whole step or not at all, and the four by the rest.
 * So any number of generations takes one descent, with at most one short size on each level. */
#include "engine/hash/frame.h"

enum {
    TILES_AT_ONCE = 32,
    /* A shortcut visits so many nodes in the time of a task. */
    VISITS_A_TASK = 4
};

static viv_id branch_of(const viv_hash_arena *arena, viv_id task) {
    const viv_hash_key *key = &viv_branch_at(arena, task)->key;
    return viv_is_note(key) ? key->note.branch : task;
}

static void prefetch_children(const viv_hash_arena *arena, const viv_hash_key *key) {
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        viv_prefetch_branch(arena, key->children[quadrant]);
    }
}

static void advance_tiles(viv_hash_worker *worker, const viv_hash_key *keys, int count,
                          uint64_t generations, viv_id *results) {
    const viv_other_leaves *other = &worker->arena->other;
    if (other->advance != NULL) {
        other->advance(other->context, worker->arena, keys, count, (int)generations, results);
        return;
    }
    const viv_descent *descent = worker->descent;
    viv_tile_rule rule = descent->rule;
    rule.loops[0] = rule.loops[viv_descent_is_out_of_phase(descent)];
    for (int first = 0; first < count; first += TILES_AT_ONCE) {
        viv_hash_tile tiles[TILES_AT_ONCE];
        viv_hash_leaf middles[TILES_AT_ONCE];
        int group = (int)viv_min(count - first, TILES_AT_ONCE);
        for (int i = 0; i < group; i++) {
            tiles[i] = viv_tile_of(worker->arena, &keys[first + i]);
        }
        descent->kernel->advance(tiles, group, (int)generations, &rule, middles);
        viv_arena_leaves(worker->arena, middles, group, results + first);
        for (int i = 0; i < group; i++) {
            viv_heading heading = generations == VIV_TILE_GENERATIONS
                                      ? viv_heading_of_middle(&tiles[i], &middles[i])
                                      : viv_common_heading(&keys[first + i]);
            results[first + i] = viv_with_heading(results[first + i], heading);
        }
    }
}

void viv_frame_finish_tiles(viv_hash_worker *worker, uint64_t generations) {
    viv_hash_arena *arena = worker->arena;
    const viv_hash_frame *frame = &worker->frames[arena->other.tile_level];
    viv_hash_key *tiles = worker->keys;
    viv_id results[VIV_LARGEST_BATCH];
    const int count = frame->task_count;
    for (int i = 0; i < count; i++) {
        tiles[i] = viv_branch_at(arena, branch_of(arena, frame->tasks[i]))->key;
    }
    advance_tiles(worker, tiles, count, generations, results);
    for (int i = 0; i < count; i++) {
        viv_set_result(viv_branch_at(arena, frame->tasks[i]), results[i]);
    }
}

static void enter_stage(viv_hash_frame *frame, viv_hash_stage stage) {
    frame->stage = stage;
    frame->part_count = (stage == VIV_FOUR_TASKS ? 4 : 9) * frame->task_count;
    frame->next_part = stage == VIV_NINE_MIDDLES ? frame->part_count : 0;
    frame->first_open_part = frame->next_part;
}

static void find_nine_middles(viv_hash_worker *worker, int level) {
    viv_hash_arena *arena = worker->arena;
    viv_hash_frame *frame = &worker->frames[level];
    viv_hash_key *keys = worker->keys;
    int count = 0;
    for (int i = 0; i < frame->task_count; i++, count += 9) {
        viv_nine_keys(arena, branch_of(arena, frame->tasks[i]), &keys[count]);
    }
    if (level - 1 == arena->other.tile_level) {
        advance_tiles(worker, keys, count, 0, frame->parts);
        return;
    }
    for (int i = 0; i < count; i++) {
        for (int quadrant = 0; quadrant < 4; quadrant++) {
            keys[i].children[quadrant] = viv_child(arena, keys[i].children[quadrant], 3 - quadrant);
        }
    }
    viv_arena_branches(arena, keys, count, frame->parts);
}

/* The four corner squares are the branch's own children, so only five must be looked up. */
static void find_nine_tasks(viv_hash_worker *worker, int level) {
    viv_hash_arena *arena = worker->arena;
    viv_hash_frame *frame = &worker->frames[level];
    viv_hash_key *keys = worker->keys;
    viv_id found[5 * VIV_LARGEST_BATCH];
    const int count = frame->task_count;
    for (int i = 0; i < count; i++) {
        viv_id branch = branch_of(arena, frame->tasks[i]);
        viv_hash_key nine[9];
        viv_nine_keys(arena, branch, nine);
        for (int j = 0; j < 5; j++) {
            keys[5 * i + j] = nine[viv_between_corners[j]];
        }
        for (int j = 0; j < 4; j++) {
            frame->parts[9 * i + j / 2 * 6 + j % 2 * 2] = viv_child(arena, branch, j);
        }
    }
    viv_arena_branches(arena, keys, 5 * count, found);
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < 5; j++) {
            frame->parts[9 * i + viv_between_corners[j]] = found[5 * i + j];
        }
    }
}

static void take_shortcuts(viv_hash_worker *worker, int level) {
    viv_hash_frame *frame = &worker->frames[level];
    viv_streams *streams = &worker->streams;
    const uint64_t visits = streams->visits;
    streams->arena = worker->arena;
    /* A helper starts at the other end from the worker that claimed the tasks. */
    for (int i = 0; i < frame->task_count; i++) {
        viv_id task = frame->tasks[frame->helping ? frame->task_count - 1 - i : i];
        viv_hash_branch *entry = viv_branch_at(worker->arena, task);
        if (!viv_is_known(viv_result_of(entry))) {
            viv_id result = viv_streams_advance(streams, branch_of(worker->arena, task), level,
                                                !frame->helping);
            if (result != VIV_UNKNOWN) {
                viv_set_result(entry, result);
            }
        }
    }
    int kept = 0;
    for (int i = 0; i < frame->task_count; i++) {
        frame->tasks[kept] = frame->tasks[i];
        kept += !viv_is_known(viv_result_of(viv_branch_at(worker->arena, frame->tasks[i])));
    }
    frame->task_count = kept;
    worker->work.tasks += frame->helping ? 0 : (streams->visits - visits) / VISITS_A_TASK;
}

void viv_frame_begin(viv_hash_worker *worker, int level, uint64_t generations) {
    viv_hash_arena *arena = worker->arena;
    viv_hash_frame *frame = &worker->frames[level];
    for (int i = 0; i < frame->task_count; i++) {
        prefetch_children(arena, &viv_branch_at(arena, branch_of(arena, frame->tasks[i]))->key);
    }
    if (arena->other.advance == NULL && viv_streams_watch(&worker->streams, level) &&
        generations == viv_whole_step(arena, level)) {
        take_shortcuts(worker, level);
    }
    uint64_t half = viv_whole_step(arena, level - 1);
    if (generations > half) {
        find_nine_tasks(worker, level);
    } else {
        find_nine_middles(worker, level);
    }
    frame->later_generations = generations > half ? generations - half : generations;
    enter_stage(frame, generations > half ? VIV_NINE_TASKS : VIV_NINE_MIDDLES);
}

static void replace_parts_by_results(const viv_hash_arena *arena, viv_hash_frame *frame) {
    const int count = frame->part_count;
    for (int i = 0; i < count; i++) {
        frame->parts[i] = viv_result_of(viv_branch_at(arena, frame->parts[i]));
    }
}

void viv_frame_find_four_tasks(viv_hash_worker *worker, int level) {
    viv_hash_arena *arena = worker->arena;
    viv_hash_frame *frame = &worker->frames[level];
    if (frame->stage == VIV_NINE_TASKS) {
        replace_parts_by_results(arena, frame);
    }
    viv_hash_key *keys = worker->keys;
    int count = 0;
    for (int i = 0; i < frame->task_count; i++) {
        for (int j = 0; j < 4; j++) {
            const viv_id *corner = &frame->parts[9 * i + j / 2 * 3 + j % 2];
            keys[count++] = (viv_hash_key){{corner[0], corner[1], corner[3], corner[4]}};
        }
    }
    viv_arena_branches(arena, keys, count, frame->parts);
    if (frame->later_generations != viv_whole_step(arena, level - 1)) {
        for (int i = 0; i < count; i++) {
            keys[i] =
                viv_short_step_key(worker->descent, frame->parts[i], frame->later_generations);
        }
        viv_arena_branches(arena, keys, count, frame->parts);
    }
    enter_stage(frame, VIV_FOUR_TASKS);
}

void viv_frame_end(viv_hash_worker *worker, int level) {
    viv_hash_arena *arena = worker->arena;
    viv_hash_frame *frame = &worker->frames[level];
    viv_hash_key *keys = worker->keys;
    const int count = frame->task_count;
    replace_parts_by_results(arena, frame);
    memcpy(keys, frame->parts, (size_t)count * sizeof *keys);
    viv_arena_branches(arena, keys, count, frame->parts);
    for (int i = 0; i < count; i++) {
        viv_hash_branch *task = viv_branch_at(arena, frame->tasks[i]);
        viv_set_result(task, frame->parts[i]);
        viv_mark_used(task, arena->epoch);
    }
}
