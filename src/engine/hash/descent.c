/* Every worker makes the same descent from the top, and claims the tasks that it takes on, so that
 * the others take different ones. A worker that needs only claimed tasks is idle. It helps by going
 * into those tasks too, until it finds parts to claim, and meanwhile the others leave it a share.
 *
 * A result is the same whoever finds it, so work done twice does no harm, and no worker depends on
 * another to go on. */
#include "base/pool.h"
#include "engine/hash/frame.h"

#include <stdlib.h>

enum {
    TASKS_A_CALL = 256,
    /* Smaller tasks end sooner than help could reach them, unless their worker has lost its core.
     * So an idle worker first waits for them, for some microseconds. */
    LOWEST_HELPED_LEVEL = 8,
    MOST_WAITS = 200,
    REPEATS_REMEMBERED = 256
};

static bool claim(viv_hash_branch *task, bool shared) {
    if (!shared) {
        task->result = VIV_CLAIMED;
        return true;
    }
    return __atomic_compare_exchange_n(&task->result, &(viv_id){VIV_UNKNOWN}, VIV_CLAIMED, false,
                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

/* Fills `below` with the parts before `end` that nobody has claimed, and claims them. */
static int claim_parts(const viv_hash_arena *arena, viv_hash_frame *frame, int end,
                       viv_hash_frame *below) {
    const int batch = arena->batch;
    const uint16_t epoch = arena->epoch;
    const bool shared = arena->original != NULL;
    int next = frame->next_part;
    int count = 0;
    while (next < end && count < batch) {
        /* Which parts are unknown cannot be predicted, so they are first listed with no branch. */
        int listed = count;
        for (; next < end && listed < batch; next++) {
            viv_hash_branch *part = viv_branch_at(arena, frame->parts[next]);
            below->tasks[listed] = frame->parts[next];
            listed += viv_result_of(part) == VIV_UNKNOWN;
            viv_mark_used(part, epoch);
        }
        for (int i = count; i < listed; i++) {
            viv_hash_branch *part = viv_branch_at(arena, below->tasks[i]);
            below->tasks[count] = below->tasks[i];
            count += viv_result_of(part) == VIV_UNKNOWN && claim(part, shared);
        }
    }
    frame->next_part = next;
    below->helping = false;
    below->task_count = count;
    return count;
}

/* Gives the end of the parts that the worker may claim, and leaves shares for the idle workers. */
static int end_of_share(const viv_hash_worker *worker, const viv_hash_frame *frame) {
    int others =
        atomic_load_explicit(&worker->descent->idle_workers, memory_order_relaxed) - worker->idle;
    if (others == 0 || worker->level < LOWEST_HELPED_LEVEL) {
        return frame->part_count;
    }
    int unknown[9 * VIV_LARGEST_BATCH];
    int count = 0;
    for (int i = frame->next_part; i < frame->part_count; i++) {
        unknown[count] = i;
        count += viv_result_of(viv_branch_at(worker->arena, frame->parts[i])) == VIV_UNKNOWN;
    }
    int share = (count + others) / (others + 1);
    return share < count ? unknown[share] : frame->part_count;
}

static void set_idle(viv_hash_worker *worker, bool idle) {
    if (worker->idle != idle) {
        worker->idle = idle;
        atomic_fetch_add_explicit(&worker->descent->idle_workers, idle ? 1 : -1,
                                  memory_order_relaxed);
    }
}

/* Gives the place of the first id from `first` on that has no result yet, or `count`. */
static int first_open(const viv_hash_arena *arena, const viv_id *ids, int first, int count) {
    while (first < count && viv_is_known(viv_result_of(viv_branch_at(arena, ids[first])))) {
        first++;
    }
    return first;
}

/* Fills `below` with parts that other workers have claimed. */
static void list_open_parts(const viv_hash_arena *arena, const viv_hash_frame *frame,
                            viv_hash_frame *below) {
    viv_id seen[REPEATS_REMEMBERED] = {0};
    int count = 0;
    for (int i = frame->first_open_part; i < frame->part_count && count < arena->batch; i++) {
        viv_id part = frame->parts[i];
        if (seen[part % REPEATS_REMEMBERED] != part &&
            !viv_is_known(viv_result_of(viv_branch_at(arena, part)))) {
            below->tasks[count++] = seen[part % REPEATS_REMEMBERED] = part;
        }
    }
    below->helping = true;
    below->task_count = count;
}

/* Starts on the tasks that were put in the frame below. */
static void go_down(viv_hash_worker *worker) {
    const viv_hash_frame *frame = &worker->frames[worker->level];
    const int level = worker->level - 1;
    const uint64_t whole = viv_whole_step(worker->arena, level);
    const uint64_t generations = frame->stage == VIV_FOUR_TASKS ? frame->later_generations : whole;
    const uint64_t claimed = frame[-1].helping ? 0 : (uint64_t)frame[-1].task_count;
    worker->work.tasks += claimed;
    worker->work.short_steps += generations != whole ? claimed : 0;
    const bool are_tiles = level == worker->arena->other.tile_level;
    worker->work.tiles += are_tiles ? claimed : 0;
    worker->work.batches += claimed != 0;
    worker->waits = 0;
    if (are_tiles) {
        viv_frame_finish_tiles(worker, generations);
    } else {
        worker->level = level;
        viv_frame_begin(worker, level, generations);
    }
}

static bool has_open_parts(const viv_hash_worker *worker, viv_hash_frame *frame) {
    if (worker->descent->worker_count > 1) {
        frame->first_open_part =
            first_open(worker->arena, frame->parts, frame->first_open_part, frame->part_count);
        return frame->first_open_part < frame->part_count;
    }
    return false;
}

/* Takes the deepest frame one stage on. Gives false if it can only wait, or all is done. */
static bool continue_frame(viv_hash_worker *worker) {
    viv_hash_arena *arena = worker->arena;
    const int level = worker->level;
    viv_hash_frame *frame = &worker->frames[level];
    if (frame->helping &&
        first_open(arena, frame->tasks, 0, frame->task_count) == frame->task_count) {
        worker->level++;
    } else if (frame->next_part < frame->part_count) {
        if (claim_parts(arena, frame, end_of_share(worker, frame), frame - 1) > 0) {
            set_idle(worker, false);
            go_down(worker);
        }
    } else if (has_open_parts(worker, frame)) {
        set_idle(worker, true);
        if (level <= LOWEST_HELPED_LEVEL && ++worker->waits < MOST_WAITS) {
            viv_spin_once();
            return false;
        }
        list_open_parts(arena, frame, frame - 1);
        go_down(worker);
    } else if (level > worker->descent->top.level) {
        return false;
    } else if (frame->stage != VIV_FOUR_TASKS) {
        viv_frame_find_four_tasks(worker, level);
    } else {
        viv_frame_end(worker, worker->level++);
    }
    return true;
}

bool viv_worker_continue(viv_hash_worker *worker) {
    const uint64_t enough = worker->work.tasks + TASKS_A_CALL;
    for (int stage = 0; stage < TASKS_A_CALL && worker->work.tasks < enough; stage++) {
        if (!viv_arena_has_room(worker->arena) || !continue_frame(worker)) {
            break;
        }
    }
    return viv_arena_has_room(worker->arena) &&
           !viv_descent_is_done(worker->descent, worker->arena);
}

void viv_descent_start(viv_descent *descent, viv_hash_arena *arena, viv_hash_square cells,
                       uint64_t generations) {
    viv_descent_end(descent, arena);
    while (viv_level_side(cells.level - 1 - arena->other.lag) < generations) {
        cells = viv_square_widen(arena, cells);
    }
    /* The result is the top's middle, and must hold all that the cells can reach. */
    descent->top = viv_square_widen(arena, viv_square_widen(arena, cells));
    descent->top.id =
        viv_arena_branch(arena, viv_short_step_key(descent, descent->top.id, generations));
    descent->generations = generations;
    descent->work = (viv_hash_work){0};
}

bool viv_descent_add_worker(viv_descent *descent) {
    viv_hash_worker *worker = descent->workers[descent->worker_count];
    if (worker == NULL) {
        worker = descent->workers[descent->worker_count] = calloc(1, sizeof *worker);
        if (worker == NULL) {
            return false;
        }
        worker->descent = descent;
        worker->streams = (viv_streams){
            .kernel = descent->kernel, .rule = &descent->rule, .meetings = &descent->meetings};
    }
    descent->worker_count++;
    worker->idle = false;
    /* A frame above the top has that as its only part. */
    worker->level = descent->top.level + 1;
    viv_hash_frame *frame = &worker->frames[worker->level];
    frame->stage = VIV_FOUR_TASKS;
    frame->helping = false;
    frame->task_count = frame->next_part = frame->first_open_part = 0;
    frame->part_count = 1;
    frame->parts[0] = descent->top.id;
    frame->later_generations = descent->generations;
    return true;
}

viv_hash_square viv_descent_result(const viv_descent *descent, viv_hash_arena *arena) {
    viv_hash_square top = descent->top;
    viv_i128 quarter = viv_level_side(top.level - 2);
    return viv_square_trim(arena,
                           (viv_hash_square){top.x + quarter, top.y + quarter,
                                             viv_branch_at(arena, top.id)->result, top.level - 1});
}

static void drop_claims(const viv_hash_arena *arena, const viv_hash_frame *frame) {
    for (int i = 0; i < frame->task_count; i++) {
        viv_hash_branch *task = viv_branch_at(arena, frame->tasks[i]);
        task->result = task->result == VIV_CLAIMED ? VIV_UNKNOWN : task->result;
    }
}

void viv_descent_end(viv_descent *descent, const viv_hash_arena *arena) {
    for (int i = 0; i < descent->worker_count; i++) {
        const viv_hash_worker *worker = descent->workers[i];
        for (int level = worker->level; level <= descent->top.level; level++) {
            drop_claims(arena, &worker->frames[level]);
        }
    }
    descent->generations = 0;
    descent->worker_count = 0;
    atomic_store_explicit(&descent->idle_workers, 0, memory_order_relaxed);
}
