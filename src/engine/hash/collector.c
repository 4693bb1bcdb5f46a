/* The collector makes room, by growing the arena or by dropping nodes that were not used lately.
 *
 * A collection is a series of passes along the arrays, each of which can stop anywhere. Survivors
 * slide down and keep their order. The indexes must be filled again anyway, so meanwhile they hold
 * a word for each node: first its mark, and then its forwarding address.
 *
 * The limit doubles when survivors nearly fill it, or when too much of the work is being done
 * again. To tell, a collection spares a thin sample of the results that it drops, and the next one
 * counts how many of those were asked for. */
#include "base/budget.h"
#include "engine/hash/hash.h"

enum {
    ITEMS_A_CALL = 1 << 15,
    /* A result is recent if it was used while the last eighth or so of the limit filled up. */
    RECENT_EPOCHS = 5,
    SAMPLE_EVERY = 1 << 13,
    /* Samples hold on to their children, so they are renewed after so many collections. */
    SAMPLE_COLLECTIONS = 16,
    TOLERATED_REWORK_SHARE = 4
};

/* A sampled result has this in place of its epoch, until it is asked for again. */
static const uint16_t SAMPLED = UINT16_MAX;

/* The passes of a collection run in this order. */
enum {
    NO_PASS,
    UNMARK_LEAVES,
    UNMARK_BRANCHES,
    MARK_RECENT,
    MARK_CHILDREN,
    MOVE_LEAVES,
    NUMBER_BRANCHES,
    RENUMBER_BRANCHES,
    MOVE_BRANCHES,
    CLEAR_LEAF_INDEX,
    CLEAR_BRANCH_INDEX,
    INDEX_LEAVES,
    INDEX_BRANCHES,
    PASSES
};

/* Gives the bits of an id that are not the node's number. */
static viv_id flags_of(viv_id id) {
    return id & VIV_LEAF_FLAG ? id & ~(viv_id)VIV_LEAF_NUMBER_MASK : 0;
}

static uint32_t *forwarding(const viv_hash_arena *arena, viv_id id) {
    return viv_set_slots(&arena->sets[id & VIV_LEAF_FLAG ? VIV_LEAVES : VIV_BRANCHES]) +
           (id ^ flags_of(id));
}

static void mark(const viv_hash_arena *arena, viv_id *id) {
    *forwarding(arena, *id) = *id != 0;
}

static void mark_with_result(const viv_hash_arena *arena, viv_id *task) {
    mark(arena, task);
    if (viv_is_known(viv_branch_at(arena, *task)->result)) {
        mark(arena, &viv_branch_at(arena, *task)->result);
    }
}

static void renumber(const viv_hash_arena *arena, viv_id *id) {
    uint32_t number = *forwarding(arena, *id);
    *id = number != 0 ? number | flags_of(*id) : 0;
}

typedef void id_visitor(const viv_hash_arena *arena, viv_id *id);

static inline void each_child(const viv_hash_arena *arena, viv_hash_key *key, id_visitor *visit) {
    if (viv_is_note(key)) {
        visit(arena, &key->note.branch);
        return;
    }
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        visit(arena, &key->children[quadrant]);
    }
}

static void each_id_of_frame(const viv_hash_arena *arena, viv_hash_frame *frame,
                             id_visitor *visit_node, id_visitor *visit_task) {
    for (int i = 0; i < frame->task_count; i++) {
        visit_task(arena, &frame->tasks[i]);
    }
    for (int i = 0; i < frame->part_count; i++) {
        (frame->stage == VIV_NINE_MIDDLES ? visit_node : visit_task)(arena, &frame->parts[i]);
    }
}

static void each_held_id(viv_hash *hash, id_visitor *visit_node, id_visitor *visit_task) {
    viv_descent *descent = &hash->descent;
    visit_node(&hash->arena, &hash->root.id);
    if (descent->generations == 0) {
        return;
    }
    visit_task(&hash->arena, &descent->top.id);
    for (int i = 0; i < descent->worker_count; i++) {
        viv_hash_worker *worker = descent->workers[i];
        for (int level = worker->level; level <= descent->top.level + 1; level++) {
            each_id_of_frame(&hash->arena, &worker->frames[level], visit_node, visit_task);
        }
    }
}

