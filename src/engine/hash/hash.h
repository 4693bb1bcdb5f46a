/* The files of the hash engine share this state. docs/internals/hash.md has the design. */
#ifndef VIV_ENGINE_HASH_HASH_H
#define VIV_ENGINE_HASH_HASH_H

#include "base/pool.h"
#include "base/table.h"
#include "engine/engine.h"
#include "engine/hash/descent.h"

/* The collector runs a collection, or refills an index, a piece at a time. */
typedef struct viv_hash_collector {
    int pass;                      /* 0 if there is none under way */
    uint32_t done;                 /* items of this pass */
    uint32_t kept[VIV_NODE_KINDS]; /* survivors numbered so far */
    bool stale[VIV_NODE_KINDS];    /* the index must be filled again */
    uint32_t recent_epochs;        /* results used within so many survive */

    uint64_t limit; /* bytes at which to collect; grows up to the arena's budget */
    uint32_t collections;
    uint32_t samples;       /* left by the last collection */
    int64_t samples_reused; /* how many of those were asked for since */
    uint32_t survivors;     /* branches left by the last collection */
} viv_hash_collector;

/* The summaries remember the populations and bounds of branches that have been measured. */
typedef struct viv_hash_summaries {
    viv_table by_id;
    viv_account account;
    int lowest_level;
} viv_hash_summaries;

typedef struct viv_hash {
    viv_universe_options options;
    viv_hash_arena arena;
    viv_account account;  /* for the arena */
    viv_hash_square root; /* trimmed */
    uint64_t increment;   /* the generations of the next descent */
    bool shortened;       /* since the last descent that ended */
    viv_hash_collector collector;
    viv_hash_summaries summaries;
    viv_descent descent;
    viv_rule_code *code;
    uint64_t tile_work;
    viv_hash_work work; /* of all descents */
    uint64_t descents;
    viv_pool *pool; /* NULL until the arena expects threads */
} viv_hash;

/* Summaries may take the memory budget divided by this, and the arena has the rest. */
enum {
    VIV_SUMMARY_SHARE = 8
};

/* These are in collector.c. A collection changes every id, and updates only the copies that the
 * root and the descent hold. */
static inline bool viv_hash_is_ready(const viv_hash *hash) {
    return hash->collector.pass == 0 && viv_arena_has_room(&hash->arena);
}
/* Does a little of the growing or collecting that the engine needs to be ready. */
viv_status viv_hash_make_room(viv_hash *hash, viv_error *error);
/* Finishes any collection that is under way. Nodes can be read only after this. */
void viv_hash_finish_collection(viv_hash *hash);
/* Makes the engine ready without a collection, or fails. */
viv_status viv_hash_grow(viv_hash *hash, viv_error *error);
/* Starts a collection that drops every result. */
void viv_hash_forget_results(viv_hash *hash);
/* Drops every result now, and gives their memory back. */
void viv_hash_drop_caches(void *engine);

/* This is the counted work of a task, of the base case and each of the rule's gates on top of
 * that, and of a descent's start. */
enum {
    VIV_TASK_WORK = 170,
    VIV_TILE_WORK = 40,
    VIV_TILE_GATE_WORK = 20,
    VIV_DESCENT_WORK = 500
};

static inline uint64_t viv_hash_tile_work(const viv_compiled_rule *rule) {
    return VIV_TILE_WORK + VIV_TILE_GATE_WORK * (uint64_t)rule->gates;
}

static inline uint64_t viv_hash_counted_work(const viv_hash *hash) {
    return hash->work.tasks * VIV_TASK_WORK + hash->work.tiles * hash->tile_work +
           hash->descents * VIV_DESCENT_WORK;
}

/* Lets the workers go on with the descent for a few milliseconds, or for about that much work if
 * it is less. It is in workers.c. */
viv_status viv_hash_run_workers(viv_hash *hash, uint64_t work, double deadline, viv_error *error);

/* Measures a branch that is not empty, of up to VIV_TOP_LEVEL. It is in summary.c. */
viv_status viv_hash_summarise(viv_hash *hash, viv_id branch, int level, viv_node *summary,
                              viv_error *error);
viv_status viv_hash_summarise_with_marks(viv_hash *hash, viv_id branch, int level,
                                         viv_node *summary, viv_error *error);
void viv_hash_forget_summaries(viv_hash *hash);

/* An edit replaces each branch of 64x64 cells that meets an area. */
typedef struct viv_hash_edit {
    viv_rect area;
    viv_blit_mode mode;
    const void *cells;
    viv_status (*edit_tile)(viv_hash *hash, const struct viv_hash_edit *edit, viv_hash_square *tile,
                            viv_error *error);
} viv_hash_edit;

/* These are in edit.c. All but the first grow the arena and never collect, since a collection would
 * change the ids that a walk holds. */
viv_status viv_hash_apply_edit(viv_hash *hash, const viv_hash_edit *edit, viv_error *error);
viv_status viv_hash_need_room(viv_hash *hash, viv_error *error);
viv_status viv_hash_join(viv_hash *hash, viv_hash_key key, viv_id *branch, viv_error *error);
viv_status viv_hash_replace_root(viv_hash *hash, viv_hash_square cells, viv_error *error);

/* These fill the engine's table. */
void viv_hash_close(void *engine);
uint64_t viv_hash_next_gain(const void *engine);
uint64_t viv_hash_bytes(const void *engine);
uint64_t viv_hash_work_done(const void *engine);
viv_status viv_hash_step_for(void *engine, uint64_t *generations, uint64_t work, double deadline,
                             viv_error *error);
viv_status viv_hash_load(void *engine, const viv_pattern *pattern, viv_error *error);
viv_status viv_hash_save(void *engine, const viv_rect *area, const viv_header *header,
                         viv_pattern **pattern, viv_error *error);
viv_status viv_hash_read(void *engine, viv_bitmap *bitmap, viv_rect part, viv_error *error);
viv_status viv_hash_blit(void *engine, const viv_bitmap *bitmap, viv_rect part, viv_blit_mode mode,
                         viv_error *error);
viv_status viv_hash_measure(void *engine, viv_measure *measure, viv_error *error);
viv_status viv_hash_shade(void *engine, viv_shading *shading, viv_error *error);

#endif