/* A pass does the items from `first` to before `end`. */
typedef void pass_function(viv_hash *hash, int kind, uint32_t first, uint32_t end);

static void clear_slots(viv_hash *hash, int kind, uint32_t first, uint32_t end) {
    memset(viv_set_slots(&hash->arena.sets[kind]) + first, 0, (end - first) * sizeof(uint32_t));
}

static void mark_recent(viv_hash *hash, int kind, uint32_t first, uint32_t end) {
    (void)kind;
    viv_hash_collector *collector = &hash->collector;
    bool keeps_samples =
        collector->recent_epochs != 0 && collector->collections % SAMPLE_COLLECTIONS != 0;
    for (viv_id id = first; id < end; id++) {
        viv_hash_branch *branch = viv_branch_at(&hash->arena, id);
        if (branch->used == SAMPLED) {
            collector->samples_reused--;
            branch->used = keeps_samples ? SAMPLED : 0;
        }
        if (collector->recent_epochs == 0 || !viv_is_known(branch->result)) {
            continue;
        }
        bool recent = branch->used != SAMPLED &&
                      (uint16_t)(hash->arena.epoch - branch->used) < collector->recent_epochs;
        if (!recent && (id + 1) % SAMPLE_EVERY == 0) {
            branch->used = SAMPLED;
        }
        if (recent || branch->used == SAMPLED) {
            collector->samples += branch->used == SAMPLED;
            mark_with_result(&hash->arena, &id);
        }
    }
}

/* The pass has gone by all branches after `passed`, so those among them are marked in depth. Only
 * threads make a child that comes after its parent. */
static void mark_below(const viv_hash_arena *arena, viv_id parent, viv_id passed) {
    const viv_hash_key *key = &viv_branch_at(arena, parent)->key;
    for (int i = 0; i < (viv_is_note(key) ? 1 : 4); i++) {
        viv_id child = viv_is_note(key) ? key->note.branch : key->children[i];
        bool missed = child > passed && child < VIV_LEAF_FLAG && *forwarding(arena, child) == 0;
        mark(arena, &child);
        if (missed) {
            mark_below(arena, child, passed);
        }
    }
}

/* Goes from the last branch back, so that parents are marked before their children. */
static void mark_children(viv_hash *hash, int kind, uint32_t first, uint32_t end) {
    const viv_hash_arena *arena = &hash->arena;
    for (uint32_t i = first; i < end; i++) {
        viv_id id = arena->sets[kind].count - 1 - i;
        if (*forwarding(arena, id) != 0) {
            mark_below(arena, id, id);
        }
    }
}

static void number_survivors(viv_hash *hash, int kind, uint32_t first, uint32_t end) {
    const viv_hash_arena *arena = &hash->arena;
    uint32_t *new_ids = viv_set_slots(&arena->sets[kind]);
    for (uint32_t i = first; i < end; i++) {
        if (new_ids[i] != 0) {
            new_ids[i] = hash->collector.kept[kind]++;
            if (kind == VIV_LEAVES) {
                memmove(viv_leaf_at(arena, new_ids[i]), viv_leaf_at(arena, i),
                        sizeof(viv_hash_leaf));
            }
        }
    }
}

static void renumber_branches(viv_hash *hash, int kind, uint32_t first, uint32_t end) {
    (void)kind;
    const viv_hash_arena *arena = &hash->arena;
    for (viv_id id = first; id < end; id++) {
        if (*forwarding(arena, id) == 0) {
            continue;
        }
        viv_hash_branch *branch = viv_branch_at(arena, id);
        each_child(arena, &branch->key, renumber);
        if (viv_is_known(branch->result) && branch->result != 0) {
            renumber(arena, &branch->result);
            branch->result = branch->result != 0 ? branch->result : VIV_UNKNOWN;
        }
    }
}

static void move_branches(viv_hash *hash, int kind, uint32_t first, uint32_t end) {
    (void)kind;
    const viv_hash_arena *arena = &hash->arena;
    for (viv_id id = first; id < end; id++) {
        if (*forwarding(arena, id) != 0) {
            *viv_branch_at(arena, *forwarding(arena, id)) = *viv_branch_at(arena, id);
        }
    }
}

static void fill_index(viv_hash *hash, int kind, uint32_t first, uint32_t end) {
    viv_arena_index(&hash->arena, kind, first + (first == 0), end);
}

static const struct {
    pass_function *run;
    int kind;
    bool shared; /* among threads */
} passes[PASSES] = {[UNMARK_LEAVES] = {clear_slots, VIV_LEAVES, true},
                    [UNMARK_BRANCHES] = {clear_slots, VIV_BRANCHES, true},
                    [MARK_RECENT] = {mark_recent, VIV_BRANCHES},
                    [MARK_CHILDREN] = {mark_children, VIV_BRANCHES},
                    [MOVE_LEAVES] = {number_survivors, VIV_LEAVES},
                    [NUMBER_BRANCHES] = {number_survivors, VIV_BRANCHES},
                    [RENUMBER_BRANCHES] = {renumber_branches, VIV_BRANCHES, true},
                    [MOVE_BRANCHES] = {move_branches, VIV_BRANCHES},
                    [CLEAR_LEAF_INDEX] = {clear_slots, VIV_LEAVES, true},
                    [CLEAR_BRANCH_INDEX] = {clear_slots, VIV_BRANCHES, true},
                    [INDEX_LEAVES] = {fill_index, VIV_LEAVES, true},
                    [INDEX_BRANCHES] = {fill_index, VIV_BRANCHES, true}};

static void start_collection(viv_hash *hash, uint32_t recent_epochs) {
    viv_hash_collector *collector = &hash->collector;
    collector->pass = UNMARK_LEAVES;
    collector->recent_epochs = recent_epochs;
    collector->collections++;
    collector->samples_reused = collector->samples;
    collector->samples = 0;
    for (int kind = 0; kind < VIV_NODE_KINDS; kind++) {
        collector->kept[kind] = 1;
        collector->stale[kind] = true;
    }
    viv_hash_forget_summaries(hash);
}

void viv_hash_forget_results(viv_hash *hash) {
    start_collection(hash, 0);
}

static void raise_limit(viv_hash *hash) {
    hash->collector.limit =
        (uint64_t)viv_min(2 * (int64_t)hash->collector.limit, (int64_t)hash->arena.budget);
}

static void end_collection(viv_hash *hash) {
    viv_hash_arena *arena = &hash->arena;
    viv_hash_collector *collector = &hash->collector;
    each_held_id(hash, renumber, renumber);
    int64_t made = arena->sets[VIV_BRANCHES].count - collector->survivors;
    if (collector->samples_reused * SAMPLE_EVERY * TOLERATED_REWORK_SHARE > made) {
        raise_limit(hash);
    }
    collector->survivors = collector->kept[VIV_BRANCHES];
    for (int kind = 0; kind < VIV_NODE_KINDS; kind++) {
        arena->sets[kind].count = collector->kept[kind];
    }
    viv_arena_shrink(arena, collector->recent_epochs == 0);
}

typedef struct piece {
    viv_hash *hash;
    uint32_t end;
} piece;

static void do_share(void *context, int index) {
    const piece *self = context;
    const viv_hash_collector *collector = &self->hash->collector;
    uint32_t first = collector->done + (uint32_t)index * ITEMS_A_CALL;
    passes[collector->pass].run(self->hash, passes[collector->pass].kind, first,
                                (uint32_t)viv_min(first + ITEMS_A_CALL, self->end));
}

static void continue_pass(viv_hash *hash) {
    viv_hash_collector *collector = &hash->collector;
    int kind = passes[collector->pass].kind;
    const viv_node_set *set = &hash->arena.sets[kind];
    bool over_slots = collector->pass == CLEAR_LEAF_INDEX || collector->pass == CLEAR_BRANCH_INDEX;
    uint32_t items = !collector->stale[kind] ? 0
                     : over_slots            ? UINT32_C(1) << set->bits
                                             : set->count;
    int64_t threads = passes[collector->pass].shared ? hash->arena.threads : 1;
    uint32_t end = (uint32_t)viv_min(collector->done + threads * ITEMS_A_CALL, items);
    if (collector->done < end) {
        viv_pool_run(hash->pool, (int)viv_divide_up(end - collector->done, ITEMS_A_CALL), do_share,
                     &(piece){hash, end});
    }
    collector->done = end;
    if (end < items) {
        return;
    }
    if (collector->pass == MARK_RECENT) {
        each_held_id(hash, mark, mark_with_result);
    } else if (collector->pass == MOVE_BRANCHES) {
        end_collection(hash);
    }
    collector->done = 0;
    collector->pass = (collector->pass + 1) % PASSES;
}

/* Gives the limit, or less if others hold part of a shared budget. Summaries keep their share. */
static uint64_t usable_bytes(const viv_hash *hash) {
    const viv_account *summaries = &hash->summaries.account;
    uint64_t reachable = hash->account.used + viv_account_room(&hash->account);
    uint64_t kept_free = summaries->limit - summaries->used;
    uint64_t usable = reachable > kept_free ? reachable - kept_free : 0;
    return usable < hash->collector.limit ? usable : hash->collector.limit;
}

static void update_account(viv_hash *hash) {
    uint64_t bytes = viv_arena_bytes(&hash->arena);
    if (bytes > hash->account.used) {
        viv_account_take(&hash->account, bytes - hash->account.used);
    } else {
        viv_account_release(&hash->account, hash->account.used - bytes);
    }
}

static bool add_room(viv_hash *hash) {
    viv_hash_arena before = hash->arena;
    if (!viv_arena_add_room(&hash->arena, usable_bytes(hash))) {
        return false;
    }
    update_account(hash);
    for (int kind = 0; kind < VIV_NODE_KINDS; kind++) {
        hash->collector.stale[kind] = hash->arena.sets[kind].bits != before.sets[kind].bits;
        hash->collector.pass =
            hash->collector.stale[kind] ? CLEAR_LEAF_INDEX : hash->collector.pass;
    }
    return true;
}

viv_status viv_hash_make_room(viv_hash *hash, viv_error *error) {
    viv_hash_arena *arena = &hash->arena;
    viv_hash_collector *collector = &hash->collector;
    if (collector->pass != NO_PASS) {
        continue_pass(hash);
        return VIV_OK;
    }
    if (arena->sets[VIV_BRANCHES].bits == 0) {
        return viv_hash_grow(hash, error);
    }
    /* A collection that leaves little room would soon be followed by another. */
    bool just_collected = arena->sets[VIV_BRANCHES].stop == 0;
    bool forgot_results = just_collected && collector->recent_epochs == 0;
    uint64_t crowded = usable_bytes(hash) - usable_bytes(hash) / (forgot_results ? 8 : 4);
    if ((!just_collected || viv_arena_least_bytes(arena) < crowded) && add_room(hash)) {
        return VIV_OK;
    }
    if (!just_collected) {
        start_collection(hash, RECENT_EPOCHS);
    } else if (collector->limit < arena->budget) {
        raise_limit(hash);
    } else if (!forgot_results) {
        start_collection(hash, collector->recent_epochs / 2);
    } else {
        collector->recent_epochs = 1; /* so that a later call collects again */
        return viv_account_refuse_pattern(&hash->account, error);
    }
    return VIV_OK;
}

void viv_hash_finish_collection(viv_hash *hash) {
    while (hash->collector.pass != NO_PASS) {
        continue_pass(hash);
    }
}

void viv_hash_drop_caches(void *engine) {
    viv_hash *hash = engine;
    viv_hash_finish_collection(hash);
    if (hash->arena.sets[VIV_BRANCHES].bits != 0) {
        viv_descent_end(&hash->descent, &hash->arena);
        viv_hash_forget_results(hash);
        viv_hash_finish_collection(hash);
        viv_arena_give_back_pages(&hash->arena);
        update_account(hash);
    }
}

viv_status viv_hash_grow(viv_hash *hash, viv_error *error) {
    while (!viv_arena_has_room(&hash->arena) && !add_room(hash)) {
        if (hash->collector.limit == hash->arena.budget) {
            return viv_account_refuse_pattern(&hash->account, error);
        }
        raise_limit(hash);
    }
    viv_hash_finish_collection(hash);
    return VIV_OK;
}
